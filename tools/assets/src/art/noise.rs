//! Textures. A feature is about one unit wide, so scale the point first; values run from 0 to 1.

use super::math::{Vec2, mix, smooth, v};

/// A random number for each pair of whole numbers.
pub fn random(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    bits = bits.wrapping_add(seed.wrapping_mul(0xC2B2_AE3D));
    for factor in [0x7FEB_352D, 0x846C_A68B] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth blotches.
pub fn blotches(p: Vec2, seed: u32) -> f32 {
    let (x, y) = (p.x.floor(), p.y.floor());
    let corner = |right, down| random(x as i32 + right, y as i32 + down, seed);
    let (across, down) = (smooth(0.0, 1.0, p.x - x), smooth(0.0, 1.0, p.y - y));
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down)
}

fn layered(p: Vec2, octaves: u32, seed: u32, shape: fn(f32) -> f32) -> f32 {
    let (mut sum, mut total, mut weight, mut p) = (0.0, 0.0, 1.0, p);
    for octave in 0..octaves {
        sum += weight * shape(blotches(p, seed.wrapping_add(octave * 101)));
        total += weight;
        (weight, p) = (weight / 2.0, p * 2.03 + v(17.3, 5.9));
    }
    sum / total
}

/// Blotches with finer ones on top: clouds, rock, rust.
pub fn clouds(p: Vec2, octaves: u32, seed: u32) -> f32 {
    layered(p, octaves, seed, |value| value)
}

/// Sharp crests: mountains, veins, lightning.
pub fn ridges(p: Vec2, octaves: u32, seed: u32) -> f32 {
    layered(p, octaves, seed, |value| 1.0 - (2.0 * value - 1.0).abs())
}

/// Where a point lies among irregular cells: cobbles, scales, cracks, ripples of light.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The distance from the cell's middle.
    pub middle: f32,
    /// About twice the distance from its edge.
    pub edge: f32,
    /// A random number that is the same all over it.
    pub shade: f32,
}

/// The cell that holds `p`.
pub fn cells(p: Vec2, seed: u32) -> Cell {
    let (mut nearest, mut second, mut shade) = (f32::MAX, f32::MAX, 0.0);
    for around in 0..9 {
        let (x, y) = (p.x.floor() as i32 + around % 3 - 1, p.y.floor() as i32 + around / 3 - 1);
        let middle = v(x as f32 + random(x, y, seed), y as f32 + random(x, y, !seed));
        let distance = (p - middle).length();
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, shade) = (distance, random(y, x, seed ^ 0x55));
        }
    }
    Cell { middle: nearest, edge: second - nearest, shade }
}
