//! An episode being edited: reading it, changing its rooms, and writing what has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::{Failure, FileFault, Pc};

use crate::files::room::{Exit, Kind, MAX_COUNT, SLOT, Side, Source, Thing};
use crate::files::{Episode, Line, Place, Room, stem};
use crate::world::{DEFAULT_EPISODE, World, episode_file, read_room};

/// Something in a room that can be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Thing(Kind, usize),
    Exit(Side, usize),
    /// Where the hero begins the episode.
    Start,
}

#[derive(Clone, PartialEq)]
pub struct Document {
    pub episode: Episode,
    pub rooms: BTreeMap<Place, Rc<Room>>,
}

/// Where a document lives.
pub struct Home {
    pub file: String,
    /// Whether that is a name in the game's folder, rather than a path of the host's.
    in_folder: bool,
    /// Whether none of it has been written yet.
    pub is_new: bool,
    /// Why each room that cannot be read cannot. These are never written.
    pub unreadable: BTreeMap<Place, String>,
}

impl Home {
    /// Reads the episode that the command line names, or begins one if there is no such file.
    pub fn open(pc: &mut Pc) -> Result<(Home, Document), Failure> {
        let (file, contents) = episode_file(pc)?;
        let is_new = contents.as_ref().is_err_and(|error| error.fault == FileFault::NotFound);
        let (episode, in_folder) = if is_new {
            let shipped = Episode::parse(DEFAULT_EPISODE, pc.read_embedded_file(DEFAULT_EPISODE)?)?;
            let rooms = format!("{}\\", World::new(&file, shipped.clone()).name);
            (
                Episode { quota: 100, rooms, tale: Default::default(), ..shipped },
                !file.contains(['/', '\\']),
            )
        } else {
            let contents = contents?;
            (
                Episode::parse(&file, &contents)?,
                pc.read_file(&file).is_ok_and(|own| own == contents),
            )
        };
        let mut home = Home { file, in_folder, is_new, unreadable: BTreeMap::new() };
        let mut rooms = BTreeMap::new();
        // Rooms beyond the edge of the map count too, in case it is made larger.
        for place in (Episode { columns: 20, rows: 20, ..episode.clone() }).places() {
            match read_room(pc, &episode, place) {
                Ok(room) => rooms.extend(room.map(|room| (place, Rc::new(room)))),
                Err(failure) => _ = home.unreadable.insert(place, failure.message),
            }
        }
        Ok((home, Document { episode, rooms }))
    }

    /// Writes what differs from `saved`, and brings that up to date with each file written.
    pub fn save(
        &mut self,
        pc: &mut Pc,
        now: &Document,
        saved: &mut Document,
    ) -> Result<(), Failure> {
        // A room that undoing has unmade since it was saved keeps its file.
        saved.rooms.retain(|place, _| now.rooms.contains_key(place));
        for (&place, room) in &now.rooms {
            if saved.rooms.get(&place) != Some(room) {
                let file = now.episode.room_file(place);
                let rewritten = |old: &[u8]| Room::parse("", old).ok().map(|room| room.to_string());
                write_keeping_original(pc, &file, &room.to_string(), rewritten)?;
                saved.rooms.insert(place, room.clone());
            }
        }
        if self.is_new || saved.episode != now.episode {
            let text = now.episode.to_string();
            let rewritten =
                |old: &[u8]| Episode::parse("", old).ok().map(|episode| episode.to_string());
            match self.in_folder {
                true => write_keeping_original(pc, &self.file, &text, rewritten)?,
                false => pc.write_argument_files(&[(&self.file, text.as_bytes())])?,
            }
            (saved.episode, self.is_new) = (now.episode.clone(), false);
        }
        Ok(())
    }

    /// Puts unsaved work in `.NEW` files, for when there is no chance to ask.
    pub fn rescue(&self, pc: &mut Pc, now: &Document, saved: &Document) {
        let changed = now.rooms.iter().filter(|(place, room)| saved.rooms.get(place) != Some(room));
        let rooms = changed.map(|(&place, room)| (now.episode.room_file(place), room.to_string()));
        let name = World::new(&self.file, now.episode.clone()).name;
        let episode =
            (self.is_new || now.episode != saved.episode).then(|| (name, now.episode.to_string()));
        for (file, text) in rooms.chain(episode) {
            let spare = format!("{}.NEW", stem(&file));
            match pc.write_file(&spare, text.as_bytes()) {
                Ok(()) => {
                    pc.warn(format_args!("unsaved work is in {spare}; rename it to .DAT to use it"))
                }
                Err(error) => pc.warn(error),
            }
        }
    }
}

/// A file that was typed by hand, with comments that saving would lose, is first copied to `.BAK`.
fn write_keeping_original(
    pc: &mut Pc,
    file: &str,
    text: &str,
    rewritten: impl Fn(&[u8]) -> Option<String>,
) -> Result<(), Failure> {
    if let Ok(old) = pc.read_file(file)
        && rewritten(&old).is_none_or(|rewritten| rewritten.as_bytes() != old)
        && pc.read_embedded_file(file) != Ok(&old)
    {
        pc.write_file(&format!("{}.BAK", stem(file)), &old)?;
    }
    Ok(pc.write_file(file, text.as_bytes())?)
}

/// Adds a thing drawn with the picture `name`, loading that if need be. `frames` gives the number
/// of slots that a picture fills. Gives the thing's index, unless the room is full.
pub fn add(
    room: &mut Room,
    kind: Kind,
    name: &str,
    thing: Thing,
    mut frames: impl FnMut(&str) -> i32,
) -> Option<usize> {
    let layer = &mut room.layers[kind as usize];
    let loaded = layer.sources.iter().find(|source| source.name.eq_ignore_ascii_case(name));
    let slot = loaded.map(|source| source.slot).unwrap_or_else(|| {
        layer.sources.iter().map(|source| source.slot + frames(&source.name)).max().unwrap_or(1)
    });
    if layer.things.len().max(layer.sources.len()) >= MAX_COUNT as usize || !SLOT.contains(&slot) {
        return None;
    }
    if loaded.is_none() {
        layer.sources.push(Source { name: name.into(), slot, line: Line::default() });
    }
    layer.things.push(Thing { slot, ..thing });
    Some(layer.things.len() - 1)
}

/// Removes a thing or an exit. A picture that only that thing used goes with it.
pub fn remove(room: &mut Room, target: Target, mut frames: impl FnMut(&str) -> i32) {
    match target {
        Target::Thing(kind, index) => {
            let layer = &mut room.layers[kind as usize];
            let gone = layer.things.remove(index);
            layer.sources.retain(|source| {
                let end = source.slot + frames(&source.name);
                let uses = |thing: &Thing| {
                    thing.slot < end && thing.slot + thing.habits.extra_frames >= source.slot
                };
                source.slot != gone.slot || layer.things.iter().any(uses)
            });
        }
        Target::Exit(side, index) => _ = room.exits[side as usize].remove(index),
        Target::Start => {}
    }
}

/// The exit that a gap between two places along an edge needs, given that the hero's hat and tail
/// may overlap its walls.
pub fn exit_between(first_square: i32, last_square: i32) -> Exit {
    let (low, high) = (first_square.min(last_square), first_square.max(last_square));
    Exit { from: (low - 4).max(0), to: high + 4, line: Line::default() }
}
