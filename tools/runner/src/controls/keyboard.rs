//! Which key of a US keyboard a stroke stands for.
//!
//! Controls and the digit row go by place, so that they lie under the same fingers everywhere.
//! Other keys go by character, so that "press Y" and Ctrl+Z mean what is printed on them, or by
//! place if no US key has that character. While a program expects text, all go by character.

use super::bindings::Bindings;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use vhw::Key;

const SHIFTS: [Key; 2] = [Key::LeftShift, Key::RightShift];
/// Windows gives AltGr as these.
const ALT_GR: [Key; 2] = [Key::LeftCtrl, Key::RightAlt];

/// A key of the host's going down, repeating or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The key that a US keyboard has in its place.
    pub place: Key,
    /// What it types in the player's layout, given Shift, Caps Lock and AltGr but not Ctrl.
    pub character: Option<char>,
    /// False when it comes up.
    pub down: bool,
}

impl Stroke {
    /// Of a key that types nothing.
    pub fn plain(place: Key, down: bool) -> Stroke {
        Stroke { place, character: None, down }
    }
}

/// A key of the machines' going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyChange {
    /// The key.
    pub key: Key,
    /// Whether it goes down.
    pub down: bool,
    /// The only machine that gets it, if not all do.
    pub machine: Option<usize>,
}

/// Takes strokes at any time, and gives changes a frame at a time.
pub struct Keyboard {
    latin: fn(&str) -> String,
    /// The host's keys that are down, each with the press that it made.
    held: BTreeMap<Key, KeyChange>,
    /// As the machines have it.
    caps_lock: bool,
    queue: VecDeque<KeyChange>,
}

impl Default for Keyboard {
    fn default() -> Keyboard {
        Keyboard::new(any_ascii::any_ascii)
    }
}

impl Keyboard {
    /// `latin` spells any text in ASCII. The usual table for that is too large for a web page.
    pub fn new(latin: fn(&str) -> String) -> Keyboard {
        Keyboard { latin, held: BTreeMap::new(), caps_lock: false, queue: VecDeque::new() }
    }

    /// `typing` is whether the program expects text. Repeats are dropped, as a machine makes its own.
    pub fn feed(&mut self, stroke: Stroke, bindings: &Bindings, typing: bool) {
        let Stroke { place, character, down } = stroke;
        if !down {
            let release = self.held.remove(&place).map(|press| KeyChange { down, ..press });
            return self.queue.extend(release);
        }
        if self.held.contains_key(&place) {
            return;
        }
        let shifted = SHIFTS.iter().any(|&shift| self.is_down(shift));
        let on_digit_row = (Key::Digit1..=Key::Digit0).contains(&place);
        let by_place = place.name().starts_with("kp") || on_digit_row && !shifted && !typing;
        let character = character.filter(|character| !character.is_control() && !by_place);
        let bound = bindings.get(place).filter(|_| !typing);
        let (key, machine) = match (bound, character) {
            (Some(bound), _) => bound,
            (None, Some(character)) if character.is_ascii() => {
                let Some(key) = self.press_for(character) else { return };
                self.held.insert(place, KeyChange { key, down, machine: None });
                return;
            }
            (None, Some(character)) if typing => return self.type_character(character),
            (None, _) => (place, None),
        };
        self.caps_lock ^= key == Key::CapsLock;
        self.held.insert(place, KeyChange { key, down, machine });
        self.queue.push_back(KeyChange { key, down, machine });
    }

    /// Taps the keys for a character, or for its nearest spelling in Latin letters.
    pub fn type_character(&mut self, character: char) {
        for character in (self.latin)(&character.to_string()).chars() {
            if let Some(key) = self.press_for(character) {
                self.push(&[key], false);
            }
        }
    }

