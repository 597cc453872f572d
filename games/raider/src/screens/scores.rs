//! An episode's high-score table, and typing a name into it.

use vhw::Pc;
use vhw_drivers::menu::{Action, NameEntry};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::{Align, grouped};

use super::Console;
use crate::draw::Ink;
use crate::draw::panels::{self, MIDDLE, clock};
use crate::rules::{Ending, Game};
use crate::sound::Effect;
use crate::world::World;

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "RAIDER.SCO", game: "raider", capacity: 10 };
const NAME_LENGTH: usize = 12;
const NAME_X: i32 = 58;

/// A game, and the name under which it would enter the table.
pub struct Claim<'a> {
    pub game: Game<'a>,
    name: NameEntry,
}

impl<'a> Claim<'a> {
    pub fn new(game: Game<'a>) -> Claim<'a> {
        Claim { game, name: NameEntry::new(NAME_LENGTH) }
    }

    /// The place that it has earned, from 0.
    fn place(&self, pc: &mut Pc) -> Option<usize> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        scores
            .place(&self.game.world.name, self.game.score())
            .filter(|_| !self.game.progress.cheated)
    }

    /// Saves it under as much of a name as has been typed, if it has earned a place.
    /// Gives that place, or what went wrong.
    pub fn record(&self, pc: &mut Pc) -> Option<Result<usize, String>> {
        let (place, entry) = (self.place(pc)?, self.entry(pc));
        let failed =
            |error| format!("The score of {} was not saved. {error}.", grouped(self.game.score()));
        let saved = SCORE_FILE.record(pc, &self.game.world.name, entry).map_err(failed);
        Some(saved.map(|_| place).inspect_err(|message| pc.warn(message)))
    }

    /// Its details are the rooms visited, the seconds played, and 1 for a win.
    fn entry(&self, pc: &Pc) -> Entry {
        let (progress, won) = (&self.game.progress, self.game.ending() == Some(Ending::Won));
        let details = [progress.rooms_visited() as u32, progress.seconds(), won.into()];
        Entry::new(pc, self.game.score(), self.name.text(), &details)
    }
}

fn row_y(place: usize) -> i32 {
    50 + 12 * place as i32
}

fn board(pc: &mut Pc, console: &mut Console, heading: &str, entries: &[Entry], own: Option<usize>) {
    const COLUMNS: [(i32, Align); 4] =
        [(NAME_X, Align::Left), (190, Align::Right), (216, Align::Centre), (266, Align::Right)];
    console.notice(pc, heading);
    let (art, surface) = (&console.art, &mut console.screen.scenery());
    for (name, (x, align)) in ["NAME", "SCORE", "ROOMS", "TIME"].into_iter().zip(COLUMNS) {
        surface.text(pc, art.small(Ink::Green), name, x, 37, align);
    }
    for place in 0..SCORE_FILE.capacity {
        let (y, font) =
            (row_y(place), art.small(if own == Some(place) { Ink::Gold } else { Ink::White }));
        surface.text(
            pc,
            art.small(Ink::Green),
            &(place + 1).to_string(),
            NAME_X - 6,
            y,
            Align::Right,
        );
        let Some(entry) = entries.get(place) else {
            surface.text(pc, art.small(Ink::Dim), ". . .", NAME_X, y, Align::Left);
            continue;
        };
        let [rooms, seconds, won] = [0, 1, 2].map(|at| entry.details.get(at).copied().unwrap_or(0));
        let cells = [entry.name.clone(), grouped(entry.score), rooms.to_string(), clock(seconds)];
        for (text, (x, align)) in cells.iter().zip(COLUMNS) {
            surface.text(pc, font, text, x, y, align);
        }
        if won == 1 {
            surface.put(pc, art.coin(), 271, y - 1);
        }
    }
}

/// Takes the player's name, if the claim has earned a place in a table that can be read.
pub fn sign(pc: &mut Pc, console: &mut Console, claim: &mut Claim) {
    let (Some(place), Ok(scores)) = (claim.place(pc), SCORE_FILE.load(pc)) else { return };
    let mut entries = scores.table(&claim.game.world.name).to_vec();
    entries.insert(place.min(entries.len()), Entry { name: String::new(), ..claim.entry(pc) });
    board(pc, console, "A high score!", &entries, Some(place));
    let (font, prompt) = (console.art.small(Ink::Gold), "Type your name and press Enter");
    console.screen.scenery().text(pc, font, prompt, MIDDLE, 176, Align::Centre);
    loop {
        let typed =
            format!("{}{}", claim.name.text(), if console.frame % 36 < 24 { "_" } else { "" });
        console.show(pc, |pc, surface, art| {
            surface.text(pc, art.small(Ink::Gold), &typed, NAME_X, row_y(place), Align::Left)
        });
        for press in console.keys.presses() {
            match claim.name.press(press) {
                Some(Action::Changed) => console.sound.play(pc, Effect::Blip),
                Some(_) => return,
                None => {}
            }
        }
    }
}

/// Shows the table, with the place just taken or the reason why it was not.
pub fn table(
    pc: &mut Pc,
    console: &mut Console,
    world: &World,
    news: Option<Result<usize, String>>,
) {
    let scores = SCORE_FILE.load(pc).map_err(|error| format!("{error}."));
    match news.transpose().and_then(|own| Ok((scores?, own))) {
        Ok((scores, own)) => board(pc, console, "High scores", scores.table(&world.name), own),
        Err(message) => {
            console.notice(pc, "High scores");
            let (art, surface) = (&console.art, &mut console.screen.scenery());
            panels::paragraph(pc, surface, art, Ink::Red, &message, Rect::new(40, 60, 240, 110));
        }
    }
    console.linger(pc);
}
