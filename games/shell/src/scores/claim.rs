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
    mark: Mark,
}

impl<G: Scored> Claim<G> {
    /// Plays a game, and saves its score however it ends. A failure to save is also printed.
    pub fn play(pc: &mut Pc, game: G, play: impl FnOnce(&mut Pc, &mut Claim<G>)) -> (G, Saved) {
        let (mut claim, mut saved) =
            (Claim { game, name: NameEntry::new(G::NAME_LENGTH), mark: Mark::new(pc) }, None);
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

    fn save(&self, pc: &mut Pc) -> Saved {
        self.game.place(pc)?;
        let entry = self.entry(pc);
        let Err(error) = self.mark.record(pc, G::FILE, self.game.table(), entry.clone()) else {
            return Some(Ok(entry));
        };
        let message = format!("The score of {} was not saved. {error}.", grouped(entry.score));
        pc.warn(&message);
        Some(Err(message))
    }

    fn entry(&self, pc: &Pc) -> Entry {
        self.mark.on(Entry::new(pc, self.game.points(), self.name.text(), &self.game.details()))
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
