//! Creative's ADPCM, as the DSP's firmware decodes it.
//!
//! A code is a sign and a size, highest bits first. It moves the level by that many steps and a
//! half. A size of 0 then halves the step, and a big size doubles it.

/// The bits of a sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Four,
    /// Three, three and two.
    Three,
    Two,
}

impl Width {
    /// The bits of each code in a byte.
    pub fn codes(self) -> &'static [u32] {
        match self {
            Width::Four => &[4, 4],
            Width::Three => &[3, 3, 2],
            Width::Two => &[2, 2, 2, 2],
        }
    }

    /// The least size that doubles the step, and the biggest step.
    fn limits(self) -> (u8, u8) {
        match self {
            Width::Four => (5, 8),
            Width::Three => (3, 16),
            Width::Two => (1, 32),
        }
    }
}

/// It keeps its state from block to block.
pub struct Adpcm {
    /// Whether the next byte is a plain sample to start from.
    pub awaits_reference: bool,
    level: u8,
    step: u8,
}

impl Adpcm {
    pub fn new() -> Adpcm {
        Adpcm { awaits_reference: false, level: 0x80, step: 1 }
    }

    /// Gives `out` an unsigned sample for each code in the byte.
    pub fn decode(&mut self, width: Width, mut byte: u8, mut out: impl FnMut(u8)) {
        if std::mem::take(&mut self.awaits_reference) {
            *self = Adpcm { level: byte, ..Adpcm::new() };
            return width.codes().iter().for_each(|_| out(byte));
        }
        let (big, biggest_step) = width.limits();
        for bits in width.codes() {
            let (negative, size) = (byte >= 0x80, byte << 1 >> (9 - bits));
            byte <<= bits;
            let change = size * self.step + self.step / 2;
            self.level = if negative {
                self.level.saturating_sub(change)
            } else {
                self.level.saturating_add(change)
            };
            if size == 0 {
                self.step = self.step.div_ceil(2);
            } else if size >= big {
                self.step = (2 * self.step).min(biggest_step);
            }
            out(self.level);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples after a reference of 100. The expected ones follow the firmware by hand.
    fn decode(width: Width, bytes: &[u8]) -> Vec<u8> {
        let (mut adpcm, mut samples) = (Adpcm { awaits_reference: true, ..Adpcm::new() }, vec![]);
        for &byte in [100].iter().chain(bytes) {
            adpcm.decode(width, byte, |sample| samples.push(sample));
        }
        samples.split_off(width.codes().len())
    }

    #[test]
    fn four_bit_steps_double_from_a_size_of_five_up_to_eight() {
        let samples = decode(Width::Four, &[0x45, 0x77, 0x7F, 0x80]);
        assert_eq!(samples, [104, 109, 124, 154, 214, 154, 150, 152]);
    }

    #[test]
    fn three_bit_bytes_end_in_a_code_of_two() {
        let samples = decode(Width::Three, &[0x6D, 0xE3]);
        assert_eq!(samples, [103, 110, 116, 102, 106, 100]);
    }

    #[test]
    fn two_bit_steps_reach_32_and_the_level_saturates() {
        let samples = decode(Width::Two, &[0x55, 0x55, 0x5E]);
        assert_eq!(samples, [101, 104, 110, 122, 146, 194, 242, 255, 255, 255, 207, 191]);
    }
}
