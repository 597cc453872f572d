//! The 16550A UART, after National Semiconductor's PC16550D data sheet.
//!
//! | offset | read | written | with DLAB |
//! |---|---|---|---|
//! | 0 | receiver buffer | transmitter holding | divisor, low |
//! | 1 | interrupt enable | the same | divisor, high |
//! | 2 | interrupt identification | FIFO control | |
//! | 3 | line control | the same | |
//! | 4 | modem control | the same | |
//! | 5 | line status | | |
//! | 6 | modem status | | |
//! | 7 | scratch | the same | |
//!
//! A written byte moves to the shift register on the next tick of the crystal, and takes its true
//! time to leave. A received one is ready in the middle of its first stop bit. With the FIFOs off
//! each direction holds one byte; with them on, 16, each received byte with its own error bits.
//!
//! | interrupt, highest first | raised by | cleared by |
//! |---|---|---|
//! | line status | overrun, parity or framing error, break | reading LSR |
//! | received data | the trigger level being reached | falling below it |
//! | character time-out | four character times with data but no traffic | reading data |
//! | transmitter empty | the FIFO emptying, or being enabled while it is empty | writing data, or IIR naming it |
//! | modem status | a delta bit | reading MSR |
//!
//! Not emulated: the DMA pins, writes to LSR and MSR, the transmitter's wait for its baud clock, and
//! the late transmitter-empty interrupt after a lone byte in FIFO mode. A change of format takes
//! effect with the next character. OUT2 gates the interrupt in loopback too, as on most clones,
//! where IBM's board would cut it off.

use std::collections::VecDeque;

use super::inbox::Inbox;
use super::receiver::{Received, Receiver};
use super::registers::*;
use super::signal::{CRYSTAL, Format, Lines, Signal};
use crate::clock::{NEVER, Nanos};

const FIFO_SIZE: usize = 16;
const TRIGGER_LEVELS: [usize; 4] = [1, 4, 8, 14];
const TIMEOUT_CHARACTERS: u32 = 4;

pub(super) struct Uart {
    divisor: u16,
    ier: InterruptEnable,
    fcr: FifoControl,
    lcr: LineControl,
    mcr: ModemControl,
    msr: ModemStatus,
    scratch: u8,
    /// The error bits of LSR.
    errors: LineStatus,

    to_send: VecDeque<u8>,
    /// When the shift register next takes a byte, if it is busy or about to be.
    shift_due: Nanos,
    transmitter_interrupt: bool,

    receiver: Receiver,
    received: VecDeque<Received>,
    /// What the receiver buffer reads as when it is empty.
    last_data: u8,
    timeout_due: Nanos,
    timed_out: bool,

    inbox: Inbox,
    /// None if no cable is plugged in.
    sent: Option<VecDeque<(Nanos, Signal)>>,
    /// What the far end was last told.
    announced: (Lines, Format),
    /// The time that the chip has reached, and the value of the last read.
    time: Nanos,
    last_read: u8,
}

impl Uart {
    pub fn new(cabled: bool) -> Uart {
        Uart {
            divisor: Format::INITIAL.divisor,
            ier: InterruptEnable::empty(),
            fcr: FifoControl::empty(),
            lcr: LineControl::from_bits_retain(Format::INITIAL.frame),
            mcr: ModemControl::empty(),
            msr: ModemStatus::empty(),
            scratch: 0,
            errors: LineStatus::empty(),
            to_send: VecDeque::new(),
            shift_due: NEVER,
            transmitter_interrupt: false,
            receiver: Receiver::default(),
            received: VecDeque::new(),
            last_data: 0,
            timeout_due: NEVER,
            timed_out: false,
            inbox: Inbox::default(),
            sent: cabled.then(VecDeque::new),
            announced: (Lines::empty(), Format::INITIAL),
            time: 0,
            last_read: 0,
        }
    }

