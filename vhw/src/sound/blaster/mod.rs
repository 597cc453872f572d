//! The Creative Sound Blaster 16: a DSP, a CT1745 mixer and an OPL3 behind sixteen ports.
//!
//! Names follow Creative's *Sound Blaster Series Hardware Programming Guide*.
//!
//! | base + | read | write |
//! |---|---|---|
//! | 0-3, 8-9 (and 388h-38Bh) | FM status | FM address and data |
//! | 4, 5 | mixer data | mixer address, data |
//! | 6 | | DSP reset |
//! | A | DSP data | |
//! | C | write-buffer status | DSP command or data |
//! | E | read-buffer status; acknowledges the 8-bit interrupt | |
//! | F | acknowledges the 16-bit interrupt | |
//!
//! Not emulated: the MPU-401, the CD-ROM interface and the ASP.

mod ct1745;
mod dsp;
mod transfer;

use super::mixer::{OUTPUT, Track};
use super::opl::Opl;
use super::{DmaLines, FLOATING};
use crate::clock::{NEVER, Nanos};
use crate::host::Voice;
use crate::spec::Slot;
use ct1745::{Ct1745, Source};
use dsp::{Dsp, Interrupts};

const ADLIB: u16 = 0x388;
const MIXER_ADDRESS: u16 = 0x4;
const MIXER_DATA: u16 = 0x5;
const RESET: u16 = 0x6;
const READ_DATA: u16 = 0xA;
const WRITE: u16 = 0xC;
const READ_STATUS: u16 = 0xE;
const ACKNOWLEDGE_16: u16 = 0xF;

/// A status port with bit 7 clear: the DSP can take a byte, or has none to give.
const STATUS_CLEAR: u8 = 0x7F;

pub struct Blaster {
    base: u16,
    dsp: Dsp,
    mixer: Ct1745,
    opl: Opl,
}

impl Blaster {
    pub fn new(slot: Slot) -> Blaster {
        Blaster { base: slot.base, dsp: Dsp::new(), mixer: Ct1745::new(slot.irq), opl: Opl::new() }
    }

    pub fn decodes(&self, port: u16) -> bool {
        port.wrapping_sub(self.base) < 16 || port & !3 == ADLIB
    }

    fn offset(&self, port: u16) -> u16 {
        if port & !3 == ADLIB { port & 3 } else { port - self.base }
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        match self.offset(port) {
            offset @ (0..=3 | 8 | 9) => self.opl.read(offset, now),
            MIXER_ADDRESS => self.mixer.address,
            MIXER_DATA => self.mixer.read(self.dsp.interrupts.bits()),
            READ_DATA => self.dsp.read(),
            WRITE => STATUS_CLEAR,
            READ_STATUS => {
                self.dsp.interrupts -= Interrupts::EIGHT_BIT;
                if self.dsp.has_reply() { FLOATING } else { STATUS_CLEAR }
            }
            ACKNOWLEDGE_16 => {
                self.dsp.interrupts -= Interrupts::SIXTEEN_BIT;
                FLOATING
            }
            _ => FLOATING,
        }
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos, track: &mut Track) {
        match self.offset(port) {
            offset @ (0..=3 | 8 | 9) => self.opl.write(offset, value, now, track),
            MIXER_ADDRESS => self.mixer.address = value,
            MIXER_DATA => {
                self.flush(now, track);
                self.mixer.write(value);
                self.dsp.dac.gain = self.mixer.gain(Source::Voice);
                self.opl.gain = self.mixer.gain(Source::Midi);
            }
            RESET => self.dsp.write_reset(value),
            WRITE => self.dsp.write(value, self.mixer.dma_channels(), now, track),
            _ => {}
        }
    }

    /// When a read of `port` may next differ, interrupts apart.
    pub fn steady_until(&self, port: u16, now: Nanos) -> Nanos {
        match self.offset(port) {
            0..=3 | 8 | 9 => self.opl.steady_until(),
            READ_DATA => now,
            _ => NEVER,
        }
    }

    #[inline]
    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        if now >= self.next_request() {
            self.dsp.catch_up(now, dma, track);
        }
    }

    /// Adds the samples up to `now`, to which the card has caught up.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.dsp.dac.flush(OUTPUT.ticks_at(now), track);
        self.opl.flush(now, track);
    }

    /// The interrupt line held high.
    pub fn interrupting(&self) -> Option<u8> {
        self.mixer.irq().filter(|_| !self.dsp.interrupts.is_empty())
    }

    /// The DMA channel in use.
    pub fn requesting(&self) -> Option<u8> {
        self.dsp.running().and_then(|transfer| transfer.channel())
    }

    /// When the next sample is due.
    #[inline]
    pub fn next_request(&self) -> Nanos {
        self.dsp.running().map_or(NEVER, |transfer| transfer.next_frame())
    }

    /// The earliest that the block can end, given what each DMA channel has left.
    pub fn next_event(&self, pending: impl Fn(u8) -> u64) -> Nanos {
        let starved = self.requesting().is_some_and(|channel| pending(channel) == 0);
        self.dsp.running().filter(|_| !starved).map_or(NEVER, |transfer| transfer.block_end())
    }

    pub fn inspect(&self, voices: &mut Vec<Voice>) {
        let voice = |detail| Voice { name: "DSP".into(), level: 255, detail };
        voices.extend(self.dsp.running().map(|transfer| voice(transfer.describe())));
        self.opl.inspect(voices);
    }
}
