//! The 16550's registers and their bits, under the data sheet's names.

/// Receiver buffer, transmitter holding, or the divisor's low byte.
pub(super) const DATA: u8 = 0;
/// Interrupt enable, or the divisor's high byte.
pub(super) const IER: u8 = 1;
/// Interrupt identification when read.
pub(super) const IIR: u8 = 2;
/// FIFO control when written.
pub(super) const FCR: u8 = 2;
pub(super) const LCR: u8 = 3;
pub(super) const MCR: u8 = 4;
pub(super) const LSR: u8 = 5;
pub(super) const MSR: u8 = 6;
pub(super) const SCR: u8 = 7;

/// In IIR.
pub(super) const FIFOS_ENABLED: u8 = 0xC0;

/// The low bits of IIR, from the highest priority down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    LineStatus = 0x06,
    ReceivedData = 0x04,
    CharacterTimeout = 0x0C,
    TransmitterEmpty = 0x02,
    ModemStatus = 0x00,
    None = 0x01,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(super) struct InterruptEnable: u8 {
        const RECEIVED_DATA = 0x01;
        const TRANSMITTER_EMPTY = 0x02;
        const LINE_STATUS = 0x04;
        const MODEM_STATUS = 0x08;
    }

    #[derive(Clone, Copy)]
    pub(super) struct FifoControl: u8 {
        const ENABLE = 0x01;
        const RESET_RECEIVER = 0x02;
        const RESET_TRANSMITTER = 0x04;
        const TRIGGER = 0xC0;
    }

    #[derive(Clone, Copy)]
    pub(super) struct LineControl: u8 {
        const WORD_LENGTH = 0x03;
        const LONG_STOP = 0x04;
        const PARITY = 0x08;
        const EVEN_PARITY = 0x10;
        const STICK_PARITY = 0x20;
        const BREAK = 0x40;
        /// Divisor latch access.
        const DLAB = 0x80;
    }

    #[derive(Clone, Copy)]
    pub(super) struct ModemControl: u8 {
        const DTR = 0x01;
        const RTS = 0x02;
        const OUT1 = 0x04;
        /// On a PC, this connects the chip to its interrupt line.
        const OUT2 = 0x08;
        const LOOP = 0x10;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct LineStatus: u8 {
        const DATA_READY = 0x01;
        const OVERRUN = 0x02;
        const PARITY_ERROR = 0x04;
        const FRAMING_ERROR = 0x08;
        const BREAK = 0x10;
        /// The holding register or FIFO is empty.
        const THRE = 0x20;
        /// So is the shift register.
        const TEMT = 0x40;
        const ERROR_IN_FIFO = 0x80;
    }

    /// Each of the low four bits says that the line four bits up has changed.
    #[derive(Clone, Copy)]
    pub(super) struct ModemStatus: u8 {
        const DELTAS = 0x0F;
        const CTS = 0x10;
        const DSR = 0x20;
        const RI = 0x40;
        const DCD = 0x80;
    }
}
