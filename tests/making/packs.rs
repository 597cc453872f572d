//! `vhw pack` and `vhw add`.

use std::io::Write;

use crate::support::Scratch;
use crate::{WINNABLE, files, perform, text};

/// Zips a folder as a person would, with `top` before each name.
fn zip_by_hand(scratch: &Scratch, folder: &str, top: &str) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(scratch.path("hand.zip")).unwrap());
    for name in files(scratch, folder) {
        zip.start_file(format!("{top}{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&scratch.read(&format!("{folder}/{name}"))).unwrap();
    }
    zip.finish().unwrap();
}

/// The picture a second into a game.
fn picture(scratch: &Scratch, command: &str) -> Vec<u32> {
    perform(scratch, command, "enter; wait 130");
    scratch.picture("last.png").pixels
}

#[test]
fn an_episode_takes_its_own_sprites_along_and_replaces_nothing() {
    let scratch = Scratch::new();
    perform(&scratch, "edit raider mine", &format!("{WINNABLE}; s; wait 9"));
    // As the first release saved it: over the shipped sprite.
    perform(&scratch, "edit raider", "2; d; f; click 100,100; s");
    scratch.ok("pack raider mine mine.zip --dir d");
    perform(&scratch, "edit raider mine --dir friend", "s");
    let theirs = scratch.read("friend/MINE/1-1.DAT");
    assert!(scratch.ok("add mine.zip --dir friend").contains("is added as MINE-2.DAT"));
    assert!(scratch.ok("add mine.zip --dir friend").contains("is already there, as MINE-2.DAT"));
    assert_eq!(
        files(&scratch, "friend"),
        ["MINE-2.DAT", "MINE-2/1-1.DAT", "MINE-2/BASALT.BIN", "MINE/1-1.DAT", "mine.dat"]
    );
    assert_eq!(scratch.read("friend/MINE/1-1.DAT"), theirs);
    assert!(picture(&scratch, "raider mine-2 --dir friend") == picture(&scratch, "raider mine"));
}

#[test]
fn a_folder_can_be_zipped_by_hand_or_played_where_it_lies() {
    let scratch = Scratch::new();
    perform(
        &scratch,
        "edit raider mine --dir some/where",
        &format!("{WINNABLE}; 2; d; r; s; esc; s; wait 9"),
    );
    let original = picture(&scratch, "raider mine --dir some/where");
    assert!(picture(&scratch, "raider some/where/mine.dat --dir empty") == original);
    scratch.write("some/where/RAIDER.CFG", "\"raider settings\",1");
    for top in ["", "raider/", "Downloads\\raider\\"] {
        zip_by_hand(&scratch, "some/where", top);
        scratch.ok("add hand.zip");
    }
    assert_eq!(files(&scratch, "home/vhw/raider"), ["MINE.DAT", "MINE/1-1.DAT", "MINE/BASALT.BIN"]);
}

#[test]
fn each_kind_of_set_goes_to_its_own_game_and_is_played_there() {
    let scratch = Scratch::new();
    scratch.ok("extract bub shipped");
    scratch.write("d/SKY.PCX", scratch.read("shipped/ORBIT.PCX"));
    scratch.write(
        "d/SETS/mine.set",
        "bub set 1\ntitle Pairs\nauthor Ada\nlevel\nbackdrop sky.pcx\n11......",
    );
    perform(&scratch, "edit dsnake", "click 10,5; s");
    perform(&scratch, "edit squasher -set mine", "drag 8,50 200,50; s; g; m; s");
    for (game, wanted) in [
        ("bub", &["SETS/MINE.SET", "SETS/MINE/1.PCX"][..]),
        ("dsnake", &["ARENAS/MINE.SET"]),
        ("squasher", &["MAZES/MINE.FIG", "MAZES/MINE.SET"]),
    ] {
        scratch.ok(&format!("pack {game} Mine out.zip --dir d"));
        scratch.ok("add out.zip");
        assert_eq!(files(&scratch, &format!("home/vhw/{game}")), wanted);
        let played = picture(&scratch, &format!("{game} -set mine --dir home/vhw/{game}"));
        assert!(played == picture(&scratch, &format!("{game} -set mine")), "{game}");
        assert!(played != picture(&scratch, &format!("{game} --dir empty")), "{game}");
    }
}

#[test]
fn squashers_title_lists_the_sets_and_each_has_its_own_scores() {
    let scratch = Scratch::new();
    perform(&scratch, "edit squasher -set mine", "s");
    perform(
        &scratch,
        "squasher",
        "p; down; enter; wait 60; enter; wait 40; left; right; up; wait 90",
    );
    assert_eq!(files(&scratch, "d"), ["MAZES/MINE.HI", "MAZES/MINE.SET"]);
}

#[test]
fn a_skin_is_found_in_any_letter_case_and_zipped_from_inside_its_folder() {
    let scratch = Scratch::new();
    scratch.ok("extract columns shipped");
    scratch.write("d/SKINS/Été Bleu.skn", scratch.read("shipped/SKINS/ORCHARD.SKN"));
    std::fs::rename(scratch.path("shipped/SKINS/ORCHARD"), scratch.path("d/SKINS/été bleu"))
        .unwrap();
    scratch.write("d/SKINS/mine.skn.txt", "");
    assert!(
        scratch
            .run("check columns --dir d")
            .err
            .contains("SKINS\\mine.skn.txt is not read; rename it to mine.skn")
    );
    zip_by_hand(&scratch, "d/SKINS", "");
    scratch.ok("add hand.zip --dir friend");
    for dir in ["d", "friend"] {
        let mut command =
            scratch.command(&format!("columns --dir {dir} --headless --frames 30 -skin"));
        assert_eq!(
            String::from_utf8(command.arg("été bleu").output().unwrap().stderr).unwrap(),
            ""
        );
    }
}

#[test]
fn a_faulty_pack_is_refused_with_its_file_and_line_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.write("bad/SETS/A.SET", "bub set 1\nlevel\n119.....");
    zip_by_hand(&scratch, "bad", "");
    assert!(
        scratch
            .refused("add hand.zip --dir d")
            .contains("hand.zip: SETS\\A.SET, line 3: \"9\" is not a colour")
    );
    assert!(scratch.refused("pack bub a out.zip --dir bad").contains("line 3"));
    assert!(
        scratch.refused("pack bub b out.zip --dir bad").contains("there is no level set \"b\"")
    );
    scratch.write("bad/SETS/A.SET", "bub set 1\nlevel\n11......");
    assert!(
        scratch.refused("pack bub a bad/SETS/A.SET --dir bad").contains("which this command reads")
    );
    zip_by_hand(&scratch, "bad", "../");
    assert!(scratch.refused("add hand.zip --dir d").contains("out of the game's folder"));
    scratch.write("hand.zip", "not a zip");
    assert!(scratch.refused("add hand.zip --dir d").contains("not a whole zip file"));
    assert!(!scratch.path("d").exists() && !scratch.path("out.zip").exists());
}

