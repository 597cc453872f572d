//! The two ROMs with which the chip multiplies by adding: a quarter of a sine as a logarithm, and
//! an octave of powers of two. Both count in 256ths of a halving.
//!
//! They are unfolded here at compile time into every waveform and every level.

use std::f64::consts::{LN_2, PI};

/// The steps in a cycle of a wave.
pub const CYCLE: usize = 1024;
/// Twelve halvings, which leave nothing of the output's twelve bits.
pub const SILENT: u16 = 12 << 8;
/// Marks a logarithm as that of a negative level.
const NEGATIVE: u16 = 0x2000;

/// For each waveform and phase, the level's logarithm and sign.
pub static WAVES: [[u16; CYCLE]; 8] = {
    let (mut waves, mut index) = ([[0; CYCLE]; 8], 0);
    while index < 8 * CYCLE {
        let (waveform, phase) = ((index / CYCLE) as u8, (index % CYCLE) as u16);
        let sign = if is_negative(waveform, phase) { NEGATIVE } else { 0 };
        waves[index / CYCLE][index % CYCLE] = magnitude(waveform, phase) | sign;
        index += 1;
    }
    waves
};

/// The chip negates by inverting the bits, so a negative level is never more than -1.
static LEVELS: [i16; 2 * NEGATIVE as usize] = {
    let (mut levels, mut logarithm) = ([0; 2 * NEGATIVE as usize], 0);
    while logarithm < NEGATIVE as usize {
        let level = (2 * EXPONENTIAL[255 - logarithm % 256] as u32) >> (logarithm / 256);
        levels[logarithm] = level as i16;
        levels[logarithm + NEGATIVE as usize] = !level as i16;
        logarithm += 1;
    }
    levels
};

/// round(2^(n/256) * 1024)
const EXPONENTIAL: [u16; 256] = {
    let (mut rom, mut n) = ([0; 256], 0);
    while n < 256 {
        rom[n] = (power_of_two(n as f64 / 256.0) * 1024.0 + 0.5) as u16;
        n += 1;
    }
    rom
};

/// round(-log2(sin((n + 0.5) * pi / 512)) * 256)
const LOG_SINE: [u16; 256] = {
    let (mut rom, mut n) = ([0; 256], 0);
    while n < 256 {
        // Count the steps by which the sine can be raised before it passes 1.
        let mut level = sine((n as f64 + 0.5) * PI / 512.0) * power_of_two(0.5 / 256.0);
        let step = power_of_two(1.0 / 256.0);
        while level < 1.0 {
            level *= step;
            rom[n] += 1;
        }
        n += 1;
    }
    rom
};

/// A wave's level at a phase, attenuated by no more than [`SILENT`].
#[inline]
pub fn level(wave: &[u16; CYCLE], phase: u16, attenuation: u16) -> i16 {
    LEVELS[usize::from(wave[usize::from(phase) % CYCLE].wrapping_add(attenuation)) % LEVELS.len()]
}

/// The bits of the phase that decide a waveform's sign, and their value where it is negative.
pub const fn negative_phases(waveform: u8) -> (u16, u16) {
    match waveform {
        0 | 6 | 7 => (0x200, 0x200),
        4 => (0x300, 0x100),
        _ => (0, 1),
    }
}

const fn is_negative(waveform: u8, phase: u16) -> bool {
    let (mask, negative) = negative_phases(waveform);
    phase & mask == negative
}

const fn magnitude(waveform: u8, phase: u16) -> u16 {
    let (second_half, falling) = (phase & 0x200 != 0, phase & 0x100 != 0);
    match waveform {
        1 | 4 | 5 if second_half => SILENT,
        3 if falling => SILENT,
        0..=3 => LOG_SINE[(if falling { !phase } else { phase } & 0xFF) as usize],
        4 | 5 => LOG_SINE[(if phase & 0x80 != 0 { !phase } else { phase } & 0x7F) as usize * 2],
        6 => 0,
        _ => {
            let ramp = (if second_half { !phase } else { phase } & 0x1FF) << 3;
            if ramp < SILENT { ramp } else { SILENT }
        }
    }
}

// Taylor series, because the platform's mathematics may not decide a sample.
const fn sine(x: f64) -> f64 {
    let (mut sum, mut term, mut n) = (x, x, 2.0);
    while n < 24.0 {
        term *= -x * x / (n * (n + 1.0));
        sum += term;
        n += 2.0;
    }
    sum
}

const fn power_of_two(x: f64) -> f64 {
    let (mut sum, mut term, mut n) = (1.0, 1.0, 1.0);
    while n < 18.0 {
        term *= x * LN_2 / n;
        sum += term;
        n += 1.0;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roms_hold_what_was_read_from_the_die() {
        assert_eq!(LOG_SINE[..8], [2137, 1731, 1543, 1419, 1326, 1252, 1190, 1137]);
        assert_eq!([LOG_SINE[64], LOG_SINE[128], LOG_SINE[255]], [352, 127, 0]);
        assert_eq!([EXPONENTIAL[0], EXPONENTIAL[255]], [0x400, 0x7FA]);
    }
}
