//! `vhw edit raider`.

use vhw::host::MemoryDisk;
use vhw::{Key, Rng};
use vhw_drivers::bsave;
use vhw_host::testing::{Player, Scenario};
use vhw_raider::PROGRAM;

use crate::mouse::{Mouse, Point, fidget, type_in};
use crate::support::display::Display;
use crate::support::{Scratch, eventually};
use crate::{ROOM, folder, hold, is_in_play, text};

const MOVE: Point = (15, 205);
const BLOCK: Point = (46, 205);
const CASH: Point = (77, 205);
const FOOD: Point = (108, 205);
const BADDY: Point = (139, 205);
const EXIT: Point = (170, 205);
const UNDO: Point = (270, 216);
const SAVE: Point = (237, 226);
const QUIT: Point = (303, 226);

fn brush(index: u16) -> Point {
    (19 + 21 * index, 221)
}

fn editor(disk: &MemoryDisk, args: &[&str]) -> Player {
    let mut player = Scenario::new(&PROGRAM).editor().args(args).disk(disk).start();
    player.frames(10);
    player
}

/// The lines of a section of a saved room, joined by spaces.
fn section(room: &str, heading: &str) -> String {
    let lines = room.lines().skip_while(|line| !line.contains(heading)).skip(1);
    lines.take_while(|line| !line.starts_with("\"[")).collect::<Vec<_>>().join(" ")
}

#[test]
fn everything_is_placed_moved_deleted_and_saved_in_the_manuals_format() {
    let disk = MemoryDisk::default();
    let mut player = editor(&disk, &["mine"]);
    player.click(BLOCK).drag((5, 190), (75, 190)).stroke(2, &[(30, 190)]);
    player.click(CASH).click(brush(1)).click((110, 110)).click(FOOD).click((210, 50));
    player.click(BADDY).click(brush(3)).click((150, 170)).drag((205, 179), (251, 179));
    player.click(EXIT).drag((318, 130), (318, 170));
    player.click(MOVE).drag((210, 50), (250, 70)).tap(Key::Left).click(SAVE);
    let room = text(&disk, "mine/1-1.dat");
    assert_eq!(section(&room, "[blocks]"), "1 \"BASALT\",1 3 0,180,1 40,180,1 60,180,1");
    assert_eq!(section(&room, "[coins]"), "1 \"GOLD\",1 1 105,105,1,50");
    assert_eq!(section(&room, "[energy]"), "1 \"BANANA\",1 1 239,60,1,25");
    assert_eq!(section(&room, "[edges]"), "\"up\" 0 \"down\" 0 \"left\" 0 \"right\" 1 116,164");
    assert_eq!(
        section(&room, "[bad]"),
        "1 \"CRAB\",1 1 134,148,8,20,-1,0,1,5,94,148,220,148,0,3,0.75"
    );
    assert!(text(&disk, "mine.dat").contains("\"MINE\\\""));
    assert_eq!(player.click(QUIT).result(), Some(Ok(())));
}

#[test]
fn a_baddys_fields_are_typed_and_a_bad_value_is_refused() {
    let disk = folder(100, "3", ROOM);
    let mut player = editor(&disk, &[]);
    player.click((16, 190)).tap(Key::F).tap(Key::Tab).tap(Key::Tab).tap(Key::Right).tap(Key::Tab);
    type_in(&mut player, "999").tap(Key::Enter).tap(Key::Tab).tap(Key::Tab);
    type_in(&mut player, "-7").tap(Key::Enter).click(SAVE);
    assert_eq!(
        section(&text(&disk, "own/1-1.dat"), "[bad]"),
        "1 \"flame\",1 1 0,168,6,-7,0,0,1,5,0,0,0,0,0,2,0"
    );
    assert_eq!(text(&disk, "own/1-1.bak"), ROOM);
}

#[test]
fn a_stroke_is_one_step_to_undo_and_unsaved_work_is_not_dropped_unasked() {
    let disk = folder(100, "3", ROOM);
    let mut player = editor(&disk, &[]);
    player.click(BLOCK).drag((5, 50), (200, 50)).click(UNDO).click(QUIT);
    assert_eq!((player.result(), text(&disk, "own/1-1.dat")), (Some(Ok(())), ROOM.into()));

    let mut player = editor(&disk, &[]);
    player.click(BLOCK).click((5, 50)).click(QUIT).tap(Key::Esc).frames(5);
    assert_eq!(player.result(), None);
    player.close();
    assert!(text(&disk, "own/1-1.dat") == ROOM && text(&disk, "own/1-1.new").contains("0,40,1"));

    let mut player = editor(&disk, &[]);
    // Esc puts off the rescued work.
    player
        .tap(Key::Esc)
        .frames(5)
        .click(BLOCK)
        .click((25, 50))
        .click(QUIT)
        .tap(Key::Enter)
        .frames(5);
    assert!(player.result() == Some(Ok(())) && text(&disk, "own/1-1.dat").contains("20,40,1"));
}

#[test]
fn new_rooms_are_made_by_going_to_them_and_an_unreadable_one_is_kept() {
    let disk = MemoryDisk::default();
    disk.put("mine/1-2.dat", "[blocks]\nmany");
    let mut player = editor(&disk, &["mine"]);
    player
        .tap(Key::PageDown)
        .tap(Key::Enter)
        .tap(Key::End)
        .tap(Key::Enter)
        .click(CASH)
        .click((9, 9))
        .click(SAVE);
    assert!(
        text(&disk, "mine/2-1.dat").contains("5,5,1,")
            && !text(&disk, "mine/1-1.dat").contains("5,5,1,")
    );
    assert_eq!(text(&disk, "mine/1-2.dat"), "[blocks]\nmany");
}

