//! The system registers (section 4.1), and the way to the coprocessor (section 11.1).

use crate::bus::Bus;
use crate::cpu::{Cpu, Exception, Flow, Outcome};
use crate::fpu::{self, Origin};
use crate::instruction::{Instruction, Kind, Operand, Operation::*};
use crate::registers::{Cr0, Register, Segment, Size, Table};

/// The bits of CR0 that are the 286's machine status word.
const STATUS_WORD: u32 = 0x0F;

impl<B: Bus> Cpu<B> {
    fn load_cr0(&mut self, value: u32) -> Outcome {
        let value = Cr0::from_bits_truncate(value);
        if value.contains(Cr0::PE) {
            return Ok(Flow::ProtectedMode);
        } else if value.contains(Cr0::PG) {
            return Err(Exception::GeneralProtection);
        }
        self.registers.cr0 = value;
        Ok(Flow::Next)
    }

    fn special(&mut self, operand: Operand) -> &mut u32 {
        let file = operand.kind as usize - Kind::Control as usize;
        &mut self.registers.special[file][usize::from(operand.number)]
    }

    /// MOV to or from a control, debug or test register.
    pub(super) fn move_special(&mut self, i: &Instruction) -> Outcome {
        let [destination, source, _] = i.operands;
        let value = match (source.kind, source.number) {
            (Kind::Register, _) => self.registers.get(source.register()),
            (Kind::Control, 0) => self.registers.cr0.bits(),
            _ => *self.special(source),
        };
        match (destination.kind, destination.number) {
            (Kind::Register, _) => self.registers.set(destination.register(), value),
            (Kind::Control, 0) => return self.load_cr0(value),
            _ => *self.special(destination) = value,
        }
        Ok(Flow::Next)
    }

    pub(super) fn system(&mut self, i: &Instruction) -> Outcome {
        let cr0 = self.registers.cr0.bits();
        // With a 16-bit operand, a table's base has 24 bits.
        let base_mask = if i.size == Size::Word { 0x00FF_FFFF } else { u32::MAX };
        match i.operation {
            Smsw => self.set(i, 0, cr0)?,
            Lmsw => {
                let word = self.get(i, 0)?;
                return self.load_cr0(cr0 & !STATUS_WORD | word & STATUS_WORD);
            }
            Clts => self.registers.cr0 -= Cr0::TS,
            Lgdt | Lidt => {
                let [limit, base] = self.get_pair(i, [Size::Word, Size::Dword])?;
                let table = Table { base: base & base_mask, limit: limit as u16 };
                let registers = &mut self.registers;
                *(if i.operation == Lgdt { &mut registers.gdtr } else { &mut registers.idtr }) =
                    table;
            }
            _ => {
                let table =
                    if i.operation == Sgdt { self.registers.gdtr } else { self.registers.idtr };
                let address = self.linear(i.address.segment, self.offset(&i.address), 6)?;
                self.bus.write(address, Size::Word, table.limit.into());
                self.bus.write(address + 2, Size::Dword, table.base & base_mask);
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn wait(&self) -> Outcome<()> {
        let is_switched = self.registers.cr0.contains(Cr0::MP | Cr0::TS);
        if is_switched { Err(Exception::CoprocessorNotAvailable) } else { Ok(()) }
    }

    /// The processor moves the memory operand to or from the coprocessor, a word at a time.
    pub(super) fn escape(&mut self, i: &Instruction) -> Outcome<()> {
        if self.registers.cr0.intersects(Cr0::EM | Cr0::TS) {
            return Err(Exception::CoprocessorNotAvailable);
        }
        let modrm = i.second_immediate as u8;
        let command = fpu::decode(i.opcode, modrm).ok_or(Exception::InvalidOpcode)?;
        let mut buffer = [0; fpu::LARGEST_OPERAND];
        let operand = &mut buffer[..command.length(i.size)];
        let address = match operand.len() as u32 {
            0 => 0,
            length => self.linear(i.address.segment, self.offset(&i.address), length)?,
        };
        let words = (address..).step_by(2);
        if !command.stores() {
            for (address, word) in words.clone().zip(operand.chunks_mut(2)) {
                word.copy_from_slice(&self.bus.read(address, Size::Word).to_le_bytes()[..2]);
            }
        }
        let start = self.registers.ip.wrapping_sub(i.length.into());
        let origin = Origin {
            instruction: self.registers.segments[Segment::Cs as usize].base + u32::from(start),
            opcode: u16::from_be_bytes([i.opcode & 7, modrm]),
            operand: address,
        };
        let had_error = self.fpu.has_error();
        if self.fpu.perform(command, operand, origin) && command.stores() {
            for (address, word) in words.zip(operand.chunks(2)) {
                self.bus.write(address, Size::Word, u16::from_le_bytes([word[0], word[1]]).into());
            }
        }
        if command.loads_ax() {
            self.registers.set(Register::AX, self.fpu.status_word().into());
        }
        if self.fpu.has_error() && !had_error {
            self.bus.coprocessor_error();
        }
        Ok(())
    }
}
