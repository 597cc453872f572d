//! The Gravis UltraSound: a voice for each channel, and the card's first timer for a clock.
//!
//! A voice that jumps to a new note would click, so a tick has two parts: the voices about to be
//! struck are ramped down, and 0.8 ms later every voice gets its new settings.

use std::rc::Rc;

use vhw::{MICROSECOND, MILLISECOND, Memory, Nanos, Pc, SECOND};
use vhw_fm::tuning::log2;

use super::dma::{Channel, Mode};
use super::gus_memory::{BANK, Map, SIZE, Stored};
use super::output::Output;
use crate::engine::Engine;
use crate::sample::{Ending, HERTZ_BITS, RIGHT, Sample, Voice};
use crate::time::duration;
use crate::tracker::Module;

const MIX_CONTROL: u16 = 0x000;
const IRQ_STATUS: u16 = 0x006;
const TIMER_SELECT: u16 = 0x008;
const TIMER_DATA: u16 = 0x009;
const VOICE_SELECT: u16 = 0x102;
const REGISTER_SELECT: u16 = 0x103;
const DATA_LOW: u16 = 0x104;
const DATA_HIGH: u16 = 0x105;
const DRAM: u16 = 0x107;

const VOICE_CONTROL: u8 = 0x00;
const FREQUENCY: u8 = 0x01;
const START: u8 = 0x02;
const END: u8 = 0x04;
const RAMP_RATE: u8 = 0x06;
const RAMP_START: u8 = 0x07;
const RAMP_END: u8 = 0x08;
const VOLUME: u8 = 0x09;
const ADDRESS: u8 = 0x0A;
const PAN: u8 = 0x0C;
const VOLUME_CONTROL: u8 = 0x0D;
const ACTIVE_VOICES: u8 = 0x0E;
const DMA_CONTROL: u8 = 0x41;
const DMA_ADDRESS: u8 = 0x42;
const DRAM_LOW: u8 = 0x43;
const DRAM_HIGH: u8 = 0x44;
const TIMER_CONTROL: u8 = 0x45;
const TIMER_1: u8 = 0x46;
const RESET: u8 = 0x4C;

bitflags::bitflags! {
    /// Voice control and volume control.
    #[derive(Clone, Copy)]
    struct Control: u8 {
        const STOP = 0x03;
        const SIXTEEN_BIT = 0x04;
        const LOOP = 0x08;
        const DECREASING = 0x40;
    }
}

const RUN: u8 = 0x01;
const RUN_WITH_DAC_AND_IRQS: u8 = 0x07;
const LINE_OUT_AND_LATCHES: u8 = 0x09;
const DMA_START_WITH_IRQ: u8 = 0x21;
const DMA_DONE: u8 = 0x80;
const TIMER_1_IRQ: u8 = 0x04;
const ADLIB_TIMER_REGISTER: u8 = 0x04;
const TIMER_STEP: Nanos = 80 * MICROSECOND;
/// The card serves this many voices a second.
const VOICE_RATE: u64 = 617_400;
const VOICES: std::ops::RangeInclusive<usize> = 14..=32;
const EFFECT_VOICES: usize = 4;
const DMA_BUFFER: u32 = 0x4000;
const FADE: Nanos = 800 * MICROSECOND;

/// The card pans at constant power, and trackers at constant sum. This is 65536 over the sum of
/// the two sides at each position from an edge to the middle.
const PAN_CORRECTION: [u32; 8] = [65_535, 53_530, 50_564, 48_845, 47_727, 46_993, 46_570, 46_367];

/// What a voice was last told.
#[derive(Clone, Default)]
struct Told {
    running: bool,
    /// The top eight bits of the volume, which is all that a ramp's bounds have.
    volume: u8,
    pan: u8,
    step: u16,
    /// The part of a step that the card's nine bits have not yet been able to express.
    step_owed: u64,
}

pub struct Gus {
    base: u16,
    irq: u8,
    channel: Channel,
    buffer: u32,
    map: Map,
    told: Vec<Told>,
    /// The next tick is `frames` after `epoch`.
    epoch: Nanos,
    frames: u64,
    /// When the second part of a tick is due.
    strike: Option<Nanos>,
}

