//! Mixing voices in software: linear interpolation, and ramps so that no change clicks.

use std::rc::Rc;

use crate::engine::RATE;
use crate::sample::{HERTZ_BITS, RIGHT, Sample, Voice};

/// Positions have this many bits after the point.
const FRACTION: u32 = 32;
/// A change of gain takes this many frames.
const RAMP: u32 = 32;
/// A sound that is cut off leaves its last level, which loses 1/32 in each frame.
const TAIL_DECAY: i32 = 32;

#[derive(Default)]
struct Playing {
    sample: Option<Rc<Sample>>,
    position: u64,
    /// Left and right, with 15 bits after the point.
    gains: [i32; 2],
    goal: [i32; 2],
    ramp_left: u32,
    last: [i32; 2],
}

#[derive(Default)]
pub struct Mixer {
    playing: Vec<Playing>,
    tail: [i32; 2],
}

impl Mixer {
    /// Adds the voices to `out`, and says whether there was anything to add.
    pub fn mix(&mut self, voices: &mut [Voice], out: &mut [[i32; 2]]) -> bool {
        self.playing.resize_with(voices.len(), Playing::default);
        let mut heard = false;
        for (voice, playing) in voices.iter_mut().zip(&mut self.playing) {
            let start = voice.start.take();
            let goal =
                [RIGHT - voice.pan, voice.pan].map(|share| (voice.gain * share / RIGHT / 2) as i32);
            if start.is_some() || voice.sample.is_none() {
                self.tail = [0, 1].map(|side| self.tail[side] + playing.last[side]);
                let frame = start.unwrap_or(0);
                *playing = Playing {
                    sample: voice.sample.clone(),
                    position: u64::from(frame) << FRACTION,
                    // A sample's own start is left as sharp as it was made.
                    gains: if frame == 0 { goal } else { [0; 2] },
                    ..Playing::default()
                };
            }
            if std::mem::replace(&mut playing.goal, goal) != goal {
                playing.ramp_left = RAMP;
            }
            heard |= playing.add(voice, out);
        }
        if self.tail.iter().any(|level| level.abs() >= TAIL_DECAY) {
            for frame in out {
                self.tail = self.tail.map(|level| level - level / TAIL_DECAY);
                *frame = [frame[0] + self.tail[0], frame[1] + self.tail[1]];
            }
            return true;
        }
        self.tail = [0; 2];
        heard
    }
}

impl Playing {
    fn add(&mut self, voice: &Voice, mut out: &mut [[i32; 2]]) -> bool {
        let Some(sample) = self.sample.clone() else { return false };
        let step = ((u64::from(voice.hertz) << (FRACTION - HERTZ_BITS)) / u64::from(RATE)).max(1);
        let end = u64::from(sample.len()) << FRACTION;
        while !out.is_empty() {
            if self.position >= end {
                let Some(frame) = sample.wrap(self.position >> FRACTION).filter(|_| !voice.once)
                else {
                    (self.sample, self.last) = (None, [0; 2]);
                    break;
                };
                self.position =
                    u64::from(frame) << FRACTION | self.position & ((1 << FRACTION) - 1);
            }
            let mut count = (end - self.position).div_ceil(step).min(out.len() as u64) as usize;
            if self.ramp_left > 0 {
                let left = self.ramp_left as i32;
                self.gains = [0, 1].map(|s| self.gains[s] + (self.goal[s] - self.gains[s]) / left);
                (self.ramp_left, count) = (self.ramp_left - 1, 1);
            }
            let (now, later) = out.split_at_mut(count);
            self.stretch(sample.frames(), step, now);
            out = later;
        }
        true
    }

    /// The inner loop. Nothing in it can overflow; wrapping keeps the checks out of debug builds.
    fn stretch(&mut self, frames: &[i16], step: u64, out: &mut [[i32; 2]]) {
        let (mut position, [left, right], mut last) = (self.position, self.gains, [0; 2]);
        self.position += step * out.len() as u64;
        if self.gains != [0; 2] {
            for frame in out {
                let index = (position >> FRACTION) as usize;
                let (next, here) = (i32::from(frames[index + 1]), i32::from(frames[index]));
                let rise = next.wrapping_sub(here).wrapping_mul((position as u32 >> 18) as i32);
                let level = here.wrapping_add(rise >> 14);
                last = [level.wrapping_mul(left) >> 15, level.wrapping_mul(right) >> 15];
                *frame = [frame[0].wrapping_add(last[0]), frame[1].wrapping_add(last[1])];
                position = position.wrapping_add(step);
            }
        }
        self.last = last;
    }
}
