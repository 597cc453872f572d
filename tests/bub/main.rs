//! One-player Bub, from power-on, through the keys.

mod golden;
mod link;
#[path = "../support/mod.rs"]
mod support;

use std::ops::Range;

use support::Scratch;
use support::soak::Soak;
use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_bub::PROGRAM;
use vhw_host::testing::{Player, Scenario};

/// A shot straight up clears it, for 30 points.
const GIFT: &str = "...11...";

/// Any shot straight up stays in the void.
fn trap() -> String {
    "...1....\n...2...\n".repeat(6)
}

fn folder(levels: &[&str]) -> MemoryDisk {
    let disk = MemoryDisk::default();
    (1..).zip(levels).for_each(|(number, &text)| disk.put(&format!("level{number:02}.bub"), text));
    disk
}

fn title(disk: &MemoryDisk) -> Player {
    let mut player = Scenario::new(&PROGRAM).args(&["-q"]).disk(disk).start();
    player.frames(30);
    player
}

/// A game at the first moment of play.
fn game(disk: &MemoryDisk) -> Player {
    let mut player = title(disk);
    player.tap(Key::Enter).frames(100);
    player
}

/// Shoots straight up, and waits for the next level or the offer to continue.
fn shoot(player: &mut Player) -> &mut Player {
    player.tap(Key::Space).frames(280)
}

/// Each saved entry's (score, level, name).
fn saved(disk: &MemoryDisk) -> Vec<(u64, u32, String)> {
    let text = String::from_utf8(disk.get("BUB.SCO").unwrap_or_default()).unwrap();
    let entry = |line: &str| match line.split([' ', ',']).collect::<Vec<_>>()[..] {
        ["solo", score, _, _, level, _mark, name] => {
            Some((score.parse().ok()?, level.parse().ok()?, name.into()))
        }
        _ => None,
    };
    text.lines().filter_map(entry).collect()
}

fn area(player: &Player, across: Range<usize>, down: Range<usize>) -> Vec<u32> {
    let picture = player.picture();
    down.flat_map(|y| picture.pixels[y * picture.width..][across.clone()].to_vec()).collect()
}

fn shows_the_void(player: &Player) -> bool {
    let red = |pixel: &u32| pixel >> 16 > 3 * (pixel >> 8 & 0xFF).max(pixel & 0xFF);
    area(player, 100..120, 186..194).iter().all(red)
}

#[test]
fn enter_starts_a_game_and_esc_asks_and_leaves_it_and_then_the_program() {
    let mut player =
        Scenario::new(&PROGRAM).keys("10 tap enter\n40 tap enter\n70 tap enter").start();
    assert!(shows_the_void(player.frames(300)));
    assert!(shows_the_void(player.tap(Key::Esc).tap(Key::Enter).frames(40)));
    assert!(!shows_the_void(player.tap(Key::Esc).tap(Key::Esc).frames(140)));
    assert_eq!(player.tap(Key::Esc).frames(40).result(), Some(Ok(())));
}

#[test]
fn the_title_is_up_before_the_sound_card_loads_and_the_music_follows() {
    let mut player = Scenario::new(&PROGRAM).start();
    let picture = player.frames(20).picture();
    let lit = picture.pixels.iter().filter(|&&pixel| pixel != 0).count();
    assert!(picture.width == 320 && lit > 320 * 200, "{lit}");
    assert!(player.frames(100).listen().frames(30).take_sound().iter().any(|it| it[0].abs() > 500));
}

#[test]
fn of_two_equal_scores_the_one_just_made_is_lit() {
    let disk = folder(&[GIFT, &trap()]);
    let gold_rows = |wait| {
        let mut player = game(&disk);
        shoot(&mut player)
            .frames(wait)
            .tap(Key::Esc)
            .tap(Key::Esc)
            .frames(30)
            .tap(Key::Enter)
            .frames(40);
        let is_gold = |pixel: &u32| pixel >> 16 > 200 && pixel & 0xFF < 128;
        [58, 71].map(|y| area(&player, 76..130, y..y + 10).iter().any(is_gold))
    };
    assert_eq!([120, 0].map(gold_rows), [[true, false]; 2]);
}

#[test]
fn the_demo_starts_by_itself_saves_nothing_and_stops_at_a_key() {
    let disk = folder(&[]);
    let mut player = title(&disk);
    assert!(!shows_the_void(player.frames(650)));
    assert!(shows_the_void(player.frames(250)));
    assert!(!shows_the_void(player.tap(Key::A).frames(40)));
    player.close();
    assert_eq!(disk.get("BUB.SCO"), None);
}

