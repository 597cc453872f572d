//! The AdLib's pair of timers, which the OPL3 contains and the UltraSound copies.
//!
//! Each counts up from an 8-bit preset, the first every 80 µs and the second every 320 µs. On
//! overflow it reloads and, unless masked, sets its flag in the status register.
//!
//! Not emulated: the free-running prescaler, which makes a real first step short.

use bitflags::bitflags;

use crate::clock::{MICROSECOND, NEVER, Nanos};

const STEPS: [Nanos; 2] = [80 * MICROSECOND, 320 * MICROSECOND];

bitflags! {
    /// The timer control register, 04h.
    #[derive(Clone, Copy)]
    struct Control: u8 {
        const RESET_FLAGS = 0x80;
        const MASK_1 = 0x40;
        const MASK_2 = 0x20;
        const START_2 = 0x02;
        const START_1 = 0x01;
    }
}

const MASKS: [Control; 2] = [Control::MASK_1, Control::MASK_2];
const STARTS: [Control; 2] = [Control::START_1, Control::START_2];
/// In the status register each flag sits where its mask does, under this bit for either.
const STATUS_IRQ: u8 = 0x80;

pub struct Timers {
    /// Loaded at a start and at each overflow.
    pub presets: [u8; 2],
    overflows: [Nanos; 2],
    control: Control,
    flags: Control,
}

impl Timers {
    pub fn new() -> Timers {
        let none = Control::empty();
        Timers { presets: [0; 2], overflows: [NEVER; 2], control: none, flags: none }
    }

    fn period(&self, timer: usize) -> Nanos {
        (256 - Nanos::from(self.presets[timer])) * STEPS[timer]
    }

    /// Runs up to `now`, and says which timers overflowed. Call it before anything else.
    #[inline]
    pub fn catch_up(&mut self, now: Nanos) -> [bool; 2] {
        let mut overflowed = [false; 2];
        for timer in 0..2 {
            let Some(late) = now.checked_sub(self.overflows[timer]) else { continue };
            let period = self.period(timer);
            self.overflows[timer] = now + period - late % period;
            self.flags |= MASKS[timer] - self.control;
            overflowed[timer] = true;
        }
        overflowed
    }

    /// When each timer next overflows.
    pub fn overflows(&self) -> [Nanos; 2] {
        self.overflows
    }

    pub fn write_control(&mut self, value: u8, now: Nanos) {
        let control = Control::from_bits_truncate(value);
        if control.contains(Control::RESET_FLAGS) {
            self.flags = Control::empty();
            return;
        }
        for (timer, start) in STARTS.into_iter().enumerate() {
            if !control.contains(start) {
                self.overflows[timer] = NEVER;
            } else if !self.control.contains(start) {
                self.overflows[timer] = now + self.period(timer);
            }
        }
        self.flags -= control;
        self.control = control;
    }

    pub fn status(&self) -> u8 {
        if self.flags.is_empty() { 0 } else { STATUS_IRQ | self.flags.bits() }
    }
}
