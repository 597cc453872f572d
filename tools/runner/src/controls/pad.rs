//! A gamepad is both the machine's joystick and a few of its keys, so that it works in games that
//! knew only the keyboard.

use std::collections::BTreeSet;
use vhw::Key;
use vhw::host::Input;

/// A stick presses an arrow beyond the first of these, and lets go inside the second.
const PRESS_AND_RELEASE: [i8; 2] = [64, 44];
/// A stick's place is recorded in steps of this, so that its trembling does not fill a trace.
const STEP: i8 = 8;

/// The key that a pad's middle button presses.
pub const MENU_KEY: Key = Key::F12;

/// The keys of the first six buttons.
pub type Actions = [Option<Key>; 6];

/// Where a pad's controls are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PadState {
    /// The stick, or the direction pad at full tilt. Negative is left and up.
    pub axes: [i8; 2],
    /// South, east, west, north, the left and right shoulders, Start, Select, and the
    /// middle button or a click of the right stick.
    pub buttons: [bool; 9],
}

/// What a machine has been told of a pad.
#[derive(Default)]
pub struct Pad {
    keys: BTreeSet<Key>,
    meanings: [Option<Option<Key>>; 9],
    stick: Option<Input>,
}

impl Pad {
    /// A new machine has to be told that its joystick is plugged in.
    pub fn reconnect(&mut self) {
        self.stick = None;
    }

    /// What has changed.
    pub fn update(&mut self, controls: PadState, actions: Actions) -> Vec<Input> {
        let arrows = [(Key::Left, 0, -1), (Key::Right, 0, 1), (Key::Up, 1, -1), (Key::Down, 1, 1)];
        let tilted = arrows.into_iter().filter(|&(key, axis, sign)| {
            let bound = PRESS_AND_RELEASE[usize::from(self.keys.contains(&key))];
            controls.axes[axis].saturating_mul(sign) > bound
        });
        let buttons = actions.into_iter().chain([Key::Enter, Key::Esc, MENU_KEY].map(Some));
        let pressed =
            buttons.zip(controls.buttons).enumerate().filter_map(|(button, (key, down))| {
                // A button keeps the meaning that it had when it went down.
                self.meanings[button] = self.meanings[button].or(Some(key)).filter(|_| down);
                self.meanings[button].flatten()
            });
        let keys: BTreeSet<Key> = tilted.map(|arrow| arrow.0).chain(pressed).collect();
        let changes = self.keys.symmetric_difference(&keys);
        let mut inputs: Vec<Input> =
            changes.map(|&key| Input::Key(key, keys.contains(&key))).collect();
        self.keys = keys;

        let [x, y] = controls.axes.map(|axis| axis / STEP * STEP);
        let buttons = (0..4).map(|bit| u8::from(controls.buttons[bit]) << bit).sum();
        let stick = Input::Joystick { x, y, buttons };
        inputs.extend((self.stick.replace(stick) != Some(stick)).then_some(stick));
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(pad: &mut Pad, x: i8, button: Option<usize>) -> Vec<Input> {
        let controls =
            PadState { axes: [x, 0], buttons: std::array::from_fn(|n| Some(n) == button) };
        let mut inputs =
            pad.update(controls, [Some(Key::Space), Some(Key::P), None, None, None, None]);
        inputs.retain(|input| matches!(input, Input::Key(..)));
        inputs
    }

    #[test]
    fn a_stick_that_trembles_at_the_edge_presses_its_arrow_once() {
        let mut pad = Pad::default();
        let seen: Vec<_> = [-60, -66, -60, -70, -40].map(|x| keys(&mut pad, x, None)).concat();
        assert_eq!(seen, [Input::Key(Key::Left, true), Input::Key(Key::Left, false)]);
    }

    #[test]
    fn buttons_press_the_programs_keys_and_start_is_enter() {
        let press = |button| keys(&mut Pad::default(), 0, Some(button));
        assert_eq!(press(1), [Input::Key(Key::P, true)]);
        assert_eq!(press(2), []);
        assert_eq!(
            [press(6), press(7)].concat(),
            [Key::Enter, Key::Esc].map(|k| Input::Key(k, true))
        );
    }

    #[test]
    fn the_pad_is_also_the_joystick() {
        let (mut pad, mut controls) =
            (Pad::default(), PadState { axes: [3, -20], ..PadState::default() });
        controls.buttons[3] = true;
        assert_eq!(pad.update(controls, [None; 6]), [Input::Joystick { x: 0, y: -16, buttons: 8 }]);
        controls.axes[0] = 5;
        assert_eq!(pad.update(controls, [None; 6]), []);
    }
}
