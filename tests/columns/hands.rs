//! Starting games, playing them well, and reading what they leave behind.

use std::fmt::Write;

use vhw::host::MemoryDisk;
use vhw::{Key, Rng};
use vhw_columns::PROGRAM;
use vhw_columns::bot::Bot;
use vhw_columns::rules::{Controls, Game, Mode};
use vhw_drivers::bitmap::Bitmap;
use vhw_host::Picture;
use vhw_host::testing::{Player, Scenario};

/// The frame at which [`opening`] has led to a game's first tick.
pub const FIRST_TICK: u64 = 95;
/// The default skin's: 8 ticks lit, and nine frames of .03 s.
const VANISH_TICKS: u32 = 8 + 17;

pub fn scenario(disk: &MemoryDisk, args: &[&str]) -> Scenario {
    Scenario::new(&PROGRAM).disk(disk).args(args)
}

pub fn title(disk: &MemoryDisk, args: &[&str]) -> Player {
    let mut player = scenario(disk, args).start();
    player.frames(10);
    player
}

/// The keys that start a mode as it is offered.
pub fn opening(mode: Mode) -> String {
    let downs = ["", "5 tap down\n", "5 tap down\n10 tap down\n"][mode as usize];
    format!("{downs}20 tap enter\n30 tap enter\n")
}

/// The keys with which the demo's player plays seed 0's first game until it is `done`, the frame
/// at which that is, and how the game then stands.
pub fn well_played(mode: Mode, done: impl Fn(&Game) -> bool) -> (String, u64, Game) {
    let start = if mode == Mode::Flash { 4 } else { 1 };
    let mut game = Game::new(mode, start, VANISH_TICKS, Rng::new(0).next_u64());
    let (mut script, mut frame) = (opening(mode), FIRST_TICK);
    let (mut bot, mut held) = (Bot::default(), [false; 4]);
    loop {
        let is_done = done(&game);
        assert!(is_done || game.ending().is_none(), "the game ended first");
        let keys = if is_done { Controls::default() } else { bot.controls(&game) };
        let wanted = [keys.left, keys.right, keys.down, keys.rotate];
        for (index, key) in ["left", "right", "down", "up"].into_iter().enumerate() {
            if wanted[index] != held[index] {
                let action = if wanted[index] { "down" } else { "up" };
                writeln!(script, "{frame} {action} {key}").unwrap();
            }
        }
        if is_done {
            return (script, frame, game);
        }
        game.tick(keys);
        (held, frame) = (wanted, frame + 1);
    }
}

/// Plays as [`well_played`] does.
pub fn play(scenario: Scenario, mode: Mode, done: impl Fn(&Game) -> bool) -> (Player, Game) {
    let (script, frames, game) = well_played(mode, done);
    let mut player = scenario.keys(&script).start();
    player.frames(frames + 2);
    (player, game)
}

/// Drops pieces down the middle until the game is over, and its picture is up.
pub fn lose(player: &mut Player) -> &mut Player {
    player.key(Key::Down, true).frames(900).key(Key::Down, false)
}

/// Each saved entry's (table, score, name).
pub fn saved(disk: &MemoryDisk) -> Vec<(String, u64, String)> {
    let text = String::from_utf8(disk.get("COLUMNS.SCO").unwrap_or_default()).unwrap();
    let entry = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [table, score, _, _, _, name] => Some((table.into(), score.parse().ok()?, name.into())),
        _ => None,
    };
    text.lines().filter_map(entry).collect()
}

pub fn area(picture: &Picture, [x, y, width, height]: [usize; 4]) -> Vec<u32> {
    (y..y + height).flat_map(|y| picture.pixels[y * 640 + x..][..width].to_vec()).collect()
}

/// A BMP file of one colour.
pub fn plain(width: i32, height: i32, color: u32) -> Vec<u8> {
    let [_, red, green, blue] = color.to_be_bytes();
    Bitmap::from_fn(width, height, |_, _| [red, green, blue, 255]).to_bmp()
}

/// Whether one of the game's own pictures begins at a place, in the bits that the card keeps.
pub fn shows(picture: &Picture, name: &str, (x, y): (usize, usize)) -> bool {
    let file = PROGRAM.files.iter().find(|file| file.0 == name).unwrap().1;
    let bitmap = Bitmap::from_bmp(name, file).unwrap();
    (0..16).all(|step| {
        let [red, green, blue, _] = bitmap.get(step, step);
        let seen = picture.pixel(x + step as usize, y + step as usize).unwrap();
        (seen ^ u32::from_be_bytes([0, red, green, blue])) & 0xF8FCF8 == 0
    })
}
