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
use crate::draw::Pen;
use crate::rules::{Mode, Score};

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "COLUMNS.SCO", game: "columns", capacity: 10 };

pub fn table_name(mode: Mode) -> &'static str {
    ["columns", "flash", "rows"][mode as usize]
}

/// A game, as its table sees it.
pub struct Attempt {
    pub mode: Mode,
    /// `None` while it does not count.
    pub score: Option<Score>,
}

impl Scored for Attempt {
    const FILE: ScoreFile = SCORE_FILE;
    const NAME_LENGTH: usize = 10;

    fn table(&self) -> &str {
        table_name(self.mode)
    }

    fn points(&self) -> u64 {
        self.score.map_or(0, |score| score.total())
    }

    fn details(&self) -> Vec<u32> {
        let score = self.score.unwrap_or_default();
        score.height.map_or([score.level, score.jewels], |rows| [rows, score.seconds()]).into()
    }
}

pub fn load(pc: &mut Pc, mode: Mode, own: Option<&Entry>) -> Table {
    Table::load(pc, SCORE_FILE, table_name(mode), own)
}

pub fn draw(pen: &mut Pen, (mode, table): (Mode, &Table), panel: Rect, heading: &str) {
    pen.panel(panel);
    pen.heading(Ink::Gold, heading, (panel.x + panel.width / 2, panel.y + 20));
    let entries = match &table.entries {
        Ok(entries) => entries,
        Err(message) => {
            return pen
                .prose(message, Rect::new(panel.x + 20, panel.y + 80, panel.width - 40, 300));
        }
    };
    let (is_flash, right) = (mode == Mode::Flash, panel.right());
    let columns =
        [(panel.x + 48, Left), (right - 102, Right), (right - 60, Right), (right - 16, Right)];
    let [first, second] = if is_flash { ["Ht", "Time"] } else { ["Lev", "Gems"] };
    pen.row(Ink::Accent, &["Name", "Score", first, second], &columns, panel.y + 56);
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
        let second = if is_flash { clock(second) } else { second.to_string() };
        let cells = [&entry.name, &grouped(entry.score), &first.to_string(), &second];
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
    let (tables, mut mode) = (Mode::ALL.map(|mode| load(pc, mode, None)), Mode::Columns);
    while let Action::Adjusted((), by) = console.ask(pc, &mut Menu::new([((), "")]), |pen, _| {
        draw(pen, (mode, &tables[mode as usize]), PANEL, &format!("<  {}  >", mode.title()));
        footnote(pen, PANEL, "Left and Right: other games");
    }) {
        mode = cycled(&Mode::ALL, mode as usize, by);
    }
}
