//! The code that IBM's BIOS gives each key, alone and under Shift, Ctrl and Alt.

use crate::keyboard::Key;

/// In place of a character, marks a grey cursor key; in place of a scan code, a grey keypad key.
const GREY: u8 = 0xE0;
/// In the buffer, in place of a character: a code that only the enhanced calls give.
const ENHANCED: u8 = 0xF0;
/// The last scan code that the calls of the 84-key keyboard give.
const LAST_STANDARD: u8 = 0x84;

/// What Ctrl makes of the keypad, from 7 to the point, and of the grey keys with those codes.
const CTRL_KEYPAD: [u8; 13] =
    [0x77, 0x8D, 0x84, 0x8E, 0x73, 0x8F, 0x74, 0x90, 0x75, 0x91, 0x76, 0x92, 0x93];

bitflags::bitflags! {
    /// The BIOS's shift flags, at 417h.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Shifts: u8 {
        /// The right Shift key is down.
        const RIGHT_SHIFT = 0x01;
        /// The left Shift key is down.
        const LEFT_SHIFT = 0x02;
        /// A Ctrl key is down.
        const CTRL = 0x04;
        /// An Alt key is down.
        const ALT = 0x08;
        /// Scroll Lock is on.
        const SCROLL_LOCK = 0x10;
        /// Num Lock is on.
        const NUM_LOCK = 0x20;
        /// Caps Lock is on.
        const CAPS_LOCK = 0x40;
    }
}

/// An entry of the BIOS key buffer, as INT 16h function 10h returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    /// The scan code. Many keys have another under Shift, Ctrl or Alt.
    pub scan: u8,
    /// The character: 0 if there is none, and E0h for the grey cursor keys.
    pub ascii: u8,
}

impl Keystroke {
    /// The key that was pressed, whatever was held with it.
    pub fn key(self) -> Option<Key> {
        let gives = |key, shifts| Keystroke::of(key, shifts) == Some(self);
        let modifiers = [Shifts::empty(), Shifts::LEFT_SHIFT, Shifts::CTRL, Shifts::ALT];
        match (self.scan, self.ascii) {
            (GREY, b'/') => Some(Key::KpSlash),
            (GREY, _) => Some(Key::KpEnter),
            (scan, _) if scan > Key::KpPeriod.code() => {
                Key::ALL.into_iter().find(|&key| modifiers.iter().any(|&held| gives(key, held)))
            }
            (scan, GREY) => Key::from_code(scan | 0x80),
            (scan, _) => Key::from_code(scan),
        }
    }

    pub(super) fn from_word(word: u16) -> Keystroke {
        let [ascii, scan] = word.to_le_bytes();
        Keystroke { scan, ascii }
    }

    pub(super) fn word(self) -> u16 {
        u16::from_le_bytes([self.ascii, self.scan])
    }

    /// What a key that is no modifier puts in the buffer. Alt outranks Ctrl, and Ctrl Shift.
    pub(super) fn of(key: Key, shifts: Shifts) -> Option<Keystroke> {
        let (scan, ascii) = if shifts.contains(Shifts::ALT) {
            with_alt(key)?
        } else if shifts.contains(Shifts::CTRL) {
            with_ctrl(key)?
        } else {
            typed(key, shifts)?
        };
        Some(Keystroke { scan, ascii })
    }

    /// This entry of the buffer, as the enhanced calls give it.
    pub(super) fn enhanced(self) -> Keystroke {
        if self.ascii == ENHANCED && self.scan != 0 { Keystroke { ascii: 0, ..self } } else { self }
    }

    /// This entry as an 84-key keyboard would have made it, if that could.
    pub(super) fn standard(self) -> Option<Keystroke> {
        match (self.scan, self.ascii) {
            (0, _) => Some(self),
            (GREY, b'/') => Some(Keystroke { scan: Key::Slash.code(), ..self }),
            (GREY, _) => Some(Keystroke { scan: Key::Enter.code(), ..self }),
            (scan, ascii) if scan > LAST_STANDARD || ascii == ENHANCED => None,
            (_, GREY) => Some(Keystroke { ascii: 0, ..self }),
            _ => Some(self),
        }
    }
}

/// The digit on a key of the keypad.
pub(super) fn keypad_digit(key: Key) -> Option<u8> {
    let digit = key.character(false).and_then(|character| character.to_digit(10));
    digit.filter(|_| is_on_keypad(key)).map(|digit| digit as u8)
}

