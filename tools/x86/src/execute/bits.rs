//! Shifts, rotations, and tests and scans of bits (sections 3.4.2 to 3.4.4).

use super::{ANY, known};
use crate::bus::Bus;
use crate::cpu::{Cpu, Flow, Outcome};
use crate::instruction::{Instruction, Kind, Operation::*};
use crate::registers::Register;

/// Only so much of a count is used.
const COUNT_MASK: u32 = 31;

/// Rotates the low `width` bits to the left by `count`, which is `width` at most.
#[inline(always)]
fn rotate(value: u64, width: u32, count: u32) -> u64 {
    (value << count | value >> (width - count)) & ((1 << width) - 1)
}

impl<B: Bus> Cpu<B> {
    #[inline(always)]
    fn shift_count(&self, i: &Instruction, place: usize) -> u32 {
        let is_in_cl = i.operands[place].kind == Kind::Register;
        COUNT_MASK & if is_in_cl { self.registers.get(Register::CL) } else { i.immediate }
    }

    pub(super) fn shift<const BYTES: u8>(&mut self, i: &Instruction) -> Outcome {
        let [operand, _] = known::<BYTES, ANY>(i);
        let (value, count) = (self.get_inline(i, operand)?, self.shift_count(i, 1));
        if count == 0 {
            return Ok(Flow::Next);
        }
        let (size, flags) = (operand.size, &mut self.registers.flags);
        let (bits, wide) = (size.bits(), u64::from(value));
        let through_carry = |count| {
            let rotated = rotate(u64::from(flags.carry) << bits | wide, bits + 1, count);
            (rotated as u32, rotated >> bits != 0)
        };
        let (result, carry) = match i.operation {
            Shl => ((wide << count) as u32, wide << count >> bits & 1 != 0),
            Shr => (value >> count, value >> (count - 1) & 1 != 0),
            Sar => {
                let signed = size.signed(value);
                ((signed >> count) as u32, signed >> (count - 1) & 1 != 0)
            }
            Rol => {
                let result = rotate(wide, bits, count % bits) as u32;
                (result, result & 1 != 0)
            }
            Ror => {
                let result = rotate(wide, bits, bits - count % bits) as u32;
                (result, size.top_bit(result))
            }
            Rcl => through_carry(count % (bits + 1)),
            _ => through_carry(bits + 1 - count % (bits + 1)),
        };
        let is_leftward = matches!(i.operation, Shl | Rol | Rcl);
        let former_top = if is_leftward { carry } else { size.top_bit(result << 1) };
        flags.carry = carry;
        flags.overflow = size.top_bit(result) != former_top;
        if matches!(i.operation, Shl | Shr | Sar) {
            flags.set_result(size, result);
        }
        self.set_inline(i, operand, result)?;
        Ok(Flow::Next)
    }

    /// SHLD and SHRD.
    pub(super) fn shift_double(&mut self, i: &Instruction) -> Outcome<()> {
        let (value, fill, count) = (self.get(i, 0)?, self.get(i, 1)?, self.shift_count(i, 2));
        if count == 0 {
            return Ok(());
        }
        // A word shifted by more than 16 takes the second operand again.
        let (bits, [value, fill]) = (i.size.bits(), [value, fill].map(u128::from));
        let (result, carry) = if i.operation == Shld {
            let shifted = ((value << bits | fill) << bits | fill) << count >> (2 * bits);
            (shifted as u32, shifted >> bits & 1 != 0)
        } else {
            let shifted = ((fill << bits | fill) << bits | value) >> (count - 1);
            ((shifted >> 1) as u32, shifted & 1 != 0)
        };
        let flags = &mut self.registers.flags;
        flags.carry = carry;
        flags.overflow = i.size.top_bit(result ^ value as u32);
        flags.set_result(i.size, result);
        self.set(i, 0, result)
    }

    /// BT, BTS, BTR and BTC. A bit number in a register is signed, and reaches beyond the operand.
    pub(super) fn test_bit(&mut self, i: &Instruction) -> Outcome<()> {
        let (number, mut moved) = (self.get(i, 1)?, *i);
        if i.operands[1].kind == Kind::Register {
            let bytes = i.size.signed(number) >> 3 & -(i.size as i32);
            moved.address.displacement = i.address.displacement.wrapping_add_signed(bytes);
        }
        let (value, bit) = (self.get(&moved, 0)?, 1 << (number % i.size.bits()));
        self.registers.flags.carry = value & bit != 0;
        match i.operation {
            Bts => self.set(&moved, 0, value | bit),
            Btr => self.set(&moved, 0, value & !bit),
            Btc => self.set(&moved, 0, value ^ bit),
            _ => Ok(()),
        }
    }

    /// BSF and BSR.
    pub(super) fn scan_bits(&mut self, i: &Instruction) -> Outcome<()> {
        let value = self.get(i, 1)?;
        self.registers.flags.set_zero(value == 0);
        match i.operation {
            _ if value == 0 => Ok(()),
            Bsf => self.set(i, 0, value.trailing_zeros()),
            _ => self.set(i, 0, value.ilog2()),
        }
    }
}
