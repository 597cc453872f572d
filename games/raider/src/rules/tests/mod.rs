mod additions;

use super::*;
use crate::files::pictures::Pictures;
use crate::files::room::{Kind, Movement, Touch};
use crate::files::save::Save;
use crate::files::{Episode, Place, Room};
use crate::world::{Level, World};

const RIGHT: Controls = Controls { run: 1, climb: 0, jump: false, shoot: false };
const LEFT: Controls = Controls { run: -1, ..RIGHT };
const STILL: Controls = Controls { run: 0, ..RIGHT };
const JUMP: Controls = Controls { jump: true, ..STILL };
const SHOOT: Controls = Controls { shoot: true, ..STILL };
const SIDE_DOORS: &str = "[edges],left,1,170,180,right,1,170,180";

/// A map of 2x2 with a quota of 10. The hero starts with 100 energy at the foot of room 1-2.
fn world(rooms: &[(Place, &str)]) -> World {
    let episode = Episode::parse("", b"1.11,2,2,100,180,100,10,0,0,0,0,0,1,2,a,b,c").unwrap();
    let level =
        |text: &str| Level::new(Room::parse("", text.as_bytes()).unwrap(), Pictures::default());
    World {
        levels: rooms.iter().map(|&(place, text)| (place, level(text))).collect(),
        ..World::new("", episode)
    }
}

fn one_room(text: &str) -> World {
    world(&[(Place(1, 2), text)])
}

fn blocks(places: &[(i32, i32)]) -> String {
    let lines: String = places.iter().map(|(x, y)| format!(",{x},{y},1")).collect();
    format!("[blocks],1,b,1,{}{lines}", places.len())
}

/// A room with a still baddy on the floor to the hero's right.
fn with_baddy(value: i32, killable: i32, touch: i32) -> World {
    one_room(&format!("[bad],0,1, 150,168,5,{value},{killable},0,1,0,0,0,0,0,{touch},3,1"))
}

fn play(game: &mut Game, controls: Controls, frames: u32) -> Vec<Event> {
    (0..frames).flat_map(|_| game.tick(controls)).collect()
}

/// A game that has stood still until baddies can hurt.
fn settled(world: &World) -> Game<'_> {
    let mut game = Game::new(world, Difficulty::Normal);
    play(&mut game, STILL, 40);
    game
}

#[test]
fn a_held_jump_clears_three_blocks_and_a_tap_clears_one() {
    let world = one_room("[edges]");
    let height = |held: u32| {
        let mut game = settled(&world);
        let heights = (0..60).map(|frame| {
            game.tick(if frame < held { JUMP } else { STILL });
            180 - game.hero.y
        });
        heights.max().unwrap()
    };
    assert!((62..80).contains(&height(60)) && (20..40).contains(&height(3)), "{}", height(3));
}

#[test]
fn a_jump_a_little_late_or_a_little_early_still_works() {
    let mut world = one_room(&blocks(&[(100, 100)]));
    world.episode.start_y = 80;
    for (late, works) in [(4, true), (12, false)] {
        let mut game = settled(&world);
        while game.hero.on_ground {
            game.tick(RIGHT);
        }
        play(&mut game, RIGHT, late);
        assert_eq!(game.tick(JUMP).contains(&Event::Jumped), works);
    }
    for (height, works) in [(15, true), (60, false)] {
        let mut game = settled(&world);
        while game.hero.y < 180 - height {
            game.tick(RIGHT);
        }
        assert_eq!(play(&mut game, JUMP, 40).contains(&Event::Jumped), works);
    }
}

#[test]
fn he_fits_a_gap_of_twenty_pixels_either_way() {
    let corridor = one_room(&blocks(&[(140, 160), (160, 160)]));
    let mut game = settled(&corridor);
    play(&mut game, RIGHT, 70);
    assert!(game.hero.x > 180);
    let shaft = one_room(&blocks(&[(80, 140), (120, 140)]));
    let mut game = settled(&shaft);
    play(&mut game, JUMP, 25);
    assert!(game.hero.y < 125);
}

