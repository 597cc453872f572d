//! The attribute controller and the DAC folded into one table, and the loops that apply it.

use super::Units;
use super::dac::{colour_555, colour_565, ega_colour};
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
            *colour = light(units, if direct { pixel } else { units.attribute.output(pixel) });
        }
        if layout.colours() == 16 {
            pairs = std::array::from_fn(|two| [table[two % 16], table[two / 16]]);
        }
        Colours { table, pairs }
    }

    /// Colours a line from the serializers.
    pub fn paint(&self, pixels: &mut [u32], line: &[u8], layout: &Layout) {
        if let Shift::HiColour { six_bit_green } = layout.shift {
            let words = line.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
            let pairs = pixels.iter_mut().zip(words);
            return if six_bit_green {
                pairs.for_each(|(pixel, word)| *pixel = colour_565(word));
            } else {
                pairs.for_each(|(pixel, word)| *pixel = colour_555(word));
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
