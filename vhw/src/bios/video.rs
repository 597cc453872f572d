//! The video BIOS.

use super::Registers;
use crate::machine::Pc;

pub(crate) fn int10(_pc: &mut Pc, registers: Registers) -> Registers {
    registers
}
