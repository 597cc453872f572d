//! The eXtended Memory Specification, version 3.0. There are no upper memory blocks.

use super::EXTENDED;
use crate::board::{Far, HIGH_MEMORY_END};
use crate::call::{Call, Halves};
use crate::machine::Dos;
use std::collections::BTreeMap;
use std::ops::Range;
use vhw_x86::{Register, Size};

const VERSION: u16 = 0x0300;
const HANDLES: u16 = 128;
const KILOBYTE: u32 = 1024;
/// Among the functions that take or give a size, those that do so in 32 bits.
const WIDE: u8 = 0x80;

#[derive(Clone, Copy)]
enum Error {
    NotImplemented = 0x80,
    HmaInUse = 0x91,
    HmaNotAllocated = 0x93,
    A20StillEnabled = 0x94,
    OutOfMemory = 0xA0,
    OutOfHandles = 0xA1,
    InvalidHandle = 0xA2,
    InvalidSourceHandle = 0xA3,
    InvalidSourceOffset = 0xA4,
    InvalidDestinationHandle = 0xA5,
    InvalidDestinationOffset = 0xA6,
    InvalidLength = 0xA7,
    NotLocked = 0xAA,
    Locked = 0xAB,
    LockOverflow = 0xAC,
    NoUpperMemory = 0xB1,
    InvalidUpperBlock = 0xB2,
}

struct Block {
    memory: Range<u32>,
    locks: u8,
}

#[derive(Default)]
pub struct Xms {
    blocks: BTreeMap<u16, Block>,
    is_hma_taken: bool,
    /// How many callers want A20 open.
    a20_users: u32,
}

