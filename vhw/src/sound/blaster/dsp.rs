//! The DSP, an 8051 microcontroller: its command set, in versions 2.01, 3.02 and 4.05.
//!
//! A command is a byte and up to three arguments, and some queue a reply. Commands 14h-99h start
//! 8-bit transfers; on the 16, Bxh and Cxh start any. Those that Creative's guide leaves out follow
//! the published disassemblies of the firmware.
//!
//! The older DSPs mute their output until the speaker is turned on, and take no commands during a
//! high-speed transfer. A reset ends that, or MIDI's UART mode, and keeps the settings.
//!
//! Not emulated: the time that a command or a reset takes, the test tone F0h, the checksum F4h,
//! and the 16's playing of two transfers at once. Recording gives silence.

use std::collections::VecDeque;

use bitflags::bitflags;

use super::adpcm::Adpcm;
use super::dac::{FRACTION, PLACES};
use super::format::{Decoder, Format};
use super::transfer::{Pace, Transfer};
use crate::clock::{NEVER, Nanos};
use crate::sound::bus::{DmaLines, Exchange, FLOATING};
use crate::sound::mixer::Track;
use crate::spec::BlasterModel;

const READY: u8 = 0xAA;
const NOTICE: &[u8] = b"COPYRIGHT (C) CREATIVE TECHNOLOGY LTD, 1992.\0";
const REPLY_CAPACITY: usize = 64;

// Places in the 8051's own memory, which commands F9h and FAh read and write.
/// Two bytes: one less than the block length, for commands that do not give their own.
const BLOCK: usize = 0x0E;
const CHALLENGE_SUM: usize = 0x25;
const CHALLENGE_KEY: usize = 0x26;
const TEST_REGISTER: usize = 0x2A;
const LAST_COMMAND: usize = 0x30;
const AFTER_RESET: [(usize, u8); 5] =
    [(BLOCK, 0xFF), (BLOCK + 1, 0x07), (CHALLENGE_SUM, 0xAA), (CHALLENGE_KEY, 0x96), (0x37, 0x38)];

bitflags! {
    /// Interrupts not yet acknowledged, as mixer register 82h shows them.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Interrupts: u8 {
        const EIGHT_BIT = 0x01;
        const SIXTEEN_BIT = 0x02;
        const MPU_401 = 0x04;
    }
}

fn interrupt_of(format: Format) -> Interrupts {
    let wide = format.contains(Format::SIXTEEN_BIT);
    if wide { Interrupts::SIXTEEN_BIT } else { Interrupts::EIGHT_BIT }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Commands,
    InReset,
    /// Every byte goes to the MIDI port.
    Uart,
}

pub struct Dsp {
    pub interrupts: Interrupts,
    pub decoder: Decoder,
    /// The DMA channels for 8-bit and 16-bit sound.
    pub channels: [Option<u8>; 2],
    model: BlasterModel,
    mode: Mode,
    memory: [u8; 256],
    command: [u8; 4],
    received: usize,
    replies: VecDeque<u8>,
    last_reply: u8,
    /// The answer to command E2h, until DMA takes it.
    answer: Option<u8>,
    speaker: bool,
    pace: Pace,
    transfer: Option<Transfer>,
    paused: bool,
    /// The format and length of a single-cycle transfer that waits for auto-init's block to end.
    queued: Option<(Format, u16)>,
}

impl Dsp {
    pub fn new(model: BlasterModel) -> Dsp {
        let mut memory = [0; 256];
        AFTER_RESET.into_iter().for_each(|(address, value)| memory[address] = value);
        Dsp {
            interrupts: Interrupts::empty(),
            decoder: Decoder::new(),
            channels: [Some(1), Some(5)],
            model,
            mode: Mode::Commands,
            memory,
            command: [0; 4],
            received: 0,
            replies: VecDeque::new(),
            last_reply: READY,
            answer: None,
            speaker: false,
            pace: Pace::from_rate(22_050),
            transfer: None,
            paused: false,
            queued: None,
        }
    }

