//! `vhw check raider`: what an episode's files mean, and what is wrong with them.

use vhw::text::TextError;
use vhw::{Failure, Pc};
use vhw_music::{Effect, Song};
use vhw_shell::settings::Settings;

use crate::draw::{Art, money};
use crate::files::config::Config;
use crate::files::demo::Demo;
use crate::files::room::{Kind, Side};
use crate::files::save::{SLOTS, Save};
use crate::files::terrain::Role;
use crate::files::{Place, Room};
use crate::screens::SCORE_FILE;
use crate::sound::{DEATH_TUNE, EFFECT_FILES, ENDING_TUNE, TITLE_TUNE};
use crate::world::World;

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn summary(room: &Room) -> String {
    let names = ["blocks", "coins", "energy items", "baddies", "terrain pieces"];
    let kinds =
        Kind::ALL.into_iter().filter(|&it| it != Kind::Terrain || !room.things(it).is_empty());
    let count = |kind| counted(room.things(kind).len(), kind.name(), names[kind as usize]);
    let counts: Vec<String> = kinds.map(count).collect();
    let sides = Side::ALL.into_iter().filter(|&side| !room.exits[side as usize].is_empty());
    let sides: Vec<&str> = sides.map(Side::name).collect();
    let exits =
        if sides.is_empty() { "no exits".into() } else { format!("exits {}", sides.join(", ")) };
    let name = if room.name.is_empty() { String::new() } else { format!("\"{}\", ", room.name) };
    format!("{name}{}; {} in cash; {exits}", counts.join(", "), money(room.cash()))
}

fn dead_ends(world: &World, place: Place, room: &Room) -> Vec<String> {
    let file = world.episode.room_file(place);
    let dead_end = |side: Side| {
        let (exit, beyond) = (room.exits[side as usize].first()?, place.beyond(side));
        let cause = match world.episode.holds(beyond) {
            true => format!("{} is missing or unreadable", world.episode.room_file(beyond)),
            false => "that is the edge of the map".into(),
        };
        let cause = format!("the {} exit leads nowhere: {cause}", side.name());
        (!world.levels.contains_key(&beyond)).then(|| TextError::new(&file, exit.line.0, cause))
    };
    Side::ALL.into_iter().filter_map(dead_end).map(|fault| fault.to_string()).collect()
}

/// The rooms to which some chain of exits leads from the start.
fn connected(world: &World) -> Vec<Place> {
    let (mut places, mut next) = (vec![world.episode.start], 0);
    while let Some(&place) = places.get(next) {
        for side in Side::ALL {
            let open =
                world.levels.get(&place).is_some_and(|l| !l.room.exits[side as usize].is_empty());
            if open && !places.contains(&place.beyond(side)) {
                places.push(place.beyond(side));
            }
        }
        next += 1;
    }
    places
}

/// What does not stop the game, but is seldom meant.
fn oddities(pc: &mut Pc, world: &World) -> Vec<String> {
    let (connected, mut found, mut tunes) = (connected(world), Vec::new(), Vec::new());
    let (mut cash, mut endless) = (0, false);
    for (place, level) in &world.levels {
        let (file, room) = (world.episode.room_file(*place), &level.room);
        if connected.contains(place) {
            cash += room.cash();
        } else {
            found.push(format!("{file}: no exit leads here from the starting room"));
        }
        if !room.tune.is_empty() && !tunes.contains(&&room.tune) {
            tunes.push(&room.tune);
            let tune = world.episode.tune_file(pc, &room.tune);
            let error = Song::load(pc, &tune).err();
            found.extend(error.map(|e| format!("{file}, line {}: tune {e}", room.tune_line.0)));
        }
        for lock in room.things(Kind::Terrain) {
            let (opener, what) = match lock.piece.role {
                Role::Door => (Role::Key, "key has this door's colour"),
                Role::Gate | Role::Bridge => (Role::Switch, "switch has this circuit"),
                _ => continue,
            };
            let mut all = world.levels.values().flat_map(|level| level.room.things(Kind::Terrain));
            if !all
                .any(|it| it.piece.role == opener && it.piece.settings[0] == lock.piece.settings[0])
            {
                found.push(format!("{file}, line {}: no {what}", lock.line.0));
            }
        }
        endless |= room.has_endless_cash();
        for baddy in room.things(Kind::Baddy) {
            let frames = level.pictures.frames(Kind::Baddy, baddy).count() as i32;
            if (1..=baddy.habits.extra_frames).contains(&frames) {
                let (line, wanted) = (baddy.line.0, baddy.habits.extra_frames + 1);
                found.push(format!(
                    "{file}, line {line}: the packs fill {frames} of {wanted} frames"
                ));
            }
        }
    }
    if cash < world.episode.quota.into() && !endless {
        found.push(format!("the rooms hold only {}, which is less than the quota", money(cash)));
    }
    found
}

/// The faults in the files that belong to no episode, and in this one's saves.
fn other_faults(pc: &mut Pc, world: &World) -> Vec<String> {
    let mut faults: Vec<Option<Failure>> = vec![Art::load(pc).err(), Config::load(pc).err()];
    faults.push(Demo::load(pc, &world.episode).err());
    faults.push(SCORE_FILE.load(pc).err().map(Into::into));
    faults.extend(EFFECT_FILES.map(|file| Effect::load(pc, file).err().map(Into::into)));
    let tunes = [TITLE_TUNE, DEATH_TUNE, ENDING_TUNE];
    faults.extend(tunes.map(|file| Song::load(pc, file).err().map(Into::into)));
    // The manual lets the saves folder be anything, so one that cannot exist is no fault.
    if pc.read_file(&Save::file(world, 0)).is_err_and(|e| e.fault == vhw::FileFault::NotFound) {
        faults.extend(SLOTS.map(|slot| Save::load(pc, world, slot).err()));
    }
    faults.into_iter().flatten().map(|failure| failure.message).collect()
}

pub fn check(pc: &mut Pc) -> Result<(), Failure> {
    crate::world::episode_argument(pc)?;
    let (file, contents) = crate::world::episode_file(pc)?;
    let (world, mut faults) =
        World::survey(pc, &file, &contents?).map_err(|error| Failure::fault(error.message))?;
    let episode = &world.episode;
    pc.print(format_args!(
        "{}: {} on a map of {}x{}; starts in {} at {},{} with {} energy; {} wins",
        world.stem,
        counted(world.levels.len(), "room", "rooms"),
        episode.columns,
        episode.rows,
        episode.start,
        episode.start_x,
        episode.start_y,
        episode.energy,
        money(episode.quota.into()),
    ));
    for place in episode.places() {
        if let Some(level) = world.levels.get(&place) {
            pc.print(format_args!("{}: {}", episode.room_file(place), summary(&level.room)));
            faults.extend(dead_ends(&world, place, &level.room));
        }
    }
    faults.extend(other_faults(pc, &world));
    for oddity in oddities(pc, &world) {
        pc.warn(format_args!("warning: {oddity}"));
    }
    faults.iter().for_each(|fault| pc.warn(fault));
    match faults.len() {
        0 => Ok(()),
        count => Err(Failure::fault(format!("{} found", counted(count, "fault", "faults")))),
    }
}
