//! The keyboard on IRQ 1: which keys are held, and what has been pressed and typed.

use std::collections::VecDeque;

use vhw::{Handler, Hook, Key, Pc};

const IRQ: u8 = 1;
const DATA: u16 = 0x60;
const BREAK: u8 = 0x80;
const EXTENDED_PREFIX: u8 = 0xE0;
/// Pause sends E1 1D 45 E1 9D C5 when it goes down, and nothing when it comes up.
const PAUSE_PREFIX: u8 = 0xE1;
const QUEUE_LENGTH: usize = 32;

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// The key.
    pub key: Key,
    /// The printable character that it types, given Shift and Caps Lock.
    pub character: Option<char>,
    /// Whether this is the keyboard repeating a held key.
    pub repeat: bool,
}

impl Press {
    /// Whether it is a fresh press of either Enter key or Space.
    pub fn confirms(self) -> bool {
        !self.repeat && matches!(self.key, Key::Enter | Key::KpEnter | Key::Space)
    }
}

impl From<Key> for Press {
    /// A fresh press without Shift.
    fn from(key: Key) -> Press {
        Press { key, character: key.character(false).filter(|c| !c.is_control()), repeat: false }
    }
}

/// What the keyboard has done since it was last polled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    down: Vec<Key>,
    presses: VecDeque<Press>,
}

impl Keys {
    /// Whether a key is down, or was for a moment since the last poll.
    pub fn held(&self, key: Key) -> bool {
        self.down.contains(&key) || self.pressed(key)
    }

    /// Whether a key has gone down since the last poll. Repeats do not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.presses().any(|press| press.key == key && !press.repeat)
    }

    /// The presses since the last poll, oldest first, with repeats.
    pub fn presses(&self) -> impl Iterator<Item = Press> + '_ {
        self.presses.iter().copied()
    }
}

#[derive(Clone, Copy, Default)]
enum Prefix {
    #[default]
    None,
    Extended,
    /// This many bytes of half of Pause's sequence are still to come.
    Pause(u8),
}

#[derive(Default)]
struct Decoder {
    keys: Keys,
    prefix: Prefix,
    caps_lock: bool,
    /// Whether the BIOS sees each byte too.
    chains: bool,
}

impl Decoder {
    fn take(&mut self, byte: u8) {
        let (code, released) = (byte & !BREAK, byte & BREAK != 0);
        let key = match (std::mem::take(&mut self.prefix), byte) {
            (_, EXTENDED_PREFIX) => return self.prefix = Prefix::Extended,
            (_, PAUSE_PREFIX) => return self.prefix = Prefix::Pause(2),
            (Prefix::Pause(2), _) => return self.prefix = Prefix::Pause(1),
            (Prefix::Pause(_), _) => Some(Key::Pause),
            // The false Shifts that surround grey keys are no key's code.
            (Prefix::Extended, _) => Key::from_code(code | 0x80),
            (Prefix::None, _) => Key::from_code(code),
        };
        match key {
            Some(key) if released => self.keys.down.retain(|&down| down != key),
            Some(key) => self.press(key),
            None => {}
        }
    }

    fn press(&mut self, key: Key) {
        let Keys { down, presses } = &mut self.keys;
        let repeat = down.contains(&key);
        if !repeat {
            down.push(key);
            self.caps_lock ^= key == Key::CapsLock;
        }
        let shift = down.contains(&Key::LeftShift) || down.contains(&Key::RightShift);
        let capital = self.caps_lock && key.character(false).is_some_and(|c| c.is_alphabetic());
        let character = key.character(shift != capital).filter(|c| !c.is_control());
        if presses.len() == QUEUE_LENGTH {
            presses.pop_front();
        }
        presses.push_back(Press { key, character, repeat });
    }
}

impl Handler for Decoder {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.take(pc.inb(DATA));
        if self.chains { pc.chain() } else { pc.end_of_interrupt(IRQ) }
    }
}

/// The keyboard, taken from the BIOS.
pub struct Keyboard(Hook<Decoder>);

impl Keyboard {
    /// Hooks IRQ 1.
    pub fn install(pc: &mut Pc) -> Keyboard {
        Keyboard(pc.hook(IRQ, Decoder::default()))
    }

    /// Hooks IRQ 1 and passes each interrupt on, so that the BIOS still has the keystrokes.
    pub fn watch(pc: &mut Pc) -> Keyboard {
        Keyboard(pc.hook(IRQ, Decoder { chains: true, ..Decoder::default() }))
    }

    /// What has happened since the last poll. Call it once a frame.
    pub fn poll(&self, pc: &mut Pc) -> Keys {
        pc.with(&self.0, |decoder, _| Keys {
            down: decoder.keys.down.clone(),
            presses: std::mem::take(&mut decoder.keys.presses),
        })
    }

    /// Gives the keyboard back to the BIOS.
    pub fn remove(self, pc: &mut Pc) {
        pc.unhook(self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(bytes: &[u8]) -> Keys {
        let mut decoder = Decoder::default();
        bytes.iter().for_each(|&byte| decoder.take(byte));
        decoder.keys
    }

    #[test]
    fn pause_is_one_press_and_is_neither_ctrl_nor_num_lock() {
        let keys = after(&[0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5]);
        assert_eq!((Vec::from(keys.presses), keys.down), (vec![Key::Pause.into()], vec![]));
    }

    #[test]
    fn grey_arrows_differ_from_the_keypad_and_false_shifts_are_dropped() {
        assert_eq!(after(&[0xE0, 0x2A, 0xE0, 0x4B, 0x4D]).down, [Key::Left, Key::Kp6]);
    }

    #[test]
    fn a_tap_between_two_polls_still_counts_as_held() {
        assert!(after(&[0x39, 0xB9]).held(Key::Space));
    }

    #[test]
    fn shift_and_caps_lock_choose_the_character_and_repeats_are_marked() {
        let keys = after(&[0x1E, 0x1E, 0x9E, 0x3A, 0x30, 0x02, 0x2A, 0x2E, 0x03, 0x1C]);
        assert_eq!(
            keys.presses().filter_map(|press| press.character).collect::<String>(),
            "aaB1c@"
        );
        assert_eq!(keys.presses().position(|press| press.repeat), Some(1));
    }
}
