//! The setup file: the sound card, the volumes and the chosen skin.

use vhw::text::{TextError, decode, quoted};
use vhw::{Failure, FileError, FileFault, Pc};
use vhw_music::Card;

pub const FILE: &str = "COLUMNS.CFG";
const VERSION: &str = "1";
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

impl Config {
    /// The saved setup, or the usual one if there is no file.
    pub fn load(pc: &mut Pc) -> Result<Config, Failure> {
        match pc.read_file(FILE) {
            Err(FileError { fault: FileFault::NotFound, .. }) => Ok(Config::default()),
            file => Ok(Config::parse(&file?)?),
        }
    }

    /// Changes the file as it is now. One that cannot be read is kept.
    pub fn update(pc: &mut Pc, change: impl FnOnce(&mut Config)) -> Result<(), Failure> {
        pc.update_file(FILE, |old| {
            let mut config = old.map_or(Ok(Config::default()), Config::parse)?;
            change(&mut config);
            Ok(config.encode().into_bytes())
        })
    }

    fn encode(&self) -> String {
        let (Config { music, effects, skin, .. }, card) = (self, CARDS[self.card].1);
        format!(
            "columns {VERSION}\r\ncard {card}\r\nmusic {music}\r\neffects {effects}\r\nskin {skin}\r\n"
        )
    }

    pub fn parse(file: &[u8]) -> Result<Config, TextError> {
        let (text, mut config) = (decode(file), Config::default());
        let lines = (1..).zip(text.lines().map(str::trim));
        let settings = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        for (index, (number, line)) in settings.enumerate() {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            config.set(index == 0, &key.to_ascii_lowercase(), value.trim()).map_err(|cause| {
                TextError::new(FILE, number, format!("{cause}; mend the file or move it away"))
            })?;
        }
        Ok(config)
    }

    fn set(&mut self, first: bool, key: &str, value: &str) -> Result<(), String> {
        let volume = || {
            let percent = value.parse().ok().filter(|&percent| percent <= 100);
            percent.ok_or(format!("a volume is from 0 to 100, not {}", quoted(value)))
        };
        match key {
            "columns" if value == VERSION => {}
            "columns" => return Err("it is from another version of the game".into()),
            _ if first => return Err(format!("it must begin with \"columns {VERSION}\"")),
            "card" => {
                let card = CARDS.iter().position(|card| card.1.eq_ignore_ascii_case(value));
                self.card = card.ok_or("the card is sb, gus or none")?;
            }
            "music" => self.music = volume()?,
            "effects" => self.effects = volume()?,
            "skin" => self.skin = value.to_ascii_uppercase(),
            _ => return Err(format!("{} is not a setting", quoted(key))),
        }
        Ok(())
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
        assert_eq!(expected.encode(), VERSION_1);
    }

    #[test]
    fn whatever_is_accepted_survives_being_written() {
        let mut rng = vhw::Rng::new(1);
        for round in 0..5000 {
            let mut file = VERSION_1.as_bytes().to_vec();
            for _ in 0..if round % 10 == 0 { 200 } else { 1 } {
                file[rng.below(VERSION_1.len() as u32) as usize] = rng.below(256) as u8;
            }
            if let Ok(config) = Config::parse(&file) {
                assert_eq!(Config::parse(config.encode().as_bytes()), Ok(config));
            }
        }
    }
}
