//! The ROM's fonts, and function 11h, which loads them into the character generator.
//!
//! The shapes are those of the CGA and monochrome adapter, from the `ibm437` crate. The 8x16 font
//! is the 8x14 with a row added above and below, as the VGA's very nearly is.

use std::sync::OnceLock;

use super::card::*;
use super::mode_set::with_planes;
use super::modes::{Mode, Model};
use super::screen::{DEFAULT_CURSOR, set_cursor_shape};
use super::{CHARACTER_HEIGHT, LAST_ROW, PAGE_SIZE, Registers, current_mode, set_word, word};
use crate::machine::Pc;
use crate::text::from_cp437;

/// The pictures that the control codes have on the screen.
const CONTROL_PICTURES: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// Shades, boxes and blocks, which join their neighbours above and below.
const JOINING: std::ops::RangeInclusive<u8> = 0xB0..=0xDF;
/// Bytes that a character has in plane 2.
const GLYPH_SIZE: usize = 32;

/// A font in the video BIOS's ROM: the 256 characters of code page 437, eight dots wide.
///
/// ```
/// use vhw::RomFont;
///
/// assert_eq!(RomFont::Rows8.glyph(b'T'), [0xFC, 0xB4, 0x30, 0x30, 0x30, 0x30, 0x78, 0x00]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomFont {
    /// 8x8, of the 200-line modes.
    Rows8,
    /// 8x14, of the 350-line modes.
    Rows14,
    /// 8x16, of the VGA's text and 480-line modes.
    Rows16,
}

impl RomFont {
    /// The rows in a character.
    pub const fn height(self) -> usize {
        match self {
            RomFont::Rows8 => 8,
            RomFont::Rows14 => 14,
            RomFont::Rows16 => 16,
        }
    }

    /// Every character in turn, as [`RomFont::glyph`] gives them.
    pub fn bytes(self) -> &'static [u8] {
        static FONTS: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
        FONTS[self as usize].get_or_init(|| {
            let rows = |code| (0..self.height()).map(move |row| self.row(code, row));
            (0..=255).flat_map(rows).collect()
        })
    }

    /// A character's rows from the top, each with its leftmost dot in bit 7.
    pub fn glyph(self, code: u8) -> &'static [u8] {
        &self.bytes()[usize::from(code) * self.height()..][..self.height()]
    }

    /// The tallest font that fits in this many rows, or else the smallest.
    pub(super) fn nearest(height: u8) -> RomFont {
        match height {
            16.. => RomFont::Rows16,
            14.. => RomFont::Rows14,
            _ => RomFont::Rows8,
        }
    }

    fn row(self, code: u8, row: usize) -> u8 {
        match (self, row) {
            (RomFont::Rows8, _) => cut(ibm437::IBM437_8X8_BOLD_DATA, (8, 8), code, row),
            (RomFont::Rows14, _) => cut(ibm437::IBM437_9X14_REGULAR_DATA, (9, 14), code, row),
            (_, 0 | 15) if !JOINING.contains(&code) => 0,
            // The shades repeat every second row.
            (_, 0) => RomFont::Rows14.row(code, 1),
            (_, 15) => RomFont::Rows14.row(code, 12),
            _ => RomFont::Rows14.row(code, row - 1),
        }
    }
}

/// The first eight dots of a character's row, from one of the crate's sheets of glyphs.
fn cut(sheet: &[u8], (width, height): (usize, usize), code: u8, row: usize) -> u8 {
    let character = match CONTROL_PICTURES.chars().nth(code.into()) {
        Some(picture) => picture,
        None if code == 0x7F => '⌂',
        None => from_cp437(code),
    };
    let (place, across) = (ibm437::char_offset_impl(character), ibm437::CHARS_PER_ROW);
    let first = ((place / across * height + row) * across + place % across) * width;
    (first..first + 8).fold(0, |dots, bit| dots << 1 | sheet[bit / 8] >> (7 - bit % 8) & 1)
}

/// Copies a font to one of the eight blocks of plane 2.
pub(super) fn load(pc: &mut Pc, mode: &Mode, font: RomFont, block: u8) {
    let mut image = [0; 256 * GLYPH_SIZE];
    for (code, slot) in (0..=255).zip(image.chunks_mut(GLYPH_SIZE)) {
        slot[..font.height()].copy_from_slice(font.glyph(code));
    }
    let start = u32::from(block & 3) * 0x4000 + u32::from(block >> 2 & 1) * 0x2000;
    with_planes(pc, mode, 1 << 2, |pc| pc.write(GRAPHICS_MEMORY + start, &image));
}

pub(super) fn call(pc: &mut Pc, r: &mut Registers) {
    let (function, bl) = (r.ax.to_le_bytes()[0], r.bx.to_le_bytes()[0]);
    let font = match function {
        0x01 | 0x11 => RomFont::Rows14,
        0x02 | 0x12 => RomFont::Rows8,
        0x04 | 0x14 => RomFont::Rows16,
        0x03 => return put(pc, SEQUENCER, CHARACTER_MAP_SELECT, bl),
        0x30 => {
            r.cx = word(pc, CHARACTER_HEIGHT);
            r.dx = r.dx & 0xFF00 | u16::from(pc.peek(LAST_ROW));
            return;
        }
        _ => return,
    };
    if let Some(mode) = current_mode(pc).filter(|mode| mode.model == Model::Text) {
        load(pc, &mode, font, bl);
        if function >= 0x10 {
            fit_rows(pc, &mode, font.height() as u8);
        }
    }
}

/// Divides the mode's scan lines into as many whole rows of a new height as fit.
fn fit_rows(pc: &mut Pc, mode: &Mode, height: u8) {
    let rows = u16::from(mode.rows) * u16::from(mode.character_height) / u16::from(height);
    let others = mode.crtc[usize::from(MAXIMUM_SCAN_LINE)] & 0xE0;
    put(pc, CRTC, MAXIMUM_SCAN_LINE, others | (height - 1));
    // Every text mode has 257 to 512 lines, so the overflow bits stay as they are.
    put(pc, CRTC, VERTICAL_DISPLAY_END, (rows * u16::from(height) - 1) as u8);
    pc.poke(LAST_ROW, rows as u8 - 1);
    set_word(pc, CHARACTER_HEIGHT, height.into());
    set_word(pc, PAGE_SIZE, (rows * u16::from(mode.columns) * 2).next_multiple_of(0x100));
    set_cursor_shape(pc, DEFAULT_CURSOR);
}
