//! Reaching operands: segments, effective addresses and the stack.

use crate::bus::Bus;
use crate::cpu::{Cpu, Exception, Outcome};
use crate::instruction::{Address, Instruction, Kind, Operand};
use crate::registers::{Register, Segment, Size};

impl<B: Bus> Cpu<B> {
    /// The linear address of `length` bytes, if they are all within the segment's limit.
    #[inline(always)]
    pub(crate) fn linear(&self, segment: Segment, offset: u32, length: u32) -> Outcome<u32> {
        let descriptor = &self.registers.segments[segment as usize];
        if u64::from(offset) + u64::from(length - 1) > u64::from(descriptor.limit) {
            return Err(limit_fault(segment));
        }
        Ok(descriptor.base.wrapping_add(offset))
    }

    #[inline(always)]
    pub(crate) fn offset(&self, address: &Address) -> u32 {
        let whole = |number| self.registers.get(Register::new(number, Size::Dword));
        let indexed = whole(address.base).wrapping_add(whole(address.index) << (address.scale & 3));
        indexed.wrapping_add(address.displacement) & address.mask
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, segment: Segment, offset: u32, size: Size) -> Outcome<u32> {
        let address = self.linear(segment, offset, size.bytes())?;
        Ok(self.bus.read(address, size))
    }

    #[inline(always)]
    pub(crate) fn write(
        &mut self,
        segment: Segment,
        at: u32,
        size: Size,
        value: u32,
    ) -> Outcome<()> {
        let address = self.linear(segment, at, size.bytes())?;
        self.bus.write(address, size, value & size.mask());
        Ok(())
    }

    /// The value of a general register, memory, or an immediate. It is inlined so that handlers
    /// which know the kind or the size lose the tests.
    #[inline(always)]
    pub(crate) fn get_inline(&mut self, i: &Instruction, operand: Operand) -> Outcome<u32> {
        match operand.kind {
            Kind::Register => Ok(self.registers.get(operand.register())),
            Kind::Memory => self.read(i.address.segment, self.offset(&i.address), operand.size),
            _ => Ok(i.immediate),
        }
    }

    #[inline(always)]
    pub(crate) fn set_inline(&mut self, i: &Instruction, to: Operand, value: u32) -> Outcome<()> {
        if to.kind == Kind::Memory {
            return self.write(i.address.segment, self.offset(&i.address), to.size, value);
        }
        self.registers.set(to.register(), value);
        Ok(())
    }

    /// Reads an instruction's operand.
    #[inline(never)]
    pub(crate) fn get(&mut self, i: &Instruction, place: usize) -> Outcome<u32> {
        self.get_inline(i, i.operands[place])
    }

    /// Writes an instruction's operand.
    #[inline(never)]
    pub(crate) fn set(&mut self, i: &Instruction, place: usize, value: u32) -> Outcome<()> {
        self.set_inline(i, i.operands[place], value)
    }

    /// A memory operand of two parts, such as an offset and a segment.
    pub(crate) fn get_pair(&mut self, i: &Instruction, sizes: [Size; 2]) -> Outcome<[u32; 2]> {
        let (segment, first) = (i.address.segment, self.offset(&i.address));
        let second = first.wrapping_add(sizes[0].bytes()) & i.address.mask;
        Ok([self.read(segment, first, sizes[0])?, self.read(segment, second, sizes[1])?])
    }

    #[inline(always)]
    pub(crate) fn push_inline(&mut self, size: Size, value: u32) -> Outcome<()> {
        let top = self.registers.get(Register::SP).wrapping_sub(size.bytes()) & Size::Word.mask();
        self.write(Segment::Ss, top, size, value)?;
        self.registers.set(Register::SP, top);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pop_inline(&mut self, size: Size) -> Outcome<u32> {
        let value = self.read(Segment::Ss, self.registers.get(Register::SP), size)?;
        self.release(size.bytes());
        Ok(value)
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, size: Size, value: u32) -> Outcome<()> {
        self.push_inline(size, value)
    }

    #[inline(never)]
    pub(crate) fn pop(&mut self, size: Size) -> Outcome<u32> {
        self.pop_inline(size)
    }

    /// Moves SP up over so many bytes.
    #[inline(always)]
    pub(crate) fn release(&mut self, bytes: u32) {
        self.registers.set(Register::SP, self.registers.get(Register::SP).wrapping_add(bytes));
    }
}

#[cold]
fn limit_fault(segment: Segment) -> Exception {
    if segment == Segment::Ss { Exception::StackFault } else { Exception::GeneralProtection }
}
