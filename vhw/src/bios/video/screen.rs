//! Functions 02h-0Eh and 13h: the cursor, pages, characters, scrolling, pixels and the teletype.

use super::card::*;
use super::font::GLYPH_SIZE;
use super::modes::{self, Mode, Model};
use super::surface::{Area, Surface};
use crate::bios::data::*;
use crate::bios::registers::{CpuRegisters, Halves, physical};
use crate::machine::Pc;

/// In a colour: combine it with the screen by exclusive or.
const XOR: u8 = 0x80;
const PAGES: u8 = 8;

/// A column and a row.
type Place = [u8; 2];

/// How a character is to be coloured.
#[derive(Clone, Copy)]
struct Ink {
    /// The attribute in text, and the foreground in graphics.
    colour: u8,
    /// In text, the attribute is written and not kept.
    recolours: bool,
    /// In graphics.
    background: u8,
}

/// The screen, as the BIOS data area describes it.
pub(in crate::bios) struct Screen {
    mode: Mode,
    columns: u8,
    last_row: u8,
    character_height: u8,
    page_size: u16,
    active_page: u8,
}

impl Screen {
    pub fn current(pc: &mut Pc) -> Option<Screen> {
        Some(Screen {
            mode: modes::current(pc)?,
            columns: pc.peek(COLUMNS).max(1),
            last_row: pc.peek(LAST_ROW),
            character_height: pc.peek(CHARACTER_HEIGHT).clamp(1, GLYPH_SIZE),
            page_size: pc.peek_word(PAGE_SIZE),
            active_page: pc.peek(ACTIVE_PAGE) % PAGES,
        })
    }

    pub(super) fn call(&self, pc: &mut Pc, r: &mut CpuRegisters) {
        let ([al, ah], [bl, bh]) = (r.ax.to_le_bytes(), r.bx.to_le_bytes());
        let (page, one_pixel) =
            (bh % PAGES, Area { x: r.cx.into(), y: r.dx.into(), width: 1, height: 1 });
        let ink = Ink { colour: bl, recolours: matches!(ah, 0x09 | 0x13), background: 0 };
        match ah {
            0x02 => self.move_cursor(pc, page, r.dx.to_le_bytes()),
            0x03 => {
                [r.cx, r.dx] = [pc.peek_word(CURSOR_SHAPE), u16::from_le_bytes(cursor(pc, page))]
            }
            0x05 => self.show_page(pc, al % PAGES),
            0x06 | 0x07 => {
                let window = [r.cx.to_le_bytes(), r.dx.to_le_bytes()];
                self.scroll(pc, self.active_page, window, al, ah == 0x06, bh);
            }
            0x08 => r.ax = self.character_at_cursor(pc, page),
            // Mode 13h has one page, and takes BH as the background.
            0x09 | 0x0A if self.mode.model == Model::Linear => {
                self.repeat(pc, 0, al, Ink { background: bh, ..ink }, r.cx);
            }
            0x09 | 0x0A => self.repeat(pc, page, al, ink, r.cx),
            0x0C => {
                if let Some(surface) = self.surface(pc, page) {
                    paint(pc, &surface, one_pixel, ink_of(al), |_, _| true);
                }
            }
            0x0D => {
                if let Some(surface) = self.surface(pc, page) {
                    let pixel = surface.read(pc, one_pixel)[0];
                    r.ax.set_low(
                        (0..=255).find(|&number| surface.colour(number) == pixel).unwrap_or(0),
                    );
                }
            }
            0x0E => self.teletype(pc, self.active_page, al, ink),
            _ => self.write_string(pc, page, ink, r),
        }
    }

    /// A page's pixels, unless this is text.
    pub fn surface(&self, pc: &mut Pc, page: u8) -> Option<Surface> {
        Surface::of(pc, &self.mode, self.page_start(page))
    }

    pub fn has(&self, [column, row]: Place) -> bool {
        column < self.columns && row <= self.last_row
    }

    /// In text, the address of a character.
    pub fn cell(&self, page: u8, place: Place) -> u32 {
        let [column, row] = place.map(u32::from);
        text_memory(&self.mode)
            + u32::from(self.page_start(page))
            + 2 * (row * u32::from(self.columns) + column)
    }

