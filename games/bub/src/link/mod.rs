//! Two players over a serial line, as plain data and functions. `docs/bub-link.md` has the protocol.
//!
//! A [`Connection`] agrees terms and then carries moves, in order and exactly once, over a line
//! that loses and damages bytes. A [`Duel`] plays a match by those moves.

mod connection;
mod duel;
#[cfg(any(test, fuzzing))]
mod fuzz;
mod ledger;
mod packet;

#[cfg(test)]
mod tests;

pub use connection::{Connection, Fault};
pub use duel::Duel;
#[cfg(any(test, fuzzing))]
pub use fuzz::fuzz;
pub use ledger::{Reason, Verdict};
pub use packet::{Role, Terms};
