//! The enhanced keyboard and its 8042 controller, at 60h and 64h, as a program sees them.
//!
//! It sends set-1 scan codes with the E0h and E1h sequences, repeats the last key pressed, and
//! takes the commands for typematic rate, LEDs, echo, identify, enable, disable and reset.
//!
//! A byte follows the last one's read by 120 µs, not the wire's millisecond, so that a two-byte
//! key given at the end of a frame is whole before the vertical retrace.
//!
//! Not emulated: scan sets 2 and 3, the fake shifts round the grey keys, the PS/2 mouse port,
//! the A20 gate and CPU reset.

mod key;

pub use key::Key;

use crate::clock::{MICROSECOND, MILLISECOND, NEVER, Nanos};
use std::collections::VecDeque;

const BYTE_TIME: Nanos = 120 * MICROSECOND;
/// More than the real 16, because a host can deliver many keys at one instant.
const BUFFER: usize = 128;
const OVERRUN: u8 = 0xFF;
const ACK: u8 = 0xFA;
const RESEND: u8 = 0xFE;
/// 500 ms, then 10.9 characters a second.
const DEFAULT_TYPEMATIC: u8 = 0x2B;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct CommandByte: u8 {
        const INTERRUPT = 0x01;
        const SYSTEM = 0x04;
        const DISABLED = 0x10;
        const TRANSLATE = 0x40;
    }

    struct Status: u8 {
        const OUTPUT_FULL = 0x01;
        const SYSTEM = 0x04;
        const UNLOCKED = 0x10;
    }
}

/// What the next write to port 60h is.
#[derive(Clone, Copy)]
enum Expect {
    Command,
    Typematic,
    Leds,
    CommandByte,
    OutputPort,
    Injected,
}

#[derive(Clone)]
pub(crate) struct Keyboard {
    queue: VecDeque<u8>,
    output: u8,
    full: bool,
    /// The earliest time for the next byte.
    ready: Nanos,
    command_byte: CommandByte,
    expect: Expect,
    scanning: bool,
    typematic: u8,
    repeat: Option<(Key, Nanos)>,
    down: [bool; 256],
}

impl Keyboard {
    pub fn new() -> Keyboard {
        Keyboard {
            queue: VecDeque::new(),
            output: 0,
            full: false,
            ready: 0,
            command_byte: CommandByte::INTERRUPT | CommandByte::SYSTEM | CommandByte::TRANSLATE,
            expect: Expect::Command,
            scanning: true,
            typematic: DEFAULT_TYPEMATIC,
            repeat: None,
            down: [false; 256],
        }
    }

    pub fn irq(&self) -> bool {
        self.full && self.command_byte.contains(CommandByte::INTERRUPT)
    }

    pub fn set_key(&mut self, key: Key, down: bool, now: Nanos) {
        let was_down = std::mem::replace(&mut self.down[usize::from(key.code())], down);
        if was_down == down || !self.scanning {
            return;
        }
        if down {
            let delay = (u64::from(self.typematic >> 5 & 3) + 1) * 250 * MILLISECOND;
            self.repeat = (key != Key::Pause).then_some((key, now + delay));
        } else {
            self.repeat.take_if(|(repeating, _)| *repeating == key);
        }
        self.send(&key.scan_codes(down), now);
    }

    fn send(&mut self, bytes: &[u8], now: Nanos) {
        if self.queue.is_empty() {
            self.ready = self.ready.max(now + 1);
        }
        if self.queue.len() + bytes.len() <= BUFFER {
            self.queue.extend(bytes);
        } else if self.queue.back() != Some(&OVERRUN) {
            self.queue.push_back(OVERRUN);
        }
    }

    fn next_byte(&self) -> Nanos {
        let blocked = self.full || self.command_byte.contains(CommandByte::DISABLED);
        if blocked || self.queue.is_empty() { NEVER } else { self.ready }
    }

    pub fn next_event(&self) -> Nanos {
        self.next_byte().min(self.repeat.map_or(NEVER, |(_, time)| time))
    }

    /// Carries out the event that is due at `now`.
    pub fn catch_up(&mut self, now: Nanos) {
        if let Some((key, time)) = self.repeat.filter(|&(_, time)| time <= now) {
            let units = (8 + u64::from(self.typematic & 7)) << (self.typematic >> 3 & 3);
            self.repeat = Some((key, time + units * 4_170 * MICROSECOND));
            // A repeat is not stored while the line is busy.
            if self.queue.is_empty() {
                self.send(&key.scan_codes(true), now);
            }
        }
        if self.next_byte() <= now {
            self.output = self.queue.pop_front().unwrap_or(OVERRUN);
            self.full = true;
        }
    }

    pub fn read_data(&mut self, now: Nanos) -> u8 {
        if std::mem::take(&mut self.full) {
            self.ready = now + BYTE_TIME;
        }
        self.output
    }

