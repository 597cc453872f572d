//! The keys, the screens and the high scores.

use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_columns::rules::{Game, Mode};
use vhw_drivers::bitmap::Bitmap;
use vhw_host::testing::Player;

use crate::hands::*;
use crate::support::soak::Soak;

const QUIET: &[&str] = &["-q"];
const HARBOUR: &str = "SKINS/DEFAULT/HARBOUR.BMP";

fn has_scored(game: &Game) -> bool {
    game.score.jewels > 0
}

fn give_up(player: &mut Player) -> &mut Player {
    player.tap(Key::Esc).tap(Key::Esc)
}

fn sign(player: &mut Player, letter: Key) {
    player.frames(30).tap(letter).tap(Key::Enter).frames(2);
}

#[test]
fn enter_starts_a_game_and_esc_asks_and_leaves_it_and_then_the_program() {
    let mut player = title(&MemoryDisk::default(), &[]);
    player.tap(Key::Enter).tap(Key::Enter).tap(Key::Enter).frames(100);
    assert!(shows(&player.picture(), HARBOUR, (0, 0)));
    assert!(shows(&player.tap(Key::Esc).tap(Key::Enter).frames(30).picture(), HARBOUR, (0, 0)));
    assert!(shows(&give_up(&mut player).frames(30).picture(), "TITLE.BMP", (0, 0)));
    assert_eq!(player.tap(Key::Esc).result(), None);
    assert_eq!(player.tap(Key::Esc).frames(5).result(), Some(Ok(())));
}

#[test]
fn every_way_of_ending_columns_and_rows_records_the_score_under_the_last_name() {
    for (mode, table) in [(Mode::Columns, "columns"), (Mode::Rows, "rows")] {
        let disk = MemoryDisk::default();
        let scored = || play(scenario(&disk, QUIET), mode, has_scored);
        let (mut player, game) = scored();
        sign(give_up(&mut player), Key::A);
        sign(scored().0.tap(Key::P).tap(Key::Esc), Key::B);
        give_up(&mut scored().0).frames(30).tap(Key::S).close();
        scored().0.tap(Key::P).close();
        let mut entries = saved(&disk);
        entries.sort();
        let entry = |name: &str| (table.into(), game.score.total(), name.into());
        assert_eq!(entries, ["a", "b", "b", "s"].map(entry));
        assert_eq!(disk.get("SHOT0001.BMP"), None);

        let mut player = scored().0;
        assert!(shows(&lose(&mut player).picture(), "SKINS/DEFAULT/OVER.BMP", (232, 150)));
        sign(player.tap(Key::Enter), Key::Z);
        assert!(
            matches!(&saved(&disk)[0], (_, score, name) if *score > game.score.total() && name == "z")
        );
    }
}

#[test]
fn a_score_is_in_its_own_table_at_the_next_start() {
    let disk = MemoryDisk::default();
    let tables = || {
        let mut player = title(&disk, QUIET);
        player.tap(Key::Down).tap(Key::Down).tap(Key::Down).tap(Key::Down).tap(Key::Enter);
        [(); 3].map(|()| (area(&player.picture(), [140, 90, 360, 40]), player.tap(Key::Right)).0)
    };
    let before = tables();
    play(scenario(&disk, QUIET), Mode::Rows, has_scored).0.close();
    let after = tables();
    assert_eq!([0, 1, 2].map(|table| before[table] == after[table]), [true, true, false]);
}

#[test]
fn flash_columns_is_recorded_only_once_its_jewel_is_cleared() {
    let disk = MemoryDisk::default();
    let until = |done: fn(&Game) -> bool| play(scenario(&disk, QUIET), Mode::Flash, done);
    sign(give_up(&mut until(has_scored).0), Key::A);
    lose(&mut until(has_scored).0).close();
    assert_eq!(saved(&disk), []);

    let (mut player, game) = until(|game| game.ending().is_some());
    sign(player.frames(200).tap(Key::Enter), Key::W);
    let expected = game.score.points + 2 * 200 - 5 * u64::from(game.score.ticks / 60);
    let time = 10_000_000 - u64::from(game.score.ticks);
    let entries = [("flash", expected), ("flash-height-4", time)];
    assert_eq!(saved(&disk), entries.map(|(table, score)| (table.into(), score, "w".into())));
    until(|game| game.found).0.close();
    assert_eq!(saved(&disk).len(), 4);
}

#[test]
fn a_games_options_are_saved_and_choose_its_table() {
    let disk = MemoryDisk::default();
    let mut player = title(&disk, QUIET);
    player.tap(Key::Enter);
    (0..4).for_each(|_| _ = player.tap(Key::Down).tap(Key::Right));
    lose(player.tap(Key::Enter)).close();
    let file = String::from_utf8(disk.get("COLUMNS.CFG").unwrap()).unwrap();
    assert!(file.contains("tune marble\r\ncolours 4\r\nmarker on\r\n"), "{file}");
    assert_eq!(saved(&disk)[0].0, "columns-trial-4");
}

#[test]
fn the_flashing_jewel_flashes_and_its_neighbour_does_not() {
    let mut player = scenario(&MemoryDisk::default(), QUIET).keys(&opening(Mode::Flash)).start();
    player.frames(55);
    let frames: Vec<_> = (0..12).map(|_| player.frames(3).picture()).collect();
    let changes = |x| frames.iter().any(|frame| frame.pixel(x, 450) != frames[0].pixel(x, 450));
    assert_eq!([2, 3, 4].map(|column| changes(240 + 32 * column)), [false, true, false]);
}

