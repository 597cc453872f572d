//! The Gravis UltraSound: a GF1 wavetable synthesiser with 1 MB of DRAM.
//!
//! Names follow the *UltraSound Lowlevel ToolKit* 2.22, chapter 2.
//!
//! | base + | read | write |
//! |---|---|---|
//! | 0 | | mix control |
//! | 6 | interrupt status | |
//! | 8, 9 | timer status | AdLib-style timer control |
//! | B, F | | interrupt and DMA latches, and which is meant |
//! | 100, 101 | MIDI status | a MIDI byte to 101 |
//! | 102, 103 | voice and register selected | the same |
//! | 104, 105 | register, low and high byte | the same; the high byte completes a write |
//! | 107 | DRAM | DRAM |
//!
//! The machine starts with the card running and its line out on, as ULTRINIT leaves it.
//!
//! Not emulated: recording, MIDI's input and interrupt, the second interrupt and DMA latches, the
//! joystick trim, the Sound Blaster emulation ports, later boards' mixer and codec, and the GF1's
//! habit of undoing a write to a register that it is changing itself.

mod dram;
mod dram_dma;
mod sweep;
mod synth;
mod voice;

use bitflags::bitflags;

use super::bus::{DmaLines, FLOATING};
use super::mixer::Track;
use super::timer::Timers;
use crate::clock::{NEVER, Nanos};
use crate::spec::Slot;
use dram_dma::DramDma;
use synth::{Pending, Synth};

const MIX_CONTROL: u16 = 0x000;
const IRQ_STATUS: u16 = 0x006;
const TIMER_SELECT: u16 = 0x008;
const TIMER_DATA: u16 = 0x009;
const ADLIB_COMMAND: u16 = 0x00A;
const LATCHES: u16 = 0x00B;
const REGISTER_CONTROLS: u16 = 0x00F;
const MIDI_STATUS: u16 = 0x100;
const MIDI_DATA: u16 = 0x101;
const VOICE_SELECT: u16 = 0x102;
const REGISTER_SELECT: u16 = 0x103;
const DATA_LOW: u16 = 0x104;
const DATA_HIGH: u16 = 0x105;
const DRAM: u16 = 0x107;

const ACTIVE_VOICES: u8 = 0x0E;
const DMA_CONTROL: u8 = 0x41;
const DMA_ADDRESS: u8 = 0x42;
const DRAM_LOW: u8 = 0x43;
const DRAM_HIGH: u8 = 0x44;
const TIMER_CONTROL: u8 = 0x45;
const TIMER_1: u8 = 0x46;
const TIMER_2: u8 = 0x47;
const RESET: u8 = 0x4C;
const READ_VOICE: u8 = 0x80;
const READ_ACTIVE_VOICES: u8 = 0x8E;
const IRQ_SOURCE: u8 = 0x8F;

/// The MIDI port's 6850 with nothing received, and room for a byte to send.
const TRANSMITTER_EMPTY: u8 = 0x02;
/// What port 2X8h must hold for 2X9h to control the timers.
const ADLIB_TIMER_REGISTER: u8 = 0x04;
const IRQS: [Option<u8>; 8] =
    [None, Some(2), Some(5), Some(3), Some(7), Some(11), Some(12), Some(15)];
const CHANNELS: [Option<u8>; 8] = [None, Some(1), Some(3), Some(5), Some(6), Some(7), None, None];

bitflags! {
    /// Port 2X0h.
    #[derive(Clone, Copy)]
    struct Mix: u8 {
        const LINE_OUT_OFF = 0x02;
        const LATCHES_ON = 0x08;
        const SELECT_IRQ_LATCH = 0x40;
    }

    /// Register 4Ch.
    #[derive(Clone, Copy)]
    struct Reset: u8 {
        const RUN = 0x01;
        const DAC = 0x02;
        const MASTER_IRQ = 0x04;
    }

    /// Port 2X6h. Register 45h enables the timers' interrupts with the same bits.
    #[derive(Clone, Copy)]
    struct Status: u8 {
        const TIMER_1 = 0x04;
        const TIMER_2 = 0x08;
        const WAVE = 0x20;
        const RAMP = 0x40;
        const DMA = 0x80;
    }
}

const TIMER_BITS: [Status; 2] = [Status::TIMER_1, Status::TIMER_2];

pub struct Gus {
    base: u16,
    irq: Option<u8>,
    mix: Mix,
    reset: Reset,
    register_controls: u8,
    voice: u8,
    register: u8,
    data_low: u8,
    dram_address: u32,
    synth: Synth,
    dma: DramDma,
    timers: Timers,
    timer_select: u8,
    timer_control: Status,
    timer_irqs: Status,
}

