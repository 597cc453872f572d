//! One channel of a module: its note, and what the commands do to it on each tick.

use std::rc::Rc;

use vhw_fm::tuning::{SEMITONE, transpose};

use super::effects::{FULL, Wobble, remember, slide_step, slide_volume};
use super::module::{Cell, Command, FULL_VOLUME, Module, Note, Pan, Quirks};
use super::{adlib, pitch};
use crate::playback::Meter;
use crate::sample::{Ending, HERTZ_BITS, RIGHT, Sample, Voice};
use crate::time::RATE;

/// The Amiga cannot fetch samples faster than at this period.
const AMIGA_SHORTEST: i32 = 4 * 113;
/// Where in its row a tick is.
#[derive(Clone, Copy)]
pub struct Tick {
    pub number: u32,
    /// Whether the row is being played again by a row delay.
    pub repeated: bool,
}

#[derive(Default)]
struct Memory {
    shared: u8,
    volume_slide: u8,
    slide: u8,
    portamento: u8,
    tremor: u8,
    arpeggio: u8,
    retrigger: u8,
    offset: u8,
    other_slide: u8,
}

#[derive(Default)]
pub struct Channel {
    /// The instrument that the next note plays.
    instrument: u8,
    /// The tuning of the note that is playing.
    rate: u32,
    finetune: i8,
    key: Option<u8>,
    /// The sample of the note, which may have ended.
    sample: Option<Rc<Sample>>,
    /// How far into it the card is, in frames with [`HERTZ_BITS`] bits after the point.
    position: u64,
    start: Option<u32>,
    /// Whether `instrument` takes over when the sample reaches its end.
    swap: bool,
    /// The note of this row, until it is struck.
    delayed: Note,
    /// The last AdLib note, which sounds on after its key is let go.
    fm: Option<adlib::Note>,
    /// Where a note without a sample number starts: both trackers remember the last offset.
    carried_offset: u32,
    /// The period at which an arpeggio has just left off.
    arpeggio_end: Option<i32>,
    period: i32,
    goal: Option<i32>,
    volume: i32,
    channel_volume: i32,
    pub pan: Pan,
    glissando: bool,
    vibrato: Wobble,
    tremolo: Wobble,
    tremor_ticks: u8,
    retrigger_ticks: u8,
    memory: Memory,
    /// The period and volume of this tick, with the passing effects.
    heard_period: i32,
    heard_volume: i32,
}

impl Channel {
    pub fn new(pan: Pan) -> Channel {
        Channel { pan, channel_volume: FULL, ..Channel::default() }
    }

    fn period_of(&self, module: &Module, key: u8) -> i32 {
        if module.has(Quirks::AMIGA) {
            pitch::amiga_period(key, self.finetune)
        } else {
            pitch::period(key, self.rate)
        }
    }

    fn nearest_key(&self, module: &Module) -> u8 {
        pitch::nearest_key(self.period, |key| self.period_of(module, key))
    }

    fn stop(&mut self) {
        self.sample = None;
        self.fm.iter_mut().for_each(|note| note.held = false);
    }

    /// Plays the sample from a frame. Past its end, it goes into its loop or is silent.
    fn restart(&mut self, module: &Module, frame: u32) {
        let Some(sample) = &self.sample else { return };
        let past = frame >= sample.len() && module.has(Quirks::AMIGA);
        let frame = if past { sample.loop_start } else { sample.wrap(frame.into()) };
        let frame = frame.unwrap_or(sample.len());
        (self.start, self.position) = (Some(frame), u64::from(frame) << HERTZ_BITS);
    }

    /// Whether a cell's note is a goal to slide to, rather than one to start.
    fn glides(&self, module: &Module, cell: &Cell) -> bool {
        matches!(cell.command, Command::Portamento | Command::PortamentoAndVolume)
            && self.period != 0
            && (module.has(Quirks::AMIGA)
                || self.sample.is_some()
                || self.fm.is_some_and(|note| note.held))
    }

