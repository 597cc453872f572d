//! From a chip's own rate to the output's, along a Catmull-Rom curve through four samples.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::mixer::{Frame, SAMPLE_RATE, Track};

/// A phase between two samples has this many bits.
pub const PHASE_BITS: u32 = 10;
/// Places are worked out exactly at multiples of this many samples, and by adding in between.
const STRIDE: u64 = 4096;

/// For each phase, the weight of each of the four samples, twice over for its two sides.
static WEIGHTS: [[[f32; 4]; 2]; 1 << PHASE_BITS] = {
    let (mut table, mut phase) = ([[[0.0; 4]; 2]; 1 << PHASE_BITS], 0);
    while phase < table.len() {
        let t = phase as f32 / table.len() as f32;
        let (a, b) = (((2.0 - t) * t - 1.0) * t / 2.0, (3.0 * t - 5.0) * t * t / 2.0 + 1.0);
        let (c, d) = (((4.0 - 3.0 * t) * t + 1.0) * t / 2.0, (t - 1.0) * t * t / 2.0);
        table[phase] = [[a, a, b, b], [c, c, d, d]];
        phase += 1;
    }
    table
};

/// The level `phase` of the way from the second frame to the third. IEEE 754 makes its sums and
/// products the same on every host.
#[inline(always)]
pub fn curve(frames: &[Frame; 4], phase: usize) -> Frame {
    let ([early, late], weights) =
        (cast::<_, [i32x4; 2]>(*frames), WEIGHTS[phase % WEIGHTS.len()].map(f32x4::from));
    let halves = f32x4::from_i32x4(early) * weights[0] + f32x4::from_i32x4(late) * weights[1];
    let [a, b, c, d] = halves.to_array();
    let [left, right, ..] = (halves + f32x4::from([c, d, a, b])).fast_trunc_int().to_array();
    [left, right]
}

/// The converter of a chip that never stops. It lags by two or three of the chip's frames.
pub struct Resampler {
    /// The chip adds its frames here, numbered from power-on.
    pub input: Track,
    /// The chip makes `frames` frames while the output takes `samples` samples.
    frames: u64,
    samples: u64,
    /// The next output sample.
    cursor: u64,
}

impl Resampler {
    /// For a chip with a crystal of `hertz`, of which a frame takes `divisor` cycles.
    pub fn new(hertz: u64, divisor: u64) -> Resampler {
        let samples = u64::from(SAMPLE_RATE) * divisor;
        Resampler { input: Track::default(), frames: hertz, samples, cursor: 0 }
    }

    /// How many frames have been made at an output sample, with 32 bits after the point.
    fn place(&self, sample: u64) -> u128 {
        let exact = |sample: u64| {
            (u128::from(sample) << 32) * u128::from(self.frames) / u128::from(self.samples)
        };
        exact(sample - sample % STRIDE) + u128::from(sample % STRIDE * self.step())
    }

    fn step(&self) -> u64 {
        (self.frames << 32) / self.samples
    }

    /// Adds the output samples before number `due`, by which time the chip has made its frames.
    pub fn flush(&mut self, due: u64, track: &mut Track) {
        let (start, step) = (self.input.start(), self.step());
        let made = |resampler: &Resampler, sample| (resampler.place(sample) >> 32) as u64;
        let mut sample = std::mem::replace(&mut self.cursor, due).max(track.start());
        let last = made(self, due).max(start);
        if track.live && !self.input.is_silent() {
            while sample < due && made(self, sample) < start + 4 {
                sample += 1;
            }
            while sample < due {
                let end = (sample + 1).next_multiple_of(STRIDE).min(due);
                let mut place = (self.place(sample) - (u128::from(start + 4) << 32)) as u64;
                let input = &*self.input.span(start, last);
                for out in track.span(sample, end) {
                    let Some(frames) = input[(place >> 32) as usize..].first_chunk() else { break };
                    let [left, right] = curve(frames, (place as u32 >> (32 - PHASE_BITS)) as usize);
                    *out = [out[0].wrapping_add(left), out[1].wrapping_add(right)];
                    place = place.wrapping_add(step);
                }
                sample = end;
            }
        }
        self.input.discard(last.saturating_sub(4).max(start));
    }
}
