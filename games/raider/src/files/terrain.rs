//! The two sections that we add to the manual's room: `[terrain]` and `[tactics]`.

use std::fmt;
use std::ops::RangeInclusive;

use vhw::text::TextError;
use vhw_shell::settings::named;

use super::episode::{MAX_ENERGY, QUOTA};
use super::reader::Reader;
use super::room::{COORDINATE, EXTRA_FRAMES, MAX_COUNT, SLOT, Thing};

/// The colours of key.
pub const KEYS: usize = 3;
/// The side of the largest picture of scenery.
pub const SCENERY_SIZE: i32 = 200;
/// The side of the largest frame in a room that has a boss.
pub const BOSS_SIZE: i32 = 64;
/// The ticks for which a frame of terrain shows.
const DELAY: i32 = 4;

/// What a piece of terrain does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Scenery,
    Ladder,
    Ledge,
    Crumbling,
    Lift,
    Blinking,
    Conveyor,
    Ice,
    Spring,
    Water,
    Draught,
    Spikes,
    Lava,
    Jet,
    Key,
    Door,
    Toll,
    Switch,
    Gate,
    Bridge,
    Secret,
}

/// The name and the range of a number that a role needs.
pub type Setting = (&'static str, RangeInclusive<i32>);

const HARM: Setting = ("harm", 1..=MAX_ENERGY);
const COLOUR: Setting = ("colour", 1..=KEYS as i32);
const CIRCUIT: Setting = ("circuit", 1..=99);
const ON: Setting = ("ticks on", 1..=9999);
const OFF: Setting = ("ticks off", 1..=9999);
const START: Setting = ("ticks ahead", 0..=9999);

impl Role {
    #[rustfmt::skip]
    pub const ALL: [Role; 21] = {
        use Role::*;
        [Scenery, Ladder, Ledge, Crumbling, Lift, Blinking, Conveyor, Ice, Spring, Water, Draught,
         Spikes, Lava, Jet, Key, Door, Toll, Switch, Gate, Bridge, Secret]
    };

    /// Its word in a room file, and the settings that follow that.
    pub fn syntax(self) -> (&'static str, &'static [Setting]) {
        match self {
            Role::Scenery => ("scenery", &[]),
            Role::Ladder => ("ladder", &[]),
            Role::Ledge => ("ledge", &[]),
            Role::Crumbling => ("crumbling", &[]),
            Role::Lift => (
                "lift",
                &[("way across", COORDINATE), ("way down", COORDINATE), ("ticks", 1..=9999)],
            ),
            Role::Blinking => ("blinking", &[ON, OFF, START]),
            Role::Conveyor => ("conveyor", &[("speed", -6..=6)]),
            Role::Ice => ("ice", &[]),
            Role::Spring => ("spring", &[]),
            Role::Water => ("water", &[]),
            Role::Draught => ("draught", &[]),
            Role::Spikes => ("spikes", &[HARM]),
            Role::Lava => ("lava", &[HARM]),
            Role::Jet => ("jet", &[ON, OFF, START, HARM]),
            Role::Key => ("key", &[COLOUR]),
            Role::Door => ("door", &[COLOUR]),
            Role::Toll => ("toll", &[("cash", QUOTA)]),
            Role::Switch => ("switch", &[CIRCUIT, ("ticks", 0..=9999)]),
            Role::Gate => ("gate", &[CIRCUIT]),
            Role::Bridge => ("bridge", &[CIRCUIT]),
            Role::Secret => ("secret", &[]),
        }
    }
}

/// The fields that only terrain has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub role: Role,
    /// The squares that it fills, across and down.
    pub span: [i32; 2],
    /// As [`Role::syntax`] lists them. The rest are 0.
    pub settings: [i32; 4],
}

impl Default for Piece {
    fn default() -> Piece {
        Piece { role: Role::default(), span: [1, 1], settings: [0; 4] }
    }
}

