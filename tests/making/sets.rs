//! Bub's levels, Squasher's mazes and Deluxe Snake's arenas.

use crate::support::Scratch;
use crate::{files, perform, text};

#[test]
fn a_quick_stroke_leaves_no_gaps() {
    for (game, steps, file, row) in [
        ("bub", "n; drag 104,22 216,22", "LEVEL21.BUB", "\n1 1 1 1 1 1 1 1\n".to_owned()),
        ("dsnake", "drag 8,5 312,5", "ARENAS/MINE.SET", format!("\n{}\n", "X".repeat(31))),
        ("squasher -set a", "drag 6,5 314,5", "MAZES/A.SET", format!("\n{}\n", "X".repeat(39))),
    ] {
        let scratch = Scratch::new();
        perform(&scratch, &format!("edit {game}"), &format!("{steps}; s"));
        assert!(text(&scratch, &format!("d/{file}")).contains(&row), "{game}");
    }
}

#[test]
fn members_are_duplicated_reordered_pasted_and_deleted() {
    let scratch = Scratch::new();
    let named = |name: &str| format!("d; type {name}; enter");
    let (a, b, c) = (named("a"), named("b"), named("c"));
    let steps = format!(
        "click 104,22; {a}; ctrl+d; {b}; ctrl+d; {c}; ctrl+pageup; ctrl+c; pageup; ctrl+delete; pagedown; n; ctrl+v"
    );
    perform(
        &scratch,
        "edit bub -set mine",
        &format!("{steps}; ctrl+t; type Pairs; tab; type Ada; enter; ctrl+s"),
    );
    let level = |name| format!("\nlevel\nname {name}\nbackdrop REEF.PCX\n1 . . . . . . .\n");
    let levels = ["c", "b", "c"].map(level).concat();
    assert_eq!(
        text(&scratch, "d/SETS/MINE.SET"),
        format!("bub set 1\ntitle Pairs\nauthor Ada\n{levels}")
    );
}

#[test]
fn saving_as_a_set_leaves_the_games_own_files_alone() {
    let scratch = Scratch::new();
    perform(&scratch, "edit squasher", "click 8,5; ctrl+shift+s; type mine; enter; g; m; s; esc");
    assert_eq!(files(&scratch, "d"), ["MAZES/MINE.FIG", "MAZES/MINE.SET"]);
    assert!(
        scratch
            .ok("check squasher --dir d")
            .contains("MAZES\\MINE.SET: \"mine\" by \"\", 10 mazes")
    );
}

#[test]
fn the_manuals_mazes_and_figures_are_saved_as_they_were_read() {
    let scratch = Scratch::new();
    perform(&scratch, "edit squasher", "click 8,5; s; z; s; g; m; s; m; s");
    assert_eq!(files(&scratch, "d"), ["SQUASHER.FIG", "SQUASHER.MAZ"]);
    assert_eq!(scratch.ok("check squasher --dir d"), scratch.ok("check squasher"));
}

#[test]
fn what_cannot_be_played_is_not_saved_and_the_rest_is_tried_without_a_score() {
    let scratch = Scratch::new();
    perform(&scratch, "edit dsnake", "click 50,105; s; enter; z; esc");
    for (game, height) in [("dsnake", 480), ("squasher", 350)] {
        perform(&scratch, &format!("edit {game}"), "t; wait 90");
        assert_eq!(scratch.picture("last.png").height, height);
        perform(&scratch, &format!("edit {game}"), "t; wait 400; esc; wait 30; esc; y; wait 200");
    }
    assert_eq!(files(&scratch, "d"), [""; 0]);
}

#[test]
fn whatever_is_done_at_random_every_file_can_still_be_played() {
    let keys = [
        "m", "f", "n", "s", "z", "g", "d", "e", "delete", "enter", "enter", "pageup", "tab", "down",
    ];
    for game in ["raider mine", "bub -set a", "dsnake", "squasher"] {
        let (scratch, mut rng) = (Scratch::new(), vhw::Rng::new(7));
        let step = |_| {
            let [a, b] = [0; 2].map(|_| format!("{},{}", rng.below(320), rng.below(200)));
            match rng.below(8) {
                0 => format!("erase {a} {b}"),
                1 | 2 => format!("{}drag {a} {b}", if rng.chance(1, 3) { "shift+" } else { "" }),
                3 => format!(
                    "ctrl+{}",
                    rng.pick(&["a", "c", "v", "x", "d", "z", "y", "delete", "pagedown"]).unwrap()
                ),
                4 => rng.between(1, 7).to_string(),
                _ => rng.pick(&keys).unwrap().to_string(),
            }
        };
        let steps = format!("ctrl+s; {}", Vec::from_iter((0..150).map(step)).join(";"));
        perform(&scratch, &format!("edit {game} --revision 2"), &steps);
        scratch.ok(&format!("{} --dir d --headless --frames 3", game.replace("-set a", "")));
    }
}
