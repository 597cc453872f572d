//! The BIOS and the mouse driver. Like any program, they reach the chips through the bus, and
//! they keep their variables in the BIOS data area at 400h. `docs/machine.md` lists the calls.

mod data;
mod keyboard;
mod keystroke;
mod mouse;
mod post;
mod registers;
mod serial;
mod system;
mod time;
mod video;

pub use keystroke::{Keystroke, Shifts};
pub use registers::{CpuRegisters, Registers};
pub use video::RomFont;

use crate::clock::MICROSECOND;
use crate::host::BusOperation;
use crate::machine::Pc;
use registers::{Halves, Missing};
use std::panic::Location;

/// In AH, with the carry flag: there is no such function.
const UNSUPPORTED: u8 = 0x86;

/// The state that is not in the BIOS data area.
#[derive(Default)]
pub(crate) struct Bios {
    pub mouse: mouse::Mouse,
    pause_bytes_left: u8,
    /// The VESA mode was asked for with its linear frame buffer.
    linear: bool,
}

impl Pc {
    /// Calls the BIOS or the mouse driver, as the instruction `int number` would if nothing had
    /// hooked it. The vector of an IRQ runs the BIOS's handler. A call that the BIOS does not have
    /// gives a warning, once.
    ///
    /// ```
    /// use vhw::{Adapter, Bus, CpuRegisters, Memory, Registers, Spec, host::Rig};
    ///
    /// let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
    /// let text = pc.allocate(Memory::Conventional, 5).unwrap();
    /// pc.write(text, b"Hello");
    /// let mut write = CpuRegisters::from(Registers { ax: 0x1300, bx: 0x1F, cx: 5, dx: 0 });
    /// write.es = (text / 16) as u16;
    /// pc.int(0x10, &mut write);
    /// assert_eq!(pc.peek_word(0xB8002), 0x1F65);
    /// ```
    #[track_caller]
    pub fn int(&mut self, number: u8, r: &mut CpuRegisters) {
        let (site, call) = (Location::caller(), *r);
        let served = match number {
            0x08..=0x0F => return self.bios_interrupt(number - 0x08),
            0x70..=0x77 => return self.bios_interrupt(number - 0x70 + 8),
            0x10 => self.without_interrupts(|pc| pc.as_video_bios(site, |pc| video::call(pc, r))),
            0x11 => return r.ax = self.peek_word(data::EQUIPMENT),
            0x12 => return r.ax = self.peek_word(data::MEMORY_SIZE),
            0x14 => serial::call(self, r),
            0x15 => system::call(self, r),
            0x16 => keyboard::call(self, r),
            0x1A => time::call(self, r),
            // These are there for programs to hook.
            0x1B | 0x1C | 0x4A => Ok(()),
            0x33 => {
                self.delay(MICROSECOND);
                mouse::call(self, r)
            }
            _ => Err(Missing::Function),
        };
        let function = match served {
            Ok(()) if number == 0x10 && video::sets_mode(call.ax) => {
                return self.bios.mouse.lose_cursor();
            }
            Ok(()) => return,
            Err(Missing::Function) => format!("AH={:02X}h", call.ax.high()),
            Err(Missing::Subfunction) => format!("AX={:04X}h", call.ax),
            Err(Missing::InBl) => format!("AH={:02X}h BL={:02X}h", call.ax.high(), call.bx.low()),
        };
        self.warn_once(format!("this machine's BIOS has no INT {number:02X}h {function}"));
        if matches!(number, 0x13 | 0x15 | 0x1A) {
            r.ax.set_high(UNSUPPORTED);
            r.carry = true;
        }
    }

    /// Calls the video BIOS. `docs/video.md` lists the functions; those that take a pointer need
    /// [`Pc::int`].
    #[track_caller]
    pub fn int10(&mut self, registers: Registers) -> Registers {
        let (site, mut r) = (Location::caller(), registers.into());
        self.without_interrupts(|pc| {
            let began = pc.now();
            pc.as_video_bios(site, |pc| pc.without_log(|pc| pc.int(0x10, &mut r)));
            pc.log(BusOperation::Int10(registers, began));
        });
        r.into()
    }

    /// Sets a BIOS video mode: INT 10h with AH = 0. Bit 7 keeps video memory.
    #[track_caller]
    pub fn set_mode(&mut self, mode: u8) {
        self.int10(Registers { ax: mode.into(), ..Registers::default() });
    }

    /// Calls the mouse driver. As under DOS, a 320-pixel mode is 640 units wide, and a character
    /// of 80-column text is 8 units by 8.
    pub fn int33(&mut self, registers: Registers) -> Registers {
        let mut r = registers.into();
        self.int(0x33, &mut r);
        r.into()
    }

    /// Serves a line that no program has hooked.
    pub(crate) fn bios_interrupt(&mut self, irq: u8) {
        match irq {
            0 => time::count_tick(self),
            1 => keyboard::take_scan_code(self),
            // An end-of-interrupt for a spurious one would end some other.
            7 if !self.is_in_service(irq) => return,
            8 => time::serve_clock(self),
            mouse::IRQ => _ = self.mouse_event(),
            _ => {}
        }
        self.end_of_interrupt(irq);
    }
}