    /// In text, moves the card's cursor but not the BIOS's.
    pub fn show_cursor_at(&self, pc: &mut Pc, page: u8, place: Place) {
        let location = ((self.cell(page, place) - text_memory(&self.mode)) / 2) as u16;
        put_all(pc, self.mode.crtc_port(), CURSOR_LOCATION, &location.to_be_bytes());
    }

    /// In graphics, the pixels of a window of characters.
    fn area(&self, [[left, top], [right, bottom]]: [Place; 2]) -> Area {
        let height = u32::from(self.character_height);
        let (columns, rows) = (u32::from(right - left) + 1, u32::from(bottom - top) + 1);
        Area {
            x: 8 * u32::from(left),
            y: height * u32::from(top),
            width: 8 * columns,
            height: height * rows,
        }
    }

    fn after(&self, [column, row]: Place) -> Place {
        if column < self.columns - 1 { [column + 1, row] } else { [0, row.saturating_add(1)] }
    }

    fn move_cursor(&self, pc: &mut Pc, page: u8, place: Place) {
        pc.write(CURSORS + 2 * u32::from(page), &place);
        if page == self.active_page && self.mode.model == Model::Text {
            self.show_cursor_at(pc, page, place);
        }
    }

    fn show_page(&self, pc: &mut Pc, page: u8) {
        let (start, text) = (self.page_start(page), self.mode.model == Model::Text);
        pc.poke(ACTIVE_PAGE, page);
        pc.poke_word(PAGE_START, start);
        put_all(pc, self.mode.crtc_port(), START_ADDRESS, &(start >> u8::from(text)).to_be_bytes());
        if text {
            let place = cursor(pc, page);
            self.show_cursor_at(pc, page, place);
        }
    }

    fn page_start(&self, page: u8) -> u16 {
        let paged = matches!(self.mode.model, Model::Text | Model::Planar);
        if paged { self.page_size.wrapping_mul(page.into()) } else { 0 }
    }

    /// The rows of a character in graphics. The CGA's modes have a vector for each half of the font.
    fn glyph(&self, pc: &mut Pc, code: u8) -> Vec<u8> {
        let (vector, place) = match code {
            0x80.. if self.mode.model == Model::Cga => (UPPER_FONT, code - 0x80),
            _ => (GRAPHICS_FONT, code),
        };
        let mut rows = vec![0; self.character_height.into()];
        pc.read(physical(pc.pointer(vector)) + u32::from(place) * rows.len() as u32, &mut rows);
        rows
    }

    /// In graphics, it is the first character whose dots are those that are not black, or else 0.
    fn character_at_cursor(&self, pc: &mut Pc, page: u8) -> u16 {
        let place = cursor(pc, page);
        let Some(surface) = self.surface(pc, page) else {
            return pc.peek_word(self.cell(page, place));
        };
        let pixels = surface.read(pc, self.area([place; 2]));
        let dots =
            |row: &[u32]| row.iter().fold(0, |dots, &pixel| dots << 1 | u8::from(pixel != 0));
        let rows: Vec<u8> = pixels.chunks(8).map(dots).collect();
        (0..=255).find(|&code| self.glyph(pc, code) == rows).unwrap_or(0).into()
    }

    fn repeat(&self, pc: &mut Pc, page: u8, code: u8, ink: Ink, count: u16) {
        let mut place = cursor(pc, page);
        for _ in 0..count {
            self.put_character(pc, page, place, code, ink);
            place = self.after(place);
        }
    }

    fn put_character(&self, pc: &mut Pc, page: u8, place: Place, code: u8, ink: Ink) {
        if !self.has(place) {
            return;
        }
        let Some(surface) = self.surface(pc, page) else {
            let cell = [code, ink.colour];
            return pc.write(self.cell(page, place), &cell[..1 + usize::from(ink.recolours)]);
        };
        let rows = self.glyph(pc, code);
        paint(pc, &surface, self.area([place; 2]), ink, |x, y| rows[y as usize] << x & 0x80 != 0);
    }