    /// Presses the key for a character, with the modifiers as they need to be for that moment.
    fn press_for(&mut self, character: char) -> Option<Key> {
        let (key, shift) = Key::typing(character)?;
        let shift = shift ^ (self.caps_lock && character.is_ascii_alphabetic());
        let shifts: Vec<Key> = SHIFTS.into_iter().filter(|&key| self.is_down(key)).collect();
        let added = if shift && shifts.is_empty() { &SHIFTS[..1] } else { &[] };
        let mut lifted = if shift || key == Key::Space { Vec::new() } else { shifts };
        if ALT_GR.iter().all(|&key| self.is_down(key)) {
            lifted.extend(ALT_GR);
        }
        self.push(&lifted, false);
        self.push(added, true);
        self.push(&[key], true);
        self.push(added, false);
        self.push(&lifted, true);
        Some(key)
    }

    fn is_down(&self, key: Key) -> bool {
        self.held.values().any(|press| press.key == key)
    }

    fn push(&mut self, keys: &[Key], down: bool) {
        self.queue.extend(keys.iter().map(|&key| KeyChange { key, down, machine: None }));
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) {
        let presses = std::mem::take(&mut self.held).into_values();
        self.queue.extend(presses.map(|press| KeyChange { down: false, ..press }));
    }

    /// Whether no change is waiting.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The changes for the next frame. A key's release waits for the frame after its press, so
    /// that a game that looks once a frame sees it.
    pub fn next_frame(&mut self) -> impl Iterator<Item = KeyChange> {
        let mut pressed = BTreeSet::new();
        let in_time = |change: &&KeyChange| {
            pressed.extend(change.down.then_some(change.key));
            change.down || !pressed.contains(&change.key)
        };
        let due = self.queue.iter().take_while(in_time).count();
        self.queue.drain(..due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vhw::Control;

    /// Strokes are written as `+q:a` for Q's place going down and typing "a", and `-q`. Z is a control.
    fn fed(strokes: &str, typing: bool) -> String {
        let bindings = Bindings::alone(&[Control::new("Jump", &[Key::Z])], |_| None);
        let mut keyboard = Keyboard::default();
        for word in strokes.split(' ') {
            let (name, typed) = word[1..].split_once(':').unwrap_or((&word[1..], ""));
            let (place, down) = (Key::from_name(name).unwrap(), word.starts_with('+'));
            keyboard.feed(
                Stroke { place, character: typed.chars().next(), down },
                &bindings,
                typing,
            );
        }
        let describe =
            |it: KeyChange| format!("{}{}", if it.down { '+' } else { '-' }, it.key.name());
        let mut frames: Vec<String> = Vec::new();
        while !keyboard.is_idle() {
            frames.push(keyboard.next_frame().map(describe).collect());
        }
        frames.join("|")
    }

    #[test]
    fn a_press_and_release_at_once_last_a_frame_and_repeats_are_dropped() {
        assert_eq!(fed("+a:a +a:a -a", false), "+a|-a");
    }

    #[test]
    fn on_azerty_controls_and_digits_go_by_place_and_other_letters_by_character() {
        assert_eq!(fed("+z:w +1:& +q:a +semicolon:m", false), "+z+1+a+m");
    }

    #[test]
    fn text_goes_by_character_with_the_shift_that_a_us_keyboard_needs() {
        assert_eq!(fed("+z:w", true), "+w");
        assert_eq!(fed("+1:&", true), "+lshift+7|-lshift");
        assert_eq!(fed("+lshift +comma:.", true), "+lshift|-lshift+period+lshift");
        assert_eq!(fed("+capslock -capslock +a:A", true), "+capslock|-capslock+a");
        assert_eq!(
            fed("+lctrl +ralt +0:@", true),
            "+lctrl+ralt|-lctrl-ralt+lshift+2|-lshift+lctrl+ralt"
        );
    }

    #[test]
    fn a_russian_letter_holds_the_key_in_its_place_and_is_spelt_in_text() {
        assert_eq!(fed("+p:з +p:з", false), "+p");
        assert_eq!(fed("+p:з -p +semicolon:ж", true), "+z|-z+z|-z+h|-h");
    }
}
