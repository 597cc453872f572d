//! The Motorola MC146818 real-time clock and its CMOS memory, at 70h (index) and 71h, on IRQ 8.
//!
//! | index | holds |
//! |---|---|
//! | 0-5 | seconds, minutes and hours, each followed by its alarm |
//! | 6-9 | day of the week, day, month, year |
//! | A | update in progress, the divider, the periodic rate |
//! | B | set, the three interrupt enables, binary or BCD, 24 or 12 hours |
//! | C | the interrupt flags, which reading clears |
//! | D | the battery is good |
//! | 0Eh-7Fh | memory, as large as later ATs had it |
//!
//! Not emulated: daylight saving, the square wave pin, crystals other than 32,768 Hz, and the
//! undefined time that an update cycle shows. Memory is not kept from one run to the next.

use crate::clock::{MICROSECOND, NEVER, Nanos, Rate, SECOND};

pub(crate) const INDEX_PORT: u16 = 0x70;
pub(crate) const DATA_PORT: u16 = 0x71;

pub(crate) const SECONDS: u8 = 0x00;
pub(crate) const MINUTES: u8 = 0x02;
pub(crate) const HOURS: u8 = 0x04;
pub(crate) const WEEKDAY: u8 = 0x06;
pub(crate) const DAY: u8 = 0x07;
pub(crate) const MONTH: u8 = 0x08;
pub(crate) const YEAR: u8 = 0x09;
pub(crate) const REGISTER_A: u8 = 0x0A;
pub(crate) const REGISTER_B: u8 = 0x0B;
pub(crate) const REGISTER_C: u8 = 0x0C;
const REGISTER_D: u8 = 0x0D;

const CRYSTAL: Rate = Rate::new(32_768, 1);
pub(crate) const UPDATE_IN_PROGRESS: u8 = 0x80;
/// The warning before an update cycle, and the cycle.
const UPDATE_TIME: Nanos = (244 + 1984) * MICROSECOND;
const DIVIDER_RESET: u8 = 0x60;
const RATE_SELECT: u8 = 0x0F;
const VALID_RAM_AND_TIME: u8 = 0x80;
/// An alarm byte from this up matches any time.
const DONT_CARE: u8 = 0xC0;
const PM: u8 = 0x80;

bitflags::bitflags! {
    /// Register B. Register C has a flag in the place of each interrupt's enable bit.
    #[derive(Clone, Copy)]
    pub(crate) struct Control: u8 {
        const HOURS_24 = 0x02;
        const BINARY = 0x04;
        const UPDATE_ENDED = 0x10;
        const ALARM = 0x20;
        const PERIODIC = 0x40;
        const SET = 0x80;
    }
}

/// In register C: an enabled flag is set.
const IRQF: u8 = 0x80;

pub(crate) struct Rtc {
    index: u8,
    bytes: [u8; 128],
    flags: Control,
    /// What to add to the machine's time to get the divider's.
    phase: Nanos,
    /// The time that the chip has reached.
    time: Nanos,
    due: Nanos,
}

pub(crate) fn to_bcd(value: u8) -> u8 {
    ((value / 10) << 4) | (value % 10)
}

impl Rtc {
    /// As the BIOS leaves it: counting 24 hours in BCD, with a periodic rate of 1,024 Hz.
    pub fn new() -> Rtc {
        let mut rtc = Rtc {
            index: REGISTER_D,
            bytes: [0; 128],
            flags: Control::empty(),
            phase: 0,
            time: 0,
            due: NEVER,
        };
        rtc.preset(REGISTER_A, &[0x26, Control::HOURS_24.bits()]);
        rtc
    }

