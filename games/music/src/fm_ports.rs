//! The way to the Sound Blaster's OPL3.

use vhw::Pc;
use vhw_fm::voices::Registers;

/// A machine, and the first of the chip's four ports on it.
pub struct FmPorts<'a>(pub &'a mut Pc, pub u16);

impl Registers for FmPorts<'_> {
    fn write(&mut self, register: u16, value: u8) {
        let port = self.1 + 2 * (register >> 8);
        self.0.outb(port, register as u8);
        self.0.outb(port + 1, value);
    }
}
