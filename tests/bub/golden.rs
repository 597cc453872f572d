//! Bub's golden traces. Look at their frames before blessing them with `VHW_BLESS=1`.

use vhw_bub::PROGRAM;
use vhw_host::link::Link;
use vhw_host::testing::Scenario;

/// Key script lines that shoot `count` times, from frame `first` on.
fn shots(first: u32, count: u32) -> String {
    (0..count).map(|shot| format!("{} tap space\n", first + 20 * shot)).collect()
}

#[test]
fn title_and_help() {
    let keys = "150 tap down\n160 tap down\n170 tap down\n180 tap down\n190 tap enter";
    Scenario::new(&PROGRAM).keys(keys).assert_golden(240, "tests/golden/bub-title.vht");
}

#[test]
fn play_and_pause() {
    let aiming = "120 tap enter\n200 down left\n222 up left\n300 down right\n345 up right\n";
    let keys = format!("{aiming}{}{}450 tap p", shots(240, 2), shots(350, 3));
    Scenario::new(&PROGRAM).keys(&keys).assert_golden(470, "tests/golden/bub-play.vht");
}

#[test]
fn game_over_and_high_score() {
    let ending = "720 tap enter\n770 type Ada\n810 tap enter";
    let keys = format!("120 tap enter\n200 down left\n222 up left\n{}{ending}", shots(240, 22));
    Scenario::new(&PROGRAM).keys(&keys).assert_golden(860, "tests/golden/bub-game-over.vht");
}

#[test]
fn linked_match() {
    let keys = format!("200 tap enter\n{}", shots(420, 16));
    let link = Link::new(&PROGRAM).env(1, "BOT", "1").keys(0, &keys);
    link.assert_golden(900, "tests/golden/bub-link.vht");
}