/// How a baddy answers the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactic {
    /// It takes no notice, as in the manual.
    #[default]
    Patrol,
    Chase,
    Pounce,
    Shoot,
    Boss,
}

impl Tactic {
    pub const ALL: [Tactic; 5] =
        [Tactic::Patrol, Tactic::Chase, Tactic::Pounce, Tactic::Shoot, Tactic::Boss];

    pub fn name(self) -> &'static str {
        ["patrol", "chase", "pounce", "shoot", "boss"][self as usize]
    }
}

/// What `[tactics]` adds to a baddy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wits {
    pub tactic: Tactic,
    /// The pellets that it survives.
    pub armour: i32,
    /// The cash that killing it gives, in hundredths.
    pub bounty: i32,
}

pub(super) fn read_piece(reader: &mut Reader, which: &str) -> Result<Thing, TextError> {
    let of = |field: &str| format!("the {field} of {which}");
    let (x, y) = (reader.whole(&of("x"), COORDINATE)?, reader.whole(&of("y"), COORDINATE)?);
    let mut thing = Thing { x, y, line: reader.line(), ..Thing::default() };
    thing.piece.span = [reader.whole(&of("width"), 1..=16)?, reader.whole(&of("height"), 1..=10)?];
    thing.slot = reader.whole(&of("start frame"), SLOT)?;
    thing.habits.extra_frames = reader.whole(&of("number of frames less one"), EXTRA_FRAMES)?;
    thing.habits.delay = DELAY;
    let word = reader.text(&of("role"))?;
    let role = named(&Role::ALL, |role| role.syntax().0, &word);
    thing.piece.role = role.map_err(|cause| reader.fault(cause))?;
    for (setting, (name, range)) in thing.piece.settings.iter_mut().zip(thing.piece.role.syntax().1)
    {
        *setting = reader.whole(&of(name), range.clone())?;
    }
    Ok(thing)
}

pub(super) fn write_piece(f: &mut fmt::Formatter, thing: &Thing) -> fmt::Result {
    let Piece { role, span: [across, down], settings } = thing.piece;
    let (Thing { x, y, slot, habits, .. }, (word, wanted)) = (thing, role.syntax());
    write!(f, "{x},{y},{across},{down},{slot},{},{word}", habits.extra_frames)?;
    settings[..wanted.len()].iter().try_for_each(|setting| write!(f, ",{setting}"))?;
    f.write_str("\r\n")
}

/// Each baddy's number, counted from 1, with its wits and the line that gives them.
pub(super) fn read_tactics(reader: &mut Reader) -> Result<Vec<(usize, Wits, usize)>, TextError> {
    let count = reader.whole("the number of tactics", 0..=MAX_COUNT)?;
    let tactic = |number| {
        let which = format!("tactic {number} of {count}");
        reader.record(4, &which);
        let baddy = reader.whole(&format!("the baddy of {which}"), 1..=MAX_COUNT)?;
        let word = reader.text(&format!("the name of {which}"))?;
        let tactic = named(&Tactic::ALL, Tactic::name, &word).map_err(|it| reader.fault(it))?;
        let armour = reader.whole(&format!("the hits of {which}"), 1..=999)? - 1;
        let bounty = reader.whole(&format!("the bounty of {which}"), 0..=1_000_000)?;
        Ok((baddy as usize, Wits { tactic, armour, bounty }, reader.line().0))
    };
    (1..=count).map(tactic).collect()
}

/// Writes nothing for baddies that are all as the manual has them.
pub(super) fn write_tactics(f: &mut fmt::Formatter, baddies: &[Thing]) -> fmt::Result {
    let mut clever = (1..).zip(baddies).filter(|(_, baddy)| baddy.wits != Wits::default());
    match clever.clone().count() {
        0 => return Ok(()),
        count => write!(f, "\"[tactics]\"\r\n{count}\r\n")?,
    }
    clever.try_for_each(|(number, Thing { wits, .. })| {
        write!(f, "{number},{},{},{}\r\n", wits.tactic.name(), wits.armour + 1, wits.bounty)
    })
}
