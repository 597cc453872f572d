//! A counter that moves between two bounds. Each voice has two: its address and its volume.

use bitflags::bitflags;

bitflags! {
    /// Voice control (register 00h) and volume control (0Dh), which share a layout.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Control: u8 {
        const STOPPED = 0x01;
        const STOP = 0x02;
        /// In voice control.
        const SIXTEEN_BIT = 0x04;
        /// In volume control: the *address* interrupts at its bound but goes on.
        const ROLLOVER = 0x04;
        const LOOP = 0x08;
        const BIDIRECTIONAL = 0x10;
        const IRQ_ENABLE = 0x20;
        const DECREASING = 0x40;
        const IRQ_PENDING = 0x80;
    }
}

/// An address has 20 bits before the point and 9 after.
pub const ADDRESS_MASK: u32 = (1 << 29) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub control: Control,
    pub start: u32,
    pub end: u32,
    pub current: u32,
    pub increment: u32,
}

impl Sweep {
    pub const STOPPED: Sweep =
        Sweep { control: Control::STOPPED, start: 0, end: 0, current: 0, increment: 0 };

    pub fn write_control(&mut self, value: u8) {
        self.control = Control::from_bits_retain(value);
        if !self.control.contains(Control::IRQ_ENABLE) {
            self.control -= Control::IRQ_PENDING;
        }
        if self.control.contains(Control::STOP) {
            self.control |= Control::STOPPED;
        }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        !self.control.contains(Control::STOPPED)
    }

    /// Whether reaching the bound would raise an interrupt that is not pending already.
    pub fn is_armed(&self) -> bool {
        let flags = Control::STOPPED | Control::IRQ_ENABLE | Control::IRQ_PENDING;
        self.control & flags == Control::IRQ_ENABLE
    }

    /// The signed change in a step.
    #[inline]
    pub fn velocity(&self) -> i32 {
        match (self.is_running(), self.control.contains(Control::DECREASING)) {
            (false, _) => 0,
            (true, false) => self.increment as i32,
            (true, true) => -(self.increment as i32),
        }
    }

    /// The way left to the bound ahead; zero or less if already past it.
    #[inline]
    fn distance(&self, rollover: bool) -> i64 {
        let distance = if self.control.contains(Control::DECREASING) {
            i64::from(self.current) - i64::from(self.start)
        } else {
            i64::from(self.end) - i64::from(self.current)
        };
        if rollover { ((distance - 1) & i64::from(ADDRESS_MASK)) + 1 } else { distance }
    }

    /// The steps up to and including the one that reaches the bound, if one does.
    #[inline]
    pub fn steps_to_bound(&self, rollover: bool) -> Option<u64> {
        match self.distance(rollover) {
            _ if !self.is_running() => None,
            ..=0 => Some(1),
            _ if self.increment == 0 => None,
            distance => Some((distance as u32).div_ceil(self.increment).into()),
        }
    }

    /// Takes any number of steps at once.
    #[inline]
    pub fn advance(&mut self, steps: u64, rollover: bool) {
        if steps == 0 || !self.is_running() {
            return;
        }
        let overshoot = steps as i64 * i64::from(self.increment) - self.distance(rollover);
        if overshoot >= 0 && self.control.contains(Control::IRQ_ENABLE) {
            self.control |= Control::IRQ_PENDING;
        }
        if overshoot < 0 || rollover {
            let travel = self.velocity().wrapping_mul(steps as i32);
            self.current = self.current.wrapping_add_signed(travel) & ADDRESS_MASK;
            return;
        }
        let length = i64::from(self.end) - i64::from(self.start);
        let mut along = 0;
        if !self.control.contains(Control::LOOP) {
            self.control |= Control::STOPPED;
            along = length;
        } else if length > 0 {
            along = if overshoot < length { overshoot } else { overshoot % length };
            if self.control.contains(Control::BIDIRECTIONAL) && overshoot / length % 2 == 0 {
                self.control ^= Control::DECREASING;
            }
        }
        self.current = if self.control.contains(Control::DECREASING) {
            (i64::from(self.end) - along) as u32
        } else {
            (i64::from(self.start) + along) as u32
        };
    }
}
