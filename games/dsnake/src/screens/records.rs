//! The high-score lists and the statistics.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::Entry;
use vhw_drivers::text::Align::{self, Left, Right};
use vhw_drivers::text::grouped;
use vhw_shell::scores::details;
use vhw_shell::{Ink, Lettering, clock};

use super::media::{Console, read_records};
use crate::draw::Pen;
use crate::files::scores::{FILE, List};
use crate::rules::{Count, Mode, Speed};

const HEADINGS: [&str; 7] = ["", "Name", "Score", "Length", "Time", "Speed", "Date"];
const COLUMNS: [(i32, Align); 7] =
    [(48, Right), (60, Left), (298, Right), (368, Right), (424, Right), (440, Left), (614, Right)];
const TOP: i32 = 74;
const PITCH: i32 = 17;

fn row(pen: &mut Pen, y: i32, ink: Ink, place: &str, name: &str, entry: &Entry) {
    let [length, seconds, speed] = details(entry);
    let cells = [
        place.into(),
        name.chars().take(14).collect(),
        grouped(entry.score),
        length.to_string(),
        clock(seconds),
        Speed::ALL.get(speed as usize).map_or("", |speed| speed.title()).into(),
        entry.when.chars().take(10).collect(),
    ];
    pen.row(ink, &cells, &COLUMNS, y);
}

/// A list. The last game is lit in it or, if it was not good enough, stands below it.
fn table(pen: &mut Pen, entries: &[Entry], last: Option<&Entry>) {
    pen.row(Ink::Accent, &HEADINGS, &COLUMNS, TOP - 20);
    for (place, y) in (0..FILE.capacity).zip((TOP..).step_by(PITCH as usize)) {
        let (band, number) = (Rect::new(20, y - 2, 600, PITCH), (place + 1).to_string());
        match entries.get(place) {
            entry if entry.is_some() && entry == last => pen.highlight(band),
            _ if place % 2 == 0 => pen.fill(band, [120, 200, 140, 20]),
            _ => {}
        }
        match entries.get(place) {
            Some(entry) => {
                let ink = if place == 0 || Some(entry) == last { Ink::Gold } else { Ink::Plain };
                row(pen, y, ink, &number, &entry.name, entry);
            }
            None => pen.row(Ink::Accent, &[number], &COLUMNS, y),
        }
    }
    if let Some(last) = last.filter(|last| !entries.contains(last)) {
        row(pen, TOP + 20 * PITCH + 6, Ink::Red, "", "Last game", last);
    }
}

pub fn lists(pc: &mut Pc, console: &mut Console) {
    read_records(pc, console);
    let (chosen, lists) =
        (List::of(console.config.setup, console.course()), List::all(console.course()));
    let first = lists.iter().position(|list| *list == chosen).unwrap_or(0);
    let (scores, last) = (console.scores.clone(), console.last_game.clone());
    console.browse(pc, (first, lists.len()), |pen, page| {
        let list = &lists[page];
        pen.page(&format!("<  {}  >", list.title()), "Left and right: other lists     Esc: menu");
        let last = last.as_ref().filter(|last| last.0 == *list).map(|last| &last.1);
        table(pen, scores.table(&list.table()), last);
    });
}

/// Shows the last game against its list. Returns whether the player wants another.
pub fn after_game(pc: &mut Pc, console: &mut Console) -> bool {
    let Some((list, last)) = console.last_game.clone() else { return false };
    let entries = console.scores.table(&list.table()).to_vec();
    console.linger(pc, |pen| {
        pen.page(&list.title(), "Enter: another go     Esc: menu");
        table(pen, &entries, Some(&last));
    });
    !console.escaped()
}

pub fn statistics(pc: &mut Pc, console: &mut Console) {
    read_records(pc, console);
    let stats = console.stats.clone();
    let pages: Vec<&[Count]> = Count::ALL.chunks(16).collect();
    console.browse(pc, (0, pages.len()), |pen, page| {
        let heading = format!("<  Statistics: {}  >", ["games and meals", "power-ups"][page]);
        pen.page(&heading, "Left and right: more     Esc: menu");
        let columns = || (280..).step_by(110).zip(Mode::ALL);
        for (x, mode) in columns() {
            pen.small(Ink::Gold, mode.title(), (x, 62), Right);
        }
        for (row, &count) in (0..).zip(pages[page]) {
            let y = 86 + 22 * row;
            if row % 2 == 0 {
                pen.fill(Rect::new(20, y - 4, 600, 22), [120, 200, 140, 20]);
            }
            pen.small(Ink::Accent, count.title(), (32, y), Left);
            for (x, mode) in columns() {
                let text = match stats.of(mode).get(count) {
                    0 => "-".into(),
                    seconds if count == Count::Seconds => clock(seconds),
                    number => grouped(number),
                };
                pen.small(Ink::Plain, &text, (x, y), Right);
            }
        }
    });
}
