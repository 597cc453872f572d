//! A match for two, as plain data and functions. `docs/link-protocol.md` has its moves.

mod clock;
mod duel;
#[cfg(test)]
mod tests;

pub use duel::Duel;

pub const PROTOCOL: vhw_link::Protocol = vhw_link::Protocol::brisk("dsnake");
