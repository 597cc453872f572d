//! Giving a [`Work`](vhw::Work) to a friend: a pack is a zip of its files, as they lie in the
//! game's folder. This crate knows no game, serves vhw's own hosts and editors, and may change.

mod archive;
mod pack;
mod shelf;

pub use archive::MAX_PACK_SIZE;
pub use pack::{Pack, pack};
pub use shelf::{bench, catalogue, install, is_vacant, list_line, works_of};

/// Files, as (name, contents).
pub type Files = Vec<(String, Vec<u8>)>;
