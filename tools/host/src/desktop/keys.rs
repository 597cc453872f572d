//! The host's own keys, which no program sees.

use vhw::Key;
use vhw::host::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Screenshot,
    KeepTrace,
    Quieter,
    Louder,
    Mute,
    Scale,
    Aspect,
    FullSize,
    Scanlines,
    Help,
    Inspector,
}

/// Each key, whether Shift goes with it, and what it does. Games have F1 to F4 and F11, and
/// Windows keeps F10.
pub const BINDINGS: [(Key, bool, Action, &str); 11] = [
    (Key::F5, false, Action::Screenshot, "save a screenshot"),
    (Key::F5, true, Action::KeepTrace, "keep the run as a trace"),
    (Key::F6, false, Action::Quieter, "quieter"),
    (Key::F7, false, Action::Louder, "louder"),
    (Key::F6, true, Action::Mute, "mute"),
    (Key::F8, false, Action::Scale, "window size"),
    (Key::F8, true, Action::Aspect, "4:3 or square pixels"),
    (Key::F9, false, Action::FullSize, "fill the screen"),
    (Key::F9, true, Action::Scanlines, "scanlines"),
    (Key::F12, true, Action::Inspector, "hardware inspector"),
    (Key::F12, false, Action::Help, "close this help"),
];

#[derive(Default)]
pub struct HostKeys {
    shifts: [bool; 2],
    /// An action waits for its key's release, so that a window which it opens gets no repeats.
    armed: Vec<(Key, Action)>,
}

impl HostKeys {
    /// Takes the host's keys out of `inputs`, and returns what they ask for.
    pub fn take(&mut self, inputs: &mut Vec<Input>) -> Vec<Action> {
        let mut actions = Vec::new();
        inputs.retain(|&input| {
            let Input::Key(key, down) = input else { return true };
            if let Some(side) = [Key::LeftShift, Key::RightShift].iter().position(|&it| it == key) {
                self.shifts[side] = down;
            }
            let shifted = self.shifts.contains(&true);
            let bound = BINDINGS.iter().filter(|binding| binding.0 == key);
            let Some(binding) = bound.max_by_key(|binding| binding.1 == shifted) else {
                return true;
            };
            if down {
                self.armed.push((key, binding.2));
            } else {
                actions.extend(self.armed.extract_if(.., |armed| armed.0 == key).map(|it| it.1));
            }
            false
        });
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_counts_at_the_press_and_other_keys_pass() {
        let events = [(Key::LeftShift, true), (Key::F5, true), (Key::LeftShift, false)];
        let more = [(Key::F5, false), (Key::F4, true), (Key::F7, true), (Key::F7, false)];
        let mut inputs: Vec<_> = events.iter().chain(&more).map(|e| Input::Key(e.0, e.1)).collect();
        assert_eq!(HostKeys::default().take(&mut inputs), [Action::KeepTrace, Action::Louder]);
        assert_eq!(inputs.len(), 3);
        assert_eq!(inputs[2], Input::Key(Key::F4, true));
    }
}