impl Gus {
    /// Looks for a card with all its memory where `ULTRASND` says, as in `240,3,3,7,7`.
    pub fn detect(pc: &mut Pc) -> Option<Gus> {
        let setting = pc.env("ULTRASND")?;
        let field = |index| setting.split(',').nth(index).map(str::trim);
        let mut card = Gus {
            base: u16::from_str_radix(field(0)?, 16).ok().filter(|&base| base < 0x300)?,
            irq: field(3)?.parse().ok().filter(|&irq| irq < 16)?,
            channel: Channel::new(field(1)?.parse().ok()?).filter(|channel| !channel.is_wide())?,
            buffer: 0,
            map: Map::default(),
            told: vec![Told::default(); *VOICES.start()],
            epoch: 0,
            frames: 0,
            strike: None,
        };
        card.reset(pc);
        let marks = [(0, 0xAA), (SIZE - BANK, 0x55)];
        for (address, mark) in marks {
            card.point_at(pc, address);
            pc.outb(card.base + DRAM, mark);
        }
        let found = marks.into_iter().all(|(address, mark)| {
            card.point_at(pc, address);
            pc.inb(card.base + DRAM) == mark
        });
        card.buffer = found.then(|| pc.allocate(Memory::Dma, DMA_BUFFER))??;
        Some(card)
    }

    fn set(&self, pc: &mut Pc, register: u8, value: u8) {
        pc.outb(self.base + REGISTER_SELECT, register);
        pc.outb(self.base + DATA_HIGH, value);
    }

    fn set_word(&self, pc: &mut Pc, register: u8, value: u16) {
        pc.outb(self.base + REGISTER_SELECT, register);
        pc.outw(self.base + DATA_LOW, value);
    }

    fn set_address(&self, pc: &mut Pc, register: u8, address: u32) {
        self.set_word(pc, register, (address >> 7) as u16);
        self.set_word(pc, register + 1, (address << 9) as u16);
    }

    fn point_at(&self, pc: &mut Pc, address: u32) {
        self.set_word(pc, DRAM_LOW, address as u16);
        self.set(pc, DRAM_HIGH, (address >> 16) as u8);
    }

    fn reset(&self, pc: &mut Pc) {
        for value in [0, RUN] {
            self.set(pc, RESET, value);
            pc.delay(100 * MICROSECOND);
        }
    }