#[test]
fn every_way_of_ending_a_game_records_its_score() {
    let disk = folder(&[GIFT, &trap()]);
    let first_level = || {
        let mut player = game(&disk);
        shoot(&mut player);
        player
    };
    first_level().tap(Key::Esc).tap(Key::Esc).frames(30).tap(Key::A).tap(Key::Enter).frames(5);
    shoot(&mut first_level()).tap(Key::Enter).frames(30).tap(Key::B).tap(Key::Enter).frames(5);
    first_level().tap(Key::Esc).tap(Key::Esc).frames(30).tap(Key::C).close();
    first_level().close();
    let mut entries = saved(&disk);
    entries.sort();
    assert_eq!(entries, ["Anonymous", "a", "b", "c"].map(|name| (6030, 2, name.into())));
}

#[test]
fn clearing_the_last_level_wins_the_game() {
    let disk = folder(&[GIFT; 20]);
    let mut player = game(&disk);
    for _ in 0..20 {
        shoot(&mut player);
    }
    player
        .frames(120)
        .tap(Key::Enter)
        .frames(90)
        .tap(Key::Enter)
        .frames(30)
        .tap(Key::W)
        .tap(Key::Enter)
        .frames(5);
    assert_eq!(saved(&disk), [(20 * 6030, 20, "w".into())]);
}

#[test]
fn continuing_replays_the_level_and_bars_the_table() {
    let disk = folder(&[GIFT, &trap()]);
    let mut player = game(&disk);
    let rope = area(shoot(&mut player), 140..170, 14..120);
    assert_ne!(area(shoot(&mut player), 140..170, 14..120), rope);
    assert_eq!(area(player.tap(Key::Down).tap(Key::Enter).frames(120), 140..170, 14..120), rope);
    player.tap(Key::Esc).tap(Key::Esc).frames(30).tap(Key::Enter).close();
    assert_eq!(disk.get("BUB.SCO"), None);
}

/// The screen that offers sets, later levels and the hurry-up shot.
fn more(disk: &MemoryDisk) -> Player {
    let mut player = title(disk);
    player.tap(Key::Down).tap(Key::Down).tap(Key::Enter).frames(30);
    player
}

#[test]
fn a_game_can_start_from_a_level_reached_and_the_hurry_up_shot_fires_by_itself() {
    let disk = folder(&[GIFT, GIFT, &trap()]);
    shoot(&mut game(&disk)).close();
    more(&disk).tap(Key::Down).tap(Key::Down).tap(Key::Right).tap(Key::Enter).frames(900).close();
    assert_eq!(saved(&disk), [(6030, 2, "Anonymous".into()), (5630, 3, "Anonymous".into())]);
}

#[test]
fn a_set_of_ones_own_has_its_own_table_and_a_broken_one_is_left_out() {
    let disk = folder(&[]);
    disk.put("SETS/A.SET", "bub set 1\nlevel\n1 2 3");
    disk.put("SETS/B.SET", format!("bub set 1\nlevel\nshots 1\n{GIFT}"));
    let mut player = more(&disk);
    shoot(player.tap(Key::Right).tap(Key::Enter).frames(100)).close();
    assert!(player.messages()[0].starts_with("SETS\\A.SET, line 3: row 1 needs 8 places"));
    assert!(String::from_utf8(disk.get("BUB.SCO").unwrap()).unwrap().contains("\nset-b 6030 "));
}

#[test]
fn each_worlds_backdrop_moves() {
    for world in ["REEF", "DUNES", "GLACIER", "CRATER", "ORBIT"] {
        let mut player = game(&folder(&[&format!("backdrop {world}.PCX\n{GIFT}")]));
        assert_ne!(area(&player, 0..84, 72..240), area(player.frames(15), 0..84, 72..240));
    }
}

#[test]
fn a_tampered_table_is_reported_and_kept() {
    let disk = folder(&[GIFT]);
    shoot(&mut game(&disk)).close();
    let forged = String::from_utf8(disk.get("BUB.SCO").unwrap()).unwrap().replace("6030", "9030");
    disk.put("BUB.SCO", forged.clone());
    let mut player = game(&disk);
    shoot(&mut player).tap(Key::Esc).frames(90).tap(Key::Esc).frames(30).close();
    assert!(player.messages()[0].contains("BUB.SCO, line 3: the check fails"));
    assert!(player.messages()[1].contains("6,030 was not saved"));
    assert_eq!(disk.get("BUB.SCO"), Some(forged.into_bytes()));
}

