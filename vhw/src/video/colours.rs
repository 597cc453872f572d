//! The attribute controller and the DAC folded into one table, and the loops that apply it.

use super::Units;
use super::dac::{colour_555, colour_565, ega_colour};
use super::extension::Depth;
use super::general::MiscOutput;
use super::layout::{Layout, Shift};

pub(super) const BLACK: u32 = 0;

/// The colour that the monitor shows for an output of the attribute controller.
pub(super) fn light(units: &Units, output: u8) -> u32 {
    if units.is_ega() {
        ega_colour(output, units.misc.contains(MiscOutput::NEGATIVE_VSYNC))
    } else {
        units.dac.colour(output)
    }
}

/// The colour of each number that the serializers can give.
#[derive(PartialEq)]
pub(super) struct Colours {
    pub table: [u32; 256],
    /// In 16 colours, those of two pixels at once, the left one in the low half of the index.
    pairs: [[u32; 2]; 256],
}

impl Colours {
    pub fn of(units: &Units, layout: &Layout) -> Colours {
        let (mut table, mut pairs) = ([BLACK; 256], [[BLACK; 2]; 256]);
        let direct = layout.shift == Shift::Packed;
        for (pixel, colour) in (0..=255).zip(&mut table).take(layout.colours()) {
            *colour = light(
                units,
                if direct { pixel } else { units.attribute.output(pixel, layout.blinked_off) },
            );
        }
        if layout.colours() == 16 {
            pairs = std::array::from_fn(|two| [table[two % 16], table[two / 16]]);
        }
        Colours { table, pairs }
    }

    /// Colours a line from the serializers.
    pub fn paint(&self, pixels: &mut [u32], line: &[u8], layout: &Layout) {
        if let Shift::Direct(depth) = layout.shift {
            return match depth {
                Depth::Bits15 => {
                    unpack(pixels, line, |bytes| colour_555(u16::from_le_bytes(bytes)))
                }
                Depth::Bits16 => {
                    unpack(pixels, line, |bytes| colour_565(u16::from_le_bytes(bytes)))
                }
                Depth::Bits24 => unpack(pixels, line, |[b, g, r]| u32::from_le_bytes([b, g, r, 0])),
                Depth::Bits32 => {
                    unpack(pixels, line, |[b, g, r, _]| u32::from_le_bytes([b, g, r, 0]))
                }
            };
        }
        let ((eights, odd_pixels), (numbers, odd_numbers)) =
            (pixels.as_chunks_mut::<8>(), line.as_chunks::<8>());
        if layout.colours() == 16 {
            for (eight, &numbers) in eights.iter_mut().zip(numbers) {
                let numbers = u64::from_le_bytes(numbers);
                let twos = (numbers | numbers >> 4).to_le_bytes();
                eight.copy_from_slice(
                    [0, 2, 4, 6].map(|at| self.pairs[usize::from(twos[at])]).as_flattened(),
                );
            }
        } else {
            let fours = eights.as_flattened_mut().as_chunks_mut::<4>().0;
            for (four, numbers) in fours.iter_mut().zip(line.as_chunks::<4>().0) {
                *four = numbers.map(|number| self.table[usize::from(number)]);
            }
        }
        for (pixel, &number) in odd_pixels.iter_mut().zip(odd_numbers) {
            *pixel = self.table[usize::from(number)];
        }
    }
}

/// Colours a line whose pixels are `N` bytes each.
#[inline]
fn unpack<const N: usize>(pixels: &mut [u32], line: &[u8], colour: impl Fn([u8; N]) -> u32) {
    pixels.iter_mut().zip(line.as_chunks().0).for_each(|(pixel, &bytes)| *pixel = colour(bytes));
}
