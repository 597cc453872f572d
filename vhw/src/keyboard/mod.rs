//! The 8042 keyboard controller at 60h and 64h, with the enhanced keyboard plugged into it.
//!
//! It follows IBM's *AT Technical Reference*, with the commands that the PS/2 added.
//!
//! | command | effect |
//! |---|---|
//! | 20h-3Fh, 60h-7Fh | read and write its memory, whose first byte is the command byte |
//! | A4h | say that no password is set |
//! | A7h, A8h; ADh, AEh | turn the auxiliary port off and on; the keyboard |
//! | A9h, AAh, ABh | test the auxiliary port, itself, the keyboard's port |
//! | C0h, E0h | read the input port; the test inputs |
//! | D0h, D1h | read and write the output port, which has the A20 gate and the reset line |
//! | D2h, D3h, D4h | put a byte in the output buffer as the keyboard's; as the auxiliary port's; send one to that port |
//! | DDh, DFh | close and open the A20 gate |
//! | F0h-FFh | pulse the output port's low bits |
//!
//! A byte follows the last one's read by 120 µs, not the wire's millisecond, so that a two-byte
//! key given at the end of a frame is whole before the vertical retrace.
//!
//! Not emulated: the time that a command takes (the input buffer is never full), parity errors, and
//! a device on the auxiliary port, so that sending to it times out.

mod device;
mod key;
mod scan_sets;

pub use key::Key;

use crate::clock::{MICROSECOND, NEVER, Nanos};
use device::{Device, RESEND};
use std::collections::VecDeque;

const BYTE_TIME: Nanos = 120 * MICROSECOND;
/// More than the real 16, because a host can deliver many keys at one instant.
const BUFFER: usize = 128;
const OVERRUN: u8 = 0xFF;
/// Unlocked, with a colour display and no manufacturing jumper.
const INPUT_PORT: u8 = 0xB0;
/// The keyboard's clock and data lines, at rest.
const IDLE_LINES: u8 = 0x03;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct CommandByte: u8 {
        const INTERRUPT = 0x01;
        const AUXILIARY_INTERRUPT = 0x02;
        const SYSTEM = 0x04;
        const DISABLED = 0x10;
        const AUXILIARY_DISABLED = 0x20;
        const TRANSLATE = 0x40;
    }

    #[derive(Clone, Copy)]
    struct Status: u8 {
        const OUTPUT_FULL = 0x01;
        const SYSTEM = 0x04;
        /// The last write was to 64h.
        const COMMAND = 0x08;
        const UNLOCKED = 0x10;
        const AUXILIARY_FULL = 0x20;
        const TIMEOUT = 0x40;
    }

    #[derive(Clone, Copy)]
    struct OutputPort: u8 {
        /// Low, it resets the processor.
        const RUN = 0x01;
        const A20 = 0x02;
        const OUTPUT_FULL = 0x10;
    }
}

/// What the next write to port 60h is.
#[derive(Clone, Copy)]
enum Expect {
    ForKeyboard,
    Memory(usize),
    OutputPort,
    /// A byte for the output buffer, and the status that comes with it.
    Injected(Status),
    ForAuxiliary,
}

pub(crate) struct Keyboard {
    device: Device,
    /// The keyboard's bytes that have not reached the output buffer.
    queue: VecDeque<u8>,
    output: u8,
    status: Status,
    /// The earliest time for the next byte.
    ready: Nanos,
    memory: [u8; 32],
    expect: Expect,
    output_port: OutputPort,
}

impl Keyboard {
    /// As the BIOS and an extended memory manager leave it.
    pub fn new() -> Keyboard {
        let mut memory = [0; 32];
        memory[0] = (CommandByte::INTERRUPT | CommandByte::SYSTEM | CommandByte::TRANSLATE).bits();
        Keyboard {
            device: Device::new(),
            queue: VecDeque::new(),
            output: 0,
            status: Status::UNLOCKED | Status::COMMAND,
            ready: 0,
            memory,
            expect: Expect::ForKeyboard,
            output_port: OutputPort::from_bits_retain(0xCF),
        }
    }

    fn command_byte(&self) -> CommandByte {
        CommandByte::from_bits_retain(self.memory[0])
    }

    fn switch(&mut self, bit: CommandByte, on: bool) {
        let mut byte = self.command_byte();
        byte.set(bit, on);
        self.memory[0] = byte.bits();
    }

    /// IRQ 1, or IRQ 12 for a byte of the auxiliary port.
    pub fn irq_lines(&self) -> u16 {
        let (enable, line) = match self.status.contains(Status::AUXILIARY_FULL) {
            true => (CommandByte::AUXILIARY_INTERRUPT, 12),
            false => (CommandByte::INTERRUPT, 1),
        };
        u16::from(self.is_full() && self.command_byte().contains(enable)) << line
    }

    pub fn a20(&self) -> bool {
        self.output_port.contains(OutputPort::A20)
    }

    pub fn set_a20(&mut self, open: bool) {
        self.output_port.set(OutputPort::A20, open);
    }

    /// Whether the reset line has been pulled since the last call.
    pub fn take_reset(&mut self) -> bool {
        let pulled = !self.output_port.contains(OutputPort::RUN);
        self.output_port.insert(OutputPort::RUN);
        pulled
    }

