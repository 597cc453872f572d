//! Powers and logarithms of two in integers, which are the same on every host.

/// Steps of pitch in a semitone.
pub const SEMITONE: i32 = 64;
const OCTAVE: i32 = 12 * SEMITONE;

/// 2^(n / 768), with 30 bits after the point.
static RATIOS: [u32; OCTAVE as usize] = {
    const STEP: f64 = 1.000_902_942_798_977_7;
    let (mut table, mut ratio, mut n) = ([0; OCTAVE as usize], (1 << 30) as f64, 0);
    while n < table.len() {
        table[n] = ratio as u32;
        ratio *= STEP;
        n += 1;
    }
    table
};

/// A frequency raised by `steps`, rounded; it saturates.
pub fn transpose(frequency: u32, steps: i32) -> u32 {
    let scaled = u64::from(frequency) * u64::from(RATIOS[steps.rem_euclid(OCTAVE) as usize]);
    let shift = (30 - steps.div_euclid(OCTAVE)).clamp(1, 63);
    u32::try_from(((scaled >> (shift - 1)) + 1) >> 1).unwrap_or(u32::MAX)
}

/// 256 times the logarithm of `value`, taken as straight between powers of two; 0 for 0.
pub fn log2(value: u32) -> u32 {
    let Some(exponent) = value.checked_ilog2() else { return 0 };
    exponent << 8 | value << (31 - exponent) >> 23 & 0xFF
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_equal_tempered() {
        assert_eq!(transpose(440_000, 3 * SEMITONE), 523_251);
        assert_eq!(transpose(440_000, -9 * SEMITONE), 261_626);
        assert_eq!(transpose(440, 24 * SEMITONE), 1760);
    }
}