#[test]
fn a_new_room_has_a_way_back_through_the_exit_that_leads_into_it() {
    let disk = MemoryDisk::default();
    let mut player = editor(&disk, &["mine"]);
    player.click(EXIT).drag((318, 130), (318, 170)).tap(Key::End).tap(Key::Enter).click(SAVE);
    assert_eq!(
        section(&text(&disk, "mine/2-1.dat"), "[edges]"),
        "\"up\" 0 \"down\" 0 \"left\" 1 116,164 \"right\" 0"
    );
}

#[test]
fn a_test_game_starts_at_once_saves_nothing_and_comes_back() {
    let disk = folder(100, "3", ROOM);
    let mut player = editor(&disk, &[]);
    assert!(is_in_play(player.click((200, 100)).tap(Key::T).frames(20)));
    assert_eq!(player.tap(Key::Esc).frames(50).picture().height, 240);
    hold(player.click((100, 185)).tap(Key::T).frames(20), Key::Right, 200).frames(30);
    assert_eq!(
        (player.picture().height, player.result(), disk.get("raider.sco")),
        (240, None, None)
    );
    assert_eq!(player.tap(Key::Esc).frames(5).result(), Some(Ok(())));
}

#[test]
fn a_sprite_is_drawn_filled_turned_and_animated_and_can_then_be_placed() {
    let disk = folder(100, "3", ROOM);
    let mut player = editor(&disk, &[]);
    player.tap(Key::D).tap(Key::N).tap(Key::Right).tap(Key::Enter);
    // Ten squares of 19 pixels: a line down the second column, and ink to its left.
    player.drag((30, 10), (30, 185)).click((250, 46)).tap(Key::F).click((10, 10));
    player.click((100, 100)).tap(Key::Z).tap(Key::A).tap(Key::R).tap(Key::Esc).tap(Key::Enter);
    type_in(&mut player, "aaa").tap(Key::Enter).frames(5);
    let frames = bsave::sprites(&disk.get("sprites/aaa.bin").unwrap()).unwrap();
    assert_eq!(frames[0].pixels(), [75, 200, 0, 0, 0, 0, 0, 0, 0, 0].repeat(10));
    assert_eq!(frames[1].pixels(), [&[75; 10][..], &[200; 10], &[0; 80]].concat());
    player.click(CASH).click((50, 50)).click(SAVE);
    assert!(text(&disk, "own/1-1.dat").contains("\"AAA\",2"));
}

#[test]
fn whatever_is_done_at_random_the_saved_episode_still_loads() {
    for seed in 0..4 {
        let (disk, mut rng) = (MemoryDisk::default(), Rng::new(seed));
        let mut player = editor(&disk, &[]);
        fidget(&mut player, &mut rng, 250);
        player.close();
        let mut game = Scenario::new(&PROGRAM).disk(&disk).start();
        assert_eq!(game.frames(3).result(), None);
    }
}

/// Moves the real pointer, and waits until the machine has drawn its own there.
fn point(display: &Display, (x, y): Point) {
    display.xdotool(&format!("mousemove {x} {y}"));
    eventually("the pointer is drawn", || {
        let screen = display.screenshot(330, 250);
        let is_white = |across: u16, down: u16| {
            screen.pixel((x + across).into(), (y + down).into()) == Some(0xFFFFFF)
        };
        (is_white(1, 2) && is_white(5, 6) && is_white(4, 9) && !is_white(6, 6) && !is_white(0, 2))
            .then_some(())
    });
}

#[test]
fn a_room_made_in_the_real_window_is_saved_reopened_unchanged_and_played() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::new();
    let session = |strokes: &[(Point, Point)]| {
        let (editor, _) =
            display.open(scratch.command("edit raider mine.dat --dir d --scale 1 --mute"));
        for &(from, to) in strokes {
            point(&display, from);
            for (button, place) in [("mousedown 1", (to.0 + 2, to.1)), ("mouseup 1", to)] {
                display.xdotool(button);
                point(&display, (place.0 + u16::from(from == to), place.1));
            }
        }
        point(&display, (200, 30));
        let picture = display.screenshot(320, 200);
        display.xdotool("key Escape");
        assert_eq!(editor.wait().status, 0);
        picture
    };
    let click = |at| (at, at);
    let made = session(&[
        click(BLOCK),
        click((10, 190)),
        click((50, 190)),
        ((70, 190), (70, 190)),
        click(CASH),
        click((130, 190)),
        click(MOVE),
        click((200, 100)),
        click(SAVE),
    ]);
    let room = scratch.read("d/MINE/1-1.DAT");
    assert_eq!(session(&[click(SAVE)]), made);
    assert_eq!(scratch.read("d/MINE/1-1.DAT"), room);
    assert!(scratch.ok("check raider mine.dat --dir d").contains("3 blocks, 1 coin"));
    scratch.write("keys", "5 tap enter\n70 down right");
    scratch.ok("raider mine.dat --dir d --headless --input keys --frames 200");
    assert!(String::from_utf8(scratch.read("d/RAIDER.SCO")).unwrap().contains("MINE 200 "));
}
