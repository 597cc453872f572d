//! Squasher, from power-on, through the keys and the screen.

mod files;
mod golden;
mod screen;
#[path = "../support/mod.rs"]
mod support;

use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_host::testing::{Player, Scenario};
use vhw_squasher::PROGRAM;

use screen::{SKY, bot_wins, man, pixels_of, shows_a_notice, shows_the_maze};
use support::soak::Soak;

/// A folder whose game has these levels and bags, and a maze of these rows.
fn folder(levels: u32, bags: u32, rows: &str) -> MemoryDisk {
    let disk = MemoryDisk::default();
    disk.put("squasher.ini", format!("squasher.hi\nsquasher.fig\nown.maz\n{levels}\n{bags}\n"));
    disk.put("OWN.MAZ", format!("1\n{rows}======\n"));
    disk
}

/// A game of one level in a maze without walls.
fn open_field(bags: u32) -> MemoryDisk {
    folder(1, bags, &"\n".repeat(22))
}

fn title(disk: &MemoryDisk, seed: u64) -> Player {
    let mut player = Scenario::new(&PROGRAM).disk(disk).seed(seed).start();
    player.frames(15);
    player
}

/// A game that is waiting for the first step.
fn game(disk: &MemoryDisk, skill: Key) -> Player {
    let mut player = title(disk, 0);
    player.tap(skill).tap(Key::Enter).frames(50);
    player
}

