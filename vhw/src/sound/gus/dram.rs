//! The card's memory, and how a voice reads sound from it.
//!
//! Nothing in the inner loops can overflow; wrapping keeps the checks out of debug builds.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use crate::sound::mixer::Frame;

/// One megabyte.
pub const DRAM_SIZE: usize = 1 << 20;
/// The bits of a voice's address after the point.
pub const FRACTION: u32 = 9;
const BANK: usize = 1 << 18;
/// Bytes past the end, which are never heard, but spare the inner loop a check of its index.
const SLACK: usize = 2;

pub type Dram = [u8; DRAM_SIZE + SLACK];

pub fn blank() -> Box<Dram> {
    vec![0; DRAM_SIZE + SLACK].try_into().expect("the size is the type's")
}

/// The byte address of a word, whose address counts words within a bank of 256 KB.
#[inline]
pub fn word_address(address: u32) -> u32 {
    address & 0xC_0000 | (address & 0x1_FFFF) << 1
}

/// The sample at a fractional address, on the 16-bit scale.
#[inline(always)]
pub fn sample<const WIDE: bool>(dram: &Dram, address: u32) -> i32 {
    let [here, next] = [0, 1].map(|ahead| {
        let index = (address >> FRACTION) + ahead;
        if WIDE {
            let index = word_address(index) as usize;
            i32::from(i16::from_le_bytes([dram[index], dram[index | 1]]))
        } else {
            i32::from(dram[index as usize % DRAM_SIZE] as i8)
        }
    });
    let fraction = (address % (1 << FRACTION)) as i32;
    let level = (here << FRACTION).wrapping_add(next.wrapping_sub(here).wrapping_mul(fraction));
    level >> if WIDE { FRACTION } else { FRACTION - 8 }
}

/// Adds to `out` the samples from `address` on, `step` apart, each at its frame's left and right
/// gains.
#[inline(always)]
pub fn add_samples<const WIDE: bool>(
    dram: &Dram,
    address: u32,
    step: i32,
    out: &mut [Frame],
    gains: impl Fn(i32) -> [i32; 2],
) {
    // Addresses wrap at the end of a bank of words, or of the memory. Eights must not meet that.
    let bits = FRACTION + if WIDE { 17 } else { 20 };
    let within = i64::from(address % (1 << bits));
    let last = within + i64::from(step) * out.len() as i64;
    let straight = last >= 0 && within.max(last) < (1 << bits) - (1 << FRACTION);
    let done = if straight { out.len() / 8 * 8 } else { 0 };
    let (eights, rest) = out.split_at_mut(done);
    add_eights::<WIDE>(dram, address, step, eights.as_chunks_mut().0, &gains);
    for (frame, [left, right]) in (done as i32..).zip(rest) {
        let level = sample::<WIDE>(dram, address.wrapping_add_signed(step.wrapping_mul(frame)));
        let gains = gains(frame);
        *left = left.wrapping_add(level.wrapping_mul(gains[0]) >> 15);
        *right = right.wrapping_add(level.wrapping_mul(gains[1]) >> 15);
    }
}

/// The same sums, eight frames at a time.
#[inline(always)]
fn add_eights<const WIDE: bool>(
    dram: &Dram,
    address: u32,
    step: i32,
    out: &mut [[Frame; 8]],
    gains: impl Fn(i32) -> [i32; 2],
) {
    const ONE: i16 = 1 << FRACTION;
    // The address is moved to the top of 32 bits, so that an index made from it is in range.
    let spare = 32 - FRACTION - if WIDE { 17 } else { 20 };
    let bank = if WIDE { word_address(address >> FRACTION) as usize / BANK * BANK } else { 0 };
    let (mut place, stride) = (address << spare, (step as u32) << spare);
    let mut index = || {
        let index = (place >> (spare + FRACTION)) as usize;
        place = place.wrapping_add(stride);
        index
    };
    // Pairs of lanes count down and up, for the weights of a sample and of the next.
    let lanes = |frame: i32| address.wrapping_add_signed(step.wrapping_mul(frame)) as i16;
    let mut counters: i16x8 = cast([0, 1, 2, 3].map(|frame| [!lanes(frame), lanes(frame)]));
    let four_steps: i16x8 = cast([[(-4 * step) as i16, (4 * step) as i16]; 4]);

    for (number, eight) in out.iter_mut().enumerate() {
        let pairs: [i16x8; 2] = if WIDE {
            let words = &dram[bank..][..BANK + SLACK];
            let mut pair = || -> [i16; 2] {
                let bytes = words[2 * index()..].first_chunk().unwrap_or(&[0; 4]);
                cast::<_, [[u8; 2]; 2]>(*bytes).map(i16::from_le_bytes)
            };
            cast([pair(), pair(), pair(), pair(), pair(), pair(), pair(), pair()])
        } else {
            let mut pair =
                || cast::<[u8; 2], i16>(*dram[index()..].first_chunk().unwrap_or(&[0; 2]));
            let bytes = cast([pair(), pair(), pair(), pair(), pair(), pair(), pair(), pair()]);
            [i16x8::from_u8x16_low(bytes) << 8, i16x8::from_u8x16_high(bytes) << 8]
        };
        let mut sums: [i32x4; 4] = cast(*eight);
        for (half, pairs) in pairs.into_iter().enumerate() {
            let weights = (counters & i16x8::splat(ONE - 1)) + cast::<_, i16x8>([[1i16, 0]; 4]);
            counters += four_steps;
            let [a, b, c, d] = (pairs.dot(weights) >> FRACTION).to_array();
            for (two, levels) in [(2 * half, [a, a, b, b]), (2 * half + 1, [c, c, d, d])] {
                let frame = (8 * number + 2 * two) as i32;
                let gains: i16x8 = cast([gains(frame), gains(frame + 1)]);
                sums[two] += cast::<_, i16x8>(levels).dot(gains) >> 15;
            }
        }
        *eight = cast(sums);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const WIDE: bool>() {
        let (mut dram, mut rng) = (blank(), crate::Rng::new(1));
        dram.fill_with(|| *rng.pick(&[0x00, 0x7F, 0x80, 0xFF, 0x35]).unwrap());
        let gains = |frame: i32| [32_704 - 300 * frame, 7 * frame];
        // Some of these run over the end of a bank or of the memory, either way.
        for cell in [0, 5000, 0x1_FFF0, 0x6_1234, 0xF_FFF0] {
            for step in [0, 77, 512, -700, 0x7FFF] {
                let (address, mut out) = (cell << FRACTION | 0x123, [[5, -5]; 45]);
                add_samples::<WIDE>(&dram, address, step, &mut out, gains);
                for (frame, sum) in (0..).zip(out) {
                    let level = sample::<WIDE>(&dram, address.wrapping_add_signed(step * frame));
                    let [left, right] = gains(frame).map(|gain| (level * gain) >> 15);
                    assert_eq!(sum, [5 + left, right - 5], "{cell:X} by {step}, frame {frame}");
                }
            }
        }
    }

    #[test]
    fn eight_frames_at_a_time_give_the_sums_of_one_at_a_time() {
        check::<false>();
        check::<true>();
    }
}
