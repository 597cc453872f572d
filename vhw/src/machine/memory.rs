//! The memory space. A block transfer gives exactly the result of as many single accesses: it is
//! split wherever an event, the beam or a DMA transfer could tell the difference.

use super::{Pc, Site};
use crate::clock::Nanos;
use crate::host::BusOperation;
use crate::origin::Tag;
use crate::video::extension::LINEAR_BUFFER;
use std::ops::Range;
use std::panic::Location;

const MEGABYTE: u32 = 0x10_0000;
pub(crate) const CONVENTIONAL_END: u32 = 0xA0000;
/// The room for ROMs. Where there is none it holds FFh.
pub(crate) const ROM: Range<u32> = 0xC0000..MEGABYTE;
pub(crate) const EXTENDED: Range<u32> = MEGABYTE..8 * MEGABYTE;

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Ram,
    Video,
    Rom,
    /// Nothing answers: reads give FFh.
    Open,
}

/// The region of an address, and how many bytes lie from there to its end or the megabyte's,
/// where the A20 gate may wrap it.
#[inline]
fn region(address: u32) -> (Region, u32) {
    let room = MEGABYTE - address % MEGABYTE;
    match address {
        ..CONVENTIONAL_END => (Region::Ram, CONVENTIONAL_END - address),
        _ if address < ROM.start => (Region::Video, ROM.start - address),
        _ if address < ROM.end => (Region::Rom, room),
        _ if address < EXTENDED.end => (Region::Ram, room),
        _ if LINEAR_BUFFER.contains(&address) => (Region::Video, room),
        _ => (Region::Open, room),
    }
}

pub(super) fn is_video(address: u32) -> bool {
    region(address).0 == Region::Video
}

fn span(address: u32, length: u32) -> Range<usize> {
    address as usize..address as usize + length as usize
}

impl Pc {
    /// Reads a byte at a physical address.
    pub fn peek(&mut self, address: u32) -> u8 {
        let mut byte = [0];
        self.read(address, &mut byte);
        byte[0]
    }

    /// Writes a byte at a physical address.
    #[track_caller]
    pub fn poke(&mut self, address: u32, value: u8) {
        self.write(address, &[value]);
    }

    /// Reads two bytes, low first.
    pub fn peek_word(&mut self, address: u32) -> u16 {
        let mut bytes = [0; 2];
        self.read(address, &mut bytes);
        u16::from_le_bytes(bytes)
    }

    /// Writes two bytes, low first.
    #[track_caller]
    pub fn poke_word(&mut self, address: u32, value: u16) {
        self.write(address, &value.to_le_bytes());
    }

