//! The pictures and fonts that belong to the game rather than to a skin.

use vhw::{Failure, Pc, RomFont};
use vhw_drivers::bitmap::{Bitmap, CLEAR, with_opacity};
use vhw_drivers::dac::Rgb;
use vhw_drivers::text::Font;
use vhw_drivers::vesa::{self, Sprite};
use vhw_shell::{Ink, Size};

use super::{DEPTH, Kit, sprite};
use crate::skin::Skin;

/// Each ink at the top of a letter and at its foot.
const INKS: [[Rgb; 2]; 4] = [
    [[255, 255, 255], [150, 160, 205]],
    [[255, 255, 200], [240, 150, 20]],
    [[170, 235, 255], [60, 140, 230]],
    [[255, 205, 190], [250, 60, 70]],
];
const SHADOW: Rgb = [6, 4, 18];

pub struct Art {
    pub title: Sprite,
    pub logo: Sprite,
    /// Bright places on the logo.
    pub logo_glints: Vec<(i32, i32)>,
    /// From the smallest to the largest.
    pub twinkles: Vec<Sprite>,
    pub stud: Sprite,
    large: [Font<Sprite>; INKS.len()],
    small: [Font<Sprite>; INKS.len()],
    /// Code page 437, from the video BIOS.
    pub rom_font: Vec<Sprite>,
    /// What the present skin supplies.
    pub kit: Kit,
}

impl Art {
    pub fn load(pc: &mut Pc, skin: &Skin) -> Result<Art, Failure> {
        let logo = Bitmap::load(pc, "LOGO.BMP")?.keyed([0; 3]);
        let places = (0..logo.height()).flat_map(|y| (0..logo.width()).map(move |x| (x, y)));
        Ok(Art {
            title: sprite(&Bitmap::load(pc, "TITLE.BMP")?),
            logo_glints: places.filter(|&(x, y)| logo.get(x, y)[2] > 215).collect(),
            logo: sprite(&logo),
            twinkles: [2, 3, 5, 7, 9, 12].map(twinkle).into(),
            stud: stud(),
            large: vesa::inked(&Bitmap::load(pc, "LARGE.BMP")?, INKS, 2, DEPTH),
            small: vesa::inked(&Bitmap::load(pc, "SMALL.BMP")?, INKS, 1, DEPTH),
            rom_font: (0..=255).map(rom_glyph).collect(),
            kit: Kit::new(skin),
        })
    }

    pub fn font(&self, size: Size, ink: Ink) -> &Font<Sprite> {
        ink.of(if size == Size::Small { &self.small } else { &self.large })
    }
}

fn rom_glyph(code: u8) -> Sprite {
    let rows = RomFont::Rows16.glyph(code);
    sprite(&Bitmap::from_fn(8, 16, |x, y| {
        if rows[y as usize] << x & 0x80 == 0 { CLEAR } else { [215, 220, 245, 255] }
    }))
}

/// A four-pointed star of light.
fn twinkle(reach: i32) -> Sprite {
    sprite(&Bitmap::from_fn(2 * reach + 1, 2 * reach + 1, |x, y| {
        let (across, down) = ((x - reach).abs(), (y - reach).abs());
        let (along, aside) = (across.max(down), across.min(down));
        let ray = 330 - 290 * along / reach - 170 * aside;
        let halo = 230 - 900 * (across * across + down * down) / (reach * reach);
        [255, 255, 240, ray.max(halo).clamp(0, 255) as u8]
    }))
}

/// The gold pyramid on a panel's corner.
fn stud() -> Sprite {
    sprite(&Bitmap::from_fn(15, 15, |x, y| match ((x - 7).abs() + (y - 7).abs(), x < 7, y < 7) {
        (8.., ..) => CLEAR,
        (7, ..) => with_opacity(SHADOW, 255),
        (_, true, true) => [255, 248, 190, 255],
        (_, false, true) => [248, 200, 70, 255],
        (_, true, false) => [210, 140, 30, 255],
        (_, false, false) => [140, 80, 16, 255],
    }))
}
