//! INT 9 and INT 16h: scan codes become keystrokes in the 15-key buffer at 41Eh.
//!
//! Unlike IBM's BIOS, Pause does not freeze the machine but is stored as a keystroke, because a
//! frozen program could not say that it is paused. Alt with the keypad, Ctrl-Break and Print
//! Screen do nothing.

use crate::clock::MICROSECOND;
use crate::keyboard::Key;
use crate::machine::Pc;

const SHIFTS: u32 = 0x417;
const HEAD: u32 = 0x41A;
const TAIL: u32 = 0x41C;
/// The buffer's bounds, as the offsets from 400h that the head and tail hold.
const BUFFER: std::ops::Range<u8> = 0x1E..0x3E;
/// In place of a character, marks a grey cursor key.
const GREY: u8 = 0xE0;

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
    /// The scan code.
    pub scan: u8,
    /// The character: 0 if there is none, and E0h for the grey cursor keys.
    pub ascii: u8,
}

impl Keystroke {
    /// The key that was pressed.
    pub fn key(self) -> Option<Key> {
        match (self.scan, self.ascii) {
            (GREY, b'/') => Some(Key::KpSlash),
            (GREY, _) => Some(Key::KpEnter),
            (scan @ 0x85..=0x86, _) => Key::from_code(scan - 0x85 + Key::F11.code()),
            (scan, GREY) => Key::from_code(scan | 0x80),
            (scan, _) => Key::from_code(scan),
        }
    }

    fn new(key: Key, shifts: Shifts) -> Keystroke {
        let scan = key.code() & 0x7F;
        let shift = shifts.intersects(Shifts::LEFT_SHIFT | Shifts::RIGHT_SHIFT);
        let plain = key.character(false).map_or(0, |plain| plain as u8);
        let typed = |shift| key.character(shift).map_or(0, |typed| typed as u8);
        let on_keypad = (Key::Kp7..=Key::KpPeriod).contains(&key) && !b"+-".contains(&plain);
        let (scan, ascii) = match key {
            Key::KpEnter | Key::KpSlash => (GREY, plain),
            Key::F11 | Key::F12 => (scan - Key::F11.code() + 0x85, 0),
            _ if key.code() >= 0x80 => (scan, GREY),
            _ if shifts.contains(Shifts::ALT) => (scan, 0),
            _ if on_keypad && shift == shifts.contains(Shifts::NUM_LOCK) => (scan, 0),
            _ if !plain.is_ascii_lowercase() => (scan, typed(shift)),
            _ if shifts.contains(Shifts::CTRL) => (scan, plain & 0x1F),
            _ => (scan, typed(shift != shifts.contains(Shifts::CAPS_LOCK))),
        };
        Keystroke { scan, ascii }
    }
}

/// Where the handler is in a sequence of scan codes.
#[derive(Default)]
pub(super) struct Decoder {
    extended: bool,
    pause_bytes_left: u8,
    locks_down: Shifts,
}

impl Decoder {
    fn take(&mut self, byte: u8) -> Option<(Key, bool)> {
        let extended = std::mem::replace(&mut self.extended, byte == 0xE0);
        match (self.pause_bytes_left, byte) {
            (0, 0xE1) => self.pause_bytes_left = 5,
            (0, 0xE0) => {}
            (0, _) => {
                return Some((Key::from_code(byte & 0x7F | u8::from(extended) << 7)?, byte < 0x80));
            }
            _ => self.pause_bytes_left -= 1,
        }
        (self.pause_bytes_left == 5).then_some((Key::Pause, true))
    }
}

fn next_place(place: u8) -> u8 {
    Some(place.wrapping_add(2)).filter(|next| BUFFER.contains(next)).unwrap_or(BUFFER.start)
}

impl Pc {
    /// The keystroke that [`Pc::read_key`] would return, if one is waiting. It takes 1 µs.
    pub fn peek_key(&mut self) -> Option<Keystroke> {
        self.delay(MICROSECOND);
        let head = self.peek(HEAD);
        let mut entry = [0; 2];
        (head != self.peek(TAIL)).then(|| {
            self.read(0x400 + u32::from(head), &mut entry);
            Keystroke { ascii: entry[0], scan: entry[1] }
        })
    }

