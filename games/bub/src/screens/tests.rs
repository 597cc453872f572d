//! The shipped levels, played by the bot and by chance.

use vhw::host::{Input, MemoryDisk, Rig};
use vhw::{Boot, Key, MILLISECOND, Nanos, Rng};

use super::media::{Console, open};
use super::scores::Progress;
use super::solo::Round;
use crate::PROGRAM;
use crate::bot::{Bot, Skill, choose};
use crate::levels::{Level, shipped};
use crate::options::Options;
use crate::rules::{Aim, Board, Controls, Ending, Flight, Play};

/// 800 dots by 525 lines at 25.175 MHz.
const FRAME: Nanos = 16_683_217;

/// The bot's keys in each frame of a try, and how it ended.
fn bot_try(level: &Level, seed: u64) -> (Vec<Controls>, Play) {
    let (mut play, mut bot, mut keys) =
        (Play::new(level.board(seed), 0), Bot::expert(), Vec::new());
    while play.board().ending().is_none() {
        keys.push(bot.controls(&play));
        play.tick(keys[keys.len() - 1]);
    }
    (keys, play)
}

/// How many of `tries` are won by a player who aims each shot as `aim` says.
fn wins(level: &Level, tries: u64, aim: fn(&Board, &mut Rng) -> Aim) -> usize {
    let is_won = |&seed: &u64| {
        let (mut board, mut rng) = (level.board(seed), Rng::new(!seed));
        while board.ending().is_none() {
            board.land(Flight::shot(aim(&board, &mut rng)).destination(board.pit()));
        }
        board.ending() == Some(Ending::Cleared)
    };
    (0..tries).filter(is_won).count()
}

fn at_random(_: &Board, rng: &mut Rng) -> Aim {
    Aim::new(rng.between(-Aim::LIMIT, Aim::LIMIT))
}

/// Thinks of one ball at a time, and misses by up to three degrees.
fn shakily(board: &Board, rng: &mut Rng) -> Aim {
    Aim::new(choose(board, Skill::Casual).half_degrees() + rng.between(-6, 6))
}

/// Plays a level on the machine by real key presses, and checks that no frame was dropped.
fn replay(
    pc: &mut Rig,
    console: &mut Console,
    level: &Level,
    seed: u64,
    keys: &[Controls],
) -> Play {
    let mut progress = Progress::at(1, "solo");
    let mut round = Round::begin(pc, console, &level.backdrop, level.board(seed), &mut progress);
    round.introduce(pc, console, &level.name);
    console.show(pc, |_| {});
    let (start, mut before) = (pc.now(), [false; 3]);
    for (frame, now) in (0..).zip(keys.iter().chain([&Controls::default()])) {
        let now = [now.left, now.right, now.fire];
        for (index, key) in [Key::Left, Key::Right, Key::Space].into_iter().enumerate() {
            if now[index] != before[index] {
                pc.input(start + frame * FRAME + MILLISECOND, Input::Key(key, now[index]));
            }
        }
        before = now;
    }
    // Esc answers the offer to continue, and ends a game that has strayed from the bot's.
    let escape = start + (keys.len() as u64 + 120) * FRAME;
    pc.input(escape, Input::Key(Key::Esc, true));
    pc.input(escape + FRAME, Input::Key(Key::Esc, false));
    console.show(pc, |_| {});
    let (machine_frames, game_frames) = (pc.frames(), console.frame);
    if round.play(pc, console) == Some(Ending::Void) {
        assert!(!round.offer_to_continue(pc, console));
    }
    assert_eq!(
        pc.frames() - machine_frames,
        u64::from(console.frame - game_frames),
        "{}",
        level.name
    );
    pc.delay(123 * FRAME);
    console.show(pc, |_| {});
    pc.take_sound();
    round.play
}

fn machine(levels: &[Level]) -> (Rig, Console) {
    let boot = Boot::default();
    let mut pc =
        Rig::with_files((PROGRAM.machine)(&boot), boot, PROGRAM.files, MemoryDisk::default());
    let console = open(&mut pc, &Options::default(), levels).unwrap();
    (pc, console)
}

