//! The amplifier that all sources feed: it sums them and clips to 16 bits.
//!
//! Every source keeps its own place and adds to a shared [`Track`] when it is touched, so each
//! works in blocks.

use crate::clock::Rate;

/// Stereo samples a second in the machine's output.
pub const SAMPLE_RATE: u32 = 44_100;
/// The clock of the machine's output.
pub const OUTPUT: Rate = Rate::new(SAMPLE_RATE as u64, 1);
/// A [`Leak`]'s time constant is 2^9 samples: 12 ms.
const LEAK_SHIFT: u32 = 9;
/// A gain of 1.
pub const UNITY: i32 = 1 << GAIN_BITS;
const GAIN_BITS: u32 = 15;

/// Left and right, with 16-bit full scale and room above it.
pub type Frame = [i32; 2];

/// Scales a level by a gain in which [`UNITY`] is 1.
#[inline]
pub fn amplify(level: i32, gain: i32) -> i32 {
    ((i64::from(level) * i64::from(gain)) >> GAIN_BITS) as i32
}

/// Sums that are still being added to, numbered from power-on. Those never touched are zero.
#[derive(Default)]
pub struct Track {
    /// Whether anyone listens. If not, sources move on without making samples.
    pub live: bool,
    start: u64,
    frames: Vec<Frame>,
}

impl Track {
    /// The number of the oldest frame held.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// Frames `from..to`, none of which may have been dropped.
    #[inline]
    pub fn span(&mut self, from: u64, to: u64) -> &mut [Frame] {
        let (from, to) = ((from - self.start) as usize, (to - self.start) as usize);
        if self.frames.len() < to {
            self.frames.resize(to, [0; 2]);
        }
        &mut self.frames[from..to]
    }

    /// Whether the frames held are all zero.
    pub fn is_silent(&self) -> bool {
        self.frames.iter().all(|frame| *frame == [0; 2])
    }

    /// Takes out the frames before `due`, which every source must have reached, and if anyone
    /// listens appends them to `out`.
    pub fn emit(&mut self, due: u64, out: &mut Vec<[i16; 2]>) {
        if self.live {
            let (first, count) = (out.len(), (due - self.start) as usize);
            out.resize(first + count, [0; 2]);
            let sums = self.frames.as_flattened();
            for (sample, &sum) in out[first..].as_flattened_mut().iter_mut().zip(sums) {
                *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        self.discard(due);
    }

    /// Drops the frames before number `frame`.
    pub fn discard(&mut self, frame: u64) {
        let count = (frame - self.start).min(self.frames.len() as u64);
        self.frames.drain(..count as usize);
        self.start = frame;
    }
}

/// Lets a level that a source is stuck at die away, so that a sound can end anywhere without a
/// click.
#[derive(Clone, Copy, Default)]
pub struct Leak(i32);

impl Leak {
    /// What has leaked so far.
    #[inline]
    pub fn offset(self) -> i32 {
        self.0 >> LEAK_SHIFT
    }

    /// Passes one sample.
    #[inline]
    pub fn pass(&mut self, level: i32) -> i32 {
        let offset = self.offset();
        self.0 += level - offset;
        level - offset
    }
}
