//! `RAIDER.CFG`: what the configuration screen sets.

use vhw::Key;
use vhw::text::{TextError, quoted};
use vhw_shell::settings::{self, Settings, volume};

use super::reader::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// From 0 to 100.
    pub music: u8,
    pub effects: u8,
    pub joystick: bool,
    pub jump: Key,
    pub shoot: Key,
}

impl Default for Config {
    fn default() -> Config {
        Config { music: 80, effects: 100, joystick: true, jump: Key::Z, shoot: Key::X }
    }
}

impl Settings for Config {
    const FILE: &str = "RAIDER.CFG";
    const KIND: &str = "raider settings";
    const REMARK: char = '\'';

    fn take(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (&*key.to_ascii_lowercase(), value.parse::<f64>()) {
            ("music", _) => self.music = volume(value)?,
            ("effects", _) => self.effects = volume(value)?,
            ("joystick", Ok(flag)) => self.joystick = flag != 0.0,
            ("joystick", _) => return Err(format!("{} is not 0 or -1", quoted(value))),
            ("jump", _) => self.jump = settings::key(value)?,
            ("shoot", _) => self.shoot = settings::key(value)?,
            _ => return Err(settings::unknown(key)),
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        vec![
            format!("music,{}", self.music),
            format!("effects,{}", self.effects),
            format!("joystick,{}", -i32::from(self.joystick)),
            format!("jump,{}", self.jump.name()),
            format!("shoot,{}", self.shoot.name()),
        ]
    }

    fn heading() -> String {
        format!("\"{}\",1", Self::KIND)
    }

    /// Like the game's other files, it is written as QuickBASIC would.
    fn statements(file: &[u8]) -> Result<Vec<(usize, String)>, TextError> {
        Ok(Reader::new(Self::FILE, file)?.pairs())
    }
}
