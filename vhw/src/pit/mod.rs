//! The Intel 8254 programmable interval timer, at 40h-43h.
//!
//! Follows the 8254 data sheet: modes 0 to 5, binary and BCD, the three access modes, the counter
//! latch and read-back commands, null count, and the gate. It is clocked at 14.31818 MHz / 12.
//!
//! The data sheet calls a count of 1 illegal in modes 2 and 3. Here mode 2 then keeps OUT high,
//! and mode 3 wraps round to the longest period.

mod counter;
#[cfg(test)]
mod tests;

use crate::clock::{NEVER, Nanos, Rate};
use counter::Counter;

const CLOCK: Rate = Rate::new(14_318_180, 12);
const READ_BACK: usize = 3;

#[derive(Clone)]
pub(crate) struct Pit {
    counters: [Counter; 3],
}

impl Pit {
    /// As the BIOS leaves it: 18.2 Hz, memory refresh, and the beep's pitch with its gate low.
    pub fn new() -> Pit {
        let running = |control, count, gate| Counter::running(control, count, gate);
        Pit {
            counters: [running(0x36, 0, true), running(0x14, 18, true), running(0x36, 1331, false)],
        }
    }

    fn at(&mut self, channel: usize, now: Nanos) -> &mut Counter {
        let counter = &mut self.counters[channel];
        counter.run_to(CLOCK.ticks_at(now));
        counter
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        match usize::from(port & 3) {
            3 => 0xFF,
            channel => self.at(channel, now).read(),
        }
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {
        match (usize::from(port & 3), usize::from(value >> 6)) {
            (3, READ_BACK) => {
                for channel in (0..3).filter(|channel| value & 2 << channel != 0) {
                    if value & 0x20 == 0 {
                        self.at(channel, now).latch_count();
                    }
                    if value & 0x10 == 0 {
                        self.at(channel, now).latch_status();
                    }
                }
            }
            (3, channel) if value & 0x30 == 0 => self.at(channel, now).latch_count(),
            (3, channel) => self.at(channel, now).set_control(value),
            (channel, _) => self.at(channel, now).write(value),
        }
    }

    pub fn set_gate(&mut self, channel: usize, high: bool, now: Nanos) {
        self.at(channel, now).set_gate(high);
    }

    pub fn out(&mut self, channel: usize, now: Nanos) -> bool {
        self.at(channel, now).out()
    }

    /// How many times OUT has risen by counting.
    pub fn pulses(&mut self, channel: usize, now: Nanos) -> u64 {
        self.at(channel, now).pulses()
    }

    /// When OUT next changes, counted from the channel's last access.
    pub fn next_change(&self, channel: usize) -> Nanos {
        self.counters[channel].next_change().map_or(NEVER, |clock| CLOCK.time_of(clock))
    }

    /// A channel's mode, count and rate, in words.
    pub fn describe(&self, channel: usize) -> String {
        let (mode, count) = self.counters[channel].setting();
        match CLOCK.ticks_at(10 * crate::SECOND).checked_div(count.into()) {
            Some(tenths) => {
                format!("mode {mode}, count {count}, {}.{} Hz", tenths / 10, tenths % 10)
            }
            None => format!("mode {mode}, not started"),
        }
    }
}
