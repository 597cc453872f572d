//! Transfers of control (section 3.5).

use crate::bus::Bus;
use crate::cpu::{Cpu, Exception, Flow, Outcome};
use crate::instruction::{Instruction, Kind, Operation};
use crate::registers::{Register, Segment, Size};

/// An offset as IP, if it is within the limit of CS.
#[inline(always)]
fn within_code(offset: u32) -> Outcome<u16> {
    offset.try_into().or(Err(Exception::GeneralProtection))
}

impl<B: Bus> Cpu<B> {
    #[inline(always)]
    fn relative(&self, i: &Instruction) -> Outcome<u16> {
        match i.size {
            Size::Dword => within_code(i.immediate.wrapping_add(self.registers.ip.into())),
            _ => Ok(self.registers.ip.wrapping_add(i.immediate as u16)),
        }
    }

    #[inline(always)]
    fn near_target(&mut self, i: &Instruction) -> Outcome<u16> {
        match i.operands[0].kind {
            Kind::Relative => self.relative(i),
            _ => within_code(self.get(i, 0)?),
        }
    }

    #[inline(always)]
    fn branch(&mut self, i: &Instruction, is_taken: bool) -> Outcome {
        if !is_taken {
            return Ok(Flow::Next);
        }
        self.registers.ip = self.relative(i)?;
        Ok(Flow::Jump)
    }

    pub(super) fn jump_if<const CONDITION: u8>(&mut self, i: &Instruction) -> Outcome {
        self.branch(i, self.registers.flags.meet(CONDITION))
    }

    pub(super) fn jump_near(&mut self, i: &Instruction) -> Outcome {
        self.registers.ip = self.near_target(i)?;
        Ok(Flow::Jump)
    }

    /// JCXZ and JECXZ.
    pub(super) fn jump_if_no_count(&mut self, i: &Instruction) -> Outcome {
        self.branch(i, self.registers.get(Register::CX.sized(i.address.size())) == 0)
    }

    /// LOOP, LOOPE and LOOPNE.
    pub(super) fn loop_while(&mut self, i: &Instruction) -> Outcome {
        let count = self.advance(i, Register::CX, -1);
        let is_zero_wanted = i.operation == Operation::Loope;
        let holds = i.operation == Operation::Loop || self.registers.flags.zero() == is_zero_wanted;
        self.branch(i, count != 1 && holds)
    }

    pub(super) fn call_near<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let target = self.near_target(i)?;
        self.push_inline(Size::of(BYTES), self.registers.ip.into())?;
        self.registers.ip = target;
        Ok(Flow::Jump)
    }

    pub(super) fn return_near<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        self.registers.ip = within_code(self.pop_inline(Size::of(BYTES))?)?;
        self.release(i.immediate);
        Ok(Flow::Jump)
    }

    /// A far JMP or CALL.
    pub(super) fn transfer_far(&mut self, i: &Instruction) -> Outcome {
        let [offset, selector] = match i.operands[0].kind {
            Kind::Memory => self.get_pair(i, [i.size, Size::Word])?,
            _ => [i.immediate, i.second_immediate.into()],
        };
        let target = within_code(offset)?;
        if i.operation == Operation::Callf {
            self.push(i.size, self.registers.selector(Segment::Cs).into())?;
            self.push(i.size, self.registers.ip.into())?;
        }
        self.registers.load(Segment::Cs, selector as u16);
        self.registers.ip = target;
        Ok(Flow::Jump)
    }

    /// A far RET, and IRET.
    pub(super) fn return_far(&mut self, i: &Instruction) -> Outcome {
        let (target, selector) = (within_code(self.pop(i.size)?)?, self.pop(i.size)?);
        let flow =
            if i.operation == Operation::Iret { self.pop_flags(i.size)? } else { Flow::Jump };
        self.release(i.immediate);
        self.registers.load(Segment::Cs, selector as u16);
        self.registers.ip = target;
        Ok(flow)
    }

    /// BOUND.
    pub(super) fn check_bounds(&mut self, i: &Instruction) -> Outcome<()> {
        let [lower, upper] = self.get_pair(i, [i.size; 2])?.map(|bound| i.size.signed(bound));
        let is_within = (lower..=upper).contains(&i.size.signed(self.get(i, 0)?));
        if is_within { Ok(()) } else { Err(Exception::BoundsCheck) }
    }
}
