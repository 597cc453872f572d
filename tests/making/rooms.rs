//! Raider's rooms, as Tiled would have them edited.

use crate::support::Scratch;
use crate::{WINNABLE, files, perform, section, text};

/// The blocks of a new episode's first room after some steps.
fn blocks(steps: &str) -> String {
    let scratch = Scratch::new();
    perform(&scratch, "edit raider mine", &format!("2; {steps}; ctrl+s"));
    section(&scratch, "d/MINE/1-1.DAT", "[blocks]")
        .replace("1 \"BASALT\",1 ", "")
        .replace(",1 ", " ")
}

#[test]
fn the_control_keys_do_what_they_do_everywhere() {
    let two = "click 5,5; click 45,5";
    assert_eq!(blocks(&format!("{two}; ctrl+z; ctrl+z; ctrl+shift+z")), "1 0,0,1");
    assert_eq!(blocks(&format!("{two}; ctrl+z; ctrl+y; ctrl+c")), "2 0,0 40,0,1");
    assert_eq!(blocks(&format!("{two}; ctrl+x; move 105,65; ctrl+v")), "2 0,0 100,60,1");
    assert_eq!(blocks(&format!("{two}; ctrl+c; ctrl+v; ctrl+d")), "4 0,0 40,0 60,0 80,0,1");
}

#[test]
fn rectangles_are_filled_many_things_are_moved_and_a_quick_stroke_erases_all() {
    assert_eq!(blocks("shift+drag 25,25 5,5"), "4 0,0 20,0 0,20 20,20,1");
    assert_eq!(blocks("drag 5,5 45,5; 1; drag 70,50 25,5; drag 25,5 25,45"), "3 0,0 20,40 40,40,1");
    assert_eq!(blocks("drag 5,5 45,5; 1; click 5,5; shift+click 45,5; delete"), "1 20,0,1");
    assert_eq!(blocks("drag 5,5 205,5; erase 5,5 185,5"), "1 200,0,1");
}

#[test]
fn the_eyedropper_and_the_clipboard_carry_pictures_between_rooms() {
    let scratch = Scratch::new();
    let steps =
        "3; click 40,221; click 10,10; 2; click 50,10; move 10,10; i; click 90,10; ctrl+a; ctrl+c";
    perform(&scratch, "edit raider mine", &format!("{steps}; end; enter; ctrl+v; s"));
    assert_eq!(section(&scratch, "d/MINE/2-1.DAT", "[coins]"), "1 \"GOLD\",1 2 5,5,1,50 85,5,1,50");
    assert_eq!(scratch.read("d/MINE/2-1.DAT"), scratch.read("d/MINE/1-1.DAT"));
}

#[test]
fn rooms_are_copied_moved_and_deleted_on_the_map_but_not_the_shipped_ones() {
    let scratch = Scratch::new();
    perform(
        &scratch,
        "edit raider mine",
        "2; click 5,5; m; c; click 100,60; m; click 160,60; esc; s",
    );
    assert_eq!(files(&scratch, "d/MINE"), ["1-1.DAT", "3-1.DAT"]);
    perform(&scratch, "edit raider mine", "m; m; click 40,95; delete; click 160,60; esc; s");
    assert_eq!(files(&scratch, "d/MINE"), ["1-1.BAK", "1-2.DAT", "3-1.BAK"]);
    assert!(scratch.ok("check raider mine --dir d").contains("starts in 1-2"));
    perform(&scratch, "edit raider --dir e", "m; delete; click 160,60; enter; esc; s");
    assert_eq!(files(&scratch, "e"), [""; 0]);
}

#[test]
fn terrain_is_dragged_out_and_takes_any_role_with_its_settings() {
    let scratch = Scratch::new();
    let roles = ["scenery", "ladder", "ledge", "crumbling", "lift"];
    perform(&scratch, "edit raider mine", "7; drag 45,45 65,105; s");
    let first = section(&scratch, "d/MINE/1-1.DAT", "[terrain]");
    assert!(first.contains(" 1 40,40,2,4,1,"), "{first}");
    let lefts = "left; ".repeat(17 + roles.iter().position(|role| first.contains(role)).unwrap());
    perform(
        &scratch,
        "edit raider mine",
        &format!("click 45,45; f; up; {lefts} enter; type 80; enter; s"),
    );
    assert!(section(&scratch, "d/MINE/1-1.DAT", "[terrain]").ends_with(",lift,80,0,1"));
    scratch.ok("check raider mine --dir d");
}

#[test]
fn saving_warns_when_the_quota_cannot_be_met() {
    let warning = |steps: &str| {
        perform(&Scratch::new(), "edit raider mine", &format!("{WINNABLE}; {steps}; s; wait 9")).err
    };
    assert_eq!(warning(""), "");
    assert!(
        warning("e; type 500; enter")
            .contains("the quota of $500.00 cannot be met: its rooms hold only $0.50")
    );
    assert!(warning("click 90,10; e; type 1; enter").contains("the solver reached only $0.50"));
}

#[test]
fn a_new_episode_has_a_tune_and_a_tale_and_can_be_saved_as_another() {
    let scratch = Scratch::new();
    let tale = "w; tab; tab; type Once; tab; type Fin; enter";
    let steps = format!(
        "ctrl+n; type one; tab; type Cave; tab; type Ada; enter; {tale}; s; ctrl+shift+s; type two; enter"
    );
    perform(&scratch, "edit raider", &steps);
    assert_eq!(files(&scratch, "d"), ["ONE.DAT", "ONE/1-1.DAT", "TWO.DAT", "TWO/1-1.DAT"]);
    let ending = "\"[title]\"\n\"Cave\"\n\"[author]\"\n\"Ada\"\n\"[story]\"\n\"Once\"\n\"[ending]\"\n\"Fin\"\n";
    assert!(text(&scratch, "d/ONE.DAT").ends_with(ending));
    assert!(text(&scratch, "d/TWO/1-1.DAT").contains("\"CANOPY\","));
    assert!(scratch.ok("check raider two --dir d").contains("$10.00 wins"));
}
