//! The cursor that the mouse driver draws: the screen is ANDed with one mask and XORed with another.

use std::panic::Location;

use crate::bios::registers::CpuRegisters;
use crate::bios::video::{Area, Screen, preserving_registers, set_cursor_shape};
use crate::machine::Pc;

const SIZE: i32 = 16;
/// The white of the arrow. Its black outline is a pixel wider all round.
const ARROW: [u16; 16] = [
    0x0000, 0x4000, 0x6000, 0x7000, 0x7800, 0x7C00, 0x7E00, 0x7F00, //
    0x7F80, 0x7C00, 0x6C00, 0x4600, 0x0600, 0x0300, 0x0300, 0x0000,
];

#[derive(Clone, Copy)]
pub(super) struct Looks {
    hot_spot: [u16; 2],
    /// In graphics: the rows of the AND mask, and of the XOR mask.
    masks: [[u16; 16]; 2],
    /// In text: 0 and the two masks, or 1 and the first and last rows of the card's own cursor.
    pub text: [u16; 3],
    pub page: u16,
}

impl Default for Looks {
    fn default() -> Looks {
        let outline = std::array::from_fn(|row| {
            let near = ARROW[row.saturating_sub(1)..(row + 2).min(ARROW.len())].iter();
            !near.fold(0, |all, dots| all | dots | dots << 1 | dots >> 1)
        });
        Looks { hot_spot: [0; 2], masks: [outline, ARROW], text: [0, 0x77FF, 0x7700], page: 0 }
    }
}

impl Looks {
    pub fn words(&mut self) -> impl Iterator<Item = &mut u16> {
        let arrays = [&mut self.hot_spot, self.masks.as_flattened_mut(), &mut self.text];
        arrays.into_iter().flatten().chain([&mut self.page])
    }
}

/// What the cursor lies on.
pub(super) enum Cover {
    /// An address, and its character and attribute.
    Cell(u32, u16),
    /// A page, a part of it, and its pixels.
    Pixels(u8, Area, Vec<u32>),
}

/// Function 9.
pub(super) fn load_shape(pc: &mut Pc, r: &CpuRegisters) {
    let mut masks = [[0; 16]; 2];
    for (address, row) in (r.in_es(r.dx)..).step_by(2).zip(masks.as_flattened_mut()) {
        *row = pc.peek_word(address);
    }
    let looks = &mut pc.bios.mouse.settings.looks;
    looks.masks = masks;
    looks.hot_spot = [r.bx, r.cx];
}

/// Puts back what the cursor lay on, and then draws one at a character or pixel, if one is shown.
pub(super) fn replace(
    pc: &mut Pc,
    cover: Option<Cover>,
    shown: Option<(Looks, [i32; 2])>,
) -> Option<Cover> {
    if cover.is_none() && shown.is_none() {
        return None;
    }
    let work = |pc: &mut Pc| {
        let screen = Screen::current(pc)?;
        match cover {
            Some(Cover::Cell(address, cell)) => pc.poke_word(address, cell),
            Some(Cover::Pixels(page, area, pixels)) => {
                screen.surface(pc, page)?.write(pc, area, &pixels)
            }
            None => {}
        }
        shown.and_then(|(looks, at)| draw(pc, &screen, &looks, at))
    };
    pc.as_video_bios(Location::caller(), |pc| preserving_registers(pc, work))
}

fn draw(pc: &mut Pc, screen: &Screen, looks: &Looks, at: [i32; 2]) -> Option<Cover> {
    let page = looks.page as u8 % 8;
    let Some(surface) = screen.surface(pc, page) else {
        return draw_in_text(pc, screen, page, looks.text, at);
    };
    let [left, top] = [0, 1].map(|axis| at[axis] - i32::from(looks.hot_spot[axis] as i16));
    let area = surface.clip(left, top, SIZE, SIZE)?;
    surface.take_over(pc);
    let under = surface.read(pc, area);
    let pixels = area.places().zip(&under).map(|((x, y), pixel)| {
        let [keep, flip] = looks.masks.map(|mask| {
            let set = mask[(y as i32 - top) as usize] << (x as i32 - left) & 0x8000 != 0;
            u32::from(set)
        });
        (pixel * keep) ^ (surface.colour(15) * flip)
    });
    surface.write(pc, area, &pixels.collect::<Vec<u32>>());
    Some(Cover::Pixels(page, area, under))
}

fn draw_in_text(
    pc: &mut Pc,
    screen: &Screen,
    page: u8,
    [hardware, first, second]: [u16; 3],
    at: [i32; 2],
) -> Option<Cover> {
    let place = [u8::try_from(at[0]).ok()?, u8::try_from(at[1]).ok()?];
    if hardware != 0 {
        set_cursor_shape(pc, u16::from_be_bytes([first as u8, second as u8]));
        screen.show_cursor_at(pc, page, place);
        return None;
    }
    let address = screen.has(place).then(|| screen.cell(page, place))?;
    let cell = pc.peek_word(address);
    pc.poke_word(address, cell & first ^ second);
    Some(Cover::Cell(address, cell))
}
