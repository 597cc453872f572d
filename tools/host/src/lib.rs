//! Everything on the host's side of the virtual PC: the window, sound, cable, traces and the
//! command line. It knows no game.
//!
//! One call gives a program all of it:
//!
//! ```no_run
//! use vhw::{Adapter, Bus, Program, Spec};
//!
//! static GREY: Program = Program::new("grey", |_| Spec::new(Adapter::Vga, Bus::Pci), |pc| {
//!     pc.set_mode(0x13);
//!     pc.fill(0xA0000, 64_000, 7);
//!     pc.read_key();
//!     Ok(())
//! });
//!
//! fn main() -> std::process::ExitCode {
//!     vhw_host::main(&GREY)
//! }
//! ```
//!
//! [`testing`] runs programs in tests, and compares them with golden traces. [`link`] does the same
//! for two machines on a cable.

mod audio;
mod bus_log;
mod cable;
mod cli;
mod console;
mod desk;
mod folder;
mod front;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hash;
mod inspector;
mod key_script;
pub mod link;
mod machine;
mod pace;
mod picture;
mod play;
mod run;
mod script;
mod sketch;
pub mod testing;
mod trace;
mod wav;
mod window;

pub use cli::{App, Command, PlayOptions, main, parse};
pub use picture::Picture;
pub use play::play;
