//! What stands in front of each scene: the field, its pillars and friezes, and the tablets.

use std::f32::consts::PI;

use super::super::INK;
use super::scenes::Theme;
use super::{GOLD_FACE, gems};
use crate::art::noise::{clouds, ridges};
use crate::art::{
    BLACK, Canvas, Color, Lettering, Material, Shape, Vec2, WHITE, gradient, rgb, sin, smooth, v,
};

pub const GOLD: Color = rgb(0xE8B040);

pub fn marble(stone: Color, p: Vec2) -> Color {
    let vein = smooth(0.84, 0.98, ridges(v(p.x + p.y * 0.5, p.y * 0.6) * 0.03, 3, 4));
    stone.times(0.93 + 0.12 * clouds(p * 0.1, 2, 2) - 0.16 * vein)
}

/// A fluted Ionic pillar, whose shaft is `radius` thick, from `top` down to `foot`.
pub fn pillar(canvas: &mut Canvas, x: f32, [top, foot]: [f32; 2], radius: f32, stone: Color) {
    let unit = radius / 14.0;
    let band = |y: f32, height: f32, half: f32, round: f32| {
        Shape::rect(x - half * unit, y, 2.0 * half * unit, height * unit, round * unit)
    };
    let shaft = Shape::rect(x - radius, top, 2.0 * radius, foot - top, 0.0);
    canvas.fill(&shaft.grown(unit.min(1.0)), stone.times(0.15));
    canvas.fill(&shaft, |p: Vec2| {
        let across = ((p.x - x) / radius).clamp(-0.97, 0.97);
        let fluted = smooth(26.0, 32.0, (p.y - top).min(foot - p.y) / unit);
        let flute = sin((across + 0.35 * across * across * across) * PI * 4.5) * 0.55 * fluted;
        let slope = -across / (1.0 - across * across).sqrt() * 0.8 + flute;
        let shadow = 0.6 + 0.4 * smooth(18.0, 34.0, (p.y - top) / unit);
        Material::SATIN.lit(marble(stone, p), v(slope, 0.0)).times(shadow)
    });
    let mut carve = |shape: Shape, bevel: f32, is_gold: bool| {
        canvas.fill(&shape.grown(0.8 * unit.min(1.0)), stone.times(0.15));
        if is_gold {
            canvas.emboss(
                &shape,
                bevel * unit,
                Material::METAL,
                GOLD.times(0.4 + 0.7 * stone.luma()),
            );
        } else {
            canvas.emboss(&shape, bevel * unit, Material::SATIN, |p| marble(stone, p));
        }
    };
    carve(band(foot - 25.0 * unit, 5.0, 15.5, 2.5), 2.5, true);
    carve(band(foot - 20.0 * unit, 9.0, 18.0, 4.5), 4.5, false);
    carve(band(foot - 11.0 * unit, 11.0, 19.0, 1.0), 2.0, false);
    carve(band(top + 20.0 * unit, 4.0, 15.0, 2.0), 2.0, true);
    carve(band(top + 6.0 * unit, 13.0, 16.0, 2.0), 3.0, false);
    carve(band(top, 6.0, 19.0, 1.0), 2.0, false);
    for side in [-1.0, 1.0] {
        let eye = v(x + side * 12.5 * unit, top + 14.0 * unit);
        let turn = |step: i32| {
            eye + Vec2::polar(side * step as f32 * 0.45, (5.4 - 0.2 * step as f32) * unit)
        };
        carve(Shape::circle(eye, 7.0 * unit), 2.0, false);
        carve(
            Shape::stroke(&(0..27).map(turn).collect::<Vec<_>>(), 0.7 * unit, 0.8 * unit),
            1.0,
            true,
        );
    }
}

/// A band of Greek key, 16 high.
pub fn frieze(canvas: &mut Canvas, [left, right]: [f32; 2], top: f32, ground: Color) {
    let band = Shape::rect(left, top, right - left, 16.0, 0.0);
    canvas.fill(&band.grown(1.0), INK);
    canvas.fill(&band, ground);
    let key = [(0, 12), (0, 4), (10, 4), (10, 9), (6, 9), (4, 9), (4, 12), (14, 12)];
    for step in 0..((right - left) / 14.0) as i32 + 1 {
        let points = key.map(|(x, y)| v(left + (14 * step + x) as f32, top + y as f32));
        canvas.emboss(&Shape::stroke(&points, 0.9, 0.9).within(&band), 0.9, Material::SATIN, GOLD);
    }
    canvas.emboss(&band.grown(-1.0).outline(2.0), 1.0, Material::METAL, GOLD);
}

