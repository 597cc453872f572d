//! The host's own keys, which no program sees.

use vhw::Key;
use vhw_runner::controls::Stroke;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Screenshot,
    KeepTrace,
    QuickSave,
    QuickLoad,
    Quieter,
    Louder,
    Mute,
    Smaller,
    Larger,
    Aspect,
    FullScreen,
    LargestFit,
    Scanlines,
    PauseWhenAway,
    Menu,
    Inspector,
}

#[derive(Clone, Copy, PartialEq)]
enum With {
    Nothing,
    Shift,
    Alt,
}

/// Each key, what is held with it, and what it does. Games keep F1 to F4, and get F11 with Shift.
const BINDINGS: [(Key, With, Action, &str); 14] = [
    (Key::F5, With::Nothing, Action::Screenshot, "save a screenshot"),
    (Key::F5, With::Shift, Action::KeepTrace, "keep the run as a trace"),
    (Key::F6, With::Nothing, Action::Quieter, "quieter"),
    (Key::F7, With::Nothing, Action::Louder, "louder"),
    (Key::F6, With::Shift, Action::Mute, "mute"),
    (Key::F8, With::Nothing, Action::Larger, "window size"),
    (Key::F8, With::Shift, Action::Aspect, "4:3 or square pixels"),
    (Key::F9, With::Shift, Action::Scanlines, "scanlines"),
    (Key::F10, With::Nothing, Action::QuickSave, "quick save"),
    (Key::F10, With::Shift, Action::QuickLoad, "quick load"),
    (Key::F11, With::Nothing, Action::FullScreen, "full screen; also F9"),
    (Key::Enter, With::Alt, Action::FullScreen, "full screen"),
    (Key::F12, With::Nothing, Action::Menu, "this menu"),
    (Key::F12, With::Shift, Action::Inspector, "hardware inspector"),
];

/// Each key's name, and what it does.
pub fn help() -> impl Iterator<Item = (String, &'static str)> {
    BINDINGS.into_iter().map(|(key, with, _, what)| {
        let held = ["", "Shift+", "Alt+"][with as usize];
        (format!("{held}{}", title(key)), what)
    })
}

/// A key's name, as a menu gives it.
pub fn title(key: Key) -> String {
    let (first, rest) = key.name().split_at(1);
    match (first, rest) {
        ("l", "shift" | "ctrl" | "alt") => format!("Left {rest}"),
        ("r", "shift" | "ctrl" | "alt") => format!("Right {rest}"),
        _ => first.to_uppercase() + rest,
    }
}

fn action(key: Key, with: With) -> Option<Action> {
    let bound = |with| BINDINGS.iter().find(|it| (it.0, it.1) == (key, with)).map(|it| it.2);
    match (key, with) {
        (Key::F11, With::Shift) => None,
        (Key::F9, With::Nothing) => Some(Action::FullScreen),
        _ => bound(with).or(bound(With::Nothing)),
    }
}

#[derive(Default)]
pub struct HostKeys {
    held: Vec<Key>,
    /// An action waits for its key's release, so that a window which it opens gets no repeats.
    armed: Vec<(Key, Action)>,
}

impl HostKeys {
    /// Takes the host's keys out of `strokes`, and returns what they ask for.
    pub fn take(&mut self, strokes: &mut Vec<Stroke>) -> Vec<Action> {
        let mut actions = Vec::new();
        strokes.retain(|&Stroke { place, down, .. }| {
            let is_repeat = down && self.held.contains(&place);
            self.held.retain(|&key| key != place);
            self.held.extend(down.then_some(place));
            if down && !is_repeat {
                self.armed.extend(action(place, self.modifier()).map(|action| (place, action)));
            }
            let is_ours = self.armed.iter().any(|armed| armed.0 == place);
            actions.extend(
                self.armed.extract_if(.., |armed| !down && armed.0 == place).map(|it| it.1),
            );
            !is_ours
        });
        actions
    }

    fn modifier(&self) -> With {
        let holds = |keys: [Key; 2]| keys.iter().any(|key| self.held.contains(key));
        match (holds([Key::LeftAlt, Key::RightAlt]), holds([Key::LeftShift, Key::RightShift])) {
            (true, _) => With::Alt,
            (_, true) => With::Shift,
            _ => With::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The actions, and the presses that are left for the program.
    fn taken(events: &[(Key, bool)]) -> (Vec<Action>, Vec<Key>) {
        let mut strokes = events.iter().map(|&(key, down)| Stroke::plain(key, down)).collect();
        let actions = HostKeys::default().take(&mut strokes);
        (actions, strokes.iter().filter(|it| it.down).map(|it| it.place).collect())
    }

    #[test]
    fn shift_counts_at_the_press_and_repeats_do_not() {
        let events = [
            (Key::LeftShift, true),
            (Key::F5, true),
            (Key::LeftShift, false),
            (Key::F5, true),
            (Key::F5, false),
        ];
        assert_eq!(taken(&events), (vec![Action::KeepTrace], vec![Key::LeftShift]));
    }

    #[test]
    fn enter_is_the_hosts_only_with_alt_and_f11_only_without_shift() {
        let chord = |held, key| taken(&[(held, true), (key, true), (key, false)]);
        assert_eq!(chord(Key::LeftAlt, Key::Enter), (vec![Action::FullScreen], vec![Key::LeftAlt]));
        assert_eq!(chord(Key::A, Key::Enter), (vec![], vec![Key::A, Key::Enter]));
        assert_eq!(chord(Key::A, Key::F11), (vec![Action::FullScreen], vec![Key::A]));
        assert_eq!(chord(Key::LeftShift, Key::F11), (vec![], vec![Key::LeftShift, Key::F11]));
    }
}