#[test]
fn an_edge_is_solid_without_an_exit_in_range_and_a_room_beyond() {
    let cases = [
        ("180,190", true, true),
        ("0,180", true, true),
        ("0,179", true, false),
        ("0,180", false, false),
    ];
    for (range, beyond, passes) in cases {
        let room = format!("[edges],right,1,{range}");
        let world =
            world(&[(Place(1, 2), &*room), (Place(2, 2), "[edges]")][..1 + usize::from(beyond)]);
        let mut game = settled(&world);
        play(&mut game, RIGHT, 150);
        assert_eq!(
            (game.progress.place == Place(2, 2), game.hero.x == 300),
            (passes, !passes),
            "{range}"
        );
    }
}

#[test]
fn coming_up_through_a_floor_gives_a_hop_that_reaches_it() {
    let below = format!("{},[edges],up,1,100,100", blocks(&[(100, 60)]));
    let above = format!("{},[edges],down,1,96,104", blocks(&[(80, 180), (120, 180), (140, 180)]));
    let mut world = world(&[(Place(1, 2), &below), (Place(1, 1), &above)]);
    world.episode.start_y = 40;
    let mut game = settled(&world);
    while !game.tick(JUMP).contains(&Event::Entered) {
        assert!(game.room_frames < 100);
    }
    play(&mut game, RIGHT, 28);
    play(&mut game, STILL, 40);
    assert_eq!((game.progress.place, game.hero.y), (Place(1, 1), 160));
}

#[test]
fn a_start_inside_a_block_moves_him_out_of_it() {
    let world = one_room(&blocks(&[(80, 180), (100, 180), (120, 180)]));
    assert_eq!(Game::new(&world, Difficulty::Normal).save().at, (100, 160));
}

#[test]
fn rooms_and_saves_remember_what_was_taken_and_killed() {
    let first = format!(
        "{SIDE_DOORS},[coins],1,c,1,2,130,185,1,250,0,0,1,5,[energy],1,e,1,1,150,180,1,300,\
         [bad],0,1,200,168,5,10,-1,0,1,0,0,0,0,0,0,3,1"
    );
    let world = world(&[(Place(1, 2), &first), (Place(2, 2), SIDE_DOORS)]);
    let mut game = settled(&world);
    play(&mut game, RIGHT, 200);
    assert_eq!(
        (game.progress.place, game.progress.cash, game.progress.energy),
        (Place(2, 2), 250, 290)
    );
    let save = Save::parse("", &game.save().encode()).unwrap();
    for mut game in [game, Game::resume(&world, save)] {
        play(&mut game, LEFT, 150);
        assert_eq!(
            (game.progress.place, game.progress.cash, game.progress.cheated),
            (Place(1, 2), 250, false)
        );
        assert_eq!((&game.items[..], game.baddies.len()), (&[(Kind::Coin, 1)][..], 0));
    }
}

#[test]
fn a_positive_value_takes_and_a_negative_one_gives_energy_or_cash_by_type() {
    for (value, touch, energy, cash) in [
        (30, 0, 70, 50),
        (-30, 0, 130, 50),
        (30, 1, 100, 20),
        (-30, 1, 100, 80),
        (30, 2, 70, 50),
        (90, 1, 100, 0),
    ] {
        let world = with_baddy(value, -1, touch);
        let mut game = settled(&world);
        game.progress.cash = 50;
        play(&mut game, RIGHT, 100);
        assert_eq!(
            (game.progress.energy, game.progress.cash, game.baddies.len()),
            (energy, cash, 0)
        );
    }
}

#[test]
fn only_type_two_is_slow_to_walk_through() {
    let reach = |touch| {
        let world = with_baddy(0, 0, touch);
        let mut game = settled(&world);
        play(&mut game, RIGHT, 80);
        game.hero.x
    };
    assert!(reach(0) == reach(1) && reach(2) < reach(0) - 40);
}

#[test]
fn a_friend_keeps_giving_up_to_300_and_a_fire_kills_a_second_at_a_time() {
    for (value, frames, energy) in [(-10, 90, 150), (-10, 900, 300), (40, 100, 20), (40, 200, 0)] {
        let world = with_baddy(value, 0, 2);
        let mut game = settled(&world);
        game.hero.x = 155;
        play(&mut game, STILL, frames);
        assert_eq!(
            (game.progress.energy, game.ending()),
            (energy, (energy == 0).then_some(Ending::Died))
        );
    }
}

