//! Moving data: registers, the stack, flags and ports (sections 3.1, 3.7, 3.8, 3.10 and 8.2).

use super::{ANY, known};
use crate::bus::Bus;
use crate::cpu::{Cpu, Flow, Outcome};
use crate::flags::Eflags;
use crate::instruction::{Instruction, Kind, Operand, Operation};
use crate::registers::{Register, Segment, Size};

impl<B: Bus> Cpu<B> {
    pub(super) fn exchange<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [first, second] = known::<BYTES, ANY>(i);
        let value = self.get_inline(i, first)?;
        self.set_inline(i, first, self.registers.get(second.register()))?;
        self.registers.set(second.register(), value);
        Ok(Flow::Next)
    }

    /// LEA.
    pub(super) fn load_address(&mut self, i: &Instruction) -> Outcome {
        self.registers.set(i.operands[0].register(), self.offset(&i.address));
        Ok(Flow::Next)
    }

    /// MOVZX and MOVSX.
    pub(super) fn extend<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [_, source] = known::<BYTES, ANY>(i);
        let value = self.get_inline(i, source)?;
        let is_signed = i.operation == Operation::Movsx;
        let value = if is_signed { source.size.signed(value) as u32 } else { value };
        self.registers.set(i.operands[0].register(), value);
        Ok(Flow::Next)
    }

    /// XLAT.
    pub(super) fn translate(&mut self, i: &Instruction) -> Outcome<()> {
        let table = self.registers.get(Register::BX.sized(Size::Dword));
        let offset = table.wrapping_add(self.registers.get(Register::AL)) & i.address.mask;
        let value = self.read(i.address.segment, offset, Size::Byte)?;
        self.registers.set(Register::AL, value);
        Ok(())
    }

    pub(super) fn move_segment(&mut self, i: &Instruction) -> Outcome {
        let [destination, source, _] = i.operands;
        if destination.kind == Kind::Segment {
            let selector = self.get(i, 1)?;
            return Ok(self.load_segment(destination.segment(), selector));
        }
        // A register takes the operand size, and memory always a word.
        let size = if destination.kind == Kind::Register { i.size } else { Size::Word };
        let selector = self.registers.selector(source.segment());
        self.set_inline(i, Operand { size, ..destination }, selector.into())?;
        Ok(Flow::Next)
    }

    fn load_segment(&mut self, segment: Segment, selector: u32) -> Flow {
        self.registers.load(segment, selector as u16);
        if segment == Segment::Ss { Flow::StackShadow } else { Flow::Next }
    }

    /// LDS, LES, LFS, LGS and LSS.
    pub(super) fn load_pointer(&mut self, i: &Instruction, segment: Segment) -> Outcome<()> {
        let [offset, selector] = self.get_pair(i, [i.size, Size::Word])?;
        self.registers.load(segment, selector as u16);
        self.registers.set(i.operands[0].register(), offset);
        Ok(())
    }

    pub(super) fn push_operand<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let value = self.get_inline(i, operand)?;
        self.push_inline(operand.size, value)?;
        Ok(Flow::Next)
    }

    pub(super) fn pop_register<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let value = self.pop_inline(operand.size)?;
        self.registers.set(operand.register(), value);
        Ok(Flow::Next)
    }

    /// To memory, whose address is taken after SP has moved, or to a segment register.
    pub(super) fn pop_operand(&mut self, i: &Instruction) -> Outcome {
        let value = self.pop(i.size)?;
        if i.operands[0].kind == Kind::Segment {
            return Ok(self.load_segment(i.operands[0].segment(), value));
        }
        self.set(i, 0, value)?;
        Ok(Flow::Next)
    }

    pub(super) fn push_all(&mut self, size: Size) -> Outcome<()> {
        let values: [u32; 8] =
            std::array::from_fn(|number| self.registers.get(Register::new(number as u8, size)));
        values.into_iter().try_for_each(|value| self.push(size, value))
    }

    pub(super) fn pop_all(&mut self, size: Size) -> Outcome<()> {
        for number in (0..8).rev() {
            let value = self.pop(size)?;
            if number != Register::SP.number {
                self.registers.set(Register::new(number, size), value);
            }
        }
        Ok(())
    }

    pub(super) fn pop_flags(&mut self, size: Size) -> Outcome {
        let (before, flags) = (self.registers.flags.control, self.pop(size)?);
        self.registers.set_eflags(Eflags::from_bits_truncate(flags));
        let raised = self.registers.flags.control - before;
        Ok(if raised.intersects(Eflags::IF | Eflags::TF) { Flow::Review } else { Flow::Jump })
    }

    /// SAHF.
    pub(super) fn store_ah_in_flags(&mut self) {
        let flags = self.registers.eflags().bits() & !0xFF | self.registers.get(Register::AH);
        self.registers.set_eflags(Eflags::from_bits_truncate(flags));
    }

    /// ENTER.
    pub(super) fn make_frame(&mut self, i: &Instruction) -> Outcome<()> {
        let (size, level) = (i.size, u32::from(i.second_immediate % 32));
        let outer = self.registers.get(Register::BP.sized(size));
        self.push(size, outer)?;
        let frame = self.registers.get(Register::SP.sized(size));
        for link in 1..level {
            let offset = outer.wrapping_sub(link * size.bytes()) & Size::Word.mask();
            let pointer = self.read(Segment::Ss, offset, size)?;
            self.push(size, pointer)?;
        }
        if level > 0 {
            self.push(size, frame)?;
        }
        self.registers.set(Register::BP.sized(size), frame);
        self.release(i.immediate.wrapping_neg());
        Ok(())
    }

    /// LEAVE.
    pub(super) fn leave_frame(&mut self, size: Size) -> Outcome<()> {
        self.registers.set(Register::SP, self.registers.get(Register::BP));
        let outer = self.pop(size)?;
        self.registers.set(Register::BP.sized(size), outer);
        Ok(())
    }

    #[inline(always)]
    fn port(&self, i: &Instruction, place: usize) -> u16 {
        let is_in_dx = i.operands[place].kind == Kind::Register;
        (if is_in_dx { self.registers.get(Register::DX) } else { i.immediate }) as u16
    }

    pub(super) fn input<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let value = self.bus.input(self.port(i, 1), Size::of(BYTES));
        self.registers.set(Register::AX.sized(Size::of(BYTES)), value);
        Ok(Flow::Next)
    }

    pub(super) fn output<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let value = self.registers.get(Register::AX.sized(Size::of(BYTES)));
        self.bus.output(self.port(i, 0), Size::of(BYTES), value);
        Ok(Flow::Next)
    }
}
