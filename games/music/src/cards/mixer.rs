//! Mixing voices in software: linear interpolation, and ramps so that no change clicks.

use std::rc::Rc;

use bytemuck::cast;
use wide::{i16x8, i32x4, u32x4};

use crate::sample::{Ending, HERTZ_BITS, RIGHT, Sample, Voice};
use crate::time::RATE;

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
        let Some(mut sample) = self.sample.clone() else { return false };
        let step = ((u64::from(voice.hertz) << (FRACTION - HERTZ_BITS)) / u64::from(RATE)).max(1);
        let end = |sample: &Sample| u64::from(sample.len()) << FRACTION;
        while !out.is_empty() {
            if self.position >= end(&sample) {
                let past = (self.position - end(&sample)) >> FRACTION;
                if let Ending::Swap(next) = &voice.ending {
                    sample = next.clone();
                    self.sample = Some(next.clone());
                }
                let frame = sample.wrap(u64::from(sample.len()) + past);
                let Some(frame) = frame.filter(|_| !matches!(voice.ending, Ending::Stop)) else {
                    (self.sample, self.last) = (None, [0; 2]);
                    break;
                };
                self.position =
                    u64::from(frame) << FRACTION | self.position & ((1 << FRACTION) - 1);
            }
            let count =
                (end(&sample) - self.position).div_ceil(step).min(out.len() as u64) as usize;
            let (now, later) = out.split_at_mut(count);
            self.stretch(sample.frames(), step, now);
            out = later;
        }
        true
    }

    /// Adds frames that all lie before the sample's end.
    fn stretch(&mut self, frames: &[i16], step: u64, out: &mut [[i32; 2]]) {
        let (ramp, steady) = out.split_at_mut(out.len().min(self.ramp_left as usize));
        for frame in ramp {
            let left = self.ramp_left as i32;
            self.gains = [0, 1].map(|s| self.gains[s] + (self.goal[s] - self.gains[s]) / left);
            self.ramp_left -= 1;
            self.add_one(frames, step, frame);
        }
        // The last frame is added singly, for its level to be kept.
        let Some(others) = steady.len().checked_sub(1) else { return };
        let (fours, rest) = steady.split_at_mut(others / 4 * 4);
        if self.gains != [0; 2] {
            self.add_fours(frames, step, fours.as_chunks_mut().0);
        }
        self.position += step * fours.len() as u64;
        rest.iter_mut().for_each(|frame| self.add_one(frames, step, frame));
    }

    #[inline]
    fn add_one(&mut self, frames: &[i16], step: u64, frame: &mut [i32; 2]) {
        let index = (self.position >> FRACTION) as usize;
        let (next, here) = (i32::from(frames[index + 1]), i32::from(frames[index]));
        let level = here + (((next - here) * (self.position as u32 >> 18) as i32) >> 14);
        self.last = [(level * self.gains[0]) >> 15, (level * self.gains[1]) >> 15];
        *frame = [frame[0] + self.last[0], frame[1] + self.last[1]];
        self.position += step;
    }

    /// The inner loop: the sums of [`Playing::add_one`], four frames at a time.
    fn add_fours(&self, frames: &[i16], step: u64, out: &mut [[[i32; 2]; 4]]) {
        /// Where the first of two 16-bit lanes lies in a 32-bit one.
        const FIRST: u32 = if cfg!(target_endian = "little") { 0 } else { 16 };
        // A full gain fits in 16 bits only as a negative number.
        let [left, right] = self.gains.map(|gain| -gain & 0xFFFF);
        let gains: i16x8 = cast([left, right, left, right]);
        let mut position = self.position;
        let mut fractions = u32x4::from([0, 1, 2, 3].map(|n| (position + n * step) as u32));
        for four in out {
            let mut fetch = || {
                let index = (position >> FRACTION) as usize;
                position = position.wrapping_add(step);
                let pair = &frames[index..index.wrapping_add(2)];
                cast::<_, u32>([pair[0], pair[1]])
            };
            let pairs: i16x8 = cast([fetch(), fetch(), fetch(), fetch()]);
            let shares: u32x4 = fractions >> 18;
            let weights = (u32x4::splat(1 << 14) - shares) << FIRST | shares << (16 - FIRST);
            let levels: i32x4 = pairs.dot(cast(weights)) >> 14;
            let [a, b, c, d] = levels.to_array();
            let add = |sums: i32x4, levels: [i32; 4]| -> i32x4 {
                sums + (-cast::<_, i16x8>(levels).dot(gains) >> 15)
            };
            let [early, late] = cast(*four);
            *four = cast([add(early, [a, a, b, b]), add(late, [c, c, d, d])]);
            fractions += u32x4::splat((step << 2) as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_frames_at_a_time_give_the_sums_of_one_at_a_time() {
        let mut rng = vhw::Rng::new(1);
        let extremes = [i16::MIN, i16::MAX, i16::MIN, i16::MIN, i16::MAX, i16::MAX];
        let frames: Vec<i16> =
            extremes.into_iter().chain((0..400).map(|_| rng.next_u64() as i16)).collect();
        for gains in [[1 << 15, 0], [0, 1 << 15], [12_345, 777]] {
            for step in [0x0123_4567, 1 << FRACTION, 0x3_89AB_CDEF] {
                let mut playing = Playing { gains, ..Playing::default() };
                let (mut fours, mut ones) = ([[5, -5]; 100], [[5, -5]; 100]);
                playing.add_fours(&frames, step, fours.as_chunks_mut().0);
                ones.iter_mut().for_each(|frame| playing.add_one(&frames, step, frame));
                assert_eq!(fours, ones, "{gains:?} at {step:X}");
            }
        }
    }
}
