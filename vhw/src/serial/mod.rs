//! The serial ports, as the bus sees them: COM1, COM2, and the port that has the cable.

mod inbox;
mod receiver;
mod registers;
mod signal;
mod uart;

pub use signal::{Format, Lines, Signal};

use crate::clock::{NEVER, Nanos};
use crate::host::Unit;
use crate::spec::Slot;
use uart::Uart;

/// The ports that a UART takes.
const PORTS: u16 = 8;

/// COM1, COM2 and the port that has the cable. Times passed in never go back.
pub(crate) struct SerialPorts {
    /// The one with the cable is first, and so hides another at the same ports.
    uarts: Vec<(Slot, Uart)>,
    next_event: Nanos,
    irq_lines: u16,
}

impl SerialPorts {
    pub fn new(cable: Slot) -> SerialPorts {
        let others = [Slot::COM1, Slot::COM2].into_iter().filter(|slot| slot.base != cable.base);
        let mut uarts = vec![(cable, Uart::new(true))];
        uarts.extend(others.map(|slot| (slot, Uart::new(false))));
        SerialPorts { uarts, next_event: NEVER, irq_lines: 0 }
    }

    /// Which UART has a port, and which of its registers that is.
    #[inline]
    fn find(&self, port: u16) -> Option<(usize, u8)> {
        let offsets = self.uarts.iter().map(|(slot, _)| port.wrapping_sub(slot.base));
        offsets.enumerate().find(|&(_, offset)| offset < PORTS).map(|(n, offset)| (n, offset as u8))
    }

    /// Whether a UART has this port.
    #[inline]
    pub fn decodes(&self, port: u16) -> bool {
        self.find(port).is_some()
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        let Some((uart, register)) = self.find(port) else { return 0xFF };
        self.with(uart, now, |uart| uart.read(register, now))
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {
        if let Some((uart, register)) = self.find(port) {
            self.with(uart, now, |uart| uart.write(register, value, now));
        }
    }

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made, short of a signal arriving.
    pub fn steady_until(&self, port: u16, mask: u8, now: Nanos) -> Nanos {
        match self.find(port) {
            Some((uart, register)) if !self.uarts[uart].1.reads_the_same(register, mask) => now,
            _ => self.next_event,
        }
    }

    /// When something next happens by itself: later than the time of the last call.
    #[inline]
    pub fn next_event(&self) -> Nanos {
        self.next_event
    }

    pub fn catch_up(&mut self, now: Nanos) {
        self.with(0, now, |_| ());
    }

    /// The interrupt lines held high, a bit for each of IRQ 0 to 15.
    #[inline]
    pub fn irq_lines(&self) -> u16 {
        self.irq_lines
    }

    /// A signal arrives on the cable.
    pub fn receive(&mut self, signal: Signal, now: Nanos) {
        self.with(0, now, |uart| uart.receive(signal, now));
    }

    /// The oldest signal put on the cable and not yet taken, with its time.
    #[inline]
    pub fn take_sent(&mut self) -> Option<(Nanos, Signal)> {
        self.uarts[0].1.take_sent()
    }

    /// Acts on one UART at `now`, and then gathers the outputs of all.
    fn with<R>(&mut self, uart: usize, now: Nanos, act: impl FnOnce(&mut Uart) -> R) -> R {
        if now >= self.next_event {
            self.uarts.iter_mut().for_each(|(_, uart)| uart.catch_up(now));
        }
        let uart = &mut self.uarts[uart].1;
        let result = act(uart);
        uart.catch_up(now);
        (self.next_event, self.irq_lines) = (NEVER, 0);
        for (slot, uart) in &self.uarts {
            self.next_event = self.next_event.min(uart.next_event());
            self.irq_lines |= u16::from(uart.irq()).unbounded_shl(slot.irq.into());
        }
        result
    }

    /// The port that has the cable.
    pub fn inspect(&self) -> Unit {
        let (Slot { base, irq }, uart) = &self.uarts[0];
        let [format, status] = uart.describe();
        Unit::new("16550", &[], &[format!("{base:X}h, IRQ {irq}, {format}"), status])
    }
}
