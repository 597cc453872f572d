//! What travels on a serial cable.

use super::registers::LineControl;
use crate::clock::{Nanos, Rate};

/// The UART's 1.8432 MHz crystal. A bit lasts 16 of its ticks times the divisor.
pub(super) const CRYSTAL: Rate = Rate::new(1_843_200, 1);

bitflags::bitflags! {
    /// The levels that one end drives. A null modem takes RTS to CTS, and DTR to DSR and DCD.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Lines: u8 {
        /// Request to send.
        const RTS = 1;
        /// Data terminal ready.
        const DTR = 2;
        /// The data line is held at space.
        const BREAK = 4;
        /// From a modem: DCD is low, although DTR holds DSR high.
        const NO_CARRIER = 8;
        /// From a modem: the ring indicator.
        const RING = 16;
    }
}

/// The speed and shape of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The divisor latch: the speed is 115,200 baud over this.
    pub divisor: u16,
    /// The low six bits of the line control register: word length, stop bits and parity.
    pub frame: u8,
}

impl Format {
    /// 9600 baud, 8 data bits, no parity and 1 stop bit: what a UART has when a program starts.
    pub const INITIAL: Format = Format { divisor: 12, frame: 0x03 };

    /// The speed in bits a second, rounded down.
    pub fn baud(self) -> u32 {
        115_200 / self.period()
    }

    /// How long a character takes, from its start bit to the end of its stop bits.
    pub fn character_time(self) -> Nanos {
        self.after(0, self.half_bits())
    }

    /// 5 to 8.
    pub fn data_bits(self) -> u8 {
        5 + (self.control() & LineControl::WORD_LENGTH).bits()
    }

    /// The parity bit that goes with a character, if the format has one.
    pub fn parity(self, data: u8) -> Option<bool> {
        let control = self.control();
        let odd_ones = self.trim(data).count_ones() % 2 == 1;
        let counted = odd_ones && !control.contains(LineControl::STICK_PARITY);
        let parity = counted == control.contains(LineControl::EVEN_PARITY);
        control.contains(LineControl::PARITY).then_some(parity)
    }

    /// Whether there is more than one stop bit: 2, or 1.5 after 5 data bits.
    pub fn long_stop(self) -> bool {
        self.control().contains(LineControl::LONG_STOP)
    }

    fn control(self) -> LineControl {
        LineControl::from_bits_retain(self.frame)
    }

    /// The divisor's counter wraps, so 0 counts as 65,536.
    fn period(self) -> u32 {
        u32::from(self.divisor.wrapping_sub(1)) + 1
    }

    /// The part of a byte that is sent.
    pub(super) fn trim(self, data: u8) -> u8 {
        data & 0xFF >> (8 - self.data_bits())
    }

    /// The start, data and parity bits.
    pub(super) fn bits_before_stop(self) -> u32 {
        1 + u32::from(self.data_bits()) + u32::from(self.parity(0).is_some())
    }

    /// The length of a character.
    pub(super) fn half_bits(self) -> u32 {
        let stop = match (self.long_stop(), self.data_bits()) {
            (false, _) => 2,
            (true, 5) => 3,
            (true, _) => 4,
        };
        2 * self.bits_before_stop() + stop
    }

    /// The time some half bits after `start`. It falls on a tick, so that no error adds up.
    pub(super) fn after(self, start: Nanos, half_bits: u32) -> Nanos {
        let ticks = 8 * u64::from(self.period()) * u64::from(half_bits);
        CRYSTAL.time_of(CRYSTAL.ticks_at(start) + ticks)
    }
}

/// One thing that a UART sends or receives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A character whose start bit begins now. Without a format it is in the receiver's own,
    /// and waits its turn behind earlier ones.
    Byte(u8, Option<Format>),
    /// The sender's lines have changed.
    Lines(Lines),
    /// The sender has been set to another format. A receiver ignores it; a real port follows it.
    Format(Format),
}
