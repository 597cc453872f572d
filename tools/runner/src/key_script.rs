//! Key scripts: `FRAME ACTION KEY`, one event a line. `docs/command-line.md` has the language.

use std::collections::VecDeque;
use vhw::Key;
use vhw::host::Input;
use vhw::text::{TextError, quoted, statements};

/// The longest script, in bytes.
pub const SIZE_LIMIT: u64 = 64 << 20;
/// The most presses, releases and moves in a script. A typed character is two, or four with Shift.
const MOST_ACTIONS: usize = 8 << 20;
/// How long `tap` holds a key.
pub const TAP_FRAMES: u64 = 3;

/// The inputs still to come, each with the frame at whose start it happens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyScript(VecDeque<(u64, Input)>);

#[derive(Clone, Copy)]
enum Button {
    Key(Key),
    /// A mask of one bit.
    Mouse(u8),
    Joystick(u8),
}

#[derive(Clone, Copy)]
enum Action {
    Set(Button, bool),
    Move(u16, u16),
    Stick(i8, i8),
}

/// The mouse and the joystick, whose inputs carry their whole state.
#[derive(Default)]
pub struct Pointers {
    mouse: (u16, u16, u8),
    stick: (i8, i8, u8),
}

impl Pointers {
    fn apply(&mut self, action: Action) -> Input {
        let with = |buttons: u8, bit: u8, down| if down { buttons | bit } else { buttons & !bit };
        match action {
            Action::Set(Button::Key(key), down) => return Input::Key(key, down),
            Action::Set(Button::Mouse(bit), down) => self.mouse.2 = with(self.mouse.2, bit, down),
            Action::Set(Button::Joystick(bit), down) => {
                self.stick.2 = with(self.stick.2, bit, down)
            }
            Action::Move(x, y) => self.mouse = (x, y, self.mouse.2),
            Action::Stick(x, y) => self.stick = (x, y, self.stick.2),
        }
        match action {
            Action::Move(..) | Action::Set(Button::Mouse(_), _) => {
                Input::Mouse { x: self.mouse.0, y: self.mouse.1, buttons: self.mouse.2 }
            }
            _ => Input::Joystick { x: self.stick.0, y: self.stick.1, buttons: self.stick.2 },
        }
    }

    /// The lines of a script that make `input` happen at `frame`. Serial input has none.
    pub fn describe(&mut self, frame: u64, input: Input) -> String {
        let line =
            |down, name: &str| format!("{frame} {} {name}\n", if down { "down" } else { "up" });
        let clicks = |device: &str, old: u8, new: u8| -> String {
            let changed = (0..4).filter(|bit| (old ^ new) >> bit & 1 == 1);
            changed.map(|bit| line(new >> bit & 1 == 1, &format!("{device}{}", bit + 1))).collect()
        };
        match input {
            Input::Key(key, down) => line(down, key.name()),
            Input::Mouse { x, y, buttons } => {
                let old = std::mem::replace(&mut self.mouse, (x, y, buttons)).2;
                format!("{frame} move {x},{y}\n{}", clicks("mouse", old & 7, buttons & 7))
            }
            Input::Joystick { x, y, buttons } => {
                let old = std::mem::replace(&mut self.stick, (x, y, buttons)).2;
                format!("{frame} stick {x},{y}\n{}", clicks("joy", old, buttons))
            }
            Input::Serial(_) => String::new(),
        }
    }
}

fn button(name: &str) -> Result<Button, String> {
    let name = name.to_ascii_lowercase();
    let bit = |device: &str, count: u8| {
        let number: u8 = name.strip_prefix(device)?.parse().ok()?;
        (1..=count).contains(&number).then(|| 1 << (number - 1))
    };
    (Key::from_name(&name).map(Button::Key))
        .or(bit("mouse", 3).map(Button::Mouse))
        .or(bit("joy", 4).map(Button::Joystick))
        .ok_or_else(|| {
            format!(
                "{} is not a key; names are like a, 7, f1, kp0, left, space, enter, esc, mouse1",
                quoted(&name)
            )
        })
}

