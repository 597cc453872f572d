//! The golden traces. Look at their frames before blessing them with `VHW_BLESS=1`.

use vhw_drivers::bitmap::Bitmap;
use vhw_dsnake::rules::{Mode, Setup, Speed};
use vhw_dsnake::{PROGRAM, bot};
use vhw_host::testing::Scenario;

use crate::bot::Plan;

/// The bot plays until a frame, and then these keys are pressed, each so many frames later.
fn golden(mode: Mode, seed: u64, frames: u64, then: &[(u64, &str)]) {
    let setup = Setup { mode, speed: Speed::TooFast, three_lives: mode == Mode::Cash };
    let plan = Plan::new(setup, seed, bot::command, |plan| plan.frames == frames);
    let keys: String =
        then.iter().map(|(delay, key)| format!("{} tap {key}\n", frames + delay)).collect();
    let end = frames + then.last().map_or(0, |last| last.0 + 6);
    let path = format!("tests/golden/dsnake-{}.vht", mode.word());
    // The title's picture is in the trace of the menus. A black one keeps these small.
    let disk = plan.folder();
    disk.put("TITLE.BMP", Bitmap::from_fn(640, 480, |_, _| [0, 0, 0, 255]).to_bmp());
    plan.scenario(&disk, &keys).assert_golden(end, path);
}

#[test]
fn ultrabasic() {
    golden(Mode::UltraBasic, 1, 150, &[]);
}

#[test]
fn basic() {
    golden(Mode::Basic, 1, 150, &[]);
}

#[test]
fn deluxe() {
    golden(Mode::Deluxe, 1, 200, &[(1, "esc"), (7, "esc"), (14, "a"), (20, "enter")]);
}

#[test]
fn deluxe_cash() {
    golden(Mode::Cash, 1, 170, &[]);
}

#[test]
fn menus() {
    let keys = ["down", "down", "enter", "esc", "up", "up", "up", "up", "enter"];
    let script: String = (1..).zip(keys).map(|(n, key)| format!("{} tap {key}\n", 6 * n)).collect();
    Scenario::new(&PROGRAM).keys(&script).assert_golden(68, "tests/golden/dsnake-menus.vht");
}
