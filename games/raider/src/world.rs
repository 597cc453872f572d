//! An episode with all its rooms and their pictures.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::text::{TextError, quoted};
use vhw::{Failure, FileFault, Pc};
use vhw_drivers::picture::Rect;

use crate::files::pictures::{Backdrop, Library, Pictures};
use crate::files::room::Kind;
use crate::files::{Episode, Place, Room, stem};
use crate::revision::Revision;
use crate::rules::Difficulty;
use crate::works::WORKS;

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
    /// The episode file's name in capitals, without its folder and ending.
    pub stem: String,
    /// That as one word: the name of its saves and tables.
    pub name: String,
    /// The word that the first revision made of it, if that was another.
    pub former_name: Option<String>,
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
    let found = tries.iter().position(|(tried, contents)| match contents {
        Ok(_) => true,
        // The bare name may be that of the episode's folder.
        Err(error) => error.fault != FileFault::NotFound && *tried != name,
    });
    Ok(tries.swap_remove(found.unwrap_or(0)))
}

/// The other episode files that the title offers, unless the command line names one.
pub fn further_episodes(pc: &mut Pc) -> Vec<String> {
    let all = if pc.args().is_empty() { WORKS.list(pc) } else { Vec::new() };
    all.iter().map(|work| WORKS.file(&work.name)).filter(|file| file != DEFAULT_EPISODE).collect()
}

/// An episode file's name, without its folder and ending.
pub fn bare_name(file: &str) -> &str {
    stem(file).rsplit(['\\', '/']).next().unwrap_or_default()
}

/// The word that the first revision made of that, which many names share.
pub fn rough_name(file: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
    format!("{:_<1}", String::from_iter(bare_name(file).chars().map(plain)))
}

impl World {
    /// An episode with no rooms yet. `file` is the name of its file.
    pub fn new(file: &str, episode: Episode) -> World {
        World::named(file, rough_name(file), episode)
    }

    fn named(file: &str, name: String, episode: Episode) -> World {
        let tables = ["-EASY", "", "-HARD"].map(|suffix| format!("{name}{suffix}"));
        let former_name = Some(rough_name(file)).filter(|former| *former != name);
        let stem = bare_name(file).to_uppercase();
        World { stem, name, former_name, episode, levels: [].into(), ending: None, tables }
    }

    /// The same, with a name that no other file gives.
    fn unique(pc: &mut Pc, file: &str, episode: Episode) -> World {
        let word = |c: char| match c.is_alphanumeric() || c == '_' {
            true => c.to_string(),
            false => format!("%{:X}%", u32::from(c)),
        };
        let name: String = bare_name(file).to_uppercase().chars().map(word).collect();
        let mut world = World::named(file, format!("{name:_<1}"), episode);
        // An episode that really has the former name keeps what was stored under it.
        world.former_name.take_if(|former| pc.read_file(&WORKS.file(former)).is_ok());
        world
    }

    /// What the title screen calls it.
    pub fn title(&self) -> &str {
        if self.episode.tale.title.is_empty() { &self.stem } else { &self.episode.tale.title }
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
        let episode = Episode::parse(file, contents)?;
        let mut world = match Revision::of(pc).tells_names_apart {
            true => World::unique(pc, file, episode),
            false => World::new(file, episode),
        };
        let (mut library, mut faults) = (Library::new(&world.episode), Vec::new());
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
