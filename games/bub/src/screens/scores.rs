//! The high-score table.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::Align::{Centre, Left, Right};
use vhw_shell::scores::{Layout, ScoreScreens, Scored, details};
use vhw_shell::sets::Set;
use vhw_shell::{Ink, Lettering, Point};

use super::media::{Console, Media, scene};
use crate::draw::layout::MIDDLE;
use crate::draw::{NOTICE, Pen, panels};
use crate::levels::Level;

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "BUB.SCO", game: "bub", capacity: 10 };
pub const SCORE_TABLE: &str = "solo";
pub const ENDLESS_TABLE: &str = "endless";

/// How far a one-player game has come.
pub struct Progress {
    pub score: u64,
    /// The level reached, from 1.
    pub level: usize,
    /// A game that has been continued earns no place.
    pub continued: bool,
    pub table: String,
    /// Whether the launcher fires by itself if the player dawdles.
    pub hurries: bool,
}

impl Progress {
    pub fn at(level: usize, table: &str) -> Progress {
        Progress { score: 0, level, continued: false, table: table.into(), hurries: false }
    }
}

/// The name of a set's table.
pub fn table_of(set: &Set<Level>) -> String {
    if set.name.is_empty() { SCORE_TABLE.into() } else { format!("set-{}", set.word()) }
}

impl Scored for Progress {
    const FILE: ScoreFile = SCORE_FILE;
    const NAME_LENGTH: usize = 12;

    fn table(&self) -> &str {
        &self.table
    }

    fn points(&self) -> u64 {
        if self.continued { 0 } else { self.score }
    }

    fn details(&self) -> Vec<u32> {
        vec![self.level as u32]
    }
}

impl ScoreScreens for Media {
    const LAYOUT: Layout = Layout {
        columns: &[(76, Left), (218, Right), (242, Centre)],
        headings: &["NAME", "SCORE", "LEVEL"],
        headings_y: 44,
        top: 58,
        pitch: 13,
        prompt: (MIDDLE, 198),
        blink: 30,
    };
    const MESSAGE: Rect = Rect::new(52, 80, 216, 110);
    const FOOT: Point = (MIDDLE, 225);

    fn notice(
        pc: &mut Pc,
        console: &mut Console,
        title: (Ink, &str),
        dress: impl FnOnce(&mut Pen),
    ) {
        scene(pc, console, NOTICE, |pen| {
            pen.heading(title.0, title.1, (MIDDLE, 22));
            panels::mood(pen, title.0);
            dress(pen);
        });
    }

    fn cells(entry: &Entry) -> Vec<String> {
        details::<1>(entry).map(|level| level.to_string()).into()
    }

    fn adorn(pen: &mut Pen, place: usize, _: Option<&Entry>, y: i32) {
        pen.put(&pen.art.minis[place % 7], (47, y + 1));
    }
}
