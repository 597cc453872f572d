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
mod cable;
mod cli;
mod console;
mod desktop;
mod files;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod golden;
mod inspector;
pub mod link;
mod options;
mod outputs;
mod pace;
mod picture;
mod play;
mod script;
mod session;
mod settings;
mod sketch;
mod slots;
pub mod testing;
mod traces;
mod wav;
mod window;

pub use cli::{App, Command, main};
pub use options::{PlayOptions, parse, parse_with_dos_arguments};
#[doc(hidden)]
pub use outputs::Outputs;
pub use picture::Picture;
pub use play::play;
