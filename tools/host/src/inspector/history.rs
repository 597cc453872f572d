//! What the inspector remembers from earlier frames.

use std::collections::VecDeque;
use vhw::Nanos;
use vhw::host::Inspection;

/// How many frames of interrupts are shown.
pub const FRAMES_KEPT: usize = 120;
/// How many bytes of the cable are shown.
const BYTES_KEPT: usize = 48;

#[derive(Default)]
pub struct History {
    pub frame: u64,
    pub time: Nanos,
    pub interrupts: VecDeque<[u32; 16]>,
    pub serial: VecDeque<(bool, u8)>,
    /// Bytes received and sent.
    pub serial_totals: [u64; 2],
}

impl History {
    pub fn add(&mut self, frame: u64, time: Nanos, inspection: &Inspection) {
        if frame <= self.frame {
            *self = History::default();
        }
        self.frame = frame;
        self.time = time;
        self.interrupts.push_back(inspection.interrupts);
        self.interrupts.drain(..self.interrupts.len().saturating_sub(FRAMES_KEPT));
        for &(sent, byte) in &inspection.serial {
            self.serial_totals[usize::from(sent)] += 1;
            self.serial.push_back((sent, byte));
        }
        self.serial.drain(..self.serial.len().saturating_sub(BYTES_KEPT));
    }
}
