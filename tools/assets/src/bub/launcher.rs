//! The launcher: a brass mount, and a geared steel aimer that turns on it.

use std::f32::consts::{PI, TAU};

use super::INK;
use crate::art::{Canvas, Color, Material, Shape, Vec2, noise, rgb, v};

const BRASS: Color = rgb(0xD09830);
const STEEL: Color = rgb(0xA8B4C8);

fn gear(centre: Vec2, radius: f32, teeth: u32, turn: f32) -> Shape {
    let corner = |index: u32| {
        let angle = turn
            + ((index / 4) as f32 + [0.0, 0.14, 0.5, 0.64][index as usize % 4]) * TAU
                / teeth as f32;
        let depth = if matches!(index % 4, 1 | 2) { 0.0 } else { radius * 2.4 / teeth as f32 };
        centre + Vec2::polar(angle, radius - depth)
    };
    Shape::polygon(&(0..teeth * 4).map(corner).collect::<Vec<_>>())
}

fn part(canvas: &mut Canvas, shape: &Shape, bevel: f32, color: Color) {
    canvas.fill(&shape.grown(0.7), INK);
    canvas.emboss(shape, bevel, Material::METAL, color);
}

/// 112x40, with the pivot at (56, 20): a dial, its feet, and the chute that holds the next ball.
pub fn mount() -> Canvas {
    let (mut canvas, pivot) = (Canvas::zoomed(112, 40, 3), v(56.0, 20.0));
    let chute =
        Shape::stroke(&[v(6.0, 25.0), v(7.5, 33.0), v(12.0, 36.2), v(34.0, 36.2)], 1.3, 1.3);
    part(&mut canvas, &chute, 1.3, STEEL);
    part(&mut canvas, &Shape::rect(14.0, 37.0, 14.0, 4.0, 1.0), 1.0, BRASS.times(0.8));
    let feet =
        Shape::polygon(&[v(29.0, 39.0), v(39.0, 20.0), v(73.0, 20.0), v(83.0, 39.0)]).grown(1.0);
    part(&mut canvas, &feet, 2.0, BRASS.times(0.72));
    let dial = Shape::circle(pivot, 19.2);
    canvas.fill(&dial.grown(0.7), INK);
    canvas.emboss(&dial, 2.2, Material::METAL, |p: Vec2| {
        BRASS.times(0.92 + 0.16 * noise::blotches(v((p - pivot).length() * 2.0, 0.0), 1))
    });
    for tick in -6..=6 {
        let way = Vec2::polar(tick as f32 * PI / 12.0, 1.0);
        canvas.fill(&Shape::line(pivot + way * 15.4, pivot + way * 17.6, 0.4), rgb(0x503008));
    }
    canvas.emboss(&Shape::circle(pivot, 14.6), -2.0, Material::METAL, rgb(0x483820));
    part(&mut canvas, &Shape::rect(27.0, 36.0, 58.0, 5.0, 1.5), 1.5, STEEL.times(0.8));
    for x in [35.5, 76.5] {
        part(&mut canvas, &Shape::circle(v(x, 32.0), 1.6), 1.6, STEEL);
    }
    canvas.shrunk(3).cut_out(INK)
}

/// 80x60, with the pivot at (40, 40).
pub fn aimer_at(angle: f32) -> Canvas {
    let (mut canvas, pivot) = (Canvas::zoomed(80, 60, 2), v(40.0, 40.0));
    let turned = |shape: Shape| shape.placed(pivot, 1.0, angle);
    part(&mut canvas, &gear(pivot, 13.6, 14, angle), 1.2, STEEL.times(0.72));
    let tail =
        Shape::polygon(&[v(-2.0, 9.0), v(2.0, 9.0), v(4.6, 17.5), v(0.0, 15.4), v(-4.6, 17.5)]);
    part(&mut canvas, &turned(tail), 1.6, STEEL);
    part(&mut canvas, &turned(Shape::line(v(0.0, -10.0), v(0.0, -27.0), 1.9)), 1.9, STEEL);
    part(&mut canvas, &turned(Shape::rect(-3.6, -17.0, 7.2, 4.4, 1.0)), 1.6, BRASS);
    let head = Shape::polygon(&[v(0.0, -38.0), v(5.6, -24.0), v(0.0, -26.4), v(-5.6, -24.0)]);
    part(&mut canvas, &turned(head), 4.0, rgb(0xF0C040));
    part(&mut canvas, &Shape::circle(pivot, 9.2).outline(2.2), 1.1, STEEL.times(1.1));
    canvas.emboss(&Shape::circle(pivot, 7.8), -7.0, Material::SATIN, rgb(0x303448));
    canvas.shrunk(2).cut_out(INK)
}

/// A frame for every degree and a half from 84 degrees left to 84 right, in rows of ten.
pub fn aimer() -> Canvas {
    Canvas::sheet(
        &(-56..=56).map(|step| aimer_at(step as f32 * PI / 120.0)).collect::<Vec<_>>(),
        10,
    )
}
