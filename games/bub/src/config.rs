//! `BUB.CFG`: the hurry-up shot, and how far each set has been played.

use std::collections::BTreeMap;

use vhw::text::quoted;
use vhw_shell::settings::{Settings, named, unknown};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// Whether the launcher fires by itself if the player dawdles.
    pub hurry: bool,
    /// For each set's score table, the furthest level begun, from 1.
    pub reached: BTreeMap<String, usize>,
}

impl Settings for Config {
    const FILE: &str = "BUB.CFG";
    const KIND: &str = "bub";

    fn take(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (&*key.to_ascii_lowercase(), &Vec::from_iter(value.split_whitespace())[..]) {
            ("hurry", _) => self.hurry = named(&["off", "on"], |word| word, value)? == "on",
            ("reached", [table, level]) => {
                let number =
                    level.parse().map_err(|_| format!("{} is not a level", quoted(level)))?;
                self.reached.insert(table.to_ascii_lowercase(), number);
            }
            ("reached", _) => return Err("\"reached\" takes a set and a level".into()),
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let reached = self.reached.iter().map(|(table, level)| format!("reached {table} {level}"));
        let hurry = format!("hurry {}", if self.hurry { "on" } else { "off" });
        std::iter::once(hurry).chain(reached).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = "bub 1\r\nhurry on\r\nreached set-puzzles 12\r\nreached solo 7\r\n";

    #[test]
    fn version_1_is_read_and_written_back() {
        let config = Config::parse(VERSION_1.to_uppercase().as_bytes()).unwrap();
        assert_eq!((config.hurry, config.reached["solo"]), (true, 7));
        assert_eq!(config.encode(), VERSION_1.as_bytes());
        vhw_shell::settings::survives_damage::<Config>(VERSION_1.as_bytes());
    }
}
