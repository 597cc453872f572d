//! One keyboard for two machines.

use vhw::Key;
use vhw::host::Input;

/// For the user.
pub const HELP: &str = "left: W A S D and Space; right: the arrows and right Ctrl or Shift";

/// What a machine gets of an input to the window. Each player's keys reach one machine as the
/// arrows and Space. Other keys reach both, and the mouse and joystick the first.
pub fn share(machine: usize, input: Input) -> Option<Input> {
    let Input::Key(key, down) = input else { return (machine == 0).then_some(input) };
    let (owner, key) = match key {
        Key::W => (0, Key::Up),
        Key::A => (0, Key::Left),
        Key::S => (0, Key::Down),
        Key::D => (0, Key::Right),
        Key::Space => (0, key),
        Key::Up | Key::Left | Key::Down | Key::Right => (1, key),
        Key::RightCtrl | Key::RightShift | Key::Kp0 => (1, Key::Space),
        _ => (machine, key),
    };
    (owner == machine).then_some(Input::Key(key, down))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_has_arrows_and_space_of_their_own() {
        let shared = |key| [0, 1].map(|machine| share(machine, Input::Key(key, true)));
        let down = |key| Some(Input::Key(key, true));
        assert_eq!(shared(Key::A), [down(Key::Left), None]);
        assert_eq!(shared(Key::Left), [None, down(Key::Left)]);
        assert_eq!(shared(Key::RightCtrl), [None, down(Key::Space)]);
        assert_eq!(shared(Key::Esc), [down(Key::Esc); 2]);
    }
}
