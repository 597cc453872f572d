//! Deluxe Snake, from power-on, through the keys and the screen.

mod bot;
mod files;
mod golden;
mod merging;
#[path = "../support/mod.rs"]
mod support;

use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_drivers::scores::{Entry, ScoreFile};
use vhw_dsnake::PROGRAM;
use vhw_host::testing::{Player, Scenario};

use support::soak::Soak;

const SCORES: ScoreFile = ScoreFile { name: "hiscores.dat", game: "dsnake", capacity: 20 };
/// From power-on to "Get ready", which lasts from frame 50 to frame 160.
const START: &str = "10 tap enter\n20 tap enter\n";
const MODES: [&str; 4] = ["ultrabasic", "basic", "deluxe", "cash"];

/// A folder with these settings, which are separated by commas.
fn folder(settings: &str) -> MemoryDisk {
    let disk = MemoryDisk::default();
    disk.put("config.dat", format!("dsnake config 1\n{}", settings.replace(',', "\n")));
    disk
}

fn title(disk: &MemoryDisk) -> Player {
    let mut player = Scenario::new(&PROGRAM).disk(disk).start();
    player.frames(10);
    player
}

/// A game in which the snake has been going right for a second and a half.
fn game(disk: &MemoryDisk) -> Player {
    let mut player = Scenario::new(&PROGRAM).disk(disk).keys(START).start();
    player.frames(60).tap(Key::Right).frames(90);
    player
}

fn text(disk: &MemoryDisk, name: &str) -> String {
    String::from_utf8(disk.get(name).unwrap_or_default()).unwrap()
}

fn statistic(disk: &MemoryDisk, mode: &str, count: &str) -> u64 {
    let (stats, start) = (text(disk, "stats.dat"), format!("{mode} {count} "));
    stats.lines().find_map(|line| line.strip_prefix(&start)).map_or(0, |n| n.parse().unwrap())
}

fn listed(disk: &MemoryDisk, table: &str) -> Vec<Entry> {
    let file = disk.get(SCORES.name).expect("a score file");
    SCORES.parse(SCORES.name, &file).unwrap().table(table).to_vec()
}

fn entry(score: u64, name: &str) -> Entry {
    Entry { score, name: name.into(), details: vec![40, 75, 1], when: "2000-09-14 12:00:00".into() }
}

/// A score file whose `table` has these scores.
fn score_file(table: &str, scores: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut all = SCORES.empty();
    scores.into_iter().for_each(|score| all.add(table, entry(score, "Rival")));
    SCORES.encode(&all)
}

/// How many pixels of some rows have a colour that passes a test.
fn pixels(player: &Player, rows: std::ops::Range<usize>, test: fn([u8; 3]) -> bool) -> usize {
    let picture = player.picture();
    let part = picture.pixels.get(rows.start * 640..rows.end * 640).unwrap_or_default();
    part.iter().map(|pixel| pixel.to_be_bytes()).filter(|&[_, r, g, b]| test([r, g, b])).count()
}

/// Whether the wooden panel is there, with neither a board nor "Game over" in front of the arena.
fn in_play(player: &Player) -> bool {
    let picture = player.picture();
    let color = |x, y| picture.pixel(x, y).unwrap_or(0).to_be_bytes().map(i32::from);
    let is_wood = |[_, r, g, b]: [i32; 4]| r > g + 20 && g > b;
    let is_bamboo = |[_, r, g, b]: [i32; 4]| r > 130 && r > g && g > b + 30;
    let is_rose = |[_, r, g, b]: [i32; 4]| r > 240 && g < 190 && (g - b).abs() < 16;
    let has_panel = (0..640).filter(|&x| is_wood(color(x, 2))).count() > 500;
    let has_pole = |x| (240..300).filter(|&y| is_bamboo(color(x, y))).count() > 45;
    let has_banner = |y| (200..440).filter(|&x| is_rose(color(x, y))).count() > 40;
    has_panel && !has_pole(119) && !has_pole(129) && !has_banner(158) && !has_banner(358)
}

#[test]
fn enter_starts_a_game_and_esc_asks_and_leaves_it_and_then_the_program() {
    let mut player = title(&MemoryDisk::default());
    assert!(!in_play(&player));
    for _ in 0..4 {
        player.tap(Key::Enter).frames(26);
    }
    assert!(in_play(&player));
    assert_eq!((player.picture().width, player.picture().height), (640, 480));
    assert!(!in_play(player.tap(Key::Esc).frames(30)) && in_play(player.tap(Key::Enter)));
    assert!(!in_play(player.tap(Key::Esc).tap(Key::Esc).frames(30)));
    assert_eq!(player.tap(Key::Esc).frames(10).result(), Some(Ok(())));
}