#[test]
fn the_editor_packs_from_its_menu() {
    let scratch = Scratch::new();
    perform(
        &scratch,
        "edit dsnake",
        "ctrl+t; type Maze; tab; type Ada; enter; click 10,235; click 60,165; enter",
    );
    assert_eq!(
        scratch.ok("add d/PACKS/MINE.ZIP --dir e"),
        "Deluxe Snake: The set of arenas \"Maze\" by Ada is added as ARENAS\\MINE.SET\n"
    );
    assert_eq!(text(&scratch, "e/ARENAS/MINE.SET"), text(&scratch, "d/ARENAS/MINE.SET"));
}

#[test]
fn a_tune_may_have_spaces_in_its_name() {
    let scratch = Scratch::new();
    scratch.write(
        "d/My Song.mid",
        vhw_data::DSNAKE.iter().find(|file| file.0 == "MANGO.MID").unwrap().1,
    );
    scratch.write("d/TUNES.TXT", "dsnake tunes 1\nMy Song.mid Ada Byron\n\"my song.mid\"");
    let report = scratch.ok("check dsnake --dir d");
    assert!(
        report.contains("\nMy Song.mid: ")
            && report.contains(" by Ada Byron,")
            && report.contains("\nmy song.mid: ")
    );
}

/// Each was made in its editor, with the first version of its formats.
#[test]
fn the_first_packs_are_still_added_and_understood() {
    let scratch = Scratch::new();
    for (game, title, switch) in [
        ("bub", "Pairs", ""),
        ("dsnake", "Yard", ""),
        ("squasher", "Halls", ""),
        ("raider", "Cave", "cave"),
    ] {
        scratch.write(
            "old.zip",
            std::fs::read(format!("tests/making/fixtures/{game}-1.zip")).unwrap(),
        );
        assert!(scratch.ok("add old.zip").contains(&format!("\"{title}\" by Ada is added")));
        assert!(
            scratch
                .ok(&format!("check {game} {switch}"))
                .to_lowercase()
                .contains(&title.to_lowercase()),
            "{game}"
        );
    }
}
