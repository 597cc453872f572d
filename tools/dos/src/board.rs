//! The processor's bus: its way to the machine's clock, memory and ports.
//!
//! Instructions only add to a count. The machine's clock is brought up to that count when something
//! could tell: at an access to a device, or when the next event is due.

use crate::idle::Watch;
use std::collections::BTreeMap;
use std::ops::Range;
use vhw::{MILLISECOND, Nanos, Pc, Socket};
use vhw_x86::{Bus, Size, disassemble};

const VIDEO: Range<u32> = 0xA0000..0xC0000;
/// The EMS page frame, which is RAM among the ROMs.
pub const FRAME: Range<u32> = 0xE0000..0xF0000;
pub const EMS_PAGE: u32 = 0x4000;
const MEGABYTE: u32 = 0x10_0000;
/// The end of what a segment and an offset can reach.
pub const HIGH_MEMORY_END: u32 = 0x11_0000;
/// The longest run of a string instruction, in bytes.
const LONGEST_RUN: usize = 256;
/// The vector of IRQ 13.
const COPROCESSOR: u8 = 0x75;

/// Instructions are timed in this fraction of a nanosecond.
pub const TICKS_A_NANOSECOND: u64 = 1 << 20;

/// A segment and an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Far(pub u16, pub u16);

impl Far {
    pub fn linear(self) -> u32 {
        16 * u32::from(self.0) + u32::from(self.1)
    }

    /// Within the segment.
    pub fn plus(self, offset: u16) -> Far {
        Far(self.0, self.1.wrapping_add(offset))
    }

    /// As it lies in memory.
    pub fn bits(self) -> u32 {
        u32::from(self.0) << 16 | u32::from(self.1)
    }

    pub fn from_bits(bits: u32) -> Far {
        Far((bits >> 16) as u16, bits as u16)
    }
}

impl std::fmt::Display for Far {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:04X}:{:04X}", self.0, self.1)
    }
}

pub struct Board<'a> {
    pub socket: Socket<'a>,
    /// The ticks that an instruction takes.
    cost: u64,
    /// The ticks by which the processor is ahead of the machine's clock.
    ahead: u64,
    /// It pauses when it is this far ahead.
    limit: u64,
    /// It pauses at this time at the latest.
    deadline: Nanos,
    /// Any operand that starts below here is in plain RAM.
    fast_end: u32,
    was_requested: bool,
    has_coprocessor_error: bool,
    /// For each page of the frame, a bit for each that shows the same memory.
    pub twins: [u8; 4],
    /// While a loop is suspected of being idle.
    pub watch: Option<Watch>,
    /// The instruction being carried out, while the processor goes step by step.
    pub instruction: Far,
    writers: BTreeMap<(Far, u64), u32>,
}