/// Two numbers with a comma between them.
pub fn pair<T: std::str::FromStr>(text: &str) -> Option<(T, T)> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn parse_line(line: &str, actions: &mut Vec<(u64, Action)>) -> Result<(), String> {
    let (frame, rest) = first_word(line);
    let (verb, object) = first_word(rest);
    let frame: u32 =
        frame.parse().map_err(|_| format!("expected a frame number, not {}", quoted(frame)))?;
    if object.is_empty() {
        return Err("expected FRAME ACTION KEY, such as \"120 tap space\"".into());
    }
    let typed = if verb.eq_ignore_ascii_case("type") { object.len() } else { 0 };
    if actions.len() + 4 * typed >= MOST_ACTIONS {
        return Err(format!("the script is over the limit of {MOST_ACTIONS} presses and releases"));
    }
    let mut add = |later: u64, action| actions.push((u64::from(frame) + later, action));
    match verb.to_ascii_lowercase().as_str() {
        "down" => add(0, Action::Set(button(object)?, true)),
        "up" => add(0, Action::Set(button(object)?, false)),
        "tap" => {
            add(0, Action::Set(button(object)?, true));
            add(TAP_FRAMES, Action::Set(button(object)?, false));
        }
        "type" => {
            for (index, character) in (0..).zip(object.chars()) {
                let (key, shift) =
                    Key::typing(character).ok_or(format!("no key types {character:?}"))?;
                let keys =
                    shift.then_some(Key::LeftShift).into_iter().chain([key]).map(Button::Key);
                keys.clone().for_each(|key| add(2 * index, Action::Set(key, true)));
                keys.rev().for_each(|key| add(2 * index + 1, Action::Set(key, false)));
            }
        }
        "move" => {
            let (x, y) = pair(object).ok_or("expected a pixel, such as \"move 160,100\"")?;
            add(0, Action::Move(x, y));
        }
        "stick" => {
            let (x, y) =
                pair(object).ok_or("expected X,Y from -128 to 127, such as \"stick -128,0\"")?;
            add(0, Action::Stick(x, y));
        }
        _ => return Err(format!("{} is not tap, down, up, type, move or stick", quoted(verb))),
    }
    Ok(())
}

impl KeyScript {
    /// `file` is for messages.
    pub fn parse(file: &str, text: &str) -> Result<KeyScript, TextError> {
        let mut actions = Vec::new();
        for (number, line) in statements(text) {
            parse_line(line, &mut actions).map_err(|cause| TextError::new(file, number, cause))?;
        }
        actions.sort_by_key(|&(frame, _)| frame);
        let mut pointers = Pointers::default();
        Ok(KeyScript(
            actions.into_iter().map(|(frame, action)| (frame, pointers.apply(action))).collect(),
        ))
    }

    /// Takes the inputs up to and including those of `frame`.
    pub fn take(&mut self, frame: u64) -> impl Iterator<Item = Input> {
        let due = self.0.partition_point(|&(at, _)| at <= frame);
        self.0.drain(..due).map(|(_, input)| input)
    }

    /// The frame of the next input.
    pub fn next_frame(&self) -> Option<u64> {
        self.0.front().map(|&(frame, _)| frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(text: &str) -> Vec<(u64, Input)> {
        KeyScript::parse("keys", text).unwrap().0.into()
    }

    #[test]
    fn a_tap_holds_for_three_frames_and_lines_may_come_in_any_order() {
        let expected = [(1, Key::Left, true), (5, Key::Space, true), (8, Key::Space, false)];
        let found = inputs("5 TAP\tSpace # fire\n\n1 down left");
        assert_eq!(found, expected.map(|(frame, key, down)| (frame, Input::Key(key, down))));
    }

    #[test]
    fn typing_holds_shift_for_capitals() {
        let spelt = "0 down lshift\n0 down a\n1 up a\n1 up lshift\n2 down space\n3 up space\n4 down 1\n5 up 1";
        assert_eq!(inputs("0 type A 1"), inputs(spelt));
    }

    #[test]
    fn a_click_happens_where_the_mouse_is() {
        let found = inputs("9 down mouse2\n3 move 10, 20");
        assert_eq!(found[1], (9, Input::Mouse { x: 10, y: 20, buttons: 2 }));
    }

    #[test]
    fn described_inputs_parse_to_the_same_state() {
        let mut pointers = Pointers::default();
        for input in [
            Input::Key(Key::Kp0, true),
            Input::Mouse { x: 1, y: 2, buttons: 5 },
            Input::Joystick { x: -128, y: 3, buttons: 8 },
        ] {
            assert_eq!(inputs(&pointers.describe(7, input)).last(), Some(&(7, input)));
        }
    }

    #[test]
    fn errors_name_the_file_the_line_and_the_cause() {
        let error = |text| KeyScript::parse("keys", text).unwrap_err().to_string();
        assert!(error("\n1 tap spcae").starts_with("keys, line 2: \"spcae\" is not a key"));
        assert_eq!(error("x tap a"), "keys, line 1: expected a frame number, not \"x\"");
        assert_eq!(error("1 type é"), "keys, line 1: no key types 'é'");
    }

    #[test]
    fn a_line_that_types_millions_of_characters_is_refused() {
        let error = KeyScript::parse("keys", &format!("\n1 type {}", "A".repeat(3 << 20)));
        assert!(error.unwrap_err().to_string().starts_with("keys, line 2: the script is over"));
    }

    proptest::proptest! {
        #![proptest_config(crate::property::seeded(500))]

        #[test]
        fn any_line_parses_or_is_refused_by_number(line in "[0-9]{0,11} (tap|up|type|move|stick|.) (mouse|joy)?[-0-9,]{0,9}\\PC{0,3}") {
            assert!(KeyScript::parse("keys", &line).err().is_none_or(|error| error.line == 1));
        }
    }
}