    pub fn read(&mut self, register: u8, now: Nanos) -> u8 {
        self.last_read = self.peek(register);
        match register {
            DATA if !self.dlab() => self.take_received(now),
            IIR if self.cause() == Cause::TransmitterEmpty => self.transmitter_interrupt = false,
            LSR => self.errors = LineStatus::empty(),
            MSR => self.msr -= ModemStatus::DELTAS,
            _ => {}
        }
        self.last_read
    }

    pub fn write(&mut self, register: u8, value: u8, now: Nanos) {
        let [low, high] = self.divisor.to_le_bytes();
        match register {
            DATA if self.dlab() => self.divisor = u16::from_le_bytes([value, high]),
            IER if self.dlab() => self.divisor = u16::from_le_bytes([low, value]),
            DATA => self.queue(value, now),
            IER => {
                let ier = InterruptEnable::from_bits_truncate(value);
                let newly = (ier - self.ier).contains(InterruptEnable::TRANSMITTER_EMPTY);
                self.transmitter_interrupt |= newly && self.to_send.is_empty();
                self.ier = ier;
            }
            FCR => self.control_fifos(FifoControl::from_bits_truncate(value)),
            LCR => {
                self.lcr = LineControl::from_bits_retain(value);
                self.drive_lines(now);
            }
            MCR => {
                let mcr = ModemControl::from_bits_truncate(value);
                if (mcr ^ self.mcr).contains(ModemControl::LOOP) {
                    self.receiver = Receiver::default();
                }
                self.mcr = mcr;
                self.drive_lines(now);
            }
            SCR => self.scratch = value,
            _ => {}
        }
    }

    /// Whether reading a register again would give the same masked value, and do nothing.
    pub fn reads_the_same(&self, register: u8, mask: u8) -> bool {
        let acts = match register {
            DATA => !self.dlab() && !self.received.is_empty(),
            IIR => self.cause() == Cause::TransmitterEmpty,
            _ => false,
        };
        !acts && (self.peek(register) ^ self.last_read) & mask == 0
    }

    pub fn receive(&mut self, signal: Signal, now: Nanos) {
        self.inbox.push(signal, now);
    }

    #[inline]
    pub fn take_sent(&mut self) -> Option<(Nanos, Signal)> {
        self.sent.as_mut()?.pop_front()
    }

    pub fn irq(&self) -> bool {
        self.mcr.contains(ModemControl::OUT2) && self.cause() != Cause::None
    }

    pub fn next_event(&self) -> Nanos {
        self.receiver.due().min(self.timeout_due).min(self.shift_due).min(self.inbox.due())
    }

    pub fn catch_up(&mut self, now: Nanos) {
        loop {
            self.receiver.hunt(self.format());
            let time = self.next_event().max(self.time);
            self.time = time.min(now);
            if time > now {
                return;
            } else if self.receiver.due() <= time {
                if let Some(received) = self.receiver.finish() {
                    self.store(received, time);
                }
            } else if self.timeout_due <= time {
                (self.timeout_due, self.timed_out) = (NEVER, true);
            } else if self.shift_due <= time {
                self.shift_out(time);
            } else {
                self.take_from_cable(time);
            }
        }
    }

    fn dlab(&self) -> bool {
        self.lcr.contains(LineControl::DLAB)
    }

    fn looped(&self) -> bool {
        self.mcr.contains(ModemControl::LOOP)
    }

    fn fifos(&self) -> bool {
        self.fcr.contains(FifoControl::ENABLE)
    }

    fn format(&self) -> Format {
        let frame = (self.lcr - LineControl::BREAK - LineControl::DLAB).bits();
        Format { divisor: self.divisor, frame }
    }

    /// What a read gives, without its effects.
    fn peek(&self, register: u8) -> u8 {
        match register {
            DATA | IER if self.dlab() => self.divisor.to_le_bytes()[usize::from(register)],
            DATA => self.received.front().map_or(self.last_data, |received| received.data),
            IER => self.ier.bits(),
            IIR => self.cause() as u8 | if self.fifos() { FIFOS_ENABLED } else { 0 },
            LCR => self.lcr.bits(),
            MCR => self.mcr.bits(),
            LSR => self.line_status().bits(),
            MSR => self.msr.bits(),
            _ => self.scratch,
        }
    }

