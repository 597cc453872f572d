//! Episodes as files: the command line, `vhw check`, and `vhw trace why`.

use crate::support::Scratch;

const EPISODE: &str =
    "1.11\r\n2\r\n1\r\n40\r\n130\r\n300\r\n1.00\r\n1,1,1,1,1\r\nSPRITES\\\r\nx\r\nMine\\\r\n\x1A";
const ROOM: &str = "[blocks]\n1\ngrass,1\n1\n0,0,1\n[edges]\nright\n1\n0,180\n[cash]\n1\ngold.bin,1\n1\n9,9,1,100\n";

fn episode(second_room: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("d/Test.Dat", EPISODE);
    scratch.write("d/mine/1-1.dat", ROOM);
    scratch.write("d/mine/2-1.dat", second_room);
    scratch
}

#[test]
fn the_shipped_episodes_have_no_faults_or_warnings() {
    for (episode, rooms) in [("", 20), ("episode2", 36), ("episode3", 36)] {
        let done = Scratch::new().run(&format!("check raider {episode}"));
        assert_eq!((done.status, &*done.err, done.out.lines().count()), (0, "", rooms + 1));
    }
}

#[test]
fn an_episode_is_named_in_any_case_with_or_without_its_extension_or_by_a_path() {
    let scratch = episode("[edges]");
    scratch.write("elsewhere/other.dat", EPISODE);
    for name in ["TEST.DAT", "test", "elsewhere/other.dat"] {
        let report = scratch.ok(&format!("check raider {name} --dir d"));
        assert!(report.contains("1-1.DAT: 1 block, 1 coin, 0 energy items, 0 baddies"), "{report}");
        scratch.ok(&format!("raider {name} --dir d --headless --frames 5"));
    }
    assert!(
        scratch.refused("raider none.dat --dir d --headless").contains("none.dat: no such file")
    );
    assert!(scratch.refused("raider elsewhere/other.dat --headless").contains("--dir"));
}

#[test]
fn what_gave_a_black_screen_gives_the_file_the_line_and_the_cause() {
    let faults = [
        ("[blocks]\n1\nnone,1\n0", "2-1.DAT, line 3: picture SPRITES\\NONE.BIN: no such file"),
        ("[blocks]\n1\ncrab,1\n0", "line 3: picture SPRITES\\CRAB.BIN: it is 32x32"),
        ("[blocks]\n1\n..\\..\\x,1\n0", "not the name of a file inside the game's folder"),
        ("\n[backround]\ngrass", "line 3: background SPRITES\\GRASS.BIN: it is not a 320x200"),
        (
            "[bad]\n1\ncrab,1\n1\n0,0,5,0,0,0,7,0,0,0,0,0,0,3,1",
            "line 5: this baddy starts at frame 7",
        ),
        (
            "[energy]\n1\nmelon,1\n1\n5,5,1,301",
            "line 5: expected the value of energy item 1 of 1, from -300 to 300",
        ),
    ];
    for (room, complaint) in faults {
        let scratch = episode(room);
        let (said, checked) = (
            scratch.refused("raider test --dir d --headless"),
            scratch.run("check raider test --dir d"),
        );
        assert!(said.contains(complaint), "{said}");
        assert!(checked.status == 1 && checked.err.contains(complaint), "{checked:?}");
    }
}

#[test]
fn an_exit_to_nowhere_is_a_fault_for_check_but_the_game_plays() {
    let scratch = episode("[midi]\nnone,1\n[edges]\nup\n1\n0,9");
    let done = scratch.run("check raider test --dir d");
    assert!(
        done.status == 1 && done.err.contains("2-1.DAT, line 6: the up exit leads nowhere"),
        "{done:?}"
    );
    assert!(done.err.contains("warning: MINE\\2-1.DAT, line 2: tune NONE.MID"), "{done:?}");
    scratch.ok("raider test --dir d --headless --frames 5");
}

#[test]
fn trace_why_names_the_line_that_drew_a_pixel_and_the_one_that_copied_it() {
    let scratch = Scratch::new();
    scratch.write("keys", "5 tap enter");
    scratch.ok("raider --headless --input keys --frames 80 --record run.vht");
    let why = scratch.ok("trace why run.vht --frame 78 --pixel 60,170").replace('\\', "/");
    assert!(
        why.contains("raider/src/draw/room.rs") && why.contains("raider/src/screens/play.rs"),
        "{why}"
    );
}
