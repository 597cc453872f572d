//! The GF1's synthesiser: it serves the active voices in turn, 1.62 µs each, and sums them.
//!
//! With the least, 14, that is 44,100 frames a second; with all 32 it is 19,293. Voices are
//! independent, so each is run only when it is touched, interrupts, or has to be heard.

use bitflags::bitflags;

use super::dram::{self, Dram};
use super::sweep::Control;
use super::voice::Voice;
use crate::clock::{NEVER, Nanos, Rate};
use crate::sound::mixer::{OUTPUT, Track};
use crate::sound::resampler::Resampler;

/// The turns that voices take: the 9.8784 MHz crystal divided by 16.
const SLOTS_A_SECOND: u64 = 9_878_400 / 16;
const SLOTS: Rate = Rate::new(SLOTS_A_SECOND, 1);
/// At this many voices a frame is an output sample.
pub const LEAST_VOICES: u64 = 14;

bitflags! {
    /// Register 8Fh, inverted, above the voice's number.
    #[derive(Clone, Copy)]
    pub struct Pending: u8 {
        const WAVE = 0x80;
        const RAMP = 0x40;
    }
}

pub struct Synth {
    /// Whether the output reaches the socket. Change it only just after a flush.
    pub heard: bool,
    /// Write it only just after [`Synth::run_all`].
    pub dram: Box<Dram>,
    voices: [Voice; 32],
    active: u64,
    /// For when there are more voices than 14.
    dac: Resampler,
    /// A bit for each voice with a wave interrupt pending, a ramp interrupt pending, either to come.
    wave_pending: u32,
    ramp_pending: u32,
    armed: u32,
    next_interrupt: Nanos,
}

impl Synth {
    pub fn new() -> Synth {
        Synth {
            heard: true,
            dram: dram::blank(),
            voices: [Voice::new(0); 32],
            active: LEAST_VOICES,
            dac: Resampler::new(SLOTS_A_SECOND, LEAST_VOICES),
            wave_pending: 0,
            ramp_pending: 0,
            armed: 0,
            next_interrupt: NEVER,
        }
    }

    fn frames_at(&self, now: Nanos) -> u64 {
        SLOTS.ticks_at(now) / self.active
    }

    /// When the next frame ends.
    pub fn next_frame(&self, now: Nanos) -> Nanos {
        SLOTS.time_of((self.frames_at(now) + 1) * self.active)
    }

    /// Whether any voice's volume is, or may become, more than nothing.
    pub fn is_audible(&self) -> bool {
        let open = |voice: &Voice| voice.ramp.current > 0 || voice.ramp.is_running();
        self.heard && self.voices.iter().any(open)
    }

    fn run(&mut self, number: usize, due: u64, track: &mut Track) {
        let voice = &mut self.voices[number];
        if number as u64 >= self.active {
            voice.frame = due;
        } else if !(self.heard && track.live) {
            voice.skip(due);
        } else {
            let track = if self.active == LEAST_VOICES { track } else { &mut self.dac.input };
            voice.play(due, &self.dram, track);
        }
    }

    /// Notes the interrupts of the voices whose bits are given.
    fn review(&mut self, voices: u32) {
        for number in bits(voices) {
            let voice = &self.voices[number];
            let set =
                |mask: &mut u32, on: bool| *mask = *mask & !(1 << number) | u32::from(on) << number;
            set(&mut self.wave_pending, voice.wave.control.contains(Control::IRQ_PENDING));
            set(&mut self.ramp_pending, voice.ramp.control.contains(Control::IRQ_PENDING));
            let armed = voice.wave.is_armed() || voice.ramp.is_armed();
            set(&mut self.armed, armed && (number as u64) < self.active);
        }
        let frame =
            bits(self.armed).filter_map(|number| self.voices[number].next_interrupt()).min();
        self.next_interrupt = frame.map_or(NEVER, |frame| SLOTS.time_of(frame * self.active));
    }

    /// Raises the interrupts due by `now`. Call it before anything else.
    #[inline]
    pub fn catch_up(&mut self, now: Nanos, track: &mut Track) {
        if now >= self.next_interrupt {
            let due = self.frames_at(now);
            bits(self.armed).for_each(|number| self.run(number, due, track));
            self.review(self.armed);
        }
    }

    /// Runs every voice up to `now`.
    pub fn run_all(&mut self, now: Nanos, track: &mut Track) {
        let due = self.frames_at(now);
        (0..self.active as usize).for_each(|number| self.run(number, due, track));
    }

    /// Reads or changes a voice as it is at `now`.
    pub fn with_voice<T>(
        &mut self,
        number: u8,
        now: Nanos,
        track: &mut Track,
        access: impl FnOnce(&mut Voice) -> T,
    ) -> T {
        let number = usize::from(number % 32);
        self.run(number, self.frames_at(now), track);
        let result = access(&mut self.voices[number]);
        self.review(1 << number);
        result
    }

    /// Adds the output up to `now`.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.run_all(now, track);
        if self.active != LEAST_VOICES {
            self.dac.flush(OUTPUT.ticks_at(now), track);
        }
    }

    pub fn active(&self) -> u64 {
        self.active
    }

    pub fn set_active(&mut self, voices: u64, now: Nanos, track: &mut Track) {
        self.flush(now, track);
        if voices.max(LEAST_VOICES) != self.active {
            self.active = voices.max(LEAST_VOICES);
            self.dac = Resampler::new(SLOTS_A_SECOND, self.active);
            self.dac.input.discard(self.frames_at(now));
        }
        let frame = self.frames_at(now);
        self.voices.iter_mut().for_each(|voice| voice.frame = frame);
        self.review(u32::MAX);
    }

    /// Stops and clears every voice.
    pub fn reset(&mut self, now: Nanos, track: &mut Track) {
        self.set_active(LEAST_VOICES, now, track);
        self.voices = [Voice::new(self.frames_at(now)); 32];
        self.review(u32::MAX);
    }

    #[inline]
    pub fn next_interrupt(&self) -> Nanos {
        self.next_interrupt
    }

    /// The kinds of interrupt pending among the voices whose bits are given.
    #[inline]
    pub fn pending(&self, voices: u32) -> Pending {
        let mut pending = Pending::empty();
        pending.set(Pending::WAVE, self.wave_pending & voices != 0);
        pending.set(Pending::RAMP, self.ramp_pending & voices != 0);
        pending
    }

    /// Reads register 8Fh, which reports and acknowledges the lowest interrupting voice.
    pub fn acknowledge(&mut self, now: Nanos, track: &mut Track) -> u8 {
        const ALWAYS_SET: u8 = 0x20;
        let number = bits(self.wave_pending | self.ramp_pending).next().unwrap_or(0) as u8;
        let pending = self.pending(1 << number);
        self.with_voice(number, now, track, |voice| {
            voice.wave.control -= Control::IRQ_PENDING;
            voice.ramp.control -= Control::IRQ_PENDING;
        });
        (!pending).bits() | ALWAYS_SET | number
    }

    /// The voices that are running, as they were when they were last touched or heard.
    pub fn inspect(&self, voices: &mut Vec<crate::host::Voice>) {
        let rate = SLOTS_A_SECOND / self.active;
        let active = self.voices.iter().take(self.active as usize).enumerate();
        let running = active.filter(|(_, voice)| voice.wave.is_running());
        voices.extend(running.map(|(number, voice)| voice.inspect(number, rate)));
    }
}

/// The numbers of the bits set, from the lowest.
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
