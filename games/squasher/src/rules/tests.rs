use vhw::Rng;

use super::TICKS_A_SECOND;
use super::game::{Course, Event, Game, Outcome};
use super::level::{Level, room_for_bags};
use super::maze::Heading::{Down, Left, Right, Up};
use super::maze::{FAR, Grid, Maze, Square};
use super::monster::{Squasher, Squisher};
use super::skill::Skill;
use super::walker::{Man, STRIDE, Walker};
use crate::bot::Bot;
use crate::files::tests::shipped_course;

/// Skill 5 without its blunders.
const SURE: Skill = Skill { blunders: 0, ..Skill::ALL[4] };

fn at(x: i32, y: i32) -> Square {
    Square { x, y }
}

/// A maze that is solid but for the dots in these rows.
fn carved(rows: &[&str]) -> Maze {
    let mark = |at: Square| rows.get(at.y as usize)?.chars().nth(at.x as usize);
    Maze::from_fn(|square| mark(square) != Some('.'))
}

fn walk(man: &mut Man, maze: &Maze, tenths: u32) {
    (0..tenths).for_each(|_| man.walk(maze, STRIDE / 10));
}

/// Plays until the level ends, for at most five minutes.
fn bot_plays(game: &mut Game, events: &mut Vec<Event>) -> Option<Outcome> {
    let mut bot = Bot::default();
    (0..300 * TICKS_A_SECOND / 2).find_map(|_| {
        bot.steer(&mut game.level);
        game.tick(events).or_else(|| game.tick(events))
    })
}

#[test]
fn the_man_walks_until_a_wall_or_the_edge_stops_him() {
    let (maze, mut man) = (carved(&["....X."]), Man::at(at(1, 0)));
    for (heading, end) in [(Right, 3), (Up, 3), (Left, 0)] {
        man.steer(&maze, heading);
        walk(&mut man, &maze, 80);
        assert_eq!((man.walker.square, man.is_walking), (at(end, 0), false));
    }
}

#[test]
fn a_turn_is_taken_if_slightly_early_or_late_but_not_if_far_off() {
    let maze = carved(&["..........", "XXXXX.XXXX"]);
    for (tenths, end) in
        [(10, at(9, 0)), (30, at(5, 1)), (49, at(5, 1)), (52, at(5, 1)), (56, at(9, 0))]
    {
        let mut man = Man::at(at(0, 0));
        man.steer(&maze, Right);
        walk(&mut man, &maze, tenths);
        man.steer(&maze, Down);
        walk(&mut man, &maze, 100);
        assert_eq!(man.walker.square, end, "after {tenths} tenths");
    }
}

#[test]
fn a_held_key_takes_a_far_turning_and_outlasts_a_tap_of_another() {
    let maze = carved(&["..........", "XXXXX.XXXX", "XXXXX....."]);
    for (taps, held, end) in [([Right, Down], Down, at(5, 2)), ([Right, Up], Right, at(9, 0))] {
        let mut man = Man::at(at(0, 0));
        taps.into_iter().for_each(|heading| man.steer(&maze, heading));
        for _ in 0..120 {
            man.hold(&maze, &[held]);
            walk(&mut man, &maze, 1);
        }
        assert_eq!(man.walker.square, end);
    }
}

#[test]
fn he_turns_back_at_once_and_stops_on_a_square() {
    let (maze, mut man) = (carved(&[".........."]), Man::at(at(4, 0)));
    man.steer(&maze, Right);
    walk(&mut man, &maze, 7);
    man.steer(&maze, Left);
    walk(&mut man, &maze, 2);
    assert_eq!((man.walker.position(10, 10), man.walker.faces_left), ((45, 0), true));
    man.stop();
    walk(&mut man, &maze, 50);
    assert_eq!(man.walker.position(10, 10), (40, 0));
}

