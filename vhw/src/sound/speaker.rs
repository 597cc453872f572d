//! The PC speaker: a cone that is either in or out.
//!
//! Each edge becomes a band-limited step, placed to 1/256 of a sample, so that high notes have no
//! aliases and pulse-width modulation plays samples as it did. The steps lag by eight samples.
//!
//! Not emulated: the cone's own resonances and roll-off.

use std::f64::consts::PI;

use super::mixer::{Leak, SAMPLE_RATE, Track};
use crate::clock::{Nanos, Rate};

/// The cone's travel, in output units.
const SWING: i32 = 4500;
const TAPS: usize = 16;
const PHASES: usize = 256;
const PHASE_CLOCK: Rate = Rate::new(SAMPLE_RATE as u64 * PHASES as u64, 1);
/// The filter's corner, as a share of the sample rate.
const CORNER: f64 = 0.36;

/// For each phase, the rise in each sample that an edge touches. Every row sums to [`SWING`].
static STEPS: [[i16; TAPS]; PHASES] = steps();

/// A Taylor series, because the platform's sine may not decide a sample.
const fn sine(angle: f64) -> f64 {
    let x = angle - 2.0 * PI * ((angle / (2.0 * PI)) as i32 as f64);
    let (mut sum, mut term, mut n) = (x, x, 2.0);
    while n < 30.0 {
        term *= -x * x / (n * (n + 1.0));
        sum += term;
        n += 2.0;
    }
    sum
}

/// A sinc under a Hann window.
const fn steps() -> [[i16; TAPS]; PHASES] {
    let mut table = [[0; TAPS]; PHASES];
    let mut phase = 0;
    while phase < PHASES {
        let (mut tap, mut sum) = (0, 0);
        while tap < TAPS {
            let x = (tap + 1) as f64 - (phase as f64 + 0.5) / PHASES as f64;
            let window = sine(PI * x / TAPS as f64);
            let x = PI * (x - (TAPS / 2) as f64);
            table[phase][tap] =
                (SWING as f64 * window * window * sine(2.0 * CORNER * x) / x) as i16;
            sum += table[phase][tap];
            tap += 1;
        }
        table[phase][TAPS / 2 - 1 + 2 * phase / PHASES] += SWING as i16 - sum;
        phase += 1;
    }
    table
}

#[derive(Default)]
pub struct Speaker {
    high: bool,
    /// The level before the track's first sample.
    level: i32,
    leak: Leak,
    /// The change of level in each sample from the track's first.
    rises: Vec<i32>,
}

impl Speaker {
    pub fn edge(&mut self, time: Nanos, high: bool, track: &Track) {
        if std::mem::replace(&mut self.high, high) == high || !track.live {
            return;
        }
        let place = PHASE_CLOCK.ticks_at(time);
        let first = (place / PHASES as u64).saturating_sub(track.start()) as usize;
        if self.rises.len() < first + TAPS {
            self.rises.resize(first + TAPS, 0);
        }
        let sign = if high { 1 } else { -1 };
        let step = &STEPS[(place % PHASES as u64) as usize];
        for (rise, &part) in self.rises[first..].iter_mut().zip(step) {
            *rise += sign * i32::from(part);
        }
    }

    /// Adds the samples from the track's first up to `due`, which the track then drops.
    pub fn flush(&mut self, due: u64, track: &mut Track) {
        if !track.live {
            self.rises.clear();
            self.level = SWING * i32::from(self.high);
        } else if self.level != self.leak.offset() || !self.rises.is_empty() {
            let frames = track.span(track.start(), due);
            let mut rises = self.rises.drain(..frames.len().min(self.rises.len()));
            for frame in frames {
                self.level += rises.next().unwrap_or(0);
                // The cone always drifts back to rest.
                let level = self.leak.pass(self.level);
                *frame = frame.map(|sum| sum + level);
            }
        }
    }
}