    fn upload(&self, pc: &mut Pc, stored: &Stored) {
        let (mut address, bytes) = (stored.address, stored.bytes());
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let length = (DMA_BUFFER - address % DMA_BUFFER).min(rest.len() as u32);
            pc.write(self.buffer, &rest[..length as usize]);
            self.channel.start(pc, Mode::Once, self.buffer, length);
            self.set_word(pc, DMA_ADDRESS, (address >> 4) as u16);
            self.set(pc, DMA_CONTROL, DMA_START_WITH_IRQ);
            pc.poll_port(self.base + IRQ_STATUS, DMA_DONE, DMA_DONE, SECOND);
            // Reading the register acknowledges the interrupt.
            pc.inb(self.base + DATA_HIGH);
            (address, rest) = (address + length, &rest[length as usize..]);
        }
    }

    /// Sets the timer for `time`, or for as near to it as the timer reaches.
    fn wake_at(&self, pc: &mut Pc, time: Nanos) {
        let steps = time.saturating_sub(pc.now()).div_ceil(TIMER_STEP).clamp(1, 256);
        pc.outb(self.base + TIMER_DATA, 0);
        self.set(pc, TIMER_CONTROL, 0);
        pc.outb(self.base + DATA_HIGH, TIMER_1_IRQ);
        self.set(pc, TIMER_1, (256 - steps) as u8);
        pc.outb(self.base + TIMER_DATA, 1);
    }

    /// Moves the selected voice's volume to `goal` in about 32 frames.
    fn ramp(&mut self, pc: &mut Pc, number: usize, goal: u8) {
        let from = std::mem::replace(&mut self.told[number].volume, goal);
        let (bound, direction) = if goal < from {
            (RAMP_START, Control::DECREASING)
        } else {
            (RAMP_END, Control::empty())
        };
        self.set(pc, bound, goal);
        self.set(pc, RAMP_RATE, (from.abs_diff(goal) / 2).clamp(1, 48));
        self.set(pc, VOLUME_CONTROL, direction.bits());
    }

    /// Ramps a voice down, and says whether it was sounding.
    fn fade(&mut self, pc: &mut Pc, number: usize) -> bool {
        let sounding = self.told[number].volume > 0;
        if sounding {
            pc.outb(self.base + VOICE_SELECT, number as u8);
            self.ramp(pc, number, 0);
        }
        sounding
    }

    /// Starts the selected voice at a frame of its sample, if that is on the card.
    fn strike(&mut self, pc: &mut Pc, number: usize, voice: &Voice, frame: u32, volume: u8) {
        let stored =
            voice.sample.as_ref().and_then(|sample| Some((sample, self.map.find(sample)?)));
        self.told[number].running = stored.is_some();
        let Some((sample, stored)) = stored else { return };
        let loop_start = sample.loop_start.filter(|_| !matches!(voice.ending, Ending::Stop));
        let mut control = Control::empty();
        control.set(Control::SIXTEEN_BIT, stored.wide);
        control.set(Control::LOOP, loop_start.is_some());
        // A sample's own start is left as sharp as it was made; elsewhere it begins 24 dB down.
        let volume = if frame == 0 { volume } else { volume.saturating_sub(64) };
        self.set(pc, VOLUME_CONTROL, Control::STOP.bits());
        self.set_word(pc, VOLUME, 0);
        self.set(pc, VOICE_CONTROL, (control | Control::STOP).bits());
        self.set_address(pc, START, stored.voice_address(loop_start.unwrap_or(0)));
        self.set_address(pc, END, stored.voice_address(sample.len()));
        self.set_address(pc, ADDRESS, stored.voice_address(frame));
        self.set_word(pc, VOLUME, u16::from(volume) << 8);
        self.set(pc, VOICE_CONTROL, control.bits());
        self.told[number].volume = volume;
    }

    /// Tells a voice whatever has changed.
    fn update(&mut self, pc: &mut Pc, number: usize, voice: &mut Voice) {
        let start = voice.start.take();
        if voice.sample.is_none() || !(self.told[number].running || start.is_some()) {
            self.fade(pc, number);
            return;
        }
        let pan = ((voice.pan * 15 + RIGHT / 2) / RIGHT) as u8;
        let gain = (voice.gain * PAN_CORRECTION[usize::from(pan.min(15 - pan))]) >> 16;
        let volume = ((log2(gain) + 8) >> 4).min(255) as u8;
        // The step's rounding error is carried to the next tick, so the mean pitch is exact.
        let divisor = VOICE_RATE << HERTZ_BITS;
        let wanted = (u64::from(voice.hertz) * self.told.len() as u64) << 9;
        let told = &mut self.told[number];
        let owed = wanted + if start.is_some() { divisor / 2 } else { told.step_owed };
        let step = (owed / divisor).min(0x7FFF) as u16;
        told.step_owed = owed % divisor;
        if start.is_none() && (told.step, told.pan, told.volume) == (step, pan, volume) {
            return;
        }
        let (old_step, old_pan) = (told.step, told.pan);
        (told.step, told.pan) = (step, pan);
        pc.outb(self.base + VOICE_SELECT, number as u8);
        if step != old_step || start.is_some() {
            self.set_word(pc, FREQUENCY, step << 1);
        }
        if pan != old_pan || start.is_some() {
            self.set(pc, PAN, pan);
        }
        if let Some(frame) = start {
            self.strike(pc, number, voice, frame, volume);
        }
        if self.told[number].running && self.told[number].volume != volume {
            self.ramp(pc, number, volume);
        }
    }

    fn silence(&mut self, pc: &mut Pc, voices: std::ops::Range<usize>) {
        if voices.fold(false, |any, number| self.fade(pc, number) | any) {
            pc.delay(4 * MILLISECOND);
        }
    }
}

