//! The high-score tables.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::{Align, grouped};

use super::Console;
use super::play::clock;
use crate::draw::{Ink, Pen};
use crate::rules::{Mode, Score};

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "COLUMNS.SCO", game: "columns", capacity: 10 };
pub const NAME_LENGTH: usize = 10;

pub fn table_name(mode: Mode) -> &'static str {
    ["columns", "flash", "rows"][mode as usize]
}

/// A game's claim to a place in its table. It is kept up to date, as the window may close.
pub struct Claim {
    pub mode: Mode,
    /// `None` while it does not count.
    pub score: Option<Score>,
    pub name: String,
    /// What has been saved.
    pub entry: Option<Entry>,
}

impl Claim {
    pub fn new(mode: Mode) -> Claim {
        Claim { mode, score: None, name: String::new(), entry: None }
    }

    /// Saves it under as much of a name as has been typed, if it has earned a place.
    pub fn record(&mut self, pc: &mut Pc) -> Result<(), String> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        let table = table_name(self.mode);
        self.entry = self.to_entry(pc).filter(|entry| scores.place(table, entry.score).is_some());
        let Some(entry) = &self.entry else { return Ok(()) };
        let failed =
            |error| format!("The score of {} was not saved. {error}.", grouped(entry.score));
        SCORE_FILE.record(pc, table, entry.clone()).map(drop).map_err(failed)
    }

    fn to_entry(&self, pc: &Pc) -> Option<Entry> {
        let score = self.score?;
        let details =
            score.height.map_or([score.level, score.jewels], |rows| [rows, score.seconds()]);
        Some(Entry::new(pc, score.total(), &self.name, &details))
    }
}

/// One mode's table, as it is shown.
pub struct Table {
    mode: Mode,
    entries: Result<Vec<Entry>, String>,
    /// The place to highlight.
    pub own: Option<usize>,
}

impl Table {
    pub fn load(pc: &mut Pc, mode: Mode) -> Table {
        let entries = SCORE_FILE.load(pc).map(|scores| scores.table(table_name(mode)).to_vec());
        Table { mode, entries: entries.map_err(|error| format!("{error}.")), own: None }
    }

    /// With a claim in its place, if it has earned one.
    pub fn with_claim(pc: &mut Pc, claim: &Claim) -> Option<Table> {
        let (scores, entry) = (SCORE_FILE.load(pc).ok()?, claim.to_entry(pc)?);
        let name = table_name(claim.mode);
        let (place, mut entries) = (scores.place(name, entry.score)?, scores.table(name).to_vec());
        entries.insert(place, entry);
        Some(Table { mode: claim.mode, entries: Ok(entries), own: Some(place) })
    }

    pub fn position(&self, wanted: &Entry) -> Option<usize> {
        self.entries.as_ref().ok()?.iter().position(|entry| entry == wanted)
    }

    /// Changes the name on show in the highlighted place.
    pub fn rename(&mut self, name: String) {
        if let (Ok(entries), Some(own)) = (&mut self.entries, self.own) {
            entries[own].name = name;
        }
    }

    pub fn draw(&self, pen: &mut Pen, panel: Rect, heading: &str) {
        pen.panel(panel);
        pen.heading(Ink::Gold, heading, (panel.x + panel.width / 2, panel.y + 20));
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(message) => {
                let area = Rect::new(panel.x + 20, panel.y + 80, panel.width - 40, 300);
                return pen.prose(message, area);
            }
        };
        let is_flash = self.mode == Mode::Flash;
        let row = |pen: &mut Pen, ink, y, cells: [&str; 4]| {
            let font = pen.art.small(ink);
            pen.text(font, cells[0], (panel.x + 48, y), Align::Left);
            for (cell, inset) in cells[1..].iter().zip([102, 60, 16]) {
                pen.text(font, cell, (panel.right() - inset, y), Align::Right);
            }
        };
        let [first, second] = if is_flash { ["Ht", "Time"] } else { ["Lev", "Gems"] };
        row(pen, Ink::Sky, panel.y + 56, ["Name", "Score", first, second]);
        for (place, y) in (0..SCORE_FILE.capacity).zip((panel.y + 84..).step_by(32)) {
            let is_own = self.own == Some(place);
            if is_own {
                pen.highlight(Rect::new(panel.x + 42, y - 6, panel.width - 52, 26));
            }
            let Some(entry) = entries.get(place) else {
                pen.caption(Ink::Sky, &(place + 1).to_string(), (panel.x + 26, y));
                pen.fill(Rect::new(panel.x + 48, y + 7, panel.width - 64, 1), [120, 130, 220, 60]);
                continue;
            };
            pen.gem(place as u8 % 6, (panel.x + 10, y - 9));
            let [first, second] = [0, 1].map(|at| entry.details.get(at).copied().unwrap_or(0));
            let second = if is_flash { clock(second) } else { second.to_string() };
            let ink = if is_own { Ink::Gold } else { Ink::Silver };
            row(pen, ink, y, [&entry.name, &grouped(entry.score), &first.to_string(), &second]);
        }
    }
}

/// A line at the foot of a table's panel.
pub fn footnote(pen: &mut Pen, panel: Rect, text: &str) {
    pen.caption(Ink::Gold, text, (panel.x + panel.width / 2, panel.bottom() - 30));
}

/// Shows each table in turn.
pub fn browse(pc: &mut Pc, console: &mut Console) {
    const PANEL: Rect = Rect::new(130, 20, 380, 440);
    let (tables, mut page) = (Mode::ALL.map(|mode| Table::load(pc, mode)), 0);
    let mut menu = Menu::new([((), "")]);
    loop {
        console.show(pc, |pen| {
            tables[page].draw(pen, PANEL, &format!("<  {}  >", tables[page].mode.title()));
            footnote(pen, PANEL, "Left and Right: other games");
        });
        match console.work(pc, &mut menu) {
            Some(Action::Adjusted((), by)) => page = (page as i32 + by).rem_euclid(3) as usize,
            Some(_) => return,
            None => {}
        }
    }
}
