//! An Intel 80386 in real mode, with an 80387. It knows no machine: all else is behind a [`Bus`].
//!
//! Follows the 80386 Programmer's Reference Manual (1986): chapter 17 for the instructions,
//! appendix A for the opcode map, and chapter 14 for real mode. Flags that the manual leaves
//! undefined are set as the last step of the operation would set them, or left alone.
//!
//! Not emulated: protected mode, at which it stops with [`Exit::ProtectedMode`]; breakpoints in the
//! debug registers; the prefetch queue; the fault after an instruction that ends at FFFFh; and clock counts.
//!
//! ```
//! use vhw_x86::{Bus, Cpu, Exit, Register, Size};
//!
//! struct Rom(&'static [u8]);
//!
//! impl Bus for Rom {
//!     fn read(&mut self, address: u32, size: Size) -> u32 {
//!         let byte = |at| self.0.get((address + at) as usize).map_or(0xFF, |&byte| byte.into());
//!         (0..size.bytes()).map(|at| byte(at) << (8 * at)).sum()
//!     }
//!
//!     fn write(&mut self, _address: u32, _size: Size, _value: u32) {}
//! }
//!
//! let mut cpu = Cpu::new(Rom(&[0xB0, 6, 0xF6, 0xE0, 0xF4])); // mov al, 6; mul al; hlt
//! assert_eq!(cpu.run(), Exit::Halted);
//! assert_eq!(cpu.registers.get(Register::AX), 36);
//! ```

mod access;
mod bus;
mod cpu;
mod decode;
mod disassemble;
mod execute;
mod flags;
mod fpu;
mod instruction;
mod opcodes;
mod registers;

pub use bus::Bus;
pub use cpu::{Cpu, Exception, Exit};
pub use disassemble::disassemble;
pub use flags::Eflags;
pub use fpu::Fpu;
pub use registers::{Register, Registers, Segment, Size};