impl Gus {
    pub fn new(slot: Slot) -> Gus {
        Gus {
            base: slot.base,
            irq: Some(slot.irq),
            mix: Mix::LATCHES_ON,
            reset: Reset::all(),
            register_controls: 0,
            voice: 0,
            register: 0,
            data_low: 0,
            dram_address: 0,
            synth: Synth::new(),
            dma: DramDma::new(Some(3)),
            timers: Timers::new(),
            timer_select: 0,
            timer_control: Status::empty(),
            timer_irqs: Status::empty(),
        }
    }

    #[inline]
    pub fn decodes(&self, port: u16) -> bool {
        matches!(port.wrapping_sub(self.base), 0..=0xF | 0x100..=DRAM)
    }

    #[inline]
    fn status(&self) -> Status {
        let (mut status, voices) = (self.timer_irqs, self.synth.pending(u32::MAX));
        status.set(Status::WAVE, voices.contains(Pending::WAVE));
        status.set(Status::RAMP, voices.contains(Pending::RAMP));
        status.set(Status::DMA, self.dma.irq_pending);
        status
    }

    pub fn read(&mut self, port: u16, now: Nanos, track: &mut Track) -> u8 {
        match port.wrapping_sub(self.base) {
            IRQ_STATUS => self.status().bits(),
            TIMER_SELECT => {
                let pending = |timer| u8::from(self.timer_irqs.contains(timer));
                self.timers.status() | pending(Status::TIMER_1) << 2 | pending(Status::TIMER_2) << 1
            }
            ADLIB_COMMAND => self.timer_select,
            MIDI_STATUS => TRANSMITTER_EMPTY,
            VOICE_SELECT => self.voice,
            REGISTER_SELECT => self.register,
            DATA_LOW => self.read_word(now, track) as u8,
            DATA_HIGH => match self.register {
                DMA_CONTROL => self.dma.read_control(),
                IRQ_SOURCE => self.synth.acknowledge(now, track),
                _ => (self.read_word(now, track) >> 8) as u8,
            },
            DRAM => self.synth.dram[self.dram_address as usize],
            _ => FLOATING,
        }
    }

    /// The selected register, unless reading it has an effect. Bytes are in the high half.
    fn read_word(&mut self, now: Nanos, track: &mut Track) -> u16 {
        let byte = match self.register {
            register @ READ_VOICE..READ_ACTIVE_VOICES => {
                let register = register - READ_VOICE;
                return self.synth.with_voice(self.voice, now, track, |voice| voice.read(register));
            }
            DMA_ADDRESS => return self.dma.paragraph(),
            DRAM_LOW => return self.dram_address as u16,
            DRAM_HIGH => (self.dram_address >> 16) as u8,
            READ_ACTIVE_VOICES => 0xC0 | (self.synth.active() - 1) as u8,
            TIMER_CONTROL => self.timer_control.bits(),
            RESET => self.reset.bits(),
            _ => 0,
        };
        u16::from(byte) << 8
    }

    /// Takes a write that only prepares for another, as most do, and says whether it was one.
    #[inline]
    pub fn select(&mut self, port: u16, value: u8) -> bool {
        match port.wrapping_sub(self.base) {
            VOICE_SELECT => self.voice = value % 32,
            REGISTER_SELECT => (self.register, self.data_low) = (value, 0),
            DATA_LOW => self.data_low = value,
            _ => return false,
        }
        true
    }