    fn is_16(&self) -> bool {
        self.model == BlasterModel::Sb16
    }

    fn is_high_speed(&self) -> bool {
        self.running().is_some_and(|transfer| transfer.format.contains(Format::HIGH_SPEED))
    }

    pub fn is_muted(&self) -> bool {
        !self.speaker && !self.is_16()
    }

    pub fn write_reset(&mut self, value: u8) {
        if value & 1 != 0 && self.mode != Mode::InReset {
            let warm = self.mode == Mode::Uart || self.is_high_speed();
            let old = std::mem::replace(self, Dsp::new(self.model));
            self.decoder = old.decoder;
            self.channels = old.channels;
            self.mode = Mode::InReset;
            self.decoder.adpcm = Adpcm::new();
            self.memory[TEST_REGISTER] = old.memory[TEST_REGISTER];
            if warm {
                self.memory = old.memory;
                self.speaker = old.speaker;
                self.pace = old.pace;
            }
        } else if value & 1 == 0 && self.mode == Mode::InReset {
            self.mode = Mode::Commands;
            self.reply(&[READY]);
        }
    }

    /// Whether it says that it cannot take a byte, and until when it will say the same. It is busy
    /// for a moment with each sample, though a byte written then is not lost.
    pub fn busy(&self, now: Nanos) -> (bool, Nanos) {
        if self.mode == Mode::InReset || self.is_high_speed() {
            return (true, self.running().map_or(NEVER, Transfer::block_end));
        }
        self.running().map_or((false, NEVER), |transfer| transfer.fetching(now))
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

    /// How many bytes follow a command; `None` if only a later DSP has it.
    fn arguments(&self, command: u8) -> Option<usize> {
        match command {
            0x10 | 0x38 | 0x40 | 0xE0 | 0xE2 | 0xE4 => Some(1),
            0x14 | 0x16 | 0x17 | 0x24 | 0x48 | 0x74..=0x77 | 0x80 => Some(2),
            0x04 => Some(self.is_16().into()),
            0x45 | 0x47 | 0xD5 | 0xD6 | 0xD9 | 0xE3 | 0xF3 | 0xFB..=0xFD => {
                self.is_16().then_some(0)
            }
            0x08 | 0x0F | 0xF9 => self.is_16().then_some(1),
            0x05 | 0x0E | 0x41 | 0x42 | 0xFA => self.is_16().then_some(2),
            0xB0..=0xCF => self.is_16().then_some(3),
            _ => Some(0),
        }
    }

    /// Takes a byte of a command. Returns the byte that goes out on the MIDI cable, if one does.
    pub fn write(&mut self, value: u8, now: Nanos, track: &mut Track) -> Option<u8> {
        if self.mode != Mode::Commands || self.is_high_speed() {
            return (self.mode == Mode::Uart).then_some(value);
        }
        self.command[self.received] = value;
        let command = self.command[0];
        if self.received < self.arguments(command)? {
            self.received += 1;
            return None;
        }
        self.received = 0;
        match self.transfer_command() {
            Some((format, length)) => self.start_or_queue(format, length, now),
            None if (0x10..0xE0).contains(&command) => self.control(now, track),
            None => self.identify(),
        }
        self.memory[LAST_COMMAND] = command;
        (command == 0x38).then_some(value)
    }

    /// The format and the length less one of the transfer that the command starts, if it does.
    fn transfer_command(&self) -> Option<(Format, u16)> {
        let [command, first, second, third] = self.command;
        let mut format = match command {
            0x14 | 0x1C | 0x90 | 0x91 => Format::empty(),
            0x24 | 0x2C | 0x98 | 0x99 => Format::INPUT,
            0x16 | 0x17 | 0x1F => Format::ADPCM_2,
            0x74 | 0x75 | 0x7D => Format::ADPCM_4,
            0x76 | 0x77 | 0x7F => Format::ADPCM_3,
            0x80 => Format::SILENCE,
            0xB0..=0xCF => {
                let mut format = Format::from_bits_truncate(command.into())
                    & (Format::AUTO_INIT | Format::INPUT)
                    | Format::from_bits_truncate(first.into()) & (Format::SIGNED | Format::STEREO);
                format.set(Format::SIXTEEN_BIT, command < 0xC0);
                return Some((format, u16::from_le_bytes([second, third])));
            }
            _ => return None,
        };
        format.set(
            Format::AUTO_INIT,
            matches!(command, 0x1C | 0x1F | 0x2C | 0x7D | 0x7F | 0x90 | 0x98),
        );
        format.set(Format::REFERENCE, format.adpcm().is_some() && command & 1 != 0);
        format.set(Format::HIGH_SPEED, command >= 0x90 && !self.is_16());
        let block = [self.memory[BLOCK], self.memory[BLOCK + 1]];
        Some((
            format,
            u16::from_le_bytes(if self.arguments(command) == Some(2) {
                [first, second]
            } else {
                block
            }),
        ))
    }

    /// A single-cycle command is one of the two ways out of auto-init: it follows the block.
    fn start_or_queue(&mut self, format: Format, length: u16, now: Nanos) {
        let follows = |running: &Transfer| {
            (running.format.contains(Format::AUTO_INIT) || self.queued.is_some())
                && interrupt_of(running.format) == interrupt_of(format)
                && !format.contains(Format::AUTO_INIT)
        };
        if self.running().is_some_and(follows) {
            self.set_auto_init(false);
            self.queued = Some((format, length));
        } else {
            let channel = self.channels[usize::from(format.contains(Format::SIXTEEN_BIT))];
            self.start(format, length, channel, now);
        }
    }

    fn start(&mut self, format: Format, length: u16, channel: Option<u8>, now: Nanos) {
        self.transfer = Some(Transfer::new(format, length, channel, self.pace, now));
        self.decoder.adpcm.awaits_reference = format.contains(Format::REFERENCE);
        self.paused = false;
        self.queued = None;
    }

    /// The commands that set up and steer the sound.
    fn control(&mut self, now: Nanos, track: &mut Track) {
        let [command, first, second, _] = self.command;
        let width = self.transfer.as_ref().map(|transfer| interrupt_of(transfer.format));
        let (eight, sixteen) = (Some(Interrupts::EIGHT_BIT), Some(Interrupts::SIXTEEN_BIT));
        match command {
            0x10 => self.direct(first, now, track),
            0x20 => self.reply(&[0x80]),
            0x34..=0x37 => self.mode = Mode::Uart,
            0x40 => self.set_pace(Pace::from_time_constant(first), now),
            0x41 | 0x42 => self.set_pace(Pace::from_rate(u16::from_be_bytes([first, second])), now),
            0x45 if width == eight => self.set_auto_init(true),
            0x47 if width == sixteen => self.set_auto_init(true),
            0x48 => self.memory[BLOCK..BLOCK + 2].copy_from_slice(&[first, second]),
            0xD0 if width == eight => self.paused = true,
            0xD5 if width == sixteen => self.paused = true,
            0xD4 if width == eight => self.resume(now),
            0xD6 if width == sixteen => self.resume(now),
            0xD1 => self.speaker = true,
            0xD3 => self.speaker = false,
            0xD8 => self.reply(&[if self.speaker { 0xFF } else { 0x00 }]),
            0xD9 if width == sixteen => self.set_auto_init(false),
            0xDA if width == eight => self.set_auto_init(false),
            _ => {}
        }
    }

    /// The commands by which drivers find the card, its lines and its state.
    fn identify(&mut self) {
        let [command, first, second, _] = self.command;
        match (command, self.model) {
            (0x04, BlasterModel::Sb2) => self.reply(&[0x88]),
            (0x04, BlasterModel::Pro) => self.reply(&[0x7B]),
            // The version and the registers of a signal processor, whose socket is empty.
            (0x08 | 0x0F, _) => self.reply(&[FLOATING]),
            (0xE0, _) => self.reply(&[!first]),
            (0xE1, BlasterModel::Sb2) => self.reply(&[2, 1]),
            (0xE1, BlasterModel::Pro) => self.reply(&[3, 2]),
            (0xE1, BlasterModel::Sb16) => self.reply(&[4, 5]),
            (0xE2, _) => {
                let key = self.memory[CHALLENGE_KEY];
                self.memory[CHALLENGE_SUM] = self.memory[CHALLENGE_SUM].wrapping_add(first ^ key);
                self.memory[CHALLENGE_KEY] = key.rotate_right(2);
                self.answer = Some(self.memory[CHALLENGE_SUM]);
            }
            (0xE3, _) => self.reply(NOTICE),
            (0xE4, _) => self.memory[TEST_REGISTER] = first,
            (0xE8, _) => self.reply(&[self.memory[TEST_REGISTER]]),
            (0xF2, _) => self.interrupts |= Interrupts::EIGHT_BIT,
            (0xF3, _) => self.interrupts |= Interrupts::SIXTEEN_BIT,
            (0xF8, _) => self.reply(&[0]),
            (0xF9, _) => self.reply(&[self.memory[usize::from(first)]]),
            (0xFA, _) => self.memory[usize::from(first)] = second,
            (0xFB, _) => self.reply(&[self.status()[0]]),
            (0xFC, _) => self.reply(&[self.status()[1]]),
            (0xFD, _) => self.reply(&[self.memory[LAST_COMMAND]]),
            _ => {}
        }
    }

    /// The first byte has a bit for 8-bit output and input, the same for 16-bit, and the speaker.
    /// The second has, for each width, a queued transfer and auto-init.
    fn status(&self) -> [u8; 2] {
        let speaker = u8::from(self.speaker) << 4;
        let Some(Transfer { format, .. }) = self.transfer else { return [speaker, 0] };
        let has = |flag| u8::from(format.contains(flag));
        let (width, queued) = (2 * has(Format::SIXTEEN_BIT), u8::from(self.queued.is_some()));
        [
            speaker | 1 << (width + has(Format::INPUT)),
            (queued << 1 | has(Format::AUTO_INIT) << 2) << width,
        ]
    }

    /// Writes the answer to command E2h to memory, as soon as the channel allows.
    pub fn deliver_answer(&mut self, dma: &mut impl DmaLines) {
        if let (Some(answer), Some(channel)) = (self.answer, self.channels[0]) {
            self.answer.take_if(|_| dma.request(channel, 1, Exchange::Give(&mut || answer)) == 1);
        }
    }

    /// The program paces direct output, so each sample is taken to last as long as the one before.
    fn direct(&mut self, sample: u8, now: Nanos, track: &mut Track) {
        let (place, dac) = (PLACES.ticks_at(now), &mut self.decoder.dac);
        let period = dac.idle_for(place).clamp(1 << (FRACTION - 4), 16 << FRACTION);
        dac.play(place, period, &mut [[(i32::from(sample) - 0x80) << 8; 2]], track);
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
            self.queued.take_if(|_| on);
        }
    }

    /// The transfer, unless it is paused.
    #[inline]
    pub fn running(&self) -> Option<&Transfer> {
        self.transfer.as_ref().filter(|_| !self.paused)
    }

    /// Runs the transfer up to `now`.
    #[inline]
    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, track: &mut Track) {
        while let Some(transfer) =
            self.transfer.as_mut().filter(|transfer| !self.paused && now >= transfer.next_frame())
        {
            let (end, channel) = (transfer.block_end(), transfer.channel());
            if !transfer.run(now, dma, &mut self.decoder, track) {
                return;
            }
            self.interrupts |= interrupt_of(transfer.format);
            match self.queued {
                Some((format, length)) => self.start(format, length, channel, end),
                None if transfer.format.contains(Format::AUTO_INIT) => {}
                None => self.transfer = None,
            }
        }
    }
}
