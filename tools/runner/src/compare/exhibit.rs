//! One frame of two runs, to be looked at.

use crate::image::{Image, Place, bounds};
use crate::trace::{Film, Trace};
use crate::words::counted;
use anyhow::Result;

/// A frame as it was expected, and as it is.
pub struct Exhibit {
    /// Its number.
    pub frame: u64,
    /// As it was expected.
    pub expected: Image,
    /// As it is.
    pub actual: Image,
}

impl Exhibit {
    /// From two traces that have pictures.
    pub fn of(traces: [&Trace; 2], machine: usize, frame: u64) -> Result<Exhibit> {
        let [expected, actual] = traces.map(|trace| Film::new(trace, machine)?.at(frame));
        Ok(Exhibit { frame, expected: expected?, actual: actual? })
    }

    /// The places that changed.
    pub fn changes(&self) -> Vec<Place> {
        self.expected.changes(&self.actual)
    }

    /// The number and bounds of the changed pixels.
    pub fn describe(&self) -> String {
        let changes = self.changes();
        let mut text = format!("{} changed", counted(changes.len() as u64, "pixel"));
        if let Some([(left, top), (right, bottom)]) = bounds(&changes) {
            text += &format!(", from {left},{top} to {right},{bottom}");
        }
        let [old, new] = [self.expected.size(), self.actual.size()];
        if old != new {
            text += &format!("; the frame is {}x{}, not {}x{}", new.0, new.1, old.0, old.1);
        }
        text
    }

    /// Expected, actual and difference.
    pub fn panels(&self) -> [Image; 3] {
        [self.expected.clone(), self.actual.clone(), self.expected.difference(&self.actual)]
    }
}
