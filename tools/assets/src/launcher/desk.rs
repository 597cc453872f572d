//! A desk at night: a monitor on its system unit, and room for a box of disks.

use crate::art::{
    BLACK, Canvas, Lettering, Material, Shape, Vec2, WHITE, gradient, noise, rgb, sin, smooth, v,
};

const BEIGE: [(f32, u32); 3] = [(0.0, 0xD8CFB8), (0.6, 0xC2B89E), (1.0, 0xA0957C)];
const PLASTIC: Material = Material { ambient: 0.55, gloss: 0.15, ..Material::SATIN };
const DESK_TOP: f32 = 418.0;

pub fn desk() -> Canvas {
    let mut canvas = Canvas::new(640, 480);
    canvas.shade(|p, _| {
        let lamp = smooth(520.0, 40.0, (p - v(330.0, 170.0)).length());
        if p.y < DESK_TOP {
            let stripe = smooth(0.5, 0.9, sin(p.x * 0.2)) * 0.12;
            let paper = 0.9 + stripe + 0.12 * noise::clouds(p * 0.4, 2, 3);
            gradient(&[(0.0, 0x0A0D22), (1.0, 0x27366E)], lamp).times(paper)
        } else {
            let grain = noise::ridges(v(p.x * 0.006, p.y * 0.22), 3, 8);
            let wood = gradient(&[(0.0, 0x4A2410), (1.0, 0x8A5226)], grain);
            wood.times((0.55 + 0.6 * lamp) * (0.5 + 0.5 * smooth(DESK_TOP, DESK_TOP + 16.0, p.y)))
        }
    });
    logo(&mut canvas);
    system_unit(&mut canvas);
    monitor(&mut canvas);
    let back = Shape::rect(10.0, 150.0, 228.0, 296.0, 10.0);
    canvas.blur(&back.moved(v(4.0, 5.0)), 8.0, BLACK.faded(0.6));
    canvas.emboss(&back, 4.0, Material::SATIN, rgb(0x2A2C3A));
    canvas.shade(|p, color| color.times(1.0 - 0.75 * smooth(452.0, 459.0, p.y)));
    canvas
}

fn logo(canvas: &mut Canvas) {
    let lettering = Lettering { stretch: 1.5, slant: 0.22, gap: 4.0, ..Lettering::new(42.0, 11.0) };
    let word = lettering.text("VHW", v(122.0, 36.0));
    canvas.blur(&word.grown(5.0), 12.0, rgb(0x4070FF).faded(0.6));
    canvas.fill(&word.grown(2.2).moved(v(1.0, 2.0)), rgb(0x060818));
    let chrome =
        [(15.0, 0x58A8FF), (34.0, 0xFFFFFF), (37.0, 0x50306A), (46.0, 0xF08040), (57.0, 0xFFF0A0)];
    canvas.emboss(&word, 2.2, Material { ambient: 0.75, ..Material::METAL }, |p: Vec2| {
        gradient(&chrome, p.y)
    });
    canvas.fill(&Shape::star(v(186.0, 18.0), 4, 8.0, 1.1), WHITE);
}

fn case(canvas: &mut Canvas, [x, y, width, height]: [f32; 4], round: f32) {
    let shape = Shape::rect(x, y, width, height, round);
    canvas.blur(&shape.moved(v(5.0, 6.0)), 8.0, BLACK.faded(0.6));
    canvas.emboss(&shape, 5.0, PLASTIC, |p: Vec2| {
        gradient(&BEIGE, (p.y - y) / height).times(0.97 + 0.05 * noise::blotches(p * 0.9, 5))
    });
}

fn lamp(canvas: &mut Canvas, at: Vec2, color: u32) {
    canvas.blur(&Shape::circle(at, 3.0), 4.0, rgb(color).faded(0.5));
    canvas.emboss(
        &Shape::circle(at, 2.6),
        2.6,
        Material { ambient: 0.8, ..Material::GLASS },
        rgb(color),
    );
}

fn monitor(canvas: &mut Canvas) {
    canvas.emboss(&Shape::rect(356.0, 290.0, 164.0, 18.0, 5.0), 4.0, PLASTIC, rgb(0x80775F));
    case(canvas, [256.0, 8.0, 364.0, 290.0], 14.0);
    canvas.emboss(&Shape::rect(268.0, 18.0, 340.0, 260.0, 15.0), -9.0, PLASTIC, rgb(0xA89E84));
    canvas.fill(&Shape::rect(276.0, 26.0, 324.0, 244.0, 3.0), rgb(0x040406));
    let brand = Lettering { stretch: 1.3, gap: 1.6, ..Lettering::new(8.0, 1.7) };
    canvas.fill(&brand.text("SUPER VGA", v(322.0, 287.0)), rgb(0x585040));
    for x in [516.0, 534.0, 552.0] {
        canvas.emboss(&Shape::rect(x, 283.0, 13.0, 7.0, 3.0), 2.5, PLASTIC, rgb(0xB0A68C));
    }
    lamp(canvas, v(590.0, 287.0), 0x40F060);
}

/// Its front is mostly a display, on which the launcher writes.
fn system_unit(canvas: &mut Canvas) {
    case(canvas, [246.0, 304.0, 384.0, 144.0], 6.0);
    canvas.emboss(&Shape::rect(253.0, 310.0, 370.0, 120.0, 6.0), -3.0, PLASTIC, rgb(0x90876E));
    canvas.fill(&Shape::rect(256.0, 313.0, 364.0, 114.0, 4.0), |p: Vec2| {
        gradient(&[(313.0, 0x060A14), (427.0, 0x101C34)], p.y)
    });
    for slot in 0..26 {
        let vent = Shape::rect(290.0 + 7.0 * slot as f32, 434.0, 3.0, 8.0, 1.0);
        canvas.fill(&vent, rgb(0x484030));
    }
    canvas.emboss(&Shape::rect(490.0, 434.0, 106.0, 7.0, 2.0), -2.0, PLASTIC, rgb(0x201C14));
    canvas.emboss(&Shape::rect(602.0, 434.0, 16.0, 7.0, 2.0), 2.0, PLASTIC, rgb(0xC0B69C));
    lamp(canvas, v(264.0, 438.0), 0x40F060);
    lamp(canvas, v(277.0, 438.0), 0xF0A020);
}
