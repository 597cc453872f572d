//! The command line.

mod app;
mod files;
mod grammar;
mod launcher;
mod link;
mod lists;
mod packs;
mod trace;

pub use app::{App, main};
pub use grammar::Command;
