//! The three games as plain data and functions. One [`Game::tick`] is one frame.

mod field;
mod game;
mod piece;
mod score;
mod steering;
#[cfg(test)]
mod tests;

pub use field::{Fall, Field, HEIGHT, Jewel, KINDS, Place, STONE, WIDTH};
pub use game::{Ending, Event, FLASHING, Game, Phase, fallen};
pub use piece::{CELL, MAGIC, Piece};
pub use score::Score;
pub use steering::{Controls, Nudge, Steering};

use std::ops::RangeInclusive;

/// Ticks in a second.
pub const FRAMES_PER_SECOND: u32 = 60;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The original.
    Columns,
    /// A race to the flashing jewel.
    Flash,
    /// The pieces lie on their side.
    Rows,
}

impl Mode {
    /// All three.
    pub const ALL: [Mode; 3] = [Mode::Columns, Mode::Flash, Mode::Rows];

    /// Its name.
    pub fn title(self) -> &'static str {
        ["Columns", "Flash Columns", "Rows"][self as usize]
    }

    /// What the player may start with: Flash Columns' height, or the others' level.
    pub fn starts(self) -> RangeInclusive<u32> {
        if self == Mode::Flash { 2..=9 } else { 1..=10 }
    }
}
