//! A score on its way to the file.

use super::mark::Mark;
use vhw::Pc;
use vhw_drivers::menu::NameEntry;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_drivers::text::grouped;

/// A game in progress, as its table sees it.
pub trait Scored {
    /// Where scores are kept.
    const FILE: ScoreFile;
    /// The most characters in a name.
    const NAME_LENGTH: usize;

    /// The name of its table.
    fn table(&self) -> &str;

    /// Its points, or 0 while they do not count.
    fn points(&self) -> u64;

    /// The game's own columns of the table.
    fn details(&self) -> Vec<u32>;

    /// Another table that it goes into under the same name, with its points and details there.
    fn also(&self) -> Option<(&str, u64, Vec<u32>)> {
        None
    }

    /// The place that it has earned, from 0.
    fn place(&self, pc: &mut Pc) -> Option<usize> {
        let scores = Self::FILE.load(pc).unwrap_or_else(|_| Self::FILE.empty());
        scores.place(self.table(), self.points())
    }
}

/// The entry that a game has made, or why it could not. It is `None` if it earned no place.
pub type Saved = Option<Result<Entry, String>>;

/// A game, and as much of its player's name as has been typed.
pub struct Claim<G> {
    /// The game, which must be kept up to date, as the window may close at any frame.
    pub game: G,
    /// The name.
    pub name: NameEntry,
    /// The name if none is typed.
    pub usual_name: String,
    mark: Mark,
}

impl<G: Scored> Claim<G> {
    /// Plays a game, and saves its score however it ends. A failure to save is also printed.
    pub fn play(pc: &mut Pc, game: G, play: impl FnOnce(&mut Pc, &mut Claim<G>)) -> (G, Saved) {
        let name = NameEntry::new(G::NAME_LENGTH);
        let (mut claim, mut saved) =
            (Claim { game, name, usual_name: String::new(), mark: Mark::new(pc) }, None);
        pc.finally(&mut claim, play, |pc, claim| saved = claim.save(pc));
        (claim.game, saved)
    }

    /// Its table with a nameless entry in its place, if it has earned one and the table can be read.
    pub fn preview(&self, pc: &mut Pc) -> Option<Table> {
        let (scores, table) = (G::FILE.load(pc).ok()?, self.game.table());
        let place = scores.place(table, self.game.points())?;
        let mut entries = scores.table(table).to_vec();
        entries.insert(place, Entry { name: String::new(), ..self.entry(pc) });
        Some(Table { entries: Ok(entries), own: Some(place) })
    }

    /// What has been typed or, until then, the usual name.
    pub fn signature(&self) -> &str {
        if self.name.text().is_empty() { &self.usual_name } else { self.name.text() }
    }

    fn save(&self, pc: &mut Pc) -> Saved {
        let (own, entry) = (self.game.place(pc).map(|_| self.game.table()), self.entry(pc));
        let other = self.game.also().filter(|other| other.1 > 0);
        let other =
            other.map(|(table, score, details)| (table, Entry { score, details, ..entry.clone() }));
        let mut entries = own.map(|table| (table, entry.clone())).into_iter().chain(other);
        let Err(error) =
            entries.try_for_each(|(table, it)| self.mark.record(pc, G::FILE, table, it).map(drop))
        else {
            return own.map(|_| Ok(entry));
        };
        let message = format!(
            "The score of {} was not saved. {error}.",
            grouped(self.game.also().map_or(entry.score, |it| it.1))
        );
        pc.warn(&message);
        Some(Err(message))
    }

    fn entry(&self, pc: &Pc) -> Entry {
        self.mark.on(Entry::new(pc, self.game.points(), self.signature(), &self.game.details()))
    }
}

/// One table, as it is shown.
pub struct Table {
    /// Its entries, or why there are none to show.
    pub entries: Result<Vec<Entry>, String>,
    /// The place to highlight.
    pub own: Option<usize>,
}

impl Table {
    /// Reads a table, and finds in it the entry just made. Dates decide between equal scores, so
    /// that may not be where its preview had it.
    pub fn load(pc: &mut Pc, file: ScoreFile, table: &str, own: Option<&Entry>) -> Table {
        let entries = file.load(pc).map(|scores| scores.table(table).to_vec());
        let own = entries.iter().flatten().position(|entry| Some(entry) == own);
        Table { entries: entries.map_err(|error| format!("{error}.")), own }
    }
}

/// An entry's first details. Any that it lacks are 0.
pub fn details<const N: usize>(entry: &Entry) -> [u32; N] {
    std::array::from_fn(|index| entry.details.get(index).copied().unwrap_or(0))
}
