//! Framed panels, menus, paragraphs and the map.

use vhw::Pc;
use vhw_drivers::menu::Menu;
use vhw_drivers::mode13::{SCREEN, Surface};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use super::{Art, INK, Ink, Pose, Ramp};
use crate::files::Place;
use crate::files::room::{Kind, Side, Touch};
use crate::rules::Game;

pub const MIDDLE: i32 = SCREEN.width / 2;
/// The distance between lines of the small font.
pub const PITCH: i32 = 11;

/// Hundredths as dollars and cents.
pub fn money(hundredths: i64) -> String {
    format!("${}.{:02}", hundredths / 100, hundredths % 100)
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A frame `inset` pixels inside an area, in one colour above and left and another below and right.
#[track_caller]
fn border(pc: &mut Pc, surface: &mut Surface, area: Rect, inset: i32, light: u8, dark: u8) {
    let (x, y) = (area.x + inset, area.y + inset);
    let (width, height) = (area.width - 2 * inset, area.height - 2 * inset);
    surface.fill(pc, Rect::new(x, y, width, 1), light);
    surface.fill(pc, Rect::new(x, y, 1, height), light);
    surface.fill(pc, Rect::new(x, y + height - 1, width, 1), dark);
    surface.fill(pc, Rect::new(x + width - 1, y, 1, height), dark);
}

/// Smoked glass in a gold frame. `glass` is a table of much darker colours.
#[track_caller]
pub fn panel(pc: &mut Pc, surface: &mut Surface, area: Rect, glass: &[u8; 256]) {
    let gold = |shade| Ramp::Gold.shade(shade);
    surface.tint(pc, area, glass);
    for (inset, light, dark) in
        [(0, INK, INK), (1, gold(1), gold(6)), (2, gold(4), gold(3)), (3, INK, INK)]
    {
        border(pc, surface, area, inset, light, dark);
    }
    for x in [area.x - 1, area.right() - 6] {
        for y in [area.y - 1, area.bottom() - 6] {
            surface.fill(pc, Rect::new(x, y, 7, 7), INK);
            surface.fill(pc, Rect::new(x + 2, y + 2, 3, 3), Ramp::Cyan.shade(4));
            border(pc, surface, Rect::new(x, y, 7, 7), 1, gold(1), gold(5));
            surface.fill(pc, Rect::new(x + 2, y + 2, 1, 1), Ramp::Cyan.shade(0));
        }
    }
}

/// A menu centred on `at.0`, from `at.1` down, with a coin each side of the highlight.
#[track_caller]
pub fn menu<T: Copy>(
    pc: &mut Pc,
    surface: &mut Surface,
    art: &Art,
    menu: &Menu<T>,
    at: (i32, i32),
    frame: u32,
) {
    for (y, label, current) in menu.rows(at.1, PITCH) {
        let font = art.small(if current { Ink::Gold } else { Ink::White });
        surface.text(pc, font, label, at.0, y, Align::Centre);
        if current {
            let reach = font.width(label) / 2 + 3 + [0, 1, 2, 1][frame as usize / 8 % 4];
            surface.put(pc, art.coin(), at.0 - reach - 10, y - 1);
            surface.put(pc, art.coin(), at.0 + reach, y - 1);
        }
    }
}

/// Text wrapped to the width of an area and centred in it. What does not fit is left out.
#[track_caller]
pub fn paragraph(pc: &mut Pc, surface: &mut Surface, art: &Art, ink: Ink, text: &str, area: Rect) {
    let lines = art.small(ink).wrap(text, area.width);
    for (row, line) in (0..area.height / PITCH).zip(lines) {
        let (x, y) = (area.x + area.width / 2, area.y + row * PITCH);
        surface.text(pc, art.small(ink), line, x, y, Align::Centre);
    }
}

/// The rooms visited and their exits. A room with cash left in it has a gold spot.
pub fn map(pc: &mut Pc, surface: &mut Surface, art: &Art, game: &Game, area: Rect) {
    // An episode may declare 20x20 and use a corner of it.
    let span = |part: fn(&Place) -> i32| {
        let used = || game.world.levels.keys().map(part);
        let first = used().min().unwrap_or(1);
        (first, used().max().unwrap_or(1) - first + 1)
    };
    let ((first_column, columns), (first_row, rows)) = (span(|it| it.0), span(|it| it.1));
    let (width, height) = ((area.width / columns).min(36), (area.height / rows).min(26));
    let left = area.x + (area.width - width * columns) / 2;
    let top = area.y + (area.height - height * rows) / 2;
    let gap = (height / 8).max(1);
    for (&place, level) in &game.world.levels {
        let (x, y) =
            (left + (place.0 - first_column) * width, top + (place.1 - first_row) * height);
        let cell = Rect::new(x + gap / 2, y + gap / 2, width - gap, height - gap);
        if !game.progress.gone.contains_key(&place) {
            border(pc, surface, cell, 0, Ramp::Steel.shade(7), Ramp::Steel.shade(7));
            continue;
        }
        let here = place == game.progress.place;
        let ramp = if here { Ramp::Green } else { Ramp::Sand };
        let (middle_x, middle_y) = (cell.x + cell.width / 2, cell.y + cell.height / 2);
        surface.fill(pc, cell, ramp.shade(6));
        border(pc, surface, cell, 0, ramp.shade(3), ramp.shade(5));
        for side in
            Side::ALL.into_iter().filter(|&side| !level.room.exits[side as usize].is_empty())
        {
            let door = match side {
                Side::Up => Rect::new(middle_x - gap, cell.y - gap, 2 * gap, gap + 1),
                Side::Down => Rect::new(middle_x - gap, cell.bottom() - 1, 2 * gap, gap + 1),
                Side::Left => Rect::new(cell.x - gap, middle_y - gap, gap + 1, 2 * gap),
                Side::Right => Rect::new(cell.right() - 1, middle_y - gap, gap + 1, 2 * gap),
            };
            surface.fill(pc, door, Ramp::Sand.shade(2));
        }
        let has_cash = [Kind::Coin, Kind::Baddy].into_iter().any(|kind| {
            level.room.things(kind).iter().enumerate().any(|(index, thing)| {
                let gives = match kind {
                    Kind::Coin => thing.value > 0,
                    _ => thing.habits.touch == Touch::Cash && thing.value < 0,
                };
                gives && !game.progress.is_gone(place, kind, index)
            })
        });
        match (here, has_cash, height >= 20) {
            (true, _, true) => {
                surface.put(pc, art.hero(Pose::Standing, 1), middle_x - 10, middle_y - 10)
            }
            (_, true, true) => surface.put(pc, art.coin(), middle_x - 5, middle_y - 5),
            (_, true, false) => {
                surface.fill(pc, Rect::new(middle_x - 1, middle_y - 1, 2, 2), Ramp::Yellow.shade(3))
            }
            _ => {}
        }
    }
}
