//! `config.dat`: the choices of the menus.

use vhw::Key;
use vhw::text::quoted;
use vhw_shell::settings::{self, Settings, named, unknown, volume};

use super::keys::{Bindings, CONTROLS, is_bindable};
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
    /// The word of the chosen course.
    pub arena: String,
    pub bindings: Bindings,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            setup: Setup { mode: Mode::Deluxe, speed: Speed::Normal, three_lives: false },
            music: 80,
            effects: 80,
            name: String::new(),
            arena: String::new(),
            bindings: Bindings::default(),
        }
    }
}

fn key(word: &str) -> Result<Option<Key>, String> {
    match (word != NO_KEY).then(|| settings::key(word)).transpose()? {
        Some(key) if !is_bindable(key) => {
            Err(format!("{} has a use that cannot be changed", quoted(word)))
        }
        key => Ok(key),
    }
}

impl Settings for Config {
    const FILE: &str = "config.dat";
    const KIND: &str = "dsnake config";

    fn take(&mut self, setting: &str, value: &str) -> Result<(), String> {
        let words: Vec<&str> = value.split_whitespace().take(31).collect();
        match (&*setting.to_ascii_lowercase(), &words[..]) {
            ("mode", _) => self.setup.mode = named(&Mode::ALL, Mode::word, value)?,
            ("speed", _) => self.setup.speed = named(&Speed::ALL, Speed::word, value)?,
            ("lives", _) => self.setup.three_lives = named(&["1", "3"], |n| n, value)? == "3",
            ("music", _) => self.music = volume(value)?,
            ("effects", _) => self.effects = volume(value)?,
            ("name", name) => self.name = name.join(" ").chars().take(NAME_LENGTH).collect(),
            ("arena", [] | [_]) => self.arena = value.to_ascii_lowercase(),
            ("arena", _) => return Err("\"arena\" takes one word".into()),
            ("key", [control, keys @ ..]) if keys.len() <= 2 => {
                let all: Vec<usize> = (0..CONTROLS.len()).collect();
                let control = named(&all, |index| CONTROLS[index].word, control)?;
                // With its old keys gone first, none of them is handed on to another control.
                (0..2).for_each(|slot| self.bindings.bind(control, slot, None));
                for (slot, word) in keys.iter().enumerate() {
                    self.bindings.bind(control, slot, key(word)?);
                }
            }
            ("key", _) => return Err("\"key\" takes a control and up to two keys".into()),
            _ => return Err(unknown(setting)),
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
        lines.extend((!self.arena.is_empty()).then(|| format!("arena {}", self.arena)));
        lines.extend(CONTROLS.iter().enumerate().map(|(index, control)| {
            let [first, second] =
                self.bindings.keys(index).map(|key| key.map_or(NO_KEY, Key::name));
            format!("key {} {first} {second}", control.word)
        }));
        lines
    }
}
