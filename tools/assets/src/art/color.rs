//! Colours and gradients.

use super::math::mix;

/// Red, green, blue and opacity, each from 0 to 1. Light may add up past 1 until it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

/// Nothing.
pub const CLEAR: Color = Color { r: 0.0, g: 0.0, b: 0.0, a: 0.0 };
/// Black.
pub const BLACK: Color = rgb(0);
/// White.
pub const WHITE: Color = rgb(0xFFFFFF);

/// The opaque colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: 1.0 }
}

/// The colour at `place` among (place, `0xRRGGBB`) stops in rising order.
pub fn gradient(stops: &[(f32, u32)], place: f32) -> Color {
    let after = stops.partition_point(|stop| stop.0 < place);
    let (from, to) = (stops[after.saturating_sub(1)], stops[after.min(stops.len() - 1)]);
    let share = if to.0 > from.0 { (place - from.0) / (to.0 - from.0) } else { 0.0 };
    rgb(from.1).mix(rgb(to.1), share)
}

impl Color {
    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Color, share: f32) -> Color {
        let part = |from, to| mix(from, to, share.clamp(0.0, 1.0));
        let (r, g, b) = (part(self.r, other.r), part(self.g, other.g), part(self.b, other.b));
        Color { r, g, b, a: part(self.a, other.a) }
    }

    /// Darker for a factor under 1, brighter for one over.
    pub fn times(self, factor: f32) -> Color {
        Color { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }

    /// With `amount` of `light` added.
    pub fn plus(self, light: Color, amount: f32) -> Color {
        let light = light.times(amount);
        Color { r: self.r + light.r, g: self.g + light.g, b: self.b + light.b, a: self.a }
    }

    /// With its opacity multiplied by `factor`.
    pub fn faded(self, factor: f32) -> Color {
        Color { a: self.a * factor.clamp(0.0, 1.0), ..self }
    }

    /// Laid over `below`.
    pub fn over(self, below: Color) -> Color {
        let a = self.a + below.a * (1.0 - self.a);
        if a <= 0.0 { CLEAR } else { Color { a, ..below.mix(self, self.a / a) } }
    }

    /// How bright it looks, from 0 to 1.
    pub fn luma(self) -> f32 {
        0.3 * self.r + 0.59 * self.g + 0.11 * self.b
    }

    /// Red, green and blue, from 0 to 255.
    pub fn bytes(self) -> [u8; 3] {
        [self.r, self.g, self.b].map(|part| (part * 255.0 + 0.5) as u8)
    }

    pub(super) fn clamped(self) -> Color {
        let [r, g, b, a] = [self.r, self.g, self.b, self.a].map(|part| part.clamp(0.0, 1.0));
        Color { r, g, b, a }
    }
}
