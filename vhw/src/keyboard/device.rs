//! The enhanced keyboard's own processor: scan codes, typematic repeat, and its commands.
//!
//! | command | effect |
//! |---|---|
//! | EDh, F3h | the next byte sets the LEDs; the typematic delay and rate |
//! | EEh, F2h | echo; identify |
//! | F0h | the next byte chooses a set of scan codes, or asks which it is if 0 |
//! | F4h, F5h, F6h | scan; stop scanning and take the defaults; take the defaults |
//! | F7h-FAh, FBh-FDh | in set 3, whether all keys, or those that follow, repeat and send a break |
//! | FEh, FFh | send the last byte again; reset |
//!
//! Not emulated: the fake shifts round the grey keys, and the other codes of Pause and Print Screen
//! under a modifier. In set 3 every key starts with both repeat and break.

use super::key::Key;
use super::scan_sets::{ScanSet, set_3};
use crate::clock::{MICROSECOND, MILLISECOND, NEVER, Nanos};

const ACK: u8 = 0xFA;
pub(super) const RESEND: u8 = 0xFE;
const SELF_TEST_PASSED: u8 = 0xAA;
const FIRST_COMMAND: u8 = 0xED;
/// 500 ms, then 10.9 characters a second.
const DEFAULT_TYPEMATIC: u8 = 0x2B;

bitflags::bitflags! {
    /// What a key does in set 3, besides sending its make code.
    #[derive(Clone, Copy)]
    struct KeyType: u8 {
        const REPEATS = 1;
        const BREAKS = 2;
    }
}

/// The types that commands F7h-FAh and FBh-FDh give.
const KEY_TYPES: [KeyType; 4] =
    [KeyType::REPEATS, KeyType::BREAKS, KeyType::empty(), KeyType::all()];

/// What the next byte is, unless it is a command.
#[derive(Clone, Copy)]
enum Expect {
    Command,
    Leds,
    ScanSet,
    Typematic,
    KeyOfType(KeyType),
}

pub(super) struct Device {
    expect: Expect,
    scanning: bool,
    set: ScanSet,
    typematic: u8,
    /// By code in set 3.
    types: [KeyType; 256],
    repeat: Option<(Key, Nanos)>,
    down: [bool; 256],
    last_sent: u8,
}

impl Device {
    pub fn new() -> Device {
        Device {
            expect: Expect::Command,
            scanning: true,
            set: ScanSet::Two,
            typematic: DEFAULT_TYPEMATIC,
            types: [KeyType::all(); 256],
            repeat: None,
            down: [false; 256],
            last_sent: SELF_TEST_PASSED,
        }
    }

    /// Moves a key, and returns what that sends.
    pub fn set_key(&mut self, key: Key, down: bool, now: Nanos) -> Vec<u8> {
        let was_down = std::mem::replace(&mut self.down[usize::from(key.code())], down);
        if was_down == down || !self.scanning {
            return Vec::new();
        }
        let kind = match self.set {
            ScanSet::Three => self.types[usize::from(set_3(key))],
            _ if key == Key::Pause => KeyType::empty(),
            _ => KeyType::all(),
        };
        if down {
            let delay = (u64::from(self.typematic >> 5 & 3) + 1) * 250 * MILLISECOND;
            self.repeat = kind.contains(KeyType::REPEATS).then_some((key, now + delay));
        } else {
            self.repeat.take_if(|(repeating, _)| *repeating == key);
        }
        let sends = down || kind.contains(KeyType::BREAKS);
        self.send(if sends { self.set.codes(key, down) } else { Vec::new() })
    }

    pub fn next_repeat(&self) -> Nanos {
        self.repeat.map_or(NEVER, |(_, time)| time)
    }

    /// What the repeat that is due sends.
    pub fn repeat(&mut self) -> Vec<u8> {
        let Some((key, time)) = self.repeat else { return Vec::new() };
        let units = (8 + u64::from(self.typematic & 7)) << (self.typematic >> 3 & 3);
        self.repeat = Some((key, time + units * 4_170 * MICROSECOND));
        self.send(self.set.codes(key, true))
    }

    /// Whether this command throws away the bytes that wait to be sent.
    pub fn clears_buffer(command: u8) -> bool {
        matches!(command, 0xF0 | 0xF4..=0xFD | 0xFF)
    }

    /// Takes a byte from the controller, and returns the reply.
    pub fn receive(&mut self, byte: u8) -> Vec<u8> {
        let mut reply = vec![ACK];
        match (std::mem::replace(&mut self.expect, Expect::Command), byte) {
            (Expect::Command, _) | (_, FIRST_COMMAND..) => reply = self.command(byte),
            (Expect::Leds, _) => {}
            (Expect::Typematic, _) => self.typematic = byte,
            (Expect::ScanSet, 0) => reply.push(self.set as u8),
            (Expect::ScanSet, 1) => self.set = ScanSet::One,
            (Expect::ScanSet, 2) => self.set = ScanSet::Two,
            (Expect::ScanSet, 3) => self.set = ScanSet::Three,
            (Expect::ScanSet, _) => reply = vec![RESEND],
            (Expect::KeyOfType(kind), _) => {
                self.types[usize::from(byte)] = kind;
                self.expect = Expect::KeyOfType(kind);
            }
        }
        self.send(reply)
    }

    fn command(&mut self, command: u8) -> Vec<u8> {
        if Device::clears_buffer(command) {
            self.repeat = None;
        }
        match command {
            0xED => self.expect = Expect::Leds,
            0xEE => return vec![0xEE],
            0xF0 => self.expect = Expect::ScanSet,
            0xF2 => return vec![ACK, 0xAB, 0x83],
            0xF3 => self.expect = Expect::Typematic,
            0xF4 => self.scanning = true,
            0xF5 | 0xF6 => {
                let scanning = command == 0xF6;
                *self = Device { scanning, set: self.set, down: self.down, ..Device::new() };
            }
            0xF7..=0xFA => self.types.fill(KEY_TYPES[usize::from(command - 0xF7)]),
            0xFB..=0xFD => self.expect = Expect::KeyOfType(KEY_TYPES[usize::from(command - 0xFB)]),
            RESEND => return vec![self.last_sent],
            0xFF => {
                *self = Device { down: self.down, ..Device::new() };
                return vec![ACK, SELF_TEST_PASSED];
            }
            _ => return vec![RESEND],
        }
        vec![ACK]
    }

    fn send(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        if let Some(&last) = bytes.last().filter(|&&last| last != RESEND) {
            self.last_sent = last;
        }
        bytes
    }
}