#[test]
fn every_way_of_ending_records_the_score_and_the_statistics() {
    type Ending = fn(&mut Player);
    let endings: [(Ending, &str, u64); 5] = [
        (|player| _ = player.frames(300).tap(Key::A).tap(Key::Enter), "a", 1),
        (|player| player.frames(300).tap(Key::B).close(), "b", 1),
        (|player| _ = player.tap(Key::Esc).tap(Key::Esc).tap(Key::C).tap(Key::Esc), "c", 0),
        (|player| player.close(), "Anonymous", 0),
        (|player| player.frames(40).tap(Key::P).close(), "Anonymous", 0),
    ];
    let disk = folder("mode basic");
    for (games, (end, name, crashes)) in (1..).zip(endings) {
        disk.put("config.dat", "dsnake config 1\nmode basic");
        let (before, mut player) = (statistic(&disk, "basic", "crashes"), game(&disk));
        end(&mut player);
        let list = listed(&disk, "basic");
        assert_eq!((list.len() as u64, statistic(&disk, "basic", "games")), (games, games));
        assert_eq!(statistic(&disk, "basic", "crashes") - before, crashes);
        assert_eq!(
            statistic(&disk, "basic", "points"),
            list.iter().map(|entry| entry.score).sum::<u64>()
        );
        assert!(list.iter().any(|entry| entry.name == name));
    }
}

#[test]
fn games_of_three_lives_have_their_own_list_and_the_name_is_remembered() {
    let disk = folder("mode cash,lives 3,name Ada");
    game(&disk).tap(Key::Esc).tap(Key::Esc).tap(Key::Space);
    assert_eq!((listed(&disk, "cash").len(), &*listed(&disk, "cash-3")[0].name), (0, "Ada"));
}

#[test]
fn a_score_that_misses_the_list_is_shown_below_it() {
    let below = |rivals: u64| {
        let disk = folder("mode basic");
        disk.put(SCORES.name, score_file("basic", (1..=rivals).map(|n| 1000 * n)));
        let mut player = game(&disk);
        player.frames(300).tap(Key::A).frames(4);
        pixels(&player, 420..434, |[r, g, _]| r > 200 && g < 190) > 100
    };
    assert_eq!([19, 20].map(below), [false, true]);
}

#[test]
fn two_running_copies_lose_nothing() {
    let disk = folder("mode basic");
    let mut players = [game(&disk), game(&disk)];
    players[0].frames(60);
    players.iter_mut().for_each(Player::close);
    assert_eq!((listed(&disk, "basic").len(), statistic(&disk, "basic", "games")), (2, 2));
}

#[test]
fn p_and_a_gamepads_start_button_stop_the_game() {
    for key in [Key::P, Key::Pause, Key::Enter] {
        let disk = folder("mode basic");
        let mut player = game(&disk);
        assert!(!in_play(player.tap(key).frames(300)));
        assert!(in_play(player.tap(key).frames(3)));
        assert!(!in_play(player.frames(150)));
        player.close();
        assert_eq!(statistic(&disk, "basic", "seconds"), 3);
    }
}

#[test]
fn rebound_keys_and_volumes_are_saved_and_used() {
    let disk = folder("mode basic");
    let mut player = title(&disk);
    let keys = [Key::Up, Key::Up, Key::Enter, Key::Left, Key::Down, Key::Right, Key::Down];
    for key in keys.into_iter().chain([Key::Down, Key::Down, Key::Enter, Key::F1, Key::W]) {
        player.tap(key);
    }
    let config = text(&disk, "config.dat");
    assert!(["music 70", "effects 90", "key up w kp8"].iter().all(|line| config.contains(line)));
    // The top border is nearer than the right one.
    let seconds = [Key::W, Key::Up].map(|key| {
        disk.put("stats.dat", "");
        let mut player = Scenario::new(&PROGRAM).disk(&disk).keys(START).start();
        player.frames(60).tap(key).frames(320).close();
        statistic(&disk, "basic", "seconds")
    });
    assert_eq!(seconds, [1, 3]);
}

#[test]
fn saving_keeps_the_players_comments_and_a_control_without_a_key_is_warned_of() {
    let disk = folder("# my keys,mode cash,,key up w  # north,key left a,key down s,key right d");
    let mut player = title(&disk);
    assert!(
        player.messages()[0].ends_with("has no key, as A is now Left"),
        "{:?}",
        player.messages()
    );
    player.tap(Key::Enter).tap(Key::Right);
    let start = "dsnake config 1\r\n# my keys\r\nmode ultrabasic\r\n\r\nkey up w -  # north\r\n";
    assert!(text(&disk, "config.dat").starts_with(start), "{}", text(&disk, "config.dat"));
}

