//! Functions 01h-0Eh: the cursor, pages, characters, scrolling, pixels and the teletype.
//!
//! They work in text, in the planar modes and in mode 13h. In the CGA and VESA modes the cursor
//! moves but nothing is drawn.

use super::card::*;
use super::modes::Model;
use super::{
    ACTIVE_PAGE, CHARACTER_HEIGHT, COLUMNS, CURSOR_SHAPE, CURSORS, LAST_ROW, PAGE_SIZE, PAGE_START,
    Registers, RomFont, current_mode, set_word, word,
};
use crate::machine::Pc;
use crate::spec::Adapter;

/// A space, grey on black.
pub(super) const BLANK: [u8; 2] = [b' ', 0x07];
/// An underline, in the rows of the CGA's eight-row characters.
pub(super) const DEFAULT_CURSOR: u16 = 0x0607;
/// In a colour, in the planar modes: combine it with the screen by exclusive or.
const XOR: u8 = 0x80;
const PAGES: u8 = 8;

/// A column and a row.
type Place = [u8; 2];

/// The screen, as the BIOS data area describes it.
pub(super) struct Screen<'a> {
    pc: &'a mut Pc,
    model: Model,
    columns: u8,
    last_row: u8,
    character_height: u8,
    page_size: u16,
    active_page: u8,
}

