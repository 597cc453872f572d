//! `vhw edit bub`, which is made of the same parts as Raider's editor.

use vhw::host::MemoryDisk;
use vhw::{Key, Rng};
use vhw_host::testing::{Player, Scenario};

use crate::mouse::{Mouse, fidget, type_in};
use crate::text;

fn editor(disk: &MemoryDisk) -> Player {
    let mut player = Scenario::new(&vhw_bub::PROGRAM).editor().args(&["-q"]).disk(disk).start();
    player.frames(20);
    player
}

#[test]
fn a_new_level_is_painted_named_tried_and_saved_once_every_ball_hangs_from_the_roof() {
    let disk = MemoryDisk::default();
    let mut player = editor(&disk);
    player.tap(Key::N).frames(5).tap(Key::Digit3).click((152, 22)).tap(Key::M).click((112, 120));
    player.tap(Key::S).frames(5).tap(Key::Enter).frames(5);
    assert_eq!(disk.get("level21.bub"), None);
    player.stroke(2, &[(112, 120)]).tap(Key::D).frames(5);
    type_in(&mut player, "pair")
        .tap(Key::Tab)
        .tap(Key::Tab)
        .tap(Key::Right)
        .tap(Key::Enter)
        .frames(5);
    let editing = player.frames(5).picture();
    assert!(player.tap(Key::T).frames(130).picture() != editing);
    assert!(player.tap(Key::Space).frames(280).picture() == editing);
    player.tap(Key::Esc).frames(5).tap(Key::Enter).frames(5);
    assert_eq!(
        text(&disk, "level21.bub"),
        "version 1\nname pair\nbackdrop REEF.PCX\nroof 2\n\n. . . 3 3 . . .\n"
    );
    assert_eq!((player.result(), disk.get("bub.sco")), (Some(Ok(())), None));
}

#[test]
fn closing_the_window_keeps_unsaved_work_beside_the_level() {
    let disk = MemoryDisk::default();
    let mut player = editor(&disk);
    player.tap(Key::PageDown).frames(5).tap(Key::Delete).frames(5).click((104, 22)).close();
    assert!(
        disk.get("level02.bub").is_none()
            && text(&disk, "level02.new").ends_with("\n1 . . . . . . .\n")
    );
}

#[test]
fn whatever_is_done_at_random_the_levels_still_load() {
    let disk = MemoryDisk::default();
    let mut player = editor(&disk);
    fidget(&mut player, &mut Rng::new(2), 300);
    player.close();
    assert_eq!(Scenario::new(&vhw_bub::PROGRAM).disk(&disk).start().frames(3).result(), None);
}
