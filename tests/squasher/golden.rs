//! The golden traces. Look at their frames before blessing them with `VHW_BLESS=1`.

use vhw::host::MemoryDisk;
use vhw_host::testing::Scenario;
use vhw_squasher::PROGRAM;

use crate::screen::bot_wins;

#[test]
fn title_and_demo() {
    let scenario = Scenario::new(&PROGRAM).keys("60 tap right\n90 tap 7");
    scenario.assert_golden(1800, "tests/golden/squasher-title.vht");
}

#[test]
fn play_pause_and_game_over() {
    let keys =
        "10 tap 9\n20 tap enter\n90 tap left\n130 tap up\n170 tap right\n200 tap p\n230 tap z";
    Scenario::new(&PROGRAM).keys(keys).assert_golden(720, "tests/golden/squasher-play.vht");
}

#[test]
fn every_theme_and_the_ending() {
    let scenario = || {
        let disk = MemoryDisk::default();
        disk.put("SQUASHER.INI", "SQUASHER.HI\nSQUASHER.FIG\nSQUASHER.MAZ\n5\n1");
        Scenario::new(&PROGRAM).disk(&disk)
    };
    let mut player = scenario().keys("10 tap enter").start();
    let keys = format!("10 tap enter\n{}", bot_wins(player.frames(40)));
    scenario().keys(&keys).assert_golden(player.frame() + 60, "tests/golden/squasher-ending.vht");
}
