//! Six fruits and the honey pot, and how they burst.

use super::BARK;
use crate::art::noise::{blotches, random};
use crate::art::{Canvas, Color, Material, Paint, Shape, Vec2, WHITE, gradient, rgb, v};

const FRAMES: usize = 6;
const ZOOM: usize = 4;
const JUICE: [u32; 7] = [0xF03030, 0xFF9018, 0xFFE040, 0x90D830, 0x4878F8, 0xB048D8, 0xFFC030];
const SKIN: Material = Material { ambient: 0.5, gloss: 0.75, tightness: 26.0, bounce: 0.35 };

/// Paints in a fruit's own measure, in which it is about 30 across and centred on the origin.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
    scale: f32,
}

impl Brush<'_> {
    fn part(&mut self, shape: &Shape, bevel: f32, paint: impl Paint) {
        let (at, scale) = (self.at, self.scale);
        let shape = shape.placed(at, scale, 0.0);
        self.canvas.fill(&shape.grown(0.8 * scale.min(1.2)), BARK);
        self.canvas
            .emboss(&shape, bevel * scale, SKIN, |p: Vec2| paint.at((p - at) * (1.0 / scale)));
    }

    fn stalk(&mut self, from: Vec2, to: Vec2) {
        self.part(&Shape::stroke(&[from, to], 0.7, 1.0), 1.0, rgb(0x986030));
    }

    fn leaf(&mut self, root: Vec2, angle: f32) {
        let blade = Shape::circle(v(-4.0, -4.6), 6.2).within(&Shape::circle(v(4.0, -4.6), 6.2));
        self.part(&blade.placed(root, 1.0, angle), 2.0, rgb(0x40B030));
    }
}

/// An apple, an orange, a banana, a pear, blueberries, grapes or a pot of honey.
pub fn paint(canvas: &mut Canvas, kind: usize, at: Vec2, scale: f32) {
    let mut brush = Brush { canvas, at, scale };
    let ball = |x, y, radius| Shape::circle(v(x, y), radius);
    match kind {
        0 => {
            let lobe = |x| Shape::ellipse(v(x, 2.6), v(9.6, 12.0));
            brush.part(&lobe(-4.2).melted(&lobe(4.2), 1.5), 10.0, |p: Vec2| {
                rgb(0xE81820).mix(rgb(0xFF6030), blotches(v(p.x * 0.5, p.y * 0.1), 1) - 0.4)
            });
            brush.stalk(v(0.0, -7.0), v(-1.5, -13.5));
            brush.leaf(v(0.5, -10.0), 1.2);
        }
        1 => {
            brush.part(&ball(0.0, 0.8, 14.0), 14.0, |p: Vec2| {
                rgb(0xFF8C10).times(0.92 + 0.16 * blotches(p * 1.1, 2))
            });
            brush.part(&Shape::star(v(3.0, -8.0), 5, 2.6, 1.0), 1.0, rgb(0x609828));
        }
        2 => {
            brush.stalk(v(8.0, -9.0), v(7.0, -14.0));
            let bend = ball(-1.0, -1.0, 14.6).minus(&ball(-9.5, -9.5, 16.6)).grown(0.9);
            brush.part(&bend, 5.0, rgb(0xFFE030));
            brush.part(&ball(-13.0, 7.4, 1.0), 1.0, rgb(0x704820));
        }
        3 => {
            brush.stalk(v(0.5, -10.0), v(3.0, -14.4));
            brush.part(&ball(0.0, 4.6, 10.4).melted(&ball(0.0, -6.6, 5.0), 6.0), 9.0, |p: Vec2| {
                gradient(&[(-12.0, 0x50B828), (14.0, 0x88D830)], p.y)
            });
        }
        4 => {
            for (x, y) in [(0.0, -6.6), (-7.2, 6.4), (7.2, 6.4)] {
                brush.part(&ball(x, y, 7.8), 7.8, rgb(0x3070F8));
                brush.part(&Shape::star(v(x + 1.6, y + 1.2), 5, 1.7, 0.7), 1.0, rgb(0x183080));
            }
        }
        5 => {
            brush.stalk(v(0.0, -8.0), v(1.5, -14.0));
            let grapes = [(0, 10), (-4, 4), (4, 4), (-9, -4), (9, -4), (-4, -7), (4, -7), (0, -1)];
            for (x, y) in grapes {
                brush.part(&ball(x as f32, y as f32 + 0.4, 4.7), 4.7, rgb(0xB040D8));
            }
        }
        _ => {
            brush.part(&Shape::rect(-13.0, -9.0, 26.0, 23.6, 8.0), 8.0, rgb(0xF8B020));
            brush.part(&Shape::rect(-11.0, -14.6, 22.0, 7.0, 2.5), 2.5, rgb(0xB8E8FF));
            brush.part(&Shape::star(v(0.0, 3.6), 5, 7.6, 3.4), 2.0, WHITE);
        }
    }
}

fn splash(canvas: &mut Canvas, juice: Color, at: Vec2, time: f32) {
    let drop = |index: i32| {
        let reach = (7.0 + 7.0 * time) * (0.75 + 0.3 * random(index, 0, 2));
        let radius = (1.0 - 0.7 * time) * (2.4 + 1.8 * random(index, 1, 2));
        Shape::circle(at + Vec2::polar(index as f32 * 0.7, reach), radius)
    };
    let pulp = Shape::circle(at, 9.0 - 18.0 * time);
    canvas.emboss(&Shape::union((0..9).map(drop)).melted(&pulp, 3.0), 2.5, SKIN, juice);
}

/// A sheet whose top row is both the fruit at rest and the first frame.
pub fn cells() -> Vec<Canvas> {
    let cell = |index: usize| {
        let (kind, at) = ((index % 9).min(6), v(16.0, 16.0));
        let mut canvas = Canvas::zoomed(32, 32, ZOOM);
        match index / 9 {
            0 => paint(&mut canvas, kind, at, 1.0),
            1 => paint(&mut canvas, kind, at, 0.75),
            frame => {
                splash(&mut canvas, rgb(JUICE[kind]), at, (frame - 2) as f32 / (FRAMES - 3) as f32)
            }
        }
        canvas.shrunk(ZOOM).cut_out(BARK)
    };
    (0..9 * FRAMES).map(cell).collect()
}