    fn line_status(&self) -> LineStatus {
        let mut status = self.errors;
        status.set(LineStatus::DATA_READY, !self.received.is_empty());
        status.set(LineStatus::THRE, self.to_send.is_empty());
        status.set(LineStatus::TEMT, self.shift_due == NEVER);
        let at_front = !(self.errors - LineStatus::OVERRUN).is_empty();
        let behind = self.received.iter().skip(1).any(|received| !received.errors.is_empty());
        status.set(LineStatus::ERROR_IN_FIFO, self.fifos() && (at_front || behind));
        status
    }

    fn cause(&self) -> Cause {
        let enabled = |source| self.ier.contains(source);
        let trigger = TRIGGER_LEVELS[usize::from(self.fcr.bits() >> 6)];
        if enabled(InterruptEnable::LINE_STATUS) && !self.errors.is_empty() {
            Cause::LineStatus
        } else if enabled(InterruptEnable::RECEIVED_DATA) && self.received.len() >= trigger {
            Cause::ReceivedData
        } else if enabled(InterruptEnable::RECEIVED_DATA) && self.timed_out {
            Cause::CharacterTimeout
        } else if enabled(InterruptEnable::TRANSMITTER_EMPTY) && self.transmitter_interrupt {
            Cause::TransmitterEmpty
        } else if enabled(InterruptEnable::MODEM_STATUS) && self.msr.intersects(ModemStatus::DELTAS)
        {
            Cause::ModemStatus
        } else {
            Cause::None
        }
    }

    /// The other bits are taken only along with the enable bit, and changing that empties both.
    fn control_fifos(&mut self, value: FifoControl) {
        let value = if value.contains(FifoControl::ENABLE) { value } else { FifoControl::empty() };
        let switched = (value ^ self.fcr).contains(FifoControl::ENABLE);
        self.fcr = value & (FifoControl::ENABLE | FifoControl::TRIGGER);
        if switched || value.contains(FifoControl::RESET_RECEIVER) {
            self.received.clear();
            (self.timeout_due, self.timed_out) = (NEVER, false);
        }
        if switched || value.contains(FifoControl::RESET_TRANSMITTER) {
            self.transmitter_interrupt |= switched || !self.to_send.is_empty();
            self.to_send.clear();
        }
    }

    fn queue(&mut self, data: u8, now: Nanos) {
        if !self.fifos() {
            self.to_send.clear();
        }
        if self.to_send.len() < FIFO_SIZE {
            self.to_send.push_back(data);
        }
        self.transmitter_interrupt = false;
        if self.shift_due == NEVER {
            self.shift_due = CRYSTAL.time_of(CRYSTAL.ticks_at(now) + 1);
        }
    }

    fn shift_out(&mut self, now: Nanos) {
        self.shift_due = NEVER;
        let Some(data) = self.to_send.pop_front() else { return };
        let format = self.format();
        self.shift_due = format.after(now, format.half_bits());
        self.transmitter_interrupt |= self.to_send.is_empty();
        // A break holds the pin at space, while the transmitter works on unheard.
        if self.lcr.contains(LineControl::BREAK) {
            return;
        }
        if self.looped() {
            self.receiver.put(data, format, now);
        } else {
            self.send(Signal::Byte(format.trim(data), Some(format)), now);
        }
    }

    fn send(&mut self, signal: Signal, now: Nanos) {
        if let Some(sent) = &mut self.sent {
            sent.push_back((now, signal));
        }
    }

