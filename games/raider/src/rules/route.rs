//! A search for the keys that get through the shipped episode. It proves that everything can be
//! reached, and writes the winning run that `tests/raider` replays.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use vhw::host::{MemoryDisk, Rig};
use vhw::{Adapter, Boot, Bus, Spec};
use vhw_host::testing::Scenario;

use super::{Controls, Ending, Game};
use crate::files::Place;
use crate::files::room::{Kind, Side, Touch};
use crate::world::World;

/// The frames for which each choice of keys is held.
const HOLD: usize = 4;
/// How many frames of detour are worth one point of energy.
const CAUTION: i32 = 12;

pub fn shipped() -> World {
    let spec = Spec::new(Adapter::Vga, Bus::Pci);
    let mut pc = Rig::with_files(spec, Boot::default(), vhw_data::RAIDER, MemoryDisk::default());
    World::load(&mut pc).unwrap()
}

/// Plays cheap keys that bring `distance`, in pixels, to 0 without leaving the room or ending the
/// game before then. Returns them, a frame at a time.
fn search(game: &mut Game, distance: impl Fn(&Game) -> i32) -> Option<Vec<Controls>> {
    let mut steps = vec![(Some(game.clone()), 0, Vec::new())];
    let (mut queue, mut costs) = (BinaryHeap::from([Reverse((0, 0, 0))]), BTreeMap::new());
    while let Some(Reverse((_, cost, at))) = queue.pop() {
        let from = steps[at].0.take()?;
        if distance(&from) == 0 {
            let trail = std::iter::successors(Some(at), |&at| (at > 0).then(|| steps[at].1));
            let mut keys: Vec<_> = trail.map(|at| steps[at].2.clone()).collect();
            keys.reverse();
            *game = from;
            return Some(keys.concat());
        }
        let may_jump = from.hero.on_ground || from.hero.jump_held && from.hero.speed.1 < 0;
        let choices = [(0, false), (1, false), (-1, false), (0, true), (1, true), (-1, true)];
        for &(run, jump) in &choices[..if may_jump { 6 } else { 3 }] {
            let (mut next, controls, mut keys) =
                (from.clone(), Controls { run, jump, shoot: true }, vec![]);
            while keys.len() < HOLD && next.ending().is_none() {
                next.tick(controls);
                keys.push(controls);
            }
            let (hero, left) = (next.hero, distance(&next));
            let cost =
                cost + HOLD as i32 + CAUTION * (from.progress.energy - next.progress.energy).max(0);
            // The height of a jump hangs on its exact speed.
            let rise = if jump { hero.speed.1 } else { hero.speed.1.div_euclid(360) };
            // Standing still for a while lets a baddy go by.
            let waited = if hero.on_ground {
                (next.room_frames - game.room_frames.min(next.room_frames)) / 4 % 40
            } else {
                0
            };
            let state =
                (hero.x / 5, hero.y / 5, hero.speed.0 / 150, rise, jump, hero.on_ground, waited);
            let goes_on = next.progress.place == game.progress.place && next.ending().is_none();
            if left == 0
                || goes_on && costs.get(&state).is_none_or(|&known| cost + CAUTION * 10 < known)
            {
                costs.insert(state, cost);
                queue.push(Reverse((cost + left, cost, steps.len())));
                steps.push((Some(next), at, keys));
            }
        }
    }
    None
}

/// Where the items and treasure chests that are still in the room are.
fn prizes(game: &Game) -> Vec<(i32, i32)> {
    let baddies = game.baddies.iter().map(|baddy| game.thing(Kind::Baddy, baddy.index));
    let chests = baddies.filter(|baddy| baddy.habits.touch == Touch::Cash && baddy.value < 0);
    let items = game.items.iter().map(|&(kind, index)| game.thing(kind, index));
    items.chain(chests).map(|thing| (thing.x, thing.y)).collect()
}

fn take_a_prize(game: &mut Game) -> Vec<Controls> {
    let (place, left) = (game.progress.place, prizes(game));
    let distance = |now: &Game| {
        let far =
            left.iter().map(|(x, y)| 1 + (x - now.hero.x).abs() + (y - now.hero.y).abs()).min();
        let is_safe =
            now.progress.place == place && now.hero.on_ground || now.ending() == Some(Ending::Won);
        if is_safe && prizes(now).len() < left.len() { 0 } else { far.unwrap() }
    };
    search(game, distance)
        .unwrap_or_else(|| panic!("in room {place}, these cannot be reached: {left:?}"))
}

