//! An episode with all its rooms and their pictures.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::text::{TextError, quoted};
use vhw::{Failure, FileFault, Pc};
use vhw_drivers::picture::Rect;

use crate::files::pictures::{Backdrop, Library, Pictures};
use crate::files::room::Kind;
use crate::files::{Episode, Place, Room, stem};
use crate::rules::Difficulty;

pub const DEFAULT_EPISODE: &str = "EPISODE1.DAT";

/// A room that is ready to be played.
#[derive(Clone, Debug)]
pub struct Level {
    pub room: Room,
    pub pictures: Pictures,
    /// For each baddy, the part of its square that can be touched.
    pub bodies: Vec<Rect>,
    /// The blocks, with neighbours in a row joined.
    pub solids: Vec<Rect>,
}

impl Level {
    pub fn new(room: Room, pictures: Pictures) -> Level {
        let bodies = room.things(Kind::Baddy).iter().map(|baddy| pictures.body(baddy)).collect();
        let mut solids: Vec<Rect> = Vec::new();
        for block in room.things(Kind::Block).iter().map(|block| block.area(Kind::Block)) {
            match solids.last_mut() {
                Some(last) if (last.right(), last.y) == (block.x, block.y) => {
                    last.width += block.width
                }
                _ => solids.push(block),
            }
        }
        Level { room, pictures, bodies, solids }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    /// The episode file's name, as one word: that of its saves.
    pub name: String,
    pub episode: Episode,
    pub levels: BTreeMap<Place, Level>,
    /// Its own picture for the ending.
    pub ending: Option<Rc<Backdrop>>,
    pub tables: [String; 3],
}

/// The episode file that the command line names, if it names one.
pub fn episode_argument(pc: &Pc) -> Result<Option<String>, Failure> {
    match pc.args() {
        [] => Ok(None),
        [name] if name.starts_with('-') || name == "/?" => {
            Err(Failure::unusable(format!("{} is not an option\n\n{}", quoted(name), crate::USAGE)))
        }
        [name] => Ok(Some(name.clone())),
        [_, extra, ..] => {
            Err(Failure::unusable(format!("name one episode file, not also {}", quoted(extra))))
        }
    }
}

/// The name and contents of the episode file. `.DAT` may be left off the command line.
pub fn episode_file(pc: &mut Pc) -> Result<(String, Result<Vec<u8>, vhw::FileError>), Failure> {
    let Some(name) = episode_argument(pc)? else {
        return Ok((DEFAULT_EPISODE.into(), pc.read_file(DEFAULT_EPISODE)));
    };
    let endings: &[&str] = if stem(&name) == name { &[".dat", ".DAT", ""] } else { &[""] };
    let mut tries: Vec<_> = endings
        .iter()
        .map(|ending| format!("{name}{ending}"))
        .map(|name| (name.clone(), pc.read_argument_file(&name)))
        .collect();
    let missing = |error: &vhw::FileError| error.fault == FileFault::NotFound;
    let found = tries.iter().position(|(_, contents)| !contents.as_ref().is_err_and(missing));
    Ok(tries.swap_remove(found.unwrap_or(0)))
}

/// The episode files that the title offers: `EPISODE2.DAT` and so on, unless the command line names one.
pub fn further_episodes(pc: &mut Pc) -> Vec<String> {
    let is_further = |file: &String| {
        let number = file.strip_prefix("EPISODE").and_then(|rest| rest.strip_suffix(".DAT"));
        number.is_some_and(|number| number.parse().is_ok_and(|number: u32| number > 1))
    };
    let files = if pc.args().is_empty() { pc.list_files("") } else { Vec::new() };
    files.into_iter().filter(is_further).collect()
}

impl World {
    /// An episode with no rooms yet. `file` is the name of its file.
    pub fn new(file: &str, episode: Episode) -> World {
        let last = stem(file).rsplit(['\\', '/']).next().unwrap_or_default();
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
        let name: String = last.chars().map(plain).collect();
        let name = if name.is_empty() { "_".into() } else { name };
        let tables = ["-EASY", "", "-HARD"].map(|suffix| format!("{name}{suffix}"));
        World { name, episode, levels: [].into(), ending: None, tables }
    }

    /// What the title screen calls it.
    pub fn title(&self) -> &str {
        if self.episode.tale.title.is_empty() { &self.name } else { &self.episode.tale.title }
    }

    /// The name of one of its high-score tables.
    pub fn table(&self, difficulty: Difficulty) -> &str {
        &self.tables[difficulty as usize]
    }

    /// Reads the episode that the command line names. The first fault in it is an error.
    pub fn load(pc: &mut Pc) -> Result<World, Failure> {
        let (file, contents) = episode_file(pc)?;
        World::read(pc, &file, &contents?)
    }

    /// Likewise, given the name and contents of an episode file.
    pub fn read(pc: &mut Pc, file: &str, contents: &[u8]) -> Result<World, Failure> {
        let (world, faults) = World::survey(pc, file, contents)?;
        match &faults[..] {
            [] => Ok(world),
            [only] => Err(Failure::unusable(only)),
            [first, others @ ..] => Err(Failure::unusable(format!(
                "{first}\n`vhw check raider` lists {} more",
                others.len()
            ))),
        }
    }

    /// Reads as much as it can of an episode, and lists its faults.
    pub fn survey(
        pc: &mut Pc,
        file: &str,
        contents: &[u8],
    ) -> Result<(World, Vec<String>), Failure> {
        let mut world = World::new(file, Episode::parse(file, contents)?);
        let (mut library, mut faults) = (Library::new(&world.episode.pictures), Vec::new());
        for place in world.episode.places() {
            match read_room(pc, &world.episode, place) {
                Ok(Some(room)) => {
                    let (pictures, missing) =
                        library.pictures(pc, &world.episode.room_file(place), &room);
                    faults.extend(missing.iter().map(TextError::to_string));
                    world.levels.insert(place, Level::new(room, pictures));
                }
                Ok(None) if place == world.episode.start => {
                    let cause = format!(
                        "the starting room, {}, is not in the game's folder, which --dir chooses",
                        world.episode.room_file(place)
                    );
                    faults
                        .push(TextError::new(file, world.episode.rooms_line.0, cause).to_string());
                }
                Ok(None) => {}
                Err(failure) => faults.push(failure.message),
            }
        }
        if !world.episode.tale.picture.is_empty() {
            let ending = library.backdrop(pc, &world.episode.tale.picture);
            world.ending =
                ending.map_err(|it| faults.push(format!("{file}: ending picture {it}"))).ok();
        }
        faults.dedup();
        Ok((world, faults))
    }
}

/// The room at a place, if it has a file.
pub fn read_room(pc: &mut Pc, episode: &Episode, place: Place) -> Result<Option<Room>, Failure> {
    let file = episode.room_file(place);
    match pc.read_file(&file) {
        Err(error) if error.fault == FileFault::NotFound => Ok(None),
        Err(error) if error.fault == FileFault::BadName => Err(Failure::unusable(format!(
            "line {} of the episode file: {} is not a folder inside the game's own",
            episode.rooms_line.0,
            quoted(&episode.rooms)
        ))),
        contents => Ok(Some(Room::parse(&file, &contents?)?)),
    }
}