#[test]
fn the_bot_wins_every_level_through_the_keyboard_without_a_dropped_frame() {
    let levels = shipped();
    let (mut pc, mut console) = machine(&levels);
    for level in &levels {
        let mut tries = (0..40).map(|seed| (seed, bot_try(level, seed)));
        let won = tries.find(|(_, (_, play))| play.board().ending() == Some(Ending::Cleared));
        let (seed, (keys, expected)) = won.unwrap_or_else(|| panic!("{} was not won", level.name));
        let played = replay(&mut pc, &mut console, level, seed, &keys);
        assert_eq!(
            (played.board(), played.score()),
            (expected.board(), expected.score()),
            "{}",
            level.name
        );
    }
}

#[test]
fn no_frame_is_dropped_when_a_full_pit_is_lowered_or_falls() {
    let rows = |top: &str| format!("roof 2\n{top}\n{}", "2345672\n34567234\n".repeat(5));
    let stuck = Level::parse("", rows("88888888").as_bytes()).unwrap();
    let hanging =
        Level::parse("", format!("11111111\n{}", "2.....2\n33.....3\n".repeat(5)).as_bytes())
            .unwrap();
    let (mut pc, mut console) = machine(std::slice::from_ref(&stuck));
    for (level, seed) in (0..3).flat_map(|seed| [(&stuck, seed), (&hanging, seed)]) {
        let (keys, expected) = bot_try(level, seed);
        assert_eq!(replay(&mut pc, &mut console, level, seed, &keys).board(), expected.board());
    }
}

#[test]
fn levels_are_as_the_manual_describes_them() {
    let levels = shipped();
    let colours = |number: usize| levels[number - 1].pit.colours().len();
    assert_eq!((levels.len(), colours(1), colours(3)), (20, 4, 8));
    assert_eq!([1, 3, 4].map(|number| levels[number - 1].roof.is_some()), [false, false, true]);
}

#[test]
fn random_aiming_wins_under_one_try_in_twenty_from_level_10_on() {
    for level in &shipped()[9..] {
        assert!(wins(level, 400, at_random) < 20, "{}", level.name);
    }
}

#[test]
fn each_five_levels_are_harder_than_the_five_before() {
    let total = |five: &[Level]| five.iter().map(|level| wins(level, 30, shakily)).sum();
    let totals: Vec<usize> = shipped().chunks(5).map(total).collect();
    assert!(totals.is_sorted_by(|earlier, later| earlier > later), "{totals:?}");
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn difficulty() {
    for (number, level) in (1..).zip(shipped()) {
        let bot = wins(&level, 100, |board, _| choose(board, Skill::Expert));
        let (shaky, random) = (wins(&level, 100, shakily), wins(&level, 2000, at_random));
        println!(
            "{number:2} {:14} bot {bot:3}%, shaky {shaky:3}%, random {random:3} of 2000",
            level.name
        );
    }
}

fn puzzles() -> Vec<Level> {
    let file = vhw_data::BUB.iter().find(|file| file.0 == "SETS/PUZZLES.SET").unwrap();
    vhw_shell::sets::Set::parse("PUZZLES", file.1).unwrap().members
}

#[test]
fn the_bot_clears_each_of_thirty_puzzles_and_chance_rarely_does() {
    let puzzles = puzzles();
    assert_eq!(puzzles.len(), 30);
    for level in &puzzles {
        let mut board = level.board(0);
        for aim in crate::bot::solve(&board).unwrap_or_else(|| panic!("{}", level.name)) {
            board.land(Flight::shot(aim).destination(board.pit()));
        }
        assert_eq!(board.ending(), Some(Ending::Cleared), "{}", level.name);
    }
    for level in &puzzles[5..] {
        assert!(wins(level, 200, at_random) < 10, "{}", level.name);
    }
}

#[test]
fn a_puzzle_gives_its_balls_in_order_and_ends_with_the_last() {
    let mut board = Level::parse("", b"shots 2, 3\n11......").unwrap().board(0);
    let mut shoot = || {
        let ball = board.loaded().index() + 1;
        board.land(Flight::shot(Aim::new(0)).destination(board.pit()));
        (ball, board.ending())
    };
    assert_eq!([shoot(), shoot()], [(2, None), (3, Some(Ending::Spent))]);
}

#[test]
fn the_endless_game_is_never_cleared_and_beats_the_bot_in_the_end() {
    let mut board = Board::endless(1);
    assert_eq!((board.pit().depth(), board.pit().colours().len()), (4, 4));
    while board.ending().is_none() {
        board.land(Flight::shot(choose(&board, Skill::Casual)).destination(board.pit()));
    }
    assert!(board.ending() == Some(Ending::Void) && board.stage() > 2, "{}", board.stage());
}
