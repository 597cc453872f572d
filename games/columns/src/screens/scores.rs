//! The high-score tables.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::Align::{Left, Right};
use vhw_drivers::text::grouped;
use vhw_shell::scores::{Scored, Table, details};
use vhw_shell::settings::cycled;
use vhw_shell::{Ink, Lettering, clock};

use super::media::Console;
use super::plan::{Contest, Plan, stopwatch, table_name};
use crate::config::NAME_LENGTH;
use crate::draw::Pen;
use crate::rules::{Mode, Score};

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "COLUMNS.SCO", game: "columns", capacity: 10 };

/// A game, as its table sees it.
pub struct Attempt {
    pub plan: Plan,
    pub table: String,
    /// `None` while it does not count.
    pub score: Option<Score>,
}

impl Scored for Attempt {
    const FILE: ScoreFile = SCORE_FILE;
    const NAME_LENGTH: usize = NAME_LENGTH;

    fn table(&self) -> &str {
        &self.table
    }

    fn points(&self) -> u64 {
        self.score.map_or(0, |score| self.plan.rank(&score))
    }

    /// A single game of Flash Columns still has the manual's score.
    fn also(&self) -> Option<(&str, u64, Vec<u32>)> {
        let score = self.score.filter(|_| self.plan.contest == Contest::Time)?;
        Some((table_name(Mode::Flash), score.total(), self.details()))
    }

    fn details(&self) -> Vec<u32> {
        let score = self.score.unwrap_or_default();
        score.height.map_or([score.level, score.jewels], |rows| [rows, score.seconds()]).into()
    }
}

pub fn load(pc: &mut Pc, plan: Plan, own: Option<&Entry>) -> Table {
    Table::load(pc, SCORE_FILE, &plan.table(), own)
}

pub fn draw(pen: &mut Pen, (plan, table): (Plan, &Table), panel: Rect, heading: &str) {
    pen.panel(panel);
    pen.heading(Ink::Gold, heading, (panel.x + panel.width / 2, panel.y + 20));
    let entries = match &table.entries {
        Ok(entries) => entries,
        Err(message) => {
            return pen
                .prose(message, Rect::new(panel.x + 20, panel.y + 80, panel.width - 40, 300));
        }
    };
    let (is_flash, right) = (plan.mode == Mode::Flash, panel.right());
    let columns =
        [(panel.x + 48, Left), (right - 102, Right), (right - 60, Right), (right - 16, Right)];
    let headings = match plan.contest {
        _ if plan.is_timed() => ["Name", "Time", "", "Height"],
        _ if is_flash => ["Name", "Score", "Ht", "Time"],
        _ => ["Name", "Score", "Lev", "Gems"],
    };
    pen.row(Ink::Accent, &headings, &columns, panel.y + 56);
    for (place, y) in (0..SCORE_FILE.capacity).zip((panel.y + 84..).step_by(32)) {
        let is_own = table.own == Some(place);
        if is_own {
            pen.highlight(Rect::new(panel.x + 42, y - 6, panel.width - 52, 26));
        }
        let Some(entry) = entries.get(place) else {
            pen.caption(Ink::Accent, &(place + 1).to_string(), (panel.x + 26, y));
            pen.fill(Rect::new(panel.x + 48, y + 7, panel.width - 64, 1), [120, 130, 220, 60]);
            continue;
        };
        pen.gem(place as u8 % 6, (panel.x + 10, y - 9));
        let [first, second] = details(entry);
        let name = entry.name.clone();
        let cells = match plan.contest {
            _ if plan.is_timed() => {
                [name, stopwatch(Plan::ticks(entry.score)), String::new(), first.to_string()]
            }
            _ if is_flash => [name, grouped(entry.score), first.to_string(), clock(second)],
            _ => [name, grouped(entry.score), first.to_string(), grouped(second.into())],
        };
        pen.row(if is_own { Ink::Gold } else { Ink::Plain }, &cells, &columns, y);
    }
}

/// A line at the foot of a table's panel.
pub fn footnote(pen: &mut Pen, panel: Rect, text: &str) {
    pen.caption(Ink::Gold, text, (panel.x + panel.width / 2, panel.bottom() - 30));
}

/// Shows each table in turn.
pub fn browse(pc: &mut Pc, console: &mut Console) {
    const PANEL: Rect = Rect::new(130, 20, 380, 440);
    let (tables, mut mode) =
        (Mode::ALL.map(|mode| load(pc, Plan::plain(mode, 1), None)), Mode::Columns);
    while let Action::Adjusted((), by) = console.ask(pc, &mut Menu::new([((), "")]), |pen, _| {
        draw(
            pen,
            (Plan::plain(mode, 1), &tables[mode as usize]),
            PANEL,
            &format!("<  {}  >", mode.title()),
        );
        footnote(pen, PANEL, "Left and Right: other games");
    }) {
        mode = cycled(&Mode::ALL, mode as usize, by);
    }
}