fn saved(disk: &MemoryDisk) -> Vec<u32> {
    let text = String::from_utf8(disk.get("SQUASHER.HI").unwrap_or_default()).unwrap();
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn enter_starts_a_game_and_esc_asks_and_leaves_it_and_then_the_program() {
    let keys = "10 tap enter\n40 tap enter\n70 tap enter";
    let mut player = Scenario::new(&PROGRAM).keys(keys).start();
    assert!(shows_the_maze(player.frames(100)) && !shows_a_notice(&player));
    assert_eq!((player.picture().width, player.picture().height), (640, 350));
    assert!(shows_a_notice(player.tap(Key::Esc).frames(5)));
    assert!(!shows_a_notice(player.tap(Key::Enter).frames(5)) && shows_the_maze(&player));
    assert!(shows_a_notice(player.tap(Key::Esc).tap(Key::Esc).frames(5)));
    assert!(!shows_the_maze(player.tap(Key::Esc).frames(30)));
    assert_eq!(player.tap(Key::Esc).frames(30).result(), Some(Ok(())));
}

#[test]
fn a_bot_wins_a_whole_game_on_skill_1() {
    let disk = MemoryDisk::default();
    bot_wins(&mut game(&disk, Key::Digit1));
    assert!(saved(&disk)[0] > 5 * 6 * 500);
}

#[test]
fn both_sets_of_keys_walk_whatever_the_shifts_and_locks() {
    let ways = [
        ([Key::A, Key::Kp8, Key::Up], (0, -1)),
        ([Key::Z, Key::Kp2, Key::Down], (0, 1)),
        ([Key::Comma, Key::Kp4, Key::Left], (-1, 0)),
        ([Key::Period, Key::Kp6, Key::Right], (1, 0)),
    ];
    for shift in [Key::F1, Key::LeftShift, Key::CapsLock, Key::NumLock] {
        let mut player = game(&open_field(30), Key::Digit1);
        player.key(shift, true);
        for set in 0..3 {
            for (keys, way) in ways {
                let before = man(&player.picture()).unwrap();
                let after =
                    man(&player.tap(keys[set]).tap(Key::Space).frames(10).picture()).unwrap();
                assert_eq!((after.0 - before.0, after.1 - before.1), (16 * way.0, 14 * way.1));
            }
        }
    }
}

#[test]
fn a_held_key_goes_on_steering_after_a_tap_of_another() {
    let mut player = game(&open_field(400), Key::Digit1);
    let start = man(&player.picture()).unwrap();
    let key = if start.0 > 320 { Key::Left } else { Key::Right };
    player.key(key, true).frames(5).tap(Key::Up).frames(70);
    let end = man(&player.picture()).unwrap();
    assert!((end.0 - start.0).abs() > 64 && start.1 - end.1 <= 14, "{start:?} {end:?}");
}

#[test]
fn the_man_does_not_flicker_even_on_the_top_row_among_bags() {
    let mut player = game(&open_field(400), Key::Digit1);
    let trousers = |player: &Player| {
        pixels_of(&player.picture(), SKY).iter().filter(|pixel| (9..13).contains(&pixel.1)).count()
    };
    assert_eq!(man(&player.tap(Key::Up).frames(240).picture()).unwrap().1, 7);
    for key in [Key::Left, Key::Right] {
        player.tap(key);
        for _ in 0..40 {
            // A bag's worth may be written over his face, but not his legs.
            assert!(trousers(player.frames(1)) >= 10);
        }
    }
}

#[test]
fn both_pause_keys_stop_everything() {
    for key in [Key::P, Key::Pause] {
        let mut player = game(&open_field(30), Key::Digit9);
        let paused = player.frames(150).tap(key).frames(2).picture();
        assert!(shows_a_notice(&player) && player.frames(900).picture() == paused);
        assert!(!shows_a_notice(player.tap(key).frames(2)));
        assert!(shows_a_notice(player.frames(900)));
    }
}

#[test]
fn every_way_of_ending_a_game_records_the_score_of_its_skill() {
    let disk = open_field(2);
    bot_wins(&mut game(&disk, Key::Digit1));
    let walked = |skill: Key| {
        let mut player = game(&disk, skill);
        player.tap(Key::Up).frames(20);
        player
    };
    walked(Key::Digit2).tap(Key::Esc).tap(Key::Esc);
    walked(Key::Digit3).tap(Key::P).tap(Key::Esc);
    walked(Key::Digit4).close();
    walked(Key::Digit5).tap(Key::P).close();
    assert!(shows_a_notice(walked(Key::Digit9).frames(1200)));
    let scores = saved(&disk);
    let played: Vec<usize> = (1..=9).filter(|skill| scores[skill - 1] > 0).collect();
    assert_eq!(played, [1, 2, 3, 4, 5, 9]);

    let typed = open_field(2);
    assert!(title(&disk, 0).picture() != title(&typed, 0).picture());
    typed.put("SQUASHER.HI", format!("{scores:?}").replace(['[', ',', ']'], " "));
    assert!(title(&disk, 0).picture() == title(&typed, 0).picture());
}

#[test]
fn a_better_score_from_another_running_copy_is_kept() {
    let disk = open_field(30);
    let mut player = game(&disk, Key::Digit2);
    disk.put("SQUASHER.HI", "1 99999 3 4 5 6 7 8 9");
    player.tap(Key::Up).frames(20).close();
    assert_eq!(saved(&disk), [1, 99999, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn the_demo_starts_by_itself_saves_nothing_and_stops_at_a_key() {
    let disk = MemoryDisk::default();
    let mut player = title(&disk, 0);
    assert!(!shows_the_maze(player.frames(1300)));
    assert!(shows_the_maze(player.frames(300)));
    assert!(!shows_the_maze(player.tap(Key::B).frames(30)));
    player.close();
    assert_eq!(disk.get("SQUASHER.HI"), None);
}

#[test]
fn the_speaker_plays_unless_it_is_turned_off() {
    let is_loud = |player: &mut Player| {
        player.listen().frames(20).take_sound();
        player.frames(30).take_sound().iter().any(|sample| sample[0].abs() > 2000)
    };
    let mut player = Scenario::new(&PROGRAM).args(&["-q"]).start();
    assert!(!is_loud(&mut player));
    assert!(is_loud(player.tap(Key::S)));
    assert!(!is_loud(player.tap(Key::S)));
}

fn soak(minutes: u64) {
    let disk = MemoryDisk::default();
    let soak = Soak {
        usual: &[Key::Up, Key::Down, Key::Left, Key::Right, Key::A, Key::Z, Key::Enter, Key::Enter],
        pace: 20,
        in_play: |player| shows_the_maze(player) && !shows_a_notice(player),
    };
    let in_play = soak.run(minutes, 1, |seed| title(&disk, seed));
    println!("{in_play}% in play");
    assert!(in_play >= 80 && saved(&disk).iter().any(|&score| score > 0), "{in_play}%");
}

#[test]
fn five_minutes_of_random_keys_neither_panic_nor_hang() {
    soak(5);
}

#[test]
#[ignore = "an hour of machine time"]
fn an_hour_of_random_keys_neither_panics_nor_hangs() {
    soak(60);
}
