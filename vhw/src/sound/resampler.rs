//! A converter and its reconstruction filter: samples at a card's own rate in, output samples out.
//!
//! It follows a Catmull-Rom curve through the last four samples, and so lags by two of them. When
//! samples stop coming, its level leaks away.

use super::mixer::{Frame, Leak, Track};

/// A place in the output, in samples, with [`FRACTION`] bits after the point.
pub type Place = u64;
/// See [`Place`].
pub const FRACTION: u32 = 24;
/// A gain of 1.
pub const UNITY: i32 = 1 << GAIN_BITS;
const GAIN_BITS: u32 = 15;
const PHASE_BITS: u32 = 14;

/// Scales a level by a gain in which [`UNITY`] is 1.
#[inline]
pub fn amplify(level: i32, gain: i32) -> i32 {
    ((i64::from(level) * i64::from(gain)) >> GAIN_BITS) as i32
}

pub struct Resampler {
    /// Applied to samples as they are output.
    pub gain: [i32; 2],
    history: [Frame; 4],
    leaks: [Leak; 2],
    /// Where the newest sample arrived.
    latest: Place,
    period: Place,
    /// 2^48 / `period`, rounded up so that a whole period reaches the next sample.
    reciprocal: u64,
    /// The next output sample.
    cursor: u64,
}

impl Resampler {
    pub fn new() -> Resampler {
        let one = 1 << FRACTION;
        let (gain, history, leaks) = ([UNITY; 2], [[0; 2]; 4], Default::default());
        Resampler { gain, history, leaks, latest: 0, period: one, reciprocal: one, cursor: 0 }
    }

    /// Sets the distance between input samples, which may not be zero.
    pub fn set_period(&mut self, period: Place) {
        self.period = period;
        self.reciprocal = (1u64 << (2 * FRACTION)).div_ceil(period);
    }

    /// How long before `place` the newest sample arrived.
    pub fn idle_for(&self, place: Place) -> Place {
        place.saturating_sub(self.latest)
    }

    /// Whether it would add nothing until a sample other than zero arrives.
    pub fn is_silent(&self) -> bool {
        self.history == [[0; 2]; 4] && self.leaks.map(Leak::offset) == [0; 2]
    }

    /// A sample arrives at `place`, which no [`Resampler::flush`] has passed.
    #[inline]
    pub fn push(&mut self, place: Place, frame: Frame, track: &mut Track) {
        self.flush(place.div_ceil(1 << FRACTION), track);
        let [_, a, b, c] = self.history;
        self.history = [a, b, c, frame];
        self.latest = place;
    }

    /// [`Resampler::push`] for a block from a source that never stops, at a gain of 1. `place_of`
    /// gives where each frame arrives.
    pub fn stream(
        &mut self,
        frames: &[Frame],
        place_of: impl Fn(usize) -> Place,
        track: &mut Track,
    ) {
        let Some(last) = frames.len().checked_sub(1) else { return };
        let from = self.cursor.max(track.start());
        self.cursor = from.max(place_of(last).div_ceil(1 << FRACTION));
        let mut outputs = (from..).zip(track.span(from, self.cursor)).peekable();
        let (mut history, mut latest) = (self.history, self.latest);
        for (index, &frame) in frames.iter().enumerate() {
            let place = place_of(index);
            while let Some((sample, out)) =
                outputs.next_if(|(sample, _)| sample << FRACTION < place)
            {
                let phase = self.phase(sample, latest);
                for (side, out) in out.iter_mut().enumerate() {
                    *out += curve(history.map(|frame| frame[side].into()), phase);
                }
            }
            (history, latest) = ([history[1], history[2], history[3], frame], place);
        }
        (self.history, self.latest) = (history, latest);
    }

    /// How far an output sample is along the curve, if the newest input came at `latest`.
    #[inline]
    fn phase(&self, sample: u64, latest: Place) -> i64 {
        let since = (sample << FRACTION).saturating_sub(latest).min(self.period);
        ((since * self.reciprocal) >> (2 * FRACTION - PHASE_BITS)) as i64
    }

    /// Adds the output samples before number `due`.
    #[inline]
    pub fn flush(&mut self, due: u64, track: &mut Track) {
        let from = self.cursor.max(track.start());
        self.cursor = from.max(due);
        let stuck_from = self.latest + 2 * self.period;
        let drained =
            from << FRACTION > stuck_from && self.leaks.map(Leak::offset) == self.history[2];
        if from >= due || !track.live || drained || self.is_silent() {
            return;
        }
        for (sample, out) in (from..).zip(track.span(from, due)) {
            let phase = self.phase(sample, self.latest);
            for (side, out) in out.iter_mut().enumerate() {
                let level = curve(self.history.map(|frame| frame[side].into()), phase);
                let level = self.leaks[side].pass(level, sample << FRACTION > stuck_from);
                *out += amplify(level, self.gain[side]);
            }
        }
    }
}

/// The level `phase` of the way from `b` to `c`.
#[inline]
fn curve([a, b, c, d]: [i64; 4], phase: i64) -> i32 {
    let cubic = ((3 * (b - c) + d - a) * phase) >> PHASE_BITS;
    let square = ((2 * a - 5 * b + 4 * c - d + cubic) * phase) >> PHASE_BITS;
    (b + (((c - a + square) * phase) >> (PHASE_BITS + 1))) as i32
}
