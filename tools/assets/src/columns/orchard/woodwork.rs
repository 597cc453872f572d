//! The crate that holds the field, and the signs.

use super::{BARK, fruit};
use crate::art::noise::clouds;
use crate::art::{BLACK, Canvas, Color, Lettering, Material, Shape, Vec2, rgb, sin, smooth, v};

const PINE: Color = rgb(0xD09858);
const SLATE: Color = rgb(0x243428);
const CHALK: Color = rgb(0xF8E890);

/// `p` is measured along the grain and then across it.
fn wood(color: Color, p: Vec2) -> Color {
    let rings = sin(clouds(v(p.x * 0.008, p.y * 0.09), 3, 6) * 38.0);
    color.times(0.93 + 0.09 * rings)
}

fn plank(canvas: &mut Canvas, [x, y, width, height]: [f32; 4]) {
    let (board, upright) = (Shape::rect(x, y, width, height, 2.0), height > width);
    canvas.fill(&board.grown(1.0), BARK);
    canvas.emboss(&board, 2.5, Material::MATTE, |p: Vec2| {
        wood(PINE, if upright { v(p.y, p.x) } else { p })
    });
    let inset = v(1.0, 1.0) * (width.min(height) / 2.0);
    for nail in [v(x, y) + inset, v(x + width, y + height) - inset] {
        canvas.emboss(&Shape::circle(nail, 2.2), 2.2, Material::METAL, rgb(0x707078));
    }
}

/// Four planks round an area.
fn frame(canvas: &mut Canvas, [x, y, width, height]: [f32; 4], thick: f32) {
    for left in [x - thick - 1.0, x + width + 1.0] {
        plank(canvas, [left, y - thick, thick, height + 2.0 * thick]);
    }
    for top in [y - thick - 1.0, y + height + 1.0] {
        plank(canvas, [x - thick - 4.0, top, width + 2.0 * thick + 8.0, thick]);
    }
}

fn blackboard(canvas: &mut Canvas, area @ [x, y, width, height]: [f32; 4]) {
    let board = Shape::rect(x, y, width, height, 0.0);
    canvas.blur(&board.grown(9.0).moved(v(4.0, 5.0)), 5.0, BLACK.faded(0.3));
    canvas.fill(&board, |p: Vec2| SLATE.times(0.8 + 0.5 * clouds(p * 0.05, 3, 1)));
    frame(canvas, area, 8.0);
}

fn chalk(canvas: &mut Canvas, text: &str, at: Vec2) {
    let hand = Lettering { slant: 0.14, gap: 2.4, ..Lettering::new(12.0, 2.1) };
    canvas.fill(&hand.text(text, at), CHALK);
}

/// A background.
pub fn around(mut canvas: Canvas) -> Canvas {
    let field = Shape::rect(40.0, 12.0, 192.0, 448.0, 0.0);
    canvas.blur(&field.grown(18.0).moved(v(6.0, 6.0)), 8.0, BLACK.faded(0.35));
    canvas.fill(&field, |p: Vec2| {
        let slat = ((p.x - 40.0) / 32.0).floor();
        let gap = smooth(16.0, 14.0, (p.x - 56.0 - 32.0 * slat).abs());
        let light = (0.55 + 0.45 * gap) * (0.6 + 0.4 * smooth(0.0, -16.0, field.distance(p)));
        wood(rgb(0x402818), v(p.y + slat * 500.0, p.x)).times(light)
    });
    plank(&mut canvas, [250.0, 8.0, 92.0, 10.0]);
    for x in [280.0, 316.0] {
        canvas.emboss(
            &Shape::line(v(x, 10.0), v(x, 34.0), 1.5),
            1.5,
            Material::MATTE,
            rgb(0xA08860),
        );
    }
    frame(&mut canvas, [40.0, 12.0, 192.0, 448.0], 18.0);
    blackboard(&mut canvas, [272.0, 38.0, 52.0, 126.0]);
    chalk(&mut canvas, "NEXT", v(298.0, 50.0));
    for x in [292.0, 458.0] {
        plank(&mut canvas, [x, 440.0, 12.0, 50.0]);
    }
    blackboard(&mut canvas, [284.0, 386.0, 196.0, 74.0]);
    for (text, y) in [("SCORE", 401.0), ("LEVEL", 423.0), ("FRUIT", 445.0)] {
        chalk(&mut canvas, text, v(324.0, y));
    }
    canvas
}

/// A shop sign.
pub fn game_over() -> Canvas {
    let mut canvas = Canvas::new(176, 124);
    canvas.shade(|_, _| BARK);
    blackboard(&mut canvas, [9.0, 9.0, 158.0, 106.0]);
    let hand = Lettering { slant: 0.14, gap: 4.0, ..Lettering::new(27.0, 5.5) };
    for (text, y) in [("GAME", 30.0), ("OVER", 62.0)] {
        canvas.emboss(&hand.text(text, v(88.0, y)), 2.0, Material::SATIN, CHALK);
    }
    for (place, kind) in [3, 1, 0, 5, 2].into_iter().enumerate() {
        fruit::paint(&mut canvas, kind, v(30.0 + 29.0 * place as f32, 97.0), 0.85);
    }
    canvas
}