impl Dos<'_> {
    pub fn call_xms(&mut self) {
        let mut r = self.registers();
        let function = std::mem::replace(&mut r.ax, 1).high();
        if let Err(error) = self.xms_function(function, &mut r) {
            r.ax = 0;
            r.bx.set_low(error as u8);
        }
        self.set_registers(&r);
        self.end_memory_call();
    }

    fn xms_function(&mut self, function: u8, r: &mut Call) -> Result<(), Error> {
        let size = if function & WIDE == 0 { Size::Word } else { Size::Dword };
        let [bx, dx] =
            [Register::BX, Register::DX].map(|it| self.cpu.registers.get(it.sized(size)));
        let (spare_handles, xms) = (HANDLES - self.xms.blocks.len() as u16, &mut self.xms);
        let block = xms.blocks.get_mut(&r.dx).ok_or(Error::InvalidHandle);
        match function {
            0x00 => [r.ax, r.bx, r.dx] = [VERSION, VERSION, 1],
            0x01 if xms.is_hma_taken => return Err(Error::HmaInUse),
            0x02 if !xms.is_hma_taken => return Err(Error::HmaNotAllocated),
            0x01 | 0x02 => xms.is_hma_taken ^= true,
            0x03..=0x06 => {
                let opens = function % 2 == 1;
                xms.a20_users = xms.a20_users.saturating_add_signed(if opens { 1 } else { -1 });
                let is_open = xms.a20_users > 0;
                self.set_a20(is_open);
                if is_open && function == 0x04 {
                    return Err(Error::A20StillEnabled);
                }
            }
            0x07 => [r.ax, r.bx] = [self.is_a20_open().into(), r.bx & 0xFF00],
            0x08 | 0x88 => {
                let sizes = || self.pool.gaps().map(|gap| (gap.len() / KILOBYTE as usize) as u16);
                [r.ax, r.dx] = [sizes().max().unwrap_or(0), sizes().sum()];
                r.bx.set_low(if r.ax == 0 { Error::OutOfMemory as u8 } else { 0 });
                if function == 0x88 {
                    self.set_whole(Register::AX, 0);
                    self.set_whole(Register::DX, 0);
                    self.set_whole(Register::CX, EXTENDED.end - 1);
                    r.cx = 0xFFFF;
                }
            }
            0x09 | 0x89 => {
                r.dx = 0;
                let handle = (1..=HANDLES).find(|handle| !xms.blocks.contains_key(handle));
                let handle = handle.ok_or(Error::OutOfHandles)?;
                let memory = self.pool.take_lowest(dx.saturating_mul(KILOBYTE));
                xms.blocks
                    .insert(handle, Block { memory: memory.ok_or(Error::OutOfMemory)?, locks: 0 });
                r.dx = handle;
            }
            0x0A | 0x0F | 0x8F if block.as_ref().is_ok_and(|it| it.locks > 0) => {
                return Err(Error::Locked);
            }
            0x0A => {
                self.pool.give_back(&block?.memory);
                xms.blocks.remove(&r.dx);
            }
            0x0F | 0x8F => {
                let block = block?;
                let old = block.memory.clone();
                self.pool.give_back(&old);
                let Some(new) = self.pool.take_lowest(bx.saturating_mul(KILOBYTE)) else {
                    self.pool.claim(old);
                    return Err(Error::OutOfMemory);
                };
                block.memory = new.clone();
                let kept = self.read_physical(old.start, old.len().min(new.len()) as u32);
                self.write_physical(new.start, &kept);
            }
            0x0B => self.move_extended(r.ds_si())?,
            0x0C => {
                let block = block?;
                block.locks = block.locks.checked_add(1).ok_or(Error::LockOverflow)?;
                Far(r.dx, r.bx) = Far::from_bits(block.memory.start);
            }
            0x0D => {
                let block = block?;
                block.locks = block.locks.checked_sub(1).ok_or(Error::NotLocked)?;
            }
            0x0E | 0x8E => {
                let block = block?;
                r.bx = u16::from_be_bytes([block.locks, spare_handles.low()]);
                r.dx = (block.memory.len() / KILOBYTE as usize) as u16;
                if function == 0x8E {
                    r.cx = spare_handles;
                    self.set_whole(Register::DX, 0);
                }
            }
            0x10 => {
                r.dx = 0;
                return Err(Error::NoUpperMemory);
            }
            0x11 | 0x12 => return Err(Error::InvalidUpperBlock),
            _ => {
                self.lack(format!("XMS function {function:02X}h"));
                return Err(Error::NotImplemented);
            }
        }
        Ok(())
    }

    /// Sets all 32 bits. The low word is then set from the call.
    fn set_whole(&mut self, register: Register, value: u32) {
        self.cpu.registers.set(register.sized(Size::Dword), value);
    }

    /// The address of one end of a move: a handle and an offset, or 0 and a pointer.
    fn move_end(
        &mut self,
        at: Far,
        length: u32,
        [no_handle, outside]: [Error; 2],
    ) -> Result<u32, Error> {
        let (handle, offset) = (self.word(at), self.dword(at.plus(2)));
        let (memory, offset) = match handle {
            0 => (0..HIGH_MEMORY_END, Far::from_bits(offset).linear()),
            _ => (self.xms.blocks.get(&handle).ok_or(no_handle)?.memory.clone(), offset),
        };
        let room = (memory.len() as u32).checked_sub(offset).ok_or(outside)?;
        if length > room { Err(Error::InvalidLength) } else { Ok(memory.start + offset) }
    }

    fn move_extended(&mut self, request: Far) -> Result<(), Error> {
        use Error::*;
        let length = self.dword(request);
        let from =
            self.move_end(request.plus(4), length, [InvalidSourceHandle, InvalidSourceOffset])?;
        let faults = [InvalidDestinationHandle, InvalidDestinationOffset];
        let to = self.move_end(request.plus(10), length, faults)?;
        let was_open = self.is_a20_open();
        self.set_a20(true);
        let bytes = self.read_physical(from, length);
        self.write_physical(to, &bytes);
        self.set_a20(was_open);
        Ok(())
    }
}
