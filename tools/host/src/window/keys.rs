//! From the host's key events to the virtual US keyboard.
//!
//! On Linux, minifb names keys by the layout's symbols and drops those that it has no name for:
//! the digits on AZERTY, every letter on a Russian layout. The characters still arrive, so a key
//! is found for each character that came without one, or with one that would type something else.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use vhw::Key;

/// How long a key that is known only by its character stays down. The host's repeats renew it.
const HOLD_FRAMES: u32 = 6;
const SHIFTS: [Key; 2] = [Key::LeftShift, Key::RightShift];
/// Characters of other layouts, and those in the same places on a US keyboard.
const PLACES: [(&str, &str); 2] =
    [("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"), ("éèçà", "2790")];

#[derive(Clone, Copy)]
pub enum RawEvent {
    Key(Key, bool),
    Char(char),
}

pub fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident=$ours:ident)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Down Left Right Up Backquote Backslash Comma LeftBracket Minus Period RightBracket Semicolon
        Slash Backspace Delete End Enter Home Insert PageDown PageUp Pause Space Tab NumLock
        CapsLock ScrollLock LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4 Key5=Digit5 Key6=Digit6
        Key7=Digit7 Key8=Digit8 Key9=Digit9 NumPad0=Kp0 NumPad1=Kp1 NumPad2=Kp2 NumPad3=Kp3
        NumPad4=Kp4 NumPad5=Kp5 NumPad6=Kp6 NumPad7=Kp7 NumPad8=Kp8 NumPad9=Kp9 Apostrophe=Quote
        Equal=Equals Escape=Esc NumPadDot=KpPeriod NumPadSlash=KpSlash NumPadAsterisk=KpStar
        NumPadMinus=KpMinus NumPadPlus=KpPlus NumPadEnter=KpEnter
    }
}

/// The US key for a character, and whether it needs Shift.
fn stroke(character: char) -> Option<(Key, bool)> {
    let small = character.to_lowercase().next()?;
    let mut places = PLACES.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
    match places.find(|&(theirs, _)| theirs == small) {
        Some((_, ours)) => Key::typing(ours).map(|(key, _)| (key, small != character)),
        None => Key::typing(character).filter(|_| character.is_ascii_graphic()),
    }
}

#[derive(Default)]
pub struct Keys {
    /// The host's keys that are down, each with the key that it stands for.
    down: BTreeMap<Key, Key>,
    /// Keys known only by their characters, with the frames that they have left.
    timed: BTreeMap<Key, u32>,
    queue: VecDeque<(Key, bool)>,
}

impl Keys {
    pub fn feed(&mut self, events: impl Iterator<Item = RawEvent>) {
        let mut events = events.peekable();
        while let Some(event) = events.next() {
            match event {
                RawEvent::Key(key, true) => {
                    let types = key.character(false).is_some();
                    match events.next_if(|next| types && matches!(next, RawEvent::Char(_))) {
                        Some(RawEvent::Char(character)) => self.press(key, Some(character)),
                        _ => self.press(key, None),
                    }
                }
                RawEvent::Key(key, false) => {
                    self.queue.extend(self.down.remove(&key).map(|key| (key, false)))
                }
                RawEvent::Char(character) => {
                    if let Some((key, shift)) = stroke(character)
                        && !self.down.values().any(|&held| held == key)
                        && self.timed.insert(key, HOLD_FRAMES).is_none()
                    {
                        self.press_with_shift(key, shift);
                    }
                }
            }
        }
    }

    fn press(&mut self, key: Key, character: Option<char>) {
        // X11 repeats key-down events; the virtual keyboard makes its own repeats.
        if self.down.contains_key(&key) {
            return;
        }
        let shifted = SHIFTS.iter().any(|shift| self.down.contains_key(shift));
        let on_keypad = key.name().starts_with("kp");
        let foreign = |c: &char| {
            c.is_ascii_graphic()
                && !c.is_ascii_alphabetic()
                && !on_keypad
                && key.character(shifted) != Some(*c)
        };
        let (meant, shift) =
            character.filter(foreign).and_then(Key::typing).unwrap_or((key, shifted));
        self.down.insert(key, meant);
        self.press_with_shift(meant, shift);
    }

