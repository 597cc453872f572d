//! The game as plain data and functions.

pub mod game;
pub mod level;
pub mod maze;
pub mod monster;
pub mod skill;
#[cfg(test)]
mod tests;
pub mod walker;

/// The rules step once for each tick of the timer.
pub const TICKS_A_SECOND: u32 = 120;
