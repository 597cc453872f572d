//! Points, and arithmetic that does not depend on the platform's maths library.

use std::ops::{Add, Mul, Sub};

pub use libm::{atan2f as atan2, cosf as cos, expf as exp, powf as pow, sinf as sin};

/// A point or a direction, in pixels. Pixel (0, 0) has its middle at (0.5, 0.5), and y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Across.
    pub x: f32,
    /// Down.
    pub y: f32,
}

/// A point.
pub const fn v(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The point `length` away at `angle` radians clockwise from straight up.
    pub fn polar(angle: f32, length: f32) -> Vec2 {
        v(sin(angle), -cos(angle)) * length
    }

    /// The dot product.
    pub fn dot(self, other: Vec2) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, angle: f32) -> Vec2 {
        let (sine, cosine) = (sin(angle), cos(angle));
        v(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        v(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        v(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f32) -> Vec2 {
        v(self.x * factor, self.y * factor)
    }
}

/// The number `share` of the way from `from` to `to`.
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 0 until `x` reaches `from`, 1 once it passes `to`, and an S-curve between. Either may be larger.
pub fn smooth(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
