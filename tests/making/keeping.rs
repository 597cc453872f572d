//! No work is ever lost.

use std::process::Stdio;

use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_host::testing::Scenario;

use crate::support::{Scratch, eventually};
use crate::{WINNABLE, files, perform, script, section, text};

#[test]
fn a_second_rescue_leaves_the_first_and_the_latest_is_offered() {
    let scratch = Scratch::new();
    let closed = perform(&scratch, "edit raider mine", "2; click 5,50");
    assert!(closed.err.contains("unsaved work is in MINE\\1-1.NEW"), "{closed:?}");
    let first = scratch.read("d/MINE/1-1.NEW");
    perform(&scratch, "edit raider mine", "esc; 2; click 45,50");
    assert_eq!(scratch.read("d/MINE/1-1.NEW"), first);
    perform(&scratch, "edit raider mine", "enter; ctrl+s");
    assert_eq!(section(&scratch, "d/MINE/1-1.DAT", "[blocks]"), "1 \"BASALT\",1 1 40,40,1");
    perform(&scratch, "edit raider mine", "enter; ctrl+s");
    assert_eq!(section(&scratch, "d/MINE/1-1.DAT", "[blocks]"), "1 \"BASALT\",1 1 0,40,1");
    assert!(!files(&scratch, "d").concat().contains(".NEW"));
}

#[test]
fn each_editor_restores_its_rescue_even_one_that_could_not_be_saved() {
    for (game, work, finish, file, wanted) in [
        ("bub", "n; click 104,36", "click 104,22", "LEVEL21.BUB", "1 . . . . . . .\n 1 . ."),
        ("dsnake", "click 50,105; click 10,5", "erase 50,105", "ARENAS/MINE.SET", "\nX......."),
        ("squasher", "delete; click 8,5", "", "SQUASHER.MAZ", "10\nX      "),
        ("squasher", "g; delete; click 10,10", "", "SQUASHER.FIG", "1   <-- man1\n-4 0\n"),
    ] {
        let scratch = Scratch::new();
        perform(&scratch, &format!("edit {game}"), work);
        perform(&scratch, &format!("edit {game}"), &format!("enter; {finish}; ctrl+s"));
        assert!(text(&scratch, &format!("d/{file}")).contains(wanted), "{file}");
    }
}

#[test]
fn a_rescued_sprite_is_offered_with_the_rooms() {
    let scratch = Scratch::new();
    perform(&scratch, "edit raider mine", "s; 2; d; r");
    let rescued = scratch.read("d/MINE/BASALT.NEW");
    perform(&scratch, "edit raider mine", "enter; ctrl+s");
    assert_eq!(scratch.read("d/MINE/BASALT.BIN"), rescued);
}

#[test]
fn a_killed_editor_has_kept_what_was_done_a_moment_before() {
    let scratch = Scratch::new();
    scratch.write("keys", script("delete; click 104,22").0);
    let mut command = scratch.command("edit bub --dir d --headless --input keys --frames 99999999");
    let mut editor = command.stderr(Stdio::null()).spawn().unwrap();
    let rescue =
        eventually("a rescue", || std::fs::read_to_string(scratch.path("d/LEVEL01.NEW")).ok());
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert!(rescue.ends_with("\n1 . . . . . . .\n"), "{rescue}");
}

#[test]
fn a_file_that_has_changed_since_it_was_opened_is_asked_about_and_kept() {
    let (disk, outside) = (MemoryDisk::default(), b"22......\n".to_vec());
    let mut player = Scenario::new(&vhw_bub::PROGRAM)
        .editor()
        .disk(&disk)
        .keys(&script("click 104,120; m; delete; click 104,22").0)
        .start();
    player.frames(120);
    disk.put("level01.bub", outside.clone());
    player.tap(Key::S).frames(5).tap(Key::Esc).frames(5);
    assert_eq!((disk.get("level01.bub"), disk.get("level01.bak")), (Some(outside.clone()), None));
    player.tap(Key::S).frames(5).tap(Key::Enter).frames(5);
    assert!(disk.get("level01.bub").unwrap().ends_with(b"\n1 . . . . . . .\n"));
    assert_eq!(disk.get("level01.bak"), Some(outside));
}

#[test]
fn saving_in_someone_elses_trace_does_not_replace_your_level() {
    let scratch = Scratch::new();
    perform(&scratch, "edit bub --dir theirs --record t.vht", "delete; click 104,22; wait 9");
    scratch.write("d/LEVEL01.BUB", "22......\n");
    perform(&scratch, "edit bub --resume t.vht --at 60", "wait 60; s");
    assert_eq!(text(&scratch, "d/LEVEL01.BUB"), "22......\n");
    perform(&scratch, "edit bub --resume t.vht --at 60", "wait 60; s; enter");
    assert_eq!(text(&scratch, "d/LEVEL01.BAK"), "22......\n");
}

#[test]
fn an_episode_of_your_own_never_changes_the_shipped_one() {
    let scratch = Scratch::new();
    perform(&scratch, "edit raider rooms", "2; click 5,50; d; r; s; esc; s");
    assert_eq!(files(&scratch, "d"), ["ROOMS-2/1-1.DAT", "ROOMS-2/BASALT.BIN", "rooms.dat"]);

    let copy = vhw_data::RAIDER.iter().find(|file| file.0 == "EPISODE1.DAT").unwrap().1;
    scratch.write("e/copy.dat", copy);
    perform(&scratch, "edit raider copy --dir e", "2; click 5,50; s");
    let written = files(&scratch, "e");
    assert!(
        written.contains(&"COPY/5-4.DAT".into()) && !written.concat().contains("ROOMS"),
        "{written:?}"
    );
}

#[test]
fn episodes_with_like_names_have_their_own_saves_and_tables_and_inherit_released_ones() {
    let (scratch, saving) = (Scratch::new(), "enter; wait 90; f2; enter");
    for name in ["Храм", "Леса", "my-episode"] {
        perform(&scratch, &format!("edit raider {name}"), &format!("{WINNABLE}; s"));
    }
    let win = |command: &str| {
        scratch.write("keys", "5 tap enter\n90 down right");
        scratch.ok(&format!("raider {command} --dir d --headless --input keys --frames 200"));
    };
    win("my-episode --revision 1");
    perform(&scratch, "raider my-episode --revision 1", saving);
    ["Храм", "Леса"]
        .into_iter()
        .for_each(|name| _ = perform(&scratch, &format!("raider {name}"), saving));
    ["Храм", "Леса", "my-episode"].into_iter().for_each(win);
    assert_eq!(files(&scratch, "d/SAVES"), ["MY_EPISODE.SV1", "ЛЕСА.SV1", "ХРАМ.SV1"]);
    let count =
        |table: &str| text(&scratch, "d/RAIDER.SCO").matches(&format!("\n{table} ")).count();
    assert_eq!(["ХРАМ", "ЛЕСА", "MY_EPISODE", "MY%2D%EPISODE"].map(count), [1, 1, 1, 2]);
    scratch.write("d/SAVES/MY_EPISODE.SV1", "damaged");
    assert!(scratch.run("check raider my-episode --dir d").err.contains("MY_EPISODE.SV1, line 1"));
}
