//! What a machine reports.

use super::bus::BusLine;
use vhw::host::{FileName, Inspection, PixelOrigin, Raster, Signal, Stream, Voice};
use vhw::{Failure, Nanos};

/// What a machine has put out. It travels to the program's stack with each order, and back.
#[derive(Default)]
pub struct Output {
    /// The machine's clock.
    pub now: Nanos,
    /// How many frames have ended.
    pub frames: u64,
    /// The last frame drawn. Its `changed` rows are those of the whole of the last order.
    pub raster: Raster,
    /// The origins of the last frame that had them.
    pub origins: Vec<PixelOrigin>,
    /// If the machine has a processor, the instructions that those origins may name.
    pub instructions: Option<Vec<String>>,
    /// Of the last frame, if it was ordered.
    pub inspection: Option<Inspection>,
    /// What was sounding at the end of the last frame, if that was ordered.
    pub voices: Vec<Voice>,
    /// The sound of the last order's frames.
    pub sound: Vec<[i16; 2]>,
    /// What happened during the last order.
    pub events: Vec<Event>,
    /// The command line that the program has asked to be run after it.
    pub next_command: Option<Vec<String>>,
    /// How the program ended, once it has.
    pub ending: Option<Ending>,
    pub(super) typing_until: u64,
}

impl Output {
    pub(super) fn begin_order(&mut self) {
        self.sound.clear();
        self.events.clear();
        self.raster.changed.fill(false);
    }

    /// Whether the program is waiting for text to be typed.
    pub fn expects_text(&self) -> bool {
        self.frames < self.typing_until
    }

    /// The frames that ended during the last order.
    pub fn new_frames(&self) -> impl Iterator<Item = FrameRecord> {
        self.events.iter().filter_map(|event| match event {
            Event::Frame(frame) => Some(*frame),
            _ => None,
        })
    }

    /// What the program returned, if it has ended by itself.
    pub fn result(&self) -> Option<Result<(), Failure>> {
        match &self.ending {
            Some(Ending::Returned(result)) => Some(result.clone()),
            _ => None,
        }
    }
}

/// Something that happened during an order.
pub enum Event {
    /// A frame ended.
    Frame(FrameRecord),
    /// The UART put a signal on the cable.
    Sent(Nanos, Signal),
    /// The program printed a line.
    Message(Stream, String),
    /// The program used its folder.
    File(FileAccess),
    /// The program used the bus.
    Bus(BusLine),
}

/// A frame, without its pixels and samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameRecord {
    /// When its last line was drawn.
    pub end: Nanos,
    /// Its width and height, if it was drawn.
    pub size: (usize, usize),
    /// The hash of its picture, or 0 unless it was drawn and hashed.
    pub picture: u64,
    /// The same for its sound.
    pub sound: u64,
}

/// A use of the host folder, with its outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileAccess {
    /// A file was read.
    Read(FileName, Contents),
    /// The first file of a write, and which file failed and why, if one did.
    Write(FileName, Result<(), (usize, String)>),
    /// A subfolder, and the names in it.
    List(String, Vec<String>),
}

/// What a read of the host folder gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// There was no such file.
    Missing,
    /// The same as the program last read or wrote.
    Unchanged,
    /// These bytes.
    Bytes(Vec<u8>),
    /// Why it could not be read.
    Unreadable(String),
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The host ended it.
    Stopped,
    /// It ended by itself.
    Returned(Result<(), Failure>),
    /// It panicked, with this message.
    Panicked(String),
    /// It stopped using the machine.
    Stuck,
}

impl Ending {
    /// What went wrong, if the program neither returned nor was stopped.
    pub fn crash(&self) -> Option<String> {
        match self {
            Ending::Panicked(message) => Some(format!("the program panicked: {message}")),
            Ending::Stuck => Some("the program is stuck".into()),
            Ending::Stopped | Ending::Returned(_) => None,
        }
    }
}