    pub fn set_key(&mut self, key: Key, down: bool, now: Nanos) {
        let codes = self.device.set_key(key, down, now);
        if !codes.is_empty() {
            self.receive(codes, now);
        }
    }

    fn receive(&mut self, mut bytes: Vec<u8>, now: Nanos) {
        if self.command_byte().contains(CommandByte::TRANSLATE) {
            bytes = scan_sets::translate(&bytes);
        }
        if self.queue.is_empty() {
            self.ready = self.ready.max(now + 1);
        }
        if self.queue.len() + bytes.len() <= BUFFER {
            self.queue.extend(bytes);
        } else if self.queue.back() != Some(&OVERRUN) {
            self.queue.push_back(OVERRUN);
        }
    }

    fn is_full(&self) -> bool {
        self.status.contains(Status::OUTPUT_FULL)
    }

    fn next_byte(&self) -> Nanos {
        let blocked = self.is_full() || self.command_byte().contains(CommandByte::DISABLED);
        if blocked || self.queue.is_empty() { NEVER } else { self.ready }
    }

    pub fn next_event(&self) -> Nanos {
        self.next_byte().min(self.device.next_repeat())
    }

    /// Carries out the event that is due at `now`.
    pub fn catch_up(&mut self, now: Nanos) {
        if self.device.next_repeat() <= now {
            let codes = self.device.repeat();
            // A repeat is not stored while the line is busy.
            if self.queue.is_empty() {
                self.receive(codes, now);
            }
        }
        if self.next_byte() <= now {
            let byte = self.queue.pop_front().unwrap_or(OVERRUN);
            self.offer(byte, Status::empty());
        }
    }

    pub fn read_data(&mut self, now: Nanos) -> u8 {
        if self.is_full() {
            self.ready = now + BYTE_TIME;
        }
        self.status -= Status::OUTPUT_FULL | Status::AUXILIARY_FULL;
        self.output
    }

    pub fn read_status(&self) -> u8 {
        let mut status = self.status;
        status.set(Status::SYSTEM, self.command_byte().contains(CommandByte::SYSTEM));
        status.bits()
    }

    /// Fills the output buffer. A byte that was there waits to come again.
    fn offer(&mut self, value: u8, status: Status) {
        if self.is_full() && self.queue.len() < BUFFER {
            self.queue.push_front(self.output);
        }
        self.output = value;
        self.status -= Status::AUXILIARY_FULL | Status::TIMEOUT;
        self.status |= Status::OUTPUT_FULL | status;
    }

    fn answer(&mut self, value: u8) {
        self.offer(value, Status::empty());
    }

    pub fn write_command(&mut self, command: u8, now: Nanos) {
        self.status.insert(Status::COMMAND);
        self.expect = Expect::ForKeyboard;
        self.ready = self.ready.max(now + 1);
        match command {
            0x20..=0x3F => self.answer(self.memory[usize::from(command - 0x20)]),
            0x60..=0x7F => self.expect = Expect::Memory(usize::from(command - 0x60)),
            0xA4 => self.answer(0xF1),
            0xA7 | 0xA8 => self.switch(CommandByte::AUXILIARY_DISABLED, command == 0xA7),
            0xA9 | 0xAB => self.answer(0x00),
            0xAA => self.answer(0x55),
            0xAD | 0xAE => self.switch(CommandByte::DISABLED, command == 0xAD),
            0xC0 => self.answer(INPUT_PORT),
            0xD0 => {
                let mut port = self.output_port;
                port.set(OutputPort::OUTPUT_FULL, self.is_full());
                self.answer(port.bits());
            }
            0xD1 => self.expect = Expect::OutputPort,
            0xD2 => self.expect = Expect::Injected(Status::empty()),
            0xD3 => self.expect = Expect::Injected(Status::AUXILIARY_FULL),
            0xD4 => self.expect = Expect::ForAuxiliary,
            0xDD | 0xDF => self.set_a20(command == 0xDF),
            0xE0 => self.answer(IDLE_LINES),
            0xF0..=0xFF => self.output_port.set(OutputPort::RUN, command & 1 == 1),
            _ => {}
        }
    }

    pub fn write_data(&mut self, value: u8, now: Nanos) {
        self.status.remove(Status::COMMAND);
        self.ready = self.ready.max(now + BYTE_TIME);
        match std::mem::replace(&mut self.expect, Expect::ForKeyboard) {
            Expect::Memory(address) => self.memory[address] = value,
            Expect::OutputPort => self.output_port = OutputPort::from_bits_retain(value),
            Expect::Injected(status) => self.offer(value, status),
            Expect::ForAuxiliary => self.offer(RESEND, Status::AUXILIARY_FULL | Status::TIMEOUT),
            Expect::ForKeyboard => {
                // Sending releases the clock line, which is what had disabled the keyboard.
                self.switch(CommandByte::DISABLED, false);
                if Device::clears_buffer(value) {
                    self.queue.clear();
                }
                let reply = self.device.receive(value);
                self.receive(reply, now);
            }
        }
    }
}