fn label(canvas: &mut Canvas, text: &str, at: Vec2) {
    let word = Lettering { gap: 2.6, ..Lettering::new(11.0, 2.0) }.text(text, at);
    canvas.fill(&word.moved(v(1.0, 1.0)).grown(0.4), BLACK.faded(0.8));
    canvas.fill(&word, |p: Vec2| WHITE.mix(rgb(0xA8B8E8), (p.y - at.y + 5.0) / 11.0));
}

fn tablet(canvas: &mut Canvas, [x, y, width, height]: [f32; 4], glass: Color) {
    let pane = Shape::rect(x, y, width, height, 7.0);
    canvas.blur(&pane.moved(v(4.0, 5.0)), 6.0, BLACK.faded(0.4));
    canvas.fill(&pane, |p: Vec2| glass.times(1.5 - 0.7 * (p.y - y) / height).faded(0.8));
    canvas.fill(&pane.outline(6.4), INK);
    canvas.emboss(&pane.outline(4.4), 2.2, Material::METAL, GOLD);
    for (kind, down) in [(0, 0.0), (4, height)] {
        gems::gem(kind).paint(canvas, v(x + width / 2.0, y + down), 0.45, 0.0, 0.0);
    }
}

/// A background.
pub fn around(theme: &Theme) -> Canvas {
    let (mut canvas, stone, glass) =
        ((theme.paint)().shrunk(1), rgb(theme.stone), rgb(theme.glass));
    canvas.shade(|p, scene| {
        let inset = 96.0 - (p.x - 320.0).abs();
        if inset < 0.0 {
            return scene.times(1.0 - 0.45 * smooth(-50.0, -26.0, inset));
        }
        let lane = if (p.x / 32.0) as i32 % 2 == 0 { 1.0 } else { 0.84 };
        scene.mix(glass, 0.8).times(lane * (0.6 + 0.4 * smooth(0.0, 14.0, inset)))
    });
    for top in [-1.0, 465.0] {
        frieze(&mut canvas, [182.0, 458.0], top, glass.times(2.2));
    }
    for (x, gap) in [(205.0, 205.0), (435.0, 416.0)] {
        canvas.fill(&Shape::rect(gap, 16.0, 19.0, 448.0, 0.0), INK);
        pillar(&mut canvas, x, [16.0, 464.0], 14.0, stone);
    }
    tablet(&mut canvas, [102.0, 28.0, 64.0, 144.0], glass);
    label(&mut canvas, "NEXT", v(134.0, 48.0));
    tablet(&mut canvas, [462.0, 28.0, 136.0, 182.0], glass);
    for (row, text) in ["SCORE", "LEVEL", "JEWELS"].into_iter().enumerate() {
        let y = 68.0 + 56.0 * row as f32;
        label(&mut canvas, text, v(530.0, y - 16.0));
        let slot = Shape::rect(468.5, y - 4.0, 123.0, 22.0, 4.0);
        canvas.fill(&slot, BLACK.faded(0.55));
        canvas.fill(&slot.outline(1.0), GOLD.faded(0.4));
    }
    canvas
}

/// A cracked slab.
pub fn game_over() -> Canvas {
    let mut canvas = Canvas::new(176, 150);
    let slab = Shape::rect(0.0, 0.0, 176.0, 150.0, 0.0);
    canvas.emboss(&slab.grown(0.5), 5.0, Material::SATIN, |p| marble(rgb(0x702038), p));
    let crack =
        [(128, 0), (120, 22), (131, 40), (112, 66), (118, 84), (84, 110), (88, 128), (70, 150)];
    let crack = Shape::stroke(&crack.map(|(x, y)| v(x as f32, y as f32)), 1.6, 0.5);
    canvas.fill(&crack.moved(v(1.0, 1.0)), WHITE.faded(0.25));
    canvas.fill(&crack, INK);
    for top in [0.0, 134.0] {
        frieze(&mut canvas, [0.0, 176.0], top, rgb(0x301028));
    }
    for (text, y) in [("GAME", 50.0), ("OVER", 99.0)] {
        let word = Lettering { gap: 5.0, ..Lettering::new(38.0, 8.0) }.text(text, v(88.0, y));
        canvas.blur(&word.grown(1.5).moved(v(2.0, 3.0)), 2.0, BLACK.faded(0.7));
        canvas.fill(&word.grown(1.3), INK);
        canvas.emboss(&word, 4.0, Material::METAL, |p: Vec2| {
            gradient(&GOLD_FACE, (p.y - y) / 3.0 + 8.0)
        });
    }
    canvas
}