    /// Presses a key with Shift as it needs to be for that moment.
    fn press_with_shift(&mut self, key: Key, shift: bool) {
        let held: Vec<Key> =
            SHIFTS.into_iter().filter(|shift| self.down.contains_key(shift)).collect();
        let flipped = match (shift, held.is_empty()) {
            _ if SHIFTS.contains(&key) => Vec::new(),
            (true, true) => vec![Key::LeftShift],
            (true, false) => Vec::new(),
            (false, _) => held,
        };
        self.queue.extend(flipped.iter().map(|&flipped| (flipped, shift)));
        self.queue.push_back((key, true));
        self.queue.extend(flipped.iter().map(|&flipped| (flipped, !shift)));
    }

    pub fn release_all(&mut self) {
        self.queue.extend(std::mem::take(&mut self.down).into_values().map(|key| (key, false)));
    }

    /// The changes for the next frame. A key's release waits for the frame after its press, so
    /// that a game that looks once a frame sees it.
    pub fn next_frame(&mut self) -> impl Iterator<Item = (Key, bool)> {
        self.timed.retain(|&key, left| {
            *left -= 1;
            self.queue.extend((*left == 0).then_some((key, false)));
            *left > 0
        });
        let mut pressed = BTreeSet::new();
        let in_time = |&&(key, down): &&(Key, bool)| {
            pressed.extend(down.then_some(key));
            down || !pressed.contains(&key)
        };
        let due = self.queue.iter().take_while(in_time).count();
        self.queue.drain(..due)
    }
}

#[cfg(test)]
mod tests {
    use super::{RawEvent::Char, *};

    fn down(key: Key) -> RawEvent {
        RawEvent::Key(key, true)
    }

    fn up(key: Key) -> RawEvent {
        RawEvent::Key(key, false)
    }

    fn frames(keys: &mut Keys, count: usize) -> String {
        let change =
            |(key, down): (Key, bool)| format!("{}{}", if down { '+' } else { '-' }, key.name());
        (0..count)
            .map(|_| keys.next_frame().map(change).collect::<String>())
            .collect::<Vec<_>>()
            .join("|")
    }

    fn fed(events: &[RawEvent], count: usize) -> String {
        let mut keys = Keys::default();
        keys.feed(events.iter().copied());
        frames(&mut keys, count)
    }

    #[test]
    fn a_press_and_release_within_one_update_last_a_frame() {
        assert_eq!(fed(&[down(Key::Space), Char(' '), up(Key::Space)], 2), "+space|-space");
    }

    #[test]
    fn the_hosts_repeats_are_dropped() {
        assert_eq!(fed(&[down(Key::A), Char('a'), down(Key::A), Char('a')], 2), "+a|");
    }

    #[test]
    fn losing_the_focus_releases_every_key() {
        let mut keys = Keys::default();
        keys.feed([down(Key::Left)].into_iter());
        keys.release_all();
        assert_eq!(frames(&mut keys, 2), "+left|-left");
    }

    #[test]
    fn a_russian_letter_presses_the_key_in_its_place() {
        assert_eq!(fed(&[Char('з')], 6), "+p|||||-p");
    }

    #[test]
    fn azerty_digits_and_period_arrive_without_their_shift() {
        assert_eq!(fed(&[down(Key::LeftShift), Char('1')], 2), "+lshift|-lshift+1+lshift");
        let period = [down(Key::LeftShift), down(Key::Semicolon), Char('.'), up(Key::Semicolon)];
        assert_eq!(fed(&period, 3), "+lshift|-lshift+period+lshift|-period");
    }
}
