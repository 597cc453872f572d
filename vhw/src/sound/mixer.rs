//! The amplifier that all sources feed: it sums them, blocks DC and clips to 16 bits.
//!
//! Every source keeps its own place and adds to a shared [`Track`] when it is touched, so each
//! works in blocks. A converter that stops holds its last level; the coupling capacitor lets that
//! die away, which is why a sound can end anywhere without a click.

use super::SAMPLE_RATE;
use crate::clock::Rate;

/// The clock of the machine's output.
pub const OUTPUT: Rate = Rate::new(SAMPLE_RATE as u64, 1);
/// The coupling capacitor's time constant is 2^10 samples: a corner at 7 Hz.
const COUPLING_SHIFT: u32 = 10;

/// Left and right, with 16-bit full scale and room above it.
pub type Frame = [i32; 2];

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

    /// Whether nothing has been added to the frames held.
    pub fn is_blank(&self) -> bool {
        self.frames.is_empty()
    }

    /// Forgets the frames before `frame`.
    pub fn drop_before(&mut self, frame: u64) {
        let count = (frame - self.start).min(self.frames.len() as u64);
        self.frames.drain(..count as usize);
        self.start = frame;
    }

    /// Forgets everything and numbers the next frame `frame`.
    pub fn restart(&mut self, frame: u64) {
        self.frames.clear();
        self.start = frame;
    }
}

/// The output stage.
pub struct Mixer {
    pub track: Track,
    charge: [i64; 2],
}

impl Mixer {
    pub fn new() -> Mixer {
        Mixer { track: Track { live: true, ..Track::default() }, charge: [0; 2] }
    }

    /// Appends the samples before number `due`, which every source must have reached.
    pub fn emit(&mut self, due: u64, out: &mut Vec<[i16; 2]>) {
        let start = self.track.start;
        if !self.track.live {
            self.track.restart(due);
            return;
        }
        if self.track.is_blank() && self.charge.iter().all(|charge| charge >> COUPLING_SHIFT == 0) {
            out.resize(out.len() + (due - start) as usize, [0; 2]);
        } else {
            let [mut left, mut right] = self.charge;
            let couple = |level: i32, charge: &mut i64| {
                let passed = i64::from(level) - (*charge >> COUPLING_SHIFT);
                *charge += passed;
                passed.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            };
            let frames = self.track.span(start, due).iter();
            out.extend(frames.map(|&[l, r]| [couple(l, &mut left), couple(r, &mut right)]));
            self.charge = [left, right];
        }
        self.track.drop_before(due);
    }
}
