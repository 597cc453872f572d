//! Sharing out system memory, so that a game and its drivers do not collide.

use crate::machine::{CONVENTIONAL_END, EXTENDED, Pc};

/// DOS itself and the BIOS data area lie below this.
const FIRST_FREE: u32 = 0x1_0000;
const DMA_PAGE: u32 = 0x1_0000;

/// A kind of memory for [`Pc::allocate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Below 640 KB.
    Conventional,
    /// Conventional, and within one 64 KB page, as a DMA buffer must be.
    Dma,
    /// The 7 MB above the first megabyte.
    Extended,
}

impl Pc {
    /// The physical address of `length` free bytes, on a paragraph boundary, if there is room.
    pub fn allocate(&mut self, kind: Memory, length: u32) -> Option<u32> {
        let room = if kind == Memory::Extended { EXTENDED } else { FIRST_FREE..CONVENTIONAL_END };
        let length = length.max(1).checked_next_multiple_of(16)?;
        let mut start = room.start;
        loop {
            let end = start.checked_add(length).filter(|&end| end <= room.end)?;
            let blocks = &mut self.dos.blocks;
            let next = blocks.partition_point(|block| block.end <= start);
            if let Some(block) = blocks.get(next).filter(|block| block.start < end) {
                start = block.end;
            } else if kind == Memory::Dma && start / DMA_PAGE != (end - 1) / DMA_PAGE {
                start = (start + 1).next_multiple_of(DMA_PAGE);
            } else {
                blocks.insert(next, start..end);
                return Some(start);
            }
        }
    }

    /// Gives back the block that [`Pc::allocate`] returned at `address`.
    pub fn free(&mut self, address: u32) {
        self.dos.blocks.retain(|block| block.start != address);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_do_not_overlap_and_dma_buffers_stay_in_one_page() {
        let mut pc = crate::machine::tests::rig();
        assert_eq!(pc.allocate(Memory::Conventional, 64_000), Some(0x1_0000));
        assert_eq!(pc.allocate(Memory::Dma, 4096), Some(0x2_0000));
        assert_eq!(pc.allocate(Memory::Dma, 0x1_0001), None);
        assert_eq!(pc.allocate(Memory::Conventional, 614_400), None);
        assert_eq!(pc.allocate(Memory::Extended, 614_400), Some(0x10_0000));
        pc.free(0x1_0000);
        assert_eq!(pc.allocate(Memory::Dma, 0x1_0000), Some(0x1_0000));
    }
}