    /// Moves a window by some rows, or clears it if that is 0.
    fn scroll(&self, pc: &mut Pc, page: u8, window: [Place; 2], by: u8, up: bool, fill: u8) {
        let [[left, top], corner] = window;
        let (right, bottom) = (corner[0].min(self.columns - 1), corner[1].min(self.last_row));
        if left > right || top > bottom {
            return;
        }
        let by = if by == 0 { u32::from(u8::MAX) + 1 } else { by.into() };
        if let Some(surface) = self.surface(pc, page) {
            let Area { x, y, width, height } = self.area([[left, top], [right, bottom]]);
            if let Some(area) = surface.clip(x as i32, y as i32, width as i32, height as i32) {
                surface.scroll(
                    pc,
                    area,
                    by * u32::from(self.character_height),
                    up,
                    surface.colour(fill),
                );
            }
            return;
        }
        let blanks = [b' ', fill].repeat(usize::from(right - left) + 1);
        let row = |step| self.cell(page, [left, if up { top + step } else { bottom - step }]);
        for step in 0..=bottom - top {
            match u8::try_from(u32::from(step) + by).ok().filter(|&from| from <= bottom - top) {
                Some(from) => pc.copy(row(from), row(step), blanks.len() as u32),
                None => pc.write(row(step), &blanks),
            }
        }
    }

    fn teletype(&self, pc: &mut Pc, page: u8, code: u8, ink: Ink) {
        const BELL: u8 = 7;
        const BACKSPACE: u8 = 8;
        let [column, row] = cursor(pc, page);
        let mut next = match code {
            BELL => return,
            BACKSPACE => [column.saturating_sub(1), row],
            b'\n' => [column, row.saturating_add(1)],
            b'\r' => [0, row],
            _ => {
                self.put_character(pc, page, [column, row], code, ink);
                self.after([column, row])
            }
        };
        if next[1] > self.last_row {
            next[1] = self.last_row;
            let text = self.mode.model == Model::Text;
            let fill = if text { pc.peek(self.cell(page, next) + 1) } else { 0 };
            self.scroll(pc, page, [[0; 2], [u8::MAX; 2]], 1, true, fill);
        }
        self.move_cursor(pc, page, next);
    }

    /// Function 13h. Bit 0 of AL leaves the cursor after it, and bit 1 gives each character an attribute.
    fn write_string(&self, pc: &mut Pc, page: u8, ink: Ink, r: &CpuRegisters) {
        let (former, attributes) = (cursor(pc, page), r.ax & 2 != 0);
        self.move_cursor(pc, page, r.dx.to_le_bytes());
        let mut offset = r.bp;
        let mut next = |pc: &mut Pc| {
            offset = offset.wrapping_add(1);
            pc.peek(r.in_es(offset.wrapping_sub(1)))
        };
        for _ in 0..r.cx {
            let code = next(pc);
            let colour = if attributes { next(pc) } else { ink.colour };
            self.teletype(pc, page, code, Ink { colour, ..ink });
        }
        if r.ax & 1 == 0 {
            self.move_cursor(pc, page, former);
        }
    }
}

fn cursor(pc: &mut Pc, page: u8) -> Place {
    pc.peek_word(CURSORS + 2 * u32::from(page)).to_le_bytes()
}

fn ink_of(colour: u8) -> Ink {
    Ink { colour, recolours: false, background: 0 }
}

/// Colours an area, in which `lit` says which pixels are the foreground.
fn paint(pc: &mut Pc, surface: &Surface, area: Area, ink: Ink, lit: impl Fn(u32, u32) -> bool) {
    let mut pixels = match surface.has_xor() && ink.colour & XOR != 0 {
        true => surface.read(pc, area),
        false => vec![0; (area.width * area.height) as usize],
    };
    let [background, foreground] =
        [ink.background, ink.colour].map(|number| surface.colour(number));
    for ((x, y), pixel) in area.places().zip(&mut pixels) {
        *pixel ^= if lit(x - area.x, y - area.y) { foreground } else { background };
    }
    surface.write(pc, area, &pixels);
}
