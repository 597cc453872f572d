//! String instructions (sections 3.6 and 8.2.2).

use crate::bus::Bus;
use crate::cpu::{Cpu, Flow, Outcome};
use crate::flags::Eflags;
use crate::instruction::{Instruction, Operation::*, Repeat};
use crate::registers::{Register, Segment, Size};

/// So many repetitions are done in one step, before an interrupt can come between.
const RUN: u32 = 64;

impl<B: Bus> Cpu<B> {
    /// SI, DI or CX, in the address size.
    #[inline(always)]
    fn pointer(&self, i: &Instruction, register: Register) -> u32 {
        self.registers.get(register.sized(Size::Dword)) & i.address.mask
    }

    /// Adds to one of them, and returns what it was.
    #[inline(always)]
    pub(super) fn advance(&mut self, i: &Instruction, register: Register, by: i32) -> u32 {
        let (register, mask) = (register.sized(Size::Dword), i.address.mask);
        let whole = self.registers.get(register);
        self.registers.set(register, whole & !mask | whole.wrapping_add_signed(by) & mask);
        whole & mask
    }

    #[inline(always)]
    fn step_over(&mut self, i: &Instruction, register: Register, size: Size) {
        let is_downward = self.registers.flags.control.contains(Eflags::DF);
        self.advance(i, register, if is_downward { -(size as i32) } else { size as i32 });
    }

    #[inline(always)]
    fn read_source(&mut self, i: &Instruction, size: Size) -> Outcome<u32> {
        self.read(i.address.segment, self.pointer(i, Register::SI), size)
    }

    #[inline(always)]
    fn write_destination(&mut self, i: &Instruction, size: Size, value: u32) -> Outcome<()> {
        self.write(Segment::Es, self.pointer(i, Register::DI), size, value)?;
        self.step_over(i, Register::DI, size);
        Ok(())
    }

    #[inline(always)]
    fn compare_destination(&mut self, i: &Instruction, size: Size, value: u32) -> Outcome<()> {
        let other = self.read(Segment::Es, self.pointer(i, Register::DI), size)?;
        self.registers.flags.subtract(size, value, other, false);
        self.step_over(i, Register::DI, size);
        Ok(())
    }

    /// LODS.
    pub(super) fn load_string<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let size = Size::of(BYTES);
        let value = self.read_source(i, size)?;
        self.registers.set(Register::AX.sized(size), value);
        self.step_over(i, Register::SI, size);
        Ok(Flow::Next)
    }

    /// STOS.
    pub(super) fn store_string<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let size = Size::of(BYTES);
        self.write_destination(i, size, self.registers.get(Register::AX.sized(size)))?;
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn element<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome<()> {
        let (size, port) = (Size::of(BYTES), self.registers.get(Register::DX) as u16);
        let accumulator = Register::AX.sized(size);
        let has_source = matches!(i.operation, Movs | Cmps | Lods | Outs);
        let value = match i.operation {
            _ if has_source => self.read_source(i, size)?,
            Ins => self.bus.input(port, size),
            _ => self.registers.get(accumulator),
        };
        match i.operation {
            Cmps | Scas => self.compare_destination(i, size, value)?,
            Lods => self.registers.set(accumulator, value),
            Outs => self.bus.output(port, size, value),
            _ => self.write_destination(i, size, value)?,
        }
        if has_source {
            self.step_over(i, Register::SI, size);
        }
        Ok(())
    }

    /// Any of them. One that has more to do leaves IP at its first prefix.
    pub(super) fn string<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        if i.repeat == Repeat::Once {
            return self.element::<BYTES>(i).map(|()| Flow::Next);
        }
        let is_traced = self.registers.flags.control.contains(Eflags::TF);
        let count = self.pointer(i, Register::CX);
        let run = count.min(if is_traced || matches!(i.operation, Ins | Outs) { 1 } else { RUN });
        let (mut done, mut outcome) =
            (self.do_in_one_piece::<BYTES>(i, run).unwrap_or(0), Ok(false));
        while done < run && outcome == Ok(false) {
            outcome = self.element::<BYTES>(i).map(|()| {
                done += 1;
                let is_equal_wanted = i.repeat == Repeat::WhileEqual;
                matches!(i.operation, Cmps | Scas) && self.registers.flags.zero() != is_equal_wanted
            });
        }
        self.advance(i, Register::CX, -(done as i32));
        self.bus.spend(done.saturating_sub(1));
        if outcome? || done == count {
            return Ok(Flow::Next);
        }
        self.registers.ip = self.registers.ip.wrapping_sub(i.length.into());
        Ok(Flow::Jump)
    }

    /// Has the bus move or store a run, or passes over the elements that do not end a search but for
    /// the last, which must set the flags. Returns how many it has done.
    #[inline(always)]
    fn do_in_one_piece<const BYTES: u8>(&mut self, i: &Instruction, count: u32) -> Option<u32> {
        if count < 2 || self.registers.flags.control.contains(Eflags::DF) {
            return None;
        }
        let (size, length) = (Size::of(BYTES), count * u32::from(BYTES));
        let from = self.linear(i.address.segment, self.pointer(i, Register::SI), length).ok();
        let to = self.linear(Segment::Es, self.pointer(i, Register::DI), length).ok()?;
        let value = self.registers.get(Register::AX.sized(size));
        let done = match i.operation {
            Movs => self.bus.copy(from?, to, size, count).then_some(count)?,
            Stos => self.bus.fill(to, size, count, value).then_some(count)?,
            Cmps | Scas => {
                let (memory, bytes) = (self.bus.plain_memory(), usize::from(BYTES));
                let elements = |at: u32| {
                    let run = memory.get(at as usize..(at + length) as usize - bytes);
                    run.map(|run| run.chunks_exact(bytes))
                };
                let goes_on = |a: &[u8], b: &[u8]| {
                    // With the length a constant, this is no call of `memcmp`.
                    (a[..BYTES.into()] == b[..BYTES.into()]) == (i.repeat == Repeat::WhileEqual)
                };
                let passed = match i.operation {
                    Cmps => elements(from?)?
                        .zip(elements(to)?)
                        .take_while(|(a, b)| goes_on(a, b))
                        .count(),
                    _ => elements(to)?.take_while(|b| goes_on(&value.to_le_bytes(), b)).count(),
                };
                passed as u32
            }
            _ => return None,
        };
        let moved = (done * size.bytes()) as i32;
        self.advance(i, Register::DI, moved);
        self.advance(i, Register::SI, if matches!(i.operation, Movs | Cmps) { moved } else { 0 });
        Some(done)
    }
}
