//! The snake's skin and its head. The game wraps the skin round the body.

use std::f32::consts::TAU;

use super::{Easel, INK, oval, pair};
use crate::art::*;

pub const GREEN: Color = rgb(0x62D028);
pub const YELLOW: Color = rgb(0xFFE840);
pub const DARK: Color = rgb(0x0C5018);
pub const SCALES: Material = Material { ambient: 0.45, gloss: 0.35, tightness: 18.0, bounce: 0.2 };
const ANGLES: usize = 24;

/// The pattern, which repeats with each whole number `along`. `across` runs from -1 to 1.
pub fn skin(along: f32, across: f32) -> Color {
    let from_middle = (along - along.floor() - 0.5).abs() * 2.0;
    let diamond = from_middle + across.abs() * 1.25;
    let flank = GREEN
        .mix(rgb(0xC8F060), smooth(0.45, 0.25, 1.0 - from_middle + (1.0 - across.abs()) * 1.1));
    flank
        .mix(DARK, smooth(0.98, 0.9, diamond))
        .mix(YELLOW, smooth(0.62, 0.54, diamond))
        .mix(rgb(0xF07818), smooth(0.26, 0.18, diamond))
}

pub fn skin_tile() -> Canvas {
    let mut canvas = Canvas::new(80, 80);
    canvas.shade(|p, _| skin(p.x / 80.0, p.y / 40.0 - 1.0));
    canvas
}

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Calm,
    Tongue,
    Gaping,
    Dazed,
}

/// A row for each face, in every direction clockwise from straight up.
pub fn heads() -> Canvas {
    let row = |face| {
        (0..ANGLES).map(move |n| {
            Easel::sprite(44, n as f32 * TAU / ANGLES as f32, |easel| head(easel, face))
        })
    };
    let faces = [Face::Calm, Face::Tongue, Face::Gaping, Face::Dazed];
    Canvas::sheet(&faces.into_iter().flat_map(row).collect::<Vec<_>>(), ANGLES)
}

fn head(easel: &mut Easel, face: Face) {
    let is_open = face == Face::Gaping;
    if matches!(face, Face::Tongue | Face::Dazed) {
        let sway = if face == Face::Dazed { 5.0 } else { 0.0 };
        let fork = |side: f32| {
            Shape::stroke(
                &[v(0.0, -9.0), v(sway, -16.0), v(sway * 1.4 + side * 2.6, -20.0)],
                1.3,
                0.5,
            )
        };
        easel.flat(&pair(fork).grown(0.5), rgb(0x500010));
        easel.flat(&pair(fork), rgb(0xFF3050));
    }
    if is_open {
        easel.solid(&oval(0.0, -5.5, 8.8, 9.0), 2.0, SCALES, rgb(0xB8E860));
        easel.flat(&oval(0.0, -5.5, 7.2, 7.4), |p: Vec2| {
            gradient(&[(-13.0, 0xF04060), (-7.0, 0x600818)], p.y)
        });
        easel.flat(
            &pair(|side| Shape::stroke(&[v(side * 4.2, -5.0), v(side * 3.4, -10.6)], 1.6, 0.3)),
            WHITE,
        );
    }
    let nose = if is_open { -1.2 } else { -5.4 };
    let skull = oval(0.0, 3.0, 10.4, 8.0).melted(&oval(0.0, nose, 7.4, 6.0), 4.0);
    let collar = Shape::stroke(&[v(-5.5, 9.0), v(0.0, 5.6), v(5.5, 9.0)], 0.8, 0.8);
    easel.solid(&skull, 7.0, SCALES, |p: Vec2| {
        let snout = GREEN.mix(rgb(0xB0F050), smooth(-2.0, -10.0, p.y));
        snout.mix(DARK, 0.5 - collar.distance(p) * 2.0)
    });
    easel.flat(&pair(|side| oval(side * 2.2, nose - 3.2, 0.7, 1.0)), DARK);
    let eye = |side: f32| v(side * 5.6, if is_open { 1.2 } else { -0.6 });
    let white = Material { ambient: 0.7, ..SCALES };
    easel.solid(&pair(|side| Shape::ellipse(eye(side), v(3.3, 3.8))), 3.3, white, WHITE);
    let pupil = |side| match face {
        Face::Dazed => pair(|lean| {
            Shape::line(eye(side) + v(lean * 1.7, -1.7), eye(side) + v(lean * -1.7, 1.7), 0.6)
        }),
        _ => Shape::ellipse(eye(side) + v(side * -0.4, -1.1), v(1.7, 2.2)),
    };
    easel.flat(&pair(pupil), INK);
}