    /// Takes the oldest keystroke from the buffer, waiting for one if it is empty. If the run is
    /// ending, it gives Esc.
    pub fn read_key(&mut self) -> Keystroke {
        while !self.is_stopping() {
            if let Some(keystroke) = self.peek_key() {
                let head = self.peek(HEAD);
                self.poke(HEAD, next_place(head));
                return keystroke;
            }
            self.halt();
        }
        Keystroke::new(Key::Esc, Shifts::empty())
    }

    /// The shift flags.
    pub fn shifts(&mut self) -> Shifts {
        Shifts::from_bits_truncate(self.peek(SHIFTS))
    }

    pub(super) fn reset_key_buffer(&mut self) {
        self.write(HEAD, &[BUFFER.start, 0, BUFFER.start, 0]);
    }

    pub(super) fn take_scan_code(&mut self) {
        let byte = self.inb(0x60);
        let Some((key, down)) = self.bios.keyboard.take(byte) else { return };
        let mut shifts = self.shifts();
        let mut lock = |lock: Shifts| {
            let locks_down = &mut self.bios.keyboard.locks_down;
            if down && !locks_down.contains(lock) {
                shifts.toggle(lock);
            }
            locks_down.set(lock, down);
        };
        match key {
            Key::CapsLock => lock(Shifts::CAPS_LOCK),
            Key::NumLock => lock(Shifts::NUM_LOCK),
            Key::ScrollLock => lock(Shifts::SCROLL_LOCK),
            Key::LeftShift => shifts.set(Shifts::LEFT_SHIFT, down),
            Key::RightShift => shifts.set(Shifts::RIGHT_SHIFT, down),
            Key::LeftCtrl | Key::RightCtrl => shifts.set(Shifts::CTRL, down),
            Key::LeftAlt | Key::RightAlt => shifts.set(Shifts::ALT, down),
            _ if down && key != Key::PrintScreen => self.store_key(Keystroke::new(key, shifts)),
            _ => {}
        }
        self.poke(SHIFTS, shifts.bits());
    }

    fn store_key(&mut self, keystroke: Keystroke) {
        let tail = self.peek(TAIL);
        if next_place(tail) != self.peek(HEAD) {
            self.write(0x400 + u32::from(tail), &[keystroke.ascii, keystroke.scan]);
            self.poke(TAIL, next_place(tail));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::tests::rig;

    /// The buffer's words after these keys go down in turn.
    fn typed(keys: &[Key]) -> Vec<u16> {
        let mut pc = rig();
        keys.iter().for_each(|&key| pc.key(key, true));
        pc.delay(100 * crate::MILLISECOND);
        let strokes = std::iter::from_fn(|| pc.peek_key().map(|_| pc.read_key()));
        strokes.map(|stroke| u16::from_be_bytes([stroke.scan, stroke.ascii])).collect()
    }

    #[test]
    fn keystrokes_have_ibms_codes() {
        assert_eq!(typed(&[Key::A, Key::LeftShift, Key::Comma]), [0x1E61, 0x333C]);
        assert_eq!(typed(&[Key::CapsLock, Key::B, Key::Digit1]), [0x3042, 0x0231]);
        assert_eq!(typed(&[Key::RightCtrl, Key::C]), [0x2E03]);
        assert_eq!(typed(&[Key::Up, Key::Kp8, Key::NumLock, Key::Kp2]), [0x48E0, 0x4800, 0x5032]);
        assert_eq!(typed(&[Key::F1, Key::F11, Key::KpEnter]), [0x3B00, 0x8500, 0xE00D]);
    }

    #[test]
    fn pause_is_one_keystroke_and_neither_ctrl_nor_num_lock() {
        assert_eq!(typed(&[Key::Pause, Key::A, Key::Kp2]), [0x45E0, 0x1E61, 0x5000]);
    }

    #[test]
    fn the_buffer_holds_fifteen_keys() {
        assert_eq!(typed(&Key::ALL[..20]).len(), 15);
    }

    #[test]
    fn a_keystroke_names_its_key() {
        for key in Key::ALL {
            assert_eq!(Keystroke::new(key, Shifts::empty()).key(), Some(key));
        }
    }
}
