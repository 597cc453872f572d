//! The real window, under Xvfb, with real keys.

use crate::support::display::{Display, Running, scaled};
use crate::support::{Scratch, eventually};

/// Waits until the trace being recorded holds another second.
fn let_a_second_pass(scratch: &Scratch) {
    let size = || scratch.path("run.vht").metadata().unwrap().len();
    for _ in 0..2 {
        let before = size();
        eventually("the trace grows", || (size() > before).then_some(()));
    }
}

fn recorded_keys(scratch: &Scratch) -> Vec<String> {
    scratch.ok("trace export run.vht --keys keys.txt");
    let script = String::from_utf8(scratch.read("keys.txt")).unwrap();
    script.lines().skip(1).map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

#[test]
fn a_game_played_in_the_window_is_shown_exactly_and_verifies_headless() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    // Under that revision nothing moves during a pause.
    let mut command =
        scratch.command("bub -q --revision 1 --scale 2 --mute --record run.vht --png last.png");
    command.env("XMODIFIERS", "@im=not-running");
    let (game, window) = display.open(command);
    for keys in ["key Return", "key Return", "keydown Left", "keyup Left key space", "key p"] {
        let_a_second_pass(&scratch);
        display.xdotool(keys);
    }
    let_a_second_pass(&scratch);
    let small = display.screenshot(640, 480);
    display.xdotool(&format!("windowsize --sync {window} 1000 801"));
    let_a_second_pass(&scratch);
    let large = display.screenshot(1000, 801);
    assert_eq!(game.interrupt().status, 0);

    let frame = scratch.picture("last.png");
    assert_eq!(small, scaled(&frame, 2, 640, 480));
    assert_eq!(large, scaled(&frame, 3, 1000, 801));
    let presses: Vec<String> =
        recorded_keys(&scratch).into_iter().filter(|key| key.starts_with("down")).collect();
    assert_eq!(presses, ["down enter", "down enter", "down left", "down space", "down p"]);
    assert!(!scratch.ok("trace verify run.vht").contains("cut short"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_picture_is_the_same_with_and_without_memory_shared_with_the_server() {
    let scratch = Scratch::new();
    scratch.write("still.ports", "mode 13\nfill a0000 fa00 00 03\nframe\nwait 10000");
    scratch.ok("script still.ports --frames 5 --png still.png");
    for (switch, shared) in [("+extension", true), ("-extension", false)] {
        let Some(display) = Display::start_with(&[switch, "MIT-SHM"]) else { return };
        let (script, _) =
            display.open(scratch.command("script still.ports --window --scale 2 --mute"));
        display.wait_for(&scaled(&scratch.picture("still.png"), 2, 640, 400));
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", script.id())).unwrap();
        assert_eq!(maps.contains("vhw-window"), shared);
    }
}

#[test]
fn keys_are_released_with_the_focus_and_survive_other_layouts() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let (game, window) = display.open(scratch.command("bub -q --mute --record run.vht"));
    display.xdotool("keydown Right");
    let_a_second_pass(&scratch);
    let root = display.xdotool("search --maxdepth 0 --name ^$");
    display
        .xdotool(&format!("windowfocus {root} sleep 0.2 keyup Right windowfocus --sync {window}"));
    // These are key codes: P's place on a Russian keyboard, and 2's on a French one.
    for (layout, key) in [("ru", "key 33"), ("fr", "key 11")] {
        if display.tool("setxkbmap", layout).is_some() {
            display.xdotool(key);
        }
        let_a_second_pass(&scratch);
    }
    game.interrupt();
    assert_eq!(
        recorded_keys(&scratch),
        ["down right", "up right", "down p", "up p", "down 2", "up 2"]
    );
}

#[test]
fn the_trace_player_steps_and_seeks() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("keys", "60 tap enter\n120 tap enter\n200 down left");
    scratch.ok("bub -q --headless --input keys --frames 230 --record run.vht");
    let frame = |number| {
        scratch.ok(&format!("trace export run.vht --frame {number} --png frame.png"));
        scratch.picture("frame.png")
    };
    assert_ne!(frame(220), frame(219));
    let (player, _) = display.open(scratch.command("trace play run.vht --scale 1 --frame 220"));
    display.wait_for(&frame(220));
    for (key, number) in [("Left", 219), ("End", 229), ("2", 45)] {
        display.xdotool(&format!("key {key}"));
        display.wait_for(&frame(number));
    }
    display.xdotool("key Escape");
    assert_eq!(player.wait().status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_one_line_names_headless() {
    let reason = Scratch::new().refused("bub");
    assert!(reason.contains("--headless") && reason.lines().count() == 1, "{reason}");
}

#[cfg(target_os = "linux")]
#[test]
fn without_an_audio_device_one_line_warns_and_the_frames_are_the_same() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("alsa.conf", "");
    let mut command = scratch.command("bub --seed 0 --frames 180 --record window.vht");
    command.env("ALSA_CONFIG_PATH", scratch.path("alsa.conf"));
    let done = display.open(command).0.wait();
    assert_eq!(
        (done.status, done.err.as_str()),
        (0, "warning: no sound, because no audio device could be opened\n")
    );
    scratch.ok("bub --headless --frames 180 --record headless.vht");
    scratch.ok("trace diff window.vht headless.vht");
}

#[test]
fn a_server_that_ends_with_its_last_client_lasts_until_the_window_opens() {
    let Some(display) = Display::untouched(&["-terminate"]) else { return };
    let scratch = Scratch::new();
    let mut game = scratch.command("squasher --frames 3 --mute");
    let done = Running::start(game.env("DISPLAY", display.name())).wait();
    assert_eq!(done.status, 0, "{done:?}");
}
