//! The data wire and the shift register that samples it.
//!
//! A character is put on the wire as the stretches of time for which it holds the line at space.
//! The receiver waits for a falling edge, and samples the middle of each bit by its own format. So
//! a sender at another speed or format gives the wrong bytes and the errors that a real one would.

use std::collections::VecDeque;
use std::ops::Range;

use super::registers::LineStatus;
use super::signal::Format;
use crate::clock::{NEVER, Nanos};

/// A character as it was received.
#[derive(Clone, Copy)]
pub(super) struct Received {
    pub data: u8,
    pub errors: LineStatus,
}

/// A character being sampled.
#[derive(Clone, Copy)]
struct Sampling {
    start: Nanos,
    format: Format,
    /// The middle of its first stop bit.
    end: Nanos,
}

#[derive(Default)]
pub(super) struct Receiver {
    /// When the line is at space, in order. A break that has not ended runs to [`NEVER`].
    spaces: VecDeque<Range<Nanos>>,
    sampling: Option<Sampling>,
    /// Edges before this have been dealt with.
    seen: Nanos,
}

impl Receiver {
    /// Puts a character on the wire, with its start bit at `now`.
    pub fn put(&mut self, data: u8, format: Format, now: Nanos) {
        let parity = u32::from(format.parity(data).unwrap_or(false));
        let levels = (parity << format.data_bits() | u32::from(format.trim(data))) << 1;
        for bit in (0..format.bits_before_stop()).filter(|bit| levels >> bit & 1 == 0) {
            self.add_space(format.after(now, 2 * bit).max(now)..format.after(now, 2 * bit + 2));
        }
    }

    pub fn set_break(&mut self, on: bool, now: Nanos) {
        if on {
            self.spaces.retain(|space| space.start < now);
            self.add_space(now..NEVER);
        } else if let Some(space) = self.spaces.back_mut().filter(|space| space.end == NEVER) {
            space.end = now;
        }
    }

    fn add_space(&mut self, space: Range<Nanos>) {
        match self.spaces.back_mut() {
            Some(last) if last.end >= space.start => last.end = last.end.max(space.end),
            _ => self.spaces.push_back(space),
        }
    }

    /// Starts on the next falling edge, unless a character is already being sampled.
    pub fn hunt(&mut self, format: Format) {
        if self.sampling.is_none() {
            let edge = self.spaces.iter().map(|space| space.start).find(|&at| at >= self.seen);
            self.sampling = edge.map(|start| Sampling::new(start, format));
        }
    }

    /// When the character being sampled is complete.
    pub fn due(&self) -> Nanos {
        self.sampling.map_or(NEVER, |sampling| sampling.end)
    }

    /// At [`Receiver::due`]: the character, unless its start bit was too short to be one.
    pub fn finish(&mut self) -> Option<Received> {
        let Sampling { start, format, end } = self.sampling.take()?;
        let middle = |bit: u32| format.after(start, 2 * bit + 1);
        let mark = |bit| !self.spaces.iter().any(|space| space.contains(&middle(bit)));
        let received = (!mark(0)).then(|| {
            let bits = u32::from(format.data_bits());
            let data = (1..=bits).rev().fold(0, |data, bit| data << 1 | u8::from(mark(bit)));
            let mut errors = LineStatus::empty();
            let wrong_parity = format.parity(data).is_some_and(|parity| parity != mark(bits + 1));
            errors.set(LineStatus::PARITY_ERROR, wrong_parity);
            errors.set(LineStatus::FRAMING_ERROR, !mark(format.bits_before_stop()));
            let held = |space: &Range<Nanos>| space.contains(&middle(0)) && space.contains(&end);
            errors.set(LineStatus::BREAK, self.spaces.iter().any(held));
            Received { data, errors }
        });
        self.seen = if received.is_some() { end } else { middle(0) };
        let errors = received.map_or(LineStatus::empty(), |received| received.errors);
        // The chip takes a missing stop bit for the next start bit. After a break it waits for mark.
        if errors.contains(LineStatus::FRAMING_ERROR) && !errors.contains(LineStatus::BREAK) {
            let stop_bit = format.after(start, 2 * format.bits_before_stop());
            self.sampling = Some(Sampling::new(stop_bit, format));
        }
        self.spaces.retain(|space| space.end > self.seen);
        received
    }
}

impl Sampling {
    fn new(start: Nanos, format: Format) -> Sampling {
        Sampling { start, format, end: format.after(start, 2 * format.bits_before_stop() + 1) }
    }
}
