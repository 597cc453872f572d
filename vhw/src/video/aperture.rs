//! The card's window in A0000h-BFFFFh: which plane and address an access reaches.
//!
//! | addressing | planes | address in the plane |
//! |---|---|---|
//! | planar | map mask, or read map select | `A` |
//! | odd/even | 0 and 2 for even `A`, 1 and 3 for odd | `A & !1`, plus the page |
//! | chain-4 | `A & 3` | `A & !3` |
//! | packed (SVGA) | `A & 3` | `(bank * 64 KB + A) / 4` |
//! | linear frame buffer (SVGA) | `A & 3` | `A / 4` |
//!
//! The block forms give the same result as their bytes one by one, and take a short cut when the
//! graphics controller is set to pass bytes or latches straight through.

use super::Video;
use super::extension::LINEAR_BUFFER;
use super::general::MiscOutput;
use super::graphics::{Mode, repeat, spread};
use super::memory::{EXTENDED_PLANE_SIZE, PLANE_SIZE, merge};
use super::sequencer::MemoryMode;

const ALL_PLANES: u8 = 0x0F;
const EVEN_PLANES: u8 = 0x05;
/// What a read gives when nothing answers.
const OPEN_BUS: u8 = 0xFF;

/// Where one access lands.
struct Place {
    address: usize,
    read_plane: u8,
    write_planes: u8,
}

/// Where a block of accesses lands, if it neither wraps nor leaves the window.
enum Run {
    /// At rising addresses from this one.
    Planar(usize),
    /// In each plane in turn, from this offset in the window.
    Chained(usize),
    /// At rising bytes of the whole memory, from this one.
    Packed(usize),
}

impl Video {
    /// Reads a byte, loading the latches.
    #[inline]
    pub fn read_memory(&mut self, address: u32) -> u8 {
        let place = self.place(address);
        if let Some(tags) = &mut self.tags {
            tags.note_read(place.as_ref().map(|place| (place.address, place.read_plane)));
        }
        let Some(place) = place else { return OPEN_BUS };
        self.units.graphics.latches = u32::from_le_bytes(self.memory.cells()[place.address]);
        self.units.graphics.output(place.read_plane)
    }

    /// Writes a byte.
    #[inline]
    pub fn write_memory(&mut self, address: u32, value: u8) {
        let Some(place) = self.place(address) else { return };
        let graphics = &self.units.graphics;
        let cell = self.memory.cell_mut(place.address);
        merge(cell, graphics.combine(value), spread(place.write_planes));
        if let Some(tags) = &mut self.tags {
            tags.note_write(place.address, place.write_planes, graphics.passes_latches());
        }
    }

    /// [`Video::read_memory`] at rising addresses.
    pub fn read_block(&mut self, address: u32, bytes: &mut [u8]) {
        let mut done = 0;
        if let Some(Run::Packed(first)) = self.run_at(address, bytes.len())
            && !self.units.graphics.mode().contains(Mode::READ_MODE_1)
        {
            // The last byte is left to load the latches.
            done = bytes.len().saturating_sub(1);
            bytes[..done].copy_from_slice(&self.memory.cells().as_flattened()[first..first + done]);
        }
        for (address, byte) in (address..).zip(bytes).skip(done) {
            *byte = self.read_memory(address);
        }
    }

    /// [`Video::write_memory`] at rising addresses.
    #[inline(always)]
    pub fn write_block(&mut self, address: u32, bytes: &[u8]) {
        // Hi-colour programs make many short writes, which this keeps clear of the larger cases.
        if self.units.extension.packed()
            && self.units.graphics.passes_bytes()
            && self.units.sequencer.map_mask() == ALL_PLANES
            && let Some(Run::Packed(first)) = self.run_at(address, bytes.len())
        {
            let end = first + bytes.len();
            let cells = self.memory.cells_mut(first / 4..end.div_ceil(4));
            cells.as_flattened_mut()[first..end].copy_from_slice(bytes);
        } else {
            self.write_planes(address, bytes);
        }
    }

    #[inline(never)]
    fn write_planes(&mut self, address: u32, bytes: &[u8]) {
        let (graphics, map_mask) = (&self.units.graphics, self.units.sequencer.map_mask());
        let plain = graphics.passes_bytes();
        match self.run_at(address, bytes.len()) {
            Some(Run::Planar(first)) => {
                let (range, planes) = (first..first + bytes.len(), spread(map_mask));
                let cells = self.memory.cells_mut(range.clone())[range].iter_mut().zip(bytes);
                if plain {
                    cells.for_each(|(cell, &byte)| merge(cell, repeat(byte), planes));
                } else {
                    cells.for_each(|(cell, &byte)| merge(cell, graphics.combine(byte), planes));
                }
            }
            Some(Run::Chained(first)) if plain && map_mask == ALL_PLANES => {
                let (head, rest) = bytes.split_at((first.wrapping_neg() % 4).min(bytes.len()));
                let (groups, tail) = rest.as_chunks();
                let range = first + head.len()..first + bytes.len() - tail.len();
                let cells = &mut self.memory.cells_mut(range.clone())[range];
                for (cells, group) in cells.as_chunks_mut::<4>().0.iter_mut().zip(groups) {
                    cells[0] = *group;
                }
                self.write_each(address, head);
                self.write_each(address + (bytes.len() - tail.len()) as u32, tail);
            }
            _ => self.write_each(address, bytes),
        }
    }