    /// Takes a cell's instrument, with its volume and pan.
    fn choose(&mut self, module: &Module, cell: &Cell) {
        let glides = self.glides(module, cell);
        if cell.instrument != 0 {
            self.swap |= module.has(Quirks::PROTRACKER) && cell.instrument != self.instrument;
            let other = std::mem::replace(&mut self.instrument, cell.instrument) != cell.instrument;
            let next = module.instrument(cell.instrument).filter(|next| next.sample.is_some());
            if let Some(next) =
                next.filter(|_| other && glides && module.has(Quirks::GLIDE_CHANGES_SAMPLE))
            {
                (self.sample, self.rate) = (next.sample.clone(), next.rate);
                self.restart(module, self.frame() as u32);
            }
            self.carried_offset = 0;
        }
        let instrument = module.instrument(self.instrument);
        if let Some(instrument) = instrument.filter(|_| cell.instrument != 0) {
            self.volume = instrument.volume.map_or(self.volume, i32::from);
            self.pan = instrument.pan.unwrap_or(self.pan);
            self.finetune = instrument.finetune;
        }
    }

    /// Takes a cell's note, volume and pan.
    fn strike(&mut self, module: &Module, cell: &Cell) {
        let (amiga, glides) = (module.has(Quirks::AMIGA), self.glides(module, cell));
        let instrument = module.instrument(self.instrument);
        if let Some(instrument) = instrument.filter(|_| !glides && cell.note != Note::None) {
            self.rate = instrument.rate;
        }
        if cell.command == Command::Finetune && amiga {
            self.finetune = pitch::finetune(cell.parameter);
        } else if cell.command == Command::Finetune {
            self.rate = transpose(8363, (i32::from(cell.parameter & 15) - 8) * SEMITONE / 8);
        }
        if cell.command == Command::Offset {
            let offset = u32::from(remember(&mut self.memory.offset, cell.parameter)) << 8;
            let before = if module.has(Quirks::PROTRACKER) { self.carried_offset } else { 0 };
            self.carried_offset = before.saturating_add(offset);
        } else if !module.quirks.intersects(Quirks::PROTRACKER | Quirks::SHARED_MEMORY) {
            self.carried_offset = 0;
        }
        match cell.note {
            Note::None => {}
            Note::Off => self.stop(),
            Note::Key(key) if glides => {
                (self.key, self.goal) = (Some(key), Some(self.period_of(module, key)));
            }
            Note::Key(key) => {
                (self.key, self.period) = (Some(key), self.period_of(module, key));
                if !amiga {
                    self.goal = Some(self.period);
                }
                self.stop();
                self.sample = instrument.and_then(|instrument| instrument.sample.clone());
                if let Some(timbre) = instrument.and_then(|instrument| instrument.timbre) {
                    self.fm =
                        Some(adlib::Note { timbre, struck: true, held: true, hertz: 0, volume: 0 });
                }
                self.restart(module, self.carried_offset);
                if cell.command == Command::Offset && module.has(Quirks::PROTRACKER) {
                    // ProTracker adds the offset again once the note has begun.
                    self.carried_offset =
                        self.carried_offset.saturating_add(u32::from(self.memory.offset) << 8);
                }
                self.arpeggio_end = None;
                self.vibrato.restart();
                self.tremolo.restart();
                (self.swap, self.retrigger_ticks, self.tremor_ticks) = (false, 0, 0);
            }
        }
        self.volume = cell.volume.map_or(self.volume, i32::from);
        self.pan = cell.pan.unwrap_or(self.pan);
    }

    /// A cell's parameter, or what a zero there stands for.
    fn recall(&mut self, module: &Module, cell: &Cell) -> u8 {
        use Command::*;
        let (memory, value) = (&mut self.memory, cell.parameter);
        let shared = remember(&mut memory.shared, value);
        let own = match cell.command {
            Portamento => return remember(&mut memory.portamento, value),
            ChannelVolumeSlide | GlobalVolumeSlide => {
                return remember(&mut memory.other_slide, value);
            }
            VolumeSlide | PortamentoAndVolume | VibratoAndVolume => &mut memory.volume_slide,
            SlideUp | SlideDown => &mut memory.slide,
            Tremor => &mut memory.tremor,
            Arpeggio => &mut memory.arpeggio,
            Retrigger => &mut memory.retrigger,
            _ => return value,
        };
        match (module.has(Quirks::AMIGA), module.has(Quirks::SHARED_MEMORY)) {
            (true, _) => value,
            (false, true) => shared,
            (false, false) => remember(own, value),
        }
    }

