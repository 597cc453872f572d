//! Gamepads. Each is both the machine's joystick and a few of its keys, so that it works in games
//! that knew only the keyboard.

use std::collections::BTreeSet;
use vhw::Key;
use vhw::host::Input;

/// A stick presses an arrow beyond the first of these, and lets go inside the second.
const PRESS_AND_RELEASE: [i8; 2] = [64, 44];
/// A stick's place is recorded in steps of this, so that its trembling does not fill a trace.
const STEP: i8 = 8;

/// Where a pad's controls are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Controls {
    /// The stick, or the direction pad at full tilt. Negative is left and up.
    axes: [i8; 2],
    /// South, east, west, north, the left and right shoulders, Start and Select.
    buttons: [bool; 8],
}

#[derive(Default)]
struct Pad {
    keys: BTreeSet<Key>,
    stick: Option<Input>,
}

impl Pad {
    /// What has changed. `actions` are the keys of the first six buttons.
    fn update(&mut self, controls: Controls, actions: &[Key]) -> Vec<Input> {
        let arrows = [(Key::Left, 0, -1), (Key::Right, 0, 1), (Key::Up, 1, -1), (Key::Down, 1, 1)];
        let tilted = arrows.into_iter().filter(|&(key, axis, sign)| {
            let bound = PRESS_AND_RELEASE[usize::from(self.keys.contains(&key))];
            controls.axes[axis].saturating_mul(sign) > bound
        });
        let buttons = actions.iter().take(6).zip(controls.buttons);
        let menu = [Key::Enter, Key::Esc].iter().zip([6, 7].map(|at| controls.buttons[at]));
        let pressed = buttons.chain(menu).filter_map(|(&key, down)| down.then_some(key));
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

pub struct Gamepads {
    #[cfg(feature = "gamepad")]
    devices: Option<gilrs::Gilrs>,
    pads: Vec<Pad>,
}

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads {
            #[cfg(feature = "gamepad")]
            devices: gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok(),
            pads: Vec::new(),
        }
    }

    /// A new machine has to be told that its joystick is plugged in.
    pub fn reconnect(&mut self) {
        self.pads.iter_mut().for_each(|pad| pad.stick = None);
    }

    /// The changes since the last call, each with the number of its pad. One that has been
    /// unplugged lets go of everything.
    pub fn poll(&mut self, actions: &[Key]) -> Vec<(usize, Input)> {
        let mut controls = self.read();
        self.pads.resize_with(self.pads.len().max(controls.len()), Pad::default);
        controls.resize(self.pads.len(), Controls::default());
        let changes = self.pads.iter_mut().zip(controls).map(|(pad, now)| pad.update(now, actions));
        changes
            .enumerate()
            .flat_map(|(pad, inputs)| inputs.into_iter().map(move |it| (pad, it)))
            .collect()
    }

    #[cfg(not(feature = "gamepad"))]
    fn read(&mut self) -> Vec<Controls> {
        Vec::new()
    }

    #[cfg(feature = "gamepad")]
    fn read(&mut self) -> Vec<Controls> {
        use gilrs::Axis::{LeftStickX, LeftStickY};
        use gilrs::Button::*;
        let Some(devices) = &mut self.devices else { return Vec::new() };
        while devices.next_event().is_some() {}
        let read = |pad: gilrs::Gamepad| {
            let axis = |less, more, tilt: f32| match (pad.is_pressed(less), pad.is_pressed(more)) {
                (true, false) => i8::MIN,
                (false, true) => i8::MAX,
                _ => (tilt * 127.0) as i8,
            };
            let buttons = [South, East, West, North, LeftTrigger, RightTrigger, Start, Select];
            Controls {
                axes: [
                    axis(DPadLeft, DPadRight, pad.value(LeftStickX)),
                    axis(DPadUp, DPadDown, -pad.value(LeftStickY)),
                ],
                buttons: buttons.map(|button| pad.is_pressed(button)),
            }
        };
        devices.gamepads().map(|(_, pad)| read(pad)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(pad: &mut Pad, x: i8, button: Option<usize>) -> Vec<Input> {
        let controls =
            Controls { axes: [x, 0], buttons: std::array::from_fn(|n| Some(n) == button) };
        let mut inputs = pad.update(controls, &[Key::Space, Key::P]);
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
            (Pad::default(), Controls { axes: [3, -20], ..Controls::default() });
        controls.buttons[3] = true;
        assert_eq!(pad.update(controls, &[]), [Input::Joystick { x: 0, y: -16, buttons: 8 }]);
        controls.axes[0] = 5;
        assert_eq!(pad.update(controls, &[]), []);
    }
}
