//! Games for two over a serial line. `docs/link-protocol.md` has the bytes.
//!
//! A [`Connection`] agrees terms and then carries moves, in order and exactly once, over a line
//! that loses and damages bytes. A game's [`Duel`] plays one match by those moves, and a [`Series`]
//! adds names, pauses and rematches. All that is plain data, which [`testing`] plays without a
//! machine; [`screens`] puts it on one, and [`terminal`] makes the call if there is a modem.
//! This crate serves the games of this repository, and its
//! interface may change with any release.

mod connection;
mod duel;
mod fault;
mod packet;
mod robot;
pub mod screens;
mod series;
pub mod terminal;
pub mod testing;
#[cfg(test)]
mod tests;

pub use connection::{Connection, Protocol};
pub use duel::{Duel, LAST_MOVE, Outcome, Rules, Side, Strength, Verdict};
pub use fault::Fault;
pub use packet::Role;
pub use series::{Choices, Series};
