//! The files that the game keeps.

pub mod config;
pub mod keys;
pub mod scores;
pub mod stats;
#[cfg(test)]
mod tests;
pub mod tunes;

use vhw::text::{TextError, decode, statements};
use vhw::{Failure, FileError, FileFault, Pc};

const VERSION: &str = "1";

/// A text file that begins `dsnake KIND 1` and has a statement on each further line.
pub trait Record: Default {
    const NAME: &str;
    const KIND: &str;

    /// Takes a line's words, or says what is wrong with them.
    fn take(&mut self, words: &[&str]) -> Result<(), String>;

    fn lines(&self) -> Vec<String>;

    fn parse(file: &[u8]) -> Result<Self, TextError> {
        let (text, mut record) = (decode(file), Self::default());
        let mut lines = statements(&text);
        let Some((line, heading)) = lines.next() else { return Ok(record) };
        let refusal = |cause| Err(TextError::new(Self::NAME, line, cause));
        match heading.to_ascii_lowercase().split_whitespace().take(4).collect::<Vec<_>>()[..] {
            ["dsnake", kind, VERSION] if kind == Self::KIND => {}
            ["dsnake", kind, _] if kind == Self::KIND => {
                return refusal("it is from another version of the game".into());
            }
            _ => return refusal(format!("it should begin \"dsnake {} {VERSION}\"", Self::KIND)),
        }
        for (line, statement) in lines {
            let words: Vec<&str> = statement.split_whitespace().take(32).collect();
            record.take(&words).map_err(|cause| TextError::new(Self::NAME, line, cause))?;
        }
        Ok(record)
    }

    fn encode(&self) -> Vec<u8> {
        let lines: String = self.lines().iter().map(|line| format!("{line}\r\n")).collect();
        format!("dsnake {} {VERSION}\r\n{lines}", Self::KIND).into_bytes()
    }

    /// What the file holds, or the defaults if there is none.
    fn load(pc: &mut Pc) -> Result<Self, Failure> {
        match pc.read_file(Self::NAME) {
            Err(FileError { fault: FileFault::NotFound, .. }) => Ok(Self::default()),
            file => Ok(Self::parse(&file?)?),
        }
    }

    /// Changes the file as it is now, which another running copy may have written. One that cannot
    /// be read is kept.
    fn update(pc: &mut Pc, change: impl FnOnce(&mut Self)) -> Result<(), Failure> {
        pc.update_file(Self::NAME, |old| {
            let mut record = Self::parse(old.unwrap_or_default())?;
            change(&mut record);
            Ok(record.encode())
        })
    }
}

/// The one of `choices` that a word names, in any letter case.
fn named<T: Copy>(choices: &[T], name: fn(T) -> &'static str, word: &str) -> Result<T, String> {
    choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(word)).ok_or_else(
        || {
            let names: Vec<&str> = choices.iter().map(|&choice| name(choice)).collect();
            format!("{} is not one of {}", vhw::text::quoted(word), names.join(", "))
        },
    )
}
