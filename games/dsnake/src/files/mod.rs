//! The files that the game keeps.

pub mod arenas;
pub mod config;
pub mod keys;
pub mod scores;
pub mod stats;
#[cfg(test)]
mod tests;
pub mod tunes;
