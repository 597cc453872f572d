//! The setup file: the sound card, the volumes, the chosen skin and the player's other choices.

use vhw::text::{TextError, decode};
use vhw_music::Card;
use vhw_shell::settings::{Settings, named, unknown, volume};

/// Each choice of card: its word in the file, and its name.
pub const CARDS: [(Option<Card>, &str, &str); 3] = [
    (Some(Card::SoundBlaster), "sb", "Sound Blaster"),
    (Some(Card::Gus), "gus", "UltraSound"),
    (None, "none", "No sound"),
];

/// The tunes for play: a word for the file, and a name. The first is the skin's own.
pub const TUNES: [(&str, &str); 3] =
    [("skin", "the skin's"), ("marble", "Marble"), ("tides", "Tides")];
pub const NAME_LENGTH: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// One of [`CARDS`].
    pub card: usize,
    pub music: u8,
    pub effects: u8,
    pub skin: String,
    /// One of [`TUNES`].
    pub tune: usize,
    /// How many kinds of jewel there are.
    pub colours: u8,
    /// Whether the place where a piece would land is shown.
    pub marker: bool,
    /// The last name that was entered.
    pub name: String,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            card: 0,
            music: 100,
            effects: 100,
            skin: crate::skin::DEFAULT.into(),
            tune: 0,
            colours: 6,
            marker: false,
            name: String::new(),
        }
    }
}

impl Settings for Config {
    const FILE: &str = "COLUMNS.CFG";
    const KIND: &str = "columns";

    fn take(&mut self, key: &str, value: &str) -> Result<(), String> {
        match &*key.to_ascii_lowercase() {
            "card" => self.card = named(&[0, 1, 2], |card| CARDS[card].1, value)?,
            "music" => self.music = volume(value)?,
            "effects" => self.effects = volume(value)?,
            "skin" => self.skin = value.to_ascii_uppercase(),
            "tune" => self.tune = named(&[0, 1, 2], |tune| TUNES[tune].0, value)?,
            "colours" => {
                self.colours =
                    named(&[4, 5, 6], |count| ["4", "5", "6"][usize::from(count) - 4], value)?
            }
            "marker" => self.marker = named(&["off", "on"], |word| word, value)? == "on",
            "name" => {
                self.name = String::from_iter(value.chars().take(NAME_LENGTH)).trim_end().into()
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        vec![
            format!("card {}", CARDS[self.card].1),
            format!("music {}", self.music),
            format!("effects {}", self.effects),
            format!("skin {}", self.skin),
            format!("tune {}", TUNES[self.tune].0),
            format!("colours {}", self.colours),
            format!("marker {}", if self.marker { "on" } else { "off" }),
            format!("name {}", self.name).trim_end().into(),
        ]
    }

    /// A skin's name may have a `#`, so only whole lines are comments.
    fn statements(file: &[u8]) -> Result<Vec<(usize, String)>, TextError> {
        let text = decode(file);
        let lines = (1..).zip(text.lines().map(|line| line.trim().to_owned()));
        Ok(lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = "columns 1\r\ncard gus\r\nmusic 30\r\neffects 70\r\nskin MY SKIN\r\n";

    #[test]
    fn version_1_is_read_however_it_was_saved_and_is_written_back() {
        let expected =
            Config { card: 1, music: 30, effects: 70, skin: "MY SKIN".into(), ..Config::default() };
        let retyped = format!("\u{FEFF}\n{}", VERSION_1.to_uppercase().replace("\r", " \n"));
        assert_eq!(Config::parse(retyped.as_bytes()).as_ref(), Ok(&expected));
        assert!(expected.encode().starts_with(VERSION_1.as_bytes()));
    }

    #[test]
    fn whatever_is_accepted_survives_being_written() {
        vhw_shell::settings::survives_damage::<Config>(VERSION_1.as_bytes());
    }
}