    /// Gives it what the battery has kept.
    pub fn preset(&mut self, first: u8, bytes: &[u8]) {
        self.bytes[first.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn irq(&self) -> bool {
        self.flags.intersects(self.control())
    }

    pub fn next_event(&self) -> Nanos {
        self.due
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        self.catch_up(now);
        match self.index {
            _ if port == INDEX_PORT => 0xFF,
            REGISTER_A if self.updates() && self.next_second() - now <= UPDATE_TIME => {
                self.get(REGISTER_A) | UPDATE_IN_PROGRESS
            }
            REGISTER_C => {
                let value = self.flags.bits() | if self.irq() { IRQF } else { 0 };
                self.flags = Control::empty();
                self.schedule();
                value
            }
            REGISTER_D => VALID_RAM_AND_TIME,
            index => self.get(index),
        }
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {
        self.catch_up(now);
        match self.index {
            // Bit 7 is the board's NMI mask.
            _ if port == INDEX_PORT => self.index = value & 0x7F,
            REGISTER_A => {
                if !self.running() {
                    // The first update comes half a second after the divider is released.
                    self.phase = SECOND + SECOND / 2 - now % SECOND;
                }
                self.set(REGISTER_A, value & !UPDATE_IN_PROGRESS);
            }
            REGISTER_B if value & Control::SET.bits() != 0 => {
                self.set(REGISTER_B, value & !Control::UPDATE_ENDED.bits());
            }
            REGISTER_C | REGISTER_D => {}
            index => self.set(index, value),
        }
        self.schedule();
    }

    pub fn catch_up(&mut self, now: Nanos) {
        if self.next_period() <= now {
            self.flags |= Control::PERIODIC;
        }
        while self.updates() && self.next_second() <= now {
            self.time = self.next_second();
            self.update();
        }
        self.time = now;
        self.schedule();
    }

    fn schedule(&mut self) {
        let enabled = if self.irq() { Control::empty() } else { self.control() };
        self.due = if enabled.contains(Control::PERIODIC) { self.next_period() } else { NEVER };
        if self.updates() && enabled.intersects(Control::ALARM | Control::UPDATE_ENDED) {
            self.due = self.due.min(self.next_second());
        }
    }

    fn get(&self, index: u8) -> u8 {
        self.bytes[usize::from(index)]
    }

    fn set(&mut self, index: u8, value: u8) {
        self.bytes[usize::from(index)] = value;
    }

    fn control(&self) -> Control {
        Control::from_bits_truncate(self.get(REGISTER_B))
    }

    fn running(&self) -> bool {
        self.get(REGISTER_A) & DIVIDER_RESET != DIVIDER_RESET
    }

    fn updates(&self) -> bool {
        self.running() && !self.control().contains(Control::SET)
    }

    fn next_second(&self) -> Nanos {
        self.time + SECOND - (self.time + self.phase) % SECOND
    }

    fn next_period(&self) -> Nanos {
        let ticks = match self.get(REGISTER_A) & RATE_SELECT {
            _ if !self.running() => return NEVER,
            0 => return NEVER,
            // The two fastest taps belong to faster crystals.
            rate @ (1 | 2) => 64 << rate,
            rate => 1 << (rate - 1),
        };
        let tick = (CRYSTAL.ticks_at(self.time + self.phase) + 1).next_multiple_of(ticks);
        CRYSTAL.time_of(tick) - self.phase
    }

    fn decode(&self, byte: u8) -> u8 {
        if self.control().contains(Control::BINARY) { byte } else { (byte >> 4) * 10 + (byte & 15) }
    }

    fn encode(&self, value: u8) -> u8 {
        if self.control().contains(Control::BINARY) { value } else { to_bcd(value) }
    }

    /// Advances one counter. Returns whether it carries into the next.
    fn count(&mut self, index: u8, first: u8, last: u8) -> bool {
        let value = self.decode(self.get(index));
        self.set(index, self.encode(if value < last { value + 1 } else { first }));
        value >= last
    }

    fn count_hours(&mut self) -> bool {
        if self.control().contains(Control::HOURS_24) {
            return self.count(HOURS, 0, 23);
        }
        let (hour, half) = (self.decode(self.get(HOURS) & !PM), self.get(HOURS) & PM);
        self.set(HOURS, self.encode(hour % 12 + 1) | if hour == 11 { half ^ PM } else { half });
        hour == 11 && half == PM
    }

    fn update(&mut self) {
        if self.count(SECONDS, 0, 59) && self.count(MINUTES, 0, 59) && self.count_hours() {
            self.count(WEEKDAY, 1, 7);
            let days = match self.decode(self.get(MONTH)) {
                2 => 28 + u8::from(self.decode(self.get(YEAR)).is_multiple_of(4)),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if self.count(DAY, 1, days) && self.count(MONTH, 1, 12) {
                self.count(YEAR, 0, 99);
            }
        }
        let matches =
            |index| self.get(index + 1) >= DONT_CARE || self.get(index + 1) == self.get(index);
        if [SECONDS, MINUTES, HOURS].into_iter().all(matches) {
            self.flags |= Control::ALARM;
        }
        self.flags |= Control::UPDATE_ENDED;
    }
}
