//! Reading a game off the screen, as a player does.

use vhw::Key;
use vhw_host::Picture;
use vhw_host::testing::Player;
use vhw_squasher::testing::{Heading, Maze, Square, choose};

pub const SKIN: u32 = 0xFFAAAA;
const RED: u32 = 0xFF5555;
const GREEN: u32 = 0x55FF55;
const YELLOW: u32 = 0xFFFF55;
pub const SKY: u32 = 0x55AAFF;
/// The top left corner of the first square.
const ORIGIN: (usize, usize) = (8, 35);

pub fn pixel(picture: &Picture, x: usize, y: usize) -> u32 {
    picture.pixels[y * picture.width + x]
}

/// Each pixel of the maze that has a colour, counted from its corner.
pub fn pixels_of(picture: &Picture, color: u32) -> Vec<(i32, i32)> {
    let mut found = Vec::new();
    for (y, row) in picture.pixels.chunks(640).skip(ORIGIN.1).enumerate() {
        if row.contains(&color) {
            let columns = (0..624).filter(|x| row[ORIGIN.0 + x] == color);
            found.extend(columns.map(|x| (x as i32, y as i32)));
        }
    }
    found
}

/// The pixels of a colour on three rows across a square.
fn count(picture: &Picture, at: Square, color: u32) -> usize {
    let (x, y) = (ORIGIN.0 + 16 * at.x as usize, ORIGIN.1 + 14 * at.y as usize);
    let row = |down: usize| &picture.pixels[(y + down) * 640 + x..][..16];
    [5, 6, 10].into_iter().flat_map(row).filter(|&&pixel| pixel == color).count()
}

pub fn is_wall(picture: &Picture, at: Square) -> bool {
    count(picture, at, 0) == 0
}

/// The middle of the figure that has `color` down to its row `lowest`.
fn middle(picture: &Picture, color: u32, lowest: i32) -> Option<(i32, i32)> {
    let pixels = pixels_of(picture, color);
    let across = || pixels.iter().map(|pixel| pixel.0);
    Some(((across().min()? + across().max()? + 1) / 2, pixels.last()?.1 - lowest + 7))
}

fn square((x, y): (i32, i32)) -> Square {
    Square { x: x / 16, y: y / 14 }
}

pub fn man(picture: &Picture) -> Option<(i32, i32)> {
    middle(picture, SKIN, 4)
}

pub fn shows_the_maze(player: &Player) -> bool {
    let picture = player.picture();
    (2..170).all(|x| pixel(&picture, x, 1) == SKY)
}

/// Whether the top edge of a notice lies across the middle of the screen.
pub fn shows_a_notice(player: &Player) -> bool {
    let picture = player.picture();
    (120..160).any(|y| (170..470).all(|x| pixel(&picture, x, y) == YELLOW))
}

fn shows_the_ending(player: &Player) -> bool {
    let picture = player.picture();
    (0..640).all(|x| pixel(&picture, x, 259) == YELLOW || pixel(&picture, x, 260) == 0xFFAA00)
}

/// The key that the bot chooses from what is on the screen.
fn bot_key(player: &Player) -> Option<Key> {
    let picture = player.picture();
    let man = man(&picture).filter(|_| shows_the_maze(player))?;
    let maze = Maze::from_fn(|at| is_wall(&picture, at));
    let [squasher, squisher] = [middle(&picture, RED, 13), middle(&picture, GREEN, 10)];
    // The squisher has yellow stripes.
    let is_squisher = |at: Square| {
        squisher
            .is_some_and(|(x, y)| (16 * at.x + 8 - x).abs() < 12 && (14 * at.y + 7 - y).abs() < 14)
    };
    let is_bag = |&at: &Square| count(&picture, at, YELLOW) >= 12 && !is_squisher(at);
    let bags: Vec<_> = Square::all().filter(is_bag).collect();
    let monsters = [squasher, squisher].into_iter().flatten();
    Some(match choose(&maze, square(man), &monsters.map(square).collect::<Vec<_>>(), &bags)? {
        Heading::Up => Key::Up,
        Heading::Left => Key::Left,
        Heading::Down => Key::Down,
        Heading::Right => Key::Right,
    })
}

/// Has the bot play until it sees the ending, and returns its presses as a key script.
#[track_caller]
pub fn bot_wins(player: &mut Player) -> String {
    let mut script = String::new();
    while !shows_the_ending(player) {
        assert!(!shows_a_notice(player) && player.frame() < 10 * 60 * 60, "the bot has not won");
        if let Some(key) = bot_key(player) {
            script += &format!("{0} down {1}\n{0} up {1}\n", player.frame(), key.name());
            player.key(key, true).key(key, false);
        }
        player.frames(4);
    }
    script
}
