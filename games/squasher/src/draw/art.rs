//! The pictures and fonts.

use vhw::{Failure, Pc, RomFont};
use vhw_drivers::ega::{self, Page, Palette, SCREEN, Sprite};
use vhw_drivers::picture::Picture;
use vhw_drivers::text::Font;
use vhw_shell::art::{self, Painted};

use super::color::*;
use super::scenery::{HEIGHT, WIDTH};

const THEMES: usize = 5;

/// A picture that fills the screen.
pub struct Backdrop {
    picture: Picture,
    pub palette: Palette,
}

impl Backdrop {
    fn load(pc: &mut Pc, name: &str) -> Result<Backdrop, Failure> {
        let (picture, colors) = Painted::load(pc, name, name, Some((SCREEN.width, SCREEN.height)))?
            .bands(SCREEN.height);
        Ok(Backdrop { picture, palette: std::array::from_fn(|index| ega::nearest(colors[index])) })
    }

    /// Draws it on the hidden page.
    #[track_caller]
    pub fn draw(&self, pc: &mut Pc) {
        let pixels = self.picture.pixels();
        Page::HIDDEN.put(pc, SCREEN, |x, y| pixels[(y * SCREEN.width + x) as usize]);
    }
}

/// The look of a level.
pub struct Theme {
    pub wall: Picture,
    pub floor: Picture,
    pub palette: Palette,
}

pub struct Art {
    pub title: Backdrop,
    pub ending: Backdrop,
    themes: Vec<Theme>,
    /// The display alphabet.
    pub gold: Font<Sprite>,
    pub steel: Font<Sprite>,
    /// The ROM's 8x14 font.
    pub plain: Font<Sprite>,
    pub bright: Font<Sprite>,
    /// The ROM's 8x8 font.
    pub label: Font<Sprite>,
    pub small: Font<Sprite>,
}

impl Art {
    pub fn load(pc: &mut Pc) -> Result<Art, Failure> {
        // A row of the sheet is a theme, and has the file's next sixteen colours to itself.
        let (sheet, colors) =
            Painted::load(pc, "TILES.PCX", "", Some((2 * WIDTH, THEMES as i32 * HEIGHT)))?
                .bands(HEIGHT);
        let tiles = sheet.recoloured(|color| color % 16).cells(2, THEMES as i32);
        let theme = |row: usize| Theme {
            wall: tiles[2 * row].clone(),
            floor: tiles[2 * row + 1].clone(),
            palette: std::array::from_fn(|index| ega::nearest(colors[16 * row + index])),
        };
        // The sheet's colour 1 is an edge, which plain grounds do not need, and its shades follow.
        let display = art::font(pc, "LARGE.PCX", 7, 0)?;
        let inked = |inks: [u8; 7]| {
            let ink = |color: u8| inks[usize::from(color - 1).min(inks.len() - 1)];
            display.map(|glyph| Sprite::new(&glyph.recoloured(ink)))
        };
        let rom = |font, color| ega::rom_font(font, color).map(Sprite::new);
        Ok(Art {
            title: Backdrop::load(pc, "TITLE.PCX")?,
            ending: Backdrop::load(pc, "ENDING.PCX")?,
            themes: (0..THEMES).map(theme).collect(),
            gold: inked([0, 0, BROWN, ORANGE, ORANGE, YELLOW, WHITE]),
            steel: inked([0, 0, BLUE, BLUE, SKY, SKY, WHITE]),
            plain: rom(RomFont::Rows14, WHITE),
            bright: rom(RomFont::Rows14, YELLOW),
            label: rom(RomFont::Rows8, SKY),
            small: rom(RomFont::Rows8, WHITE),
        })
    }

    /// The theme of a level, counted from 1.
    pub fn theme(&self, level: u32) -> &Theme {
        &self.themes[(level as usize - 1) % THEMES]
    }
}
