//! The setup file: the sound card, the volumes and the chosen skin.

use vhw::text::{TextError, decode};
use vhw_music::Card;
use vhw_shell::settings::{Settings, named, unknown, volume};

/// Each choice of card: its word in the file, and its name.
pub const CARDS: [(Option<Card>, &str, &str); 3] = [
    (Some(Card::SoundBlaster), "sb", "Sound Blaster"),
    (Some(Card::Gus), "gus", "UltraSound"),
    (None, "none", "No sound"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// One of [`CARDS`].
    pub card: usize,
    pub music: u8,
    pub effects: u8,
    pub skin: String,
}

impl Default for Config {
    fn default() -> Config {
        Config { card: 0, music: 80, effects: 100, skin: crate::skin::DEFAULT.into() }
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
        let expected = Config { card: 1, music: 30, effects: 70, skin: "MY SKIN".into() };
        let retyped = format!("\u{FEFF}\n{}", VERSION_1.to_uppercase().replace("\r", " \n"));
        assert_eq!(Config::parse(retyped.as_bytes()).as_ref(), Ok(&expected));
        assert_eq!(expected.encode(), VERSION_1.as_bytes());
    }

    #[test]
    fn whatever_is_accepted_survives_being_written() {
        vhw_shell::settings::survives_damage::<Config>(VERSION_1.as_bytes());
    }
}
