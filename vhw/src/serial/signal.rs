//! What travels on a serial cable.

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
