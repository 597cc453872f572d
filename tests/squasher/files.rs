//! The game's files in a player's hands: `vhw extract`, an editor, and `vhw check`.

use vhw::Key;
use vhw_squasher::testing::Square;

use crate::screen::{SKIN, is_wall, pixels_of};
use crate::support::Scratch;
use crate::{folder, game, open_field, title};

#[test]
fn a_maze_and_a_figure_edited_after_extract_appear_in_the_game() {
    let scratch = Scratch::new();
    scratch.ok("extract squasher mine");
    let figures = String::from_utf8(scratch.read("mine/SQUASHER.FIG")).unwrap();
    let from_man2 = figures.lines().skip_while(|line| !line.contains("man2"));
    let rest: Vec<&str> = from_man2.collect();
    scratch.write("mine/SQUASHER.FIG", format!("3\n-4 2  3 2  0 4\n{}", rest.join("\n")));
    scratch.write("mine/SQUASHER.MAZ", format!("1\n{}", "██████████\n".repeat(22)));
    let report = scratch.ok("check squasher --dir mine");
    assert!(report.contains("man1 has 3 points") && report.contains("maze 1 has 220 walls"));

    scratch.write("keys", "10 tap enter");
    scratch.ok("squasher --dir mine --headless --input keys --frames 90 --png game.png");
    let picture = scratch.picture("game.png");
    let man = pixels_of(&picture, SKIN);
    let dots: Vec<_> = man.iter().map(|(x, y)| (x % 16 - 8, y % 14)).collect();
    assert_eq!(dots, [(-4, 2), (3, 2), (0, 4)]);
    let walls: Vec<Square> = Square::all().filter(|&at| is_wall(&picture, at)).collect();
    assert!((196..=210).contains(&walls.len()) && walls.iter().all(|at| at.x < 10));
}

#[test]
fn the_man_faces_out_at_rest_and_the_way_he_walks_in_two_poses() {
    let disk = open_field(30);
    disk.put("squasher.fig", format!("1 0 2  2 0 2 3 3  2 0 2 3 4{}", " 1 0 0".repeat(3)));
    let mut player = game(&disk, Key::Digit1);
    assert_eq!(pixels_of(&player.picture(), SKIN).len(), 1);
    for (key, side) in [(Key::Left, -3), (Key::Right, 3)] {
        player.tap(key);
        let mut poses: Vec<_> = (0..12)
            .map(|_| pixels_of(&player.frames(1).picture(), SKIN))
            .map(|dots| (dots[1].0 - dots[0].0, dots[1].1 - dots[0].1))
            .collect();
        poses.sort();
        poses.dedup();
        assert_eq!(poses, [(side, 1), (side, 2)]);
    }
}

#[test]
fn what_was_extracted_checks_out_for_both_games() {
    let scratch = Scratch::new();
    for game in ["squasher", "bub"] {
        scratch.ok(&format!("extract {game} {game}"));
        let report = scratch.ok(&format!("check {game} --dir {game}"));
        assert!(report.lines().count() > 10 && report == scratch.ok(&format!("check {game}")));
    }
}

#[test]
fn check_reports_every_bad_file() {
    let scratch = Scratch::new();
    scratch.write("mine/squasher.fig", "\n81\n");
    scratch.write("mine/Squasher.Maz", "six");
    scratch.write("mine/SQUASHER.HI", "1\n2\nthree");
    let done = scratch.run("check squasher --dir mine");
    let places = ["SQUASHER.FIG, line 2", "SQUASHER.MAZ, line 1", "SQUASHER.HI, line 3"];
    assert!(done.status == 1 && places.iter().all(|place| done.err.contains(place)), "{done:?}");
}

#[test]
fn a_game_that_cannot_be_set_out_is_refused_with_the_reason() {
    let room = |open: usize| format!("{}{}\n", " ".repeat(open), "X".repeat(39 - open));
    let maze = |open: usize| room(open) + &room(0).repeat(21);
    assert_eq!(title(&folder(1, 17, &maze(20)), 0).result(), None);
    let (lost, astray) = (open_field(1), open_field(1));
    lost.put("SQUASHER.INI", "a\nsquasher.fig\nb\n1\n1");
    astray.put("SQUASHER.INI", "..\\a\nsquasher.fig\nown.maz\n1\n1");
    let faults = [
        (
            folder(1, 18, &maze(20)),
            "OWN.MAZ, line 2: maze 1 has room for 17 bags, but SQUASHER.INI, line 5",
        ),
        (folder(1, 1, &maze(14)), "OWN.MAZ, line 2: maze 1 needs at least 15 open squares"),
        (lost, "SQUASHER.INI, line 3: \"B\": no such file"),
        (astray, "SQUASHER.INI, line 1: \"..\\A\": not the name of a file inside"),
    ];
    for (disk, complaint) in faults {
        let failure = title(&disk, 0).result().unwrap().unwrap_err();
        assert!(failure.status == 2 && failure.message.starts_with(complaint), "{failure:?}");
    }
}

#[test]
fn a_damaged_score_file_is_reported_and_kept() {
    let disk = open_field(30);
    disk.put("SQUASHER.HI", "1 2 3");
    let mut player = game(&disk, Key::Digit1);
    player.tap(Key::Up).frames(20).close();
    assert!(player.messages()[0].starts_with("SQUASHER.HI, line 1: it ends after 3"));
    assert!(player.messages()[1].contains("was not saved"));
    assert_eq!(disk.get("SQUASHER.HI").unwrap(), b"1 2 3");
}
