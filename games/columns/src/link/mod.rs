//! A match for two, as plain data and functions. `docs/link-protocol.md` has its moves.

mod duel;
#[cfg(test)]
mod tests;
mod well;

pub use duel::{Duel, News};
pub use well::JEWELS_A_ROW;

pub const PROTOCOL: vhw_link::Protocol = vhw_link::Protocol::brisk("columns");
