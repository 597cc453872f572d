//! Johnny Raider and both editors, from power-on, through the keys, the stick and the mouse.

mod bub_editor;
mod convert;
mod editor;
mod files;
mod golden;
mod mouse;
#[path = "../support/mod.rs"]
mod support;

use vhw::Key;
use vhw::host::{Input, MemoryDisk};
use vhw_host::testing::{Player, Scenario};
use vhw_raider::PROGRAM;

use support::soak::Soak;

/// The gold of the gauges' and panels' frames.
const GOLD: u32 = 0xDB9E28;

/// From the end of the tap that starts a game to its first frame.
const MELT_FRAMES: u64 = 44;

fn shows_the_gauges(player: &Player) -> bool {
    [30, 60].iter().all(|&x| player.picture().pixel(x, 13) == Some(GOLD))
}

fn is_in_play(player: &Player) -> bool {
    shows_the_gauges(player) && player.picture().pixel(30, 100) != Some(GOLD)
}

/// An episode of one room, in which the hero starts on the floor at x = 100.
fn folder(energy: u32, quota: &str, room: &str) -> MemoryDisk {
    let disk = MemoryDisk::default();
    disk.put(
        "episode1.dat",
        format!("1.11\n1\n1\n100\n180\n{energy}\n{quota}\n0,0,0,0,0\nsprites\\\nsaves\\\nown\\\n"),
    );
    disk.put("own/1-1.dat", room);
    disk
}

/// A coin of 1.00 just to his right, another of 2.00 at the far right, and a fire to his left.
const ROOM: &str = "[coins]\n1\ngold,1\n2\n140,185,1,100\n300,185,1,200\n\
                    [bad]\n1\nflame,1\n1\n0,168,5,60,0,0,1,5,0,0,0,0,0,2,0\n";

fn game(disk: &MemoryDisk) -> Player {
    let mut player = Scenario::new(&PROGRAM).disk(disk).start();
    player.frames(20).tap(Key::Enter).frames(100);
    player
}

fn hold(player: &mut Player, key: Key, frames: u64) -> &mut Player {
    player.key(key, true).frames(frames).key(key, false).frames(10)
}

fn text(disk: &MemoryDisk, name: &str) -> String {
    String::from_utf8(disk.get(name).unwrap_or_default()).unwrap()
}

/// Each saved score, its rooms, whether it won, and its name.
fn scores(disk: &MemoryDisk) -> Vec<(u64, u32, bool, String)> {
    let entry = |line: &str| match line.split([' ', ',']).collect::<Vec<_>>()[..] {
        ["EPISODE1", score, _, _, rooms, _, won, _mark, name] => {
            Some((score.parse().ok()?, rooms.parse().ok()?, won == "1", name.into()))
        }
        _ => None,
    };
    text(disk, "RAIDER.SCO").lines().filter_map(entry).collect()
}

#[test]
fn the_map_is_as_large_as_the_rooms_allow_whatever_size_the_episode_declares() {
    let (small, large) = (folder(100, "3", ROOM), MemoryDisk::default());
    large.put("episode1.dat", "1.11,20,20,100,180,100,3,0,0,0,0,0,7,9,sprites,saves,own");
    let named = format!("'name: Here\n{ROOM}");
    small.put("own/1-1.dat", &*named);
    large.put("own/7-9.dat", &*named);
    let [small, large] =
        [small, large].map(|disk| game(&disk).tap(Key::P).frames(5).picture().pixels.clone());
    assert!(small == large);
}

#[test]
fn enter_starts_a_game_which_can_be_given_up_and_esc_then_leaves_the_program() {
    let mut player =
        Scenario::new(&PROGRAM).keys("5 tap enter\n40 tap enter\n70 tap enter").start();
    assert!(is_in_play(player.frames(120)));
    assert_eq!((player.picture().width, player.picture().height), (320, 200));
    assert!(!is_in_play(player.tap(Key::Esc).frames(2)) && shows_the_gauges(&player));
    assert!(!shows_the_gauges(player.tap(Key::Up).tap(Key::Enter).frames(90)));
    assert_eq!(player.tap(Key::Esc).frames(30).result(), Some(Ok(())));
}

/// Holds the keys that a demo lists.
fn follow(player: &mut Player, demo: &str) {
    let demo = vhw_data::RAIDER.iter().find(|file| file.0 == demo).unwrap().1;
    let values: Vec<&str> = str::from_utf8(demo).unwrap().split([',', '\n']).skip(3).collect();
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::X];
    let mut before = "";
    for stretch in values.chunks_exact(2).chain([&["1", ""][..]]) {
        for (letter, key) in "LRUDJS".chars().zip(keys) {
            if stretch[1].contains(letter) != before.contains(letter) {
                player.key(key, stretch[1].contains(letter));
            }
        }
        player.frames(stretch[0].trim().parse().unwrap());
        before = stretch[1];
    }
}

