//! The AT's two Intel 8237A DMA controllers and their 74LS612 page registers.
//!
//! The first, at ports 00h-0Fh, moves bytes on channels 0-3 within a 64 KB page. The second, at
//! the even ports C0h-DEh, moves words on channels 4-7 within 128 KB. A channel moves one more than
//! its count; at terminal count it sets a status bit and either reloads or masks itself. The first
//! controller reaches the bus through channel 4, so it stops while that is masked.
//!
//! Not emulated: memory-to-memory transfers and software requests, which a PC has no use for; the
//! block and demand modes, which move as single transfers do; the bus time that a transfer steals;
//! and two cards contending for one channel.

use std::ops::Range;

use bitflags::bitflags;

use super::bus::{DmaLines, Exchange, FLOATING};

const STATUS_COMMAND: u16 = 0x8;
const SINGLE_MASK: u16 = 0xA;
const MODE: u16 = 0xB;
const CLEAR_FLIP_FLOP: u16 = 0xC;
const TEMPORARY_MASTER_CLEAR: u16 = 0xD;
const CLEAR_MASKS: u16 = 0xE;
const ALL_MASKS: u16 = 0xF;

const COMMAND_DISABLE: u8 = 0x04;
const SET_MASK: u8 = 0x04;
/// Each channel's page register, from port 80h.
const PAGES: [usize; 8] = [0x7, 0x3, 0x1, 0x2, 0xF, 0xB, 0x9, 0xA];

bitflags! {
    #[derive(Clone, Copy, Default)]
    struct Mode: u8 {
        const TO_MEMORY = 0x04;
        const FROM_MEMORY = 0x08;
        const AUTO_INITIALIZE = 0x10;
        const DECREMENT = 0x20;
        const CASCADE = 0xC0;
    }
}

#[derive(Clone, Copy, Default)]
struct Channel {
    base_address: u16,
    base_count: u16,
    address: u16,
    count: u16,
    mode: Mode,
    masked: bool,
    terminal_count: bool,
}

impl Channel {
    /// Counts off transfers, no more than are left before terminal count.
    fn step(&mut self, transfers: u64) {
        let last = transfers > self.count.into();
        let step = transfers as u16;
        let down = self.mode.contains(Mode::DECREMENT);
        self.address = self.address.wrapping_add(if down { step.wrapping_neg() } else { step });
        self.count = self.count.wrapping_sub(step);
        self.terminal_count |= last;
        if last && self.mode.contains(Mode::AUTO_INITIALIZE) {
            (self.address, self.count) = (self.base_address, self.base_count);
        } else if last {
            self.masked = true;
        }
    }
}

#[derive(Clone, Copy)]
struct Controller {
    channels: [Channel; 4],
    high_byte: bool,
    disabled: bool,
}

impl Controller {
    /// The byte of a 16-bit register that the flip-flop selects for this access.
    fn next_byte(&mut self) -> usize {
        self.high_byte = !self.high_byte;
        usize::from(!self.high_byte)
    }

    /// `requests` has a bit for each channel that a card asks for.
    fn read(&mut self, register: u16, requests: u8) -> u8 {
        let channels = self.channels.iter_mut().rev();
        match register {
            0..STATUS_COMMAND => {
                let channel = self.channels[usize::from(register / 2)];
                let word = if register & 1 == 0 { channel.address } else { channel.count };
                word.to_le_bytes()[self.next_byte()]
            }
            STATUS_COMMAND => channels.fold(requests, |bits, channel| {
                bits << 1 | u8::from(std::mem::take(&mut channel.terminal_count))
            }),
            TEMPORARY_MASTER_CLEAR => 0,
            ALL_MASKS => channels.fold(0x0F, |bits, channel| bits << 1 | u8::from(channel.masked)),
            _ => FLOATING,
        }
    }

    fn write(&mut self, register: u16, value: u8) {
        let named = usize::from(value & 3);
        match register {
            0..STATUS_COMMAND => {
                let shift = 8 * self.next_byte();
                let channel = &mut self.channels[usize::from(register / 2)];
                let words = match register & 1 {
                    0 => [&mut channel.base_address, &mut channel.address],
                    _ => [&mut channel.base_count, &mut channel.count],
                };
                for word in words {
                    *word = *word & !(0xFF << shift) | u16::from(value) << shift;
                }
            }
            STATUS_COMMAND => self.disabled = value & COMMAND_DISABLE != 0,
            SINGLE_MASK => self.channels[named].masked = value & SET_MASK != 0,
            MODE => self.channels[named].mode = Mode::from_bits_truncate(value),
            CLEAR_FLIP_FLOP => self.high_byte = false,
            TEMPORARY_MASTER_CLEAR => {
                (self.high_byte, self.disabled) = (false, false);
                for channel in &mut self.channels {
                    (channel.masked, channel.terminal_count) = (true, false);
                }
            }
            CLEAR_MASKS => self.write(ALL_MASKS, 0),
            ALL_MASKS => {
                for (bit, channel) in self.channels.iter_mut().enumerate() {
                    channel.masked = value >> bit & 1 != 0;
                }
            }
            _ => {}
        }
    }
}

pub struct Dma {
    controllers: [Controller; 2],
    pages: [u8; 16],
}