#[test]
fn both_pause_keys_stop_the_clock() {
    for key in [Key::Pause, Key::P] {
        let disk = folder(&[GIFT]);
        let mut player = game(&disk);
        // Beside the pit and under the plaques, the backdrop lives on.
        let game = |player: &Player| [area(player, 0..320, 0..70), area(player, 96..224, 0..240)];
        let paused = game(player.tap(key).frames(5));
        assert!(game(player.tap(Key::Space).frames(600)) == paused);
        shoot(player.tap(key)).close();
        assert_eq!(saved(&disk)[0].0, 6030);
    }
}

#[test]
fn only_a_drop_bonus_over_1000_is_shown_and_only_for_a_while() {
    // Six dropped balls earn 640, and seven 1280. The strip is under the left plaque,
    // where nothing else moves on this backdrop.
    for (rope, is_shown) in [(6, false), (7, true)] {
        let rows = ["2......", "2......."].repeat(4);
        let level = format!("backdrop NOTICE.PCX\n11111..3\n{}", rows[..rope].join("\n"));
        let shown = (0..20).find_map(|seed| {
            let scenario =
                Scenario::new(&PROGRAM).args(&["-q"]).disk(&folder(&[&level])).seed(seed);
            let mut player = scenario.keys("30 tap enter\n140 tap space").start();
            let (empty, top_row) =
                (area(player.frames(130), 0..80, 78..110), area(&player, 96..112, 14..28));
            let burst = area(player.frames(120), 96..112, 14..28) != top_row;
            let shown = area(&player, 0..80, 78..110) != empty;
            assert_eq!(area(player.frames(120), 0..80, 78..110), empty);
            burst.then_some(shown)
        });
        assert_eq!(shown, Some(is_shown));
    }
}

#[test]
fn the_launcher_flashes_slowly_and_then_rapidly_before_the_roof_falls() {
    let mut player = game(&folder(&["roof 3\n1......2"]));
    let flashes = |player: &mut Player| {
        let foot: Vec<_> = (0..96).map(|_| area(player.frames(1), 140..141, 224..225)).collect();
        player.tap(Key::Space).frames(40);
        foot.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    let top = area(&player, 96..224, 0..14);
    assert!(matches!([(); 2].map(|()| flashes(&mut player)), [0, 3..=4]));
    assert_eq!(area(&player, 96..224, 0..14), top);
    assert!(flashes(&mut player) > 12);
    assert_ne!(area(&player, 96..224, 0..14), top);
}

#[test]
fn a_broken_file_is_named_and_the_game_does_not_start() {
    let faults = [
        ("LEVEL07.BUB", "name X\n1 2 3", "LEVEL07.BUB, line 2: row 1 needs 8 places"),
        ("LEVEL21.BUB", "backdrop none.pcx\n11111111", "NONE.PCX: no such file"),
        ("BALLS.PCX", "GIF89a", "BALLS.PCX: it is not a PCX file"),
    ];
    for (name, contents, complaint) in faults {
        let disk = folder(&[]);
        disk.put(name, contents);
        let failure = title(&disk).result().unwrap().unwrap_err();
        assert!(failure.status == 2 && failure.message.starts_with(complaint), "{failure:?}");
    }
}

#[test]
fn check_describes_good_files_and_reports_every_bad_one() {
    let scratch = Scratch::new();
    assert!(scratch.ok("check bub").contains("30 balls of 4 colours, roof by the formula"));
    scratch.write("mine/LEVEL02.BUB", "roof 0");
    scratch.write("mine/BUB.SCO", "mine");
    let done = scratch.run("check bub --dir mine");
    let places = ["LEVEL02.BUB, line 1", "BUB.SCO, line 1"];
    assert!(done.status == 1 && places.iter().all(|place| done.err.contains(place)), "{done:?}");
}

fn soak(minutes: u64) -> usize {
    let disk = folder(&[]);
    // Without Esc, a game that has been continued would never end.
    let play = [Key::Left, Key::Right, Key::Space, Key::Space, Key::Enter].repeat(8);
    let soak =
        Soak { usual: &[&play[..], &[Key::Esc]].concat(), pace: 24, in_play: shows_the_void };
    let in_play = soak.run(minutes, 1, |seed| {
        let mut player = Scenario::new(&PROGRAM).args(&["-q"]).disk(&disk).seed(seed).start();
        player.frames(30);
        player
    });
    println!("{in_play}% in play");
    assert!(in_play >= 80, "{in_play}%");
    saved(&disk).len()
}

#[test]
fn five_minutes_of_random_keys_neither_panic_nor_hang() {
    assert!(soak(5) > 0);
}

#[test]
#[ignore = "an hour of machine time"]
fn an_hour_of_random_keys_neither_panics_nor_hangs() {
    assert_eq!(soak(60), 10);
}
