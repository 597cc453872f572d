//! One high score for one game, however often it is saved and loaded.

use vhw::{Pc, Rng};
use vhw_drivers::scores::{Entry, ScoreError, ScoreFile, Scores};

/// The first revision of every game whose entries have marks.
const MARKED: u32 = 2;

/// What tells a game from all others. Its entry has it as one more detail, after the game's own.
#[derive(Clone, Copy)]
pub struct Mark(Option<u32>);

impl Mark {
    /// For a game that begins now.
    pub fn new(pc: &Pc) -> Mark {
        let began = pc
            .date()
            .to_string()
            .bytes()
            .fold(pc.now(), |mix, byte| mix.rotate_left(7) ^ u64::from(byte));
        Mark(
            pc.has_revision(MARKED)
                .then(|| Rng::new(began ^ pc.seed().rotate_left(32)).below(u32::MAX)),
        )
    }

    /// An entry of this game's.
    pub fn on(self, mut entry: Entry) -> Entry {
        entry.details.extend(self.0);
        entry
    }

    /// Records an entry that has the mark. Two runs from one seed and date share their marks, so
    /// only a game that has been loaded replaces what it recorded before.
    pub fn record(
        self,
        pc: &mut Pc,
        file: ScoreFile,
        table: &str,
        entry: Entry,
    ) -> Result<Scores, ScoreError> {
        let replaces = self.0.is_some() && pc.is_loaded();
        file.record_over(pc, table, entry, |old| replaces && old.details.last() == self.0.as_ref())
    }
}