#[test]
fn every_bag_and_dot_can_be_reached_and_no_monster_starts_near() {
    let mut rng = Rng::new(1);
    for round in 0..400 {
        let mut walls = Grid::filled(false);
        Square::all().for_each(|square| walls[square] = rng.chance(round % 80, 100));
        let maze = Maze::from_fn(|square| walls[square]);
        let bags = room_for_bags(&maze).min(if round % 2 == 0 { 6 } else { 60 });
        if bags == 0 {
            continue;
        }
        let level = Level::new(&maze, bags, &mut rng);
        let start = level.man.walker.square;
        let steps = level.maze.distances(start);
        assert_eq!(Square::all().filter(|square| level.bags.contains(square)).count(), bags);
        for square in Square::all().filter(|&at| level.dots[at] || level.bags.contains(&at)) {
            assert!((1..FAR).contains(&steps[square]));
        }
        for monster in level.monsters() {
            assert!(monster.square.gap(start) >= 3 && steps[monster.square] != FAR);
        }
    }
}

#[test]
fn levels_are_random_mazes_with_a_random_number_of_holes() {
    let course = shipped_course();
    let (mut used, mut hole_counts) = (vec![false; course.mazes.len()], Vec::new());
    for seed in 0..20 {
        let (mut game, mut last) = (Game::new(&course, SURE, seed), None);
        for number in 1..=course.levels {
            let level = &game.level;
            let is_source =
                |maze: &Maze| Square::all().all(|at| !maze.is_open(at) || level.maze.is_open(at));
            let source = course.mazes.iter().position(is_source).unwrap();
            let is_hole = |&at: &Square| level.maze.is_open(at) != course.mazes[source].is_open(at);
            hole_counts.push(Square::all().filter(is_hole).count());
            assert!(level.monsters().iter().all(|it| it.square.gap(level.man.walker.square) > 15));
            assert_ne!(last.replace(source), Some(source));
            used[source] = true;
            assert_eq!((game.number, game.next_level()), (number, number < course.levels));
        }
    }
    assert!(!used.contains(&false));
    assert_eq!((hole_counts.iter().min(), hole_counts.iter().max()), (Some(&10), Some(&24)));
}

#[test]
fn dots_score_once_and_bags_500_to_1000_and_the_last_bag_clears_the_level() {
    let (course, mut worths) = (Course { bags: 30, ..shipped_course() }, Vec::new());
    for seed in 0..6 {
        let (mut game, mut events) = (Game::new(&course, Skill::ALL[0], seed), Vec::new());
        let dots = |level: &Level| Square::all().filter(|&at| level.dots[at]).count() as u32;
        let before = dots(&game.level);
        let outcome = bot_plays(&mut game, &mut events);
        let worth =
            |event: &Event| if let Event::Bag(_, worth) = event { Some(*worth) } else { None };
        let bags: Vec<u32> = events.iter().filter_map(worth).collect();
        assert_eq!(game.score, 10 * (before - dots(&game.level)) + bags.iter().sum::<u32>());
        assert_eq!(outcome == Some(Outcome::Cleared), bags.len() == 30);
        worths.extend(bags);
    }
    assert_eq!((worths.iter().min(), worths.iter().max()), (Some(&500), Some(&1000)));
}

#[test]
fn either_monster_ends_the_game_and_cannot_be_run_through() {
    let course = shipped_course();
    for (lairs, outcome) in [([20, 38], Outcome::Squashed), ([38, 20], Outcome::Squished)] {
        let mut game = Game::new(&course, Skill::ALL[8], 0);
        let level = &mut game.level;
        (level.maze, level.man, level.bags) =
            (carved(&[&".".repeat(39)]), Man::at(at(0, 0)), vec![at(37, 0)]);
        [level.squasher.walker, level.squisher.walker] = lairs.map(|x| Walker::at(at(x, 0)));
        level.man.steer(&level.maze, Right);
        assert_eq!((0..999).find_map(|_| game.tick(&mut Vec::new())), Some(outcome));
    }
}

#[test]
fn the_squasher_goes_round_a_short_wall_and_through_a_long_one() {
    for (length, is_breached) in [(1, false), (12, true)] {
        let (open, wall) = (".".repeat(length + 1), "X".repeat(length) + ".");
        let (mut maze, man) = (carved(&[&open, &wall, &open]), Man::at(at(0, 2)));
        let mut squasher = Squasher { walker: Walker::at(at(0, 0)), hammering: None };
        let mut events = Vec::new();
        let arrives = (0..400).any(|_| {
            events.extend(squasher.hunt(&mut maze, &man, &SURE, &mut Rng::new(0)));
            squasher.walker.square == at(0, 2)
        });
        assert_eq!((arrives, maze.is_open(at(0, 1))), (true, is_breached));
        assert_eq!(events.first() == Some(&Event::Blow(at(0, 1))), is_breached);
    }
}

