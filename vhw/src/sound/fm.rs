//! A YMF262 on its crystal, with its converter: the sound of the card's FM and of the MIDI module.

use vhw_fm::Ymf262;
use vhw_fm::voices::Registers;

use super::mixer::{OUTPUT, Track, UNITY, amplify};
use super::resampler::Resampler;
use crate::clock::{Nanos, Rate};
use crate::host::Voice;

const CRYSTAL: u64 = 14_318_180;
const CYCLES_IN_A_SAMPLE: u64 = 288;
const CLOCK: Rate = Rate::new(CRYSTAL, CYCLES_IN_A_SAMPLE);
/// How often, in its own samples, a sounding chip is asked whether it has come to rest.
const REST_CHECK: u64 = 256;

pub struct Fm {
    /// Applied to samples as they are made.
    pub gain: [i32; 2],
    chip: Ymf262,
    /// A chip at rest is not run. Its vibrato and noise wait, which no one can hear.
    awake: bool,
    /// The chip's next sample.
    cursor: u64,
    output: Resampler,
}

impl Registers for Fm {
    /// Takes effect at the time of the last [`Fm::run`].
    fn write(&mut self, register: u16, value: u8) {
        self.chip.write(register, value);
        self.awake = self.awake || !self.chip.is_at_rest();
    }
}

impl Fm {
    pub fn new() -> Fm {
        let output = Resampler::new(CRYSTAL, CYCLES_IN_A_SAMPLE);
        Fm { gain: [UNITY; 2], chip: Ymf262::default(), awake: false, cursor: 0, output }
    }

    pub fn is_opl3(&self) -> bool {
        self.chip.is_opl3()
    }

    /// Runs the chip up to `now`, if anyone listens.
    pub fn run(&mut self, now: Nanos, track: &Track) {
        let due = CLOCK.ticks_at(now);
        while self.cursor < due && self.awake && track.live {
            let check = (self.cursor + 1).next_multiple_of(REST_CHECK);
            let frames = self.output.input.span(self.cursor, check.min(due));
            let samples = &mut [[0; 2]; REST_CHECK as usize][..frames.len()];
            self.chip.render(samples);
            for (frame, &[left, right]) in frames.iter_mut().zip(&*samples) {
                *frame = [amplify(left.into(), self.gain[0]), amplify(right.into(), self.gain[1])];
            }
            self.awake = check > due || !self.chip.is_at_rest();
            self.cursor = check;
        }
        self.cursor = due;
    }

    /// Adds the samples up to `now`.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.run(now, track);
        self.output.flush(OUTPUT.ticks_at(now), track);
    }

    pub fn inspect(&self, name: &str, voices: &mut Vec<Voice>) {
        voices.extend(self.chip.sounding().map(|(channel, hertz, attenuation)| Voice {
            name: format!("{name} {channel}"),
            // The bar spans 48 dB.
            level: 255 - attenuation.min(255) as u8,
            detail: format!("{hertz} Hz"),
        }));
    }
}