    /// Reads bytes at rising addresses.
    pub fn read(&mut self, mut address: u32, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let from = address & self.address_lines;
            let length = self.begin_piece(Some(from), None, bytes.len());
            let (piece, rest) = bytes.split_at_mut(length as usize);
            self.load(from, piece);
            self.log(BusOperation::Read(from, length));
            self.dispatch();
            (address, bytes) = (address.wrapping_add(length), rest);
        }
    }

    /// Writes bytes at rising addresses, like `rep movsb` from the program's own data.
    #[track_caller]
    pub fn write(&mut self, mut address: u32, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let to = address & self.address_lines;
            let length = self.begin_piece(None, Some(to), bytes.len());
            let (piece, rest) = bytes.split_at(length as usize);
            self.store(to, piece, Location::caller());
            self.log(BusOperation::Write(to, piece));
            self.dispatch();
            (address, bytes) = (address.wrapping_add(length), rest);
        }
    }

    /// Writes one value at `length` rising addresses, like `rep stosb`.
    #[track_caller]
    pub fn fill(&mut self, mut address: u32, mut length: u32, value: u8) {
        while length > 0 {
            let to = address & self.address_lines;
            let piece = self.begin_piece(None, Some(to), length as usize);
            match region(to).0 {
                _ if self.tags.is_some() => {
                    let bytes = std::iter::repeat_n(value, piece as usize);
                    self.store_all_tagged(to, bytes, Location::caller());
                }
                Region::Ram => self.ram[span(to, piece)].fill(value),
                Region::Video => self.video.fill(to, piece, value),
                Region::Rom | Region::Open => {}
            }
            self.log(BusOperation::Fill(to, piece, value));
            self.dispatch();
            (address, length) = (address.wrapping_add(piece), length - piece);
        }
    }

    /// Reads and then writes each byte at rising addresses, like `rep movsb`. Within video memory
    /// each read loads the latches, so in write mode 1 this is a latch copy.
    #[track_caller]
    pub fn copy(&mut self, mut from: u32, mut to: u32, mut length: u32) {
        while length > 0 {
            let (source, target) = (from & self.address_lines, to & self.address_lines);
            let piece = self.begin_piece(Some(source), Some(target), length as usize);
            self.copy_piece(source, target, piece, Location::caller());
            self.log(BusOperation::Copy(source, target, piece));
            self.dispatch();
            (from, to, length) = (from.wrapping_add(piece), to.wrapping_add(piece), length - piece);
        }
    }

    /// Moves the clock over as many of `wanted` bytes as nothing can come between, at least one.
    #[inline(always)]
    fn begin_piece(&mut self, from: Option<u32>, to: Option<u32>, wanted: usize) -> u32 {
        let (mut length, mut cost): (u32, Nanos) = (wanted.try_into().unwrap_or(u32::MAX), 0);
        for address in [from, to].into_iter().flatten() {
            let (region, room) = region(address);
            length = length.min(room);
            cost += if region == Region::Video { self.byte_costs.0 } else { self.byte_costs.1 };
        }
        self.pass(cost);

        let mut limit = if self.interrupts.ready { self.now } else { self.schedule.due };
        if to.is_some_and(|to| region(to).0 == Region::Video) {
            limit = limit.min(self.video.catch_up(self.now));
        }
        let watched =
            |address| region(address).0 == Region::Ram && self.sound.watches(address, length);
        if from.is_some_and(watched) || to.is_some_and(watched) {
            self.sound.catch_up(self.now, &mut self.ram);
            limit = limit.min(self.sound.next_transfer());
        }
        let room = limit.saturating_sub(self.now + 1);
        if u64::from(length - 1) * cost > room {
            length = 1 + (room / cost) as u32;
        }
        self.now += u64::from(length - 1) * cost;
        length
    }

    #[inline]
    fn load(&mut self, address: u32, bytes: &mut [u8]) {
        match (region(address).0, bytes) {
            (Region::Ram | Region::Rom, bytes) => {
                bytes.copy_from_slice(&self.ram[span(address, bytes.len() as u32)])
            }
            (Region::Video, [byte]) => *byte = self.video.read_memory(address),
            (Region::Video, bytes) => self.video.read_block(address, bytes),
            (Region::Open, bytes) => bytes.fill(0xFF),
        }
    }

    #[inline(always)]
    fn store(&mut self, address: u32, bytes: &[u8], site: Site) {
        match (region(address).0, bytes) {
            _ if self.tags.is_some() => self.store_all_tagged(address, bytes.iter().copied(), site),
            (Region::Ram, _) => self.ram[span(address, bytes.len() as u32)].copy_from_slice(bytes),
            (Region::Video, &[byte]) => self.video.write_memory(address, byte),
            (Region::Video, _) => self.video.write_block(address, bytes),
            (Region::Rom | Region::Open, _) => {}
        }
    }

    #[cold]
    fn store_all_tagged(&mut self, address: u32, bytes: impl Iterator<Item = u8>, site: Site) {
        let tag = self.tag(site);
        (0..).zip(bytes).for_each(|(at, byte)| self.store_tagged(address + at, byte, tag));
    }

    fn store_tagged(&mut self, address: u32, value: u8, tag: Tag) {
        match (region(address).0, &mut self.tags) {
            (Region::Ram, Some(tags)) => {
                self.ram[address as usize] = value;
                tags.set(address as usize, tag);
            }
            (Region::Video, _) => {
                self.video.set_tag(tag);
                self.video.write_memory(address, value);
            }
            _ => {}
        }
    }

    fn copy_piece(&mut self, from: u32, to: u32, length: u32, site: Site) {
        let (source, target) = (span(from, length), span(to, length));
        match (region(from).0, region(to).0) {
            _ if self.tags.is_some() => self.copy_tagged(from, to, length, site),
            // A forward copy onto its own tail repeats the bytes at its head.
            (Region::Ram, Region::Ram) if source.contains(&target.start) => {
                source.zip(target).for_each(|(from, to)| self.ram[to] = self.ram[from]);
            }
            (Region::Ram, Region::Ram) => self.ram.copy_within(source, target.start),
            (Region::Ram, Region::Video) => self.video.write_block(to, &self.ram[source]),
            (Region::Video, Region::Ram) => self.video.read_block(from, &mut self.ram[target]),
            (Region::Video, Region::Video) => self.video.copy(from, to, length),
            _ => {
                for at in 0..length {
                    let mut byte = [0];
                    self.load(from + at, &mut byte);
                    self.store(to + at, &byte, site);
                }
            }
        }
    }

    #[cold]
    fn copy_tagged(&mut self, from: u32, to: u32, length: u32, site: Site) {
        let copier = self.tag(site).wrote;
        for (from, to) in (0..length).map(|at| (from + at, to + at)) {
            let (value, tag) = match (region(from).0, &self.tags) {
                (Region::Ram, Some(tags)) => (self.ram[from as usize], tags.get(from as usize)),
                (Region::Video, _) => (self.video.read_memory(from), self.video.tag_read()),
                (Region::Rom, _) => (self.ram[from as usize], Tag::default()),
                _ => (0xFF, Tag::default()),
            };
            self.store_tagged(to, value, tag.copied_by(copier));
        }
    }
}
