//! An interrupt-driven driver for the 16550, at eight bits, no parity and one stop bit.

use std::collections::VecDeque;

use bitflags::bitflags;
use vhw::{Handler, Hook, Pc, SECOND, Slot};

// Registers, as offsets from the base port, by their names in National's PC16550D data sheet.
const RBR: u16 = 0;
const THR: u16 = 0;
const DLL: u16 = 0;
const IER: u16 = 1;
const DLM: u16 = 1;
const IIR: u16 = 2;
const FCR: u16 = 2;
const LCR: u16 = 3;
const MCR: u16 = 4;
const LSR: u16 = 5;
const MSR: u16 = 6;
const SCR: u16 = 7;

bitflags! {
    struct Ier: u8 {
        const RECEIVED_DATA = 0x01;
        const THR_EMPTY = 0x02;
        const LINE_STATUS = 0x04;
    }

    struct Fcr: u8 {
        const ENABLE = 0x01;
        const CLEAR_RECEIVER = 0x02;
        const CLEAR_TRANSMITTER = 0x04;
        const TRIGGER_AT_4 = 0x40;
    }

    struct Lcr: u8 {
        const EIGHT_BITS = 0x03;
        const BREAK = 0x40;
        const DLAB = 0x80;
    }

    struct Mcr: u8 {
        const DTR = 0x01;
        const RTS = 0x02;
        /// On a PC this connects the chip's interrupt pin to the bus.
        const OUT2 = 0x08;
    }

    #[derive(Clone, Copy)]
    struct Lsr: u8 {
        const DATA_READY = 0x01;
        const PARITY_ERROR = 0x04;
        const FRAMING_ERROR = 0x08;
        const BREAK = 0x10;
        const THR_EMPTY = 0x20;
        const TRANSMITTER_EMPTY = 0x40;
    }

    struct Msr: u8 {
        const RI = 0x40;
        const DCD = 0x80;
    }
}

const NO_INTERRUPT_PENDING: u8 = 0x01;
const FIFO_DEPTH: usize = 16;
const TOP_SPEED: u32 = 115_200;
/// Bytes that find a queue this full are lost, as they would be in the chip.
const QUEUE_LENGTH: usize = 4096;

/// One character off the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// A byte.
    Byte(u8),
    /// A framing error, a parity error or a break: often a sender at another speed.
    Garbage,
}

/// Why a port could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SerialError {
    /// Nothing answers at this base port.
    #[error("there is no serial port at {0:X}h")]
    NoPort(u16),
    /// The chip cannot come near this speed.
    #[error("{0} bps is not a serial speed; use one such as 300, 2400, 9600, 57600 or 115200")]
    Speed(u32),
}

/// The divisor for a speed, if one comes within 1% of it.
pub fn divisor(baud: u32) -> Result<u16, SerialError> {
    let nearest = (TOP_SPEED + baud / 2).checked_div(baud).filter(|&divisor| divisor > 0);
    let close = nearest.filter(|divisor| (divisor * baud).abs_diff(TOP_SPEED) <= TOP_SPEED / 100);
    close.and_then(|divisor| divisor.try_into().ok()).ok_or(SerialError::Speed(baud))
}

struct Queues {
    slot: Slot,
    incoming: Vec<Received>,
    outgoing: VecDeque<u8>,
}

impl Queues {
    /// Empties the chip's receiver and refills its transmitter. Tells whether all has been sent.
    fn service(&mut self, pc: &mut Pc) -> bool {
        let base = self.slot.base;
        let mut status = Lsr::from_bits_retain(pc.inb(base + LSR));
        for _ in 0..FIFO_DEPTH {
            if !status.contains(Lsr::DATA_READY) {
                break;
            }
            let byte = pc.inb(base + RBR);
            let spoilt = status.intersects(Lsr::PARITY_ERROR | Lsr::FRAMING_ERROR | Lsr::BREAK);
            if self.incoming.len() < QUEUE_LENGTH {
                self.incoming.push(if spoilt { Received::Garbage } else { Received::Byte(byte) });
            }
            status = Lsr::from_bits_retain(pc.inb(base + LSR));
        }
        let idle = self.outgoing.is_empty() && status.contains(Lsr::TRANSMITTER_EMPTY);
        if status.contains(Lsr::THR_EMPTY) {
            for byte in self.outgoing.drain(..self.outgoing.len().min(FIFO_DEPTH)) {
                pc.outb(base + THR, byte);
            }
        }
        idle
    }
}

