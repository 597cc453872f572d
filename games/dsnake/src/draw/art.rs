//! The pictures and fonts.

use vhw::{Failure, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Font;
use vhw_drivers::vesa::{self, SCREEN, Sprite};
use vhw_shell::{Ink, Size};

use super::serpent::{self, Serpent};
use super::{DEPTH, sprite};
use crate::rules::{Kind, Mode, Power, Spell, Ware};

const SHEET_COLUMNS: usize = 12;

/// Each ink at the top of a letter and at its foot.
const INKS: [[Rgb; 2]; 4] = [
    [[255, 255, 255], [200, 215, 200]],
    [[255, 255, 190], [250, 160, 20]],
    [[200, 255, 140], [90, 200, 80]],
    [[255, 200, 190], [255, 70, 90]],
];

/// The last row of `ITEMS.BMP`, and two pictures from the row above.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Candy = -11,
    Poison = -10,
    Antidote = 0,
    Guard,
    Diet,
    Doubler,
    Tripler,
    Multiplier,
    Dynamite,
    Bomb,
    Reverse,
    Shield,
    Gold,
    Life,
}

impl From<Spell> for Icon {
    fn from(spell: Spell) -> Icon {
        match spell {
            Spell::Antidote => Icon::Antidote,
            Spell::Guard => Icon::Guard,
            Spell::Poison => Icon::Poison,
            Spell::Diet => Icon::Diet,
            Spell::Doubler => Icon::Doubler,
            Spell::Tripler => Icon::Tripler,
        }
    }
}

impl From<Power> for Icon {
    fn from(power: Power) -> Icon {
        match power {
            Power::Antidote => Icon::Antidote,
            Power::Candy => Icon::Candy,
            Power::Diet => Icon::Diet,
            Power::Doubler => Icon::Doubler,
            Power::Dynamite => Icon::Dynamite,
            Power::Reverse => Icon::Reverse,
            Power::Shield => Icon::Shield,
            Power::Tripler => Icon::Tripler,
            Power::Gold => Icon::Gold,
            Power::Life => Icon::Life,
        }
    }
}

impl From<Ware> for Icon {
    fn from(ware: Ware) -> Icon {
        match ware {
            Ware::Shield => Icon::Shield,
            Ware::Antidote => Icon::Antidote,
            Ware::Diet => Icon::Diet,
            Ware::Multiplier => Icon::Multiplier,
            Ware::Reverse => Icon::Reverse,
            Ware::Bomb => Icon::Bomb,
            Ware::Life => Icon::Life,
        }
    }
}

pub struct Art {
    pub title: Sprite,
    arenas: Vec<Sprite>,
    items: Vec<Sprite>,
    rocks: Vec<Sprite>,
    /// A panel's frame, in three rows of three.
    pub frame: Vec<Sprite>,
    pub blast: Vec<Sprite>,
    pub puff: Vec<Sprite>,
    pub sparkle: Vec<Sprite>,
    pub(super) serpent: Serpent,
    fonts: Vec<[Font<Sprite>; INKS.len()]>,
}

fn load(pc: &mut Pc, name: &str, width: i32, height: i32) -> Result<Bitmap, Failure> {
    Ok(vhw_shell::art::bitmap(pc, name, (width, height))?)
}

/// The square cells of a sheet.
fn sheet(
    pc: &mut Pc,
    name: &str,
    side: i32,
    columns: i32,
    rows: i32,
) -> Result<Vec<Bitmap>, Failure> {
    Ok(load(pc, name, side * columns, side * rows)?.cells(columns, rows))
}

/// What the editor draws at half the size: an arena's ground, a head, the skin, and three rocks.
pub fn models(pc: &mut Pc) -> Result<Vec<Bitmap>, Failure> {
    let ground =
        load(pc, "LAWN.BMP", SCREEN.width, SCREEN.height)?.part(Rect::new(0, 70, 640, 400));
    let head = sheet(pc, "HEADS.BMP", 44, serpent::ANGLES, 4)?.swap_remove(0);
    let skin = load(pc, "SKIN.BMP", serpent::SKIN, serpent::SKIN)?;
    Ok([vec![ground, head, skin], sheet(pc, "ROCKS.BMP", 32, 3, 1)?].concat())
}

impl Art {
    pub fn load(pc: &mut Pc) -> Result<Art, Failure> {
        let sprites = |cells: &[Bitmap]| cells.iter().map(sprite).collect::<Vec<_>>();
        let mut backdrop =
            |name: &str| load(pc, name, SCREEN.width, SCREEN.height).map(|bitmap| sprite(&bitmap));
        let title = backdrop("TITLE.BMP")?;
        let arenas = ["LAWN.BMP", "CANYON.BMP", "JUNGLE.BMP", "TEMPLE.BMP"].map(backdrop);
        let fonts = [("SMALL.BMP", 14, 1), ("LARGE.BMP", 20, 2), ("HUGE.BMP", 35, 3)].map(
            |(name, side, drop)| {
                load(pc, name, 16 * side, 6 * side)
                    .map(|sheet| vesa::inked(&sheet, INKS, drop, DEPTH))
            },
        );
        let effects = sheet(pc, "EFFECTS.BMP", 48, 12, 3)?;
        Ok(Art {
            title,
            arenas: arenas.into_iter().collect::<Result<_, _>>()?,
            items: sprites(&sheet(pc, "ITEMS.BMP", 32, SHEET_COLUMNS as i32, 7)?),
            rocks: sprites(&sheet(pc, "ROCKS.BMP", 32, 3, 1)?),
            frame: sprites(&sheet(pc, "FRAME.BMP", 20, 3, 3)?),
            blast: sprites(&effects[..12]),
            puff: sprites(&effects[12..24]),
            sparkle: sprites(&effects[24..]),
            serpent: Serpent::new(
                load(pc, "SKIN.BMP", serpent::SKIN, serpent::SKIN)?,
                sheet(pc, "HEADS.BMP", 44, serpent::ANGLES, 4)?,
            ),
            fonts: fonts.into_iter().collect::<Result<_, _>>()?,
        })
    }

    pub fn font(&self, size: Size, ink: Ink) -> &Font<Sprite> {
        ink.of(&self.fonts[size as usize])
    }

    /// A mode's ground, border and empty panel.
    pub fn arena(&self, mode: Mode) -> &Sprite {
        &self.arenas[mode as usize]
    }

    pub fn icon(&self, icon: Icon) -> &Sprite {
        &self.items[(6 * SHEET_COLUMNS as i32 + icon as i32) as usize]
    }

    /// `look` picks diet food, a frog's pose, a generator's frame or a wall's pattern.
    pub fn item(&self, kind: Kind, look: usize) -> &Sprite {
        let (row, column) = match kind {
            Kind::Food(number) => (look % 2, usize::from(number) - 1),
            Kind::Stone(number) => (2, usize::from(number) - 1),
            Kind::Megafood(number) => (3, usize::from(number) - 15),
            Kind::Frog { facing, .. } => (4, 3 * facing as usize + look % 3),
            Kind::Gift => (5, 0),
            Kind::Candy => (5, 1),
            Kind::RedMushroom => (5, 2),
            Kind::BlueMushroom => (5, 3),
            Kind::Generator => (5, 4 + look % 4),
            Kind::BlueWall => (5, 8 + look % 2),
            Kind::GreyWall => (5, 10 + look % 2),
            Kind::Rock => return &self.rocks[look % self.rocks.len()],
        };
        &self.items[row * SHEET_COLUMNS + column]
    }
}
