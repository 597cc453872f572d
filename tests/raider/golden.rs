//! The golden traces. Look at their frames before blessing them with `VHW_BLESS=1`.

use vhw::host::MemoryDisk;
use vhw_drivers::{bsave, picture::Picture};
use vhw_host::testing::Scenario;
use vhw_raider::PROGRAM;

use crate::{ROOM, folder};

/// A one-room episode behind a black title, whose melt would otherwise be most of the trace.
fn plain_start(energy: u32, quota: &str, room: &str) -> MemoryDisk {
    let disk = folder(energy, quota, room);
    disk.put("system/title.bin", bsave::encode_screen(&Picture::default()));
    disk
}

#[test]
fn title_melt_and_play_by_keys_and_stick() {
    let keys = "20 tap enter\n90 down right\n90 down x\n100 down space\n125 up space\n150 up right\n\
                150 stick 127,0\n170 down joy1\n200 up joy1\n300 stick 0,0\n310 tap p";
    Scenario::new(&PROGRAM).keys(keys).assert_golden(325, "tests/golden/raider-play.vht");
}

#[test]
fn death_and_high_score() {
    let keys = "1 tap enter\n50 down right\n80 up right\n80 down left\n190 up left\n\
                530 tap enter\n570 type Ada";
    let scenario = Scenario::new(&PROGRAM).disk(&plain_start(60, "3", ROOM)).keys(keys);
    scenario.assert_golden(590, "tests/golden/raider-death.vht");
}

#[test]
fn ending() {
    let scenario = Scenario::new(&PROGRAM)
        .disk(&plain_start(60, "1", ROOM))
        .keys("1 tap enter\n50 down right");
    scenario.assert_golden(220, "tests/golden/raider-ending.vht");
}

#[test]
fn editors() {
    let keys = "5 move 210,150\n8 tap mouse1\n15 tap f\n25 tap esc\n30 tap m\n40 tap esc\n45 tap d";
    Scenario::new(&PROGRAM).editor().keys(keys).assert_golden(60, "tests/golden/raider-editor.vht");
    let keys = "20 move 150,150\n25 tap mouse1\n40 tap d";
    Scenario::new(&vhw_bub::PROGRAM)
        .editor()
        .keys(keys)
        .assert_golden(50, "tests/golden/bub-editor.vht");
}
