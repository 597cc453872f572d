//! The two layouts of a hi-colour pixel.

use super::Pixel;
use crate::dac::Rgb;

/// The weight of a solid pixel in a mix.
pub(super) const SOLID: u8 = 32;

/// An opacity out of 255 as a weight out of [`SOLID`].
pub(super) fn weight(opacity: u8) -> u8 {
    ((u16::from(opacity) + 4) / 8) as u8
}

/// The bits in a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// 5-5-5: mode 110h.
    Fifteen,
    /// 5-6-5: mode 111h.
    Sixteen,
}

impl Depth {
    fn green_bits(self) -> u16 {
        if self == Depth::Sixteen { 6 } else { 5 }
    }

    #[inline]
    pub(super) fn pack(self, [red, green, blue]: Rgb) -> Pixel {
        let bits = self.green_bits();
        let (red, green, blue) = (u16::from(red), u16::from(green), u16::from(blue));
        ((red >> 3) << (5 + bits) | (green >> (8 - bits)) << 5 | blue >> 3).to_le_bytes()
    }

    pub(super) fn unpack(self, pixel: Pixel) -> Rgb {
        let (value, bits) = (u16::from_le_bytes(pixel), self.green_bits());
        [(5 + bits, 5), (5, bits), (0, 5)].map(|(shift, bits)| {
            let part = value >> shift & ((1 << bits) - 1);
            (part << (8 - bits) | part >> (2 * bits - 8)) as u8
        })
    }

    /// Moving green to the upper word leaves five spare bits above each part, so that one
    /// multiplication weighs all three.
    #[inline(always)]
    pub(super) fn mix(self, back: Pixel, front: Pixel, weight: u8) -> Pixel {
        let mask = if matches!(self, Depth::Sixteen) { 0x07E0_F81F } else { 0x03E0_7C1F };
        let spread = |pixel| u32::from(u16::from_le_bytes(pixel)).wrapping_mul(0x1_0001) & mask;
        let front = spread(front).wrapping_mul(weight.into());
        let sum = spread(back).wrapping_mul(SOLID.wrapping_sub(weight).into()).wrapping_add(front);
        let mixed = sum >> 5 & mask;
        ((mixed | mixed >> 16) as u16).to_le_bytes()
    }
}
