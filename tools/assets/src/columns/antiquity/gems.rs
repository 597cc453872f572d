//! Six cut stones and the magic jewel, and how they shatter.

use std::f32::consts::TAU;

use super::super::{INK, glint};
use crate::art::noise::random;
use crate::art::{BLACK, Canvas, Shape, Vec2, WHITE, gradient, rgb, v};

const FRAMES: usize = 9;
const ZOOM: usize = 4;

/// A stone of radius about 15.
pub struct Gem {
    outline: Vec<Vec2>,
    /// Whether it has terraces, as an emerald does, rather than a brilliant's triangles.
    stepped: bool,
    /// From its deepest shade to its brightest.
    shades: [u32; 4],
}

fn ring(corners: u32, radius: f32, turn: f32, down: f32) -> Vec<Vec2> {
    let corner = |index| Vec2::polar((index as f32 + turn) * TAU / corners as f32, radius);
    (0..corners).map(|index| corner(index) + v(0.0, down)).collect()
}

/// An outline from its right half, top first.
fn mirrored(half: &[(f32, f32)]) -> Vec<Vec2> {
    let left = half.iter().rev().filter(|point| point.0 > 0.0).map(|&(x, y)| v(-x, y));
    half.iter().map(|&(x, y)| v(x, y)).chain(left).collect()
}

/// A ruby, a topaz, a citrine, an emerald, a sapphire and an amethyst, and then the magic jewel.
pub fn gem(kind: usize) -> Gem {
    let (outline, stepped, shades) = match kind {
        0 => (ring(10, 15.0, 0.5, 0.0), false, [0x48000C, 0xC00820, 0xFF3848, 0xFFD0C8]),
        1 => (ring(6, 15.2, 0.5, 0.0), true, [0x601800, 0xE05C04, 0xFF9820, 0xFFE8B0]),
        2 => (
            mirrored(&[(0.0, -14.6), (9.0, -2.5), (15.0, 11.5), (0.0, 14.2)]),
            false,
            [0x785400, 0xE8C400, 0xFFF040, 0xFFFFE8],
        ),
        3 => (
            mirrored(&[(7.5, -14.6), (12.4, -9.8), (12.4, 9.8), (7.5, 14.6)]),
            true,
            [0x003418, 0x04983C, 0x30E068, 0xD0FFD8],
        ),
        4 => (
            mirrored(&[(0.0, -15.3), (8.2, -8.2), (15.3, 0.0), (8.2, 8.2), (0.0, 15.3)]),
            false,
            [0x041058, 0x1048E0, 0x3890FF, 0xD0F0FF],
        ),
        5 => (
            mirrored(&[(0.0, -12.6), (8.6, -12.6), (15.0, -4.0), (7.8, 6.2), (0.0, 15.2)]),
            false,
            [0x340858, 0x9020D0, 0xD860FF, 0xFFE0FF],
        ),
        _ => {
            let (points, hollows) = (ring(8, 15.6, 0.0, 0.0), ring(8, 10.6, 0.5, 0.0));
            let star = points.into_iter().zip(hollows).flat_map(<[Vec2; 2]>::from).collect();
            (star, true, [0x2878B8, 0x70D0F8, 0xD0F8FF, 0xFFFFFF])
        }
    };
    Gem { outline, stepped, shades }
}

fn middle(points: &[Vec2]) -> Vec2 {
    points.iter().fold(v(0.0, 0.0), |sum, &point| sum + point) * (1.0 / points.len() as f32)
}