impl Dma {
    pub fn new() -> Dma {
        let channels = [Channel { masked: true, ..Channel::default() }; 4];
        let controller = Controller { channels, high_byte: false, disabled: false };
        let mut controllers = [controller; 2];
        controllers[1].channels[0] = Channel { mode: Mode::CASCADE, ..Channel::default() };
        Dma { controllers, pages: [0; 16] }
    }

    pub fn decodes(port: u16) -> bool {
        matches!(port, 0x00..=0x0F | 0x80..=0x8F | 0xC0..=0xDF)
    }

    /// A card's request shows in the status for as long as its channel leaves it unanswered.
    pub fn read(&mut self, port: u16, requested: impl Iterator<Item = u8>) -> u8 {
        let waiting = requested.filter(|&number| self.until_terminal_count(number) == 0);
        let requests = waiting.fold(0, |bits, number| bits | 1 << number);
        match port {
            0x00..=0x0F => self.controllers[0].read(port, requests & 15),
            0x80..=0x8F => self.pages[usize::from(port & 15)],
            0xC0..=0xDF => self.controllers[1].read(port >> 1 & 15, requests >> 4),
            _ => FLOATING,
        }
    }

    pub fn write(&mut self, port: u16, value: u8) {
        match port {
            0x00..=0x0F => self.controllers[0].write(port, value),
            0x80..=0x8F => self.pages[usize::from(port & 15)] = value,
            0xC0..=0xDF => self.controllers[1].write(port >> 1 & 15, value),
            _ => {}
        }
    }

    /// A channel, the address of its page, and the bytes in one of its transfers.
    fn locate(&self, number: u8) -> (&Channel, u32, u32) {
        let number = usize::from(number & 7);
        let width = 1 + number as u32 / 4;
        let page = (u32::from(self.pages[PAGES[number]]) & !(width - 1)) << 16;
        (&self.controllers[number / 4].channels[number % 4], page, width)
    }

    /// See [`DmaLines::until_terminal_count`].
    pub fn until_terminal_count(&self, number: u8) -> u64 {
        let (channel, _, width) = self.locate(number);
        let [first, second] = &self.controllers;
        let cut_off =
            second.disabled || (number < 4 && (first.disabled || second.channels[0].masked));
        let answers = !channel.masked && !channel.mode.contains(Mode::CASCADE) && !cut_off;
        if answers { (u64::from(channel.count) + 1) * u64::from(width) } else { 0 }
    }

    /// The memory that a channel can reach before it is programmed again.
    pub fn reach(&self, number: u8) -> Range<u32> {
        let (channel, page, width) = self.locate(number);
        let end = |address, count| u32::from(address) + u32::from(count) + 1;
        let first = u32::from(channel.address.min(channel.base_address));
        let end =
            end(channel.address, channel.count).max(end(channel.base_address, channel.base_count));
        if self.until_terminal_count(number) == 0 {
            0..0
        } else if end > 0x1_0000 || channel.mode.contains(Mode::DECREMENT) {
            page..page + 0x1_0000 * width
        } else {
            page + first * width..page + end * width
        }
    }

    /// The controllers joined to memory, for a card to use.
    pub fn lines<'a>(&'a mut self, ram: &'a mut [u8]) -> impl DmaLines + 'a {
        Joined { dma: self, ram }
    }
}

struct Joined<'a> {
    dma: &'a mut Dma,
    ram: &'a mut [u8],
}

impl DmaLines for Joined<'_> {
    fn until_terminal_count(&self, channel: u8) -> u64 {
        self.dma.until_terminal_count(channel)
    }

    fn request(&mut self, number: u8, bytes: u64, mut exchange: Exchange) -> u64 {
        let mut moved = 0;
        loop {
            let (&channel, page, width) = self.dma.locate(number);
            let left = self.until_terminal_count(number).min(bytes - moved) as u32 / width;
            let mut transfers = left.min(0x1_0000 - u32::from(channel.address));
            if channel.mode.contains(Mode::DECREMENT) {
                transfers = transfers.min(1);
            }
            if transfers == 0 {
                return moved;
            }
            let first = (page + u32::from(channel.address) * width) as usize;
            self.run(first..first + (transfers * width) as usize, channel.mode, &mut exchange);
            let controller = &mut self.dma.controllers[usize::from(number >> 2 & 1)];
            controller.channels[usize::from(number & 3)].step(transfers.into());
            moved += u64::from(transfers * width);
        }
    }
}

impl Joined<'_> {
    /// Moves bytes at rising addresses.
    fn run(&mut self, addresses: Range<usize>, mode: Mode, exchange: &mut Exchange) {
        let loads = mode.contains(Mode::FROM_MEMORY);
        let stores = mode.contains(Mode::TO_MEMORY) && !loads;
        match (&mut *exchange, self.ram.get(addresses.clone())) {
            (Exchange::Take(take), Some(bytes)) if loads => return take(bytes),
            (Exchange::Ignore, _) if !stores => return,
            _ => {}
        }
        for address in addresses {
            let cell = self.ram.get_mut(address);
            let mut bus = cell.as_deref().filter(|_| loads).map_or(FLOATING, |byte| *byte);
            match exchange {
                Exchange::Ignore => {}
                Exchange::Take(take) => take(&[bus]),
                Exchange::Give(give) => bus = give(),
            }
            if let Some(byte) = cell.filter(|_| stores) {
                *byte = bus;
            }
        }
    }
}
