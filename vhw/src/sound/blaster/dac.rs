//! The DSP's converter and its reconstruction filter: samples at any times in, output samples out.
//!
//! It follows a curve through the last four samples, and so lags by two of them. When samples stop
//! coming, it plays out the last one and lets that level leak away.

use crate::clock::Rate;
use crate::sound::mixer::{Frame, Leak, SAMPLE_RATE, Track, UNITY, amplify};
use crate::sound::resampler::{PHASE_BITS, curve};

/// A place in the output, in samples, with [`FRACTION`] bits after the point.
pub type Place = u64;
/// See [`Place`].
pub const FRACTION: u32 = 24;
/// The places that times fall on.
pub const PLACES: Rate = Rate::new((SAMPLE_RATE as u64) << FRACTION, 1);
const ONE_SAMPLE: Place = 1 << FRACTION;

pub struct Dac {
    /// Applied to samples as they arrive.
    pub gain: [i32; 2],
    history: [Frame; 4],
    /// Where the newest sample arrived, and how long it should be until the next.
    latest: Place,
    period: Place,
    /// What has leaked, once the samples have stopped.
    leaks: [Leak; 2],
    /// The last output sample, and the number of the next.
    level: Frame,
    cursor: u64,
}

impl Dac {
    pub fn new() -> Dac {
        Dac {
            gain: [UNITY; 2],
            history: [[0; 2]; 4],
            latest: 0,
            period: ONE_SAMPLE,
            leaks: Default::default(),
            level: [0; 2],
            cursor: 0,
        }
    }

    /// How long before `place` the newest sample arrived.
    pub fn idle_for(&self, place: Place) -> Place {
        place.saturating_sub(self.latest)
    }

    /// Samples arrive `period` apart from `place`, which no [`Dac::flush`] has passed.
    pub fn play(&mut self, place: Place, period: Place, frames: &mut [Frame], track: &mut Track) {
        if self.gain != [UNITY; 2] {
            for [left, right] in &mut *frames {
                (*left, *right) = (amplify(*left, self.gain[0]), amplify(*right, self.gain[1]));
            }
        }
        // Once the history is this block's, samples at the output's own rate need no curve.
        let in_step = period == ONE_SAMPLE
            && place.is_multiple_of(ONE_SAMPLE)
            && self.cursor <= place >> FRACTION
            && frames.len() > 4;
        for (index, &frame) in (0..).zip(if in_step { &frames[..4] } else { &frames[..] }) {
            self.push(place + index * period, frame, track);
            self.period = period;
        }
        if let Some(&history) = frames.last_chunk().filter(|_| in_step) {
            let played = &frames[1..frames.len() - 3];
            let from = self.cursor;
            self.cursor += played.len() as u64;
            let outs = track.span(from, self.cursor).as_flattened_mut();
            for (out, level) in outs.iter_mut().zip(played.as_flattened()) {
                *out = out.wrapping_add(*level);
            }
            self.level = played[played.len() - 1];
            self.history = history;
            self.latest += played.len() as u64 * ONE_SAMPLE;
        }
    }

    #[inline]
    fn push(&mut self, place: Place, frame: Frame, track: &mut Track) {
        self.flush(place.div_ceil(ONE_SAMPLE), track);
        if self.idle_for(place) > 2 * self.period {
            // A new sound starts from where the old one has got to, not from its samples.
            self.history = [self.level; 4];
            self.leaks = Default::default();
        }
        let [_, a, b, c] = self.history;
        self.history = [a, b, c, frame];
        self.latest = place;
    }

    /// Adds the output samples before number `due`.
    #[inline]
    pub fn flush(&mut self, due: u64, track: &mut Track) {
        let from = self.cursor.max(track.start());
        self.cursor = from.max(due);
        if !track.live {
            self.history = [[0; 2]; 4];
            self.leaks = Default::default();
            self.level = [0; 2];
            return;
        }
        let [_, b, c, d] = self.history;
        for sample in from..due {
            let phase = (self.idle_for(sample << FRACTION).min(4 * self.period) << PHASE_BITS)
                / self.period;
            // It waits one period for a late sample, before it takes the sound to be over.
            self.level = match phase >> PHASE_BITS {
                0 => curve(&self.history, phase as usize),
                1 => c,
                2 => curve(&[b, c, d, d], phase as usize),
                _ => [self.leaks[0].pass(d[0]), self.leaks[1].pass(d[1])],
            };
            if phase >> PHASE_BITS > 2 && self.level == [0; 2] {
                break;
            }
            let out = &mut track.span(sample, sample + 1)[0];
            *out = [out[0] + self.level[0], out[1] + self.level[1]];
        }
    }
}
