//! A DOS-era PC without the CPU.
//!
//! A program is ordinary Rust that holds a [`Pc`] and talks to its chips through ports, memory,
//! DMA and interrupts. The machine has its own clock, so a run is a pure function of its inputs.
//!
//! ```
//! use vhw::{Adapter, Bus, Spec, host::Rig};
//!
//! let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
//! pc.outb(0x43, 0x34); // timer channel 0: low byte then high, rate generator
//! pc.outb(0x40, 0xA9);
//! pc.outb(0x40, 0x04); // 1193 clocks: a millisecond
//! pc.delay(vhw::SECOND);
//! assert_eq!(pc.ticks(), 1000);
//! ```
//!
//! [`Program`] describes a program to a host, and [`host`] is the other side of the machine:
//! what a window or a test implements to receive frames and supply input.

mod bios;
mod clock;
mod dos;
mod game_port;
pub mod host;
mod keyboard;
mod machine;
mod origin;
mod pic;
mod pit;
mod program;
mod raster;
mod rng;
mod rtc;
mod serial;
mod sound;
mod spec;
pub mod text;
mod video;
mod works;

pub use bios::{CpuRegisters, Keystroke, Registers, RomFont, Shifts};
pub use clock::{MICROSECOND, MILLISECOND, Nanos, SECOND};
pub use dos::{Date, FileError, FileFault, Files, MAX_FILE_SIZE, Memory};
pub use keyboard::Key;
pub use machine::{Handler, Hook, Pc, Socket};
pub use program::{Boot, Control, Failure, LinkMode, Main, Program};
pub use rng::Rng;
pub use spec::{Adapter, BlasterModel, Bus, Slot, Spec};
pub use works::{Describe, Gather, Work, Works};

/// The machine's revision, which a trace keeps. It rises when a chip is corrected, so that a
/// picture or a sound that differs can be put down to that.
pub const REVISION: u32 = 2;
