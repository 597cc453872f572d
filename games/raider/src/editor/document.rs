//! An episode being edited, and the changes that can be made to its rooms.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::Pc;

use crate::files::room::{Exit, Kind, MAX_COUNT, SLOT, Side, Source, Thing};
use crate::files::{Episode, Line, Place, Room};

/// Something in a room that can be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

impl Document {
    /// An episode as it was shipped.
    pub fn shipped(pc: &Pc, file: &str) -> Option<Document> {
        let episode = Episode::parse("", pc.read_embedded_file(file).ok()?).ok()?;
        let room =
            |place| Room::parse("", pc.read_embedded_file(&episode.room_file(place)).ok()?).ok();
        let rooms =
            episode.places().filter_map(|place| Some((place, Rc::new(room(place)?)))).collect();
        Some(Document { episode, rooms })
    }

    /// The room that lies beyond a side of another.
    pub fn beyond(&self, place: Place, side: Side) -> Option<&Rc<Room>> {
        self.rooms.get(&place.beyond(side)).filter(|_| self.episode.holds(place.beyond(side)))
    }
}

/// A thing apart from any room.
#[derive(Clone)]
pub struct Clip {
    pub kind: Kind,
    /// The name of its picture.
    pub name: String,
    /// Its slot counts from that picture's first frame.
    pub thing: Thing,
}

impl Clip {
    pub fn of(room: &Room, kind: Kind, index: usize) -> Option<Clip> {
        let (layer, thing) = (&room.layers[kind as usize], room.things(kind)[index]);
        let source =
            layer.sources.iter().filter(|it| it.slot <= thing.slot).max_by_key(|it| it.slot)?;
        Some(Clip {
            kind,
            name: source.name.clone(),
            thing: Thing { slot: thing.slot - source.slot, ..thing },
        })
    }

    /// Adds it to a room, loading its picture if need be. `frames` gives the number of slots that
    /// a picture fills. Gives the thing, unless the room is full.
    pub fn add_to(&self, room: &mut Room, mut frames: impl FnMut(&str) -> i32) -> Option<Target> {
        let layer = &mut room.layers[self.kind as usize];
        let loaded =
            layer.sources.iter().find(|source| source.name.eq_ignore_ascii_case(&self.name));
        let slot = loaded.map(|source| source.slot).unwrap_or_else(|| {
            layer.sources.iter().map(|source| source.slot + frames(&source.name)).max().unwrap_or(1)
        });
        if layer.things.len().max(layer.sources.len()) >= MAX_COUNT as usize
            || !SLOT.contains(&(slot + self.thing.slot))
        {
            return None;
        }
        if loaded.is_none() {
            layer.sources.push(Source { name: self.name.clone(), slot, line: Line::default() });
        }
        layer.things.push(Thing { slot: slot + self.thing.slot, ..self.thing });
        Some(Target::Thing(self.kind, layer.things.len() - 1))
    }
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