impl Gem {
    /// Each facet's corners, and how bright it is from 0 to 1.
    fn facets(&self) -> Vec<(Vec<Vec2>, f32)> {
        let (count, centre) = (self.outline.len(), middle(&self.outline));
        let at = |index: usize, scale: f32| centre + (self.outline[index % count] - centre) * scale;
        let between = |index: usize, scale: f32| middle(&[at(index, scale), at(index + 1, scale)]);
        let mut facets = Vec::new();
        for i in 0..count {
            // The crown faces the lamp. Through the table, the far side of the pavilion shines.
            let parts = if self.stepped {
                let step = |a, b| vec![at(i, a), at(i + 1, a), at(i + 1, b), at(i, b)];
                [
                    (step(1.0, 0.78), 0.40, 0.42),
                    (step(0.78, 0.54), 0.58, 0.36),
                    (vec![at(i, 0.54), at(i + 1, 0.54), centre], 0.55, -0.2),
                ]
            } else {
                let (near, far) = (between(i, 0.6), between(i + 1, 0.6));
                [
                    (vec![at(i, 1.0), at(i + 1, 1.0), near], 0.36, 0.36),
                    (vec![near, at(i + 1, 1.0), far], 0.62, 0.38),
                    (vec![near, far, centre], 0.54, -0.22),
                ]
            };
            for (corners, base, tilt) in parts {
                let way = middle(&corners) - centre;
                let lit = way.dot(v(-0.6, -0.8)) / way.length();
                let fire = random(facets.len() as i32, count as i32, 3) * 0.22 - 0.11;
                facets.push((corners, base + tilt * lit + fire));
            }
        }
        facets
    }

    fn facet(&self, canvas: &mut Canvas, shape: &Shape, light: impl Fn(Vec2) -> f32, line: f32) {
        let [deep, body, bright, white] = self.shades;
        let stops = [(0.0, deep), (0.4, body), (0.7, bright), (1.05, white)];
        canvas.fill(&shape.grown(line / 2.0), |p: Vec2| gradient(&stops, light(p)));
        canvas.fill(&shape.outline(line), |p: Vec2| gradient(&stops, light(p) + 0.35).faded(0.5));
    }

    /// Paints it scaled and turned. `glow` whitens it.
    pub fn paint(&self, canvas: &mut Canvas, at: Vec2, scale: f32, angle: f32, glow: f32) {
        let place = |corners: &[Vec2]| Shape::polygon(corners).placed(at, scale, angle);
        canvas.fill(&place(&self.outline).grown(0.8), INK);
        for (corners, light) in self.facets() {
            let own = at + middle(&corners).turned(angle) * scale;
            let sheen = |p: Vec2| light + glow + (p - own).dot(v(-0.012, -0.016)) / scale;
            self.facet(canvas, &place(&corners), sheen, 0.3 + 0.1 * scale);
        }
        let highlight = middle(&self.outline) + v(-4.2, -5.2);
        glint(canvas, at + highlight * scale, 4.6 * scale, WHITE);
    }

    /// `time` runs from 0, when it is whole, to 1, when the last splinter has gone.
    fn shatter(&self, canvas: &mut Canvas, at: Vec2, time: f32) {
        for (index, (corners, light)) in
            (0..).zip(self.facets()).filter(|(index, _)| index % 3 != 0)
        {
            let own = middle(&corners);
            let reach =
                own.length() + (14.0 - own.length()) * time * (0.5 + 0.6 * random(index, 0, 1));
            let spin = (random(index, 1, 1) - 0.5) * 5.0 * time;
            let shard = Shape::polygon(&corners).moved(own * -1.0);
            let shard = shard.placed(at + own * (reach / own.length()), 0.95 - 0.7 * time, spin);
            self.facet(canvas, &shard, |_| light * 0.6 + 0.35, 0.4);
        }
        let flash = rgb(self.shades[3]).mix(WHITE, 0.6);
        let size = 19.0 * (1.05 - time);
        canvas.fill(
            &Shape::star(v(0.0, 0.0), 4, size, size * 0.2).placed(at, 1.0, time * 1.2),
            flash,
        );
    }
}

/// The stones at rest, and then each frame of their going.
pub fn cells() -> Vec<Canvas> {
    let cell = |index: usize| {
        let (gem, at) = (gem(index % 9), v(16.0, 16.0));
        let mut canvas = Canvas::zoomed(32, 32, ZOOM);
        match index / 9 {
            0 => gem.paint(&mut canvas, at, 1.0, 0.0, 0.0),
            1 => gem.paint(&mut canvas, at, 1.0, 0.0, 0.45),
            2 => gem.paint(&mut canvas, at, 0.88, 0.12, 0.2),
            frame => gem.shatter(&mut canvas, at, (frame - 2) as f32 / (FRAMES - 2) as f32),
        }
        canvas.shrunk(ZOOM).cut_out(INK.mix(BLACK, 0.2))
    };
    (0..9 * (1 + FRAMES)).map(cell).collect()
}
