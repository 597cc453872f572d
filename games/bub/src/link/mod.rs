//! A match for two, as plain data and functions. `docs/link-protocol.md` has its moves.

mod duel;
mod ledger;
#[cfg(test)]
mod tests;

pub use duel::Duel;

use vhw::{MILLISECOND, SECOND};
use vhw_link::Protocol;

/// Under 20 bytes a second, and so well within 300 baud.
pub const PROTOCOL: Protocol =
    Protocol { quiet_a_byte: 55 * MILLISECOND, heartbeat: SECOND, ..Protocol::brisk("bub") };