#[test]
fn the_hammer_is_no_rarity_in_the_shipped_mazes() {
    let course = shipped_course();
    let has_breach = |&seed: &u64| {
        let mut events = Vec::new();
        bot_plays(&mut Game::new(&course, Skill::ALL[seed as usize % 5], seed), &mut events);
        events.iter().any(|event| matches!(event, Event::Breach(_)))
    };
    let levels = (0..30).filter(has_breach).count();
    assert!(levels >= 10, "{levels}");
}

#[test]
fn the_squisher_heads_the_man_off_and_charges_only_when_it_sees_him() {
    let first_move = |maze: &Maze, man: &Man| {
        let mut squisher = Squisher { walker: Walker::at(at(10, 0)), is_charging: false };
        let event = squisher.hunt(maze, man, &SURE, &mut Rng::new(0));
        (squisher.walker.heading, event)
    };
    let open = ".".repeat(39);
    let maze = carved(&[&open, "", "", "", "", "", "", "", &open]);
    for heading in [Left, Right] {
        let mut man = Man::at(at(10, 8));
        man.steer(&maze, heading);
        assert_eq!(first_move(&maze, &man), (heading, None));
    }
    assert_eq!(first_move(&maze, &Man::at(at(17, 0))), (Right, Some(Event::Charge)));
    assert_eq!(first_move(&maze, &Man::at(at(18, 0))), (Right, None));
    assert_eq!(first_move(&carved(&["............X..."]), &Man::at(at(14, 0))), (Right, None));
}

#[test]
fn each_skill_is_fiercer_than_the_last_in_every_way() {
    for pair in Skill::ALL.windows(2) {
        let (easy, hard) = (pair[0], pair[1]);
        assert!(easy.pace < hard.pace && easy.sight < hard.sight);
        assert!(easy.squasher < hard.squasher && easy.squisher < hard.squisher);
        assert!(easy.blunders > hard.blunders && easy.hammering > hard.hammering);
    }
}

/// How many of `games` whole games the bot wins.
fn wins(skill: Skill, games: u64) -> usize {
    let course = shipped_course();
    let is_won = |&seed: &u64| {
        let mut game = Game::new(&course, skill, seed);
        while bot_plays(&mut game, &mut Vec::new()) == Some(Outcome::Cleared) {
            if !game.next_level() {
                return true;
            }
        }
        false
    };
    (0..games).filter(is_won).count()
}

#[test]
fn the_first_skill_is_gentle_and_the_ninth_fierce() {
    assert!(wins(Skill::ALL[0], 10) >= 8 && wins(Skill::ALL[8], 10) <= 1);
}

/// The median time for which a man who stands still lasts, in tenths of a second.
fn respite(skill: Skill, games: u64) -> u32 {
    let course = shipped_course();
    let ticks = |seed| {
        let mut game = Game::new(&course, skill, seed);
        (0..120 * TICKS_A_SECOND).take_while(|_| game.tick(&mut Vec::new()).is_none()).count()
    };
    let mut times: Vec<usize> = (0..games).map(ticks).collect();
    times.sort();
    times[times.len() / 2] as u32 * 10 / TICKS_A_SECOND
}

#[test]
fn each_skill_hunts_down_an_idle_man_sooner() {
    let times = Skill::ALL.map(|skill| respite(skill, 101));
    println!("{times:?} tenths of a second");
    assert!(times.is_sorted_by(|easy, hard| easy > hard) && times[0] > 3 * times[8]);
}

#[test]
#[ignore = "measures the table in docs/squasher.md"]
fn the_bot_masters_six_skills_and_wins_less_at_each_of_the_rest() {
    let wins = Skill::ALL.map(|skill| wins(skill, 50));
    println!("{wins:?} of 50");
    assert!(wins[..6].iter().all(|&wins| wins >= 40) && wins[5..].is_sorted_by(|a, b| a > b));
}
