//! A room file: its tune, blocks, coins, energy, background, exits, baddies and terrain.

use std::fmt;
use std::ops::RangeInclusive;

use vhw::text::{TextError, quoted};
use vhw_drivers::picture::Rect;

use super::episode::MAX_ENERGY;
use super::reader::Reader;
use super::terrain::{self, Piece, Wits};
use super::{Line, hundredths};

/// The most things, pictures or exits of one kind in a room.
pub const MAX_COUNT: i32 = 1000;
pub const COORDINATE: RangeInclusive<i32> = -1000..=1000;
pub const SLOT: RangeInclusive<i32> = 0..=9999;
pub const VALUE: RangeInclusive<i32> = -1_000_000..=1_000_000;
pub const ENERGY_VALUE: RangeInclusive<i32> = -MAX_ENERGY..=MAX_ENERGY;
pub const EXTRA_FRAMES: RangeInclusive<i32> = 0..=255;
pub const DELAY: RangeInclusive<i32> = 0..=9999;
/// In hundredths.
pub const SPEED: RangeInclusive<i32> = 0..=10_000;
pub const NAME_LENGTH: usize = 28;
/// A comment that begins with this gives the room's name.
const NAME_MARK: &str = "name:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Up,
    Down,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Up, Side::Down, Side::Left, Side::Right];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn opposite(self) -> Side {
        [Side::Down, Side::Up, Side::Right, Side::Left][self as usize]
    }

    pub fn step(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

/// The kinds of thing in a room, each with pictures of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Block,
    Coin,
    Energy,
    Baddy,
    Terrain,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Block, Kind::Coin, Kind::Energy, Kind::Baddy, Kind::Terrain];

    pub fn name(self) -> &'static str {
        ["block", "coin", "energy item", "baddy", "terrain piece"][self as usize]
    }

    /// The width and height of its sprites.
    pub fn size(self) -> i32 {
        [20, 10, 20, 32, 20][self as usize]
    }
}

/// A picture file, and the slot at which it (or its first frame) loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub slot: i32,
    pub line: Line,
}

/// A block, a coin, an energy item, a baddy or a piece of terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thing {
    pub x: i32,
    pub y: i32,
    /// The slot of its picture, or of its first frame.
    pub slot: i32,
    /// What a coin or an energy item gives, or a baddy takes.
    pub value: i32,
    /// Terrain uses only its frames and delay, and the other kinds none of it.
    pub habits: Habits,
    /// Only baddies use this.
    pub wits: Wits,
    /// Only terrain uses this.
    pub piece: Piece,
    pub line: Line,
}

impl Thing {
    /// The squares that it fills where it is placed.
    pub fn area(&self, kind: Kind) -> Rect {
        let [across, down] = self.piece.span;
        Rect::new(self.x, self.y, across * kind.size(), down * kind.size())
    }

    /// The cash that it holds, in hundredths.
    pub fn cash(&self, kind: Kind) -> i32 {
        match kind {
            Kind::Coin => self.value.max(0),
            Kind::Baddy if self.habits.touch == Touch::Cash => self.wits.bounty - self.value.min(0),
            _ => self.wits.bounty,
        }
    }
}

/// In the order of the numbers 1 to 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    Up,
    Down,
    Left,
    Right,
    #[default]
    Still,
    Bounce,
    UpAndDown,
    LeftAndRight,
}

impl Movement {
    pub const ALL: [Movement; 8] = {
        use Movement::*;
        [Up, Down, Left, Right, Still, Bounce, UpAndDown, LeftAndRight]
    };
}

/// What the manual calls a baddy's type, in the order of the numbers 0 to 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Touch {
    #[default]
    Energy,
    Cash,
    /// Energy, and it is slow to walk through.
    Resistance,
}

impl Touch {
    pub const ALL: [Touch; 3] = [Touch::Energy, Touch::Cash, Touch::Resistance];
}

