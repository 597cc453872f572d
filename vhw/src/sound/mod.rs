//! The sound hardware, as the bus sees it: both 8237s, the cards, the MIDI module, the speaker
//! and the mixer.

mod blaster;
mod bus;
mod dma;
mod fm;
mod gus;
mod midi;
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
use midi::Midi;
pub use mixer::SAMPLE_RATE;
use mixer::{OUTPUT, Track};
use speaker::Speaker;

/// The wiring between the DMA controllers, the cards and the mixer. Times passed in never go
/// back. `ram` is all of system memory from address 0; DMA beyond its end reads FFh.
pub(crate) struct Sound {
    dma: Dma,
    blaster: Option<Box<Blaster>>,
    gus: Option<Box<Gus>>,
    /// Made when its first byte comes.
    midi: Option<Box<Midi>>,
    speaker: Speaker,
    track: Track,
    /// The memory that each card's running transfer may touch.
    watched: [Range<u32>; 2],
    /// What [`Sound::review`] found. The bus asks after every access to any chip.
    next_event: Nanos,
    irq_lines: u16,
}

impl Sound {
    pub fn new(spec: &Spec) -> Sound {
        let mut track = Track::default();
        track.live = true;
        Sound {
            dma: Dma::new(),
            blaster: spec
                .sound_blaster
                .map(|slot| Box::new(Blaster::new(slot, spec.blaster_model))),
            gus: spec.gus.map(|slot| Box::new(Gus::new(slot))),
            midi: None,
            speaker: Speaker::default(),
            track,
            watched: [0..0, 0..0],
            next_event: NEVER,
            irq_lines: 0,
        }
    }

    /// Reads a port that no other device has; FFh if none here has it either.
    pub fn read(&mut self, port: u16, now: Nanos, ram: &mut [u8]) -> u8 {
        self.run(now, ram);
        let value = if let Some(gus) = self.gus.as_mut().filter(|gus| gus.decodes(port)) {
            gus.read(port, now, &mut self.track)
        } else if let Some(blaster) = self.blaster.as_mut().filter(|card| card.decodes(port)) {
            blaster.read(port, now)
        } else {
            self.dma.read(port, self.requests().into_iter().flatten())
        };
        self.review();
        value
    }

    /// Writes a port that no other device has.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos, ram: &mut [u8]) {
        if self.gus.as_mut().is_some_and(|gus| gus.select(port, value)) {
            return;
        }
        self.run(now, ram);
        let track = &mut self.track;
        let sent = if let Some(gus) = self.gus.as_mut().filter(|gus| gus.decodes(port)) {
            gus.write(port, value, now, track)
        } else if let Some(blaster) = self.blaster.as_mut().filter(|card| card.decodes(port)) {
            blaster.write(port, value, now, track)
        } else {
            self.dma.write(port, value);
            None
        };
        if let Some(byte) = sent {
            let midi = self.midi.get_or_insert_with(|| Box::new(Midi::new(now, track)));
            midi.receive(byte, now, track);
        }
        if let Some(blaster) = &mut self.blaster {
            blaster.settle(&mut self.dma.lines(ram));
        }
        for (index, channel) in self.requests().into_iter().enumerate() {
            self.watched[index] = channel.map_or(0..0, |channel| self.dma.reach(channel));
        }
        self.review();
    }

    /// The DMA channel that each card is using.
    fn requests(&self) -> [Option<u8>; 2] {
        [
            self.blaster.as_ref().and_then(|card| card.requesting()),
            self.gus.as_ref().and_then(|card| card.requesting()),
        ]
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

    /// When an interrupt line may next change by itself: later than the last
    /// [`Sound::catch_up`], which the bus calls at that time.
    pub fn next_event(&self) -> Nanos {
        self.next_event
    }

    /// The interrupt lines held high, a bit for each of IRQ 0 to 15.
    pub fn irq_lines(&self) -> u16 {
        self.irq_lines
    }

    fn review(&mut self) {
        let pending = |channel| self.dma.until_terminal_count(channel);
        let blaster = self.blaster.as_ref().map_or(NEVER, |card| card.next_event(pending));
        self.next_event =
            blaster.min(self.gus.as_ref().map_or(NEVER, |card| card.next_event(pending)));
        let line = |irq: Option<u8>| match irq {
            // The AT wires the slots' IRQ 2 pin to the second controller.
            Some(2) => 1 << 9,
            Some(irq) => 1 << (irq & 15),
            None => 0,
        };
        self.irq_lines = line(self.blaster.as_ref().and_then(|card| card.interrupting()))
            | line(self.gus.as_ref().and_then(|card| card.interrupting()));
    }

    /// Brings DMA, timers and interrupt lines up to `now`.
    pub fn catch_up(&mut self, now: Nanos, ram: &mut [u8]) {
        self.run(now, ram);
        self.review();
    }

    fn run(&mut self, now: Nanos, ram: &mut [u8]) {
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

    /// The memory that each card's running transfer may touch.
    #[inline]
    pub fn watched(&self) -> &[Range<u32>; 2] {
        &self.watched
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
        if let Some(midi) = &mut self.midi {
            midi.flush(now, track);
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
        self.midi.iter().for_each(|midi| midi.inspect(voices));
    }
}
