//! Function 11h: the character generator's fonts, and the font that graphics modes draw with.

use super::card::*;
use super::modes::{self, Mode, Model};
use super::rom;
use super::rom_font::RomFont;
use crate::bios::data::*;
use crate::bios::registers::{
    CpuRegisters, FarPointer, Halves, Missing, Served, bytes_of, physical,
};
use crate::machine::Pc;

/// Bytes that a character has in plane 2.
pub(super) const GLYPH_SIZE: u8 = 32;

/// Some characters of a font in memory.
struct Glyphs {
    at: FarPointer,
    height: u8,
    first: u16,
    count: u16,
}

impl Glyphs {
    fn of(font: RomFont) -> Glyphs {
        Glyphs { at: rom::font(font), height: font.height() as u8, first: 0, count: 256 }
    }
}

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let (function, [bl, bh], own) = (r.ax.low(), r.bx.to_le_bytes(), [r.bp, r.es]);
    let glyphs = match function {
        0x00 | 0x10 => Glyphs { at: own, height: bh, first: r.dx, count: r.cx },
        0x21 => Glyphs { at: own, height: r.cx.low(), first: 0, count: 256 },
        0x01 | 0x11 | 0x22 => Glyphs::of(RomFont::Rows14),
        0x02 | 0x12 | 0x23 => Glyphs::of(RomFont::Rows8),
        0x04 | 0x14 | 0x24 => Glyphs::of(RomFont::Rows16),
        0x03 => {
            put(pc, SEQUENCER, CHARACTER_MAP_SELECT, bl);
            return Ok(());
        }
        0x20 => {
            pc.write(UPPER_FONT, &bytes_of(&own));
            return Ok(());
        }
        0x30 => {
            describe(pc, r);
            return Ok(());
        }
        _ => return Err(Missing::Subfunction),
    };
    if function > 0x20 {
        let rows = [r.dx.low(), 14, 25, 43].get(usize::from(bl)).copied().unwrap_or(25);
        pc.write(GRAPHICS_FONT, &bytes_of(&glyphs.at));
        pc.poke(LAST_ROW, rows.wrapping_sub(1));
        pc.poke_word(CHARACTER_HEIGHT, glyphs.height.into());
    } else if let Some(mode) = modes::current(pc).filter(|mode| mode.model == Model::Text)
        && (1..=GLYPH_SIZE).contains(&glyphs.height)
    {
        load(pc, &mode, &glyphs, bl);
        if function >= 0x10 {
            fit_rows(pc, &mode, glyphs.height);
        }
    }
    Ok(())
}

/// Gives a mode that is being set its font.
pub(super) fn load_default(pc: &mut Pc, mode: &Mode) {
    let font = RomFont::nearest(mode.character_height);
    if mode.model == Model::Text {
        load(pc, mode, &Glyphs::of(font), 0);
    } else {
        pc.write(GRAPHICS_FONT, &bytes_of(&rom::font(font)));
    }
}

fn describe(pc: &mut Pc, r: &mut CpuRegisters) {
    [r.bp, r.es] = match r.bx.high() {
        0 => pc.pointer(UPPER_FONT),
        1 => pc.pointer(GRAPHICS_FONT),
        2 => rom::font(RomFont::Rows14),
        3 => rom::font(RomFont::Rows8),
        4 => rom::UPPER_HALF,
        6 => rom::font(RomFont::Rows16),
        _ => rom::NINE_DOT_GLYPHS,
    };
    r.cx = pc.peek_word(CHARACTER_HEIGHT);
    r.dx.set_low(pc.peek(LAST_ROW));
}

/// Copies characters to one of the eight blocks of plane 2.
fn load(pc: &mut Pc, mode: &Mode, glyphs: &Glyphs, block: u8) {
    let block =
        GRAPHICS_MEMORY + u32::from(block & 3) * 0x4000 + u32::from(block >> 2 & 1) * 0x2000;
    let (size, height) = (u32::from(GLYPH_SIZE), u32::from(glyphs.height));
    with_planes(pc, mode, 1 << 2, |pc| {
        for (place, code) in (0..glyphs.count.into()).zip(glyphs.first.into()..256u32) {
            pc.copy(physical(glyphs.at) + place * height, block + code * size, height);
            pc.fill(block + code * size + height, size - height, 0);
        }
    });
}

/// Divides the mode's scan lines into as many whole rows of a new height as fit.
fn fit_rows(pc: &mut Pc, mode: &Mode, height: u8) {
    let (crtc, rows) = (crtc(pc), (mode.height / u16::from(height)).min(255));
    let others = mode.crtc[usize::from(MAXIMUM_SCAN_LINE)] & 0xE0;
    put(pc, crtc, MAXIMUM_SCAN_LINE, others | (height - 1));
    // Every text mode has 257 to 512 scan lines, so the overflow bits stay as they are.
    let lines = (rows * u16::from(height)) << (others >> 7);
    put(pc, crtc, VERTICAL_DISPLAY_END, (lines.max(257) - 1) as u8);
    if mode.is_monochrome() {
        put(pc, crtc, UNDERLINE_LOCATION, height - 1);
    }
    pc.poke(LAST_ROW, rows as u8 - 1);
    pc.poke_word(CHARACTER_HEIGHT, height.into());
    pc.poke_word(PAGE_SIZE, (rows * u16::from(mode.columns) * 2).next_multiple_of(0x100));
    set_cursor_shape(pc, DEFAULT_CURSOR);
}
