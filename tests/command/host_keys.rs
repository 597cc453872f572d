//! The host's own keys and the inspector, in the real window.

use crate::support::display::{Display, scaled};
use crate::support::{Scratch, eventually};
use vhw_host::Picture;

/// A still picture of stripes in mode 13h.
const STRIPES: &str = "mode 13\nfill a0000 fa00 00 07\nframe\n";

fn stripes(scratch: &Scratch) -> Picture {
    scratch.write("still.ports", STRIPES);
    scratch.ok("script still.ports --png still.png");
    scratch.picture("still.png")
}

fn wait_for_size(display: &Display, size: &str) {
    eventually("the window has its new size", || {
        let geometry =
            display.tool("xdotool", "search --onlyvisible --name . getwindowgeometry")?;
        geometry.ends_with(size).then_some(())
    });
    display.focus();
}

#[test]
fn scale_aspect_full_size_and_scanlines() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let frame = stripes(&scratch);
    let (_script, _) =
        display.open(scratch.command("script still.ports --window --mute --scale 1"));
    display.xdotool("key F8");
    wait_for_size(&display, "640x400");
    let mut doubled = scaled(&frame, 2, 640, 400);
    display.wait_for(&doubled);

    display.xdotool("key shift+F9");
    for row in doubled.pixels.chunks_mut(640).skip(1).step_by(2) {
        let dim = |level: u8| level / 2 + level / 8;
        row.iter_mut().for_each(|pixel| *pixel = u32::from_be_bytes(pixel.to_be_bytes().map(dim)));
    }
    display.wait_for(&doubled);

    display.xdotool("key shift+F9");
    display.xdotool("getwindowfocus windowmove --sync 130 70 key F9");
    wait_for_size(&display, "1400x1000");
    display.wait_for(&scaled(&frame, 4, 1400, 1000));
    display.xdotool("key alt+Return");
    eventually("the window is back where it was", || {
        let geometry = display.xdotool("getwindowfocus getwindowgeometry");
        (geometry.contains("130,70") && geometry.ends_with("640x400")).then_some(())
    });
    display.xdotool("key shift+F8");
    wait_for_size(&display, "640x480");
}

#[test]
fn the_menu_comes_and_goes_and_is_not_in_a_screenshot() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let frame = stripes(&scratch);
    let (_script, _) =
        display.open(scratch.command("script still.ports --window --mute --scale 1"));
    display.wait_for(&frame);
    display.xdotool("key F12");
    eventually("the menu shows", || (display.screenshot(320, 200) != frame).then_some(()));
    display.xdotool("key F5 F5 space");
    let second = "home/vhw/script/captures/script-002.png";
    eventually("two screenshots", || image::open(scratch.path(second)).ok());
    assert_eq!(scratch.picture(second), frame);
    display.wait_for(&frame);
}

#[test]
fn a_run_that_was_resumed_and_inspected_is_kept_as_the_trace_of_its_keys() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("keys", "160 tap enter\n220 tap enter");
    scratch.ok("bub --headless --input keys --frames 400 --record start.vht");
    let words = "bub --resume start.vht --dir own --mute --scale 1 --png last.png";
    let (game, _) = display.open(scratch.command(words));
    display.xdotool("key shift+F12 sleep 1 key space F7 sleep 0.5 key shift+F5");
    display.xdotool("search --sync --name inspector");
    eventually("the trace is begun", || scratch.path("own/captures/bub-001.vht").metadata().ok());
    let done = game.interrupt();
    assert!(done.err.contains("saved own/captures/bub-001.vht"), "{done:?}");

    assert!(!scratch.ok("trace verify own/captures/bub-001.vht").contains("cut short"));
    scratch.ok("trace export own/captures/bub-001.vht --keys kept.txt");
    let kept = String::from_utf8(scratch.read("kept.txt")).unwrap();
    assert!(kept.contains("220 down enter") && kept.contains("down space"), "{kept}");
    assert!(!kept.contains(" f7"), "{kept}");
}

#[test]
fn the_inspector_changes_no_frame_and_follows_a_playing_trace() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("keys", "100 tap enter\n130 tap enter\n200 tap space");
    let run = "bub --input keys --frames 240 --seed 0";
    let mut command =
        scratch.command(&format!("{run} --mute --inspect --dir seen --record seen.vht"));
    assert!(command.env("DISPLAY", display.name()).status().unwrap().success());
    scratch.ok(&format!("{run} --headless --record unseen.vht"));
    scratch.ok("trace diff seen.vht unseen.vht");

    let (_player, _) = display.open(scratch.command("trace play seen.vht --scale 1 --frame 200"));
    display.xdotool("key shift+F12");
    let inspector = display.xdotool("search --sync --onlyvisible --name inspector");
    display.xdotool(&format!("windowmove --sync {inspector} 0 240 windowraise {inspector}"));
    let shown = |other_than: &Picture| {
        eventually("the inspector shows a frame", || {
            let picture = display.screenshot(1080, 940);
            let pixels = picture.pixels[240 * 1080..].to_vec();
            let whole = pixels.last() != Some(&0);
            Some(Picture { height: 700, pixels, ..picture }).filter(|it| whole && it != other_than)
        })
    };
    let first = shown(&Picture::default());
    display.xdotool("key Home");
    shown(&first);
}
