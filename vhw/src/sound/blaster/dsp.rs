//! The DSP, version 4.05: its command set.
//!
//! A command is a byte and up to three arguments, and some queue a reply. Commands 14h-91h are the
//! older cards' 8-bit mono transfers; Bxh and Cxh start any transfer. The speaker switch only reads
//! back, as on every 4.xx DSP.
//!
//! Not emulated: the time that a command or a reset takes, MIDI, and the undocumented commands.
//! ADPCM transfers keep time but are silent, and recording gives silence.

use std::collections::VecDeque;

use bitflags::bitflags;

use super::transfer::{Format, Pace, Transfer};
use crate::clock::{Nanos, Rate};
use crate::sound::mixer::Track;
use crate::sound::resampler::{FRACTION, Resampler};
use crate::sound::{DmaLines, SAMPLE_RATE};

const READY: u8 = 0xAA;
const VERSION: [u8; 2] = [4, 5];
const NOTICE: &[u8] = b"COPYRIGHT (C) CREATIVE TECHNOLOGY LTD, 1992.\0";
const REPLY_CAPACITY: usize = 64;
const PLACES: Rate = Rate::new((SAMPLE_RATE as u64) << FRACTION, 1);

bitflags! {
    /// Interrupts not yet acknowledged, as mixer register 82h shows them.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Interrupts: u8 {
        const EIGHT_BIT = 0x01;
        const SIXTEEN_BIT = 0x02;
    }
}

/// How many bytes follow a command.
fn arguments(command: u8) -> usize {
    match command {
        0x10 | 0x38 | 0x40 | 0xE0 | 0xE2 | 0xE4 => 1,
        0x14 | 0x16 | 0x17 | 0x24 | 0x41 | 0x42 | 0x48 | 0x74..=0x77 | 0x80 => 2,
        0xB0..=0xCF => 3,
        _ => 0,
    }
}

pub struct Dsp {
    pub interrupts: Interrupts,
    pub dac: Resampler,
    in_reset: bool,
    command: [u8; 4],
    received: usize,
    replies: VecDeque<u8>,
    last_reply: u8,
    test_register: u8,
    speaker: bool,
    pace: Pace,
    /// One less than the block length, for commands that do not give their own.
    block: u16,
    transfer: Option<Transfer>,
    paused: bool,
}

impl Dsp {
    pub fn new() -> Dsp {
        Dsp {
            interrupts: Interrupts::empty(),
            dac: Resampler::new(),
            in_reset: false,
            command: [0; 4],
            received: 0,
            replies: VecDeque::new(),
            last_reply: READY,
            test_register: 0,
            speaker: false,
            pace: Pace::from_rate(22_050),
            block: 0x7FF,
            transfer: None,
            paused: false,
        }
    }

    pub fn write_reset(&mut self, value: u8) {
        if value & 1 != 0 {
            let dac = std::mem::replace(&mut self.dac, Resampler::new());
            *self = Dsp { dac, in_reset: true, test_register: self.test_register, ..Dsp::new() };
        } else if std::mem::take(&mut self.in_reset) {
            self.reply(&[READY]);
        }
    }

    pub fn has_reply(&self) -> bool {
        !self.replies.is_empty()
    }

    pub fn read(&mut self) -> u8 {
        self.last_reply = self.replies.pop_front().unwrap_or(self.last_reply);
        self.last_reply
    }

    fn reply(&mut self, bytes: &[u8]) {
        self.replies.extend(bytes);
        self.replies.truncate(REPLY_CAPACITY);
    }

    /// Takes a byte of a command. `channels` are the DMA channels for 8-bit and 16-bit sound.
    pub fn write(&mut self, value: u8, channels: [Option<u8>; 2], now: Nanos, track: &mut Track) {
        if self.in_reset {
            return;
        }
        self.command[self.received] = value;
        self.received += 1;
        if self.received <= arguments(self.command[0]) {
            return;
        }
        self.received = 0;
        if let Some((format, length)) = self.transfer_command() {
            let channel = channels[usize::from(format.contains(Format::SIXTEEN_BIT))];
            self.transfer = Some(Transfer::new(format, length, channel, self.pace, now));
            self.paused = false;
        } else {
            self.execute(now, track);
        }
    }

