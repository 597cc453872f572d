//! The title and the ending, at 640x480. The game writes in the black below each.

use super::characters::{GOLD, Pen};
use crate::art::{
    BLACK, Canvas, Lettering, Shape, Vec2, WHITE, atan2, gradient, noise, rgb, sin, v,
};

/// A cellar wall down to `floor`, lit from the middle, and its flagstones.
fn cellar(floor: f32) -> Canvas {
    let mut canvas = Canvas::new(640, 480);
    canvas.shade(|p, _| {
        let glow = 1.0 - ((p.x - 320.0) / 400.0).abs() - ((p.y - floor + 50.0) / 420.0).abs();
        let light = if p.y < floor {
            let row = (p.y / 22.0) as i32;
            let along = p.x + 26.0 * (row % 2) as f32;
            let brick = 0.25 * noise::random((along / 52.0) as i32, row, 1);
            match (along % 52.0, p.y % 22.0) {
                (..3.0, _) | (_, ..2.8) => 0.0,
                (..5.0, _) | (_, ..4.4) => glow + brick + 0.3,
                _ => glow * 0.7 + brick,
            }
        } else {
            let depth = p.y - floor + 60.0;
            let (across, along) = ((p.x - 320.0) / depth * 1.3 + 100.0, 500.0 / depth);
            if (across as i32 + along as i32) % 2 == 0 { glow + 0.35 } else { 0.4 }
        };
        let shades = [0.0, 0.2, 0.4, 0.55, 0.7, 1.0, 1.4];
        let colors = [0, 0x00002A, 0x000055, 0x000055, 0x002A80, 0x0055AA, 0x55AAFF];
        let step = shades.iter().rposition(|&least| light >= least).unwrap_or(0);
        rgb(colors[step])
    });
    canvas.fill(&Shape::rect(0.0, floor - 2.0, 640.0, 4.0, 0.0), BLACK);
    canvas
}

/// Blacks out all from `top` down, under a brass rail.
fn footer(canvas: &mut Canvas, top: f32) {
    canvas.fill(&Shape::rect(-9.0, top, 660.0, 480.0, 0.0), BLACK);
    for (row, color) in GOLD.into_iter().rev().enumerate() {
        canvas.fill(&Shape::rect(-9.0, top + 1.0 + 1.4 * row as f32, 660.0, 1.5, 0.0), rgb(color));
    }
}

fn sparkle(canvas: &mut Canvas, at: Vec2, size: f32) {
    canvas.fill(&Shape::star(at, 4, size, size / 5.0), WHITE);
}

/// Fat gold letters on a red block.
fn logo(canvas: &mut Canvas) {
    let lettering = Lettering { stretch: 1.05, gap: 7.0, ..Lettering::new(74.0, 19.0) };
    for (index, letter) in lettering.letters("SQUASHER", v(318.0, 54.0)).iter().enumerate() {
        let drop = 4.0 * sin(index as f32 * 2.2);
        let letter = letter.moved(v(0.0, drop));
        let block = Shape::union((0..6).map(|step| letter.moved(v(1.2, 1.8) * step as f32)));
        canvas.fill(&block.grown(4.0), BLACK);
        canvas.fill(&block.grown(1.5), rgb(0xAA0000));
        canvas.fill(&letter.grown(1.5), BLACK);
        let face = [
            (20.0, 0xFFFFFF),
            (34.0, 0xFFFF55),
            (46.0, 0xFFFF55),
            (62.0, 0xFFAA00),
            (76.0, 0xFFAA00),
            (100.0, 0xAA5500),
        ];
        canvas.fill(&letter, |p: Vec2| match () {
            _ if letter.distance(p - v(1.6, 1.8)) > 0.0 => WHITE,
            _ if letter.distance(p + v(2.0, 2.2)) > 0.0 => rgb(0xAA5500),
            _ => gradient(&face, p.y - drop),
        });
    }
}

pub fn title() -> Canvas {
    let mut canvas = cellar(252.0);
    logo(&mut canvas);
    for (x, width) in [(128.0, 72.0), (322.0, 44.0), (528.0, 84.0)] {
        canvas.fill(&Shape::ellipse(v(x, 287.0), v(width, 8.0)), BLACK);
    }
    Pen { canvas: &mut canvas, at: v(112.0, 286.0), scale: 1.38 }.squasher();
    Pen { canvas: &mut canvas, at: v(530.0, 286.0), scale: 1.5 }.squisher();
    let mut pen = Pen { canvas: &mut canvas, at: v(322.0, 284.0), scale: 1.55 };
    pen.fleeing_man();
    for (x, y) in [(-52.0, -60.0), (-61.0, -42.0), (-56.0, -22.0), (-66.0, -4.0), (-46.0, 1.0)] {
        pen.coin(x, y);
    }
    sparkle(&mut canvas, v(243.0, 186.0), 9.0);
    sparkle(&mut canvas, v(521.0, 182.0), 8.0);
    footer(&mut canvas, 298.0);
    canvas
}

/// The man on his hoard in the sunrise, with the monsters left far below.
pub fn ending() -> Canvas {
    let (mut canvas, sun) = (Canvas::new(640, 480), v(320.0, 250.0));
    let sky = [
        (70.0, 0xFFFF55),
        (150.0, 0xFFAA00),
        (230.0, 0xFF5555),
        (310.0, 0xAA0000),
        (440.0, 0x000055),
    ];
    canvas.shade(|p, _| {
        let is_ray = sin(14.0 * atan2(p.y - sun.y, p.x - sun.x)) > 0.0;
        gradient(&sky, (p - sun).length() + if is_ray { -30.0 } else { 30.0 })
    });
    for (height, seed, color) in [(262.0, 3, 0x0055AA), (300.0, 8, 0x000055)] {
        let hills =
            Shape::ground(move |x| height + 30.0 - 70.0 * noise::clouds(v(x / 90.0, 0.0), 3, seed));
        canvas.fill(&hills, rgb(color));
    }
    Pen { canvas: &mut canvas, at: v(68.0, 350.0), scale: 0.85 }.squasher();
    Pen { canvas: &mut canvas, at: v(580.0, 350.0), scale: 0.85 }.squisher();
    let mut pen = Pen { canvas: &mut canvas, at: v(320.0, 356.0), scale: 1.0 };
    let heap = Shape::polygon(&[v(-190.0, 8.0), v(-40.0, -112.0), v(40.0, -112.0), v(190.0, 8.0)]);
    pen.part(heap.grown(6.0), GOLD);
    for index in 0..300 {
        let depth = index as f32 / 300.0;
        let across = (noise::random(index, 0, 5) - 0.5) * (90.0 + 300.0 * depth);
        pen.coin(across, -114.0 + 116.0 * depth);
    }
    for (x, y) in [(-62.0, -62.0), (70.0, -54.0), (-118.0, -12.0), (8.0, -20.0), (128.0, -6.0)] {
        pen.bag(x, y);
    }
    Pen { canvas: &mut canvas, at: v(320.0, 240.0), scale: 1.7 }.cheering_man();
    for (x, y, size) in
        [(226.0, 48.0, 12.0), (412.0, 70.0, 10.0), (286.0, 300.0, 10.0), (420.0, 318.0, 8.0)]
    {
        sparkle(&mut canvas, v(x, y), size);
    }
    footer(&mut canvas, 354.0);
    canvas
}
