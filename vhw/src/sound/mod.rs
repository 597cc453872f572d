//! The sound hardware, as the bus sees it: both 8237s, the cards, the speaker and the mixer.

mod blaster;
mod dma;
mod gus;
mod mixer;
mod opl;
mod resampler;
mod speaker;
#[cfg(test)]
mod tests;
mod timer;

use std::ops::Range;

use crate::clock::{NEVER, Nanos};
use crate::host::Voice;
use crate::spec::Spec;
use blaster::Blaster;
use dma::Dma;
use gus::Gus;
use mixer::{OUTPUT, Track};
use speaker::Speaker;

/// Stereo samples a second in the machine's output.
pub const SAMPLE_RATE: u32 = 44_100;

/// What a read gives when nothing drives the bus.
const FLOATING: u8 = 0xFF;

/// A card's end of the bus's DMA request and acknowledge lines.
trait DmaLines {
    /// How many bytes `channel` would move before its terminal count; 0 if it would not answer.
    fn until_terminal_count(&self, channel: u8) -> u64;

    /// Asks `channel` for up to `bytes` bytes, an even number on channels 4 to 7, and returns how
    /// many moved. `card`, if given, sees each byte on the bus and may drive it instead.
    fn request(&mut self, channel: u8, bytes: u64, card: Option<&mut dyn FnMut(&mut u8)>) -> u64;
}

/// The wiring between the DMA controllers, the cards and the mixer. Times passed in never go
/// back. `ram` is all of system memory from address 0; DMA beyond its end reads FFh.
pub(crate) struct Sound {
    dma: Dma,
    blaster: Option<Box<Blaster>>,
    gus: Option<Box<Gus>>,
    speaker: Speaker,
    track: Track,
    /// The memory that each card's running transfer may touch.
    watched: [Range<u32>; 2],
}

impl Sound {
    pub fn new(spec: &Spec) -> Sound {
        let mut track = Track::default();
        track.live = true;
        Sound {
            dma: Dma::new(),
            blaster: spec.sound_blaster.map(|slot| Box::new(Blaster::new(slot))),
            gus: spec.gus.map(|slot| Box::new(Gus::new(slot))),
            speaker: Speaker::default(),
            track,
            watched: [0..0, 0..0],
        }
    }

    /// Reads a port that no other device has; FFh if none here has it either.
    pub fn read(&mut self, port: u16, now: Nanos, ram: &mut [u8]) -> u8 {
        self.catch_up(now, ram);
        if let Some(gus) = self.gus.as_mut().filter(|gus| gus.decodes(port)) {
            gus.read(port, now, &mut self.track)
        } else if let Some(blaster) = self.blaster.as_mut().filter(|card| card.decodes(port)) {
            blaster.read(port, now)
        } else {
            self.dma.read(port)
        }
    }

    /// Writes a port that no other device has.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos, ram: &mut [u8]) {
        self.catch_up(now, ram);
        if let Some(gus) = self.gus.as_mut().filter(|gus| gus.decodes(port)) {
            gus.write(port, value, now, &mut self.track);
        } else if let Some(blaster) = self.blaster.as_mut().filter(|card| card.decodes(port)) {
            blaster.write(port, value, now, &mut self.track);
        } else {
            self.dma.write(port, value);
        }
        let channels = [
            self.blaster.as_ref().and_then(|card| card.requesting()),
            self.gus.as_ref().and_then(|card| card.requesting()),
        ];
        self.watched = channels.map(|channel| channel.map_or(0..0, |n| self.dma.reach(n)));
    }

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made. `now` if that is not known.
    pub fn steady_until(&self, port: u16, _mask: u8, now: Nanos) -> Nanos {
        if let Some(gus) = self.gus.as_ref().filter(|gus| gus.decodes(port)) {
            gus.steady_until(port, now).min(self.next_event())
        } else if let Some(blaster) = self.blaster.as_ref().filter(|card| card.decodes(port)) {
            blaster.steady_until(port, now).min(self.next_event())
        } else if Dma::decodes(port) {
            now
        } else {
            NEVER
        }
    }

    /// When an interrupt line may next change by itself. Asked after every port access here
    /// and every [`Sound::catch_up`], and always later than their time.
    pub fn next_event(&self) -> Nanos {
        let pending = |channel| self.dma.until_terminal_count(channel);
        let blaster = self.blaster.as_ref().map_or(NEVER, |card| card.next_event(pending));
        blaster.min(self.gus.as_ref().map_or(NEVER, |card| card.next_event(pending)))
    }

    /// The interrupt lines held high, a bit for each of IRQ 0 to 15.
    pub fn irq_lines(&self) -> u16 {
        let line = |irq: Option<u8>| match irq {
            // The AT wires the slots' IRQ 2 pin to the second controller.
            Some(2) => 1 << 9,
            Some(irq) => 1 << (irq & 15),
            None => 0,
        };
        line(self.blaster.as_ref().and_then(|card| card.interrupting()))
            | line(self.gus.as_ref().and_then(|card| card.interrupting()))
    }

    /// Brings DMA, timers and interrupt lines up to `now`.
    pub fn catch_up(&mut self, now: Nanos, ram: &mut [u8]) {
        let mut lines = self.dma.lines(ram);
        if let Some(blaster) = &mut self.blaster {
            blaster.catch_up(now, &mut lines, &mut self.track);
        }
        if let Some(gus) = &mut self.gus {
            gus.catch_up(now, &mut lines, &mut self.track);
        }
    }

    /// Whether a running DMA transfer may touch these bytes. If so, the bus calls
    /// [`Sound::catch_up`] before it accesses them, and splits at [`Sound::next_transfer`].
    #[inline]
    pub fn watches(&self, address: u32, length: u32) -> bool {
        let end = address.saturating_add(length);
        self.watched.iter().any(|range| address < range.end && range.start < end)
    }

    /// When DMA next touches memory: later than the last [`Sound::catch_up`].
    pub fn next_transfer(&self) -> Nanos {
        let blaster = self.blaster.as_ref().map_or(NEVER, |card| card.next_request());
        blaster.min(self.gus.as_ref().map_or(NEVER, |card| card.next_request()))
    }

    /// The speaker's cone moves in or out. Edges come in order, and all those up to a time
    /// come before [`Sound::mix`] is called for it, but they may lag the other calls' times.
    pub fn speaker_edge(&mut self, time: Nanos, high: bool) {
        self.speaker.edge(time, high, &self.track);
    }

    /// Appends the samples from the last call up to `now`.
    pub fn mix(&mut self, now: Nanos, ram: &mut [u8], out: &mut Vec<[i16; 2]>) {
        self.catch_up(now, ram);
        let track = &mut self.track;
        if let Some(blaster) = &mut self.blaster {
            blaster.flush(now, track);
        }
        if let Some(gus) = &mut self.gus {
            gus.flush(now, track);
        }
        let due = OUTPUT.ticks_at(now);
        self.speaker.flush(due, track);
        track.emit(due, out);
    }

    /// Whether sound is synthesised; if not, [`Sound::mix`] appends nothing. Nothing that a
    /// program can read depends on it. Changed only just after a mix.
    pub fn set_synthesis(&mut self, on: bool) {
        self.track.live = on;
    }

    pub fn inspect(&self, voices: &mut Vec<Voice>) {
        self.blaster.iter().for_each(|card| card.inspect(voices));
        self.gus.iter().for_each(|card| card.inspect(voices));
    }
}
