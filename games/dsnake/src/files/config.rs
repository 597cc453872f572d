//! `config.dat`: the choices of the menus.

use vhw::Key;
use vhw::text::quoted;

use super::keys::{Bindings, CONTROLS, is_bindable};
use super::{Record, named};
use crate::rules::{Mode, Setup, Speed};

pub const NAME_LENGTH: usize = 14;
const NO_KEY: &str = "-";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub setup: Setup,
    /// Volumes, from 0 to 100.
    pub music: u8,
    pub effects: u8,
    /// The last name that was entered.
    pub name: String,
    pub bindings: Bindings,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            setup: Setup { mode: Mode::Deluxe, speed: Speed::Normal, three_lives: false },
            music: 70,
            effects: 80,
            name: String::new(),
            bindings: Bindings::default(),
        }
    }
}

fn volume(word: &str) -> Result<u8, String> {
    let volume = word.parse().ok().filter(|&volume| volume <= 100);
    volume.ok_or_else(|| format!("{} is not a volume from 0 to 100", quoted(word)))
}

fn key(word: &str) -> Result<Option<Key>, String> {
    match Key::from_name(word) {
        None if word == NO_KEY => Ok(None),
        None => Err(format!("{} is not the name of a key", quoted(word))),
        Some(key) if is_bindable(key) => Ok(Some(key)),
        Some(_) => Err(format!("{} has a use that cannot be changed", quoted(word))),
    }
}

impl Record for Config {
    const NAME: &str = "config.dat";
    const KIND: &str = "config";

    fn take(&mut self, words: &[&str]) -> Result<(), String> {
        match (&*words[0].to_ascii_lowercase(), &words[1..]) {
            ("mode", [mode]) => self.setup.mode = named(&Mode::ALL, Mode::word, mode)?,
            ("speed", [speed]) => self.setup.speed = named(&Speed::ALL, Speed::word, speed)?,
            ("lives", [lives]) => self.setup.three_lives = named(&["1", "3"], |n| n, lives)? == "3",
            ("music", [level]) => self.music = volume(level)?,
            ("effects", [level]) => self.effects = volume(level)?,
            ("name", name) => self.name = name.join(" ").chars().take(NAME_LENGTH).collect(),
            ("key", [control, keys @ ..]) if keys.len() <= 2 => {
                let all: Vec<usize> = (0..CONTROLS.len()).collect();
                let control = named(&all, |index| CONTROLS[index].word, control)?;
                // With its old keys gone first, none of them is handed on to another control.
                (0..2).for_each(|slot| self.bindings.bind(control, slot, None));
                for (slot, word) in keys.iter().enumerate() {
                    self.bindings.bind(control, slot, key(word)?);
                }
            }
            ("mode" | "speed" | "lives" | "music" | "effects", _) => {
                return Err(format!("{} takes one value", quoted(words[0])));
            }
            ("key", _) => return Err("\"key\" takes a control and up to two keys".into()),
            _ => return Err(format!("{} is not a setting", quoted(words[0]))),
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![
            format!("mode {}", self.setup.mode.word()),
            format!("speed {}", self.setup.speed.word()),
            format!("lives {}", if self.setup.three_lives { 3 } else { 1 }),
            format!("music {}", self.music),
            format!("effects {}", self.effects),
            format!("name {}", self.name).trim_end().into(),
        ];
        lines.extend(CONTROLS.iter().enumerate().map(|(index, control)| {
            let [first, second] =
                self.bindings.keys(index).map(|key| key.map_or(NO_KEY, Key::name));
            format!("key {} {first} {second}", control.word)
        }));
        lines
    }
}
