//! The escape opcodes: appendix A of the 80387 manual.

use super::real::Format;
use crate::disassemble::name;
use crate::registers::Size;

/// Intel's mnemonics, less the I for an integer and the P for a pop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Operation {
    Fadd, Fmul, Fcom, Fsub, Fsubr, Fdiv, Fdivr, Fucom, Fld, Fst, Fxch, Ffree,
    Fchs, Fabs, Ftst, Fxam, Fld1, Fldl2t, Fldl2e, Fldpi, Fldlg2, Fldln2, Fldz,
    F2xm1, Fyl2x, Fptan, Fpatan, Fxtract, Fprem1, Fprem, Fyl2xp1, Fsqrt, Fsincos, Frndint,
    Fscale, Fsin, Fcos,
    Fnop, Fdecstp, Fincstp,
    Fldenv, Fldcw, Fnstenv, Fnstcw, Frstor, Fnsave, Fnstsw, Fnclex, Fninit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    None,
    /// ST(i).
    Stack(u8),
    /// ST(i), which also takes the result in place of ST.
    ToStack(u8),
    Real(Format),
    /// Of so many bytes.
    Integer(usize),
    Decimal,
    Word,
    Environment,
    State,
    Ax,
}

/// A decoded instruction of the coprocessor.
#[derive(Clone, Copy)]
pub(crate) struct Command {
    pub(super) operation: Operation,
    pub(super) operand: Operand,
    pub(super) pops: u8,
}

/// The eight registers, in a saved state.
pub(super) const REGISTER_BYTES: usize = 80;
pub(crate) const LARGEST_OPERAND: usize = 28 + REGISTER_BYTES;

impl Command {
    /// The bytes of its operand in memory.
    pub fn length(self, size: Size) -> usize {
        match self.operand {
            Operand::Real(format) => format.bytes(),
            Operand::Integer(bytes) => bytes,
            Operand::Decimal => 10,
            Operand::Word => 2,
            Operand::Environment => 7 * size as usize,
            Operand::State => 7 * size as usize + REGISTER_BYTES,
            Operand::None | Operand::Stack(_) | Operand::ToStack(_) | Operand::Ax => 0,
        }
    }

    pub fn stores(self) -> bool {
        use Operation::*;
        matches!(self.operation, Fst | Fnstenv | Fnstcw | Fnsave | Fnstsw)
    }

    pub fn loads_ax(self) -> bool {
        self.operand == Operand::Ax
    }
}

