//! The far side of the machine: what a window, a trace or a test implements to run a program.
//!
//! Programs need nothing from here. The `vhw-host` crate has the real host, and [`Rig`] is a
//! small one for testing drivers.

mod disk;
mod inspection;
mod rig;

pub use crate::origin::{Fetch, PixelOrigin, Stamp, Tag};
pub use crate::raster::Raster;
pub use crate::serial::{Format, Lines, Signal};
pub use crate::sound::SAMPLE_RATE;
pub use disk::{Disk, Entry, FileName, MemoryDisk};
pub use inspection::{Activity, BeamMap, Inspection, MemoryView, Unit, Voice};
pub use rig::Rig;

use crate::bios::Registers;
use crate::clock::Nanos;
use crate::keyboard::Key;

/// The file that a [`Disk`] has only under a saved game that the player has taken over.
pub const LOADED_DEVICE: &str = "LOADED$";

/// What the machine calls, on the program's thread, from inside a bus access.
pub trait Host {
    /// A frame has ended. [`Host::poll`] follows at once.
    fn frame(&mut self, frame: Frame);

    /// Asks for orders: at power-on, after each frame, and at [`Orders::wake`]. However often
    /// it is called, the same inputs at the same times give the same run.
    fn poll(&mut self, now: Nanos, orders: &mut Orders);

    /// The UART has put a signal on the cable.
    fn sent(&mut self, _time: Nanos, _signal: Signal) {}

    /// The program has printed a line.
    fn message(&mut self, _stream: Stream, _text: &str) {}

    /// The program has asked for a command line to be run after it.
    fn run_next(&mut self, _arguments: &[String]) {}

    /// The program is waiting for text to be typed.
    fn expect_text(&mut self) {}

    /// An operation has ended at `time`. Only called while [`Orders::bus_log`] is set.
    fn bus(&mut self, _time: Nanos, _operation: BusOperation) {}
}

/// A finished frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Counted from 0 at power-on.
    pub number: u64,
    /// When its last line was drawn.
    pub end: Nanos,
    /// The picture, if [`Detail::picture`] was set.
    pub raster: Option<&'a Raster>,
    /// The sound since the last frame, at [`SAMPLE_RATE`], if [`Detail::sound`] was set.
    pub sound: &'a [[i16; 2]],
    /// The origin of each pixel, if [`Detail::origins`] was set.
    pub origins: &'a [PixelOrigin],
    /// If the machine has a processor: the instructions that [`Detail::instructions`] has numbered.
    pub instructions: Option<&'a [String]>,
    /// The chips' state, if [`Detail::inspect`] was set.
    pub inspection: Option<&'a Inspection>,
    /// What is sounding at its end, if [`Detail::voices`] was set.
    pub voices: &'a [Voice],
}

/// How much of a frame the machine works out. Nothing that a program can read depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// Scan the picture out.
    pub picture: bool,
    /// Synthesise the sound. Once a frame has gone without, later sound may differ slightly.
    pub sound: bool,
    /// Keep a source tag on each byte written, from now to the end of the run.
    pub tags: bool,
    /// Give the origin of each pixel. Needs the picture and tags.
    pub origins: bool,
    /// If the machine has a processor, put in each [`Stamp`], in place of the frame, the number of the
    /// instruction in [`Frame::instructions`]. Needs tags.
    pub instructions: bool,
    /// Give an [`Inspection`]. Needs the picture.
    pub inspect: bool,
    /// List the voices that are sounding.
    pub voices: bool,
}

impl Detail {
    /// Picture and sound.
    pub const FULL: Detail = Detail { picture: true, sound: true, ..Detail::NONE };
    /// Neither: the program just runs.
    pub const NONE: Detail = Detail {
        picture: false,
        sound: false,
        tags: false,
        origins: false,
        instructions: false,
        inspect: false,
        voices: false,
    };
}

/// What the host wants next. All but the inputs and the wake-up stand until changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Orders {
    /// Inputs and the times at which they happen. A time already past means now.
    pub inputs: Vec<(Nanos, Input)>,
    /// A later time at which to be polled, if no frame ends first.
    pub wake: Option<Nanos>,
    /// Ends the run, by unwinding the program.
    pub stop: bool,
    /// For the frames that have not begun.
    pub detail: Detail,
    /// Whether [`Host::bus`] is called.
    pub bus_log: bool,
}

/// Something done to the machine from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key goes down (true) or up.
    Key(Key, bool),
    /// The mouse moves or clicks.
    Mouse {
        /// The column of the picture that it points at.
        x: u16,
        /// The row.
        y: u16,
        /// Bit 0 is the left button, bit 1 the right and bit 2 the middle.
        buttons: u8,
    },
    /// The joystick moves or clicks. The first of these plugs it in.
    Joystick {
        /// Negative is left.
        x: i8,
        /// Negative is up.
        y: i8,
        /// Bits 0 to 3. With [`Input::SECOND_STICK`], all of this input is the second stick's.
        buttons: u8,
    },
    /// A signal arrives on the serial cable.
    Serial(Signal),
}

impl Input {
    /// Among a joystick's buttons: it is the one in the second socket, and has two buttons.
    pub const SECOND_STICK: u8 = 0x80;
}

/// Where a program's message goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Out,
    /// Standard error.
    Error,
}

/// One piece of bus traffic. A block transfer comes in the pieces into which events split it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BusOperation<'a> {
    /// A port, and the byte read from it.
    In(u16, u8),
    /// A port, and the byte written to it.
    Out(u16, u8),
    /// A port, and the word written to it and the next.
    OutWord(u16, u16),
    /// An address and a length.
    Read(u32, u32),
    /// An address and the bytes written from there.
    Write(u32, &'a [u8]),
    /// An address, a length and a value.
    Fill(u32, u32, u8),
    /// A source, a destination and a length.
    Copy(u32, u32, u32),
    /// A video BIOS call and the time at which it began. Its own traffic is not logged.
    Int10(Registers, Nanos),
}
