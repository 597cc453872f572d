//! What the first release stored still opens, and plays to the same scores. Art, music and chips may
//! change, so nothing here compares a picture or a sound that this build has made.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use support::Scratch;

const RELEASED: &str = "tests/released";

/// Copies a released file or folder to `to` in the scratch folder.
fn copy(scratch: &Scratch, from: &str, to: &str) {
    let path = Path::new(RELEASED).join(from);
    let Ok(entries) = fs::read_dir(&path) else {
        return scratch.write(to, fs::read(path).unwrap());
    };
    for name in entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        copy(scratch, &format!("{from}/{name}"), &format!("{to}/{name}"));
    }
}

/// Each row of a folder's table, with a scratch folder that holds the row's trace as `run.vht`.
fn cases<const N: usize>(folder: &str) -> Vec<(Scratch, [String; N])> {
    let table = fs::read_to_string(format!("{RELEASED}/{folder}/expected.tsv")).unwrap();
    let case = |line: &str| {
        let (scratch, row) = (Scratch::new(), Vec::from_iter(line.split('\t').map(String::from)));
        copy(&scratch, &format!("{folder}/{}", row[0]), "run.vht");
        (scratch, row.try_into().unwrap())
    };
    let cases: Vec<_> = table.lines().skip(1).map(case).collect();
    assert!(!cases.is_empty());
    cases
}

/// The entries of a game's score file in the folder `game`, without their dates.
fn saved(scratch: &Scratch, game: &str) -> String {
    let file = match game {
        "dsnake" => "hiscores.dat".into(),
        "squasher" => "SQUASHER.HI".into(),
        _ => format!("{}.SCO", game.to_uppercase()),
    };
    let text = String::from_utf8(scratch.read(&format!("game/{file}"))).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    if game == "squasher" {
        return lines.join(" ");
    }
    let undated = |line: &&str| {
        let words: Vec<&str> = line.split(' ').collect();
        [&words[..2], &words[4..]].concat().join(" ")
    };
    lines[1..lines.len() - 1].iter().map(undated).collect::<Vec<_>>().join("; ")
}

/// Takes over a run at a frame, and closes it ten frames later.
fn resume(scratch: &Scratch, game: &str, at: &str) -> String {
    let end = at.parse::<u64>().unwrap() + 10;
    scratch.ok(&format!("{game} --headless --resume run.vht --at {at} --frames {end} --dir game"));
    saved(scratch, game)
}

#[test]
fn stored_pictures_export_as_they_did() {
    for (scratch, [trace, frame, hash]) in cases("traces") {
        scratch.ok(&format!("trace export run.vht --png frame.png --frame {frame}"));
        let pixels = image::open(scratch.path("frame.png")).unwrap().into_rgb8();
        assert_eq!(format!("{:x}", Sha256::digest(pixels.as_raw())), hash, "{trace}");
    }
}

#[test]
fn games_in_progress_resume_with_their_scores() {
    for (scratch, [trace, game, at, _, score]) in cases("resume") {
        let saved = resume(&scratch, &game, &at);
        let best = saved.split(' ').nth(usize::from(game != "squasher"));
        assert_eq!(best, Some(&*score), "{trace}: {saved}");
    }
}

#[test]
fn long_runs_reach_the_same_levels_scores_and_names() {
    for (scratch, [trace, at, expected]) in cases("long") {
        let game = trace.split('-').next().unwrap();
        assert_eq!(resume(&scratch, game, &at), expected, "{trace} at frame {at}");
    }
}

#[test]
fn each_games_files_mean_what_they_did() {
    let meanings: [(&str, &str, &[&str]); 5] = [
        ("bub", "", &["\"Shallows\" on REEF.PCX, 29 balls of 4 colours", "1 of 10 places taken"]),
        (
            "columns",
            "",
            &[
                "field (40, 12), next (282, 62), game over (48, 170)",
                "UltraSound, music 70, effects 100, skin DEFAULT",
                "3 in Columns, 0 in Flash Columns",
            ],
        ),
        (
            "dsnake",
            "",
            &[
                "mode cash",
                "music 60",
                "key left w kp4",
                "Deluxe has 14 of 20 scores; the best is 59 by Anonymous",
                "deluxe crashes 13",
                "by the vhw project",
            ],
        ),
        (
            "raider",
            "mine.dat",
            &[
                "3 rooms on a map of 5x4; starts in 1-1 at 50,160 with 300 energy; $12.00 wins",
                "20 blocks, 4 coins, 0 energy items, 3 baddies; $10.75 in cash; exits right",
                "\"Gold's, Room 2\", 14 blocks",
            ],
        ),
        (
            "squasher",
            "",
            &[
                "levels in a game 5, bags on a level 6",
                "1200 0 0 0 0 0 0 0 0",
                "monster1 has 72 points",
                "maze 1 has 384 walls and room for 471 bags",
            ],
        ),
    ];
    for (game, args, lines) in meanings {
        let scratch = Scratch::new();
        copy(&scratch, &format!("folders/{game}"), "game");
        let report = scratch.ok(&format!("check {game} {args} --dir game"));
        for line in lines {
            assert!(report.contains(line), "{line} is not in {report}");
        }
    }
}

#[test]
fn a_key_script_loads_a_saved_game_whose_score_joins_the_old_table() {
    let scratch = Scratch::new();
    copy(&scratch, "folders/raider", "game");
    copy(&scratch, "scripts/raider.keys", "keys");
    scratch.ok("raider --revision 1 --headless --dir game --input keys --frames 400");
    let table =
        "EPISODE1 75 1,126,0 Anonymous; EPISODE1 25 1,11,0 Ada; EPISODE1 25 1,11,0 Anonymous";
    assert_eq!(saved(&scratch, "raider"), table);
}

#[test]
fn a_port_script_prints_the_same() {
    let scratch = Scratch::new();
    copy(&scratch, "scripts/statements.ports", "old.ports");
    let printed = scratch.ok("script old.ports").replace('\n', " ");
    assert_eq!(printed, "63 02 120c aa 10 11 12 300 ");
}
