//! From the machine's bursts of sound, a frame at a time, to a device's steady stream.
//!
//! The two clocks never quite agree, so the resampling ratio leans by up to half a percent to
//! keep the queue at its target. A backlog too large for that is dropped, and a gap is waited
//! out; either way the waveform is bent to join up, so there is no click.

use rtrb::Consumer;
use vhw::host::SAMPLE_RATE;

const SAMPLES_A_MILLISECOND: f32 = SAMPLE_RATE as f32 / 1000.0;
/// The mean length of the queue. Half a frame of it is the burst that has just come, and the
/// rest, with the device's 20 ms, is how far the sound is behind the picture.
const TARGET: f32 = 34.0 * SAMPLES_A_MILLISECOND;
/// The most by which the mean, and the length at any moment, may pass the target.
const MEAN_EXCESS: f32 = 12.0 * SAMPLES_A_MILLISECOND;
const SUDDEN_EXCESS: f32 = 60.0 * SAMPLES_A_MILLISECOND;
/// The excess at which the ratio leans its furthest.
const FULL_LEAN_AT: f32 = 10.0 * SAMPLES_A_MILLISECOND;
const FULL_LEAN: f32 = 0.005;
const AVERAGING_SECONDS: f32 = 0.4;
/// What is left of a join's offset after each sample: it halves in about 3 ms.
const JOIN_DECAY: f32 = 0.995;

type Stereo = [f32; 2];

pub struct Feed {
    source: Consumer<[i16; 2]>,
    rate: f32,
    /// Source samples for each one put out.
    step: f32,
    /// The place between the middle two of `window`.
    phase: f32,
    window: [Stereo; 4],
    mean_length: f32,
    flowing: bool,
    /// Whether the next source sample does not follow from the last.
    broken: bool,
    offset: Stereo,
}

impl Feed {
    pub fn new(source: Consumer<[i16; 2]>, rate: u32) -> Feed {
        let rate = rate.max(1) as f32;
        let (window, offset) = Default::default();
        Feed {
            source,
            rate,
            step: 1.0,
            phase: 0.0,
            window,
            mean_length: TARGET,
            flowing: false,
            broken: false,
            offset,
        }
    }

    /// For another device.
    pub fn set_rate(&mut self, rate: u32) {
        self.rate = rate.max(1) as f32;
    }

    /// Looks at the queue, before `wanted` samples are taken.
    pub fn adjust(&mut self, wanted: usize) {
        let (length, seconds) = (self.source.slots() as f32, wanted as f32 / self.rate);
        // A device with long periods needs a whole one in hand, and a frame to spare.
        let target = TARGET.max((seconds + 0.02) * SAMPLE_RATE as f32);
        if self.flowing {
            self.mean_length +=
                (length - self.mean_length) * (seconds / AVERAGING_SECONDS).min(1.0);
        }
        if length > target + SUDDEN_EXCESS {
            // The queue may have overflowed, so even its newest part is stale.
            self.skip(length, false, target);
        } else if self.mean_length > target + MEAN_EXCESS || (!self.flowing && length >= target) {
            self.skip(length - target, true, target);
        }
        let lean = ((self.mean_length - target) / FULL_LEAN_AT).clamp(-1.0, 1.0) * FULL_LEAN;
        self.step = SAMPLE_RATE as f32 / self.rate * (1.0 + lean);
    }

    fn skip(&mut self, samples: f32, flowing: bool, target: f32) {
        if let Ok(backlog) = self.source.read_chunk(samples as usize) {
            backlog.commit_all();
        }
        (self.mean_length, self.flowing, self.broken) = (target, flowing, true);
    }

    fn pull(&mut self) -> Stereo {
        let sample = self.flowing.then(|| self.source.pop().ok()).flatten();
        self.broken |= self.flowing && sample.is_none();
        self.flowing = sample.is_some();
        let sample = sample.unwrap_or_default().map(|value| f32::from(value) / 32768.0);
        if std::mem::take(&mut self.broken) {
            self.offset = [0, 1].map(|side| self.window[3][side] - sample[side]);
        }
        self.offset =
            self.offset.map(|offset| if offset.abs() < 1e-6 { 0.0 } else { offset * JOIN_DECAY });
        [0, 1].map(|side| sample[side] + self.offset[side])
    }

    /// The next sample, by Catmull-Rom interpolation.
    pub fn next(&mut self) -> Stereo {
        self.phase += self.step;
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            self.window = [self.window[1], self.window[2], self.window[3], self.pull()];
        }
        [0, 1].map(|side| {
            let ([a, b, c, d], t) = (self.window.map(|sample| sample[side]), self.phase);
            let curve = c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a));
            (b + 0.5 * t * curve).clamp(-1.0, 0.9999)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ops::Range;

    struct Heard {
        samples: Vec<f32>,
        /// The queue as each frame arrived, in milliseconds.
        delays: Vec<f32>,
    }

    /// A minute of a 441 Hz tone at 60 frames a second, into a 48 kHz device whose clock is
    /// `drift` fast. Either side may stall for a range of milliseconds.
    fn simulate(drift: f64, machine_stall: Range<u32>, device_stall: Range<u32>) -> Heard {
        let (mut queue, source) = rtrb::RingBuffer::new(22_050);
        let (mut feed, mut heard) =
            (Feed::new(source, 48_000), Heard { samples: Vec::new(), delays: Vec::new() });
        let (mut made, mut next_frame, mut next_call) = (0, 0.0, 0.0);
        for now in 0..60_000 {
            if f64::from(now) >= next_frame {
                next_frame += 1000.0 / 60.0;
                heard.delays.push((22_050 - queue.slots()) as f32 / SAMPLES_A_MILLISECOND);
                for _ in (0..735).filter(|_| !machine_stall.contains(&now)) {
                    made += 1;
                    _ = queue.push(
                        [(((made % 100) as f32 * std::f32::consts::TAU / 100.0).sin() * 16384.0)
                            as i16; 2],
                    );
                }
            }
            if f64::from(now) >= next_call {
                next_call += 10.0 / (1.0 + drift);
                if !device_stall.contains(&now) {
                    feed.adjust(480);
                    heard.samples.extend((0..480).map(|_| feed.next()[0]));
                }
            }
        }
        heard
    }

    fn largest_step(samples: &[f32]) -> f32 {
        samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn drift_is_followed_without_a_break_in_the_tone() {
        for drift in [-0.003, 0.0, 0.003] {
            let heard = simulate(drift, 0..0, 0..0);
            // A pure tone's second difference is its own value times its step angle squared.
            let bend = heard.samples[9600..]
                .windows(3)
                .map(|s| (s[0] - 2.0 * s[1] + s[2]).abs())
                .fold(0.0, f32::max);
            assert!(bend < 0.002, "drift {drift}: {bend}");
            assert!(
                heard.delays[12..].iter().all(|delay| (5.0..40.0).contains(delay)),
                "drift {drift}"
            );
        }
    }

    #[test]
    fn after_either_side_stalls_the_delay_returns_and_nothing_clicks() {
        for heard in [
            simulate(0.0, 5000..6000, 0..0),
            simulate(0.0, 0..0, 5000..6000),
            simulate(0.0, 0..0, 5955..6000),
        ] {
            assert!(largest_step(&heard.samples) < 0.045, "the tone's own is 0.029");
            assert!(heard.delays[6 * 60 + 30..].iter().all(|delay| (5.0..40.0).contains(delay)));
        }
    }
}