fn go_to(game: &mut Game, place: Place) -> Vec<Controls> {
    let from = game.progress.place;
    let edge = |now: &Game| match (place.0 - from.0, place.1 - from.1) {
        (0, down) => 100 - down * (now.hero.y - 90),
        (across, _) => 160 - across * (now.hero.x - 150),
    };
    let distance = |now: &Game| if now.progress.place == place { 0 } else { edge(now).max(1) };
    search(game, distance).unwrap_or_else(|| panic!("no way from {from} to {place}"))
}

/// Every room, along each row of the map and back along the next, ending at the vault.
fn tour(world: &World) -> Vec<Place> {
    let mut places: Vec<Place> = world.episode.places().collect();
    places.sort_by_key(|&Place(column, row)| (row, if row % 2 == 1 { column } else { -column }));
    places
}

#[test]
#[ignore = "a search of some seconds"]
fn everything_can_be_taken_and_every_exit_used_both_ways() {
    let mut world = shipped();
    world.episode.quota = i32::MAX;
    let mut game = Game::new(&world);
    game.cheat(super::Cheat::Tough);
    for place in tour(&world) {
        go_to(&mut game, place);
        while !prizes(&game).is_empty() {
            take_a_prize(&mut game);
        }
        for side in Side::ALL {
            if !game.level.room.exits[side as usize].is_empty() {
                go_to(&mut game, place.beyond(side));
                go_to(&mut game, place);
            }
        }
    }
}

fn script(keys: &[Controls], first_frame: usize) -> String {
    let held = |c: Controls| {
        [("left", c.run < 0), ("right", c.run > 0), ("up", c.jump), ("lctrl", c.shoot)]
    };
    let mut text =
        "# Wins the shipped episode with seed 0, by way of every room.\n10 tap enter\n".to_owned();
    let mut before = held(Controls::default());
    for (frame, &controls) in (first_frame..).zip(keys.iter().chain([&Controls::default()])) {
        for (old, (key, down)) in
            std::mem::replace(&mut before, held(controls)).iter().zip(held(controls))
        {
            if old.1 != down {
                text += &format!("{frame} {} {key}\n", if down { "down" } else { "up" });
            }
        }
    }
    text
}

#[test]
#[ignore = "rewrites tests/raider/win.keys"]
#[allow(clippy::disallowed_methods)]
fn write_the_winning_run() {
    let world = shipped();
    let (mut game, tour) = (Game::new(&world), tour(&world));
    let mut keys = vec![Controls::default(); 30];
    keys.iter().for_each(|&controls| _ = game.tick(controls));
    for (visited, &place) in (1..).zip(&tour) {
        keys.extend(go_to(&mut game, place));
        // Taking everything would win before the last room.
        let share =
            world.episode.quota / 25 * visited + if visited == 20 { i32::MAX / 2 } else { 0 };
        let wants = |game: &Game| {
            let has_food = game.items.iter().any(|item| item.0 == Kind::Energy);
            game.progress.cash < share || has_food && game.progress.energy < 150
        };
        while !prizes(&game).is_empty() && wants(&game) && game.ending().is_none() {
            keys.extend(take_a_prize(&mut game));
        }
    }
    assert_eq!(game.ending(), Some(Ending::Won));

    let mut player = Scenario::new(&crate::PROGRAM).keys("10 tap enter").start();
    let is_dark = |pixels: &[u32]| pixels.iter().all(|pixel| pixel & 0xE0E0E0 == 0);
    player.frames(20);
    while !is_dark(&player.frames(1).picture().pixels) {}
    let melted = player.frame() as usize;
    let wins = |script: &String| {
        let disk = MemoryDisk::default();
        let scenario = Scenario::new(&crate::PROGRAM).disk(&disk).keys(script);
        scenario.start().frames((melted + keys.len() + 20) as u64).close();
        let scores = disk.get("RAIDER.SCO").unwrap_or_default();
        String::from_utf8(scores).unwrap().contains(&format!("EPISODE1 {} ", game.score()))
    };
    let script = (melted - 2..melted + 3).map(|first| script(&keys, first)).find(wins);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/raider/win.keys");
    std::fs::write(path, script.expect("the machine plays as the rules did")).unwrap();
}
