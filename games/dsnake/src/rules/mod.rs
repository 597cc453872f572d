//! The rules, as plain data and functions.

mod arena;
mod eating;
mod game;
mod grid;
mod items;
mod pair;
mod powers;
mod setup;
mod snake;
mod stage;
mod tally;
#[cfg(test)]
mod tests;

pub use arena::Arena;
pub use game::{Command, Ending, Event, Game, Phase};
pub use grid::{Cell, HEIGHT, WIDTH, Way};
pub use items::{HOP_STEPS, Item, Kind};
pub use pair::{MATCH_STEPS, Pair};
pub use powers::{BOMB_STICKS, MAX_BAGS, MAX_HELD, Power, Powers, Spell, Ware};
pub use setup::{LIVES, Mode, Setup, Speed};
pub use snake::{Segment, Snake};
pub use stage::{Goal, Stage};
pub use tally::{Count, Tally};

/// The frames in a second. The game is told of each one.
pub const FRAMES_PER_SECOND: u32 = 60;

/// The snake's steps in so many seconds at normal speed. Everything but the bonus is timed in
/// steps, so that a faster game is the same game.
pub const fn steps(seconds: u32) -> u32 {
    seconds * Speed::Normal.steps_a_second()
}
