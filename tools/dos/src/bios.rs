//! The way to the BIOS that native programs use. Only its waits are here, because the processor must
//! take interrupts during them.

use crate::board::Far;
use crate::call::{Call, Halves};
use crate::machine::Dos;
use crate::rom::Routine;
use vhw::{MICROSECOND, Nanos};
use vhw_x86::Eflags;

const BREAK_PRESSED: Far = Far(0x40, 0x71);
const SYSTEM_CONTROL_A: u16 = 0x92;
const A20: u8 = 0x02;

impl Dos<'_> {
    /// Calls the BIOS itself, past any hook.
    pub fn bios(&mut self, number: u8, mut r: Call) -> Call {
        let mut registers = r.for_bios();
        self.cpu.bus.socket.int(number, &mut registers);
        r.take_from_bios(registers);
        r
    }

    /// Returns whether the call only asked something that stays so until the next event.
    pub fn call_bios(&mut self, number: u8) -> bool {
        let mut r = self.begin_call();
        let (function, mut duration) = (r.ax.high(), 0);
        let peek = Call { ax: r.ax.wrapping_add(0x100), ..r };
        match (number, function) {
            (0x16, 0x00 | 0x10) if self.bios(number, peek).zero => {
                self.wait_and_retry(Routine::Idle);
                return false;
            }
            (0x15, 0x86) => {
                duration = Nanos::from(Far(r.cx, r.dx).bits()) * MICROSECOND;
                r.carry = false;
            }
            // XMS has all the extended memory.
            (0x15, 0x88) => (r.ax, r.carry) = (0, false),
            _ => r = self.bios(number, r),
        }
        let is_idle =
            matches!((number, function), (0x16, 0x01 | 0x02 | 0x11 | 0x12) | (0x1A, 0x00))
                || number == 0x33 && self.registers().ax == 3;
        self.end_call(&r);
        self.delay(duration);
        is_idle
    }

    pub fn serve_irq(&mut self, number: u8) {
        match number {
            // A hook of INT 15h has kept the scan code for itself.
            0x09 if !self.cpu.registers.eflags().contains(Eflags::CF) => {
                self.cpu.bus.socket.end_of_interrupt(1);
            }
            0x09 => {
                let was_pressed = self.byte(BREAK_PRESSED);
                self.set_bytes(BREAK_PRESSED, &[0]);
                self.bios(number, Call::default());
                if self.byte(BREAK_PRESSED) == 0 {
                    return self.set_bytes(BREAK_PRESSED, &[was_pressed]);
                }
                let handler = self.vector(0x1B);
                self.call_handler(handler);
            }
            0x74 => {
                if let Some(((segment, offset), event)) = self.cpu.bus.socket.mouse_event() {
                    let mut r = self.registers();
                    r.take_from_bios(event);
                    self.set_registers(&r);
                    self.call_far(Far(segment, offset));
                }
            }
            _ => _ = self.bios(number, Call::default()),
        }
    }

    pub fn is_a20_open(&mut self) -> bool {
        self.cpu.bus.socket.inb(SYSTEM_CONTROL_A) & A20 != 0
    }

    pub fn set_a20(&mut self, is_open: bool) {
        self.cpu.bus.socket.outb(SYSTEM_CONTROL_A, if is_open { A20 } else { 0 });
    }
}