    /// [`Video::write_memory`] of one value at rising addresses.
    pub fn fill(&mut self, address: u32, length: u32, value: u8) {
        if let Some(Run::Planar(first)) = self.run_at(address, length as usize) {
            let range = first..first + length as usize;
            let data = self.units.graphics.combine(value);
            let planes = spread(self.units.sequencer.map_mask());
            for cell in &mut self.memory.cells_mut(range.clone())[range] {
                merge(cell, data, planes);
            }
        } else {
            let bytes = [value; 512];
            for done in (0..length).step_by(bytes.len()) {
                let count = bytes.len().min((length - done) as usize);
                self.write_block(address + done, &bytes[..count]);
            }
        }
    }

    /// A read and then a write for each byte, at rising addresses: `rep movsb` within the card.
    pub fn copy(&mut self, from: u32, to: u32, length: u32) {
        let count = length as usize;
        if let Some(Run::Planar(source)) = self.run_at(from, count)
            && let Some(Run::Planar(target)) = self.run_at(to, count)
            && self.units.graphics.passes_latches()
        {
            let map_mask = self.units.sequencer.map_mask();
            let cells = self.memory.cells_mut(target..target + count);
            // A target just above its source repeats the first bytes, which a plain move would not.
            let repeats = (source + 1..source + count).contains(&target);
            let mut done = 0;
            if map_mask == ALL_PLANES && !repeats {
                // The last byte is left to load the latches.
                done = count.saturating_sub(1);
                cells.copy_within(source..source + done, target);
            }
            let (latches, planes) = (&mut self.units.graphics.latches, spread(map_mask));
            for step in done..count {
                *latches = u32::from_le_bytes(cells[source + step]);
                merge(&mut cells[target + step], *latches, planes);
            }
        } else {
            for step in 0..length {
                let byte = self.read_memory(from + step);
                self.write_memory(to + step, byte);
            }
        }
    }

    fn write_each(&mut self, address: u32, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.write_memory(address, byte);
        }
    }

    /// How far into the window an address is, if the card answers at it and `length` bytes on.
    #[inline]
    fn offset_in_window(&self, address: u32, length: usize) -> Option<usize> {
        let (base, size) = self.units.graphics.window();
        let offset = address.checked_sub(base)? as usize;
        let enabled = self.units.misc.contains(MiscOutput::ENABLE_RAM);
        (enabled && offset + length <= size as usize).then_some(offset)
    }

    /// The same for the linear frame buffer, which no block runs out of.
    fn offset_in_linear_buffer(&self, address: u32) -> Option<usize> {
        let open = self.units.extension.packed() && LINEAR_BUFFER.contains(&address);
        open.then(|| (address - LINEAR_BUFFER.start) as usize)
    }

    fn bank_start(&self) -> usize {
        usize::from(self.units.extension.bank) << 16
    }

    #[inline]
    fn place(&self, address: u32) -> Option<Place> {
        let (bank, offset) = match self.offset_in_window(address, 1) {
            Some(offset) => (self.bank_start(), offset),
            None => (0, self.offset_in_linear_buffer(address)?),
        };
        let (graphics, sequencer) = (&self.units.graphics, &self.units.sequencer);
        let (packed, map_mask) = (self.units.extension.packed(), sequencer.map_mask());
        if packed || sequencer.memory_mode().contains(MemoryMode::CHAIN_4) {
            let address = if packed {
                (bank + offset) / 4 % EXTENDED_PLANE_SIZE
            } else {
                (offset % PLANE_SIZE) & !3
            };
            let plane = (offset & 3) as u8;
            return Some(Place { address, read_plane: plane, write_planes: map_mask & 1 << plane });
        }
        let odd = (offset & 1) as u8;
        let mut place = Place {
            address: offset % PLANE_SIZE,
            read_plane: graphics.read_map(),
            write_planes: map_mask,
        };
        if graphics.chains_odd_even() {
            let other_page = !self.units.misc.contains(MiscOutput::ODD_EVEN_PAGE);
            place.address = place.address & !1 | usize::from(other_page || offset >= PLANE_SIZE);
        }
        if graphics.mode().contains(Mode::ODD_EVEN) {
            place.read_plane = place.read_plane & 2 | odd;
        }
        if !sequencer.memory_mode().contains(MemoryMode::SEQUENTIAL) {
            place.write_planes &= EVEN_PLANES << odd;
        }
        Some(place)
    }

    #[inline(always)]
    fn run_at(&self, address: u32, length: usize) -> Option<Run> {
        let Some(offset) = self.offset_in_window(address, length) else {
            return self.offset_in_linear_buffer(address).map(Run::Packed);
        };
        let mode = self.units.sequencer.memory_mode();
        if offset + length > PLANE_SIZE {
            None
        } else if self.units.extension.packed() {
            Some(Run::Packed(self.bank_start() + offset))
        } else if mode.contains(MemoryMode::CHAIN_4) {
            Some(Run::Chained(offset))
        } else {
            let planar = mode.contains(MemoryMode::SEQUENTIAL);
            (planar && !self.units.graphics.chains_odd_even()).then_some(Run::Planar(offset))
        }
    }
}
