//! Saved games, in the episode's saves folder.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::rc::Rc;

use vhw::text::TextError;
use vhw::{Failure, FileFault, Pc};

use super::episode::{MAP_SIDE, MAX_ENERGY};
use super::reader::Reader;
use super::room::{COORDINATE, Kind, MAX_COUNT};
use super::{Place, path};
use crate::rules::{Difficulty, Progress};
use crate::world::World;

const HEADING: &str = "raider save";
const VERSION: i32 = 2;
/// The kinds of thing that can be gone, in each version.
const KINDS: [&[Kind]; VERSION as usize] = [
    &[Kind::Coin, Kind::Energy, Kind::Baddy],
    &[Kind::Coin, Kind::Energy, Kind::Baddy, Kind::Terrain],
];
pub const SLOTS: RangeInclusive<u8> = 1..=4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub progress: Progress,
    /// The hero's top left corner.
    pub at: (i32, i32),
}

fn place(reader: &mut Reader) -> Result<Place, TextError> {
    Ok(Place(reader.whole("a room's column", MAP_SIDE)?, reader.whole("a room's row", MAP_SIDE)?))
}

impl Save {
    pub fn file(world: &World, slot: u8) -> String {
        path(&world.episode.saves, &format!("{}.SV{slot}", world.name), "")
    }

    /// Reads a save. One that has been edited still loads, but counts as cheating.
    pub fn parse(file: &str, contents: &[u8]) -> Result<Save, TextError> {
        let mut reader = Reader::new(file, contents)?;
        let version = reader.heading(HEADING, VERSION)?;
        let mut progress = Progress::new(place(&mut reader)?, 1);
        let at = (reader.whole("the hero's x", COORDINATE)?, reader.whole("his y", COORDINATE)?);
        progress.energy = reader.whole("his energy", 1..=MAX_ENERGY)?;
        progress.cash = reader.whole("his cash", 0..=i32::MAX)?;
        progress.shot = reader.whole("the baddies shot", 0..=i32::MAX)? as u32;
        progress.frames = reader.whole("the frames played", 0..=i32::MAX)? as u32;
        progress.cheated = reader.flag("whether he has cheated")?;
        if version > 1 {
            progress.difficulty = Difficulty::ALL[reader.whole("the difficulty", 0..=2)? as usize];
        }
        for _ in 0..reader.whole("the rooms visited", 0..=400)? {
            let (place, mut gone) = (place(&mut reader)?, BTreeSet::new());
            for &kind in KINDS[version as usize - 1] {
                for _ in 0..reader.whole("the things gone", 0..=MAX_COUNT)? {
                    gone.insert((
                        kind,
                        reader.whole("a thing's number", 1..=MAX_COUNT)? as usize - 1,
                    ));
                }
            }
            Rc::make_mut(&mut progress.gone).insert(place, gone);
        }
        let mut save = Save { progress, at };
        let seal = reader.whole("the check", 0..=i32::MAX)?;
        save.progress.cheated |= seal != self::seal(&save.body(version));
        Ok(save)
    }

    fn body(&self, version: i32) -> String {
        let Progress { place: Place(column, row), energy, cash, shot, frames, .. } = self.progress;
        let (cheated, rooms) = (-i32::from(self.progress.cheated), self.progress.gone.len());
        let difficulty = match version {
            1 => String::new(),
            _ => format!(",{}", self.progress.difficulty as u8),
        };
        let mut text = format!(
            "\"{HEADING}\",{version}\r\n{column},{row},{},{}\r\n\
             {energy},{cash},{shot},{frames},{cheated}{difficulty}\r\n{rooms}\r\n",
            self.at.0, self.at.1
        );
        for (Place(column, row), gone) in &*self.progress.gone {
            _ = write!(text, "{column},{row}");
            for &kind in KINDS[version as usize - 1] {
                let of_kind = gone.iter().filter(|thing| thing.0 == kind);
                _ = write!(text, ", {}", of_kind.clone().count());
                of_kind.for_each(|thing| _ = write!(text, ",{}", thing.1 + 1));
            }
            text.push_str("\r\n");
        }
        text
    }

    pub fn encode(&self) -> Vec<u8> {
        let body = self.body(VERSION);
        format!("{body}{}\r\n", seal(&body)).into_bytes()
    }

    /// The game in a slot, if there is one.
    pub fn load(pc: &mut Pc, world: &World, slot: u8) -> Result<Option<Save>, Failure> {
        let mut file = Save::file(world, slot);
        if let Some(former) = &world.former_name
            && pc.read_file(&file).is_err_and(|error| error.fault == FileFault::NotFound)
        {
            file = path(&world.episode.saves, &format!("{former}.SV{slot}"), "");
        }
        let save = match pc.read_file(&file) {
            Err(error) if error.fault == FileFault::NotFound => return Ok(None),
            contents => Save::parse(&file, &contents?)?,
        };
        let place = save.progress.place;
        if !world.levels.contains_key(&place) {
            return Err(TextError::new(&file, 2, format!("the episode has no room {place}")).into());
        }
        Ok(Some(save))
    }

    /// A file that cannot be read is kept.
    pub fn store(&self, pc: &mut Pc, world: &World, slot: u8) -> Result<(), Failure> {
        let file = Save::file(world, slot);
        pc.update_file(&file, |old| {
            old.map(|old| Save::parse(&file, old)).transpose()?;
            Ok(self.encode())
        })
    }
}

/// FNV-1a, cut to a positive number.
fn seal(text: &str) -> i32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (text.bytes().fold(0x811C_9DC5, step) >> 1) as i32
}