#[test]
fn pellets_kill_only_the_killable_and_stop_at_blocks() {
    let after_shooting = |world: &World| {
        let mut game = settled(world);
        play(&mut game, SHOOT, 40);
        (game.baddies.len(), game.progress.shot, game.progress.cash)
    };
    assert_eq!(after_shooting(&with_baddy(30, -1, 0)), (0, 1, 0));
    assert_eq!(after_shooting(&with_baddy(30, 0, 0)), (1, 0, 0));
    assert_eq!(after_shooting(&with_baddy(-30, -1, 1)), (0, 0, 30));
    let sheltered =
        format!("{},[bad],0,1,150,168,5,9,-1,0,1,0,0,0,0,0,0,3,1", blocks(&[(125, 180)]));
    assert_eq!(after_shooting(&one_room(&sheltered)), (1, 0, 0));
}

#[test]
fn the_quota_is_in_whole_units_and_coins_in_hundredths() {
    let world = one_room("[cash],1,c,1,2,130,185,1,999,200,185,1,1");
    let mut game = settled(&world);
    play(&mut game, RIGHT, 30);
    assert_eq!((game.progress.cash, game.ending()), (999, None));
    play(&mut game, RIGHT, 40);
    assert_eq!(game.ending(), Some(Ending::Won));
}

/// Where a baddy that starts at (x, 50) is after each tick, within 40 to 60 both ways.
fn track(x: i32, movement: u8, speed: &str) -> Vec<(i32, i32)> {
    let text = format!("[bad],0,1,{x},50,{movement},0,0,0,1,0,40,40,60,60,0,3,{speed}");
    let thing = Room::parse("", text.as_bytes()).unwrap().things(Kind::Baddy)[0];
    let mut baddy = Baddy::new(0, &thing);
    let tick = |_| {
        (0..FRAMES_A_TICK).for_each(|_| baddy.tick(&thing, [0, 0], 100));
        baddy.corner()
    };
    (0..60).map(tick).collect()
}

#[test]
fn the_eight_movements_keep_to_their_boundaries() {
    let seen = [1, 2, 3, 4, 5, 6, 7, 8].map(|movement| {
        let track = track(50, movement, "2");
        assert!(track.iter().all(|(x, y)| (40..=60).contains(x) && (40..=60).contains(y)));
        (track[4], track[6])
    });
    let expected = [
        ((50, 40), (50, 57)),
        ((50, 60), (50, 43)),
        ((40, 50), (57, 50)),
        ((60, 50), (43, 50)),
        ((50, 50), (50, 50)),
        ((60, 60), (56, 56)),
        ((50, 60), (50, 56)),
        ((60, 50), (56, 50)),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn speeds_have_fractions_and_a_baddy_outside_its_boundaries_walks_in() {
    assert_eq!(["0.49", ".5", "1.25"].map(|speed| track(40, 4, speed)[7].0), [40, 44, 50]);
    assert_eq!([10, 90].map(|x| track(x, 8, "1")[29].0), [40, 60]);
}

#[test]
fn the_shipped_episode_uses_every_movement_and_type_and_has_cash_to_spare() {
    let world = proofs::shipped(1).0;
    let rooms = world.levels.values().map(|level| &level.room);
    let baddies: Vec<_> = rooms.clone().flat_map(|room| room.things(Kind::Baddy)).collect();
    assert!(
        Movement::ALL.iter().all(|&movement| baddies.iter().any(|b| b.habits.movement == movement))
    );
    assert!(Touch::ALL.iter().all(|&touch| baddies.iter().any(|b| b.habits.touch == touch)));
    let thefts = baddies.iter().filter(|b| b.habits.touch == Touch::Cash && b.value > 0);
    assert!(thefts.clone().all(|thief| thief.habits.killable));
    let spare =
        rooms.map(Room::cash).sum::<i64>() - thefts.map(|b| i64::from(b.value)).sum::<i64>();
    assert!(spare * 9 > i64::from(world.episode.quota) * 10, "{spare}");
    assert!(
        world.levels.values().all(|level| level
            .pictures
            .backdrop
            .picture
            .pixels()
            .iter()
            .all(|&c| c < 75))
    );
}
