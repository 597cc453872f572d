//! Settings, saved games and pausing, in the real window.

use crate::support::display::Display;
use crate::support::{Scratch, eventually};
use std::time::{Duration, Instant};

const SETTINGS: &str = "config/vhw/settings.toml";
/// Johnny Raider from his title into a game, in which he runs through some cash.
const RAIDER: &str = "60 tap enter\n120 tap enter\n180 tap enter\n240 tap enter\n300 down right";

fn text(scratch: &Scratch, name: &str) -> String {
    std::fs::read_to_string(scratch.path(name)).unwrap_or_default()
}

fn presses(scratch: &Scratch, trace: &str) -> Vec<String> {
    scratch.ok(&format!("trace export {trace} --keys keys.txt"));
    let lines = text(scratch, "keys.txt");
    lines.lines().filter_map(|line| Some(line.split_once(" down ")?.1.to_owned())).collect()
}

fn frames(scratch: &Scratch, trace: &str) -> u64 {
    let info = scratch.ok(&format!("trace info {trace} --json"));
    serde_json::from_str::<serde_json::Value>(&info).unwrap()["frames"].as_u64().unwrap()
}

/// Quick-saves, and returns the frame that the game has come to.
fn saved_frame(display: &Display, scratch: &Scratch) -> u64 {
    let slot = "own/slots/quick.vht";
    _ = std::fs::remove_file(scratch.path(slot));
    let mut next_try = Instant::now();
    eventually("the game is saved", || {
        // The key does nothing while a game is being loaded.
        if Instant::now() >= next_try {
            display.xdotool("key F10");
            next_try += Duration::from_secs(5);
        }
        scratch.path(slot).metadata().ok().filter(|it| it.len() > 0)
    });
    frames(scratch, slot)
}

#[test]
fn the_size_and_a_rebound_key_last_until_the_next_evening() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write(SETTINGS, "# mine\nname = \"Ada\"\n");
    let (game, _) = display.open(scratch.command("raider --mute --scale 1"));
    display.xdotool("key --delay 100 F8 F12 Up Up Up Up Return Down Down Down Down Return j");
    eventually("the key is kept", || {
        text(&scratch, SETTINGS).contains("jump = \"j\"").then_some(())
    });
    game.interrupt();
    assert!(text(&scratch, SETTINGS).starts_with("# mine\nname = \"Ada\""));

    let (game, _) = display.open(scratch.command("raider --mute --dir own --record run.vht"));
    assert!(display.xdotool("getwindowfocus getwindowgeometry").ends_with("640x400"));
    display.xdotool("key j sleep 0.2");
    saved_frame(&display, &scratch);
    game.interrupt();
    assert_eq!(presses(&scratch, "own/slots/quick.vht"), ["space"]);
    assert!(scratch.ok("trace info run.vht").contains("PLAYER=Ada"));
    scratch.ok("raider --headless --frames 1 --record headless.vht");
    assert!(!scratch.ok("trace info headless.vht").contains("Ada"));
}

#[test]
fn bad_settings_are_reported_and_kept() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write(SETTINGS, "name = \"Ada\"\nvolume = loud\n");
    let (game, _) = display.open(scratch.command("squasher --mute --dir own"));
    display.xdotool("key F6");
    saved_frame(&display, &scratch);
    let done = game.interrupt();
    assert!(done.status == 0 && done.err.contains("settings.toml, line 2"), "{done:?}");
    assert_eq!(text(&scratch, SETTINGS), "name = \"Ada\"\nvolume = loud\n");
}

#[test]
fn a_quick_load_goes_back_and_a_closed_game_is_continued() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("keys", RAIDER);
    scratch.ok("raider --headless --input keys --frames 400 --record start.vht");
    assert!(scratch.refused("raider --continue --dir own").contains("no game of raider"));
    let (game, _) = display.open(scratch.command("raider --mute --dir own --resume start.vht"));
    display.xdotool("key a sleep 0.2");
    let saved = saved_frame(&display, &scratch);
    display.xdotool("key b sleep 0.5 key shift+F10 sleep 0.5");
    assert_eq!(saved_frame(&display, &scratch), saved, "a loaded game waits for a key");
    display.xdotool("key c sleep 0.2");
    saved_frame(&display, &scratch);
    assert_eq!(game.interrupt().status, 0);
    let mut keys = presses(&scratch, "own/slots/last.vht");
    keys.retain(|key| key.len() == 1);
    assert_eq!(keys, ["a", "c"]);

    let (_game, _) = display.open(scratch.command("raider --mute --dir own --continue"));
    assert_eq!(saved_frame(&display, &scratch), frames(&scratch, "own/slots/last.vht") + 1);
}

#[test]
fn a_game_that_is_loaded_three_times_leaves_one_high_score() {
    let scratch = Scratch::new();
    scratch.write("keys", RAIDER);
    let entries = || text(&scratch, "own/RAIDER.SCO").matches("1997-").count();
    scratch.ok("raider --headless --dir own --input keys --frames 900 --record saved.vht");
    for frames in [1000, 1100, 1200] {
        scratch.ok(&format!("raider --headless --dir own --resume saved.vht --frames {frames}"));
        assert_eq!(entries(), 1);
    }
    scratch.ok("raider --headless --dir own --input keys --frames 1000");
    assert_eq!(entries(), 2);
}

#[test]
fn the_game_stands_still_without_the_focus_unless_that_is_turned_off() {
    let Some(display) = Display::start() else { return };
    for pauses in [true, false] {
        let scratch = Scratch::new();
        scratch.write(SETTINGS, format!("pause_when_away = {pauses}"));
        let (mut game, window) = display.open(scratch.command("squasher --mute --frames 150"));
        let root = display.xdotool("search --maxdepth 0 --name ^$");
        display.xdotool(&format!("sleep 0.3 windowfocus {root}"));
        if pauses {
            std::thread::sleep(Duration::from_secs(4));
            assert!(!game.has_ended());
            display.xdotool(&format!("windowfocus {window}"));
        }
        assert_eq!(game.wait().status, 0);
    }
}

#[test]
fn a_click_shorter_than_a_frame_counts() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let (_game, _) = display.open(scratch.command("squasher --mute --dir own"));
    display.xdotool("mousemove 200 100 click --repeat 8 --delay 1 1 sleep 1");
    saved_frame(&display, &scratch);
    assert_eq!(presses(&scratch, "own/slots/quick.vht"), ["mouse1"; 8]);
}

#[test]
fn the_score_is_saved_when_the_x_server_dies() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("keys", RAIDER);
    scratch.ok("raider --headless --input keys --frames 900 --record start.vht");
    let (game, _) = display.open(scratch.command("raider --mute --dir own --resume start.vht"));
    drop(display);
    assert_eq!(game.wait().status, 0);
    assert!(text(&scratch, "own/RAIDER.SCO").contains("Anonymous"));
}

#[test]
fn a_name_is_typed_by_character_on_any_layout() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let (_game, _) = display.open(scratch.command("raider --mute"));
    display.xdotool("key --delay 100 F12 Up Up Up Return Return");
    // These are key codes: the places of Q, W and 2 on a French keyboard, and of P on a Russian one.
    for (layout, keys) in [("fr", "key 24 25 11"), ("ru", "key 33")] {
        let Some(_) = display.tool("setxkbmap", layout) else { return };
        display.xdotool(&format!("{keys} sleep 0.5"));
    }
    display.xdotool("key 36");
    eventually("the name is kept", || {
        text(&scratch, SETTINGS).contains("name = \"azez\"").then_some(())
    });
}
