//! `SQUASHER.INI`: five values, one a line.

use std::fmt;

use vhw::text::{TextError, decode, printable, quoted};
use vhw::{Failure, FileError, FileFault, Pc};

use super::{last_line, number, values};

const MAX_LEVELS: i64 = 999;
/// More than any maze holds, so that the maze that is too small gets named.
const MAX_BAGS: i64 = 9999;
const MEANINGS: [&str; 5] = [
    "the name of the high-score file",
    "the name of the figure file",
    "the name of the maze file",
    "the number of levels",
    "the number of bags",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub scores: String,
    pub figures: String,
    pub mazes: String,
    pub levels: u32,
    pub bags: usize,
    /// The line of each of the five, for messages.
    pub lines: [usize; 5],
}

impl Settings {
    pub const FILE: &str = "SQUASHER.INI";

    /// Reads the file, and makes sure that the names in it lead somewhere.
    pub fn load(pc: &mut Pc) -> Result<Settings, Failure> {
        let settings = Settings::parse(&pc.read_file(Settings::FILE)?)?;
        for (index, name) in
            [&settings.scores, &settings.figures, &settings.mazes].iter().enumerate()
        {
            match pc.read_file(name) {
                // The first score makes the score file.
                Err(FileError { fault, .. }) if index > 0 || fault == FileFault::BadName => {
                    let cause = format!("{}: {fault}", quoted(name));
                    return Err(TextError::new(Settings::FILE, settings.lines[index], cause).into());
                }
                _ => {}
            }
        }
        Ok(settings)
    }

    pub fn parse(file: &[u8]) -> Result<Settings, TextError> {
        let text = decode(file);
        let found: Vec<_> = values(&text).take(MEANINGS.len() + 1).collect();
        let [scores, figures, mazes, levels, bags] = found[..] else {
            let (line, fault) = match MEANINGS.get(found.len()) {
                Some(missing) => (last_line(&text), format!("it ends before {missing}")),
                None => (found[found.len() - 1].0, "it has too many values".into()),
            };
            let cure =
                "give the high-score, figure and maze files, the levels and the bags, one a line";
            return Err(TextError::new(Settings::FILE, line, format!("{fault}; {cure}")));
        };
        let name = |(_, name): (usize, &str)| printable(name.trim_matches(['"', '\'', '“', '”']));
        Ok(Settings {
            scores: name(scores).to_ascii_uppercase(),
            figures: name(figures).to_ascii_uppercase(),
            mazes: name(mazes).to_ascii_uppercase(),
            levels: number(Settings::FILE, levels, MEANINGS[3], 1..=MAX_LEVELS)? as u32,
            bags: number(Settings::FILE, bags, MEANINGS[4], 1..=MAX_BAGS)? as usize,
            lines: [scores, figures, mazes, levels, bags].map(|value| value.0),
        })
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: levels in a game {}, bags on a level {}", Self::FILE, self.levels, self.bags)
    }
}
