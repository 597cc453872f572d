//! The VGA's palette, and fades. Colours have eight bits a part, of which the DAC keeps six.

use std::ops::RangeInclusive;

use vhw::Pc;

use crate::retrace;

const WRITE_INDEX: u16 = 0x3C8;
const DATA: u16 = 0x3C9;

/// Red, green and blue.
pub type Rgb = [u8; 3];
/// A colour for each entry of the DAC.
pub type Palette = [Rgb; 256];
/// The palette of a dark screen.
pub const BLACK: Palette = [[0; 3]; 256];

/// Sets entries from `first` on. It takes 3 µs each, so a whole palette fits in a retrace.
#[track_caller]
pub fn set(pc: &mut Pc, first: u8, colors: &[Rgb]) {
    pc.outb(WRITE_INDEX, first);
    for part in colors.as_flattened() {
        pc.outb(DATA, part >> 2);
    }
}

/// The colour `step` of `steps` of the way from one to another.
#[inline]
pub fn blend(from: Rgb, to: Rgb, step: u32, steps: u32) -> Rgb {
    if step >= steps {
        return to;
    } else if step == 0 {
        return from;
    }
    let share = |part: u8, weight: u32| u64::from(part) * u64::from(weight);
    [0, 1, 2]
        .map(|i| ((share(from[i], steps - step) + share(to[i], step)) / u64::from(steps)) as u8)
}

/// The first of `entries` whose colour looks most like `wanted`.
pub fn nearest(palette: &Palette, entries: RangeInclusive<u8>, wanted: Rgb) -> u8 {
    let distance = |entry: &u8| {
        let square = |part: usize| {
            u32::from(palette[usize::from(*entry)][part].abs_diff(wanted[part])).pow(2)
        };
        3 * square(0) + 4 * square(1) + 2 * square(2)
    };
    entries.min_by_key(distance).unwrap_or(0)
}

/// Fades from one palette to another, a step in each of the next `frames` retraces.
#[track_caller]
pub fn fade(pc: &mut Pc, from: &Palette, to: &Palette, frames: u32) {
    for step in 1..=frames.max(1) {
        let colors: Palette = std::array::from_fn(|i| blend(from[i], to[i], step, frames));
        retrace::wait(pc);
        set(pc, 0, &colors);
    }
}