/// Wins an episode on Hard through the keys, and gives its line of the score file.
fn win(episode: usize, demo: &str) -> String {
    let disk = MemoryDisk::default();
    let mut player = Scenario::new(&PROGRAM).disk(&disk).start();
    player.frames(20).tap(Key::Up).tap(Key::Right).tap(Key::Up);
    (1..episode).for_each(|_| _ = player.tap(Key::Right));
    player.tap(Key::Down).tap(Key::Down).tap(Key::Enter).frames(MELT_FRAMES);
    follow(&mut player, demo);
    player.frames(300).tap(Key::Enter).frames(40).tap(Key::J).tap(Key::Enter).frames(40);
    assert_eq!(player.messages(), [""; 0]);
    text(&disk, "RAIDER.SCO").lines().nth(1).unwrap().into()
}

/// A line's third detail says so.
fn is_won(entry: &str) -> bool {
    entry.split(',').nth(2) == Some("1") && entry.ends_with(" j")
}

#[test]
fn the_first_episodes_demo_wins_it_through_the_keys_and_hard_has_its_own_table() {
    let entry = win(1, "ROOMS/DEMO.DAT");
    assert!(entry.starts_with("EPISODE1-HARD ") && is_won(&entry), "{entry}");
}

#[test]
#[ignore = "half an hour of machine time"]
fn so_do_those_of_the_later_episodes() {
    for (episode, demo) in [(2, "WRECK/DEMO.DAT"), (3, "PEAK/DEMO.DAT")] {
        let entry = win(episode, demo);
        assert!(entry.starts_with(&format!("EPISODE{episode}-HARD ")) && is_won(&entry), "{entry}");
    }
}

#[test]
fn an_idle_title_shows_a_demo_which_a_key_ends_and_which_earns_no_score() {
    let disk = MemoryDisk::default();
    let mut player = Scenario::new(&PROGRAM).disk(&disk).start();
    assert!(!shows_the_gauges(player.frames(1000)) && shows_the_gauges(player.frames(300)));
    assert!(!shows_the_gauges(player.tap(Key::Space).frames(40)));
    assert_eq!(scores(&disk), []);
}

#[test]
fn dying_or_closing_the_window_records_the_score_and_a_cheat_bars_it() {
    let disk = folder(100, "3", ROOM);
    let mut player = game(&disk);
    hold(hold(&mut player, Key::Right, 40), Key::Left, 260).frames(400);
    assert!(!shows_the_gauges(&player));
    player.tap(Key::Enter).frames(40).tap(Key::A).tap(Key::Enter).frames(40);
    hold(&mut game(&disk), Key::Right, 40).close();
    let earned = [(100, 1, false, "Anonymous".to_owned()), (100, 1, false, "a".to_owned())];
    assert_eq!(scores(&disk), earned);

    let mut cheat = game(&disk);
    [Key::T, Key::O, Key::U, Key::G, Key::H].into_iter().for_each(|key| _ = cheat.tap(key));
    assert!(is_in_play(hold(&mut cheat, Key::Left, 400)));
    assert!(!shows_the_gauges(hold(&mut cheat, Key::Right, 250).frames(150)));
    cheat.close();
    assert_eq!(scores(&disk), earned);
}

#[test]
fn the_joystick_runs_and_jumps_unless_it_is_switched_off() {
    let room = "[coins]\n1\ngold,1\n1\n300,125,1,100\n";
    for (setting, wins) in [("-1", 1), ("0", 0)] {
        let disk = folder(100, "1", room);
        disk.put("raider.cfg", format!("\"raider settings\",1\njoystick,{setting}"));
        let mut player = game(&disk);
        player.input(Input::Joystick { x: 127, y: 0, buttons: 0 }).frames(150);
        player.input(Input::Joystick { x: 0, y: 0, buttons: 1 }).frames(40).close();
        assert_eq!(scores(&disk).len(), wins);
    }
}

