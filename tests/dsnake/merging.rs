//! `vhw dsnake FILE [FILE]`, with real files and no display.

use crate::support::Scratch;
use crate::{SCORES, score_file};

fn scores(file: &[u8]) -> Vec<u64> {
    SCORES.parse("file", file).unwrap().table("deluxe").iter().map(|entry| entry.score).collect()
}

/// A folder with the odd scores up to 29 in `odd.dat`, and the even ones up to 30 in `even.dat`.
fn two_files() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("odd.dat", score_file("deluxe", (1..30).step_by(2)));
    scratch.write("even.dat", score_file("deluxe", (2..31).step_by(2)));
    scratch
}

#[test]
fn two_files_both_get_the_top_20_and_merging_again_changes_nothing() {
    let scratch = two_files();
    scratch.ok("dsnake odd.dat even.dat");
    let merged = scratch.read("odd.dat");
    assert_eq!(scores(&merged), (11..=30).rev().collect::<Vec<_>>());
    for again in ["dsnake even.dat odd.dat", "dsnake odd.dat odd.dat"] {
        assert_eq!([scratch.read("odd.dat"), scratch.read("even.dat")], [&merged[..]; 2]);
        scratch.ok(again);
    }
    assert_eq!(scratch.read("odd.dat"), merged);
}

#[test]
fn one_file_is_merged_with_the_games_own_which_need_not_exist_yet() {
    let scratch = two_files();
    scratch.ok("dsnake odd.dat --dir game");
    scratch.ok("dsnake even.dat --dir game");
    assert_eq!(scratch.read("game/hiscores.dat"), scratch.read("even.dat"));
    assert_eq!(scores(&scratch.read("even.dat")), (11..=30).rev().collect::<Vec<_>>());
    // A name that is not on the host is the game's own file, for writing too.
    scratch.write("new.dat", score_file("deluxe", [99]));
    scratch.ok("dsnake hiscores.dat new.dat --dir game");
    assert_eq!(scores(&scratch.read("game/hiscores.dat"))[0], 99);
    assert!(!scratch.path("hiscores.dat").exists());
}

#[test]
fn if_either_file_cannot_be_read_or_written_neither_is_changed() {
    let scratch = two_files();
    scratch.write("bad.dat", "a shopping list");
    scratch.write("damaged/hiscores.dat", "a shopping list");
    scratch.write("locked/hiscores.dat", score_file("deluxe", [77]));
    for name in ["even.dat", "locked/hiscores.dat"] {
        let mut permissions = std::fs::metadata(scratch.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(scratch.path(name), permissions).unwrap();
    }
    let names = ["odd.dat", "even.dat", "bad.dat", "damaged/hiscores.dat", "locked/hiscores.dat"];
    let before = names.map(|name| scratch.read(name));
    for (words, culprit) in [
        ("odd.dat bad.dat", "bad.dat, line 1"),
        ("gone.dat odd.dat", "gone.dat: no such file"),
        ("odd.dat even.dat", "even.dat: it is read-only"),
        ("even.dat odd.dat", "even.dat: it is read-only"),
        ("odd.dat --dir damaged", "hiscores.dat, line 1"),
        ("odd.dat --dir locked", "hiscores.dat: it is read-only"),
        ("even.dat --dir fresh", "even.dat: it is read-only"),
        ("odd.dat even.dat bad.dat", "not 3"),
        ("-x", "not an option"),
    ] {
        let reason = scratch.refused(&format!("dsnake {words}"));
        assert!(reason.contains(culprit) && !reason.contains("move it away"), "{words}: {reason}");
        assert_eq!(names.map(|name| scratch.read(name)), before);
    }
    assert!(!scratch.path("fresh/hiscores.dat").exists());
}
