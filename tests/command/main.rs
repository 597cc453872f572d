//! The `vhw` command's own parts, as a user runs them.

mod cable;
mod calls;
mod convert;
mod dos;
mod host_keys;
mod launcher;
mod link;
mod machine;
mod music;
mod outputs;
mod remembering;
mod rooms;
#[path = "../support/mod.rs"]
mod support;
mod traces;
mod versus;
mod window;
