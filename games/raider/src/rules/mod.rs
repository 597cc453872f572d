//! The rules, as plain data and functions. They advance once a frame, 70 times a second.

mod baddy;
mod combat;
mod game;
mod hero;
mod progress;
#[cfg(test)]
mod proofs;
pub mod reach;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod walls;

pub use baddy::Baddy;
pub use game::{Cheat, Ending, Event, Game};
pub use hero::{Controls, HERO_SIZE, Hero};
pub use progress::{Difficulty, Progress};

pub const FRAMES_PER_SECOND: u32 = 70;
/// Speeds and delays in a room file count ticks, of which there are 35 a second.
pub const FRAMES_A_TICK: u32 = 2;

use vhw_drivers::picture::Rect;

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

fn middle(area: Rect) -> (i32, i32) {
    (area.x + area.width / 2, area.y + area.height / 2)
}
