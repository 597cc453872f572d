//! The balls, each with a mark of its own so that none depends on colour, and their bursts.

use std::f32::consts::TAU;

use super::INK;
use crate::art::{Canvas, Material, Shape, Vec2, WHITE, noise, rgb, v};

/// The (glass, mark) of each ball, and last of the stone that they turn to when a game is lost.
const COLORS: [(u32, u32); 9] = [
    (0xE01828, 0xFFE4D8),
    (0xF8D018, 0x783800),
    (0x2058F0, 0xD8F0FF),
    (0x18A830, 0xE8FFC8),
    (0xA830D8, 0xFFE0FF),
    (0xF87810, 0x581000),
    (0xC8DCE8, 0x203868),
    (0x444860, 0x80FFF8),
    (0x686470, 0x38343C),
];

/// A ball's mark, for a ball of radius 8 at the origin.
fn mark(kind: usize) -> Shape {
    let (middle, bar) = (v(0.0, 0.0), |x: f32, y: f32| Shape::rect(-x, -y, 2.0 * x, 2.0 * y, 0.3));
    match kind {
        0 => Shape::union(
            [-1.0, 1.0].map(|side| Shape::stroke(&[v(side * 1.9, -1.2), v(0.0, 3.4)], 2.1, 0.5)),
        ),
        1 => Shape::star(v(0.0, 0.2), 5, 5.0, 2.1),
        2 => Shape::circle(middle, 3.1).outline(1.8),
        3 => Shape::polygon(&[v(0.0, -4.2), v(4.2, 3.0), v(-4.2, 3.0)]),
        4 => Shape::polygon(&[v(0.0, -4.8), v(3.6, 0.0), v(0.0, 4.8), v(-3.6, 0.0)]),
        5 => Shape::union([bar(4.0, 1.0), bar(1.0, 4.0)]),
        6 => Shape::circle(middle, 4.2).minus(&Shape::circle(v(2.2, -1.2), 3.4)),
        7 => Shape::union([-2.0, 2.0].map(|y| bar(3.6, 1.0).moved(v(0.0, y)))),
        _ => Shape::stroke(&[v(1.0, -6.0), v(-1.5, -1.5), v(1.5, 1.0), v(-0.5, 5.0)], 0.7, 0.3),
    }
}

/// Paints a ball of any size, with its mark turned by `tilt`.
pub fn paint(canvas: &mut Canvas, kind: usize, centre: Vec2, radius: f32, tilt: f32) {
    let (glass, ink, unit) = (rgb(COLORS[kind].0), rgb(COLORS[kind].1), radius / 8.0);
    let material = if kind == 8 {
        Material::MATTE
    } else {
        Material { gloss: 0.25, tightness: 10.0, ..Material::GLASS }
    };
    let (ball, rim) =
        (Shape::circle(centre, radius), unit.min(1.5) * if kind == 7 { 1.0 } else { 0.6 });
    // The black ball has a pale rim, or it would be lost in the pit.
    canvas.fill(&ball, if kind == 7 { rgb(0xB8C4E0) } else { glass.times(0.25).mix(INK, 0.4) });
    canvas.emboss(&ball.grown(-rim), radius - rim, material, glass);
    if radius > 4.0 {
        let mark = mark(kind).placed(centre, unit, tilt);
        let relief =
            if ink.luma() > glass.luma() { glass.times(0.4) } else { glass.mix(WHITE, 0.55) };
        canvas.fill(&mark.moved(v(0.4, 0.8) * unit.min(1.6)), relief);
        canvas.fill(&mark, |p: Vec2| ink.mix(glass, (p.y - centre.y) / radius * 0.5));
    }
    if kind != 8 {
        let shine = Shape::ellipse(v(0.0, -5.4), v(2.3, 1.0)).placed(centre, unit, -0.72);
        canvas.blur(&shine, 0.35 * unit, WHITE);
    }
}

pub fn sheet(size: usize) -> Canvas {
    let ball = |kind| {
        let (mut canvas, radius) = (Canvas::zoomed(size, size, 4), size as f32 / 2.0);
        paint(&mut canvas, kind, v(radius, radius), radius - 0.1, 0.0);
        canvas.shrunk(4).cut_out(INK)
    };
    Canvas::sheet(&(0..COLORS.len()).map(ball).collect::<Vec<_>>(), COLORS.len())
}

/// For each colour a row of six frames, 28x28: a flash, a ring that breaks, and flying drops.
pub fn bursts() -> Canvas {
    const FRAMES: usize = 6;
    let frame = |index: usize| {
        let (kind, step) = (index / FRAMES, (index % FRAMES) as f32);
        let (mut canvas, centre) = (Canvas::zoomed(28, 28, 3), v(14.0, 14.0));
        let glass = rgb(if kind == 7 { COLORS[kind].1 } else { COLORS[kind].0 });
        match index % FRAMES {
            0 => canvas.emboss(
                &Shape::circle(centre, 8.6),
                8.0,
                Material::GLASS,
                glass.mix(WHITE, 0.65),
            ),
            1 | 2 => {
                let ring = Shape::circle(centre, 6.8 + step * 1.2).outline(4.6 - step * 1.6);
                canvas.emboss(&ring, 1.5, Material::GLASS, glass.mix(WHITE, 0.35));
                canvas.fill(&Shape::star(centre, 4, 9.0 - step * 2.0, 1.6), WHITE);
            }
            _ => {}
        }
        for drop in (0..8).filter(|_| step >= 2.0) {
            let luck = noise::random(drop, kind as i32, 4);
            let at = Vec2::polar(
                (drop as f32 + luck * 0.6) * TAU / 8.0,
                6.6 + step * (0.8 + luck * 0.4),
            );
            let radius = (2.9 - step * 0.42) * (0.8 + luck * 0.3);
            canvas.emboss(
                &Shape::circle(centre + at, radius),
                radius,
                Material::GLASS,
                glass.mix(WHITE, 0.2),
            );
        }
        canvas.shrunk(3).cut_out(glass.times(0.5))
    };
    Canvas::sheet(&(0..8 * FRAMES).map(frame).collect::<Vec<_>>(), FRAMES)
}

/// A row of 12x12 cells: four frames of a twinkle, three sizes of air bubble, and the aimer's dot.
pub fn sparks() -> Canvas {
    let (centre, pale) = (v(6.5, 6.5), rgb(0xB0F0FF));
    let cell = |index: usize| {
        let mut canvas = Canvas::zoomed(12, 12, 4);
        match index {
            0..4 => {
                let reach = [3.5, 6.4, 5.0, 2.6][index];
                let glow = |p: Vec2| WHITE.mix(rgb(0xFFD860), (p - centre).length() / 5.0);
                canvas.fill(&Shape::star(centre, 4, reach, 1.0).grown(0.2), glow);
            }
            4..7 => {
                let radius = index as f32 * 1.3 - 3.3;
                canvas.emboss(
                    &Shape::circle(centre, radius).outline(1.0),
                    2.0,
                    Material::SATIN,
                    pale.times(0.85),
                );
                canvas.fill(&Shape::circle(centre - v(0.45, 0.5) * radius, radius * 0.27), WHITE);
            }
            _ => canvas.emboss(&Shape::circle(centre, 1.35), 1.4, Material::SATIN, rgb(0xFFF0A0)),
        }
        canvas.shrunk(4).cut_out(rgb(0x306888))
    };
    Canvas::sheet(&(0..8).map(cell).collect::<Vec<_>>(), 8)
}
