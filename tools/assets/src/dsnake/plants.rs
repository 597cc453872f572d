//! Leaves, ferns and bamboo.

use super::{Easel, INK, oval};
use crate::art::*;

/// A broad leaf with veins, which grows from `root` in the direction `angle`.
pub fn leaf(canvas: &mut Canvas, root: Vec2, length: f32, angle: f32, color: Color) {
    let blade = Shape::circle(v(-14.0, -20.0), 24.4).within(&Shape::circle(v(14.0, -20.0), 24.4));
    let mut easel = Easel { canvas, at: root, scale: length / 40.0, angle };
    easel.glow(&blade.moved(v(0.6, 0.6)), 1.8, BLACK.faded(0.4 * color.a));
    easel.raised(&blade, 3.0, Material::MATTE, |p: Vec2| {
        let vein =
            smooth(0.85, 1.0, sin((p.y + p.x.abs() * 0.9) * 1.1)).max(smooth(0.7, 0.2, p.x.abs()));
        color.times(if p.x < 0.0 { 1.0 } else { 0.78 } * (0.75 - p.y / 90.0 + 0.3 * vein))
    });
}

/// A frond that curls by `curl` radians from root to tip.
pub fn fern(canvas: &mut Canvas, root: Vec2, length: f32, angle: f32, curl: f32, color: Color) {
    let mut at = root;
    for joint in 0..16 {
        let share = joint as f32 / 16.0;
        let (heading, size) = (angle + curl * share, length / 9.0 * sin(0.7 + share * 2.35));
        let next = at + Vec2::polar(heading, length / 16.0);
        canvas.fill(&Shape::line(at, next, length / 130.0), color.times(0.7));
        for side in [-1.0, 1.0] {
            let leaflet =
                oval(0.0, -size, length / 42.0, size).placed(next, 1.0, heading + side * 1.1);
            canvas.fill(&leaflet, color.times(0.85 + 0.12 * side + 0.3 * share));
        }
        at = next;
    }
}

/// Nine pieces of 20 pixels, of which the sides repeat.
pub fn bamboo_frame() -> Canvas {
    Easel::sprite(60, 0.0, |easel| {
        for (way, across) in [(v(0.0, 1.0), v(1.0, 0.0)), (v(1.0, 0.0), v(0.0, 1.0))] {
            for side in [-21.0, 21.0] {
                let pole =
                    Shape::line(way * -25.0 + across * side, way * 25.0 + across * side, 4.0);
                easel.solid(&pole, 4.0, Material::SATIN, |p: Vec2| {
                    let from_joint = ((p.dot(way) + 30.0) % 20.0 - 10.0).abs();
                    let grain = 0.94 + 0.06 * sin(p.dot(across) * 4.0);
                    gradient(
                        &[(0.3, 0x684418), (1.2, 0xF8E098), (3.0, 0xC8A040), (10.0, 0xE0C060)],
                        from_joint,
                    )
                    .times(grain)
                });
            }
        }
        for corner in [v(-21.0, -21.0), v(21.0, -21.0), v(-21.0, 21.0), v(21.0, 21.0)] {
            for (lean, strand) in
                [1.0, -1.0].into_iter().flat_map(|lean| [(lean, -1.3), (lean, 1.3)])
            {
                let middle = corner + v(strand, -strand * lean) * 0.75;
                let cord =
                    Shape::line(middle - v(4.0, 4.0 * lean), middle + v(4.0, 4.0 * lean), 1.1);
                easel.flat(&cord.grown(0.5), INK);
                easel.raised(&cord, 1.1, Material::SATIN, rgb(0xB04820));
            }
        }
    })
}
