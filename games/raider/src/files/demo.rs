//! `DEMO.DAT` in an episode's data folder: the keys of a game, which the title shows when idle.

use vhw::text::TextError;
use vhw::{Failure, FileFault, Pc};

use super::reader::Reader;
use super::{Episode, path};
use crate::rules::{Controls, Difficulty, FRAMES_PER_SECOND};

const HEADING: &str = "raider demo";
/// An hour.
const MAX_FRAMES: i32 = 3600 * FRAMES_PER_SECOND as i32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    pub difficulty: Difficulty,
    /// A frame at a time, from the start of the episode.
    pub keys: Vec<Controls>,
}

impl Demo {
    pub fn file(episode: &Episode) -> String {
        path(&episode.rooms, "DEMO", ".DAT")
    }

    /// The episode's, if it has one.
    pub fn load(pc: &mut Pc, episode: &Episode) -> Result<Option<Demo>, Failure> {
        let file = Demo::file(episode);
        match pc.read_file(&file) {
            Err(error) if error.fault == FileFault::NotFound => Ok(None),
            contents => Ok(Some(Demo::parse(&file, &contents?)?)),
        }
    }

    pub fn parse(file: &str, contents: &[u8]) -> Result<Demo, TextError> {
        let (mut reader, mut keys) = (Reader::new(file, contents)?, Vec::new());
        reader.heading(HEADING, 1)?;
        let difficulty = Difficulty::ALL[reader.whole("the difficulty", 0..=2)? as usize];
        while reader.left() > 0 {
            let frames = reader.whole("a number of frames", 0..=MAX_FRAMES - keys.len() as i32)?;
            let held = reader.text("the keys held")?.to_ascii_uppercase();
            let down = |letter: char| i32::from(held.contains(letter));
            let controls = Controls {
                run: down('R') - down('L'),
                climb: down('D') - down('U'),
                jump: held.contains('J'),
                shoot: held.contains('S'),
            };
            keys.extend(std::iter::repeat_n(controls, frames as usize));
        }
        Ok(Demo { difficulty, keys })
    }
}

/// The text of its file.
impl std::fmt::Display for Demo {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "\"{HEADING}\",1,{}", self.difficulty as u8)?;
        for (count, stretch) in self.keys.chunk_by(|a, b| a == b).enumerate() {
            let Controls { run, climb, jump, shoot } = stretch[0];
            let downs = [run < 0, run > 0, climb < 0, climb > 0, jump, shoot];
            let held: String =
                "LRUDJS".chars().zip(downs).filter(|it| it.1).map(|it| it.0).collect();
            let before = if count % 16 == 0 { "\r\n" } else { ", " };
            write!(f, "{before}{},{}", stretch.len(), if held.is_empty() { "-" } else { &held })?;
        }
        f.write_str("\r\n")
    }
}
