//! An episode's high-score table.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::Align::{Centre, Left, Right};
use vhw_shell::scores::{Layout, ScoreScreens, Scored, details};
use vhw_shell::{Ink, Point, clock};

use super::media::{Console, Media, notice};
use crate::draw::Pen;
use crate::draw::panels::MIDDLE;
use crate::rules::{Difficulty, Ending, Game};
use crate::world::World;

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "RAIDER.SCO", game: "raider", capacity: 10 };

/// Starts an episode's table with the scores that were kept under its former name.
pub fn inherit_scores(pc: &mut Pc, world: &World) {
    let (Some(former), Ok(scores)) = (&world.former_name, SCORE_FILE.load(pc)) else { return };
    let table = world.table(Difficulty::Normal);
    for entry in scores.table(former).iter().filter(|_| scores.table(table).is_empty()) {
        if let Err(error) = SCORE_FILE.record(pc, table, entry.clone()) {
            return pc.warn(error);
        }
    }
}

impl Scored for Game<'_> {
    const FILE: ScoreFile = SCORE_FILE;
    const NAME_LENGTH: usize = 12;

    fn table(&self) -> &str {
        self.world.table(self.progress.difficulty)
    }

    fn points(&self) -> u64 {
        if self.progress.cheated { 0 } else { self.score() }
    }

    fn details(&self) -> Vec<u32> {
        let won = self.ending() == Some(Ending::Won);
        vec![self.progress.rooms_visited() as u32, self.progress.seconds(), won.into()]
    }
}

impl ScoreScreens for Media {
    const LAYOUT: Layout = Layout {
        columns: &[(58, Left), (190, Right), (216, Centre), (266, Right)],
        headings: &["NAME", "SCORE", "ROOMS", "TIME"],
        headings_y: 37,
        top: 50,
        pitch: 12,
        prompt: Self::FOOT,
        blink: 36,
    };
    const MESSAGE: Rect = Rect::new(40, 60, 240, 110);
    const FOOT: Point = (MIDDLE, 176);

    fn notice(
        pc: &mut Pc,
        console: &mut Console,
        title: (Ink, &str),
        dress: impl FnOnce(&mut Pen),
    ) {
        notice(pc, console, title);
        dress(&mut console.scenery(pc));
    }

    fn cells(entry: &Entry) -> Vec<String> {
        let [rooms, seconds] = details(entry);
        vec![rooms.to_string(), clock(seconds)]
    }

    /// A coin marks a win.
    fn adorn(pen: &mut Pen, _: usize, entry: Option<&Entry>, y: i32) {
        if let Some([_, _, 1]) = entry.map(details) {
            pen.put(pen.art.coin(), (271, y - 1));
        }
    }
}
