//! The three sets of scan codes, and the 8042's translation of set 2 into set 1.

use super::key::Key;

/// In sets 2 and 3, the next code is that of a key going up.
const RELEASE: u8 = 0xF0;
/// In set 1, the code is that of a key going up.
const BREAK: u8 = 0x80;

/// The code that the 8042 translates into each code of set 1.
#[rustfmt::skip]
const SET_2: [u8; 128] = [
    0xFF, 0x76, 0x16, 0x1E, 0x26, 0x25, 0x2E, 0x36, 0x3D, 0x3E, 0x46, 0x45, 0x4E, 0x55, 0x66, 0x0D,
    0x15, 0x1D, 0x24, 0x2D, 0x2C, 0x35, 0x3C, 0x43, 0x44, 0x4D, 0x54, 0x5B, 0x5A, 0x14, 0x1C, 0x1B,
    0x23, 0x2B, 0x34, 0x33, 0x3B, 0x42, 0x4B, 0x4C, 0x52, 0x0E, 0x12, 0x5D, 0x1A, 0x22, 0x21, 0x2A,
    0x32, 0x31, 0x3A, 0x41, 0x49, 0x4A, 0x59, 0x7C, 0x11, 0x29, 0x58, 0x05, 0x06, 0x04, 0x0C, 0x03,
    0x0B, 0x83, 0x0A, 0x01, 0x09, 0x77, 0x7E, 0x6C, 0x75, 0x7D, 0x7B, 0x6B, 0x73, 0x74, 0x79, 0x69,
    0x72, 0x7A, 0x70, 0x71, 0x84, 0x60, 0x61, 0x78, 0x07, 0x0F, 0x17, 0x1F, 0x27, 0x2F, 0x37, 0x3F,
    0x47, 0x4F, 0x56, 0x5E, 0x08, 0x10, 0x18, 0x20, 0x28, 0x30, 0x38, 0x40, 0x48, 0x50, 0x57, 0x6F,
    0x13, 0x19, 0x39, 0x51, 0x53, 0x5C, 0x5F, 0x62, 0x63, 0x64, 0x65, 0x67, 0x68, 0x6A, 0x6D, 0x6E,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScanSet {
    One = 1,
    Two = 2,
    Three = 3,
}

impl ScanSet {
    /// The bytes that the keyboard sends when a key goes down or up.
    pub fn codes(self, key: Key, down: bool) -> Vec<u8> {
        let in_set_2 = |byte: u8| match byte {
            0xE0 | 0xE1 => vec![byte],
            BREAK.. => vec![RELEASE, SET_2[usize::from(byte & !BREAK)]],
            _ => vec![SET_2[usize::from(byte)]],
        };
        match self {
            ScanSet::One => set_1(key, down),
            ScanSet::Two => set_1(key, down).into_iter().flat_map(in_set_2).collect(),
            ScanSet::Three if down => vec![set_3(key)],
            ScanSet::Three => vec![RELEASE, set_3(key)],
        }
    }
}

fn set_1(key: Key, down: bool) -> Vec<u8> {
    let code = key.code() & !BREAK | if down { 0 } else { BREAK };
    match (key, down) {
        (Key::Pause, true) => vec![0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5],
        (Key::Pause, false) => vec![],
        (Key::PrintScreen, true) => vec![0xE0, 0x2A, 0xE0, 0x37],
        (Key::PrintScreen, false) => vec![0xE0, 0xB7, 0xE0, 0xAA],
        _ if key.code() >= 0x80 => vec![0xE0, code],
        _ => vec![code],
    }
}

/// Every key has one byte, and the typewriter's keys have those of set 2.
pub(super) fn set_3(key: Key) -> u8 {
    match key {
        Key::Esc => 0x08,
        Key::LeftCtrl => 0x11,
        Key::CapsLock => 0x14,
        Key::LeftAlt => 0x19,
        Key::RightAlt => 0x39,
        Key::F11 => 0x56,
        Key::PrintScreen => 0x57,
        Key::RightCtrl => 0x58,
        Key::Backslash => 0x5C,
        Key::F12 => 0x5E,
        Key::ScrollLock => 0x5F,
        Key::Down => 0x60,
        Key::Left => 0x61,
        Key::Pause => 0x62,
        Key::Up => 0x63,
        Key::Delete => 0x64,
        Key::End => 0x65,
        Key::Insert => 0x67,
        Key::Right => 0x6A,
        Key::PageDown => 0x6D,
        Key::Home => 0x6E,
        Key::PageUp => 0x6F,
        Key::NumLock => 0x76,
        Key::KpSlash => 0x77,
        Key::KpEnter => 0x79,
        Key::KpPlus => 0x7C,
        Key::KpStar => 0x7E,
        Key::KpMinus => 0x84,
        _ if (Key::F1..=Key::F10).contains(&key) => 0x07 + 8 * (key.code() - Key::F1.code()),
        _ => SET_2[usize::from(key.code())],
    }
}

/// What the 8042 makes of bytes from the keyboard, whichever set they are in.
pub(super) fn translate(bytes: &[u8]) -> Vec<u8> {
    let mut released = false;
    let translated = bytes.iter().filter_map(|&byte| {
        let flag = if std::mem::replace(&mut released, byte == RELEASE) { BREAK } else { 0 };
        let code = match byte {
            RELEASE => return None,
            0x02 => 0x41,
            0x85.. => byte,
            _ => SET_2.iter().position(|&code| code == byte).map_or(byte, |code| code as u8),
        };
        Some(code | flag)
    });
    translated.collect()
}
