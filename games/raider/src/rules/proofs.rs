//! What is proved of the shipped episodes. The slow searches write the demos, and the quick tests
//! replay them.

use vhw::host::{MemoryDisk, Rig};
use vhw::{Adapter, Boot, Bus, Rng, Spec};

use super::route::{leave, prizes, take_a_prize};
use super::{Cheat, Controls, Difficulty, Ending, Game};
use crate::files::demo::Demo;
use crate::files::room::Side;
use crate::world::World;

/// For each episode, the sides by which to leave each room in turn.
const TOURS: [&str; 3] = [
    "rrrrdlllldrrrrdllll",
    "rrrrrrrrrrrdllllllllllldrrrrrrrrrrr",
    "rrrrrulllllurrrrrulllllurrrrrulllll",
];

pub fn shipped(number: usize) -> (World, Option<Demo>) {
    let spec = Spec::new(Adapter::Vga, Bus::Pci);
    let mut pc = Rig::with_files(spec, Boot::default(), vhw_data::RAIDER, MemoryDisk::default());
    let file = format!("EPISODE{number}.DAT");
    let contents = pc.read_file(&file).unwrap();
    let world = World::read(&mut pc, &file, &contents).unwrap();
    let demo = Demo::load(&mut pc, &world.episode).unwrap();
    (world, demo)
}

fn tour(number: usize) -> impl DoubleEndedIterator<Item = Side> {
    let side = |letter| Side::ALL.into_iter().find(|side| side.name().starts_with(letter));
    TOURS[number - 1].chars().filter_map(side)
}

fn clear_room(game: &mut Game) -> Vec<Controls> {
    let mut keys = Vec::new();
    while !prizes(game).is_empty() && game.ending().is_none() {
        let Some(more) = take_a_prize(game, &mut || {}) else {
            let (place, (x, y)) = (game.progress.place, (game.hero.x, game.hero.y));
            panic!("in room {place}, from {x},{y}, these cannot be reached: {:?}", prizes(game));
        };
        keys.extend(more);
    }
    keys
}

fn go(game: &mut Game, side: Side) -> Vec<Controls> {
    let place = game.progress.place;
    leave(game, side, &mut || {})
        .unwrap_or_else(|| panic!("no way {} from room {place}", side.name()))
}

#[test]
#[ignore = "a search of some minutes, which rewrites the demos in data/raider"]
#[allow(clippy::disallowed_methods)]
fn each_episode_is_won_on_hard_and_can_be_walked_back_to_its_start() {
    for number in 1..=TOURS.len() {
        let (world, _) = shipped(number);
        let mut game = Game::new(&world, Difficulty::Hard);
        // No key can be read in time for the first frame.
        let mut keys = vec![Controls::default(); 30];
        keys.iter().for_each(|&controls| _ = game.tick(controls));
        keys.extend(clear_room(&mut game));
        let mut taken = Vec::new();
        for side in tour(number) {
            if game.ending().is_none() {
                keys.extend(go(&mut game, side));
                keys.extend(clear_room(&mut game));
                taken.push(side);
            }
        }
        assert_eq!(game.ending(), Some(Ending::Won));
        let file = Demo::file(&world.episode).replace('\\', "/");
        let demo = Demo { difficulty: Difficulty::Hard, keys }.to_string();
        std::fs::write(format!("{}/../../data/raider/{file}", env!("CARGO_MANIFEST_DIR")), demo)
            .unwrap();

        let mut endless = world.clone();
        endless.episode.quota = i32::MAX;
        let mut game = Game::resume(&endless, game.save());
        game.cheat(Cheat::Tough);
        for side in tour(number).skip(taken.len()) {
            go(&mut game, side);
            clear_room(&mut game);
        }
        tour(number).rev().for_each(|side| _ = go(&mut game, side.opposite()));
    }
}

#[test]
fn each_demo_wins_on_hard_and_the_later_episodes_take_ten_minutes() {
    for number in 1..=TOURS.len() {
        let (world, demo) = shipped(number);
        let (demo, mut game) = (demo.unwrap(), Game::new(&world, Difficulty::Hard));
        demo.keys.iter().for_each(|&controls| _ = game.tick(controls));
        assert_eq!((demo.difficulty, game.ending()), (Difficulty::Hard, Some(Ending::Won)));
        println!(
            "episode {number}: {} s, {} energy",
            game.progress.seconds(),
            game.progress.energy
        );
        if number > 1 {
            assert_eq!(game.progress.rooms_visited(), 36);
            assert!(game.progress.seconds() > 600, "{} s", game.progress.seconds());
        }
    }
}

#[test]
fn five_minutes_of_random_keys_rarely_pass_the_fourth_room_of_the_later_episodes() {
    for number in 2..=TOURS.len() {
        let (world, _) = shipped(number);
        let rooms = |seed| {
            let (mut game, mut rng) = (Game::new(&world, Difficulty::Normal), Rng::new(seed));
            while game.ending().is_none() && game.progress.seconds() < 300 {
                let (run, climb) = ([-1, 0, 1, 1][rng.below(4) as usize], rng.between(-1, 1));
                let controls =
                    Controls { run, climb, jump: rng.chance(1, 2), shoot: rng.chance(1, 2) };
                (0..rng.between(4, 40)).for_each(|_| _ = game.tick(controls));
            }
            game.progress.rooms_visited()
        };
        let reached: Vec<usize> = (0..20).map(rooms).collect();
        println!("episode {number}: {reached:?}");
        assert!(reached.iter().filter(|&&rooms| rooms > 4).count() <= 2, "{reached:?}");
    }
}
