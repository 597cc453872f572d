//! The instruction format of section 17.2: prefixes, opcode, ModR/M, SIB, displacement, immediate.

use crate::instruction::{Address, Instruction, Kind, Operand, Operation, Repeat};
use crate::opcodes::{self, Form};
use crate::registers::{NO_REGISTER, Register, Segment, Size};

pub(crate) const MAX_LENGTH: u8 = 15;

struct Decoder {
    /// The bytes still to be read, the next lowest.
    code: u128,
    instruction: Instruction,
    segment_prefix: Option<Segment>,
    is_locked: bool,
    modrm: u8,
}

/// Decodes the instruction in the low bytes of `code`. One that is too long has a length of 16.
pub(crate) fn decode(code: u128) -> Instruction {
    let address = Address {
        segment: Segment::Ds,
        base: NO_REGISTER,
        index: NO_REGISTER,
        scale: 0,
        displacement: 0,
        mask: Size::Word.mask(),
    };
    let instruction = Instruction {
        operation: Operation::Invalid,
        operands: [Operand::NONE; 3],
        address,
        immediate: 0,
        second_immediate: 0,
        size: Size::Word,
        opcode: 0,
        repeat: Repeat::Once,
        length: 0,
    };
    Decoder { code, instruction, segment_prefix: None, is_locked: false, modrm: 0 }.finish()
}

impl Decoder {
    fn finish(mut self) -> Instruction {
        let first = self.prefixes();
        let opcode = if first == 0x0F { self.byte() } else { first };
        let map = if first == 0x0F { opcodes::two_byte } else { opcodes::one_byte };
        let (operation, forms) = map(opcode, self.code as usize >> 3 & 7);
        self.instruction.operation = operation;
        self.instruction.opcode = opcode;
        if forms.iter().any(|form| form.needs_modrm()) {
            self.modrm = self.byte();
            if self.modrm < 0xC0 && !forms.contains(&Form::Rd) {
                self.address();
            }
        }
        for (place, &form) in forms.iter().enumerate() {
            self.instruction.operands[place] = self.operand(form);
        }

        let mut instruction = self.instruction;
        instruction.address.segment = self.segment_prefix.unwrap_or(instruction.address.segment);
        if operation == Operation::Esc {
            instruction.second_immediate = self.modrm.into();
        }
        let may_lock =
            opcodes::is_lockable(operation) && instruction.operands[0].kind == Kind::Memory;
        let lacks_memory = forms.contains(&Form::M) && self.modrm >= 0xC0;
        if lacks_memory || self.is_locked && !may_lock || instruction.length > MAX_LENGTH {
            instruction.operation = Operation::Invalid;
            instruction.operands = [Operand::NONE; 3];
            instruction.length = instruction.length.min(MAX_LENGTH + 1);
        }
        instruction
    }

    fn take(&mut self, size: Size) -> u32 {
        let value = self.code as u32 & size.mask();
        self.code >>= size.bits();
        self.instruction.length += size as u8;
        value
    }

    fn byte(&mut self) -> u8 {
        self.take(Size::Byte) as u8
    }

    fn signed_byte(&mut self) -> u32 {
        self.byte() as i8 as u32
    }

    /// Returns the byte after them.
    fn prefixes(&mut self) -> u8 {
        loop {
            match self.byte() {
                byte @ (0x26 | 0x2E | 0x36 | 0x3E) => {
                    self.segment_prefix = Some(Segment::ALL[usize::from(byte >> 3 & 3)]);
                }
                0x64 => self.segment_prefix = Some(Segment::Fs),
                0x65 => self.segment_prefix = Some(Segment::Gs),
                0x66 => self.instruction.size = Size::Dword,
                0x67 => self.instruction.address.mask = Size::Dword.mask(),
                0xF0 => self.is_locked = true,
                0xF2 => self.instruction.repeat = Repeat::WhileNotEqual,
                0xF3 => self.instruction.repeat = Repeat::WhileEqual,
                opcode => return opcode,
            }
        }
    }

    /// Tables 17-2 to 17-4.
    fn address(&mut self) {
        let [bx, sp, bp, si, di] =
            [Register::BX, Register::SP, Register::BP, Register::SI, Register::DI]
                .map(|register| register.number);
        let (mode, rm, size) = (self.modrm >> 6, self.modrm & 7, self.instruction.address.size());
        let (mut base, index, scale) = match (size, rm) {
            (Size::Word, 0..=3) => {
                ([bx, bp][usize::from(rm >> 1)], [si, di][usize::from(rm & 1)], 0)
            }
            (Size::Word, _) => ([si, di, bp, bx][usize::from(rm - 4)], NO_REGISTER, 0),
            (_, 4) => {
                let sib = self.byte();
                let index = sib >> 3 & 7;
                (sib & 7, if index == sp { NO_REGISTER } else { index }, sib >> 6)
            }
            _ => (rm, NO_REGISTER, 0),
        };
        let displacement = match mode {
            0 if base == bp && (size == Size::Dword || index == NO_REGISTER) => {
                base = NO_REGISTER;
                self.take(size)
            }
            0 => 0,
            1 => self.signed_byte(),
            _ => self.take(size),
        };
        let segment = if base == bp || base == sp { Segment::Ss } else { Segment::Ds };
        self.instruction.address =
            Address { segment, base, index, scale, displacement, mask: size.mask() };
    }

    fn operand(&mut self, form: Form) -> Operand {
        use Form::*;
        let (opcode, reg, rm) = (self.instruction.opcode, self.modrm >> 3 & 7, self.modrm & 7);
        let size = match form {
            Eb | Gb | Ib | Ob | Zb | Xb | Al | Cl | One | Three | Level => Size::Byte,
            Ew | Sw | Zs | Iw | Dx | Selector => Size::Word,
            Rd | Cd | Dd | Td => Size::Dword,
            _ => self.instruction.size,
        };
        let (kind, number) = match form {
            Eb | Ew | Ev | M if self.modrm < 0xC0 => (Kind::Memory, 0),
            Eb | Ew | Ev | M | Rd => (Kind::Register, rm),
            Gb | Gv => (Kind::Register, reg),
            Zb | Zv => (Kind::Register, opcode & 7),
            Al | Ax => (Kind::Register, Register::AX.number),
            Cl => (Kind::Register, Register::CX.number),
            Dx => (Kind::Register, Register::DX.number),
            Sw => (Kind::Segment, reg),
            Zs => (Kind::Segment, opcode >> 3 & 7),
            Cd => (Kind::Control, reg),
            Dd => (Kind::Debug, reg),
            Td => (Kind::Test, reg),
            Ib | Iw | Iv | Is | One | Three | Jb | Jv => {
                self.instruction.immediate = match form {
                    Is | Jb => self.signed_byte() & size.mask(),
                    One => 1,
                    Three => 3,
                    _ => self.take(size),
                };
                (if matches!(form, Jb | Jv) { Kind::Relative } else { Kind::Immediate }, 0)
            }
            Level | Selector => {
                self.instruction.second_immediate = self.take(size) as u16;
                (Kind::SecondImmediate, 0)
            }
            Ob | Ov => {
                self.instruction.address.displacement = self.take(self.instruction.address.size());
                (Kind::Memory, 0)
            }
            Xb | Xv => {
                self.instruction.size = size;
                (Kind::None, 0)
            }
        };
        Operand { kind, number, size }
    }
}
