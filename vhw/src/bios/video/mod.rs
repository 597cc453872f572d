//! The video BIOS, INT 10h: the functions that need only AX, BX, CX and DX.
//!
//! It reaches the card through the bus like any program, and keeps its variables where IBM's does,
//! in the BIOS data area. `docs/video.md` lists the functions. An unknown function, or a mode that
//! the card lacks, changes nothing.

mod card;
mod font;
mod mode_set;
mod modes;
mod palette;
mod screen;
mod vesa;

pub use font::RomFont;

use super::Registers;
use crate::machine::Pc;
use crate::spec::Adapter;
use card::{CLOCKING_MODE, SEQUENCER, update};
use screen::Screen;

// The BIOS data area.
const MODE: u32 = 0x449;
const COLUMNS: u32 = 0x44A;
const PAGE_SIZE: u32 = 0x44C;
const PAGE_START: u32 = 0x44E;
/// A column and a row for each of eight pages.
const CURSORS: u32 = 0x450;
const CURSOR_SHAPE: u32 = 0x460;
const ACTIVE_PAGE: u32 = 0x462;
const CRTC_PORT: u32 = 0x463;
const LAST_ROW: u32 = 0x484;
const CHARACTER_HEIGHT: u32 = 0x485;
/// Bit 7 is that of the last mode number, and bits 5-6 the size of video memory.
const CONTROL: u32 = 0x487;

/// In a mode number: leave video memory as it is.
const KEEP_MEMORY: u8 = 0x80;
const SCREEN_OFF: u8 = 0x20;

pub(crate) fn int10(pc: &mut Pc, mut r: Registers) -> Registers {
    let [al, ah] = r.ax.to_le_bytes();
    let bl = r.bx.to_le_bytes()[0];
    let vga = pc.adapter() != Adapter::Ega;
    match ah {
        0x00 => {
            if let Some(mode) = modes::find(al & !KEEP_MEMORY, pc.adapter()) {
                mode_set::set(pc, &mode, al & KEEP_MEMORY != 0);
            }
        }
        0x0F => {
            let mode = pc.peek(MODE) | pc.peek(CONTROL) & KEEP_MEMORY;
            r.ax = u16::from_le_bytes([mode, pc.peek(COLUMNS)]);
            r.bx = u16::from_le_bytes([bl, pc.peek(ACTIVE_PAGE)]);
        }
        0x10 => palette::call(pc, &mut r),
        0x11 => font::call(pc, &mut r),
        // A colour card with 256 KB, switched for the enhanced display.
        0x12 if bl == 0x10 => (r.bx, r.cx) = (0x0003, 0x0009),
        0x12 if bl == 0x36 && vga => {
            update(pc, SEQUENCER, CLOCKING_MODE, SCREEN_OFF, if al == 0 { 0 } else { SCREEN_OFF });
            r.ax = 0x1212;
        }
        // A VGA with an analogue colour display.
        0x1A if al == 0 && vga => (r.ax, r.bx) = (0x1A1A, 0x0008),
        0x4F if pc.adapter() == Adapter::Svga => vesa::call(pc, &mut r),
        _ => {
            if let Some(mut screen) = Screen::current(pc) {
                screen.call(&mut r);
            }
        }
    }
    r
}

fn current_mode(pc: &mut Pc) -> Option<modes::Mode> {
    modes::find(pc.peek(MODE), pc.adapter())
}

fn word(pc: &mut Pc, address: u32) -> u16 {
    u16::from_le_bytes([pc.peek(address), pc.peek(address + 1)])
}

fn set_word(pc: &mut Pc, address: u32, value: u16) {
    pc.write(address, &value.to_le_bytes());
}
