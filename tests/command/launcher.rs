//! The launcher: what it chooses, and the way to a game and back in the real window.

use crate::support::display::Display;
use crate::support::{Scratch, eventually};
use std::net::TcpListener;

/// What the launcher prints after these keys. One that starts with a quote is typed.
fn choice(keys: &str) -> String {
    choice_under(2, keys)
}

fn write_keys(scratch: &Scratch, keys: &str) {
    let line = |(number, key): (usize, &str)| match key.strip_prefix('"') {
        Some(text) => format!("{} type {text}\n", 10 + 50 * number),
        None => format!("{} tap {key}\n", 10 + 50 * number),
    };
    scratch.write("keys", keys.split(' ').enumerate().map(line).collect::<String>());
}

fn choice_under(revision: u32, keys: &str) -> String {
    let scratch = Scratch::new();
    write_keys(&scratch, keys);
    scratch
        .ok(&format!("--headless --input keys --frames 900 --revision {revision}"))
        .trim()
        .to_owned()
}

#[test]
fn the_first_revision_keeps_its_menus() {
    for (keys, command) in [
        ("enter enter", "vhw bub"),
        ("down enter", "vhw columns"),
        ("down down enter", "vhw dsnake"),
        ("up up enter enter", "vhw raider"),
        ("up up enter down enter", "vhw edit raider"),
        ("enter esc up enter", "vhw squasher"),
        ("enter down enter", "vhw link bub --bot"),
        ("enter down down enter", "vhw link bub"),
        ("enter up up up enter enter", "vhw bub --listen=0.0.0.0:5550"),
        ("enter up up enter esc enter", "vhw bub"),
        ("esc", ""),
    ] {
        assert_eq!(choice_under(1, keys), command, "{keys}");
    }
}

#[test]
fn each_game_for_two_can_be_chosen_under_either_of_its_rules() {
    for (keys, command) in [
        ("down enter enter", "vhw columns"),
        ("enter down enter", "vhw bub -v"),
        ("enter right enter up up enter", "vhw link bub -o"),
        ("enter up up up enter", "vhw edit bub"),
        ("down enter down down down down enter home down enter", "vhw columns -v -flash"),
        (
            "down down enter down down down down enter up enter up up enter",
            "vhw dsnake -basic --modem",
        ),
        ("enter down down down enter esc enter", "vhw bub"),
        ("down s", "vhw settings columns"),
        ("up enter up enter", "vhw settings squasher"),
    ] {
        assert_eq!(choice(keys), command, "{keys}");
    }
}

const PAIRS: &str = "bub set 1\ntitle Pairs\nauthor Ada\nlevel\n11......";

#[test]
fn a_work_is_chosen_from_a_list_to_be_played_edited_or_packed() {
    let scratch = Scratch::new();
    for name in ["a", "b", "c", "d", "e", "my храм"] {
        scratch.write(&format!("home/vhw/bub/SETS/{name}.set"), PAIRS);
    }
    for (keys, command) in [
        ("enter up up enter down enter enter", "vhw bub -set A"),
        ("enter up up enter right down enter down enter", "vhw edit bub -set MY храм"),
        ("enter up up enter enter esc down enter up enter", "vhw pack bub A"),
        ("enter up up enter up up enter", "vhw edit bub"),
        ("down enter up up enter down enter enter", "vhw columns -skin ORCHARD"),
        ("up up enter up up enter enter enter", "vhw raider EPISODE1.DAT"),
    ] {
        write_keys(&scratch, keys);
        assert_eq!(scratch.ok("--headless --input keys --frames 600").trim(), command, "{keys}");
    }
}

