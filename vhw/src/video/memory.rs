//! Video memory: four planes of 64 KB, or of 512 KB on the SVGA.
//!
//! The four bytes of an address are stored together, because the card always moves them together.
//! Each block of addresses has a stamp saying when it was last written, by which scan-out knows
//! the rows that it need not draw again.

use std::ops::Range;

use super::extension::BANKS;
use crate::spec::Adapter;

/// The four planes' bytes at one address.
pub(super) type Cell = [u8; 4];

/// The addresses that the EGA and VGA have.
pub(super) const PLANE_SIZE: usize = 0x10000;
/// The addresses that the SVGA has.
pub(super) const EXTENDED_PLANE_SIZE: usize = BANKS as usize * 0x10000 / 4;
/// The addresses that share a stamp.
const BLOCK: usize = 64;

/// A moment in the order of writes and of looks at the memory.
pub(super) type Age = u64;

pub(super) struct Memory {
    cells: Box<[Cell]>,
    stamps: Box<[Age]>,
    last_write: Age,
    now: Age,
}

impl Memory {
    pub fn new(adapter: Adapter) -> Memory {
        let size = if adapter == Adapter::Svga { EXTENDED_PLANE_SIZE } else { PLANE_SIZE };
        let (cells, stamps) = (vec![[0; 4]; size].into(), vec![0; size / BLOCK].into());
        Memory { cells, stamps, last_write: 0, now: 1 }
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// All cells, of which the caller writes only those in `written`.
    #[inline]
    pub fn cells_mut(&mut self, written: Range<usize>) -> &mut [Cell] {
        match &mut self.stamps[written.start / BLOCK..written.end.div_ceil(BLOCK)] {
            [only] => *only = self.now,
            stamps => stamps.fill(self.now),
        }
        self.last_write = self.now;
        &mut self.cells
    }

    /// One cell, to write.
    #[inline]
    pub fn cell_mut(&mut self, address: usize) -> &mut Cell {
        self.stamps[address / BLOCK] = self.now;
        self.last_write = self.now;
        &mut self.cells[address]
    }

    /// A moment that is after every write so far, and before every later one.
    pub fn mark(&mut self) -> Age {
        self.now += 1;
        self.now - 1
    }

    #[inline]
    pub fn written_since(&self, mark: Age) -> bool {
        self.last_write > mark
    }

    /// False only if nothing at these addresses has been written since the mark.
    #[inline]
    pub fn range_written_since(&self, addresses: Range<usize>, mark: Age) -> bool {
        let stamps = &self.stamps[addresses.start / BLOCK..addresses.end.div_ceil(BLOCK)];
        stamps.iter().any(|&stamp| stamp > mark)
    }
}

/// Stores the bytes of `data` that `planes` has FFh for.
#[inline]
pub(super) fn merge(cell: &mut Cell, data: u32, planes: u32) {
    *cell = (u32::from_le_bytes(*cell) & !planes | data & planes).to_le_bytes();
}