impl Handler for Queues {
    fn interrupt(&mut self, pc: &mut Pc) {
        // The 8259 wants an edge, so the chip must have no cause left when the handler returns.
        while pc.inb(self.slot.base + IIR) & NO_INTERRUPT_PENDING == 0 {
            self.service(pc);
        }
        pc.end_of_interrupt(self.slot.irq);
    }
}

/// An open serial port.
pub struct SerialPort {
    base: u16,
    hook: Hook<Queues>,
}

impl SerialPort {
    /// Finds the chip, sets its speed, hooks its interrupt, and raises DTR and RTS.
    pub fn open(pc: &mut Pc, slot: Slot, baud: u32) -> Result<SerialPort, SerialError> {
        const PROBE: u8 = 0x5A;
        let (base, [low, high]) = (slot.base, divisor(baud)?.to_le_bytes());
        let scratch = base.checked_add(SCR).ok_or(SerialError::NoPort(base))?;
        pc.outb(scratch, PROBE);
        if pc.inb(scratch) != PROBE {
            return Err(SerialError::NoPort(base));
        }
        pc.outb(base + LCR, Lcr::DLAB.bits());
        pc.outb(base + DLL, low);
        pc.outb(base + DLM, high);
        pc.outb(base + LCR, Lcr::EIGHT_BITS.bits());
        pc.outb(base + FCR, Fcr::all().bits());
        let hook =
            pc.hook(slot.irq, Queues { slot, incoming: Vec::new(), outgoing: VecDeque::new() });
        pc.outb(base + MCR, Mcr::all().bits());
        pc.outb(base + IER, Ier::all().bits());
        Ok(SerialPort { base, hook })
    }

    /// Queues bytes to be sent.
    pub fn send(&self, pc: &mut Pc, bytes: &[u8]) {
        pc.with(&self.hook, |queues, pc| {
            queues.outgoing.extend(bytes.iter().take(QUEUE_LENGTH - queues.outgoing.len()));
            queues.service(pc);
        });
    }

    /// All that has arrived since the last call.
    pub fn receive(&self, pc: &mut Pc) -> Vec<Received> {
        pc.with(&self.hook, |queues, _| std::mem::take(&mut queues.incoming))
    }

    /// Starts or ends a break, which a receiver notices whatever its speed.
    pub fn set_break(&self, pc: &mut Pc, on: bool) {
        pc.outb(
            self.base + LCR,
            if on { Lcr::EIGHT_BITS | Lcr::BREAK } else { Lcr::EIGHT_BITS }.bits(),
        );
    }

    /// Raises or drops DTR. A modem hangs up when it falls.
    pub fn set_dtr(&self, pc: &mut Pc, on: bool) {
        pc.outb(self.base + MCR, if on { Mcr::all() } else { Mcr::all() - Mcr::DTR }.bits());
    }

    /// Whether DCD is high: a modem is connected, or the other end of a cable is ready.
    pub fn has_carrier(&self, pc: &mut Pc) -> bool {
        Msr::from_bits_retain(pc.inb(self.base + MSR)).contains(Msr::DCD)
    }

    /// Whether RI is high.
    pub fn is_ringing(&self, pc: &mut Pc) -> bool {
        Msr::from_bits_retain(pc.inb(self.base + MSR)).contains(Msr::RI)
    }

    /// Sends what is queued, for up to two seconds, and hangs up. It polls, so it also works in
    /// the clean-up of [`Pc::finally`].
    pub fn close(self, pc: &mut Pc) {
        let base = self.base;
        self.release(pc);
        pc.outb(base + MCR, 0);
    }

    /// The same without hanging up, for another program to carry on.
    pub fn release(self, pc: &mut Pc) {
        self.set_break(pc, false);
        pc.outb(self.base + IER, 0);
        let (mut queues, deadline) = (pc.unhook(self.hook), pc.now() + 2 * SECOND);
        while !queues.service(pc) && pc.now() < deadline {}
    }
}
