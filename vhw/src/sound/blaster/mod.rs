//! The Creative Sound Blaster: a DSP, a mixer and an FM chip behind sixteen ports.
//!
//! Names follow Creative's *Sound Blaster Series Hardware Programming Guide*.
//!
//! | model | DSP | mixer | FM | MIDI |
//! |---|---|---|---|---|
//! | 2.0 | 2.01 | none | OPL2 | through the DSP |
//! | Pro 2 | 3.02 | CT1345 | OPL3 | through the DSP |
//! | 16 | 4.05 | CT1745 | OPL3 | also an MPU-401 |
//!
//! | base + | read | write |
//! |---|---|---|
//! | 8-9 (and 388h-389h) | FM status | FM address and data |
//! | 0-3 (and 388h-38Bh) | the same, of an OPL3 | the same, for both banks |
//! | 4, 5 | mixer data | mixer address, data |
//! | 6 | | DSP reset |
//! | A | DSP data | |
//! | C | write-buffer status | DSP command or data |
//! | E | read-buffer status; acknowledges the 8-bit interrupt | |
//! | F | acknowledges the 16-bit interrupt | |
//!
//! Not emulated: the CD-ROM interface, and the optional C/MS chips and signal processor.

mod adpcm;
mod ct1345;
mod ct1745;
mod dac;
mod dsp;
mod format;
mod mpu401;
mod transfer;

use super::bus::{DmaLines, FLOATING};
use super::mixer::{OUTPUT, Track, UNITY};
use super::opl::Opl;
use crate::clock::{NEVER, Nanos};
use crate::host::Voice;
use crate::spec::{BlasterModel, Slot};
use ct1345::Ct1345;
use ct1745::Ct1745;
use dsp::{Dsp, Interrupts};
use format::Sides;
use mpu401::Mpu401;

const ADLIB: u16 = 0x388;
const MIXER_ADDRESS: u16 = 0x4;
const MIXER_DATA: u16 = 0x5;
const RESET: u16 = 0x6;
const READ_DATA: u16 = 0xA;
const WRITE: u16 = 0xC;
const READ_STATUS: u16 = 0xE;
const ACKNOWLEDGE_16: u16 = 0xF;

/// A status port, of which only bit 7 is driven.
fn status(set: bool) -> u8 {
    0x7F | u8::from(set) << 7
}

enum Mixer {
    None,
    Pro(Ct1345),
    Sb16(Box<Ct1745>),
}

/// The chip that a port leads to, and which of its ports that is.
enum Port {
    Fm(u16),
    Mpu401,
    Own(u16),
}

pub struct Blaster {
    base: u16,
    irq: Option<u8>,
    dsp: Dsp,
    mixer: Mixer,
    mixer_address: u8,
    /// The mixer's gain for the DSP.
    voice_gain: [i32; 2],
    opl: Opl,
    mpu: Mpu401,
}

impl Blaster {
    pub fn new(slot: Slot, model: BlasterModel) -> Blaster {
        let (mixer, opl) = match model {
            BlasterModel::Sb2 => (Mixer::None, Opl::opl2()),
            BlasterModel::Pro => (Mixer::Pro(Ct1345::new()), Opl::opl3()),
            BlasterModel::Sb16 => (Mixer::Sb16(Box::new(Ct1745::new(slot.irq))), Opl::opl3()),
        };
        Blaster {
            base: slot.base,
            irq: Some(slot.irq),
            dsp: Dsp::new(model),
            mixer,
            mixer_address: 0,
            voice_gain: [UNITY; 2],
            opl,
            mpu: Mpu401::default(),
        }
    }

    #[inline]
    fn decode(&self, port: u16) -> Option<Port> {
        let opl3 = !matches!(self.mixer, Mixer::None);
        match (port.wrapping_sub(self.base), port.wrapping_sub(ADLIB)) {
            (_, offset @ 0..2) => Some(Port::Fm(offset)),
            (offset @ 0..4, _) | (_, offset @ 2..4) => opl3.then_some(Port::Fm(offset)),
            (offset @ (8 | 9), _) => Some(Port::Fm(offset & 1)),
            (offset @ ..16, _) => Some(Port::Own(offset)),
            _ if port & !1 == mpu401::BASE => {
                matches!(self.mixer, Mixer::Sb16(_)).then_some(Port::Mpu401)
            }
            _ => None,
        }
    }