    pub fn read_status(&self) -> u8 {
        let mut status = Status::UNLOCKED;
        status.set(Status::SYSTEM, self.command_byte.contains(CommandByte::SYSTEM));
        status.set(Status::OUTPUT_FULL, self.full);
        status.bits()
    }

    /// Puts the controller's own answer in the output buffer.
    fn answer(&mut self, value: u8) {
        if self.full && self.queue.len() < BUFFER {
            self.queue.push_front(self.output);
        }
        (self.output, self.full) = (value, true);
    }

    pub fn write_command(&mut self, command: u8, now: Nanos) {
        self.expect = Expect::Command;
        self.ready = self.ready.max(now + 1);
        match command {
            0x20 => self.answer(self.command_byte.bits()),
            0x60 => self.expect = Expect::CommandByte,
            0xAA => self.answer(0x55),
            0xAB => self.answer(0x00),
            0xAD => self.command_byte.insert(CommandByte::DISABLED),
            0xAE => self.command_byte.remove(CommandByte::DISABLED),
            0xD1 => self.expect = Expect::OutputPort,
            0xD2 => self.expect = Expect::Injected,
            _ => {}
        }
    }

    pub fn write_data(&mut self, value: u8, now: Nanos) {
        self.ready = self.ready.max(now + BYTE_TIME);
        match std::mem::replace(&mut self.expect, Expect::Command) {
            Expect::CommandByte => self.command_byte = CommandByte::from_bits_retain(value),
            Expect::OutputPort => {}
            Expect::Injected => self.answer(value),
            Expect::Leds => self.send(&[ACK], now),
            Expect::Typematic => {
                self.typematic = value;
                self.send(&[ACK], now);
            }
            Expect::Command => self.keyboard_command(value, now),
        }
    }

    fn keyboard_command(&mut self, command: u8, now: Nanos) {
        match command {
            0xED => self.expect = Expect::Leds,
            0xF3 => self.expect = Expect::Typematic,
            0xF4..=0xF6 | 0xFF => {
                self.queue.clear();
                self.repeat = None;
                self.scanning = command != 0xF5;
                if command != 0xF4 {
                    self.typematic = DEFAULT_TYPEMATIC;
                }
            }
            _ => {}
        }
        let reply: &[u8] = match command {
            0xED | 0xF3..=0xF6 => &[ACK],
            0xEE => &[0xEE],
            0xF2 => &[ACK, 0xAB, 0x41],
            0xFF => &[ACK, 0xAA],
            _ => &[RESEND],
        };
        self.send(reply, now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each byte that arrives by `end`, with its time in milliseconds.
    fn drain(keyboard: &mut Keyboard, end: Nanos) -> Vec<(u64, u8)> {
        let mut bytes = Vec::new();
        while keyboard.next_event() <= end {
            let now = keyboard.next_event();
            keyboard.catch_up(now);
            if keyboard.irq() {
                bytes.push((now / MILLISECOND, keyboard.read_data(now)));
            }
        }
        bytes
    }

    fn tapped(key: Key) -> Vec<u8> {
        let mut keyboard = Keyboard::new();
        keyboard.set_key(key, true, 0);
        keyboard.set_key(key, false, 0);
        drain(&mut keyboard, crate::SECOND).into_iter().map(|(_, byte)| byte).collect()
    }

    #[test]
    fn keys_send_set_1_codes() {
        assert_eq!(tapped(Key::A), [0x1E, 0x9E]);
        assert_eq!(tapped(Key::Left), [0xE0, 0x4B, 0xE0, 0xCB]);
        assert_eq!(tapped(Key::Pause), [0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5]);
    }

    #[test]
    fn a_held_key_repeats_after_half_a_second_at_10_9_a_second() {
        let mut keyboard = Keyboard::new();
        keyboard.set_key(Key::Space, true, 0);
        let expected = [(0, 0x39), (500, 0x39), (591, 0x39), (683, 0x39)];
        assert_eq!(drain(&mut keyboard, 700 * MILLISECOND), expected);
    }

    #[test]
    fn command_f3_sets_the_fastest_repeat() {
        let mut keyboard = Keyboard::new();
        keyboard.write_data(0xF3, 0);
        keyboard.write_data(0x00, 0);
        keyboard.set_key(Key::Space, true, 0);
        let expected = [(0, ACK), (0, ACK), (0, 0x39), (250, 0x39), (283, 0x39)];
        assert_eq!(drain(&mut keyboard, 300 * MILLISECOND), expected);
    }

    #[test]
    fn an_unread_byte_holds_back_the_next() {
        let mut keyboard = Keyboard::new();
        keyboard.set_key(Key::Pause, true, 0);
        keyboard.catch_up(1);
        assert_eq!((keyboard.read_status() & 1, keyboard.next_event()), (1, NEVER));
    }
}
