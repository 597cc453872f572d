//! The settings, as their file has them.

use crate::window::View;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use vhw::text::quoted;
use vhw::{Control, Key};
use vhw_runner::controls::Side;

pub const VERSION: u8 = 1;
pub const LOUDEST: u8 = 10;
pub const LONGEST_NAME: usize = 12;
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "version")]
    pub version: u8,
    pub name: String,
    #[serde(deserialize_with = "volume")]
    pub volume: u8,
    pub pause_when_away: bool,
    /// The addresses that were last called, the latest first.
    pub recent: Vec<String>,
    pub picture: View,
    /// By the program's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    controls: BTreeMap<String, Choices>,
}

impl Default for Settings {
    fn default() -> Settings {
        let (name, recent, picture, controls) = Default::default();
        Settings {
            version: VERSION,
            name,
            volume: LOUDEST,
            pause_when_away: true,
            recent,
            picture,
            controls,
        }
    }
}

fn version<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let known = Some(u8::deserialize(from)?).filter(|&version| version <= VERSION);
    known.ok_or_else(|| Error::custom("it is from a newer vhw"))
}

fn volume<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let known = Some(u8::deserialize(from)?).filter(|&volume| volume <= LOUDEST);
    known.ok_or_else(|| Error::custom(format!("the volume goes from 0 to {LOUDEST}")))
}

/// What a control can be worked with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Keyboard,
    Pad,
    /// One player's part of a shared keyboard.
    Half(Side),
}

/// In the order of [`vhw::Program::pad_keys`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    L1,
    R1,
}

impl PadButton {
    pub const ALL: [PadButton; 6] =
        [Self::South, Self::East, Self::West, Self::North, Self::L1, Self::R1];
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct KeyName(Key);

impl Serialize for KeyName {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for KeyName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<KeyName, D::Error> {
        let name = String::deserialize(from)?;
        let unknown = || {
            Error::custom(format!(
                "{} is not a key; names are like a, 7, kp0, left, space, lctrl",
                quoted(&name)
            ))
        };
        Key::from_name(&name).map(KeyName).ok_or_else(unknown)
    }
}

/// For each device, by the control's name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Choices {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    keys: BTreeMap<String, KeyName>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    left: BTreeMap<String, KeyName>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    right: BTreeMap<String, KeyName>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pad: BTreeMap<String, PadButton>,
}

fn find<T: Copy>(choices: &BTreeMap<String, T>, control: &Control) -> Option<T> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(control.name)).map(|(_, &it)| it)
}

/// A key or a button works only one control.
fn choose<T: PartialEq>(choices: &mut BTreeMap<String, T>, control: &Control, choice: T) {
    choices.retain(|name, other| *other != choice && !name.eq_ignore_ascii_case(control.name));
    choices.insert(control.name.to_lowercase(), choice);
}

impl Settings {
    /// The key that has been chosen for a control, by a lone player or by one of two.
    pub fn key(&self, program: &str, side: Option<Side>, control: &Control) -> Option<Key> {
        let choices = self.controls.get(program)?;
        let keys = match side {
            None => &choices.keys,
            Some(Side::Left) => &choices.left,
            Some(Side::Right) => &choices.right,
        };
        find(keys, control).map(|name| name.0)
    }

    pub fn set_key(&mut self, program: &str, side: Option<Side>, control: &Control, key: Key) {
        let choices = self.controls.entry(program.into()).or_default();
        let (own, other) = match side {
            None => return choose(&mut choices.keys, control, KeyName(key)),
            Some(Side::Left) => (&mut choices.left, &mut choices.right),
            Some(Side::Right) => (&mut choices.right, &mut choices.left),
        };
        other.retain(|_, taken| taken.0 != key);
        choose(own, control, KeyName(key));
    }

    pub fn set_button(&mut self, program: &str, control: &Control, button: PadButton) {
        choose(&mut self.controls.entry(program.into()).or_default().pad, control, button);
    }

    /// The key that each of a pad's buttons presses.
    pub fn pad_keys(&self, program: &vhw::Program) -> [Option<Key>; 6] {
        let mut keys = std::array::from_fn(|button| program.pad_keys.get(button).copied());
        for control in program.controls {
            if let Some(button) =
                self.controls.get(program.name).and_then(|it| find(&it.pad, control))
            {
                keys[button as usize] = Some(control.keys[0]);
            }
        }
        keys
    }

    /// Goes back to the program's own controls.
    pub fn forget_controls(&mut self, program: &str) {
        self.controls.remove(program);
    }

    pub fn note_address(&mut self, address: &str) {
        self.recent.retain(|earlier| earlier != address);
        self.recent.insert(0, address.into());
        self.recent.truncate(MOST_RECENT);
    }
}