impl Screen<'_> {
    pub fn current(pc: &mut Pc) -> Option<Screen<'_>> {
        Some(Screen {
            model: current_mode(pc)?.model,
            columns: pc.peek(COLUMNS).max(1),
            last_row: pc.peek(LAST_ROW),
            character_height: pc.peek(CHARACTER_HEIGHT),
            page_size: word(pc, PAGE_SIZE),
            active_page: pc.peek(ACTIVE_PAGE) % PAGES,
            pc,
        })
    }

    pub fn call(&mut self, r: &mut Registers) {
        let ([al, ah], [bl, bh]) = (r.ax.to_le_bytes(), r.bx.to_le_bytes());
        let page = bh % PAGES;
        match ah {
            0x01 => set_cursor_shape(self.pc, r.cx),
            0x02 => self.move_cursor(page, r.dx.to_le_bytes()),
            0x03 => {
                (r.cx, r.dx) = (word(self.pc, CURSOR_SHAPE), u16::from_le_bytes(self.cursor(page)))
            }
            0x05 => self.show_page(al % PAGES),
            0x06 | 0x07 => self.scroll(r.cx.to_le_bytes(), r.dx.to_le_bytes(), al, ah == 0x06, bh),
            0x08 if self.model == Model::Text => {
                let place = self.cursor(page);
                r.ax = word(self.pc, self.cell(page, place));
            }
            0x09 | 0x0A => {
                let mut place = self.cursor(page);
                for _ in 0..r.cx {
                    self.put_character(page, place, al, bl, ah == 0x09);
                    place = self.after(place);
                }
            }
            0x0C => self.plot(page, (r.cx, r.dx), al),
            0x0D => r.ax = u16::from_le_bytes([self.pixel(page, (r.cx, r.dx)), ah]),
            0x0E => self.teletype(al, bl),
            _ => {}
        }
    }

    fn cursor(&mut self, page: u8) -> Place {
        word(self.pc, CURSORS + 2 * u32::from(page)).to_le_bytes()
    }

    fn after(&self, [column, row]: Place) -> Place {
        if column < self.columns - 1 { [column + 1, row] } else { [0, row.saturating_add(1)] }
    }

    fn move_cursor(&mut self, page: u8, place: Place) {
        self.pc.write(CURSORS + 2 * u32::from(page), &place);
        if page == self.active_page && self.model == Model::Text {
            let location = ((self.cell(page, place) - TEXT_MEMORY) / 2) as u16;
            put_all(self.pc, CRTC, CURSOR_LOCATION, &location.to_be_bytes());
        }
    }

    fn show_page(&mut self, page: u8) {
        self.active_page = page;
        self.pc.poke(ACTIVE_PAGE, page);
        let start = self.page_start(page);
        set_word(self.pc, PAGE_START, start);
        let address = if self.model == Model::Text { start / 2 } else { start };
        put_all(self.pc, CRTC, START_ADDRESS, &address.to_be_bytes());
        let place = self.cursor(page);
        self.move_cursor(page, place);
    }

    fn page_start(&self, page: u8) -> u16 {
        let paged = matches!(self.model, Model::Text | Model::Planar);
        if paged { self.page_size.wrapping_mul(page.into()) } else { 0 }
    }

    /// The bytes across a character, and the lines of them down it.
    fn cell_size(&self) -> (u32, u32) {
        match self.model {
            Model::Text => (2, 1),
            Model::Linear => (8, self.character_height.into()),
            _ => (1, self.character_height.into()),
        }
    }

    fn pitch(&self) -> u32 {
        u32::from(self.columns) * self.cell_size().0
    }

    /// The address of a character, or of its top left corner.
    fn cell(&self, page: u8, place: Place) -> u32 {
        let ((width, height), [column, row]) = (self.cell_size(), place.map(u32::from));
        let base = if self.model == Model::Text { TEXT_MEMORY } else { GRAPHICS_MEMORY };
        base + u32::from(self.page_start(page)) + row * height * self.pitch() + column * width
    }

    fn put_character(&mut self, page: u8, place: Place, code: u8, colour: u8, recolour: bool) {
        if place[0] >= self.columns || place[1] > self.last_row {
            return;
        }
        let (cell, pitch) = (self.cell(page, place), self.pitch());
        let rows = (0..).map(|row| cell + row * pitch);
        let rows = rows.zip(RomFont::nearest(self.character_height).glyph(code));
        match self.model {
            Model::Text => self.pc.write(cell, &[code, colour][..1 + usize::from(recolour)]),
            Model::Linear => rows.for_each(|(address, &dots)| {
                self.pc.write(
                    address,
                    &[7, 6, 5, 4, 3, 2, 1, 0].map(|dot| (dots >> dot & 1) * colour),
                );
            }),
            Model::Planar => rows.for_each(|(address, &dots)| {
                if colour & XOR == 0 {
                    self.pc.poke(address, 0);
                }
                self.paint(dots, colour, |pc| latch_and_write(pc, address, colour));
            }),
            Model::Cga | Model::Banked => {}
        }
    }

    /// Sets up write mode 2, in which a written byte is a colour for the chosen dots.
    fn paint(&mut self, dots: u8, colour: u8, write: impl FnOnce(&mut Pc)) {
        const FUNCTION_XOR: u8 = 0x18;
        let set_up = |pc: &mut Pc, write_mode, function, dots| {
            put(pc, GRAPHICS, GRAPHICS_MODE, write_mode);
            put(pc, GRAPHICS, DATA_ROTATE, function);
            put(pc, GRAPHICS, BIT_MASK, dots);
        };
        set_up(self.pc, 2, if colour & XOR != 0 { FUNCTION_XOR } else { 0 }, dots);
        write(self.pc);
        set_up(self.pc, 0, 0, 0xFF);
    }

    /// The byte that holds a pixel, if there is one in the card's window.
    fn pixel_address(&self, page: u8, (x, y): (u16, u16)) -> Option<u32> {
        let across = match self.model {
            Model::Linear => x,
            Model::Planar => x / 8,
            _ => return None,
        };
        let address = self.cell(page, [0, 0]) + u32::from(y) * self.pitch() + u32::from(across);
        (address < GRAPHICS_MEMORY + 0x10000).then_some(address)
    }

    fn plot(&mut self, page: u8, at: (u16, u16), colour: u8) {
        match self.pixel_address(page, at) {
            Some(address) if self.model == Model::Linear => self.pc.poke(address, colour),
            Some(address) => {
                self.paint(0x80 >> (at.0 % 8), colour, |pc| latch_and_write(pc, address, colour));
            }
            None => {}
        }
    }

    fn pixel(&mut self, page: u8, at: (u16, u16)) -> u8 {
        match self.pixel_address(page, at) {
            Some(address) if self.model == Model::Linear => self.pc.peek(address),
            Some(address) => (0..4).rev().fold(0, |colour, plane| {
                put(self.pc, GRAPHICS, READ_MAP_SELECT, plane);
                colour << 1 | self.pc.peek(address) >> (7 - at.0 % 8) & 1
            }),
            None => 0,
        }
    }

    /// Moves a window of the active page by some rows, or clears it if that is 0.
    fn scroll(&mut self, [left, top]: Place, corner: Place, by: u8, up: bool, fill: u8) {
        let (right, bottom) = (corner[0].min(self.columns - 1), corner[1].min(self.last_row));
        if left > right || top > bottom || matches!(self.model, Model::Cga | Model::Banked) {
            return;
        }
        let ((width, height), pitch) = (self.cell_size(), self.pitch());
        let (first, characters) = (self.cell(self.active_page, [left, top]), right - left + 1);
        let (lines, length) =
            ((u32::from(bottom - top) + 1) * height, u32::from(characters) * width);
        let gap = if by == 0 { lines } else { lines.min(u32::from(by) * height) };
        let address = |line| first + pitch * if up { line } else { lines - 1 - line };
        if self.model == Model::Planar {
            put(self.pc, GRAPHICS, GRAPHICS_MODE, 1);
        }
        for line in gap..lines {
            self.pc.copy(address(line), address(line - gap), length);
        }
        let exposed = (lines - gap..lines).map(address);
        let clear = |pc: &mut Pc| exposed.clone().for_each(|line| pc.fill(line, length, fill));
        match self.model {
            Model::Planar => self.paint(0xFF, 0, clear),
            Model::Linear => clear(self.pc),
            _ => exposed
                .for_each(|line| self.pc.write(line, &[b' ', fill].repeat(characters.into()))),
        }
    }

    fn teletype(&mut self, code: u8, colour: u8) {
        const BELL: u8 = 7;
        const BACKSPACE: u8 = 8;
        let page = self.active_page;
        let [column, row] = self.cursor(page);
        let mut next = match code {
            BELL => return,
            BACKSPACE => [column.saturating_sub(1), row],
            b'\n' => [column, row.saturating_add(1)],
            b'\r' => [0, row],
            _ => {
                self.put_character(page, [column, row], code, colour, false);
                self.after([column, row])
            }
        };
        if next[1] > self.last_row {
            next[1] = self.last_row;
            let text = self.model == Model::Text;
            let fill = if text { self.pc.peek(self.cell(page, next) + 1) } else { 0 };
            self.scroll([0, 0], [u8::MAX; 2], 1, true, fill);
        }
        self.move_cursor(page, next);
    }
}

fn latch_and_write(pc: &mut Pc, address: u32, value: u8) {
    pc.peek(address);
    pc.poke(address, value);
}

/// Function 01h. A shape given in the CGA's eight rows is stretched to a taller character.
pub(super) fn set_cursor_shape(pc: &mut Pc, shape: u16) {
    set_word(pc, CURSOR_SHAPE, shape);
    let (height, ega) = (pc.peek(CHARACTER_HEIGHT), pc.adapter() == Adapter::Ega);
    let rows = match shape.to_be_bytes() {
        // The EGA has no bit to hide the cursor, so it is put below the character.
        [start, _] if ega && start & 0x60 == 0x20 => [0x1E, 0x1E],
        [start @ ..8, end @ 4..8] if height > 8 && start <= end => match start {
            _ if start + 2 > end => [height - 2 - (end - start), height - 2],
            0..=2 => [start, height - 1],
            _ => [height / 2, height - 1],
        },
        rows => rows,
    };
    // The EGA's cursor stops short of its end row.
    put_all(pc, CRTC, CURSOR_START, &[rows[0], rows[1].wrapping_add(ega.into())]);
}