    pub fn decodes(&self, port: u16) -> bool {
        self.decode(port).is_some()
    }

    fn interrupts(&self) -> Interrupts {
        let mut interrupts = self.dsp.interrupts;
        interrupts.set(Interrupts::MPU_401, self.mpu.interrupting());
        interrupts
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        match (self.decode(port), &self.mixer) {
            (Some(Port::Fm(offset)), _) => self.opl.read(offset, now),
            (Some(Port::Mpu401), _) => self.mpu.read(port),
            (Some(Port::Own(MIXER_ADDRESS)), Mixer::Sb16(_)) => self.mixer_address,
            (Some(Port::Own(MIXER_DATA)), Mixer::Pro(mixer)) => mixer.read(self.mixer_address),
            (Some(Port::Own(MIXER_DATA)), Mixer::Sb16(mixer)) => {
                mixer.read(self.mixer_address, self.interrupts().bits())
            }
            (Some(Port::Own(READ_DATA)), _) => self.dsp.read(),
            (Some(Port::Own(WRITE)), _) => status(self.dsp.busy(now).0),
            (Some(Port::Own(READ_STATUS)), _) => {
                self.dsp.interrupts -= Interrupts::EIGHT_BIT;
                status(self.dsp.has_reply())
            }
            (Some(Port::Own(ACKNOWLEDGE_16)), _) => {
                self.dsp.interrupts -= Interrupts::SIXTEEN_BIT;
                FLOATING
            }
            _ => FLOATING,
        }
    }

    /// Returns the byte that goes out on the MIDI cable, if one does.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos, track: &mut Track) -> Option<u8> {
        let mut midi = None;
        match self.decode(port)? {
            Port::Fm(offset) => self.opl.write(offset, value, now, track),
            Port::Mpu401 => midi = self.mpu.write(port, value),
            Port::Own(MIXER_ADDRESS) => self.mixer_address = value,
            Port::Own(MIXER_DATA) => self.write_mixer(value, now, track),
            Port::Own(RESET) => self.dsp.write_reset(value),
            Port::Own(WRITE) => midi = self.dsp.write(value, now, track),
            Port::Own(_) => {}
        }
        self.dsp.decoder.dac.gain = if self.dsp.is_muted() { [0; 2] } else { self.voice_gain };
        midi
    }

    fn write_mixer(&mut self, value: u8, now: Nanos, track: &Track) {
        self.opl.fm.run(now, track);
        [self.voice_gain, self.opl.fm.gain] = match &mut self.mixer {
            Mixer::None => return,
            Mixer::Pro(mixer) => {
                mixer.write(self.mixer_address, value);
                if let Some(stereo) = mixer.switched(self.mixer_address) {
                    self.dsp.decoder.sides = stereo.then(Sides::new);
                }
                mixer.gains()
            }
            Mixer::Sb16(mixer) => {
                mixer.write(self.mixer_address, value);
                self.irq = mixer.irq();
                self.dsp.channels = mixer.dma_channels();
                mixer.gains()
            }
        };
    }

    /// When a read of `port` may next differ, interrupts apart.
    pub fn steady_until(&self, port: u16, now: Nanos) -> Nanos {
        match self.decode(port) {
            Some(Port::Fm(_)) => self.opl.steady_until(),
            Some(Port::Own(READ_DATA)) => now,
            Some(Port::Own(WRITE)) => self.dsp.busy(now).1,
            _ => NEVER,
        }
    }

    #[inline]
    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        self.dsp.catch_up(now, dma, track);
    }

    /// After a write to the card or to the DMA controllers.
    #[inline]
    pub fn settle(&mut self, dma: &mut impl DmaLines) {
        self.dsp.deliver_answer(dma);
    }

    /// Adds the samples up to `now`, to which the card has caught up.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.dsp.decoder.dac.flush(OUTPUT.ticks_at(now), track);
        self.opl.fm.flush(now, track);
    }

    /// The interrupt line held high.
    pub fn interrupting(&self) -> Option<u8> {
        self.irq.filter(|_| !self.interrupts().is_empty())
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
        self.opl.fm.inspect("OPL", voices);
    }
}
