//! The BIOS and the mouse driver. Like any program, they reach the chips through the bus, and
//! they keep their variables in the BIOS data area at 400h.

mod keyboard;
mod mouse;
mod video;

pub use keyboard::{Keystroke, Shifts};
pub use video::RomFont;

use crate::host::BusOperation;
use crate::machine::Pc;
use std::panic::Location;

/// The registers that a BIOS call takes and returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
}

const COM_PORTS: u32 = 0x400;
const MEMORY_SIZE: u32 = 0x413;
const TICKS: u32 = 0x46C;
const MIDNIGHT_PASSED: u32 = 0x470;
const TICKS_A_DAY: u32 = 0x18_00B0;

/// The state that is not in the BIOS data area.
#[derive(Default)]
pub(crate) struct Bios {
    pub mouse: mouse::Mouse,
    keyboard: keyboard::Decoder,
}

impl Pc {
    /// Leaves the machine as DOS would.
    pub(crate) fn post(&mut self) {
        let ticks = self.dos.boot.date % 86_400 * u64::from(TICKS_A_DAY) / 86_400;
        self.as_video_bios(Location::caller(), |pc| {
            pc.write(COM_PORTS, &[0xF8, 0x03, 0xF8, 0x02]);
            pc.write(MEMORY_SIZE, &640u16.to_le_bytes());
            pc.write(TICKS, &(ticks as u32).to_le_bytes());
            pc.reset_key_buffer();
            video::int10(pc, Registers { ax: 3, ..Registers::default() });
        });
    }

    /// Calls the video BIOS. `docs/video.md` lists the functions.
    #[track_caller]
    pub fn int10(&mut self, registers: Registers) -> Registers {
        let site = Location::caller();
        self.without_interrupts(|pc| {
            let began = pc.now();
            let result = pc.as_video_bios(site, |pc| video::int10(pc, registers));
            pc.log(BusOperation::Int10(registers, began));
            result
        })
    }

    /// Sets a BIOS video mode: INT 10h with AH = 0. Bit 7 keeps video memory.
    #[track_caller]
    pub fn set_mode(&mut self, mode: u8) {
        self.int10(Registers { ax: mode.into(), ..Registers::default() });
    }

    /// The BIOS tick count, which IRQ 0 advances: 18.2 a second since midnight, unless the
    /// program has changed the timer's rate or taken its interrupt.
    pub fn ticks(&mut self) -> u32 {
        let mut bytes = [0; 4];
        self.without_interrupts(|pc| pc.read(TICKS, &mut bytes));
        u32::from_le_bytes(bytes)
    }

    /// Serves a line that no program has hooked.
    pub(crate) fn bios_interrupt(&mut self, irq: u8) {
        match irq {
            0 => self.count_tick(),
            1 => self.take_scan_code(),
            _ => {}
        }
        self.end_of_interrupt(irq);
    }

    fn count_tick(&mut self) {
        let mut ticks = self.ticks().wrapping_add(1);
        if ticks == TICKS_A_DAY {
            ticks = 0;
            self.poke(MIDNIGHT_PASSED, 1);
        }
        self.write(TICKS, &ticks.to_le_bytes());
    }
}
