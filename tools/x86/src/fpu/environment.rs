//! The processor control instructions (section 4.8), and the real-mode layouts of figures 2-6 and 2-8.

use super::command::{Operation, REGISTER_BYTES};
use super::real::{Class, Format, Real};
use super::{EXCEPTIONS, Fpu, Origin, Status, TOP_SHIFT, from_bytes, to_bytes};

const EMPTY: u32 = 3;

impl Fpu {
    /// Returns false for any other instruction.
    pub(super) fn administer(&mut self, operation: Operation, memory: &mut [u8]) -> bool {
        use Operation::*;
        match operation {
            Fninit => self.initialise(),
            Fnclex => self.status &= Status::C0 | Status::C1 | Status::C2 | Status::C3,
            Fldcw => self.load_control(from_bytes(memory) as u16),
            Fnstcw => to_bytes(self.control.into(), memory),
            Fnstsw => to_bytes(self.status_word().into(), memory),
            Fldenv => self.load_environment(memory),
            Fnstenv => {
                self.store_environment(memory);
                self.control |= EXCEPTIONS;
            }
            Frstor => {
                let (environment, registers) = memory.split_at(memory.len() - REGISTER_BYTES);
                self.load_environment(environment);
                for (i, bytes) in (0..).zip(registers.chunks(10)) {
                    self.registers[self.physical(i)] = from_bytes(bytes);
                }
            }
            Fnsave => {
                let (environment, registers) = memory.split_at_mut(memory.len() - REGISTER_BYTES);
                self.store_environment(environment);
                for (i, bytes) in (0..).zip(registers.chunks_mut(10)) {
                    to_bytes(self.registers[self.physical(i)], bytes);
                }
                self.initialise();
            }
            _ => return false,
        }
        true
    }

    fn initialise(&mut self) {
        *self = Fpu { registers: self.registers, ..Fpu::default() };
    }

    /// Bit 6 is always set, and the bits that are reserved are clear.
    fn load_control(&mut self, word: u16) {
        self.control = word & 0x1F3F | 0x40;
    }

    fn tag(&self, number: usize) -> u32 {
        match Real::unpack(self.registers[number], Format::EXTENDED).class {
            _ if self.occupied >> number & 1 == 0 => EMPTY,
            Class::Normal => 0,
            Class::Zero => 1,
            _ => 2,
        }
    }

    /// Seven fields of two bytes or four. The upper part of a pointer is at bit 12 of the next.
    fn store_environment(&self, memory: &mut [u8]) {
        let Origin { instruction, opcode, operand } = self.origin;
        let fields = [
            self.control.into(),
            self.status_word().into(),
            (0..8).map(|number| self.tag(number) << (2 * number)).sum(),
            instruction & 0xFFFF,
            instruction >> 16 << 12 | u32::from(opcode),
            operand & 0xFFFF,
            operand >> 16 << 12,
        ];
        for (bytes, field) in memory.chunks_mut(memory.len() / 7).zip(fields) {
            to_bytes(field.into(), bytes);
        }
    }

    fn load_environment(&mut self, memory: &[u8]) {
        let width = memory.len() / 7;
        let field = |number: usize| from_bytes(&memory[number * width..][..width]) as u32;
        let pointer = |number| field(number) & 0xFFFF | field(number + 1) >> 12 << 16;
        self.load_control(field(0) as u16);
        self.status = Status::from_bits_truncate(field(1) as u16);
        self.top = (field(1) >> TOP_SHIFT & 7) as u8;
        let is_occupied = |number: u8| field(2) >> (2 * number) & 3 != EMPTY;
        self.occupied = (0..8).map(|number| u8::from(is_occupied(number)) << number).sum();
        let opcode = field(4) as u16 & 0x7FF;
        self.origin = Origin { instruction: pointer(3), opcode, operand: pointer(5) };
    }
}
