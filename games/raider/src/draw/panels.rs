//! Framed panels, menus and the map.

use vhw_drivers::menu::Menu;
use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::grouped;
use vhw_shell::{Ink, Lettering, Point, Size, clock};

use super::{INK, Pen, Pose, Ramp};
use crate::files::Place;
use crate::files::room::{Kind, Side};
use crate::rules::Game;

pub const MIDDLE: i32 = SCREEN.width / 2;

/// Hundredths as dollars and cents.
pub fn money(hundredths: i64) -> String {
    format!("${}.{:02}", grouped(hundredths.unsigned_abs() / 100), hundredths % 100)
}

/// A frame `inset` pixels inside an area, in one colour above and left and another below and right.
#[track_caller]
fn border(pen: &mut Pen, area: Rect, inset: i32, light: u8, dark: u8) {
    let (x, y) = (area.x + inset, area.y + inset);
    let (width, height) = (area.width - 2 * inset, area.height - 2 * inset);
    pen.fill(Rect::new(x, y, width, 1), light);
    pen.fill(Rect::new(x, y, 1, height), light);
    pen.fill(Rect::new(x, y + height - 1, width, 1), dark);
    pen.fill(Rect::new(x + width - 1, y, 1, height), dark);
}

/// Smoked glass in a gold frame. `glass` is a table of much darker colours.
#[track_caller]
pub fn panel(pen: &mut Pen, area: Rect, glass: &[u8; 256]) {
    let gold = |shade| Ramp::Gold.shade(shade);
    pen.surface.tint(pen.pc, area, glass);
    for (inset, light, dark) in
        [(0, INK, INK), (1, gold(1), gold(6)), (2, gold(4), gold(3)), (3, INK, INK)]
    {
        border(pen, area, inset, light, dark);
    }
    for x in [area.x - 1, area.right() - 6] {
        for y in [area.y - 1, area.bottom() - 6] {
            pen.fill(Rect::new(x, y, 7, 7), INK);
            pen.fill(Rect::new(x + 2, y + 2, 3, 3), Ramp::Cyan.shade(4));
            border(pen, Rect::new(x, y, 7, 7), 1, gold(1), gold(5));
            pen.fill(Rect::new(x + 2, y + 2, 1, 1), Ramp::Cyan.shade(0));
        }
    }
}

/// A menu centred on `at.0`, from `at.1` down, with a coin each side of the highlight.
#[track_caller]
pub fn menu<T: Copy>(pen: &mut Pen, menu: &Menu<T>, at: Point) {
    for (y, label, current) in menu.rows(at.1, Pen::PITCH) {
        let ink = if current { Ink::Gold } else { Ink::Plain };
        pen.caption(ink, label, (at.0, y));
        if current {
            let reach = pen.art.font(Size::Small, ink).width(label) / 2
                + 3
                + [0, 1, 2, 1][pen.frame as usize / 8 % 4];
            pen.put(pen.art.coin(), (at.0 - reach - 10, y - 1));
            pen.put(pen.art.coin(), (at.0 + reach, y - 1));
        }
    }
}

/// How a game stands, as labels and values. The cash is first.
pub fn facts(game: &Game) -> [(&'static str, String); 5] {
    let progress = &game.progress;
    [
        ("Cash", money(progress.cash.into())),
        ("Rooms", format!("{} of {}", progress.rooms_visited(), game.world.levels.len())),
        ("Baddies", progress.shot.to_string()),
        ("Time", clock(progress.seconds())),
        ("Score", if progress.cheated { "cheated".into() } else { grouped(game.score()) }),
    ]
}

/// The rooms visited and their exits. A room with cash left in it has a gold spot.
pub fn map(pen: &mut Pen, game: &Game, area: Rect) {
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
            border(pen, cell, 0, Ramp::Steel.shade(7), Ramp::Steel.shade(7));
            continue;
        }
        let here = place == game.progress.place;
        let ramp = if here { Ramp::Green } else { Ramp::Sand };
        let (middle_x, middle_y) = (cell.x + cell.width / 2, cell.y + cell.height / 2);
        pen.fill(cell, ramp.shade(6));
        border(pen, cell, 0, ramp.shade(3), ramp.shade(5));
        for side in
            Side::ALL.into_iter().filter(|&side| !level.room.exits[side as usize].is_empty())
        {
            let door = match side {
                Side::Up => Rect::new(middle_x - gap, cell.y - gap, 2 * gap, gap + 1),
                Side::Down => Rect::new(middle_x - gap, cell.bottom() - 1, 2 * gap, gap + 1),
                Side::Left => Rect::new(cell.x - gap, middle_y - gap, gap + 1, 2 * gap),
                Side::Right => Rect::new(cell.right() - 1, middle_y - gap, gap + 1, 2 * gap),
            };
            pen.fill(door, Ramp::Sand.shade(2));
        }
        let has_cash = [Kind::Coin, Kind::Baddy].into_iter().any(|kind| {
            level.room.things(kind).iter().enumerate().any(|(index, thing)| {
                thing.cash(kind) > 0 && !game.progress.is_gone(place, kind, index)
            })
        });
        match (here, has_cash, height >= 20) {
            (true, _, true) => {
                pen.put(pen.art.hero(Pose::Standing, 1), (middle_x - 10, middle_y - 10))
            }
            (_, true, true) => pen.put(pen.art.coin(), (middle_x - 5, middle_y - 5)),
            (_, true, false) => {
                pen.fill(Rect::new(middle_x - 1, middle_y - 1, 2, 2), Ramp::Yellow.shade(3))
            }
            _ => {}
        }
    }
}
