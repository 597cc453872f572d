//! The first frame at which two runs part.

use crate::machine::{Ending, FrameRecord};
use crate::words::{of_machine, seconds};
use std::fmt;
use vhw::Nanos;
use vhw::host::Detail;

/// A frame at which a run is not the expected one.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Counted from 0.
    pub machine: usize,
    /// Counted from 0.
    pub frame: u64,
    /// When the frame ends.
    pub time: Nanos,
    /// How it differs.
    pub what: What,
}

/// How a frame differs.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// In its picture.
    Picture,
    /// In its sound.
    Sound,
    /// In both.
    Both,
    /// The run has no such frame, and this is why, if that is known.
    Ended(Option<Ending>),
    /// The expected run has no such frame.
    WentOn,
}

impl What {
    /// Compares as much as was worked out.
    pub fn between(expected: &FrameRecord, actual: &FrameRecord, detail: Detail) -> Option<What> {
        let picture =
            detail.picture && (expected.picture, expected.size) != (actual.picture, actual.size);
        match (picture, detail.sound && expected.sound != actual.sound) {
            (true, true) => Some(What::Both),
            (true, false) => Some(What::Picture),
            (false, true) => Some(What::Sound),
            (false, false) => None,
        }
    }
}

impl fmt::Display for What {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            What::Picture => "the picture differs".into(),
            What::Sound => "the sound differs".into(),
            What::Both => "the picture and the sound differ".into(),
            What::WentOn => "the run goes on, where it should have ended".into(),
            What::Ended(Some(Ending::Returned(Err(failure)))) => {
                format!("the program gave up: {}", failure.message)
            }
            What::Ended(ending) => (ending.as_ref().and_then(Ending::crash))
                .unwrap_or("the run has ended, where it should go on".into()),
        })
    }
}

impl Difference {
    /// Such as "frame 101 (1.468 s) of machine 2".
    pub fn place(&self) -> String {
        format!("frame {} ({}){}", self.frame, seconds(self.time), of_machine(self.machine))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.what)
    }
}