#[test]
fn a_saved_game_goes_on_in_another_run_and_a_damaged_one_is_kept() {
    let disk = folder(100, "3", ROOM);
    disk.put("saves/episode1.sv1", "damaged");
    let mut player = game(&disk);
    hold(&mut player, Key::Right, 40).tap(Key::F2).tap(Key::Enter);
    assert!(player.messages()[0].contains("EPISODE1.SV1, line 1"), "{:?}", player.messages());
    assert!(is_in_play(player.tap(Key::Down).tap(Key::Enter).frames(2)));
    assert_eq!(text(&disk, "saves/episode1.sv1"), "damaged");

    let mut player = Scenario::new(&PROGRAM).disk(&disk).start();
    player.frames(20).tap(Key::Down).tap(Key::Enter).frames(30).tap(Key::Enter).frames(70);
    hold(&mut player, Key::Right, 150).close();
    assert!(matches!(scores(&disk)[..], [(_, 1, true, _)]));
}

#[test]
fn settings_are_saved_and_a_chosen_key_works() {
    let disk = folder(100, "1", "[coins]\n1\ngold,1\n1\n105,125,1,100\n");
    let mut player = Scenario::new(&PROGRAM).disk(&disk).start();
    player
        .frames(20)
        .tap(Key::Down)
        .tap(Key::Down)
        .tap(Key::Down)
        .tap(Key::Enter)
        .frames(30)
        .tap(Key::Down)
        .tap(Key::Left);
    player
        .tap(Key::Down)
        .tap(Key::Down)
        .tap(Key::Down)
        .tap(Key::Enter)
        .tap(Key::P)
        .tap(Key::K)
        .tap(Key::Esc)
        .frames(5);
    assert!(
        text(&disk, "raider.cfg").contains("music,70\r\neffects,100\r\njoystick,-1\r\njump,k\r\n")
    );
    hold(&mut game(&disk), Key::K, 40).close();
    assert_eq!(scores(&disk).len(), 1);
}

#[test]
fn a_room_has_its_tune_and_a_missing_one_only_warns() {
    let loudest = |player: &mut Player| {
        player
            .listen()
            .frames(140)
            .take_sound()
            .iter()
            .map(|sample| sample[0].unsigned_abs())
            .max()
            .unwrap()
    };
    assert!(loudest(&mut game(&folder(100, "1", "[midi]\ndrips,48"))) > 1500);
    let mut player = game(&folder(100, "1", "[midi]\nsongx,48"));
    assert!(is_in_play(player.frames(200)) && loudest(&mut player) < 50);
    assert!(matches!(player.messages(), [only] if only.contains("SONGX.MID")));
    assert!(loudest(player.key(Key::X, true)) > 1500);
}

fn soak(minutes: u64) {
    use Key::*;
    let usual = [Left, Right, Right, Left, Right, Space, Up, Down, Z, LeftCtrl, Enter];
    let soak = Soak { usual: &usual, pace: 36, in_play: is_in_play };
    let in_play = soak.run(minutes, 1999, |seed| Scenario::new(&PROGRAM).seed(seed).start());
    println!("{in_play}% of {minutes} minutes in play");
    assert!(in_play >= 80, "{in_play}%");
}

#[test]
fn three_minutes_of_random_keys() {
    soak(3);
}

#[test]
#[ignore = "an hour of machine time"]
fn an_hour_of_random_keys() {
    soak(60);
}

#[test]
fn of_two_equal_scores_the_one_just_made_is_lit() {
    let disk = folder(100, "3", ROOM);
    let gold_rows = |wait| {
        let mut player = game(&disk);
        hold(&mut player, Key::Right, 40).frames(wait).tap(Key::Esc).tap(Key::Up).tap(Key::Enter);
        let picture = player.frames(90).tap(Key::Enter).frames(40).picture();
        let is_gold = |pixel: &u32| pixel >> 16 > 200 && pixel & 0xFF < 128;
        [50, 62].map(|y| picture.pixels[(y + 4) * 320..][58..110].iter().any(is_gold))
    };
    // The second is dated earlier, so it goes above the first.
    assert_eq!([200, 0].map(gold_rows), [[true, false]; 2]);
}

#[test]
fn two_running_copies_keep_each_others_settings() {
    let disk = MemoryDisk::default();
    let [mut first, mut second] = [(); 2].map(|()| {
        let mut player = Scenario::new(&PROGRAM).disk(&disk).start();
        player.frames(20).tap(Key::Down).tap(Key::Down).tap(Key::Down).tap(Key::Enter);
        player.frames(30).tap(Key::Home);
        player
    });
    first.tap(Key::Left).tap(Key::Esc);
    second.tap(Key::Down).tap(Key::Left).tap(Key::Esc);
    assert!(text(&disk, "raider.cfg").contains("music,70\r\neffects,90\r\n"));
}