impl<'a> Board<'a> {
    pub fn new(pc: &'a mut Pc, speed: u32) -> Board<'a> {
        Board {
            socket: Socket::new(pc),
            cost: MILLISECOND * TICKS_A_NANOSECOND / u64::from(speed),
            ahead: 0,
            limit: 0,
            deadline: 0,
            fast_end: 0,
            was_requested: false,
            has_coprocessor_error: false,
            twins: [1, 2, 4, 8],
            watch: None,
            instruction: Far::default(),
            writers: BTreeMap::new(),
        }
    }

    /// Prepares for the processor to run until an event, or until `deadline`.
    pub fn begin(&mut self, deadline: Nanos) {
        self.deadline = deadline;
        self.was_requested = true;
        self.review();
    }

    /// Brings the machine's clock up to the processor's.
    #[inline]
    pub fn settle(&mut self) {
        self.socket.advance(self.ahead / TICKS_A_NANOSECOND);
        self.ahead %= TICKS_A_NANOSECOND;
    }

    /// The processor's time, in ticks.
    pub fn ticks(&self) -> u128 {
        u128::from(self.socket.now()) * u128::from(TICKS_A_NANOSECOND) + u128::from(self.ahead)
    }

    pub fn skip(&mut self, ticks: u64) {
        self.ahead += ticks;
        self.settle();
    }

    /// Lets time pass until `end`, or until there is an interrupt and the processor would take it.
    pub fn sleep(&mut self, end: Nanos, is_interruptible: bool) {
        self.disturb();
        while self.socket.now() < end && !(is_interruptible && self.is_requested()) {
            let until = self.socket.next_event().min(end);
            self.socket.advance(until.saturating_sub(self.socket.now()));
        }
    }

    fn is_requested(&self) -> bool {
        self.has_coprocessor_error || self.socket.is_interrupt_requested()
    }

    /// After anything that may have changed the machine's schedule, its interrupts or its DMA.
    fn review(&mut self) {
        let is_requested = self.is_requested();
        if is_requested && !self.was_requested {
            self.deadline = 0;
        }
        self.was_requested = is_requested;
        self.fast_end = match self.watch {
            None => self.socket.plain_end().saturating_sub(Size::Dword.bytes()),
            Some(_) => 0,
        };
        self.set_limit();
    }

    #[inline]
    fn set_limit(&mut self) {
        let end = self.socket.next_event().min(self.deadline);
        self.limit = end.saturating_sub(self.socket.now()) * TICKS_A_NANOSECOND;
    }

    /// An access to memory that takes time or that DMA can see. Only an event changes anything else.
    #[inline]
    fn on_the_bus<R>(&mut self, access: impl FnOnce(&mut Socket) -> R) -> R {
        let due = self.socket.next_event();
        self.disturb();
        self.settle();
        let result = access(&mut self.socket);
        if self.socket.now() >= due {
            self.review()
        } else {
            self.set_limit()
        }
        result
    }

    /// Says that the present loop is not idle.
    #[inline]
    pub fn disturb(&mut self) {
        if let Some(watch) = &mut self.watch {
            watch.is_disturbed = true;
        }
    }

    /// Puts the writes that follow down to the present instruction, if anyone asks.
    #[inline]
    pub fn sign(&mut self) {
        if self.socket.wants_writers() {
            self.name_writer();
        }
    }

    #[cold]
    fn name_writer(&mut self) {
        let key = (self.instruction, self.fetch(self.instruction.linear()));
        let number = self.writers.get(&key).copied().unwrap_or_else(|| {
            let text = format!("{} ({})", key.0, self.disassemble(key.0).0);
            self.socket.name_instruction(text)
        });
        self.writers.insert(key, number);
        self.socket.set_writer(number);
    }

    /// The text and the length of an instruction.
    pub fn disassemble(&mut self, at: Far) -> (String, u16) {
        let code = [0, 8].map(|offset| self.fetch(at.linear() + offset).to_le_bytes());
        disassemble(code.as_flattened(), at.1)
    }

    /// A physical address, how many of `wanted` bytes from there are of one kind, and whether they
    /// can be reached directly.
    #[inline]
    fn piece(&self, address: u32, wanted: usize) -> (u32, usize, bool) {
        let at = self.socket.gated(address);
        let (end, is_memory) = match at {
            _ if at < VIDEO.start => (VIDEO.start, true),
            _ if at < FRAME.start => (FRAME.start, false),
            _ if at < FRAME.end => ((at + 1).next_multiple_of(EMS_PAGE), true),
            _ if at < MEGABYTE => (MEGABYTE, false),
            _ if at < HIGH_MEMORY_END => (HIGH_MEMORY_END, true),
            _ => return (at, wanted, false),
        };
        let length = wanted.min((end - at) as usize);
        (at, length, is_memory && self.socket.is_plain(at, length as u32))
    }

    /// Reads memory of any kind.
    pub fn load(&mut self, mut address: u32, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let (at, length, is_direct) = self.piece(address, bytes.len());
            let (piece, rest) = bytes.split_at_mut(length);
            if is_direct || (FRAME.end..MEGABYTE).contains(&at) {
                piece.copy_from_slice(&self.socket.ram()[at as usize..][..length]);
            } else {
                self.on_the_bus(|socket| socket.read(at, piece));
            }
            (address, bytes) = (address.wrapping_add(length as u32), rest);
        }
    }

    /// Writes memory of any kind.
    pub fn store(&mut self, mut address: u32, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (at, length, is_direct) = self.piece(address, bytes.len());
            let (piece, rest) = bytes.split_at(length);
            if !is_direct {
                self.sign();
                self.on_the_bus(|socket| socket.write(at, piece));
            }
            if FRAME.contains(&at) {
                let twins = self.twins[((at - FRAME.start) / EMS_PAGE) as usize];
                for page in (0..4).filter(|page| twins >> page & 1 != 0) {
                    self.store_directly(FRAME.start + page * EMS_PAGE + at % EMS_PAGE, piece);
                }
            } else if is_direct {
                self.store_directly(at, piece);
            }
            (address, bytes) = (address.wrapping_add(length as u32), rest);
        }
    }

    fn store_directly(&mut self, address: u32, bytes: &[u8]) {
        let place = &mut self.socket.ram()[address as usize..][..bytes.len()];
        if let Some(watch) = &mut self.watch {
            watch.note_write(address, place);
        }
        place.copy_from_slice(bytes);
    }

    /// Conventional RAM above a DMA buffer is nearly as quick as that below.
    #[inline]
    fn is_beside_dma(&self, address: u32, length: u32) -> bool {
        self.fast_end != 0
            && address < VIDEO.start - length
            && self.socket.is_plain(address, length)
    }

    #[inline(always)]
    fn read_ram(&mut self, address: u32, size: Size) -> u32 {
        let mut bytes = [0; 4];
        let (from, length) = (address as usize, size as usize);
        bytes[..length].copy_from_slice(&self.socket.ram()[from..from + length]);
        u32::from_le_bytes(bytes)
    }

    #[inline(always)]
    fn write_ram(&mut self, address: u32, size: Size, value: u32) {
        let (to, length) = (address as usize, size as usize);
        self.socket.ram()[to..to + length].copy_from_slice(&value.to_le_bytes()[..length]);
    }

    #[inline(never)]
    fn read_slowly(&mut self, address: u32, size: Size) -> u32 {
        if self.is_beside_dma(address, Size::Dword.bytes()) {
            return self.read_ram(address, Size::Dword) & size.mask();
        } else if is_video(address, size.bytes()) {
            return self.on_the_bus(|socket| {
                (0..size.bytes())
                    .map(|at| u32::from(socket.peek_video(address + at)) << (8 * at))
                    .sum()
            });
        }
        let mut bytes = [0; 4];
        self.load(address, &mut bytes[..size as usize]);
        u32::from_le_bytes(bytes)
    }

    #[inline(never)]
    fn write_slowly(&mut self, address: u32, size: Size, value: u32) {
        if is_video(address, size.bytes()) {
            self.sign();
            self.on_the_bus(|socket| {
                for at in 0..size.bytes() {
                    socket.poke_video(address + at, (value >> (8 * at)) as u8);
                }
            });
        } else if self.is_beside_dma(address, Size::Dword.bytes()) {
            let merged = self.read_ram(address, Size::Dword) & !size.mask() | value;
            self.write_ram(address, Size::Dword, merged);
        } else {
            self.store(address, &value.to_le_bytes()[..size as usize]);
        }
    }
}

