//! `vhw script`: bus operations from a text file, for trying the chips without a game.

mod command;
pub mod parse;
mod perform;

pub use command::{ScriptOptions, run};