    /// Follows a change in line control or modem control. Loopback idles every output pin.
    fn drive_lines(&mut self, now: Nanos) {
        let mut lines = Lines::empty();
        if !self.looped() {
            lines.set(Lines::RTS, self.mcr.contains(ModemControl::RTS));
            lines.set(Lines::DTR, self.mcr.contains(ModemControl::DTR));
            lines.set(Lines::BREAK, self.lcr.contains(LineControl::BREAK));
        }
        // A divisor may be half written until DLAB is cleared.
        let format = if self.dlab() { self.announced.1 } else { self.format() };
        let before = std::mem::replace(&mut self.announced, (lines, format));
        if format != before.1 {
            self.send(Signal::Format(format), now);
        }
        if lines != before.0 {
            self.send(Signal::Lines(lines), now);
        }
        self.sense_lines(now);
    }

    /// Follows the input pins, or in loopback the chip's own outputs.
    fn sense_lines(&mut self, now: Nanos) {
        let (mut msr, far) = (ModemStatus::empty(), self.inbox.lines);
        if self.looped() {
            msr.set(ModemStatus::CTS, self.mcr.contains(ModemControl::RTS));
            msr.set(ModemStatus::DSR, self.mcr.contains(ModemControl::DTR));
            msr.set(ModemStatus::RI, self.mcr.contains(ModemControl::OUT1));
            msr.set(ModemStatus::DCD, self.mcr.contains(ModemControl::OUT2));
            self.receiver.set_break(self.lcr.contains(LineControl::BREAK), now);
        } else {
            msr.set(ModemStatus::CTS, far.contains(Lines::RTS));
            msr.set(ModemStatus::DSR, far.contains(Lines::DTR));
            msr.set(ModemStatus::DCD, far & (Lines::DTR | Lines::NO_CARRIER) == Lines::DTR);
            msr.set(ModemStatus::RI, far.contains(Lines::RING));
            self.receiver.set_break(far.contains(Lines::BREAK), now);
        }
        // The ring indicator counts only as it falls.
        let changed = (msr ^ self.msr) - (msr & ModemStatus::RI);
        let deltas = ModemStatus::from_bits_retain(changed.bits() >> 4);
        self.msr = msr | deltas | self.msr & ModemStatus::DELTAS;
    }

    fn take_from_cable(&mut self, now: Nanos) {
        let own = self.format();
        match self.inbox.pop(own, now) {
            Some(Signal::Byte(data, format)) if !self.looped() => {
                self.receiver.put(data, format.unwrap_or(own), now);
            }
            Some(Signal::Lines(_)) => self.sense_lines(now),
            _ => {}
        }
    }

    /// On overrun a full FIFO loses the new character, and a lone buffer the old.
    fn store(&mut self, received: Received, now: Nanos) {
        if !self.fifos() && self.received.pop_front().is_some() || self.received.len() == FIFO_SIZE
        {
            self.errors |= LineStatus::OVERRUN;
        }
        if self.received.is_empty() {
            self.errors |= received.errors;
        }
        if self.received.len() < FIFO_SIZE {
            self.received.push_back(received);
        }
        self.restart_timeout(now);
    }

    fn take_received(&mut self, now: Nanos) {
        let Some(received) = self.received.pop_front() else { return };
        self.last_data = received.data;
        self.errors |= self.received.front().map_or(LineStatus::empty(), |next| next.errors);
        self.timed_out = false;
        self.restart_timeout(now);
    }

    fn restart_timeout(&mut self, now: Nanos) {
        let (format, waits) = (self.format(), self.fifos() && !self.received.is_empty());
        let due = format.after(now, TIMEOUT_CHARACTERS * format.half_bits());
        self.timeout_due = if waits { due } else { NEVER };
    }

    pub fn describe(&self) -> [String; 2] {
        let (format, fifos) = (self.format(), if self.fifos() { "on" } else { "off" });
        let [ier, mcr, lsr, msr] =
            [self.ier.bits(), self.mcr.bits(), self.line_status().bits(), self.msr.bits()];
        [
            format!("{} baud, {} bits, FIFOs {fifos}", format.baud(), format.data_bits()),
            format!("IER {ier:02X}h, MCR {mcr:02X}h, LSR {lsr:02X}h, MSR {msr:02X}h"),
        ]
    }
}
