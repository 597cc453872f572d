//! High-score tables in a versioned, tamper-checked file.
//!
//! The file is text: a line `vhw scores 1 GAME`, a line `TABLE SCORE DATE TIME DETAILS NAME` for
//! each entry, and a line `check` with a hash of the rest. A file that is damaged, edited or of
//! another game or version is reported and never written over.
//!
//! To keep a score when the window is closed, play inside [`Pc::finally`] and call
//! [`ScoreFile::record`] in its clean-up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use vhw::text::{TextError, decode};
use vhw::{FileError, FileFault, Pc};

const VERSION: u32 = 1;
/// Far more lines than any game's tables have.
const MAX_LINES: usize = 10_000;

/// Why scores could not be read or saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// The file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is not one that this game wrote.
    #[error("{0}; it is kept as it is, so move it away to start a new table")]
    Refused(#[from] TextError),
}

/// One line of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The points.
    pub score: u64,
    /// Who scored them.
    pub name: String,
    /// The game's own columns, such as the level reached.
    pub details: Vec<u32>,
    /// When, as `1997-03-22 13:05:09`. Of two equal scores the earlier ranks first.
    pub when: String,
}

impl Entry {
    /// An entry made now. An empty name becomes "Anonymous".
    pub fn new(pc: &Pc, score: u64, name: &str, details: &[u32]) -> Entry {
        let words: Vec<&str> = name
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|w| !w.is_empty())
            .collect();
        let name = if words.is_empty() { "Anonymous".into() } else { words.join(" ") };
        Entry { score, name, details: details.to_vec(), when: pc.date().to_string() }
    }

    fn parse(words: &[&str]) -> Option<Entry> {
        let [score, date, time, details, name @ ..] = words else { return None };
        let details = details.split(',').filter(|&detail| detail != "-");
        Some(Entry {
            score: score.parse().ok()?,
            name: name.join(" "),
            details: details.map(|detail| detail.parse().ok()).collect::<Option<_>>()?,
            when: format!("{date} {time}"),
        })
    }
}

/// A game's tables, each named by one word and sorted from the best score down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    tables: BTreeMap<String, Vec<Entry>>,
    capacity: usize,
}

impl Scores {
    /// A table, which is empty if nothing has been added to it.
    pub fn table(&self, table: &str) -> &[Entry] {
        self.tables.get(table).map_or(&[], Vec::as_slice)
    }

    /// The place, from 0, that `score` would take, if it is above 0 and earns one.
    pub fn place(&self, table: &str, score: u64) -> Option<usize> {
        let place = self.table(table).partition_point(|entry| entry.score >= score);
        (score > 0 && place < self.capacity).then_some(place)
    }

    /// Adds an entry, unless it is there already or is not good enough.
    pub fn add(&mut self, table: &str, entry: Entry) {
        let entries = self.tables.entry(table.to_owned()).or_default();
        entries.push(entry);
        entries.sort_by_cached_key(|e| {
            (Reverse(e.score), e.when.clone(), e.name.clone(), e.details.clone())
        });
        entries.dedup();
        entries.truncate(self.capacity);
    }

    /// Adds all of `other`'s entries. The order of merging does not matter.
    pub fn merge(&mut self, other: &Scores) {
        for (table, entries) in &other.tables {
            entries.iter().for_each(|entry| self.add(table, entry.clone()));
        }
    }
}

/// Where and how a game keeps its scores.
#[derive(Clone, Copy, Debug)]
pub struct ScoreFile {
    /// The file's name in the game's directory.
    pub name: &'static str,
    /// The game's name, in one word.
    pub game: &'static str,
    /// The most entries in a table.
    pub capacity: usize,
}

impl ScoreFile {
    /// Tables with nothing in them.
    pub fn empty(&self) -> Scores {
        Scores { tables: BTreeMap::new(), capacity: self.capacity }
    }

