//! What stands in front of each scene: the pit, its walls and floor, the plaques, and the roof.
//!
//! The positions are those of `games/bub/src/draw/layout.rs`.

use super::INK;
use super::scenes::Theme;
use crate::art::{BLACK, Canvas, Color, Material, Shape, Vec2, noise, rgb, sin, smooth, v};

const PIT_LEFT: f32 = 96.0;
const PIT_WIDTH: f32 = 128.0;
const VOID_TOP: f32 = 182.0;
const FLOOR: f32 = 235.0;

fn rivet(canvas: &mut Canvas, at: Vec2, color: Color) {
    canvas.blur(&Shape::circle(at + v(0.5, 0.7), 1.8), 0.8, BLACK.faded(0.7));
    canvas.emboss(&Shape::circle(at, 1.6), 1.6, Material::METAL, color);
}

/// A pane of smoked glass in a metal frame.
pub fn plaque(canvas: &mut Canvas, [x, y, width, height]: [f32; 4], metal: Color, glass: Color) {
    let pane = Shape::rect(x, y, width, height, 5.0);
    canvas.blur(&pane.moved(v(2.0, 3.0)), 3.0, BLACK.faded(0.5));
    canvas.fill(&pane, |p: Vec2| glass.times(1.25 - 0.7 * (p.y - y) / height).faded(0.8));
    canvas.fill(&pane.outline(4.6), INK);
    canvas.emboss(&pane.outline(3.0), 1.5, Material::METAL, metal);
    for corner in
        [v(1.0, 1.0), v(width - 1.0, 1.0), v(1.0, height - 1.0), v(width - 1.0, height - 1.0)]
    {
        canvas.fill(&Shape::circle(v(x, y) + corner, 3.2), INK);
        canvas.emboss(&Shape::circle(v(x, y) + corner, 2.5), 2.5, Material::METAL, metal);
    }
}

fn block(canvas: &mut Canvas, shape: &Shape, theme: &Theme, seed: i32) {
    let stone = rgb(theme.stone).times(0.85 + 0.3 * noise::random(seed, 0, 9));
    canvas.fill(&shape.grown(0.8), INK);
    canvas.emboss(shape, 2.2, Material::SATIN, |p: Vec2| {
        Material::MATTE.relief(stone, p, |p| noise::clouds(p * 0.3, 2, 5) * 1.6)
    });
}

fn pit(canvas: &mut Canvas, theme: &Theme) {
    canvas.shade(|p, scene| {
        let inset = (p.x - PIT_LEFT).min(PIT_LEFT + PIT_WIDTH - p.x);
        if inset < 0.0 {
            return scene.times(1.0 - 0.5 * smooth(-18.0, -8.0, inset));
        }
        let diagonal = |along: f32| (along.rem_euclid(16.0) - 8.0).abs();
        let lattice =
            smooth(1.2, 0.0, diagonal(p.x + p.y * 0.5714).min(diagonal(p.x - p.y * 0.5714)));
        let glass = scene.mix(rgb(theme.glass), 0.66).times(0.8 + 0.2 * lattice);
        let color = match p.y - VOID_TOP {
            ..0.0 => glass,
            ..1.0 => rgb(0xF85038),
            depth @ ..15.0 => {
                let stripe = smooth(-0.3, 0.3, sin((p.x + p.y) * std::f32::consts::TAU / 16.0));
                rgb(0xA01018).times(1.0 - depth * 0.022 - stripe * 0.2)
            }
            ..16.0 => rgb(0x380810),
            depth => glass.mix(rgb(0x601018), 0.5 * smooth(34.0, 14.0, depth)),
        };
        color.times(0.55 + 0.45 * smooth(0.0, 9.0, inset))
    });
}

/// A backdrop for play. For two players it has the stack and the rival's pit on the right.
pub fn around(theme: &Theme, versus: bool) -> Canvas {
    let (mut canvas, metal, glass) = ((theme.paint)(), rgb(theme.metal), rgb(theme.glass));
    pit(&mut canvas, theme);
    for (side, x) in [PIT_LEFT - 10.8, PIT_LEFT + PIT_WIDTH + 0.8].into_iter().enumerate() {
        for course in 0..12 {
            let y = course as f32 * 20.0 - 4.0;
            block(
                &mut canvas,
                &Shape::rect(x, y, 10.0, 19.0, 1.5),
                theme,
                course * 2 + side as i32,
            );
        }
        for y in [3.0, 91.0, VOID_TOP + 3.0] {
            let band = Shape::rect(x - 1.5 + 1.5 * side as f32, y, 11.5, 9.0, 1.5);
            canvas.fill(&band.grown(0.8), INK);
            canvas.emboss(&band, 2.0, Material::METAL, metal);
            rivet(&mut canvas, v(x + 4.25 + 1.5 * side as f32, y + 4.5), metal.times(1.2));
        }
    }
    for slab in 0..7 {
        block(
            &mut canvas,
            &Shape::rect(80.0 + slab as f32 * 23.0, FLOOR, 22.0, 9.0, 1.5),
            theme,
            40 + slab,
        );
    }
    plaque(&mut canvas, [6.0, 8.0, 72.0, 58.0], metal, glass);
    if versus {
        plaque(&mut canvas, [242.0, 8.0, 72.0, 84.0], metal, glass);
        plaque(&mut canvas, [242.0, 104.0, 72.0, 126.0], metal, glass);
        canvas.fill(&Shape::rect(246.0, 217.0, 64.0, 8.0, 0.0), rgb(0x881018));
    } else {
        plaque(&mut canvas, [242.0, 8.0, 72.0, 58.0], metal, glass);
    }
    canvas
}

/// Two cells of 128x14: the press, and a length of the rods that drive it.
pub fn roof() -> Canvas {
    let (steel, mut press, mut rods) = (rgb(0x8894A8), Canvas::new(128, 14), Canvas::new(128, 14));
    press.shade(|_, _| INK);
    press.emboss(&Shape::rect(0.0, 0.0, 128.0, 8.0, 1.0), 2.0, Material::METAL, |p: Vec2| {
        steel.times(0.75 + 0.3 * noise::blotches(v(p.x * 0.06, p.y * 1.3), 3))
    });
    press.emboss(&Shape::rect(0.0, 8.0, 128.0, 5.4, 1.0), 1.4, Material::SATIN, |p: Vec2| {
        if (p.x + p.y).rem_euclid(12.0) < 6.0 { rgb(0xE8B020) } else { rgb(0x282430) }
    });
    for bolt in 0..8 {
        rivet(&mut press, v(8.0 + bolt as f32 * 16.0, 4.0), steel.times(1.2));
    }
    for x in [24.0, 104.0] {
        rods.fill(&Shape::rect(x - 5.0, -9.0, 10.0, 40.0, 0.0), INK);
        rods.emboss(
            &Shape::rect(x - 4.0, -9.0, 8.0, 40.0, 0.0),
            4.0,
            Material::METAL,
            |p: Vec2| {
                steel.times(0.85 + 0.3 * sin((p.y + p.x * 0.3) * std::f32::consts::TAU / 3.5))
            },
        );
    }
    Canvas::sheet(&[press, rods].map(|cell| cell.cut_out(INK)), 1)
}
