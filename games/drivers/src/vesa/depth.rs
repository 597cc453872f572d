//! The two layouts of a hi-colour pixel.

use bytemuck::cast;
use wide::u16x8;

use super::Pixel;
use crate::dac::Rgb;

/// The weight of a solid pixel in a mix.
pub(super) const SOLID: u8 = 32;

/// Pixels are mixed this many at a time. Sprites and pages end in as many spare ones.
pub(super) const LANES: usize = 8;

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

    /// Mixes pixels into the first `length` of `line`, which has [`LANES`] to spare. `front`
    /// gives those that begin at an offset, and their weights.
    #[inline(always)]
    pub(super) fn mix(
        self,
        line: &mut [Pixel],
        length: usize,
        front: impl Fn(usize) -> ([Pixel; LANES], u16x8),
    ) {
        /// The lanes to keep, from the offset of how many are beyond the end.
        const WANTED: [u16; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
        let (red, green) = if self == Depth::Sixteen { (0xF800, 0x07E0) } else { (0x7C00, 0x03E0) };
        let (red, green, blue) = (u16x8::splat(red), u16x8::splat(green), u16x8::splat(0x1F));
        let mut at = 0;
        while at < length {
            let (front, mut weights) = front(at);
            if length - at < LANES {
                weights &= u16x8::from(lanes(&WANTED, LANES - (length - at)));
            }
            let (back, front) = (numbers(lanes(line, at)), numbers(front));
            // Each part is weighed where it has five spare bits above it.
            let weigh = |back: u16x8, front: u16x8| (front - back) * weights + (back << 5);
            let low = |mask: u16x8| (weigh(back & mask, front & mask) >> 5) & mask;
            let mixed = weigh((back & red) >> 5, (front & red) >> 5) & red | low(green) | low(blue);
            line[at..at + LANES].copy_from_slice(&cast::<_, [Pixel; LANES]>(little_endian(mixed)));
            at += LANES;
        }
    }

    /// Mixes one colour into the first `length` of `line`, which has [`LANES`] to spare.
    #[inline]
    pub(super) fn tint(self, line: &mut [Pixel], length: usize, color: Pixel, weight: u8) {
        self.mix(line, length, |_| ([color; LANES], u16x8::splat(weight.into())));
    }
}

/// The [`LANES`] items from `first` on.
#[inline(always)]
pub(super) fn lanes<T: Copy>(items: &[T], first: usize) -> [T; LANES] {
    *items[first..].first_chunk().expect("there are spare ones at the end")
}

#[inline(always)]
fn numbers(pixels: [Pixel; LANES]) -> u16x8 {
    little_endian(cast(pixels))
}

#[inline(always)]
fn little_endian(words: u16x8) -> u16x8 {
    if cfg!(target_endian = "little") { words } else { words << 8 | words >> 8 }
}
