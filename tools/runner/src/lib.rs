//! A run of the virtual PC, on any host. It opens no window, device, socket or host file.
//!
//! Each module uses only those above it:
//!
//! | module | holds |
//! |---|---|
//! | [`machine`] | one PC, driven like a coroutine |
//! | [`sink`], [`cable`], [`key_script`], [`controls`] | what a run's machines are connected to |
//! | [`trace`], [`bus_log`] | the files that take a run down, over `Read` and `Write` |
//! | [`run`] | the loop that steps one machine, or two on a cable |
//! | [`replay`], [`why`], [`compare`] | running a trace's inputs again, and saying what changed |
//!
//! This crate serves vhw's own hosts, and may change with them. Programs use `vhw-host`.

pub mod bus_log;
pub mod cable;
pub mod compare;
pub mod controls;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hash;
pub mod image;
pub mod key_script;
pub mod machine;
#[cfg(test)]
mod property;
pub mod replay;
pub mod run;
pub mod sink;
pub mod trace;
pub mod why;
pub mod words;
