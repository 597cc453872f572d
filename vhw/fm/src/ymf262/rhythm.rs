//! Rhythm mode, in which channels 6 to 8 are five drums.
//!
//! The bass drum and the tom-tom are plain tones. The other three get their phases from a few bits
//! of the hi-hat's and the cymbal's counters, and from a noise generator.

use std::ops::Range;

use bitflags::bitflags;

use super::operator::Operator;

bitflags! {
    /// Register BDh.
    #[derive(Clone, Copy)]
    pub struct Rhythm: u8 {
        const DEEP_TREMOLO = 0x80;
        const DEEP_VIBRATO = 0x40;
        const ON = 0x20;
        const BASS_DRUM = 0x10;
        const SNARE_DRUM = 0x08;
        const TOM_TOM = 0x04;
        const CYMBAL = 0x02;
        const HI_HAT = 0x01;
    }
}

pub const CHANNELS: Range<usize> = 6..9;
const HI_HAT: usize = 13;
const SNARE_DRUM: usize = 16;
const CYMBAL: usize = 17;

/// The operators that each drum's key plays.
pub const KEYS: [(usize, Rhythm); 6] = [
    (12, Rhythm::BASS_DRUM),
    (HI_HAT, Rhythm::HI_HAT),
    (14, Rhythm::TOM_TOM),
    (15, Rhythm::BASS_DRUM),
    (SNARE_DRUM, Rhythm::SNARE_DRUM),
    (CYMBAL, Rhythm::CYMBAL),
];

/// A 23-bit shift register, x^23 + x^14 + 1, which moves once for each of the 36 operators.
///
/// This holds the next 92 bits of its output. The polynomial's fourth power, x^92 + x^56 + 1, then
/// gives a sample's 36 at once.
struct Noise(u128);

impl Noise {
    fn new() -> Noise {
        Noise(
            (0..92 - 23).fold(1, |bits, n| bits | ((bits >> n ^ bits >> (n + 14)) & 1) << (n + 23)),
        )
    }

    /// A bit for each operator.
    fn next_sample(&mut self) -> u32 {
        let bits = self.0;
        self.0 = bits >> 36 | ((bits ^ bits >> 56) & ((1 << 36) - 1)) << 56;
        bits as u32
    }
}

pub struct Drums {
    noise: Noise,
    /// The cymbal is served after the hi-hat, which so gets its phase of the sample before.
    cymbal: u16,
}

impl Drums {
    pub fn new() -> Drums {
        Drums { noise: Noise::new(), cymbal: 0 }
    }

    /// Runs for a block, and if the mode is `on` replaces the drums' phases.
    pub fn run(&mut self, on: bool, operators: &mut [Operator], length: usize) {
        for index in 0..length {
            let noise = self.noise.next_sample();
            if !on {
                continue;
            }
            let noise = |operator: usize| noise >> operator & 1 != 0;
            let hi_hat = operators[HI_HAT].phases[index];
            let early = ring(hi_hat, self.cymbal);
            self.cymbal = operators[CYMBAL].phases[index];
            let snare = bit(hi_hat, 8);
            for (operator, negative, phase) in [
                (HI_HAT, early, if early != noise(HI_HAT) { 0xD0 } else { 0x34 }),
                (SNARE_DRUM, snare, if snare != noise(SNARE_DRUM) { 0x100 } else { 0 }),
                (CYMBAL, ring(hi_hat, self.cymbal), 0x80),
            ] {
                operators[operator].phases[index] = u16::from(negative) << 9 | phase;
            }
        }
    }
}

fn bit(phase: u16, number: u32) -> bool {
    phase >> number & 1 != 0
}

/// The metallic square wave of the hi-hat and the cymbal.
fn ring(hi_hat: u16, cymbal: u16) -> bool {
    bit(hi_hat, 2) != bit(hi_hat, 7)
        || bit(hi_hat, 3) != bit(cymbal, 5)
        || bit(cymbal, 3) != bit(cymbal, 5)
}
