//! The gate on address line 20. The 8042's output port and the PS/2's port 92h both work it.
//!
//! It starts open, as an extended memory manager leaves it. Closed, every odd megabyte is the one
//! below, so that FFFFh:0010h wraps round to 0 as on an 8086. DMA goes round it.

use super::Pc;

pub(super) const SYSTEM_CONTROL_A: u16 = 0x92;
const RESET: u8 = 0x01;
const OPEN: u8 = 0x02;

impl Pc {
    pub(super) fn read_system_control(&self) -> u8 {
        if self.keyboard.a20() { OPEN } else { 0 }
    }

    pub(super) fn write_system_control(&mut self, value: u8) {
        self.keyboard.set_a20(value & OPEN != 0);
        self.follow_processor_lines(value & RESET != 0);
    }

    /// After a write to either port.
    pub(super) fn follow_processor_lines(&mut self, reset: bool) {
        self.address_lines = !(u32::from(!self.keyboard.a20()) << 20);
        if reset | self.keyboard.take_reset() {
            self.warn_once("resetting the processor is not emulated".into());
        }
    }
}
