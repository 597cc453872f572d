//! The default skin: cut stones between marble pillars.

pub mod gems;
pub mod scenes;
pub mod temple;

use super::skin::Skin;
use super::{INK, fonts};
use crate::art::Lettering;

pub const GOLD_FACE: [(f32, u32); 3] = [(1.0, 0xFFFFE0), (6.0, 0xFFE070), (13.0, 0xF09820)];

pub fn skin() -> Skin {
    Skin {
        folder: "DEFAULT",
        backgrounds: scenes::ALL.map(|theme| (theme.name, temple::around(&theme))).into(),
        gems: ("GEMS", gems::cells()),
        font: fonts::skin_sheet(
            Lettering { stretch: 1.1, ..Lettering::new(12.0, 2.5) },
            &GOLD_FACE,
            INK,
        ),
        game_over: temple::game_over(),
        layout: [(224, 16), (118, 62), (472, 68), (472, 124), (472, 180)],
    }
}
