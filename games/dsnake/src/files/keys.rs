//! Which keys give which commands.

use vhw::Key;

use crate::rules::{Command, Way};

#[derive(Clone, Copy)]
pub struct Control {
    pub command: Command,
    /// Its name in `config.dat`.
    pub word: &'static str,
    pub title: &'static str,
    defaults: [Option<Key>; 2],
}

const fn control(
    command: Command,
    word: &'static str,
    title: &'static str,
    first: Key,
    second: Option<Key>,
) -> Control {
    Control { command, word, title, defaults: [Some(first), second] }
}

pub const CONTROLS: [Control; 11] = [
    control(Command::Turn(Way::Left), "left", "Left", Key::Left, Some(Key::Kp4)),
    control(Command::Turn(Way::Right), "right", "Right", Key::Right, Some(Key::Kp6)),
    control(Command::Turn(Way::Up), "up", "Up", Key::Up, Some(Key::Kp8)),
    control(Command::Turn(Way::Down), "down", "Down", Key::Down, Some(Key::Kp2)),
    control(Command::Reverse, "reverse", "Reverse", Key::LeftCtrl, None),
    control(Command::BombBlue, "bomb-blue", "Bomb blue walls", Key::Space, None),
    control(Command::BombGrey, "bomb-grey", "Bomb grey walls", Key::LeftAlt, Some(Key::B)),
    control(Command::BuyAntidote, "antidote", "Buy antidote", Key::A, None),
    control(Command::BuyDiet, "diet", "Buy diet pill", Key::D, None),
    control(Command::BuyMultiplier, "multiplier", "Buy multiplier", Key::X, None),
    control(Command::BuyLife, "life", "Buy a life", Key::Enter, None),
];

/// Whether a key can be given a command. Esc, pausing and the function keys are spoken for.
pub fn is_bindable(key: Key) -> bool {
    let is_function = key.name().strip_prefix('f').is_some_and(|rest| rest.parse::<u8>().is_ok());
    !is_function && !matches!(key, Key::Esc | Key::P | Key::Pause)
}

/// A key's name on the screen.
pub fn label(key: Key) -> String {
    let name = key.name();
    match name.split_at(1) {
        ("l", part @ ("ctrl" | "alt" | "shift")) => format!("left {part}"),
        ("r", part @ ("ctrl" | "alt" | "shift")) => format!("right {part}"),
        _ => name.strip_prefix("kp").map_or(name.into(), |part| format!("pad {part}")),
    }
}

/// Up to two keys for each of [`CONTROLS`]. No key is in two places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<Key>; 2]; CONTROLS.len()]);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(CONTROLS.map(|control| control.defaults))
    }
}

impl Bindings {
    pub fn keys(&self, control: usize) -> [Option<Key>; 2] {
        self.0[control]
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        match (self.owner(key), key) {
            (Some(control), _) => Some(CONTROLS[control].command),
            // The manual's Alt is either one.
            (None, Key::RightAlt) => self.command(Key::LeftAlt),
            _ => None,
        }
    }

    /// The names of a command's keys, for the screen.
    pub fn describe(&self, command: Command) -> String {
        let keys = CONTROLS.iter().zip(self.0).filter(|(control, _)| control.command == command);
        let names: Vec<String> = keys.flat_map(|(_, keys)| keys).flatten().map(label).collect();
        if names.is_empty() { "no key".into() } else { names.join(" or ") }
    }

    /// The control that has a key.
    pub fn owner(&self, key: Key) -> Option<usize> {
        self.0.iter().position(|keys| keys.contains(&Some(key)))
    }

    /// A warning for each control that has no key, because its usual one does something else.
    pub fn losses(&self) -> Vec<String> {
        let keyless = CONTROLS.iter().zip(self.0).filter(|(_, keys)| *keys == [None; 2]);
        let loss = |(control, _): (&Control, _)| {
            let usual = control.defaults[0]?;
            let (key, taker) = (label(usual).to_uppercase(), CONTROLS[self.owner(usual)?].title);
            Some(format!("{} has no key, as {key} is now {taker}", control.title))
        };
        keyless.filter_map(loss).collect()
    }

    /// Gives a control a key. Where that key was in use, the one that it replaces takes over.
    pub fn bind(&mut self, control: usize, slot: usize, key: Option<Key>) {
        let former = self.0[control][slot];
        for other in self.0.as_flattened_mut().iter_mut().filter(|other| other.is_some()) {
            if *other == key {
                *other = former;
            }
        }
        self.0[control][slot] = key;
    }
}
