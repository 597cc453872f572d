//! The keys that go by their places, and what each stands for.

use std::collections::BTreeMap;
use vhw::{Control, Key};

/// One of two players at one keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// At the first machine.
    Left,
    /// At the second.
    Right,
}

impl Side {
    /// The player's own keys, and those that their machine gets for them.
    fn cluster(self) -> &'static [(Key, Key)] {
        use Key::*;
        match self {
            Side::Left => &[
                (W, Up),
                (A, Left),
                (S, Down),
                (D, Right),
                (Space, Space),
                (LeftCtrl, LeftCtrl),
                (LeftAlt, LeftAlt),
                (B, B),
            ],
            Side::Right => &[
                (Up, Up),
                (Left, Left),
                (Down, Down),
                (Right, Right),
                (RightCtrl, Space),
                (RightShift, Space),
                (Kp0, Space),
                (Slash, LeftCtrl),
                (Period, B),
            ],
        }
    }

    /// The key with which this player works a control, unless they have chosen another.
    pub fn usual_key(self, control: &Control) -> Option<Key> {
        self.cluster().iter().find(|(_, key)| control.keys.contains(key)).map(|&(own, _)| own)
    }
}

/// For a place on the host's keyboard: a key, and the only machine that gets it, if not all do.
#[derive(Clone, Debug, Default)]
pub struct Bindings(BTreeMap<Key, (Key, Option<usize>)>);

impl Bindings {
    /// For one player. `chosen` gives the key that they have picked for a control.
    pub fn alone(controls: &[Control], chosen: impl Fn(&Control) -> Option<Key>) -> Bindings {
        let usual = controls.iter().flat_map(|control| control.keys).map(|&key| (key, (key, None)));
        let own = controls.iter().filter_map(|it| Some((chosen(it)?, (it.keys[0], None))));
        Bindings(usual.chain(own).collect())
    }

    /// For two. Keys that are neither player's reach both machines.
    pub fn shared(
        controls: &[Control],
        chosen: impl Fn(Side, &Control) -> Option<Key>,
    ) -> Bindings {
        let mut bindings = Bindings::default();
        let sides = [Side::Left, Side::Right].into_iter().enumerate();
        for (machine, side) in sides.clone() {
            bindings.0.extend(side.cluster().iter().map(|&(own, key)| (own, (key, Some(machine)))));
        }
        for (machine, side) in sides {
            let own = |it: &Control| Some((chosen(side, it)?, (it.keys[0], Some(machine))));
            bindings.0.extend(controls.iter().filter_map(own));
        }
        bindings
    }

    pub(super) fn get(&self, place: Key) -> Option<(Key, Option<usize>)> {
        self.0.get(&place).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONTROLS: [Control; 2] =
        [Control::new("Left", &[Key::Left]), Control::new("Fire", &[Key::Space, Key::Z])];

    #[test]
    fn each_player_has_arrows_and_space_of_their_own() {
        let bindings = Bindings::shared(&CONTROLS, |_, _| None);
        assert_eq!(bindings.get(Key::A), Some((Key::Left, Some(0))));
        assert_eq!(bindings.get(Key::Left), Some((Key::Left, Some(1))));
        assert_eq!(bindings.get(Key::RightCtrl), Some((Key::Space, Some(1))));
        assert_eq!(bindings.get(Key::Slash), Some((Key::LeftCtrl, Some(1))));
        assert_eq!(bindings.get(Key::Esc), None);
    }

    #[test]
    fn a_chosen_key_outranks_its_usual_meaning() {
        let alone = Bindings::alone(&CONTROLS, |it| (it.name == "Left").then_some(Key::Z));
        assert_eq!(alone.get(Key::Z), Some((Key::Left, None)));
        let left_fires =
            |side, it: &Control| (side == Side::Left && it.name == "Fire").then_some(Key::Up);
        assert_eq!(
            Bindings::shared(&CONTROLS, left_fires).get(Key::Up),
            Some((Key::Space, Some(0)))
        );
    }
}
