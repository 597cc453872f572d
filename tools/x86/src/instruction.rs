//! A decoded instruction. It does not depend on where it lies.

use crate::registers::{Register, Segment, Size};

/// What an instruction does, by Intel's mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Operation {
    Add, Or, Adc, Sbb, And, Sub, Xor, Cmp, Test,
    Inc, Dec, Not, Neg, Mul, Imul, Div, Idiv,
    Aaa, Aas, Aam, Aad, Daa, Das, Cbw, Cwd, Salc,
    Rol, Ror, Rcl, Rcr, Shl, Shr, Sar, Shld, Shrd,
    Bt, Bts, Btr, Btc, Bsf, Bsr, Setcc,
    Mov, Movzx, Movsx, Xchg, Lea, Xlat, Lds, Les, Lfs, Lgs, Lss, In, Out,
    Push, Pop, Pusha, Popa, Pushf, Popf, Lahf, Sahf, Enter, Leave,
    Movs, Cmps, Stos, Lods, Scas, Ins, Outs,
    Jmp, Jmpf, Jcc, Jcxz, Loop, Loope, Loopne, Call, Callf, Ret, Retf,
    Int, Into, Iret, Bound,
    Clc, Stc, Cmc, Cld, Std, Cli, Sti, Nop, Hlt, Wait, Esc,
    Sgdt, Sidt, Lgdt, Lidt, Smsw, Lmsw, Clts,
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    None,
    Register,
    /// At the instruction's [`Address`].
    Memory,
    /// The instruction's `immediate`.
    Immediate,
    /// Its `second_immediate`.
    SecondImmediate,
    /// Its `immediate`, added to the address of the next instruction.
    Relative,
    Segment,
    Control,
    Debug,
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub kind: Kind,
    /// Of a register of any kind.
    pub number: u8,
    pub size: Size,
}

impl Operand {
    pub const NONE: Operand = Operand { kind: Kind::None, number: 0, size: Size::Word };

    #[inline(always)]
    pub fn register(self) -> Register {
        Register::new(self.number, self.size)
    }

    pub fn segment(self) -> Segment {
        Segment::ALL[usize::from(self.number)]
    }
}

/// Base + (index << scale) + displacement, cut to the address size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address {
    pub segment: Segment,
    pub base: u8,
    pub index: u8,
    pub scale: u8,
    pub displacement: u32,
    pub mask: u32,
}

impl Address {
    #[inline(always)]
    pub fn size(&self) -> Size {
        if self.mask == u32::MAX { Size::Dword } else { Size::Word }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Once,
    WhileEqual,
    WhileNotEqual,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// The destination first.
    pub operands: [Operand; 3],
    pub address: Address,
    pub immediate: u32,
    /// A far pointer's segment, ENTER's level, or an escape's ModR/M byte.
    pub second_immediate: u16,
    /// The operand size: a word, unless there is a prefix or the opcode is for bytes.
    pub size: Size,
    /// The opcode's last byte, which holds a condition or part of a coprocessor instruction.
    pub opcode: u8,
    pub repeat: Repeat,
    pub length: u8,
}

impl Instruction {
    pub fn is_valid(&self) -> bool {
        self.operation != Operation::Invalid
    }
}