fn is_on_keypad(key: Key) -> bool {
    (Key::Kp7..=Key::KpPeriod).contains(&key)
}

fn character(key: Key, shift: bool) -> Option<u8> {
    key.character(shift).map(|character| character as u8)
}

/// A function key's code: with `rank` 0 alone, and 1 to 3 under Shift, Ctrl and Alt.
fn function_key(key: Key, rank: u8) -> Option<(u8, u8)> {
    let scan = match key {
        Key::F11 | Key::F12 => 0x85 + 2 * rank + key.code() - Key::F11.code(),
        _ if !(Key::F1..=Key::F10).contains(&key) => return None,
        _ if rank == 0 => key.code(),
        _ => 0x4A + 10 * rank + key.code() - Key::F1.code(),
    };
    Some((scan, 0))
}

fn typed(key: Key, shifts: Shifts) -> Option<(u8, u8)> {
    let (scan, shift) =
        (key.code() & 0x7F, shifts.intersects(Shifts::LEFT_SHIFT | Shifts::RIGHT_SHIFT));
    let moves = is_on_keypad(key) && shift == shifts.contains(Shifts::NUM_LOCK);
    Some(match (key, character(key, false)) {
        (Key::Tab, _) if shift => (scan, 0),
        (Key::KpEnter | Key::KpSlash, Some(plain)) => (GREY, plain),
        (Key::Kp5, _) if moves => (scan, ENHANCED),
        (_, Some(b'0'..=b'9' | b'.')) if moves => (scan, 0),
        (_, Some(b'a'..=b'z')) => {
            (scan, character(key, shift != shifts.contains(Shifts::CAPS_LOCK))?)
        }
        (_, Some(_)) => (scan, character(key, shift)?),
        _ if key >= Key::Pause => (scan, GREY),
        _ => function_key(key, shift.into())?,
    })
}

fn with_ctrl(key: Key) -> Option<(u8, u8)> {
    let scan = key.code() & 0x7F;
    let keypad_code = || CTRL_KEYPAD[usize::from(scan - Key::Kp7.code())];
    Some(match (key, character(key, false)) {
        (Key::Esc | Key::Space, Some(plain)) => (scan, plain),
        (Key::Digit2 | Key::Digit6 | Key::Minus, _) => (scan, character(key, true)? & 0x1F),
        (_, Some(plain @ (b'a'..=b'z' | b'['..=b']'))) => (scan, plain & 0x1F),
        (Key::Backspace, _) => (scan, 0x7F),
        (Key::Enter, _) => (scan, b'\n'),
        (Key::KpEnter, _) => (GREY, b'\n'),
        (Key::PrintScreen, _) => (0x72, 0),
        (Key::Tab, _) => (0x94, 0),
        (Key::KpSlash, _) => (0x95, 0),
        (Key::KpStar, _) => (0x96, 0),
        _ if is_on_keypad(key) => (keypad_code(), 0),
        _ if key >= Key::Home => (keypad_code(), GREY),
        _ => function_key(key, 2)?,
    })
}

fn with_alt(key: Key) -> Option<(u8, u8)> {
    let scan = key.code() & 0x7F;
    Some(match (key, character(key, false)) {
        (Key::Space, _) => (scan, b' '),
        (Key::KpSlash, _) => (0xA4, 0),
        (Key::Tab, _) => (0xA5, 0),
        (Key::KpEnter, _) => (0xA6, 0),
        _ if (Key::Digit1..=Key::Equals).contains(&key) => (scan + 0x76, 0),
        (_, Some(b'0'..=b'9' | b'.')) if is_on_keypad(key) => return None,
        (_, Some(b'a'..=b'z')) => (scan, 0),
        (_, Some(_)) => (scan, ENHANCED),
        _ if key >= Key::Home => (scan + 0x50, 0),
        _ => function_key(key, 3)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keystroke_names_its_key_under_every_modifier() {
        let mut strokes = 0;
        for (key, bits) in
            Key::ALL.into_iter().flat_map(|key| (0..0x80).map(move |bits| (key, bits)))
        {
            if let Some(stroke) = Keystroke::of(key, Shifts::from_bits_retain(bits)) {
                assert_eq!(stroke.enhanced().key(), Some(key), "{stroke:x?}");
                strokes += 1;
            }
        }
        assert!(strokes > 80 * 0x80);
    }
}
