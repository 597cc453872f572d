//! IBM's game control adapter at 201h, with one two-axis, four-button stick.
//!
//! A write fires the 558's one-shots, and each bit of the low nibble then reads 1 for
//! 24.2 µs + 11 ns for each ohm of its 100 kΩ potentiometer. With nothing plugged in, it never
//! falls. The high nibble is the buttons, low when pressed.
//!
//! Not emulated: the second stick's axes, which are always open.

use crate::clock::{NEVER, Nanos};

#[derive(Clone, Default)]
pub(crate) struct GamePort {
    axes: Option<[i8; 2]>,
    buttons: u8,
    /// When each one-shot ends.
    ends: [Nanos; 4],
}

impl GamePort {
    /// Moves the stick, plugging it in if it was not.
    pub fn set(&mut self, axes: [i8; 2], buttons: u8, now: Nanos) {
        self.buttons = buttons;
        if self.axes.replace(axes).is_none() && self.ends[0] == NEVER {
            self.ends = [0; 4];
            self.fire(now);
        }
    }

    pub fn fire(&mut self, now: Nanos) {
        for (axis, end) in self.ends.iter_mut().enumerate().filter(|(_, end)| **end <= now) {
            let position = self.axes.and_then(|axes| axes.get(axis).copied());
            let ohms =
                position.map(|position| u64::from(position.abs_diff(i8::MIN)) * 100_000 / 255);
            *end = ohms.map_or(NEVER, |ohms| now + 24_200 + 11 * ohms);
        }
    }

    pub fn read(&self, now: Nanos) -> u8 {
        let timing: u8 = (0..4).map(|axis| u8::from(now < self.ends[axis]) << axis).sum();
        !self.buttons << 4 | timing
    }

    pub fn steady_until(&self, now: Nanos) -> Nanos {
        self.ends.into_iter().filter(|&end| end > now).min().unwrap_or(NEVER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_shots_last_from_24_to_1124_microseconds() {
        let mut port = GamePort::default();
        port.set([i8::MIN, i8::MAX], 0b0010, 0);
        port.fire(0);
        let reads = [24_199, 24_200, 1_124_199, 1_124_200].map(|now| port.read(now));
        assert_eq!(reads, [0xDF, 0xDE, 0xDE, 0xDC]);
    }

    #[test]
    fn an_empty_port_never_times_out_until_a_stick_is_plugged_in() {
        let mut port = GamePort::default();
        port.fire(0);
        assert_eq!(port.read(1_000_000_000), 0xFF);
        port.set([0, 0], 0, 1_000_000_000);
        assert_eq!(port.read(1_002_000_000), 0xFC);
    }
}
