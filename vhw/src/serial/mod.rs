//! The serial ports, as the bus sees them.
#![allow(unused_variables)]

mod signal;

pub use signal::{Format, Lines, Signal};

use crate::clock::{NEVER, Nanos};
use crate::spec::Slot;

/// COM1, COM2 and the port that has the cable. Times passed in never go back.
pub(crate) struct SerialPorts {}

impl SerialPorts {
    pub fn new(cable: Slot) -> SerialPorts {
        SerialPorts {}
    }

    /// Whether a UART has this port.
    #[inline]
    pub fn decodes(&self, port: u16) -> bool {
        false
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        0xFF
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {}

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made, short of a signal arriving.
    pub fn steady_until(&self, port: u16, mask: u8, now: Nanos) -> Nanos {
        now
    }

    /// When something next happens by itself: later than the time of the last call.
    pub fn next_event(&self) -> Nanos {
        NEVER
    }

    pub fn catch_up(&mut self, now: Nanos) {}

    /// The interrupt lines held high, a bit for each of IRQ 0 to 15.
    pub fn irq_lines(&self) -> u16 {
        0
    }

    /// A signal arrives on the cable.
    pub fn receive(&mut self, signal: Signal, now: Nanos) {}

    /// The oldest signal put on the cable and not yet taken, with its time.
    pub fn take_sent(&mut self) -> Option<(Nanos, Signal)> {
        None
    }
}
