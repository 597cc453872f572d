//! IBM's game control adapter at 201h, with two two-axis sticks.
//!
//! A write fires the 558's one-shots, and each bit of the low nibble then reads 1 for
//! 24.2 µs + 11 ns for each ohm of its 100 kΩ potentiometer. With nothing plugged in, it never
//! falls. The high nibble is the buttons, low when pressed. The second stick's two share their
//! wires with the third and fourth of the first stick.

use crate::clock::{NEVER, Nanos};

#[derive(Clone, Default)]
pub(crate) struct GamePort {
    sticks: [Option<[i8; 2]>; 2],
    buttons: [u8; 2],
    /// When each one-shot ends.
    ends: [Nanos; 4],
}

impl GamePort {
    /// Moves stick 0 or 1, plugging it in if it was not.
    pub fn set(&mut self, stick: usize, axes: [i8; 2], buttons: u8, now: Nanos) {
        self.buttons[stick] = buttons;
        self.sticks[stick] = Some(axes);
        for axis in 2 * stick..2 * stick + 2 {
            if self.ends[axis] == NEVER {
                self.start(axis, now);
            }
        }
    }

    pub fn fire(&mut self, now: Nanos) {
        for axis in 0..self.ends.len() {
            if self.ends[axis] <= now {
                self.start(axis, now);
            }
        }
    }

    fn start(&mut self, axis: usize, now: Nanos) {
        self.ends[axis] = self.sticks[axis / 2].map_or(NEVER, |axes| {
            let ohms = u64::from(axes[axis % 2].abs_diff(i8::MIN)) * 100_000 / 255;
            now + 24_200 + 11 * ohms
        });
    }

    pub fn read(&self, now: Nanos) -> u8 {
        let timing: u8 = (0..4).map(|axis| u8::from(now < self.ends[axis]) << axis).sum();
        !(self.buttons[0] | self.buttons[1] << 2) << 4 | timing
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
        port.set(0, [i8::MIN, i8::MAX], 0b0010, 0);
        port.fire(0);
        let reads = [24_199, 24_200, 1_124_199, 1_124_200].map(|now| port.read(now));
        assert_eq!(reads, [0xDF, 0xDE, 0xDE, 0xDC]);
    }

    #[test]
    fn an_empty_port_never_times_out_until_a_stick_is_plugged_in() {
        let mut port = GamePort::default();
        port.fire(0);
        assert_eq!(port.read(1_000_000_000), 0xFF);
        port.set(0, [0, 0], 0, 1_000_000_000);
        assert_eq!(port.read(1_002_000_000), 0xFC);
    }

    #[test]
    fn a_one_shot_that_is_running_is_not_fired_again() {
        let mut port = GamePort::default();
        port.set(0, [i8::MAX; 2], 0, 0);
        port.fire(0);
        port.fire(1_000_000);
        assert_eq!(port.read(1_124_200), 0xFC);
    }
}
