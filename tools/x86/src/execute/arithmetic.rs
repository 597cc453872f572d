//! Binary and decimal arithmetic, and logic (sections 3.2 to 3.4.1).

use super::{ANY, known};
use crate::bus::Bus;
use crate::cpu::{Cpu, Exception, Flow, Outcome};
use crate::flags::Flags;
use crate::instruction::{Instruction, Kind, Operation};
use crate::registers::{Register, Size};

pub const ADD: u8 = 0;
pub const OR: u8 = 1;
pub const ADC: u8 = 2;
pub const SBB: u8 = 3;
pub const AND: u8 = 4;
pub const SUB: u8 = 5;
pub const XOR: u8 = 6;
pub const CMP: u8 = 7;
pub const TEST: u8 = 8;
pub const MOV: u8 = 9;

impl Flags {
    #[inline(always)]
    fn add(&mut self, size: Size, a: u32, b: u32, carry: bool) -> u32 {
        let wide = u64::from(a) + u64::from(b) + u64::from(carry);
        let sum = wide as u32;
        self.carry = wide > u64::from(size.mask());
        self.overflow = size.top_bit((a ^ sum) & (b ^ sum));
        self.set_carries(a ^ b ^ sum);
        self.set_result(size, sum);
        sum
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, size: Size, a: u32, b: u32, borrow: bool) -> u32 {
        let difference = a.wrapping_sub(b).wrapping_sub(borrow.into());
        self.carry = u64::from(a) < u64::from(b) + u64::from(borrow);
        self.overflow = size.top_bit((a ^ b) & (a ^ difference));
        self.set_carries(a ^ b ^ difference);
        self.set_result(size, difference);
        difference
    }

    #[inline(always)]
    fn logical(&mut self, size: Size, result: u32) -> u32 {
        self.carry = false;
        self.overflow = false;
        self.set_carries(0);
        self.set_result(size, result);
        result
    }

    /// After a multiplication.
    #[inline(always)]
    fn set_too_wide(&mut self, is_too_wide: bool) {
        self.carry = is_too_wide;
        self.overflow = is_too_wide;
    }
}

/// The low and high halves of a product or a dividend.
#[inline(always)]
fn accumulator(size: Size) -> [Register; 2] {
    let high = if size == Size::Byte { Register::AH } else { Register::DX.sized(size) };
    [Register::AX.sized(size), high]
}

impl<B: Bus> Cpu<B> {
    pub(super) fn binary<const OPERATION: u8, const KINDS: u8, const BYTES: u8>(
        &mut self,
        i: &Instruction,
    ) -> Outcome {
        let [destination, source] = known::<BYTES, KINDS>(i);
        let a = if OPERATION == MOV { 0 } else { self.get_inline(i, destination)? };
        let b = self.get_inline(i, source)?;
        let (size, flags) = (destination.size, &mut self.registers.flags);
        let result = match OPERATION {
            ADD | ADC => flags.add(size, a, b, OPERATION == ADC && flags.carry),
            SUB | SBB | CMP => flags.subtract(size, a, b, OPERATION == SBB && flags.carry),
            AND | TEST => flags.logical(size, a & b),
            OR => flags.logical(size, a | b),
            XOR => flags.logical(size, a ^ b),
            _ => b,
        };
        if OPERATION != CMP && OPERATION != TEST {
            self.set_inline(i, destination, result)?;
        }
        Ok(Flow::Next)
    }