    /// Takes any other write. Returns the byte that goes out on the MIDI cable, if one does.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos, track: &mut Track) -> Option<u8> {
        match port.wrapping_sub(self.base) {
            MIDI_DATA => return Some(value),
            MIX_CONTROL => {
                self.mix = Mix::from_bits_truncate(value);
                self.connect_output(now, track);
            }
            TIMER_SELECT => self.timer_select = value,
            TIMER_DATA if self.timer_select == ADLIB_TIMER_REGISTER => {
                self.timers.write_control(value, now);
            }
            LATCHES if self.register_controls != 0 => {}
            LATCHES if self.mix.contains(Mix::SELECT_IRQ_LATCH) => {
                self.irq = IRQS[usize::from(value & 7)];
            }
            LATCHES => self.dma.channel = CHANNELS[usize::from(value & 7)],
            REGISTER_CONTROLS => self.register_controls = value & 7,
            DATA_HIGH => self.write_register(value, now, track),
            DRAM => {
                self.synth.run_all(now, track);
                self.synth.dram[self.dram_address as usize] = value;
            }
            _ => {}
        }
        None
    }

    fn write_register(&mut self, byte: u8, now: Nanos, track: &mut Track) {
        let word = u16::from_le_bytes([self.data_low, byte]);
        match self.register {
            register @ ..ACTIVE_VOICES => {
                self.synth.with_voice(self.voice, now, track, |voice| voice.write(register, word));
            }
            ACTIVE_VOICES => self.synth.set_active(u64::from(byte % 32) + 1, now, track),
            DMA_CONTROL => self.dma.write_control(byte, now),
            DMA_ADDRESS => self.dma.set_paragraph(word),
            DRAM_LOW => self.dram_address = self.dram_address & 0xF_0000 | u32::from(word),
            DRAM_HIGH => {
                self.dram_address = self.dram_address & 0xFFFF | u32::from(byte & 15) << 16
            }
            TIMER_CONTROL => {
                self.timer_control = Status::from_bits_retain(byte);
                self.timer_irqs &= self.timer_control;
            }
            TIMER_1 => self.timers.presets[0] = byte,
            TIMER_2 => self.timers.presets[1] = byte,
            RESET => {
                self.reset = Reset::from_bits_truncate(byte);
                if !self.reset.contains(Reset::RUN) {
                    self.reset = Reset::empty();
                    self.synth.reset(now, track);
                    self.dma = DramDma::new(self.dma.channel);
                    self.timers = Timers::new();
                    (self.timer_control, self.timer_irqs) = (Status::empty(), Status::empty());
                }
                self.connect_output(now, track);
            }
            _ => {}
        }
    }

    fn connect_output(&mut self, now: Nanos, track: &mut Track) {
        self.synth.flush(now, track);
        self.synth.heard = self.reset.contains(Reset::DAC) && !self.mix.contains(Mix::LINE_OUT_OFF);
    }

    /// When a read of `port` may next differ, interrupts apart.
    pub fn steady_until(&self, port: u16, now: Nanos) -> Nanos {
        match port.wrapping_sub(self.base) {
            TIMER_SELECT => self.timers.overflows().into_iter().fold(NEVER, Nanos::min),
            DATA_LOW | DATA_HIGH if (READ_VOICE..IRQ_SOURCE).contains(&self.register) => {
                self.synth.next_frame(now)
            }
            DATA_HIGH | DRAM => now,
            _ => NEVER,
        }
    }

    #[inline]
    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        if self.dma.is_enabled() {
            self.transfer(now, dma, track);
        }
        for (overflowed, bit) in self.timers.catch_up(now).into_iter().zip(TIMER_BITS) {
            if overflowed {
                self.timer_irqs |= bit & self.timer_control;
            }
        }
        self.synth.catch_up(now, track);
    }

    /// A voice may be playing the very bytes that arrive, so while any can be heard, the transfer
    /// and the voices take turns a frame at a time.
    fn transfer(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        while track.live
            && self.dma.time() < now
            && self.dma.requesting().is_some_and(|channel| dma.until_terminal_count(channel) > 0)
            && self.synth.is_audible()
        {
            self.synth.run_all(self.dma.time(), track);
            let end = self.synth.next_frame(self.dma.time()).min(now);
            self.dma.catch_up(end, dma, &mut self.synth.dram);
        }
        self.dma.catch_up(now, dma, &mut self.synth.dram);
    }

    /// Adds the samples up to `now`, to which the card has caught up.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.synth.flush(now, track);
    }

    /// The interrupt line held high.
    #[inline]
    pub fn interrupting(&self) -> Option<u8> {
        let mut status = self.status();
        if !self.reset.contains(Reset::MASTER_IRQ) {
            status -= Status::WAVE | Status::RAMP;
        }
        self.irq.filter(|_| !status.is_empty() && self.mix.contains(Mix::LATCHES_ON))
    }

    /// The DMA channel in use.
    pub fn requesting(&self) -> Option<u8> {
        self.dma.requesting()
    }

    /// When DMA next moves a byte.
    pub fn next_request(&self) -> Nanos {
        self.dma.time_after(1)
    }

    /// When the interrupt status next changes, given what each DMA channel has left.
    #[inline]
    pub fn next_event(&self, pending: impl Fn(u8) -> u64) -> Nanos {
        let armed = self.timer_control - self.timer_irqs;
        let timer = |n: usize| {
            if armed.contains(TIMER_BITS[n]) { self.timers.overflows()[n] } else { NEVER }
        };
        let dma = self.requesting().map_or(NEVER, |channel| self.dma.time_after(pending(channel)));
        timer(0).min(timer(1)).min(dma).min(self.synth.next_interrupt())
    }

    pub fn inspect(&self, voices: &mut Vec<crate::host::Voice>) {
        self.synth.inspect(voices);
    }
}