#[inline]
fn is_video(address: u32, length: u32) -> bool {
    (VIDEO.start..=VIDEO.end - length).contains(&address)
}

impl Bus for Board<'_> {
    #[inline(always)]
    fn read(&mut self, address: u32, size: Size) -> u32 {
        if address < self.fast_end {
            self.read_ram(address, size)
        } else {
            self.read_slowly(address, size)
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u32, size: Size, value: u32) {
        if address < self.fast_end {
            self.write_ram(address, size, value);
        } else {
            self.write_slowly(address, size, value);
        }
    }

    /// Code is never run from video memory, and does not wait for DMA.
    #[inline(always)]
    fn fetch(&mut self, address: u32) -> u64 {
        let at = self.socket.gated(address) as usize;
        self.socket.ram()[at..at + 8].try_into().map_or(0, u64::from_le_bytes)
    }

    fn copy(&mut self, from: u32, to: u32, size: Size, count: u32) -> bool {
        let length = count * size.bytes();
        let (source, target) = (self.socket.gated(from), self.socket.gated(to));
        let is_tagged = self.socket.plain_end() == 0 && to + length <= VIDEO.end;
        // Within video memory each read loads the latches, so the order of accesses matters.
        let is_latched = VIDEO.contains(&from) && VIDEO.contains(&to);
        let is_repeating = (source..source + length).contains(&target);
        if size != Size::Byte && (is_latched || is_repeating) {
            return false;
        } else if is_latched || is_tagged {
            self.sign();
            self.on_the_bus(|socket| socket.copy(from, to, length));
        } else if is_repeating {
            return false;
        } else if from.max(to) + length <= self.fast_end {
            self.socket.ram().copy_within(from as usize..(from + length) as usize, to as usize);
        } else {
            let run = &mut [0; LONGEST_RUN][..length as usize];
            self.load(from, run);
            self.store(to, run);
        }
        true
    }

    fn fill(&mut self, to: u32, size: Size, count: u32, value: u32) -> bool {
        let pattern = value * (u32::MAX / size.mask());
        let run = [pattern.to_le_bytes(); LONGEST_RUN / 4];
        self.store(to, &run.as_flattened()[..(count * size.bytes()) as usize]);
        true
    }

    #[inline]
    fn plain_memory(&mut self) -> &[u8] {
        &self.socket.ram()[..self.fast_end as usize]
    }

    fn input(&mut self, port: u16, size: Size) -> u32 {
        self.settle();
        let mut value = 0;
        for at in 0..size as u16 {
            let port = port.wrapping_add(at);
            value |= u32::from(self.socket.inb(port)) << (8 * at);
            if self.watch.is_some() {
                self.note_input(port);
            }
        }
        self.review();
        value
    }

    fn output(&mut self, port: u16, size: Size, value: u32) {
        self.disturb();
        self.sign();
        self.settle();
        match size {
            Size::Byte => self.socket.outb(port, value as u8),
            _ => self.socket.outw(port, value as u16),
        }
        if size == Size::Dword {
            self.socket.outw(port.wrapping_add(2), (value >> 16) as u16);
        }
        self.socket.log_new_transfers();
        self.review();
    }

    fn acknowledge(&mut self) -> Option<u8> {
        if !self.is_requested() {
            return None;
        }
        self.disturb();
        let is_coprocessor = std::mem::take(&mut self.has_coprocessor_error);
        Some(if is_coprocessor { COPROCESSOR } else { self.socket.acknowledge() })
    }

    fn coprocessor_error(&mut self) {
        self.has_coprocessor_error = true;
        self.review();
    }

    #[inline(always)]
    fn spend(&mut self, instructions: u32) -> bool {
        self.ahead += u64::from(instructions) * self.cost;
        self.ahead >= self.limit
    }
}
