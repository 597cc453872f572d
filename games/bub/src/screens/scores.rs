//! The high-score table, and typing a name into it.

use vhw::Pc;
use vhw_drivers::menu::{Action, NameEntry};
use vhw_drivers::modex::Cast;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::{Align, grouped};

use super::Console;
use crate::draw::layout::MIDDLE;
use crate::draw::{Art, Ink, NOTICE, panels};
use crate::sound::Effect;

pub const SCORE_FILE: ScoreFile = ScoreFile { name: "BUB.SCO", game: "bub", capacity: 10 };
pub const SCORE_TABLE: &str = "solo";
const NAME_LENGTH: usize = 12;

/// A one-player game's claim to a place in the table.
pub struct Claim {
    pub score: u64,
    /// The level reached, from 1.
    pub level: usize,
    /// A game that has been continued earns no place.
    pub continued: bool,
    name: NameEntry,
}

impl Claim {
    pub fn new() -> Claim {
        Claim { score: 0, level: 1, continued: false, name: NameEntry::new(NAME_LENGTH) }
    }

    /// The place that it has earned, from 0.
    pub fn place(&self, pc: &mut Pc) -> Option<usize> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        scores.place(SCORE_TABLE, self.score).filter(|_| !self.continued)
    }

    /// Saves it under as much of a name as has been typed, if it has earned a place.
    /// Gives that place, or what went wrong.
    pub fn record(&self, pc: &mut Pc) -> Option<Result<usize, String>> {
        let (place, entry) = (self.place(pc)?, self.entry(pc));
        let saved = SCORE_FILE.record(pc, SCORE_TABLE, entry.clone()).map(|scores| {
            // The dates decide between equal scores.
            scores.table(SCORE_TABLE).iter().position(|saved| *saved == entry).unwrap_or(place)
        });
        let failed =
            |error| format!("The score of {} was not saved. {error}.", grouped(self.score));
        Some(saved.map_err(failed).inspect_err(|message| pc.warn(message)))
    }

    fn entry(&self, pc: &Pc) -> Entry {
        Entry::new(pc, self.score, self.name.text(), &[self.level as u32])
    }
}

const NAME_X: i32 = 76;

fn row_y(place: usize) -> i32 {
    58 + 13 * place as i32
}

fn board(
    pc: &mut Pc,
    cast: &mut Cast,
    art: &Art,
    heading: &str,
    entries: &[Entry],
    own: Option<usize>,
) {
    const SCORE_X: i32 = 218;
    const LEVEL_X: i32 = 242;
    cast.text(pc, art.large(Ink::Gold), heading, MIDDLE, 22, Align::Centre);
    cast.text(pc, art.small(Ink::Aqua), "NAME", NAME_X, 44, Align::Left);
    cast.text(pc, art.small(Ink::Aqua), "SCORE", SCORE_X, 44, Align::Right);
    cast.text(pc, art.small(Ink::Aqua), "LEVEL", LEVEL_X, 44, Align::Centre);
    for place in 0..SCORE_FILE.capacity {
        let (y, font) =
            (row_y(place), art.small(if own == Some(place) { Ink::Gold } else { Ink::Silver }));
        cast.put(pc, &art.minis[place % 7], 47, y + 1);
        cast.text(pc, art.small(Ink::Aqua), &(place + 1).to_string(), NAME_X - 6, y, Align::Right);
        let Some(entry) = entries.get(place) else {
            cast.text(pc, font, ". . .", NAME_X, y, Align::Left);
            continue;
        };
        cast.text(pc, font, &entry.name, NAME_X, y, Align::Left);
        cast.text(pc, font, &grouped(entry.score), SCORE_X, y, Align::Right);
        cast.text(
            pc,
            font,
            &entry.details.first().unwrap_or(&0).to_string(),
            LEVEL_X,
            y,
            Align::Centre,
        );
    }
}

/// Takes the player's name, if the claim has earned a place in a table that can be read.
pub fn sign(pc: &mut Pc, console: &mut Console, claim: &mut Claim) {
    let (Some(place), Ok(scores)) = (claim.place(pc), SCORE_FILE.load(pc)) else { return };
    let mut entries = scores.table(SCORE_TABLE).to_vec();
    entries.insert(place, Entry { name: String::new(), ..claim.entry(pc) });
    console.scene(pc, NOTICE, |pc, cast, art| {
        board(pc, cast, art, "A high score!", &entries, Some(place));
        cast.text(
            pc,
            art.small(Ink::Gold),
            "Type your name and press Enter",
            MIDDLE,
            198,
            Align::Centre,
        );
    });
    loop {
        let typed =
            format!("{}{}", claim.name.text(), if console.frame % 30 < 20 { "_" } else { "" });
        console.show(pc, |pc, cast, art| {
            cast.text(pc, art.small(Ink::Gold), &typed, NAME_X, row_y(place), Align::Left)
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
pub fn table(pc: &mut Pc, console: &mut Console, news: Option<Result<usize, String>>) {
    let shown = news
        .transpose()
        .and_then(|own| Ok((SCORE_FILE.load(pc).map_err(|error| format!("{error}."))?, own)));
    console.scene(pc, NOTICE, |pc, cast, art| match &shown {
        Ok((scores, own)) => board(pc, cast, art, "High scores", scores.table(SCORE_TABLE), *own),
        Err(message) => {
            cast.text(pc, art.large(Ink::Red), "High scores", MIDDLE, 22, Align::Centre);
            panels::paragraph(pc, cast, art, message, 80, 216);
        }
    });
    console.linger(pc);
}