    /// The saved tables, which are empty if there is no file yet.
    pub fn load(&self, pc: &mut Pc) -> Result<Scores, ScoreError> {
        match pc.read_file(self.name) {
            Err(FileError { fault: FileFault::NotFound, .. }) => Ok(self.empty()),
            file => self.parse(self.name, &file?),
        }
    }

    /// Adds an entry to the file as it is now, which another running copy may have changed, and
    /// returns the new tables.
    pub fn record(&self, pc: &mut Pc, table: &str, entry: Entry) -> Result<Scores, ScoreError> {
        self.record_over(pc, table, entry, |_| false)
    }

    /// The same, for a game that may be in the table already: `is_same_game` picks its entries,
    /// and only the best of them and `entry` stays.
    pub fn record_over(
        &self,
        pc: &mut Pc,
        table: &str,
        entry: Entry,
        is_same_game: impl Fn(&Entry) -> bool,
    ) -> Result<Scores, ScoreError> {
        let mut scores = self.empty();
        pc.update_file(self.name, |old| {
            if let Some(old) = old {
                scores = self.parse(self.name, old)?;
            }
            let entries = scores.tables.entry(table.to_owned()).or_default();
            let best = entries
                .extract_if(.., |old| is_same_game(old))
                .chain([entry])
                .max_by_key(|it| it.score);
            best.into_iter().for_each(|best| scores.add(table, best));
            Ok::<_, ScoreError>(self.encode(&scores))
        })?;
        Ok(scores)
    }

    /// The contents of a file that holds `scores`.
    pub fn encode(&self, scores: &Scores) -> Vec<u8> {
        let mut lines = vec![format!("vhw scores {VERSION} {}", self.game)];
        for (table, entries) in &scores.tables {
            for Entry { score, name, details, when } in entries {
                let details: Vec<String> = details.iter().map(u32::to_string).collect();
                let details = if details.is_empty() { "-".into() } else { details.join(",") };
                lines.push(format!("{table} {score} {when} {details} {name}"));
            }
        }
        let check = seal(lines.iter().map(String::as_str));
        format!("{}\r\ncheck {check}\r\n", lines.join("\r\n")).into_bytes()
    }

    /// The tables in a file's contents. `name` is for messages.
    pub fn parse(&self, name: &str, file: &[u8]) -> Result<Scores, ScoreError> {
        let refusal = |line, cause: &str| ScoreError::from(TextError::new(name, line, cause));
        let text = decode(file);
        let numbered = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let lines: Vec<(usize, &str)> = numbered.take(MAX_LINES).collect();
        let words = |index: usize| {
            lines.get(index).map_or(vec![], |line| line.1.split_whitespace().collect())
        };
        match words(0)[..] {
            ["vhw", "scores", version, _] if version != VERSION.to_string() => {
                return Err(refusal(1, "it is from another version of the game"));
            }
            ["vhw", "scores", _, game] if game == self.game => {}
            _ => return Err(refusal(1, &format!("it is not a score file of {}", self.game))),
        }
        let last = lines.len() - 1;
        let sealed = words(last) == ["check", &seal(lines[..last].iter().map(|line| line.1))];
        // A fuzzer cannot make the seal, and would never reach the entries.
        if !sealed && !cfg!(fuzzing) {
            return Err(refusal(
                lines[last].0,
                "the check fails, so it has been edited or damaged",
            ));
        }
        let mut scores = self.empty();
        for (index, &(line, _)) in lines.iter().enumerate().take(last).skip(1) {
            let words = words(index);
            let entry =
                Entry::parse(&words[1..]).ok_or_else(|| refusal(line, "this is not an entry"))?;
            scores.add(words[0], entry);
        }
        Ok(scores)
    }
}

/// A salted FNV-1a hash of the words of some lines. It stops a text editor, not a programmer.
fn seal<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let words = lines.flat_map(|line| line.split_whitespace().chain(["\n"]));
    let bytes = words.flat_map(|word| word.bytes().chain([b' '])).chain(*b"no cheating");
    let hash = bytes.fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    format!("{hash:016x}")
}