#[test]
fn a_tour_goes_on_from_each_goal_and_has_its_own_list() {
    let disk = folder("mode basic,arena mine");
    let arena = "arena\nwrap\ngoal points 5\n";
    disk.put("ARENAS/MINE.SET", format!("dsnake arenas 1\n{arena}{arena}"));
    game(&disk).frames(1200).close();
    assert!(listed(&disk, "basic@mine")[0].score >= 5 + 200 + 5 + 400);
    assert_eq!(statistic(&disk, "basic", "crashes"), 0);
}

#[test]
fn the_volumes_silence_the_music_and_the_effects_separately() {
    let is_heard = |settings| {
        let mut player = title(&folder(settings));
        let loud =
            |player: &mut Player| player.take_sound().iter().any(|sample| sample[0].abs() > 500);
        [loud(player.listen().frames(50)), loud(player.tap(Key::Down).frames(9))]
    };
    let heard = ["", "music 0", "music 0,effects 0"].map(is_heard);
    assert_eq!(heard, [[true, true], [false, true], [false, false]]);
}

#[test]
fn f1_f2_and_f4_each_show_a_line_and_f4_hides_its_own() {
    let foot = |keys: &[Key]| {
        let mut player = title(&MemoryDisk::default());
        keys.iter().for_each(|&key| _ = player.tap(key));
        player.frames(70).picture().pixels[462 * 640..].to_vec()
    };
    let feet = [&[][..], &[Key::F1], &[Key::F2], &[Key::F4]].map(foot);
    assert_eq!(std::collections::BTreeSet::from_iter(&feet).len(), 4);
    assert!(foot(&[Key::F4, Key::F4]) == feet[0]);
}

#[test]
fn f11_writes_numbered_tga_files_of_the_screen() {
    let disk = MemoryDisk::default();
    let mut player = title(&disk);
    let screen =
        player.tap(Key::Down).tap(Key::Down).tap(Key::Down).tap(Key::Enter).frames(5).picture();
    player.tap(Key::F11).frames(5).tap(Key::F11).frames(5);
    let file = disk.get("SHOT0001.TGA").unwrap();
    let shot = image::load_from_memory_with_format(&file, image::ImageFormat::Tga).unwrap();
    let colors = shot
        .into_rgb8()
        .pixels()
        .map(|p| u32::from_be_bytes([0, p[0], p[1], p[2]]))
        .collect::<Vec<_>>();
    assert!(colors == screen.pixels && disk.get("SHOT0002.TGA").is_some());
}

#[test]
fn tunes_follow_one_another_and_a_missing_one_is_left_out() {
    let disk = MemoryDisk::default();
    // One note of half a second.
    let midi =
        b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0C\0\x90\x3C\x7F\x60\x80\x3C\0\0\xFF\x2F\0";
    disk.put("SHORT.MID", &midi[..]);
    disk.put("TUNES.TXT", "dsnake tunes 1\nSHORT.MID a\nGONE.MID b\nMANGO.MID c");
    let mut player = title(&disk);
    assert!(player.messages().is_empty());
    player.frames(200).listen().frames(30);
    assert!(player.take_sound().iter().any(|sample| sample[0].abs() > 500));
    assert!(matches!(player.messages(), [warning] if warning.contains("GONE.MID")));
}

fn soak(mode: &str, minutes: u64) {
    use Key::{A, B, D, Down, KpEnter, Left, LeftCtrl, Right, Space, Up, X};
    let usual =
        [Up, Down, Left, Right, KpEnter, KpEnter, KpEnter, Space, Space, LeftCtrl, A, B, D, X];
    let disk = folder(&format!("mode {mode}"));
    // Stray keys can reach the menus and change the mode, so each minute is a new start in it.
    let start = |seed: u64| {
        disk.put("config.dat", format!("dsnake config 1\nmode {mode}\nlives {}", 1 + seed % 2 * 2));
        let mut player = Scenario::new(&PROGRAM).disk(&disk).seed(seed).keys(START).start();
        player.frames(25);
        player
    };
    let soak = Soak { usual: &usual, pace: 6, in_play };
    let share = (0..minutes).map(|minute| soak.run(1, minute, start)).sum::<u64>() / minutes;
    let moving = statistic(&disk, mode, "seconds") * 100 / (minutes * 60);
    println!("{mode}: of {minutes} minutes, {share}% in play and {moving}% moving in this mode");
    assert!(share >= if minutes < 60 { 50 } else { 80 });
}

#[test]
fn a_minute_of_random_keys_in_each_mode() {
    MODES.into_iter().for_each(|mode| soak(mode, 1));
}

#[test]
#[ignore = "takes minutes"]
fn an_hour_of_random_keys_in_each_mode() {
    std::thread::scope(|scope| {
        for pair in MODES.chunks(2) {
            scope.spawn(|| pair.iter().for_each(|mode| soak(mode, 60)));
        }
    });
}
