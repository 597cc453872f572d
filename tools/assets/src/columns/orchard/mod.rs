//! The second skin: fruit in a crate, on a farm.

mod farm;
mod fruit;
mod woodwork;

use super::fonts;
use super::skin::Skin;
use crate::art::{Color, Lettering, rgb};

const BARK: Color = rgb(0x30180C);

pub fn skin() -> Skin {
    let lettering = Lettering { slant: 0.14, ..Lettering::new(12.0, 2.8) };
    Skin {
        folder: "ORCHARD",
        backgrounds: farm::SEASONS.map(|it| (it.name, woodwork::around(farm::paint(&it)))).into(),
        gems: ("FRUIT", fruit::cells()),
        font: fonts::skin_sheet(lettering, &[(4.0, 0xFFFFFF), (13.0, 0xE8E0A8)], BARK),
        game_over: woodwork::game_over(),
        layout: [(40, 12), (282, 62), (372, 394), (372, 416), (372, 438)],
    }
}