/// The eleven fields that only a baddy has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    pub movement: Movement,
    pub killable: bool,
    /// Not used, only kept.
    pub shoot: i32,
    /// Its frames after the first.
    pub extra_frames: i32,
    /// The limits of its top left corner: left, top, right and bottom.
    pub bounds: [i32; 4],
    pub touch: Touch,
    /// The ticks for which each frame shows.
    pub delay: i32,
    /// Hundredths of a pixel in a tick.
    pub speed: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    pub sources: Vec<Source>,
    pub things: Vec<Thing>,
}

/// A stretch of an edge through which the hero's left (or top) edge may pass, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub from: i32,
    pub to: i32,
    pub line: Line,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub name: String,
    pub tune: String,
    /// In hundredths of a second. It is only kept, since a tune knows its own length.
    pub tune_length: i32,
    pub tune_line: Line,
    pub background: String,
    pub background_line: Line,
    /// In the order of [`Kind`].
    pub layers: [Layer; 5],
    /// In the order of [`Side`].
    pub exits: [Vec<Exit>; 4],
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Tune,
    Layer(Kind),
    Background,
    Edges,
    Tactics,
}

fn section(heading: &str) -> Option<Section> {
    Some(match &*heading.to_ascii_lowercase() {
        "[midi]" => Section::Tune,
        "[blocks]" => Section::Layer(Kind::Block),
        "[coins]" | "[cash]" | "[money]" => Section::Layer(Kind::Coin),
        "[energy]" => Section::Layer(Kind::Energy),
        "[bad]" => Section::Layer(Kind::Baddy),
        "[backround]" | "[background]" => Section::Background,
        "[terrain]" => Section::Layer(Kind::Terrain),
        "[tactics]" => Section::Tactics,
        "[edges]" => Section::Edges,
        _ => return None,
    })
}

/// The name of a file, which a section's heading is not.
fn file_name(reader: &mut Reader, what: &str) -> Result<String, TextError> {
    let name = reader.text(what)?;
    match section(&name) {
        Some(_) => Err(reader.fault(format!("expected {what}, not {}", quoted(&name)))),
        None => Ok(name),
    }
}

fn thing(reader: &mut Reader, kind: Kind, which: &str) -> Result<Thing, TextError> {
    if kind == Kind::Terrain {
        return terrain::read_piece(reader, which);
    }
    reader.record([3, 4, 4, 15][kind as usize], which);
    let of = |field: &str| format!("the {field} of {which}");
    let (x, y) = (reader.whole(&of("x"), COORDINATE)?, reader.whole(&of("y"), COORDINATE)?);
    let mut thing = Thing { x, y, line: reader.line(), ..Thing::default() };
    if kind != Kind::Baddy {
        thing.slot = reader.whole(&of("sprite number"), SLOT)?;
        thing.value = match kind {
            Kind::Coin => reader.whole(&of("value"), VALUE)?,
            Kind::Energy => reader.whole(&of("value"), ENERGY_VALUE)?,
            _ => 0,
        };
        return Ok(thing);
    }
    let habits = &mut thing.habits;
    habits.movement = Movement::ALL[reader.whole(&of("movement"), 1..=8)? as usize - 1];
    thing.value = reader.whole(&of("value"), VALUE)?;
    habits.killable = reader.flag(&of("killable flag"))?;
    habits.shoot = reader.whole(&of("shoot flag"), i32::MIN..=i32::MAX)?;
    thing.slot = reader.whole(&of("start frame"), SLOT)?;
    habits.extra_frames = reader.whole(&of("number of frames less one"), EXTRA_FRAMES)?;
    for (bound, name) in habits.bounds.iter_mut().zip(["left", "top", "right", "bottom"]) {
        *bound = reader.whole(&of(&format!("{name} boundary")), COORDINATE)?;
    }
    habits.touch = Touch::ALL[reader.whole(&of("type"), 0..=2)? as usize];
    habits.delay = reader.whole(&of("animation delay"), DELAY)?;
    habits.speed = reader.fraction(&of("speed"), SPEED)?;
    Ok(thing)
}