pub(crate) fn decode(opcode: u8, modrm: u8) -> Option<Command> {
    use {Operand::*, Operation::*};
    const ARITHMETIC: [Operation; 8] = [Fadd, Fmul, Fcom, Fcom, Fsub, Fsubr, Fdiv, Fdivr];
    const TRANSCENDENTAL: [Operation; 16] = [
        F2xm1, Fyl2x, Fptan, Fpatan, Fxtract, Fprem1, Fdecstp, Fincstp, Fprem, Fyl2xp1, Fsqrt,
        Fsincos, Frndint, Fscale, Fsin, Fcos,
    ];
    let (escape, group, i) = (usize::from(opcode & 7), usize::from(modrm >> 3 & 7), modrm & 7);
    let usual = [Real(Format::SINGLE), Integer(4), Real(Format::DOUBLE), Integer(2)][escape / 2];
    let pops_in_three = u8::from(group == 3);
    let (operation, operand, pops) = match (modrm < 0xC0, escape, group) {
        (true, 0 | 2 | 4 | 6, _) => (ARITHMETIC[group], usual, pops_in_three),
        (true, _, 0) => (Fld, usual, 0),
        (true, _, 2 | 3) => (Fst, usual, pops_in_three),
        (true, 1, 4) => (Fldenv, Environment, 0),
        (true, 1, 5) => (Fldcw, Word, 0),
        (true, 1, 6) => (Fnstenv, Environment, 0),
        (true, 1, 7) => (Fnstcw, Word, 0),
        (true, 3, 5) => (Fld, Real(Format::EXTENDED), 0),
        (true, 3, 7) => (Fst, Real(Format::EXTENDED), 1),
        (true, 5, 4) => (Frstor, State, 0),
        (true, 5, 6) => (Fnsave, State, 0),
        (true, 5, 7) => (Fnstsw, Word, 0),
        (true, 7, 4) => (Fld, Decimal, 0),
        (true, 7, 5) => (Fld, Integer(8), 0),
        (true, 7, 6) => (Fst, Decimal, 1),
        (true, 7, 7) => (Fst, Integer(8), 1),
        (true, ..) => return Option::None,

        (_, 0, _) | (_, 4, 2 | 3) => (ARITHMETIC[group], Stack(i), pops_in_three),
        (_, 6, 2) => (Fcom, Stack(i), 1),
        (_, 6, 3) if i == 1 => (Fcom, Stack(1), 2),
        (_, 4 | 6, 0 | 1) => (ARITHMETIC[group], ToStack(i), u8::from(escape == 6)),
        (_, 4 | 6, 4..) => (ARITHMETIC[group ^ 1], ToStack(i), u8::from(escape == 6)),
        (_, 1, 0) => (Fld, Stack(i), 0),
        (_, 1 | 5 | 7, 1) => (Fxch, Stack(i), 0),
        (_, 1, 2) if i == 0 => (Fnop, None, 0),
        (_, 1, 4) if matches!(i, 0 | 1 | 4 | 5) => {
            ([Fchs, Fabs, Ftst, Fxam][usize::from(i / 2 + i % 2)], None, 0)
        }
        (_, 1, 5) => {
            (*[Fld1, Fldl2t, Fldl2e, Fldpi, Fldlg2, Fldln2, Fldz].get(usize::from(i))?, None, 0)
        }
        (_, 1, 6 | 7) => (TRANSCENDENTAL[usize::from(modrm & 15)], None, 0),
        (_, 2, 5) if i == 1 => (Fucom, Stack(1), 2),
        // FENI, FDISI and FSETPM mean nothing to a 387.
        (_, 3, 4) => (*[Fnop, Fnop, Fnclex, Fninit, Fnop].get(usize::from(i))?, None, 0),
        (_, 5 | 7, 0) => (Ffree, Stack(i), u8::from(escape == 7)),
        (_, 5, 2) => (Fst, Stack(i), 0),
        (_, 1 | 5 | 7, 3) | (_, 7, 2) => (Fst, Stack(i), 1),
        (_, 5, 4 | 5) => (Fucom, Stack(i), u8::from(group == 5)),
        (_, 7, 4) if i == 0 => (Fnstsw, Ax, 0),
        _ => return Option::None,
    };
    Some(Command { operation, operand, pops })
}

/// An instruction as text, given that of its address.
pub(crate) fn text(opcode: u8, modrm: u8, address: &str) -> String {
    let Some(command) = decode(opcode, modrm) else { return "invalid".into() };
    let sized = || match command.length(Size::Word) {
        2 => format!(" word {address}"),
        4 => format!(" dword {address}"),
        8 => format!(" qword {address}"),
        _ => format!(" tword {address}"),
    };
    let (infix, operand) = match command.operand {
        Operand::None => ("", String::new()),
        Operand::Stack(_) if command.pops == 2 => ("", String::new()),
        Operand::Stack(i) => ("", format!(" st{i}")),
        Operand::ToStack(i) => ("", format!(" st{i}, st0")),
        Operand::Real(_) => ("", sized()),
        Operand::Integer(_) => ("i", sized()),
        Operand::Decimal => ("b", sized()),
        Operand::Word | Operand::Environment | Operand::State => ("", format!(" {address}")),
        Operand::Ax => ("", " ax".into()),
    };
    let (stem, pops) = (&name(command.operation)[1..], "p".repeat(command.pops.into()));
    format!("f{infix}{stem}{pops}{operand}")
}