#[test]
fn a_new_level_brings_the_next_background() {
    let disk = MemoryDisk::default();
    let (mut player, _) = play(scenario(&disk, QUIET), Mode::Columns, |game| game.score.level == 2);
    assert!(shows(&player.picture(), HARBOUR, (0, 0)));
    assert!(shows(&player.frames(25).picture(), "SKINS/DEFAULT/DESERT.BMP", (0, 0)));
}

#[test]
fn p_stops_the_game_and_its_music() {
    let mut player = scenario(&MemoryDisk::default(), &[]).keys(&opening(Mode::Columns)).start();
    let paused = player.frames(200).tap(Key::P).frames(20).picture();
    assert!(player.listen().tap(Key::Left).frames(120).picture() == paused);
    assert!(player.take_sound().iter().all(|&sample| sample == [0, 0]));
    assert!(player.tap(Key::P).frames(20).picture() != paused);
    assert!(player.take_sound().iter().any(|sample| sample[0] > 500));
}

#[test]
fn s_saves_the_screen_and_never_over_an_earlier_file() {
    let disk = MemoryDisk::default();
    disk.put("shot0001.bmp", "mine");
    let mut player = scenario(&disk, QUIET).keys(&opening(Mode::Columns)).start();
    let screen = player.frames(200).tap(Key::P).frames(2).picture();
    player.tap(Key::S).tap(Key::S);
    assert_eq!(disk.get("SHOT0001.BMP").unwrap(), b"mine");
    for name in ["SHOT0002.BMP", "SHOT0003.BMP"] {
        let shot = Bitmap::from_bmp(name, &disk.get(name).unwrap()).unwrap();
        let pixels = shot.pixels().iter().map(|&[r, g, b, _]| u32::from_be_bytes([0, r, g, b]));
        assert!(shot.width() == 640 && pixels.eq(screen.pixels.iter().copied()));
    }
}

#[test]
fn setup_is_heard_at_the_next_start_and_esc_saves_nothing() {
    let disk = MemoryDisk::default();
    let is_heard =
        || title(&disk, &[]).listen().frames(30).take_sound().iter().any(|it| it[0] > 200);
    title(&disk, &["-setup"]).tap(Key::Left).tap(Key::Esc);
    assert!(is_heard() && disk.get("COLUMNS.CFG").is_none());
    title(&disk, &["-SETUP"]).tap(Key::Left).tap(Key::Enter);
    assert!(!is_heard());
}

#[test]
fn two_running_copies_keep_each_others_settings() {
    let disk = MemoryDisk::default();
    let [mut first, mut second] = [(); 2].map(|()| title(&disk, &["-setup"]));
    first.tap(Key::Down).tap(Key::Left).tap(Key::Enter);
    second.tap(Key::Down).tap(Key::Down).tap(Key::Left).tap(Key::Enter);
    let file = String::from_utf8(disk.get("COLUMNS.CFG").unwrap()).unwrap();
    assert!(file.contains("music 90\r\neffects 90\r\n"), "{file}");
}

#[test]
fn damaged_setup_and_score_files_are_reported_and_kept() {
    let disk = MemoryDisk::default();
    disk.put("COLUMNS.CFG", "columns 2");
    let mut player = title(&disk, &["-setup"]);
    player.tap(Key::Enter).tap(Key::Enter);
    assert!(player.messages()[0].starts_with("COLUMNS.CFG, line 1: it is from another version"));
    assert!(player.messages()[1].contains("not saved"));
    assert_eq!(disk.get("COLUMNS.CFG").unwrap(), b"columns 2");

    let disk = MemoryDisk::default();
    disk.put("COLUMNS.SCO", "mine");
    let (mut player, _) = play(scenario(&disk, QUIET), Mode::Columns, has_scored);
    assert!(
        give_up(&mut player).frames(30).messages()[0].contains("not saved. COLUMNS.SCO, line 1")
    );
    assert_eq!(disk.get("COLUMNS.SCO").unwrap(), b"mine");
}

#[test]
fn the_demo_starts_by_itself_saves_nothing_and_stops_at_a_key() {
    let disk = MemoryDisk::default();
    let mut player = title(&disk, QUIET);
    assert!(shows(&player.frames(2100).picture(), HARBOUR, (0, 0)));
    assert!(shows(&player.tap(Key::A).frames(30).picture(), "TITLE.BMP", (0, 0)));
    player.close();
    assert_eq!(saved(&disk), []);
}

/// The default skin's next box holds jewels only while a game is neither paused nor over. Its
/// pillars tell it from the menus.
fn in_play(player: &Player) -> bool {
    let picture = player.picture();
    let light = |(x, y)| picture.pixel(x, y).unwrap().to_be_bytes().into_iter().max().unwrap();
    let bright = [(134, 78), (134, 110), (134, 142), (200, 19), (430, 19), (200, 458)];
    bright.into_iter().all(|place| light(place) > 100)
}

fn soak(mode: Mode, minutes: u64) {
    let disk = MemoryDisk::default();
    let usual = &[Key::Left, Key::Right, Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter];
    let percent = Soak { usual, pace: 20, in_play }.run(minutes, mode as u64, |seed| {
        let mut player = scenario(&disk, &[]).seed(seed).keys(&opening(mode)).start();
        player.frames(FIRST_TICK);
        player
    });
    println!("{mode:?}: {percent}% in play");
    assert!(percent >= 80, "{percent}% in play");
}

#[test]
fn a_minute_of_random_keys_in_each_mode_neither_panics_nor_hangs() {
    Mode::ALL.into_iter().for_each(|mode| soak(mode, 1));
}

#[test]
#[ignore = "an hour of machine time"]
fn an_hour_of_random_keys_neither_panics_nor_hangs() {
    Mode::ALL.into_iter().for_each(|mode| soak(mode, 20));
}
