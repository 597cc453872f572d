//! A recorded run of each mode. `VHW_BLESS=1` rewrites them.

use vhw::host::MemoryDisk;
use vhw_columns::rules::{Game, Mode};

use crate::hands::*;

/// Plays until `done`, and then for `more` frames under `keys`, which are timed from there.
fn golden(name: &str, mode: Mode, done: fn(&Game) -> bool, keys: &[(u64, &str)], more: u64) {
    let (mut script, end, _) = well_played(mode, done);
    script.extend(keys.iter().map(|(frame, event)| format!("{} {event}\n", end + frame)));
    let path = format!("tests/golden/columns-{name}.vht");
    scenario(&MemoryDisk::default(), &[]).keys(&script).assert_golden(end + more, path);
}

#[test]
fn columns_with_a_match_and_a_pause() {
    golden("columns", Mode::Columns, |game| game.score.jewels > 0, &[(60, "tap p")], 70);
}

#[test]
fn flash_columns_with_a_match() {
    golden("flash", Mode::Flash, |game| game.score.jewels > 0, &[], 50);
}

#[test]
fn rows_in_the_other_skin() {
    let script = format!("{}95 down down", opening(Mode::Rows));
    let orchard = scenario(&MemoryDisk::default(), &["-skin", "orchard"]);
    orchard.keys(&script).assert_golden(300, "tests/golden/columns-rows.vht");
}
