//! The high-score screens of a game whose scenes fade in.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::{Align, grouped};

use super::claim::{Claim, Saved, Scored, Table};
use crate::{Console, Ink, Lettering, Media, Point};

/// Where the parts of a game's score screens are.
pub struct Layout {
    /// The name's column, the score's and the game's own.
    pub columns: &'static [(i32, Align)],
    /// Their headings.
    pub headings: &'static [&'static str],
    /// The y of the headings.
    pub headings_y: i32,
    /// The y of the first place.
    pub top: i32,
    /// The distance between places.
    pub pitch: i32,
    /// Where the player is asked for a name.
    pub prompt: Point,
    /// The frames in which the cursor blinks once.
    pub blink: u32,
}

/// Screens for showing a table and for typing a name into it.
pub trait ScoreScreens: Media {
    /// Where things are.
    const LAYOUT: Layout;
    /// The room for a message.
    const MESSAGE: Rect;
    /// Where "Press Enter" stands.
    const FOOT: Point;

    /// Begins a scene that has a heading, and what `dress` adds to its backdrop.
    fn notice(
        pc: &mut Pc,
        console: &mut Console<Self>,
        heading: (Ink, &str),
        dress: impl FnOnce(&mut Self::Pen<'_>),
    );

    /// The text of the game's own columns.
    fn cells(entry: &Entry) -> Vec<String>;

    /// Adds any picture to a place's row.
    fn adorn(pen: &mut Self::Pen<'_>, place: usize, entry: Option<&Entry>, y: i32);
}

impl<M: ScoreScreens> Console<M> {
    /// Plays a game and takes the player's name, and then shows any place that it has earned.
    pub fn play_for_score<G: Scored>(
        &mut self,
        pc: &mut Pc,
        game: G,
        play: impl FnOnce(&mut Pc, &mut Self, &mut G),
    ) {
        let (game, saved) = Claim::play(pc, game, |pc, claim| {
            play(pc, self, &mut claim.game);
            self.sign(pc, claim);
        });
        if saved.is_some() {
            self.high_scores(pc, G::FILE, game.table(), saved);
        }
    }

    /// Shows a table, with the place just taken or the reason why it was not.
    pub fn high_scores(&mut self, pc: &mut Pc, file: ScoreFile, table: &str, saved: Saved) {
        let Table { entries, own } = match saved.transpose() {
            Ok(own) => Table::load(pc, file, table, own.as_ref()),
            Err(message) => Table { entries: Err(message), own: None },
        };
        match entries {
            Ok(entries) => {
                let dress = |pen: &mut M::Pen<'_>| Self::board(pen, file, &entries, own);
                M::notice(pc, self, (Ink::Gold, "High scores"), dress);
                self.await_enter(pc);
            }
            Err(message) => self.complain(pc, "High scores", &message),
        }
    }

    /// Shows bad news until the player has read it.
    pub fn complain(&mut self, pc: &mut Pc, heading: &str, message: &str) {
        M::notice(pc, self, (Ink::Red, heading), |pen| {
            pen.paragraph(Ink::Plain, message, M::MESSAGE)
        });
        self.await_enter(pc);
    }

    /// Leaves a notice on show until the player has read it.
    pub fn await_enter(&mut self, pc: &mut Pc) {
        self.linger(pc, |pen| pen.caption(Ink::Dim, "Press Enter", M::FOOT));
    }

    fn sign<G: Scored>(&mut self, pc: &mut Pc, claim: &mut Claim<G>) {
        let Layout { columns, top, pitch, prompt, blink, .. } = M::LAYOUT;
        let (Some(place), Some(Table { entries: Ok(entries), own })) =
            (claim.game.place(pc), claim.preview(pc))
        else {
            return;
        };
        M::notice(pc, self, (Ink::Gold, "A high score!"), |pen| {
            Self::board(pen, G::FILE, &entries, own);
            pen.caption(Ink::Gold, "Type your name and press Enter", prompt);
        });
        loop {
            let cursor = if self.frame % blink < blink * 2 / 3 { "_" } else { "" };
            let typed = [format!("{}{cursor}", claim.name.text())];
            self.show(pc, |pen| pen.row(Ink::Gold, &typed, columns, top + pitch * place as i32));
            if self.type_into(pc, &mut claim.name, |_| true) {
                return;
            }
        }
    }

    fn board(pen: &mut M::Pen<'_>, file: ScoreFile, entries: &[Entry], own: Option<usize>) {
        let Layout { columns, headings, headings_y, top, pitch, .. } = M::LAYOUT;
        pen.row(Ink::Accent, headings, columns, headings_y);
        for (place, y) in (0..file.capacity).zip((top..).step_by(pitch as usize)) {
            M::adorn(pen, place, entries.get(place), y);
            pen.small(Ink::Accent, &(place + 1).to_string(), (columns[0].0 - 6, y), Align::Right);
            let Some(entry) = entries.get(place) else {
                pen.row(Ink::Dim, &[". . ."], columns, y);
                continue;
            };
            let cells = [vec![entry.name.clone(), grouped(entry.score)], M::cells(entry)].concat();
            pen.row(if own == Some(place) { Ink::Gold } else { Ink::Plain }, &cells, columns, y);
        }
    }
}
