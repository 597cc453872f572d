//! The vector table, and the BIOS data area at 400h.

use super::registers::FarPointer;
use crate::machine::Pc;

/// The base of each of four serial ports.
pub(super) const COM_PORTS: u32 = 0x400;
pub(super) const EQUIPMENT: u32 = 0x410;
pub(super) const MEMORY_SIZE: u32 = 0x413;

pub(super) const SHIFTS: u32 = 0x417;
pub(super) const KEYS_HELD: u32 = 0x418;
/// The code being typed on the keypad with Alt.
pub(super) const ALT_CODE: u32 = 0x419;
/// The head, the tail and the bounds of the key buffer are offsets from 400h.
pub(super) const HEAD: u32 = 0x41A;
pub(super) const TAIL: u32 = 0x41C;
pub(super) const BREAK_PRESSED: u32 = 0x471;
pub(super) const BUFFER_START: u32 = 0x480;
pub(super) const BUFFER_END: u32 = 0x482;
pub(super) const KEYBOARD_STATE: u32 = 0x496;
pub(super) const LEDS: u32 = 0x497;

pub(super) const TICKS: u32 = 0x46C;
pub(super) const MIDNIGHT_PASSED: u32 = 0x470;
/// Where an event wait reports its end, the microseconds left, and whether there is one.
pub(super) const WAIT_FLAG_POINTER: u32 = 0x498;
pub(super) const WAIT_COUNT: u32 = 0x49C;
pub(super) const WAITING: u32 = 0x4A0;
/// A byte for each of four printers, and then of four serial ports.
pub(super) const TIMEOUTS: u32 = 0x478;

pub(super) const MODE: u32 = 0x449;
pub(super) const COLUMNS: u32 = 0x44A;
pub(super) const PAGE_SIZE: u32 = 0x44C;
pub(super) const PAGE_START: u32 = 0x44E;
/// A column and a row for each of eight pages.
pub(super) const CURSORS: u32 = 0x450;
pub(super) const CURSOR_SHAPE: u32 = 0x460;
pub(super) const ACTIVE_PAGE: u32 = 0x462;
pub(super) const CRTC_PORT: u32 = 0x463;
/// What a CGA's mode and colour registers would hold.
pub(super) const CGA_MODE: u32 = 0x465;
pub(super) const CGA_COLOUR: u32 = 0x466;
pub(super) const LAST_ROW: u32 = 0x484;
pub(super) const CHARACTER_HEIGHT: u32 = 0x485;
pub(super) const VIDEO_CONTROL: u32 = 0x487;
pub(super) const EGA_SWITCHES: u32 = 0x488;
pub(super) const VGA_OPTIONS: u32 = 0x489;
pub(super) const DISPLAY_COMBINATION: u32 = 0x48A;
pub(super) const SAVE_POINTERS: u32 = 0x4A8;

/// The vectors that point at the upper half of the 8x8 font, and at the graphics mode's font.
pub(super) const UPPER_FONT: u32 = 0x1F * 4;
pub(super) const GRAPHICS_FONT: u32 = 0x43 * 4;

/// The BIOS's bookkeeping takes no time, as a program's own variables take none.
impl Pc {
    pub(super) fn variable(&mut self, address: u32) -> &mut u8 {
        &mut self.ram[address as usize]
    }

    pub(super) fn word_variable(&self, address: u32) -> u16 {
        u16::from_le_bytes([0, 1].map(|at| self.ram[address as usize + at]))
    }

    pub(super) fn pointer(&self, address: u32) -> FarPointer {
        [address, address + 2].map(|address| self.word_variable(address))
    }

    /// It also fills the ROMs.
    pub(super) fn set_variables(&mut self, address: u32, bytes: &[u8]) {
        self.ram[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}
