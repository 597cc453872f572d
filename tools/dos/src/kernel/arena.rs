//! Conventional memory, as a chain of blocks with a header in the paragraph before each.

use super::{Error, Served};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::machine::Dos;

pub const FIRST_HEADER: u16 = 0x016F;
const END: u16 = 0xA000;
const FREE: u16 = 0;
const OWNER: u16 = 1;
const SIZE: u16 = 3;
pub const OWNERS_NAME: u16 = 8;
const BEST_FIT: u16 = 1;
const LAST_FIT: u16 = 2;

#[derive(Clone, Copy)]
struct Block {
    header: u16,
    owner: u16,
    /// In paragraphs.
    size: u16,
    is_last: bool,
}

impl Dos<'_> {
    pub(super) fn install_arena(&mut self) {
        let size = END - FIRST_HEADER - 1;
        self.set_block(Block { header: FIRST_HEADER, owner: FREE, size, is_last: true });
    }

    fn block(&mut self, header: u16) -> Served<Block> {
        let [owner, size] = [OWNER, SIZE].map(|field| self.word(Far(header, field)));
        match self.byte(Far(header, 0)) {
            mark @ (b'M' | b'Z') if size < u16::MAX - header => {
                Ok(Block { header, owner, size, is_last: mark == b'Z' })
            }
            _ => Err(Error::ArenaDestroyed),
        }
    }

    fn set_block(&mut self, block: Block) {
        self.set_bytes(Far(block.header, 0), if block.is_last { b"Z" } else { b"M" });
        self.set_words(Far(block.header, OWNER), &[block.owner, block.size]);
    }

    fn next_block(&mut self, block: Block) -> Served<Option<Block>> {
        (!block.is_last).then(|| self.block(block.header + 1 + block.size)).transpose()
    }

    /// Joins to a block the free ones after it.
    fn widen(&mut self, mut block: Block) -> Served<Block> {
        while let Some(next) = self.next_block(block)?.filter(|next| next.owner == FREE) {
            block = Block { size: block.size + 1 + next.size, is_last: next.is_last, ..block };
            self.set_block(block);
        }
        Ok(block)
    }

    fn blocks(&mut self) -> Served<Vec<Block>> {
        let (mut blocks, mut next) = (Vec::new(), Some(self.block(FIRST_HEADER)?));
        while let Some(block) = next {
            let block = if block.owner == FREE { self.widen(block)? } else { block };
            blocks.push(block);
            next = self.next_block(block)?;
        }
        // Walking it takes time, however finely a program has divided it.
        self.drive.cost += blocks.len() as u64 * 100;
        Ok(blocks)
    }

    /// Cuts a block down to `size`, and returns the free block that is left, if any is.
    fn split(&mut self, block: Block, size: u16) -> Option<Block> {
        let spare = block.size.checked_sub(size)?.checked_sub(1)?;
        let rest = Block { header: block.header + 1 + size, owner: FREE, size: spare, ..block };
        self.set_block(Block { size, is_last: false, ..block });
        self.set_block(rest);
        Some(rest)
    }

    pub(super) fn largest_free(&mut self) -> Served<u16> {
        let free = self.blocks()?.into_iter().filter(|block| block.owner == FREE);
        Ok(free.map(|block| block.size).max().unwrap_or(0))
    }

    /// Returns the segment.
    pub(super) fn allocate(&mut self, size: u16, owner: u16) -> Served<u16> {
        let blocks = self.blocks()?;
        let mut fitting = blocks.into_iter().filter(|it| it.owner == FREE && it.size >= size);
        let strategy = self.kernel.strategy & 3;
        let mut block = match strategy {
            BEST_FIT => fitting.min_by_key(|block| block.size),
            LAST_FIT => fitting.next_back(),
            _ => fitting.next(),
        }
        .ok_or(Error::OutOfMemory)?;
        if strategy == LAST_FIT && block.size > size {
            block = self.split(block, block.size - size - 1).unwrap_or(block);
        }
        self.split(block, size);
        self.set_owner(block.header + 1, owner);
        Ok(block.header + 1)
    }

    pub(super) fn set_owner(&mut self, segment: u16, owner: u16) {
        self.set_word(Far(segment.wrapping_sub(1), OWNER), owner);
    }

    pub(super) fn free(&mut self, segment: u16) -> Served {
        self.block(segment.wrapping_sub(1)).or(Err(Error::InvalidBlock))?;
        self.set_owner(segment, FREE);
        Ok(())
    }

    pub(super) fn free_all(&mut self, owner: u16) {
        for block in self.blocks().into_iter().flatten().filter(|block| block.owner == owner) {
            self.set_owner(block.header + 1, FREE);
        }
    }

    /// Returns the size that it now has. One that cannot grow enough grows all that it can.
    pub fn resize(&mut self, segment: u16, size: u16) -> Served<u16> {
        let block = self.block(segment.wrapping_sub(1)).or(Err(Error::InvalidBlock))?;
        let block = self.widen(block)?;
        self.split(block, size);
        self.set_owner(segment, self.kernel.psp);
        Ok(block.size.min(size))
    }

    pub(super) fn call_arena(&mut self, r: &mut Call) -> Served {
        match r.ax.high() {
            0x48 => match self.allocate(r.bx, self.kernel.psp) {
                Ok(segment) => r.ax = segment,
                Err(error) => {
                    r.bx = self.largest_free()?;
                    return Err(error);
                }
            },
            0x49 => self.free(r.es)?,
            _ => {
                let wanted = r.bx;
                [r.ax, r.bx] = [r.es, self.resize(r.es, wanted)?];
                if r.bx < wanted {
                    return Err(Error::OutOfMemory);
                }
            }
        }
        Ok(())
    }
}
