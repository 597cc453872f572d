//! The memory above the first megabyte, which XMS and EMS share.

mod ems;
mod xms;

pub use ems::Ems;
pub use xms::Xms;

use crate::board::HIGH_MEMORY_END;
use crate::machine::Dos;
use std::ops::Range;
use vhw::Nanos;

const EXTENDED: Range<u32> = HIGH_MEMORY_END..8 << 20;
/// The machine time of a call, and of each byte that it moves.
const CALL_COST: Nanos = 2000;
const BYTE_COST: Nanos = 5;

/// The blocks in use, in order of address.
#[derive(Default)]
pub struct Pool(Vec<Range<u32>>);

impl Pool {
    fn gaps(&self) -> impl DoubleEndedIterator<Item = Range<u32>> {
        (0..=self.0.len()).map(|next| {
            let start = next.checked_sub(1).map_or(EXTENDED.start, |before| self.0[before].end);
            start..self.0.get(next).map_or(EXTENDED.end, |block| block.start)
        })
    }

    fn claim(&mut self, block: Range<u32>) -> Range<u32> {
        if !block.is_empty() {
            self.0.insert(self.0.partition_point(|it| it.start < block.start), block.clone());
        }
        block
    }

    fn take_lowest(&mut self, size: u32) -> Option<Range<u32>> {
        let gap = self.gaps().find(|gap| gap.end - gap.start >= size)?;
        Some(self.claim(gap.start..gap.start + size))
    }

    /// Pages come from the top, so that they do not break up the room for blocks.
    fn take_highest(&mut self, size: u32) -> Option<Range<u32>> {
        let gap = self.gaps().rfind(|gap| gap.end - gap.start >= size)?;
        Some(self.claim(gap.end - size..gap.end))
    }

    fn give_back(&mut self, block: &Range<u32>) {
        self.0.retain(|taken| taken != block);
    }
}

impl Dos<'_> {
    /// Reads by physical address: extended memory past the A20 gate, and the rest by the bus.
    fn read_physical(&mut self, address: u32, length: u32) -> Vec<u8> {
        let mut bytes = vec![0; length as usize];
        match address {
            ..HIGH_MEMORY_END => self.cpu.bus.load(address, &mut bytes),
            _ => bytes.copy_from_slice(self.extended(address..address + length)),
        }
        bytes
    }

    fn write_physical(&mut self, address: u32, bytes: &[u8]) {
        match address {
            ..HIGH_MEMORY_END => self.cpu.bus.store(address, bytes),
            _ => self.extended(address..address + bytes.len() as u32).copy_from_slice(bytes),
        }
    }

    fn extended(&mut self, block: Range<u32>) -> &mut [u8] {
        self.drive.cost += block.len() as u64 * BYTE_COST;
        &mut self.cpu.bus.socket.ram()[block.start as usize..block.end as usize]
    }

    fn end_memory_call(&mut self) {
        let cost = CALL_COST + std::mem::take(&mut self.drive.cost);
        self.delay(cost);
    }
}