    pub fn tick(&mut self, module: &Module, cell: &Cell, tick: Tick, global_volume: &mut i32) {
        let delay = if cell.command == Command::Delay { cell.parameter & 15 } else { 0 };
        let (begins, due) = (
            tick.number == 0 && !tick.repeated,
            tick.number == delay.into() && (!tick.repeated || delay > 0),
        );
        let protracker = module.has(Quirks::PROTRACKER);
        if begins && protracker {
            // A note delayed past its row's end changes the pitch then, unless another follows.
            if let (Note::Key(key), Note::None) = (self.delayed, cell.note) {
                self.period = self.period_of(module, key);
            }
            self.delayed = cell.note;
        }
        if (protracker && begins) || (!protracker && due) {
            self.choose(module, cell);
        }
        if due {
            self.delayed = Note::None;
            self.strike(module, cell);
        }
        let value = self.recall(module, cell);
        let slides = matches!(cell.command, Command::SlideUp | Command::SlideDown);
        self.period = self.arpeggio_end.take().filter(|_| slides).unwrap_or(self.period);
        self.lasting_effect(module, cell, value, tick.number);
        match cell.command {
            Command::GlobalVolume if value <= FULL_VOLUME => *global_volume = value.into(),
            Command::GlobalVolumeSlide => {
                slide_volume(global_volume, module, value, tick.number == 0)
            }
            _ => {}
        }
        (self.heard_period, self.heard_volume) = (self.period, self.volume);
        self.passing_effect(module, cell.command, value, tick.number);
    }

    /// The commands that leave the note changed.
    fn lasting_effect(&mut self, module: &Module, cell: &Cell, value: u8, tick: u32) {
        use Command::*;
        let (first, digit) = (tick == 0, value & 15);
        let amount = i32::from(digit);
        match cell.command {
            VolumeSlide => slide_volume(&mut self.volume, module, value, first),
            SlideUp => self.slide(module, -slide_step(module, value, first)),
            SlideDown => self.slide(module, slide_step(module, value, first)),
            Portamento if !first => self.glide(module),
            PortamentoAndVolume | VibratoAndVolume => {
                if !first && cell.command == PortamentoAndVolume {
                    self.glide(module);
                }
                slide_volume(&mut self.volume, module, value, first);
            }
            Vibrato | FineVibrato => self.vibrato.set(value),
            Tremolo => self.tremolo.set(value),
            Retrigger => self.retrigger(module, value),
            RetriggerInRow if digit > 0 && tick.is_multiple_of(digit.into()) => {
                self.take_swap(module);
                if !(first && cell.note != Note::None) {
                    self.restart(module, 0);
                }
            }
            ChannelVolume if value <= FULL_VOLUME => self.channel_volume = value.into(),
            ChannelVolumeSlide => slide_volume(&mut self.channel_volume, module, value, first),
            FineUp if first => self.slide(module, -4 * amount),
            FineDown if first => self.slide(module, 4 * amount),
            ExtraFineUp if first => self.slide(module, -amount),
            ExtraFineDown if first => self.slide(module, amount),
            FineLouder if first => self.volume = (self.volume + amount).min(FULL),
            FineSofter if first => self.volume = (self.volume - amount).max(0),
            Glissando => self.glissando = digit != 0,
            VibratoShape => self.vibrato.shape = digit % 8,
            TremoloShape => self.tremolo.shape = digit % 8,
            Cut if tick == digit.into() && module.has(Quirks::AMIGA) => self.volume = 0,
            Cut if tick == digit.into() => self.stop(),
            _ => {}
        }
    }

