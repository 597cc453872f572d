//! The cable's end: signals wait here until the wire is free for them.
//!
//! A real wire cannot deliver two characters at once, but a network can. Each character holds the
//! wire for its own length, and a change of the modem lines keeps its place among those waiting.

use std::collections::VecDeque;

use super::signal::{Format, Lines, Signal};
use crate::clock::{NEVER, Nanos};

/// The most signals that wait. More are lost; a host is expected to hold them back instead.
const CAPACITY: usize = 65_536;

#[derive(Default)]
pub(super) struct Inbox {
    waiting: VecDeque<(Nanos, Signal)>,
    /// When the data wire is next free.
    free: Nanos,
    /// The far end's lines, as delivered so far.
    pub lines: Lines,
}

impl Inbox {
    pub fn push(&mut self, signal: Signal, now: Nanos) {
        if self.waiting.len() < CAPACITY && !matches!(signal, Signal::Format(_)) {
            self.waiting.push_back((now, signal));
        }
    }

    /// When the first signal's turn comes, which may be past.
    pub fn due(&self) -> Nanos {
        match self.waiting.front() {
            None => NEVER,
            Some(&(at, Signal::Lines(lines))) if !(lines ^ self.lines).contains(Lines::BREAK) => at,
            Some(&(at, _)) => at.max(self.free),
        }
    }

    /// Takes the first signal. `own` is the receiver's format.
    pub fn pop(&mut self, own: Format, now: Nanos) -> Option<Signal> {
        let (_, signal) = self.waiting.pop_front()?;
        match signal {
            Signal::Byte(_, format) => {
                let format = format.unwrap_or(own);
                self.free = format.after(now, format.half_bits());
            }
            Signal::Lines(lines) => {
                // A break whose two ends came in one burst must still be seen as one.
                if (lines ^ self.lines).contains(Lines::BREAK) {
                    let on = lines.contains(Lines::BREAK);
                    self.free = own.after(now, if on { own.half_bits() } else { 2 });
                }
                self.lines = lines;
            }
            Signal::Format(_) => {}
        }
        Some(signal)
    }
}