#[test]
fn a_pack_goes_to_the_downloads_replacing_nothing_and_is_added_from_there() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    scratch.write("mine/bub/SETS/pairs.set", PAIRS);
    scratch.write("Downloads/PAIRS.zip", "another file");
    for (dir, keys, made) in [
        ("mine", "enter up up enter up up up enter up enter", "Downloads/PAIRS-2.zip"),
        ("friend", "up enter up up enter up enter enter", "friend/bub/SETS/PAIRS.SET"),
    ] {
        write_keys(&scratch, keys);
        let _open = display.open(scratch.command(&format!("--mute --input keys --dir {dir}")));
        eventually(made, || scratch.path(made).exists().then_some(()));
    }
    assert_eq!(scratch.read("Downloads/PAIRS.zip"), b"another file");
}

#[test]
fn an_address_gets_whatever_part_of_it_is_left_out() {
    let friend = |keys| choice(&format!("enter down down down enter {keys}"));
    assert_eq!(friend("enter enter"), "vhw bub --listen=0.0.0.0:5550");
    assert_eq!(friend("up enter \"7000 enter"), "vhw bub --modem --listen=0.0.0.0:7000");
    assert_eq!(friend("down enter \"attic enter"), "vhw bub --connect=attic:5550");
    assert_eq!(friend("down enter \"[::1]:99 enter"), "vhw bub --connect=[::1]:99");
    let entered = friend("up up up enter \"attic enter \"ab-cd enter");
    assert_eq!(entered, "vhw bub --room=ws://attic:5580/AB-CD");
    let opened = [(); 2].map(|()| friend("down down enter enter \"a.org enter enter"));
    let codes = opened.each_ref().map(|it| it.strip_prefix("vhw bub --room=wss://a.org/").unwrap());
    assert!(codes[0].len() == 9 && codes[0] != codes[1], "{codes:?}");
}

#[test]
fn the_mouse_works_the_disks_the_menus_and_the_hints() {
    let clicks = |places: &[(u32, u32, u8)]| {
        let line = |(number, &(x, y, button)): (usize, &(u32, u32, u8))| {
            let frame = 10 + 20 * number;
            format!("{frame} move {x},{y}\n{frame} tap mouse{button}\n")
        };
        let scratch = Scratch::new();
        scratch.write("keys", places.iter().enumerate().map(line).collect::<String>());
        scratch.ok("--headless --input keys --frames 200").trim().to_owned()
    };
    let (columns, raider, second_row) = ((100, 170, 1), (100, 300, 1), (300, 342, 1));
    assert_eq!(clicks(&[columns, second_row]), "vhw columns -v");
    assert_eq!(clicks(&[columns, raider, second_row]), "vhw edit raider");
    assert_eq!(clicks(&[raider, (0, 0, 2), (0, 0, 2), (400, 468, 1)]), "vhw settings raider");
}

#[test]
fn a_game_that_ends_or_cannot_start_leads_back_to_the_launcher() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let (mut launcher, _) = display.open(scratch.command("--mute --scale 1"));
    let titled = |title: &str| {
        eventually(title, || display.tool("xdotool", &format!("search --name ^{title}.-")));
        display.focus();
    };
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    display.xdotool("key --delay 60 Return Down Down Down Return Return");
    display.xdotool(&format!("type --delay 60 {address}\r"));
    let alarm = |pixel: &u32| pixel >> 16 == 0xFF && (0x70..0x90).contains(&(pixel >> 8 & 0xFF));
    let complains = || display.screenshot(640, 335).pixels[640 * 318..].iter().any(alarm);
    eventually("the launcher says that the port is taken", || complains().then_some(()));

    display.xdotool("key --delay 100 space Up Return Return");
    titled("Squasher");
    let is_titled = || display.screenshot(640, 350).pixels.contains(&0xFFFF55);
    eventually("Squasher shows its title", || is_titled().then_some(()));
    display.xdotool("key Escape");
    titled("vhw");
    eventually("Esc leaves the launcher", || {
        display.tool("xdotool", "key Escape");
        launcher.has_ended().then_some(())
    });
    let done = launcher.wait();
    assert_eq!((done.status, done.out), (0, format!("vhw bub --listen={address}\nvhw squasher\n")));
}
