//! `RAIDER.CFG`: what the configuration screen sets.

use std::fmt;

use vhw::text::{TextError, quoted};
use vhw::{Failure, FileFault, Key, Pc};

use super::reader::Reader;

pub const FILE: &str = "RAIDER.CFG";
const HEADING: &str = "raider settings";
const VERSION: i32 = 1;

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

impl Config {
    pub fn parse(contents: &[u8]) -> Result<Config, TextError> {
        let (mut reader, mut config) = (Reader::new(FILE, contents)?, Config::default());
        reader.heading(HEADING, VERSION)?;
        let key = |reader: &mut Reader| {
            let name = reader.text("the name of a key")?;
            let key = Key::from_name(&name.to_ascii_lowercase());
            key.ok_or_else(|| reader.fault(format!("{} is not a key", quoted(&name))))
        };
        while reader.left() > 0 {
            match &*reader.text("a setting")?.to_ascii_lowercase() {
                "music" => config.music = reader.whole("a volume", 0..=100)? as u8,
                "effects" => config.effects = reader.whole("a volume", 0..=100)? as u8,
                "joystick" => config.joystick = reader.flag("whether to use the joystick")?,
                "jump" => config.jump = key(&mut reader)?,
                "shoot" => config.shoot = key(&mut reader)?,
                other => return Err(reader.fault(format!("{} is not a setting", quoted(other)))),
            }
        }
        Ok(config)
    }

    /// The saved settings, or the defaults if there are none.
    pub fn load(pc: &mut Pc) -> Result<Config, Failure> {
        match pc.read_file(FILE) {
            Err(error) if error.fault == FileFault::NotFound => Ok(Config::default()),
            file => Ok(Config::parse(&file?)?),
        }
    }

    /// A file that cannot be read is kept.
    pub fn save(&self, pc: &mut Pc) -> Result<(), Failure> {
        pc.update_file(FILE, |old| {
            old.map(Config::parse).transpose()?;
            Ok(self.to_string().into_bytes())
        })
    }
}

impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Config { music, effects, .. } = self;
        let (joystick, jump, shoot) =
            (-i32::from(self.joystick), self.jump.name(), self.shoot.name());
        write!(
            f,
            "\"{HEADING}\",{VERSION}\r\nmusic,{music}\r\neffects,{effects}\r\n\
             joystick,{joystick}\r\njump,{jump}\r\nshoot,{shoot}\r\n"
        )
    }
}
