//! Playing a module, a tick at a time.

use std::rc::Rc;

use vhw::Pc;

use super::adlib::Adlib;
use super::channel::{Channel, Tick};
use super::flow::{Flow, Row};
use super::module::{Module, Pan};
use crate::playback::{Repeat, Status};
use crate::sample::{Ending, RIGHT, UNITY, Voice};
use crate::time::duration;

pub struct Player {
    module: Rc<Module>,
    flow: Option<Flow>,
    row: Row,
    tick: u32,
    /// `None` when it repeats.
    rows_left: Option<u32>,
    channels: Vec<Channel>,
    adlib: Option<Adlib>,
    global_volume: i32,
    /// The gain of a channel at full volume.
    gain: u32,
    frames: u64,
}

impl Player {
    pub fn new(pc: &mut Pc, fm_port: Option<u16>, module: Rc<Module>, repeat: Repeat) -> Player {
        // Unrelated channels add up as the square root of their number.
        let root = ((module.pans.len().max(4) as u32) << 16).isqrt();
        Player {
            flow: Flow::new(&module),
            adlib: fm_port.filter(|_| module.has_fm()).map(|port| Adlib::new(pc, port)),
            row: Row::default(),
            tick: 0,
            rows_left: (repeat == Repeat::Once).then_some(module.rows_played),
            channels: module.pans.iter().map(|&pan| Channel::new(pan)).collect(),
            global_volume: module.global_volume.into(),
            gain: UNITY * 200 / root,
            frames: 0,
            module,
        }
    }

    pub fn voices(&self) -> usize {
        self.module.voices()
    }

    /// Plays a tick on a voice for each channel. Returns its length, or `None` after the last.
    pub fn tick(&mut self, pc: &mut Pc, voices: &mut [Voice], percent: u32) -> Option<u32> {
        let module = &*self.module;
        if self.tick == self.row.ticks {
            if let Some(left) = &mut self.rows_left {
                *left = left.checked_sub(1)?;
            }
            (self.row, self.tick) = (self.flow.as_mut()?.next_row(module), 0);
        }
        let tick =
            Tick { number: self.tick % self.row.speed, repeated: self.tick >= self.row.speed };
        for (channel, cell) in self.channels.iter_mut().zip(self.row.cells(module)) {
            channel.tick(module, cell, tick, &mut self.global_volume);
        }
        let frames = self.row.frames(self.tick);
        let gain = self.gain * self.global_volume as u32 * percent / (64 * 100);
        let (voices, twins) = voices.split_at_mut(self.channels.len());
        for (number, (channel, voice)) in self.channels.iter_mut().zip(&mut *voices).enumerate() {
            channel.sound(module, voice, gain, frames);
            if let (Some(adlib), Some(note)) =
                (&mut self.adlib, channel.fm_note(voice.hertz, self.global_volume))
            {
                adlib.play(pc, number, note, percent);
            }
        }
        for (&channel, twin) in module.surrounded.iter().zip(twins) {
            let voice = &mut voices[channel];
            let sample = voice.sample.as_ref().map(|sample| sample.inverse().clone());
            *twin = Voice { sample, ending: Ending::Loop, gain: 0, pan: RIGHT, ..voice.clone() };
            if self.channels[channel].pan == Pan::Surround {
                (voice.pan, voice.gain, twin.gain) = (0, voice.gain / 2, voice.gain / 2);
            }
        }
        self.tick += 1;
        self.frames += u64::from(frames);
        Some(frames)
    }

    /// Ends the FM notes. Those that are held come back with the next tick.
    pub fn silence(&mut self, pc: &mut Pc) {
        self.adlib.iter_mut().for_each(|adlib| adlib.silence(pc));
    }

    pub fn status(&self) -> Status {
        let meters = self.channels.iter().map(|channel| channel.meter(&self.module)).collect();
        Status { elapsed: duration(self.frames), meters }
    }
}