    /// The commands that bend only what is heard on this tick.
    fn passing_effect(&mut self, module: &Module, command: Command, value: u8, tick: u32) {
        use Command::*;
        let (first, amiga) = (tick == 0, module.has(Quirks::AMIGA));
        match command {
            Vibrato | FineVibrato | VibratoAndVolume | Tremolo
                if first && module.has(Quirks::PROTRACKER) => {}
            Vibrato | FineVibrato | VibratoAndVolume => {
                let divisor = if command == FineVibrato { 64 } else { 16 };
                let deep = u32::from(module.has(Quirks::DEEP_VIBRATO));
                self.heard_period += self.vibrato.swing(first) / (divisor >> deep);
            }
            Tremolo if self.volume > 0 => {
                let swing = self.tremolo.swing(first) / if amiga { 32 } else { 64 };
                self.heard_volume = (self.volume + swing).clamp(0, FULL);
            }
            Tremor => {
                let (on, off) = ((value >> 4) + 1, (value & 15) + 1);
                self.tremor_ticks %= on + off;
                self.heard_volume *= i32::from(self.tremor_ticks < on);
                self.tremor_ticks += 1;
            }
            Arpeggio if !tick.is_multiple_of(3) || module.has(Quirks::SHARED_MEMORY) => {
                let from = self.key.filter(|_| !amiga).unwrap_or_else(|| self.nearest_key(module));
                let key = from + [0, value >> 4, value & 15][tick as usize % 3];
                // Past its top note, ProTracker reads a zero and then the start of its next table.
                let wraps = module.has(Quirks::PROTRACKER);
                self.heard_period =
                    self.period_of(module, if wraps && key > 72 { key - 37 } else { key });
                self.heard_volume *= i32::from(!wraps || key != 72);
                self.arpeggio_end = module.has(Quirks::SHARED_MEMORY).then_some(self.heard_period);
            }
            Portamento | PortamentoAndVolume if self.glissando => {
                self.heard_period = self.period_of(module, self.nearest_key(module));
            }
            _ => {}
        }
    }

    fn slide(&mut self, module: &Module, change: i32) {
        if self.period == 0 || change == 0 {
            return;
        }
        self.period += change;
        if module.has(Quirks::AMIGA_LIMITS) {
            let (shortest, longest) = self.limits(module);
            self.period = self.period.clamp(shortest, longest);
        } else if self.period <= 0 && !module.has(Quirks::AMIGA) {
            self.sample = None;
        }
        self.period = self.period.clamp(1, i16::MAX.into());
    }

    fn glide(&mut self, module: &Module) {
        let Some(goal) = self.goal else { return };
        let step = 4 * i32::from(self.memory.portamento);
        self.period += (goal - self.period).clamp(-step, step);
        if self.period == goal && module.has(Quirks::AMIGA) {
            self.goal = None;
        }
    }

    /// The low digit is the interval, which runs on across rows; the high one changes the volume.
    fn retrigger(&mut self, module: &Module, value: u8) {
        if self.retrigger_ticks >= (value & 15).max(1) {
            self.retrigger_ticks = 0;
            self.restart(
                module,
                if module.has(Quirks::SHARED_MEMORY) { self.carried_offset } else { 0 },
            );
            let volume = match value >> 4 {
                change @ 0x1..=0x5 => self.volume - (1 << (change - 0x1)),
                0x6 => self.volume * 5 / 8,
                0x7 => self.volume / 2,
                change @ 0x9..=0xD => self.volume + (1 << (change - 0x9)),
                0xE => self.volume * 3 / 2,
                0xF => self.volume * 2,
                _ => self.volume,
            };
            self.volume = volume.clamp(0, FULL);
        }
        self.retrigger_ticks += 1;
    }

    /// Changes to the sample that is waiting, if one is.
    fn take_swap(&mut self, module: &Module) -> bool {
        let swaps = self.period != 0 && std::mem::take(&mut self.swap);
        if swaps {
            self.sample = module.instrument(self.instrument).and_then(|next| next.sample.clone());
        }
        swaps
    }