    /// INC and DEC, which leave CF alone.
    pub(super) fn count<const OPERATION: u8, const BYTES: u8>(
        &mut self,
        i: &Instruction,
    ) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let value = self.get_inline(i, operand)?;
        let flags = &mut self.registers.flags;
        let carry = flags.carry;
        let result = match OPERATION {
            ADD => flags.add(operand.size, value, 1, false),
            _ => flags.subtract(operand.size, value, 1, false),
        };
        flags.carry = carry;
        self.set_inline(i, operand, result)?;
        Ok(Flow::Next)
    }

    /// NOT and NEG.
    pub(super) fn negate(&mut self, i: &Instruction) -> Outcome<()> {
        let value = self.get(i, 0)?;
        let result = match i.operation {
            Operation::Not => !value,
            _ => self.registers.flags.subtract(i.operands[0].size, 0, value, false),
        };
        self.set(i, 0, result)
    }

    /// MUL and IMUL of the accumulator.
    pub(super) fn multiply<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let (size, [low, high]) = (operand.size, accumulator(operand.size));
        let (a, b) = (self.registers.get(low), self.get_inline(i, operand)?);
        let (product, fits) = if i.operation == Operation::Mul {
            let product = u64::from(a) * u64::from(b);
            (product, product >> size.bits() == 0)
        } else {
            let product = i64::from(size.signed(a)) * i64::from(size.signed(b));
            (product as u64, product == size.signed(product as u32).into())
        };
        self.registers.set(low, product as u32);
        self.registers.set(high, (product >> size.bits()) as u32);
        self.registers.flags.set_too_wide(!fits);
        Ok(Flow::Next)
    }

    /// IMUL with two or three operands.
    pub(super) fn multiply_truncated<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [destination, source] = known::<BYTES, ANY>(i);
        let (size, register) = (destination.size, destination.register());
        let has_third = i.operands[2].kind != Kind::None;
        let factor = if has_third { i.immediate } else { self.registers.get(register) };
        let product =
            i64::from(size.signed(self.get_inline(i, source)?)) * i64::from(size.signed(factor));
        self.registers.set(register, product as u32);
        self.registers.flags.set_too_wide(product != size.signed(product as u32).into());
        Ok(Flow::Next)
    }

    /// DIV and IDIV.
    pub(super) fn divide<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let (size, [low, high]) = (operand.size, accumulator(operand.size));
        let divisor = self.get_inline(i, operand)?;
        let [bottom, top] = [low, high].map(|half| self.registers.get(half));
        let results = if i.operation == Operation::Div {
            let dividend = u64::from(top) << size.bits() | u64::from(bottom);
            (top < divisor).then(|| {
                [dividend / u64::from(divisor), dividend % u64::from(divisor)].map(|it| it as u32)
            })
        } else {
            let dividend = i64::from(size.signed(top)) << size.bits() | i64::from(bottom);
            let divisor = i64::from(size.signed(divisor));
            let fits = |&quotient: &i64| quotient == size.signed(quotient as u32).into();
            let quotient = dividend.checked_div(divisor).filter(fits);
            quotient.map(|quotient| [quotient as u32, (dividend % divisor) as u32])
        };
        let [quotient, remainder] = results.ok_or(Exception::DivideError)?;
        self.registers.set(low, quotient);
        self.registers.set(high, remainder);
        Ok(Flow::Next)
    }

    /// CBW and CWDE, CWD and CDQ, and SALC.
    pub(super) fn widen_accumulator(&mut self, i: &Instruction) {
        let ([low, high], registers) = (accumulator(i.size), &mut self.registers);
        let value = registers.get(low);
        match i.operation {
            Operation::Cbw => registers.set(low, Size::of(i.size as u8 / 2).signed(value) as u32),
            Operation::Cwd => registers.set(high, (i.size.signed(value) >> 31) as u32),
            _ => registers.set(Register::AL, u32::from(registers.flags.carry).wrapping_neg()),
        }
    }

    /// AAA and AAS.
    pub(super) fn adjust_unpacked(&mut self, subtracts: bool) {
        let mut ax = self.registers.get(Register::AX);
        let flags = &mut self.registers.flags;
        flags.carry = ax & 0x0F > 9 || flags.adjust();
        flags.set_adjust(flags.carry);
        if flags.carry {
            ax = ax.wrapping_add_signed(if subtracts { -0x106 } else { 0x106 });
        }
        flags.set_result(Size::Byte, ax);
        self.registers.set(Register::AX, ax & 0xFF0F);
    }

    /// DAA and DAS.
    pub(super) fn adjust_packed(&mut self, subtracts: bool) {
        let al = self.registers.get(Register::AL);
        let flags = &mut self.registers.flags;
        let (low, high) = (al & 0x0F > 9 || flags.adjust(), al > 0x99 || flags.carry);
        let correction = 0x06 * i32::from(low) + 0x60 * i32::from(high);
        let result = al.wrapping_add_signed(if subtracts { -correction } else { correction });
        flags.carry = high || subtracts && low && al < 6;
        flags.set_adjust(low);
        flags.set_result(Size::Byte, result);
        self.registers.set(Register::AL, result);
    }

    /// AAM.
    pub(super) fn adjust_after_multiplying(&mut self, base: u32) -> Outcome<()> {
        let al = self.registers.get(Register::AL);
        let tens = al.checked_div(base).ok_or(Exception::DivideError)?;
        let units = self.registers.flags.logical(Size::Byte, al % base);
        self.registers.set(Register::AX, tens << 8 | units);
        Ok(())
    }

    /// AAD.
    pub(super) fn adjust_before_dividing(&mut self, base: u32) {
        let [al, ah] = accumulator(Size::Byte).map(|half| self.registers.get(half));
        let sum = self.registers.flags.add(Size::Byte, al, (ah * base) & 0xFF, false);
        self.registers.set(Register::AX, sum & 0xFF);
    }
}
