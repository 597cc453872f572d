//! The phase generator: a 19-bit counter for each operator, whose top ten bits are its phase.

/// The bits of the counter below the phase.
pub const FRACTION: u32 = 9;
/// Twice the frequency's multiple for each value of MULT.
const MULTIPLES: [u32; 16] = [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30];
/// The attenuation at 6 dB an octave in a block 8, for the F-number's top four bits, in 0.75 dB.
const KEY_SCALE_LEVELS: [u16; 16] = [0, 32, 40, 45, 48, 51, 53, 55, 56, 58, 59, 60, 61, 62, 63, 64];

/// A channel's F-NUMBER and BLOCK.
#[derive(Clone, Copy, Default)]
pub struct Pitch {
    number: u16,
    block: u8,
    /// Which of the keyboard's 16 half-octaves it is in, for scaling the envelope's rates.
    pub key_scale_number: u8,
}

impl Pitch {
    /// Register A0h.
    pub fn with_low(self, value: u8) -> Pitch {
        Pitch { number: self.number & 0x300 | u16::from(value), ..self }
    }

    /// Register B0h.
    pub fn with_high(self, value: u8) -> Pitch {
        let number = u16::from(value & 3) << 8 | self.number & 0xFF;
        Pitch { number, block: value >> 2 & 7, ..self }
    }

    /// NOTE-SEL chooses which bit of the F-number splits an octave.
    pub fn split_by(self, note_select: bool) -> Pitch {
        let upper = self.number >> if note_select { 8 } else { 9 } & 1;
        Pitch { key_scale_number: self.block << 1 | upper as u8, ..self }
    }

    /// The attenuation at 6 dB an octave, in the envelope's steps.
    pub fn key_scale_level(self) -> u16 {
        let top = KEY_SCALE_LEVELS[usize::from(self.number >> 6)];
        4 * top.saturating_sub(8 * (8 - u16::from(self.block)))
    }

    /// What a sample adds to the counter.
    pub fn increment(self, multiple: u8, vibrato: Option<Vibrato>) -> u32 {
        let number = vibrato.map_or(self.number, |vibrato| vibrato.bend(self.number));
        (u32::from(number) << self.block >> 1) * MULTIPLES[usize::from(multiple & 15)] / 2
    }

    pub fn hertz(self) -> u32 {
        (((u64::from(self.number) << self.block) * 49_716) >> 20) as u32
    }
}

/// A triangle of eight steps at 6.1 Hz, which adds a share of the F-number's top three bits: up to
/// 7 cents, or 14 when deep.
#[derive(Clone, Copy)]
pub struct Vibrato {
    halvings: u32,
    flat: bool,
}

impl Vibrato {
    pub fn at(sample: u64, deep: bool) -> Vibrato {
        let step = sample / 1024 % 8;
        Vibrato { halvings: [3, 1, 0, 1][step as usize % 4] + u32::from(!deep), flat: step >= 4 }
    }

    fn bend(self, number: u16) -> u16 {
        let change = number >> 7 >> self.halvings;
        if self.flat { number - change } else { number + change }
    }
}
