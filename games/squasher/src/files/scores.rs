//! The high-score file: nine numbers, one for each skill.

use std::fmt;

use vhw::text::{TextError, decode};
use vhw::{Failure, FileError, FileFault, Pc};

use super::{last_line, number, values, words};
use crate::rules::skill::SKILLS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HighScores(pub [u32; SKILLS]);

impl HighScores {
    /// All are 0 if the file is missing or empty.
    pub fn load(pc: &mut Pc, name: &str) -> Result<HighScores, Failure> {
        match pc.read_file(name) {
            Err(FileError { fault: FileFault::NotFound, .. }) => Ok(HighScores::default()),
            file => Ok(HighScores::parse(name, &file?)?),
        }
    }

    /// The higher of the two at each skill.
    pub fn best(self, other: HighScores) -> HighScores {
        HighScores(std::array::from_fn(|skill| self.0[skill].max(other.0[skill])))
    }

    /// Merges these into the file as it is now, which another running copy may have changed,
    /// and returns what it then holds.
    pub fn save(mut self, pc: &mut Pc, name: &str) -> Result<HighScores, Failure> {
        let written = pc.update_file(name, |old| {
            self = self.best(HighScores::parse(name, old.unwrap_or_default())?);
            Ok(self.0.map(|score| format!("{score}\r\n")).concat().into_bytes())
        });
        written.map(|()| self)
    }

    pub fn parse(name: &str, file: &[u8]) -> Result<HighScores, TextError> {
        let text = decode(file);
        let all = values(&text).flat_map(|(line, text)| words(text).map(move |word| (line, word)));
        let (mut scores, mut count) = (HighScores::default(), 0);
        for word in all {
            let Some(score) = scores.0.get_mut(count) else {
                return Err(TextError::new(name, word.0, "it has more than nine numbers"));
            };
            *score = number(name, word, "a high score", 0..=u32::MAX.into())? as u32;
            count += 1;
        }
        if (1..SKILLS).contains(&count) {
            let cause = format!("it ends after {count} of its nine numbers");
            return Err(TextError::new(name, last_line(&text), cause));
        }
        Ok(scores)
    }
}

impl fmt::Display for HighScores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|score| score.to_string()).join(" "))
    }
}