    /// The format and the length less one of the transfer that the command starts, if it does.
    fn transfer_command(&self) -> Option<(Format, u16)> {
        let [command, first, second, third] = self.command;
        let length = u16::from_le_bytes([first, second]);
        Some(match command {
            0x14 => (Format::empty(), length),
            0x24 => (Format::INPUT, length),
            0x1C | 0x90 => (Format::AUTO_INIT, self.block),
            0x2C | 0x98 => (Format::AUTO_INIT | Format::INPUT, self.block),
            0x91 => (Format::empty(), self.block),
            0x99 => (Format::INPUT, self.block),
            0x16 | 0x17 => (Format::ADPCM_2, length),
            0x74 | 0x75 => (Format::ADPCM_4, length),
            0x76 | 0x77 => (Format::ADPCM_3, length),
            0x1F => (Format::ADPCM_2 | Format::AUTO_INIT, self.block),
            0x7D => (Format::ADPCM_4 | Format::AUTO_INIT, self.block),
            0x7F => (Format::ADPCM_3 | Format::AUTO_INIT, self.block),
            0x80 => (Format::SILENCE, length),
            0xB0..=0xCF => {
                let mut format = Format::from_bits_truncate(command.into())
                    & (Format::AUTO_INIT | Format::INPUT)
                    | Format::from_bits_truncate(first.into()) & (Format::SIGNED | Format::STEREO);
                format.set(Format::SIXTEEN_BIT, command < 0xC0);
                (format, u16::from_le_bytes([second, third]))
            }
            _ => return None,
        })
    }

    fn execute(&mut self, now: Nanos, track: &mut Track) {
        let [command, first, second, _] = self.command;
        let width = self.transfer.as_ref().map(Transfer::interrupt);
        let (eight, sixteen) = (Some(Interrupts::EIGHT_BIT), Some(Interrupts::SIXTEEN_BIT));
        match command {
            0x10 => self.direct(first, now, track),
            0x20 => self.reply(&[0x80]),
            0x40 => self.set_pace(Pace::from_time_constant(first), now),
            0x41 | 0x42 => self.set_pace(Pace::from_rate(u16::from_be_bytes([first, second])), now),
            0x45 if width == eight => self.set_auto_init(true),
            0x47 if width == sixteen => self.set_auto_init(true),
            0x48 => self.block = u16::from_le_bytes([first, second]),
            0xD0 if width == eight => self.paused = true,
            0xD5 if width == sixteen => self.paused = true,
            0xD4 if width == eight => self.resume(now),
            0xD6 if width == sixteen => self.resume(now),
            0xD1 => self.speaker = true,
            0xD3 => self.speaker = false,
            0xD8 => self.reply(&[if self.speaker { 0xFF } else { 0x00 }]),
            0xD9 if width == sixteen => self.set_auto_init(false),
            0xDA if width == eight => self.set_auto_init(false),
            0xE0 => self.reply(&[!first]),
            0xE1 => self.reply(&VERSION),
            0xE3 => self.reply(NOTICE),
            0xE4 => self.test_register = first,
            0xE8 => self.reply(&[self.test_register]),
            0xF2 => self.interrupts |= Interrupts::EIGHT_BIT,
            0xF3 => self.interrupts |= Interrupts::SIXTEEN_BIT,
            _ => {}
        }
    }

    /// The program paces direct output, so each sample is taken to last as long as the one before.
    fn direct(&mut self, sample: u8, now: Nanos, track: &mut Track) {
        let place = PLACES.ticks_at(now);
        let period = self.dac.idle_for(place).clamp(1 << (FRACTION - 4), 16 << FRACTION);
        self.dac.push(place, [(i32::from(sample) - 0x80) << 8; 2], track);
        self.dac.set_period(period);
    }

    fn set_pace(&mut self, pace: Pace, now: Nanos) {
        let changed = std::mem::replace(&mut self.pace, pace) != pace;
        if let Some(transfer) = self.transfer.as_mut().filter(|_| changed) {
            transfer.restart_clock(pace, now);
        }
    }

    fn resume(&mut self, now: Nanos) {
        if let Some(transfer) = self.transfer.as_mut().filter(|_| std::mem::take(&mut self.paused))
        {
            transfer.restart_clock(self.pace, now);
        }
    }

    fn set_auto_init(&mut self, on: bool) {
        if let Some(transfer) = &mut self.transfer {
            transfer.format.set(Format::AUTO_INIT, on);
        }
    }

    /// The transfer, unless it is paused.
    #[inline]
    pub fn running(&self) -> Option<&Transfer> {
        self.transfer.as_ref().filter(|_| !self.paused)
    }

    /// Runs the transfer, which is not paused, up to `now`.
    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        let Some(transfer) = &mut self.transfer else { return };
        if transfer.run(now, dma, &mut self.dac, track) {
            self.interrupts |= transfer.interrupt();
            if !transfer.format.contains(Format::AUTO_INIT) {
                self.transfer = None;
            }
        }
    }
}
