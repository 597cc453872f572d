//! The opcode map, in the notation of the manual's appendix A.

use crate::instruction::Operation::{self, *};
use Form::*;

/// How an operand is encoded. The capital is the method; `b` is a byte, `w` a word, `d` a doubleword,
/// and `v` the operand size.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Form {
    /// The r/m field. `M` must be memory, and `R` is a register whatever the mod field says.
    Eb, Ew, Ev, M, Rd,
    /// The reg field: a general, segment, control, debug or test register.
    Gb, Gv, Sw, Cd, Dd, Td,
    /// Immediate. `Is` is a byte with its sign extended, and `Level` and `Selector` follow another.
    Ib, Iw, Iv, Is, Level, Selector,
    /// Relative to the next instruction.
    Jb, Jv,
    /// A bare offset.
    Ob, Ov,
    /// The register in the opcode's low three bits, or the segment register in the next three.
    Zb, Zv, Zs,
    /// A string of bytes or words.
    Xb, Xv,
    Al, Ax, Cl, Dx, One, Three,
}

impl Form {
    pub fn needs_modrm(self) -> bool {
        matches!(self, Eb | Ew | Ev | M | Rd)
    }
}

pub(crate) type Entry = (Operation, &'static [Form]);

const INVALID: Entry = (Invalid, &[]);
const ARITHMETIC: [Operation; 8] = [Add, Or, Adc, Sbb, And, Sub, Xor, Cmp];
const SHIFTS: [Operation; 8] = [Rol, Ror, Rcl, Rcr, Shl, Shr, Shl, Sar];
const UNARY: [Operation; 8] = [Test, Test, Not, Neg, Mul, Imul, Div, Idiv];

/// `group` is the reg field of the byte that follows, in case that is a ModR/M byte.
pub(crate) fn one_byte(opcode: u8, group: usize) -> Entry {
    const SIX_WAYS: [&[Form]; 6] =
        [&[Eb, Gb], &[Ev, Gv], &[Gb, Eb], &[Gv, Ev], &[Al, Ib], &[Ax, Iv]];
    let (row, column) = (usize::from(opcode >> 3), usize::from(opcode & 7));
    match opcode {
        0x00..=0x3F if column < 6 => (ARITHMETIC[row], SIX_WAYS[column]),
        0x06 | 0x0E | 0x16 | 0x1E => (Push, &[Zs]),
        0x07 | 0x17 | 0x1F => (Pop, &[Zs]),
        0x27 => (Daa, &[]),
        0x2F => (Das, &[]),
        0x37 => (Aaa, &[]),
        0x3F => (Aas, &[]),
        0x40..=0x47 => (Inc, &[Zv]),
        0x48..=0x4F => (Dec, &[Zv]),
        0x50..=0x57 => (Push, &[Zv]),
        0x58..=0x5F => (Pop, &[Zv]),
        0x60 => (Pusha, &[]),
        0x61 => (Popa, &[]),
        0x62 => (Bound, &[Gv, M]),
        0x68 => (Push, &[Iv]),
        0x69 => (Imul, &[Gv, Ev, Iv]),
        0x6A => (Push, &[Is]),
        0x6B => (Imul, &[Gv, Ev, Is]),
        0x6C => (Ins, &[Xb]),
        0x6D => (Ins, &[Xv]),
        0x6E => (Outs, &[Xb]),
        0x6F => (Outs, &[Xv]),
        0x70..=0x7F => (Jcc, &[Jb]),
        0x80 | 0x82 => (ARITHMETIC[group], &[Eb, Ib]),
        0x81 => (ARITHMETIC[group], &[Ev, Iv]),
        0x83 => (ARITHMETIC[group], &[Ev, Is]),
        0x84 | 0x85 => (Test, SIX_WAYS[column - 4]),
        0x86 | 0x87 => (Xchg, SIX_WAYS[column - 6]),
        0x88..=0x8B => (Mov, SIX_WAYS[column]),
        0x8C if group < 6 => (Mov, &[Ew, Sw]),
        0x8D => (Lea, &[Gv, M]),
        0x8E if group < 6 && group != 1 => (Mov, &[Sw, Ew]),
        0x8F if group == 0 => (Pop, &[Ev]),
        0x90 => (Nop, &[]),
        0x91..=0x97 => (Xchg, &[Ax, Zv]),
        0x98 => (Cbw, &[]),
        0x99 => (Cwd, &[]),
        0x9A => (Callf, &[Iv, Selector]),
        0x9B => (Wait, &[]),
        0x9C => (Pushf, &[]),
        0x9D => (Popf, &[]),
        0x9E => (Sahf, &[]),
        0x9F => (Lahf, &[]),
        0xA0 => (Mov, &[Al, Ob]),
        0xA1 => (Mov, &[Ax, Ov]),
        0xA2 => (Mov, &[Ob, Al]),
        0xA3 => (Mov, &[Ov, Ax]),
        0xA4 => (Movs, &[Xb]),
        0xA5 => (Movs, &[Xv]),
        0xA6 => (Cmps, &[Xb]),
        0xA7 => (Cmps, &[Xv]),
        0xA8 => (Test, &[Al, Ib]),
        0xA9 => (Test, &[Ax, Iv]),
        0xAA => (Stos, &[Xb]),
        0xAB => (Stos, &[Xv]),
        0xAC => (Lods, &[Xb]),
        0xAD => (Lods, &[Xv]),
        0xAE => (Scas, &[Xb]),
        0xAF => (Scas, &[Xv]),
        0xB0..=0xB7 => (Mov, &[Zb, Ib]),
        0xB8..=0xBF => (Mov, &[Zv, Iv]),
        0xC0 => (SHIFTS[group], &[Eb, Ib]),
        0xC1 => (SHIFTS[group], &[Ev, Ib]),
        0xC2 => (Ret, &[Iw]),
        0xC3 => (Ret, &[]),
        0xC4 => (Les, &[Gv, M]),
        0xC5 => (Lds, &[Gv, M]),
        0xC6 if group == 0 => (Mov, &[Eb, Ib]),
        0xC7 if group == 0 => (Mov, &[Ev, Iv]),
        0xC8 => (Enter, &[Iw, Level]),
        0xC9 => (Leave, &[]),
        0xCA => (Retf, &[Iw]),
        0xCB => (Retf, &[]),
        0xCC => (Int, &[Three]),
        0xCD => (Int, &[Ib]),
        0xCE => (Into, &[]),
        0xCF => (Iret, &[]),
        0xD0 => (SHIFTS[group], &[Eb, One]),
        0xD1 => (SHIFTS[group], &[Ev, One]),
        0xD2 => (SHIFTS[group], &[Eb, Cl]),
        0xD3 => (SHIFTS[group], &[Ev, Cl]),
        0xD4 => (Aam, &[Ib]),
        0xD5 => (Aad, &[Ib]),
        // This and F1h are not in the manual, but every 386 has them.
        0xD6 => (Salc, &[]),
        0xD7 => (Xlat, &[]),
        0xD8..=0xDF => (Esc, &[Ev]),
        0xE0 => (Loopne, &[Jb]),
        0xE1 => (Loope, &[Jb]),
        0xE2 => (Loop, &[Jb]),
        0xE3 => (Jcxz, &[Jb]),
        0xE4 => (In, &[Al, Ib]),
        0xE5 => (In, &[Ax, Ib]),
        0xE6 => (Out, &[Ib, Al]),
        0xE7 => (Out, &[Ib, Ax]),
        0xE8 => (Call, &[Jv]),
        0xE9 => (Jmp, &[Jv]),
        0xEA => (Jmpf, &[Iv, Selector]),
        0xEB => (Jmp, &[Jb]),
        0xEC => (In, &[Al, Dx]),
        0xED => (In, &[Ax, Dx]),
        0xEE => (Out, &[Dx, Al]),
        0xEF => (Out, &[Dx, Ax]),
        0xF1 => (Int, &[One]),
        0xF4 => (Hlt, &[]),
        0xF5 => (Cmc, &[]),
        0xF6 if group < 2 => (Test, &[Eb, Ib]),
        0xF6 => (UNARY[group], &[Eb]),
        0xF7 if group < 2 => (Test, &[Ev, Iv]),
        0xF7 => (UNARY[group], &[Ev]),
        0xF8..=0xFD => ([Clc, Stc, Cli, Sti, Cld, Std][column], &[]),
        0xFE if group < 2 => ([Inc, Dec][group], &[Eb]),
        0xFF => match group {
            0 => (Inc, &[Ev]),
            1 => (Dec, &[Ev]),
            2 => (Call, &[Ev]),
            3 => (Callf, &[M]),
            4 => (Jmp, &[Ev]),
            5 => (Jmpf, &[M]),
            6 => (Push, &[Ev]),
            _ => INVALID,
        },
        _ => INVALID,
    }
}

/// What follows 0Fh. The instructions that only protected mode has are invalid.
pub(crate) fn two_byte(opcode: u8, group: usize) -> Entry {
    match opcode {
        0x01 if group < 4 => ([Sgdt, Sidt, Lgdt, Lidt][group], &[M]),
        0x01 if group == 4 => (Smsw, &[Ew]),
        0x01 if group == 6 => (Lmsw, &[Ew]),
        0x06 => (Clts, &[]),
        0x20 if matches!(group, 0 | 2 | 3) => (Mov, &[Rd, Cd]),
        0x21 => (Mov, &[Rd, Dd]),
        0x22 if matches!(group, 0 | 2 | 3) => (Mov, &[Cd, Rd]),
        0x23 => (Mov, &[Dd, Rd]),
        0x24 if group >= 6 => (Mov, &[Rd, Td]),
        0x26 if group >= 6 => (Mov, &[Td, Rd]),
        0x80..=0x8F => (Jcc, &[Jv]),
        0x90..=0x9F => (Setcc, &[Eb]),
        0xA0 | 0xA8 => (Push, &[Zs]),
        0xA1 | 0xA9 => (Pop, &[Zs]),
        0xA3 => (Bt, &[Ev, Gv]),
        0xA4 => (Shld, &[Ev, Gv, Ib]),
        0xA5 => (Shld, &[Ev, Gv, Cl]),
        0xAB => (Bts, &[Ev, Gv]),
        0xAC => (Shrd, &[Ev, Gv, Ib]),
        0xAD => (Shrd, &[Ev, Gv, Cl]),
        0xAF => (Imul, &[Gv, Ev]),
        0xB2 => (Lss, &[Gv, M]),
        0xB3 => (Btr, &[Ev, Gv]),
        0xB4 => (Lfs, &[Gv, M]),
        0xB5 => (Lgs, &[Gv, M]),
        0xB6 => (Movzx, &[Gv, Eb]),
        0xB7 => (Movzx, &[Gv, Ew]),
        0xBA if group >= 4 => ([Bt, Bts, Btr, Btc][group - 4], &[Ev, Ib]),
        0xBB => (Btc, &[Ev, Gv]),
        0xBC => (Bsf, &[Gv, Ev]),
        0xBD => (Bsr, &[Gv, Ev]),
        0xBE => (Movsx, &[Gv, Eb]),
        0xBF => (Movsx, &[Gv, Ew]),
        _ => INVALID,
    }
}

/// Whether LOCK may stand before it, given a destination in memory.
pub(crate) fn is_lockable(operation: Operation) -> bool {
    matches!(operation, Add | Or | Adc | Sbb | And | Sub | Xor | Inc | Dec | Not | Neg | Xchg)
        || matches!(operation, Bt | Bts | Btr | Btc)
}