fn layer(reader: &mut Reader, kind: Kind) -> Result<Layer, TextError> {
    let (mut layer, name) = (Layer::default(), kind.name());
    let count = reader.whole(&format!("the number of {name} pictures"), 0..=MAX_COUNT)?;
    for number in 1..=count {
        let which = format!("{name} picture {number} of {count}");
        let name = file_name(reader, &format!("the name of {which}"))?;
        let line = reader.line();
        let slot = reader.whole(&format!("the slot of {which}"), SLOT)?;
        layer.sources.push(Source { name, slot, line });
    }
    let count = reader.whole(&format!("the {name} count"), 0..=MAX_COUNT)?;
    for number in 1..=count {
        let which = format!("{name} {number} of {count}");
        let thing = thing(reader, kind, &which)?;
        // Which slots a pack fills is known only when it is loaded.
        if kind < Kind::Baddy && layer.sources.iter().all(|source| source.slot != thing.slot) {
            let cause = format!("{which} uses sprite {}, which no picture here has", thing.slot);
            return Err(reader.fault(cause));
        }
        layer.things.push(thing);
    }
    Ok(layer)
}

fn exits(reader: &mut Reader, side: Side) -> Result<Vec<Exit>, TextError> {
    let count = reader.whole(&format!("the number of {} exits", side.name()), 0..=MAX_COUNT)?;
    let exit = |number| {
        let what = format!("an end of {} exit {number} of {count}", side.name());
        let (a, b) = (reader.whole(&what, COORDINATE)?, reader.whole(&what, COORDINATE)?);
        Ok(Exit { from: a.min(b), to: a.max(b), line: reader.line() })
    };
    (1..=count).map(exit).collect()
}

