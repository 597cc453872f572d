//! The processor's pins.

use crate::registers::Size;

/// What the processor is plugged into. Addresses are linear, and values have no bits beyond their size.
pub trait Bus {
    /// Reads memory.
    fn read(&mut self, address: u32, size: Size) -> u32;

    /// Writes memory.
    fn write(&mut self, address: u32, size: Size, value: u32);

    /// Eight bytes of code, the first lowest. It runs ahead of the program, so it should have no effect.
    fn fetch(&mut self, address: u32) -> u64 {
        let [low, high] = [0, 4].map(|at| self.read(address + at, Size::Dword));
        u64::from(high) << 32 | u64::from(low)
    }

    /// Offers a run of `rep movs` at rising addresses. Returns whether the bus has done it.
    fn copy(&mut self, _from: u32, _to: u32, _size: Size, _count: u32) -> bool {
        false
    }

    /// Offers a run of `rep stos` likewise.
    fn fill(&mut self, _to: u32, _size: Size, _count: u32, _value: u32) -> bool {
        false
    }

    /// The memory from address 0 that can be read without any effect, for a string to be searched in.
    fn plain_memory(&mut self) -> &[u8] {
        &[]
    }

    /// Reads a port.
    fn input(&mut self, _port: u16, size: Size) -> u32 {
        size.mask()
    }

    /// Writes a port.
    fn output(&mut self, _port: u16, _size: Size, _value: u32) {}

    /// If INTR is raised, runs the acknowledge cycle and returns the vector.
    fn acknowledge(&mut self) -> Option<u8> {
        None
    }

    /// The coprocessor has met an exception that is not masked.
    fn coprocessor_error(&mut self) {}

    /// Counts instructions, of which each repetition of a string instruction is one. Returns whether
    /// [`Cpu::run`](crate::Cpu::run) is to pause, as it must for a new interrupt to be seen.
    fn spend(&mut self, _instructions: u32) -> bool {
        false
    }
}