    /// A waiting sample takes over from its loop, if it has one.
    fn ending(&self, module: &Module) -> Ending {
        if !self.swap {
            return Ending::Loop;
        }
        let next = module.instrument(self.instrument).and_then(|next| next.sample.clone());
        next.filter(|next| next.loop_start.is_some()).map_or(Ending::Stop, Ending::Swap)
    }

    /// The shortest and longest period that is played.
    fn limits(&self, module: &Module) -> (i32, i32) {
        let finetune = if module.has(Quirks::AMIGA) { self.finetune } else { 0 };
        if module.has(Quirks::AMIGA_LIMITS) {
            (
                pitch::amiga_period(71, finetune).max(AMIGA_SHORTEST),
                pitch::amiga_period(36, finetune),
            )
        } else {
            (64, i16::MAX.into())
        }
    }

    fn frame(&self) -> u64 {
        self.position >> HERTZ_BITS
    }

    /// Gives a voice its orders for a tick of `frames`.
    pub fn sound(&mut self, module: &Module, voice: &mut Voice, gain: u32, frames: u32) {
        let past = self.sample.as_ref().map_or(Some(0), |sample| {
            let looped = sample.loop_start.is_some() && matches!(voice.ending, Ending::Loop);
            self.frame().checked_sub(sample.len().into()).filter(|_| !looped)
        });
        if let Some(past) = past.filter(|_| self.take_swap(module)) {
            // It took over during the last tick, or else it wakes a silent channel from its start.
            let took_over = matches!(voice.ending, Ending::Swap(_));
            let frame = self.sample.as_ref().and_then(|next| {
                next.wrap(u64::from(next.len()) + past)
                    .map(|frame| if took_over { frame } else { 0 })
            });
            self.restart(module, frame.unwrap_or(u32::MAX));
        } else if let Some(frame) =
            self.sample.as_ref().and_then(|sample| sample.wrap(self.frame()))
        {
            self.position =
                u64::from(frame) << HERTZ_BITS | self.position & ((1 << HERTZ_BITS) - 1);
        }
        let amiga = module.has(Quirks::AMIGA);
        let (shortest, longest) = self.limits(module);
        voice.hertz =
            pitch::hertz(self.heard_period.clamp(shortest, longest), amiga.then_some(self.rate));
        voice.gain = gain * (self.heard_volume * self.channel_volume) as u32 / (FULL * FULL) as u32;
        voice.pan = self.pan.position();
        voice.start = self.start.take().or(voice.start);
        voice.sample.clone_from(&self.sample);
        voice.ending = self.ending(module);
        self.position += u64::from(voice.hertz) * u64::from(frames) / u64::from(RATE);
    }

    /// This tick's orders for an FM voice, if the channel has ever needed one.
    pub fn fm_note(&mut self, hertz: u32, global_volume: i32) -> Option<adlib::Note> {
        let note = self.fm.as_mut()?;
        let volume =
            (self.heard_volume * self.channel_volume * global_volume / (FULL * FULL)) as u32;
        Some(adlib::Note { struck: std::mem::take(&mut note.struck), hertz, volume, ..*note })
    }

    pub fn meter(&self, module: &Module) -> Meter {
        let peak = self.sample.as_ref().and_then(|sample| {
            let ahead = sample.frames().iter().skip(sample.wrap(self.frame())? as usize);
            ahead.take(256).map(|frame| i32::from(*frame).abs()).max()
        });
        let peak = peak.or(self.fm.filter(|note| note.held).map(|_| 0x4000));
        Meter {
            level: ((peak.unwrap_or(0) * self.heard_volume / FULL) >> 7).min(255) as u8,
            pan: ((self.pan.position() * 200 / RIGHT) as i32 - 100) as i8,
            note: self.key.map(|key| key + 12),
            instrument: module
                .instrument(self.instrument)
                .map(|it| it.name.clone())
                .unwrap_or_default(),
        }
    }
}
