//! Periods: Scream Tracker's unit of pitch, which is a quarter of the Amiga's.

use vhw_fm::tuning::{SEMITONE, transpose};

use crate::sample::HERTZ_BITS;

/// The octave from middle C, as both trackers have it.
const OCTAVE: [u32; 12] = [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907];
/// The Amiga's top octave, whose rounding follows no rule.
const TOP_OCTAVE: [i32; 12] = [214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113];
const STANDARD_RATE: u64 = 8363;
/// A period times its frequency.
const PC_CLOCK: u64 = STANDARD_RATE * OCTAVE[0] as u64;
const PAL_CLOCK: u64 = 4 * 3_546_895;

/// A finetune digit as eighths of a semitone, from -8 to 7.
pub fn finetune(digit: u8) -> i8 {
    (digit << 4) as i8 >> 4
}

/// The period of a key for a sample with this rate at middle C.
pub fn period(key: u8, rate: u32) -> i32 {
    let lowest = 16 * STANDARD_RATE * u64::from(OCTAVE[usize::from(key % 12)]);
    (lowest / (u64::from(rate.max(1)) << (key / 12))).min(i32::MAX as u64 / 4) as i32
}

/// The period of a key under Amiga rules.
pub fn amiga_period(key: u8, finetune: i8) -> i32 {
    let semitone = usize::from(key % 12);
    let tuned = transpose(OCTAVE[semitone], -i32::from(finetune) * SEMITONE / 8) as i32;
    match (key / 12, finetune) {
        (5, 0) => 4 * TOP_OCTAVE[semitone],
        (4, 0) => tuned & !3,
        (octave, _) => tuned << 4 >> octave,
    }
}

/// The key whose period is nearest to `period`.
pub fn nearest_key(period: i32, period_of: impl Fn(u8) -> i32) -> u8 {
    let (mut low, mut high) = (0, 119);
    while high - low > 1 {
        let middle = u8::midpoint(low, high);
        *(if period_of(middle) > period { &mut low } else { &mut high }) = middle;
    }
    if period_of(low) - period < period - period_of(high) { low } else { high }
}

/// The frequency of a period. Under Amiga rules a sample's rate scales it.
pub fn hertz(period: i32, amiga_rate: Option<u32>) -> u32 {
    let clock = amiga_rate.map_or(PC_CLOCK, |rate| PAL_CLOCK * u64::from(rate) / STANDARD_RATE);
    ((clock << HERTZ_BITS) / period.max(1) as u64).min(u32::MAX.into()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_are_those_of_the_trackers_tables() {
        let amiga = |key, finetune| amiga_period(key, finetune) / 4;
        assert_eq!([amiga(36, 0), amiga(48, 0), amiga(59, 0), amiga(71, 0)], [856, 428, 226, 113]);
        assert_eq!([amiga(36, 1), amiga(36, -8)], [850, 907]);
        assert_eq!(hertz(period(48, 8363), None) >> HERTZ_BITS, 8363);
        assert_eq!(nearest_key(4 * 339, |key| amiga_period(key, 0)), 52);
    }
}