impl Output for Gus {
    fn irq(&self) -> u8 {
        self.irq
    }

    fn effect_voices(&self) -> usize {
        EFFECT_VOICES
    }

    fn open(&mut self, pc: &mut Pc) {
        self.set(pc, RESET, RUN_WITH_DAC_AND_IRQS);
        pc.outb(self.base + MIX_CONTROL, LINE_OUT_AND_LATCHES);
        pc.outb(self.base + TIMER_SELECT, ADLIB_TIMER_REGISTER);
        self.epoch = pc.now();
        self.wake_at(pc, self.epoch);
    }

    fn close(&mut self, pc: &mut Pc) {
        self.silence(pc, 0..self.told.len());
        self.reset(pc);
        pc.free(self.buffer);
    }

    fn serve(&mut self, pc: &mut Pc, engine: &mut Engine) {
        let now = pc.now();
        let due = self.epoch + duration(self.frames);
        if self.strike.is_none() && now >= due {
            if now - due > 100 * MILLISECOND {
                // After a long hold-up, go on from here rather than race to catch up.
                (self.epoch, self.frames) = (now, 0);
            }
            self.frames += u64::from(engine.tick(pc));
            engine.retire_effects(now);
            let mut fading = false;
            for (number, voice) in engine.voices.iter().enumerate().take(self.told.len()) {
                fading |= voice.start.is_some() && self.fade(pc, number);
            }
            self.strike = Some(if fading { now + FADE } else { now });
        }
        if self.strike.take_if(|time| now >= *time).is_some() {
            for (number, voice) in engine.voices.iter_mut().enumerate().take(self.told.len()) {
                self.update(pc, number, voice);
            }
        }
        self.wake_at(pc, self.strike.unwrap_or(self.epoch + duration(self.frames)));
    }

    fn load(&mut self, pc: &mut Pc, module: &Module) -> Result<(), String> {
        let (channels, most) = (module.voices(), VOICES.end() - EFFECT_VOICES);
        if module.has_fm() {
            return Err("it has AdLib instruments, and the UltraSound has no FM".into());
        }
        if channels > most {
            return Err(format!("it needs {channels} voices, and the UltraSound can spare {most}"));
        }
        self.silence(pc, 0..self.told.len());
        let mut map = std::mem::take(&mut self.map);
        let placed = map.place_song(module.samples());
        let loaded = placed.map(|all| all.iter().for_each(|stored| self.upload(pc, stored)));
        self.map = map;
        let too_big = |needed: u32| {
            format!("it needs {} KB, and the UltraSound has {}", needed.div_ceil(1024), SIZE / 1024)
        };
        loaded.map_err(too_big)?;
        self.told = vec![Told::default(); (channels + EFFECT_VOICES).max(*VOICES.start())];
        self.set(pc, ACTIVE_VOICES, 0xC0 | (self.told.len() - 1) as u8);
        Ok(())
    }

    fn restart(&mut self, pc: &mut Pc, engine: &mut Engine) {
        (self.epoch, self.frames, self.strike) = (pc.now(), 0, None);
        self.serve(pc, engine);
    }

    fn load_effect(&mut self, pc: &mut Pc, sample: &Rc<Sample>, engine: &mut Engine) {
        if self.map.find(sample).is_some() {
            return;
        }
        if self.map.place_effect(sample).is_none() {
            engine.stop_effects();
            self.silence(pc, 0..EFFECT_VOICES);
            self.map.forget_effects();
            self.map.place_effect(sample);
        }
        match self.map.find(sample) {
            Some(stored) => self.upload(pc, stored),
            None => pc.warn("the UltraSound has no room for a sound effect"),
        }
    }

    fn start_effect(&mut self, pc: &mut Pc, voice: usize) {
        self.fade(pc, voice);
        let time = pc.now() + FADE;
        self.strike = Some(time);
        self.wake_at(pc, time);
    }
}