impl Room {
    /// Reads a room. `file` is its name, for messages.
    pub fn parse(file: &str, contents: &[u8]) -> Result<Room, TextError> {
        let (mut reader, mut room) = (Reader::new(file, contents)?, Room::default());
        let (mut sections, mut sides, mut tactics) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            // The manual switches a section off by making a comment of its heading alone.
            if reader.comments_ahead().any(|comment| section(comment.trim_matches('"')).is_some()) {
                reader.skip_until(|value| section(value).is_some());
            }
            if reader.left() == 0 && !sections.is_empty() {
                break;
            }
            let heading = reader.text("a section, such as \"[blocks]\"")?;
            let twice = format!("{} is given twice", quoted(&heading));
            let side = Side::ALL.into_iter().find(|side| heading.eq_ignore_ascii_case(side.name()));
            if let (Some(side), Some(Section::Edges)) = (side, sections.last()) {
                if sides.contains(&side) {
                    return Err(reader.fault(twice));
                }
                sides.push(side);
                room.exits[side as usize] = exits(&mut reader, side)?;
                continue;
            }
            let section = section(&heading).ok_or_else(|| {
                let hint = if sections.is_empty() { "" } else { "; is a count above too low?" };
                let found = quoted(&heading);
                reader.fault(format!("expected a section, such as \"[blocks]\", not {found}{hint}"))
            })?;
            if sections.contains(&section) {
                return Err(reader.fault(twice));
            }
            sections.push(section);
            match section {
                Section::Tune => {
                    room.tune = file_name(&mut reader, "the tune's name")?;
                    room.tune_line = reader.line();
                    room.tune_length = reader.fraction("the tune's length", 0..=10_000_000)?;
                }
                Section::Layer(kind) => room.layers[kind as usize] = layer(&mut reader, kind)?,
                Section::Background => {
                    room.background = file_name(&mut reader, "the background's name")?;
                    room.background_line = reader.line();
                }
                Section::Edges => {}
                Section::Tactics => tactics = terrain::read_tactics(&mut reader)?,
            }
        }
        for (number, wits, line) in tactics {
            let baddy = room.layers[Kind::Baddy as usize].things.get_mut(number - 1);
            let missing = || TextError::new(file, line, format!("the room has no baddy {number}"));
            baddy.ok_or_else(missing)?.wits = wits;
        }
        let name = reader.comments.iter().find_map(|(_, comment)| {
            let (mark, name) = comment.split_at_checked(NAME_MARK.len())?;
            mark.eq_ignore_ascii_case(NAME_MARK).then_some(name.trim())
        });
        let name: String = name.unwrap_or_default().chars().take(NAME_LENGTH).collect();
        Ok(Room { name: name.trim_end().into(), ..room })
    }

    pub fn things(&self, kind: Kind) -> &[Thing] {
        &self.layers[kind as usize].things
    }

    /// The cash that its coins and its killable baddies hold, in hundredths.
    pub fn cash(&self) -> i64 {
        let of = |kind| self.things(kind).iter().map(move |thing| i64::from(thing.cash(kind)));
        of(Kind::Coin).chain(of(Kind::Baddy)).sum()
    }

    /// Whether a baddy in it gives cash for ever.
    pub fn has_endless_cash(&self) -> bool {
        let gives =
            |it: &Thing| it.habits.touch == Touch::Cash && it.value < 0 && !it.habits.killable;
        self.things(Kind::Baddy).iter().any(gives)
    }

    fn write_layer(&self, f: &mut fmt::Formatter, heading: &str, kind: Kind) -> fmt::Result {
        let Layer { sources, things } = &self.layers[kind as usize];
        write!(f, "\"{heading}\"\r\n{}\r\n", sources.len())?;
        sources
            .iter()
            .try_for_each(|source| write!(f, "\"{}\",{}\r\n", source.name, source.slot))?;
        write!(f, "{}\r\n", things.len())?;
        for thing @ &Thing { x, y, slot, value, habits, .. } in things {
            let Habits { shoot, extra_frames, bounds: [left, top, right, bottom], delay, .. } =
                habits;
            let (movement, killable) = (habits.movement as i32 + 1, -i32::from(habits.killable));
            let (touch, speed) = (habits.touch as i32, hundredths(habits.speed));
            match kind {
                Kind::Block => write!(f, "{x},{y},{slot}\r\n"),
                Kind::Coin | Kind::Energy => write!(f, "{x},{y},{slot},{value}\r\n"),
                Kind::Terrain => terrain::write_piece(f, thing),
                Kind::Baddy => write!(
                    f,
                    "{x},{y},{movement},{value},{killable},{shoot},{slot},{extra_frames},\
                     {left},{top},{right},{bottom},{touch},{delay},{speed}\r\n"
                ),
            }?;
        }
        Ok(())
    }
}

/// The text of its file, laid out like the manual's example.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("\"[midi]\"")?;
        if !self.name.is_empty() {
            write!(f, " '{NAME_MARK} {}", self.name)?;
        }
        write!(f, "\r\n\"{}\",{}\r\n", self.tune, hundredths(self.tune_length))?;
        self.write_layer(f, "[blocks]", Kind::Block)?;
        self.write_layer(f, "[coins]", Kind::Coin)?;
        self.write_layer(f, "[energy]", Kind::Energy)?;
        write!(f, "\"[backround]\"\r\n\"{}\"\r\n\"[edges]\"\r\n", self.background)?;
        for (side, exits) in Side::ALL.iter().zip(&self.exits) {
            write!(f, "\"{}\"\r\n{}\r\n", side.name(), exits.len())?;
            exits.iter().try_for_each(|exit| write!(f, "{},{}\r\n", exit.from, exit.to))?;
        }
        self.write_layer(f, "[bad]", Kind::Baddy)?;
        if self.layers[Kind::Terrain as usize] != Layer::default() {
            self.write_layer(f, "[terrain]", Kind::Terrain)?;
        }
        terrain::write_tactics(f, self.things(Kind::Baddy))
    }
}
