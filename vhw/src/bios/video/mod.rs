//! The video BIOS, INT 10h.
//!
//! It reaches the card through the bus like any program, and keeps its variables where IBM's does,
//! in the BIOS data area. `docs/video.md` lists the functions.

mod card;
mod font;
mod mode_set;
mod modes;
mod options;
mod palette;
mod rom;
mod rom_font;
mod screen;
mod state;
mod surface;
mod vesa;

pub(super) use card::{preserving_registers, set_cursor_shape};
pub(super) use rom::set_up;
pub use rom_font::RomFont;
pub(super) use screen::Screen;
pub(super) use surface::Area;

use super::data::{ACTIVE_PAGE, COLUMNS, MODE, VIDEO_CONTROL};
use super::registers::{CpuRegisters, Halves, Missing, Served};
use crate::machine::Pc;
use crate::spec::Adapter;
use modes::KEEP_MEMORY;

/// The display combination of a VGA with an analogue colour display.
const COLOUR_VGA: u8 = 0x08;

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let [al, ah] = r.ax.to_le_bytes();
    let vga = pc.adapter() != Adapter::Ega;
    match ah {
        0x00 => {
            let mode = modes::find(pc, al & !KEEP_MEMORY).ok_or(Missing::Subfunction)?;
            mode_set::set(pc, &mode, al & KEEP_MEMORY != 0);
        }
        0x01 => set_cursor_shape(pc, r.cx),
        // The light pen has not been triggered.
        0x04 => r.ax.set_high(0),
        0x0B => palette::set_cga_colours(pc, r.bx),
        0x02..=0x0E | 0x13 => {
            if let Some(screen) = Screen::current(pc) {
                screen.call(pc, r);
            }
        }
        0x0F => {
            let mode = pc.peek(MODE) | pc.peek(VIDEO_CONTROL) & KEEP_MEMORY;
            r.ax = u16::from_le_bytes([mode, pc.peek(COLUMNS)]);
            r.bx.set_high(pc.peek(ACTIVE_PAGE));
        }
        0x10 => palette::call(pc, r)?,
        0x11 => font::call(pc, r)?,
        0x12 => options::call(pc, r)?,
        0x1A if vga && al <= 1 => {
            r.ax.set_low(ah);
            r.bx = if al == 0 { COLOUR_VGA.into() } else { r.bx };
        }
        0x1B if vga => {
            state::describe(pc, r.in_es(r.di), COLOUR_VGA);
            r.ax.set_low(ah);
        }
        0x1C if vga => {
            state::call(pc, al, r).ok_or(Missing::Subfunction)?;
            r.ax.set_low(ah);
        }
        0x4F if pc.adapter() == Adapter::Svga => vesa::call(pc, r)?,
        0x1A | 0x4F => return Err(Missing::Subfunction),
        _ => return Err(Missing::Function),
    }
    Ok(())
}

pub(super) fn sets_mode(ax: u16) -> bool {
    ax.high() == 0 || ax == 0x4F02
}
