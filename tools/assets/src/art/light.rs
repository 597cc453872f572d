//! Lighting. The lamp is above and to the left, as in every picture of the period.

use super::color::{Color, WHITE};
use super::math::{Vec2, pow, smooth, v};

/// How a surface takes the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The brightness of a side that faces away from the lamp. A flat top is always 1.
    pub ambient: f32,
    /// The strength of the highlight.
    pub gloss: f32,
    /// The higher, the smaller the highlight.
    pub tightness: f32,
    /// How much light comes back from the lower right, as through glass or off a floor.
    pub bounce: f32,
}

impl Material {
    /// Stone, cloth, leaves.
    pub const MATTE: Material = Material { ambient: 0.3, gloss: 0.0, tightness: 1.0, bounce: 0.0 };
    /// Plastic, paint, skin.
    pub const SATIN: Material =
        Material { ambient: 0.4, gloss: 0.3, tightness: 16.0, bounce: 0.25 };
    /// Glass, sweets, jewels.
    pub const GLASS: Material = Material { ambient: 0.3, gloss: 1.1, tightness: 40.0, bounce: 0.7 };
    /// Steel, brass.
    pub const METAL: Material =
        Material { ambient: 0.15, gloss: 0.6, tightness: 14.0, bounce: 0.4 };

    /// The look of a surface of colour `base` that rises by `slope` for each pixel across and down.
    pub fn lit(self, base: Color, slope: Vec2) -> Color {
        const LAMP: [f32; 3] = [-0.45, -0.6, 0.66];
        const HALFWAY: [f32; 3] = [-0.38, -0.5, 0.778];
        const FLOOR: [f32; 3] = [0.5, 0.8, 0.33];
        let scale = 1.0 / (slope.dot(slope) + 1.0).sqrt();
        let facing = |[x, y, z]: [f32; 3]| ((z - slope.dot(v(x, y))) * scale).max(0.0);
        let diffuse = self.ambient + (1.0 - self.ambient) * facing(LAMP) / LAMP[2];
        let body = base.times(diffuse + self.bounce * smooth(0.6, 1.0, facing(FLOOR)));
        body.plus(WHITE, self.gloss * pow(facing(HALFWAY), self.tightness))
    }

    /// The look at `p` of a surface of colour `base` whose height in pixels is `height`.
    pub fn relief(self, base: Color, p: Vec2, height: impl Fn(Vec2) -> f32) -> Color {
        const STEP: f32 = 0.25;
        let rise = |step: Vec2| (height(p + step) - height(p - step)) / (2.0 * STEP);
        self.lit(base, v(rise(v(STEP, 0.0)), rise(v(0.0, STEP))))
    }
}
