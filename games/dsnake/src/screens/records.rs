//! The high-score lists and the statistics.

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::Entry;
use vhw_drivers::text::{Align, grouped};

use super::Console;
use crate::draw::{Ink, Pen, Size, clock};
use crate::files::scores::{FILE, List};
use crate::rules::{Count, Mode, Speed};

const COLUMNS: [(&str, i32, Align); 7] = [
    ("", 48, Align::Right),
    ("Name", 60, Align::Left),
    ("Score", 298, Align::Right),
    ("Length", 368, Align::Right),
    ("Time", 424, Align::Right),
    ("Speed", 440, Align::Left),
    ("Date", 614, Align::Right),
];
const TOP: i32 = 74;
const PITCH: i32 = 17;

fn row(pen: &mut Pen, y: i32, ink: Ink, place: &str, name: &str, entry: &Entry) {
    let detail = |index: usize| entry.details.get(index).copied().unwrap_or(0);
    let cells = [
        place.into(),
        name.chars().take(14).collect(),
        grouped(entry.score),
        detail(0).to_string(),
        clock(detail(1).into()),
        Speed::ALL.get(detail(2) as usize).map_or("", |speed| speed.title()).into(),
        entry.when.chars().take(10).collect(),
    ];
    for (cell, (_, x, align)) in cells.iter().zip(COLUMNS) {
        pen.small(ink, cell, (x, y), align);
    }
}

/// A list. The last game is lit in it or, if it was not good enough, stands below it.
fn table(pen: &mut Pen, entries: &[Entry], last: Option<&Entry>) {
    for (heading, x, align) in COLUMNS {
        pen.small(Ink::Leaf, heading, (x, TOP - 20), align);
    }
    for (place, y) in (0..FILE.capacity).zip((TOP..).step_by(PITCH as usize)) {
        let (band, number) = (Rect::new(20, y - 2, 600, PITCH), (place + 1).to_string());
        match entries.get(place) {
            entry if entry.is_some() && entry == last => pen.highlight(band),
            _ if place % 2 == 0 => pen.fill(band, [120, 200, 140, 20]),
            _ => {}
        }
        match entries.get(place) {
            Some(entry) => {
                let ink = if place == 0 || Some(entry) == last { Ink::Gold } else { Ink::White };
                row(pen, y, ink, &number, &entry.name, entry);
            }
            None => pen.small(Ink::Leaf, &number, (COLUMNS[0].1, y), Align::Right),
        }
    }
    if let Some(last) = last.filter(|last| !entries.contains(last)) {
        row(pen, TOP + 20 * PITCH + 6, Ink::Rose, "", "Last game", last);
    }
}

pub fn lists(pc: &mut Pc, console: &mut Console) {
    console.read_records(pc);
    let chosen = List::of(console.config.setup);
    let mut page = List::ALL.iter().position(|&list| list == chosen).unwrap_or(0);
    loop {
        let list = List::ALL[page];
        let entries = console.scores.table(&list.table()).to_vec();
        let last = console.last_game.clone().filter(|last| last.0 == list).map(|last| last.1);
        console.show(pc, |pen| {
            pen.page(
                &format!("<  {}  >", list.title()),
                "Left and right: other lists     Esc: menu",
            );
            table(pen, &entries, last.as_ref());
        });
        page = console.turn_page(pc, page, List::ALL.len());
        if console.dismissed() {
            return;
        }
    }
}

/// Shows the last game against its list. Returns whether the player wants another.
pub fn after_game(pc: &mut Pc, console: &mut Console) -> bool {
    let Some((list, last)) = console.last_game.clone() else { return false };
    let entries = console.scores.table(&list.table()).to_vec();
    loop {
        console.show(pc, |pen| {
            pen.page(&list.title(), "Enter: another go     Esc: menu");
            table(pen, &entries, Some(&last));
        });
        if console.dismissed() {
            return !console.pressed(&[Key::Esc]);
        }
    }
}

pub fn statistics(pc: &mut Pc, console: &mut Console) {
    console.read_records(pc);
    let (stats, mut page) = (console.stats.clone(), 0);
    let pages: Vec<&[Count]> = Count::ALL.chunks(16).collect();
    loop {
        console.show(pc, |pen| {
            let heading = format!("<  Statistics: {}  >", ["games and meals", "power-ups"][page]);
            pen.page(&heading, "Left and right: more     Esc: menu");
            let columns = || (280..).step_by(110).zip(Mode::ALL);
            for (x, mode) in columns() {
                pen.small(Ink::Gold, mode.title(), (x, 62), Align::Right);
            }
            for (row, &count) in (0..).zip(pages[page]) {
                let y = 86 + 22 * row;
                if row % 2 == 0 {
                    pen.fill(Rect::new(20, y - 4, 600, 22), [120, 200, 140, 20]);
                }
                pen.small(Ink::Leaf, count.title(), (32, y), Align::Left);
                for (x, mode) in columns() {
                    let text = match stats.of(mode).get(count) {
                        0 => "-".into(),
                        seconds if count == Count::Seconds => clock(seconds),
                        number => grouped(number),
                    };
                    pen.text((Size::Small, Ink::White), &text, (x, y), Align::Right);
                }
            }
        });
        page = console.turn_page(pc, page, pages.len());
        if console.dismissed() {
            return;
        }
    }
}
