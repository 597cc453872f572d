//! The pictures and fonts, read from their files.

use std::collections::BTreeMap;
use std::ops::Range;

use vhw::Pc;
use vhw_drivers::dac::Palette;
use vhw_drivers::modex::{SCREEN, Sprite};
use vhw_drivers::pcx::Pcx;
use vhw_drivers::picture::{Picture, PictureError};
use vhw_drivers::text::Font;
use vhw_shell::art::{self, Painted};
use vhw_shell::{Ink, Point, Size};

use super::Life;
use crate::levels::Level;

pub const TITLE: &str = "TITLE.PCX";
pub const NOTICE: &str = "NOTICE.PCX";
pub const ENDING: &str = "ENDING.PCX";
pub const VERSUS: &str = "VERSUS.PCX";

/// The last entry that is the same in every palette.
pub const STEADY: u8 = 167;
/// The entries of every palette that only the launcher uses.
pub const LAUNCHER_COLOURS: Range<usize> = 26..50;
/// A font's sheet has its outline in colour 1, and then this many shades.
const SHADES: u8 = 6;

/// The cells of `BANNERS.PCX`.
#[derive(Clone, Copy)]
pub enum Banner {
    Clear,
    Win,
    Lose,
    Paused,
    Ready,
}

/// The cells of `MASCOT.PCX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Watching,
    Blinking,
    Pushing,
    Pulling,
    Puffing,
    Worried,
    Cheering,
    Beaten,
}

/// A whole screen, and the palette that goes with it.
pub struct Backdrop {
    pub picture: Picture,
    pub palette: Palette,
    /// None in one that the player has made or replaced.
    pub life: Option<Life>,
}

impl Backdrop {
    pub fn load(pc: &mut Pc, name: &str) -> Result<Backdrop, PictureError> {
        let (picture, palette) =
            Painted::load(pc, name, NOTICE, Some((SCREEN.width, SCREEN.height)))?
                .screen(STEADY + 1, LAUNCHER_COLOURS);
        let shipped = pc.read_embedded_file(name).ok().and_then(|file| Pcx::decode(file).ok());
        let is_shipped = matches!(shipped, Some(Pcx::Indexed(it, _)) if it == picture);
        Ok(Backdrop { picture, palette, life: Life::of(name).filter(|_| is_shipped) })
    }
}

/// Everything that the game draws. `docs/bub.md` describes the sheets.
pub struct Art {
    /// The eight colours, and stone.
    pub balls: Vec<Sprite>,
    pub minis: Vec<Sprite>,
    /// For each colour, [`Art::BURST_FRAMES`].
    pub bursts: Vec<Sprite>,
    pub twinkles: Vec<Sprite>,
    pub air_bubbles: Vec<Sprite>,
    pub guide_dot: Sprite,
    pub white_dot: Sprite,
    /// One for each [`Art::AIMER_STEP`] half degrees, from the left.
    pub aimers: Vec<Sprite>,
    pub mount: Sprite,
    pub press: Sprite,
    pub rods: Sprite,
    pub poses: Vec<Sprite>,
    /// The mascot, and then his crank, at each quarter of a turn.
    pub cranking: Vec<Sprite>,
    /// His small brother, waiting and throwing.
    pub loader: Vec<Sprite>,
    /// The other player's octopus: calm, blinking and worried.
    pub rival: Vec<Sprite>,
    /// The mascot at twice the size, glad and sorry.
    pub moods: Vec<Sprite>,
    /// Two frames for each world.
    pub creatures: Vec<Sprite>,
    pub bolt: Sprite,
    pub banners: Vec<Sprite>,
    pub backdrops: BTreeMap<String, Backdrop>,
    small: [Font<Sprite>; 4],
    large: [Font<Sprite>; 4],
}

/// The pictures on a sheet, given the size of one and their number across and down.
pub fn cells(
    pc: &mut Pc,
    name: &str,
    cell: Point,
    grid: Point,
) -> Result<Vec<Picture>, PictureError> {
    let sheet = Painted::load(pc, name, name, Some((cell.0 * grid.0, cell.1 * grid.1)))?;
    Ok(sheet.sprites(STEADY).cells(grid.0, grid.1))
}

fn sheet(
    pc: &mut Pc,
    name: &str,
    cell: (i32, i32),
    grid: (i32, i32),
) -> Result<Vec<Sprite>, PictureError> {
    Ok(cells(pc, name, cell, grid)?.iter().map(Sprite::new).collect())
}

/// The font in each ink, whose ramps follow colour 1 in the palette.
fn inks(pc: &mut Pc, name: &str) -> Result<[Font<Sprite>; 4], PictureError> {
    let font = art::font(pc, name, 1 + SHADES, -1)?;
    Ok([0, 1, 2, 3].map(|ink: u8| {
        let inked = |shade: u8| if shade == 1 { shade } else { shade.wrapping_add(ink * SHADES) };
        font.map(|glyph| Sprite::new(&glyph.recoloured(inked)))
    }))
}

impl Art {
    pub const STONE: usize = 8;
    pub const BURST_FRAMES: usize = 6;
    pub const AIMER_STEP: i32 = 3;

    /// Reads the sprites, the fonts, and the backdrops of the game's own screens and of `levels`.
    pub fn load(pc: &mut Pc, levels: &[Level]) -> Result<Art, PictureError> {
        const WHITE: u8 = 1 + SHADES;
        let mut backdrops = BTreeMap::new();
        for name in
            levels.iter().map(|level| &*level.backdrop).chain([TITLE, NOTICE, VERSUS, ENDING])
        {
            if !backdrops.contains_key(name) {
                backdrops.insert(name.to_owned(), Backdrop::load(pc, name)?);
            }
        }
        let mut sparks = sheet(pc, "SPARKS.PCX", (12, 12), (8, 1))?;
        let mut roof = sheet(pc, "ROOF.PCX", (128, 14), (1, 2))?;
        Ok(Art {
            balls: sheet(pc, "BALLS.PCX", (16, 16), (9, 1))?,
            minis: sheet(pc, "MINI.PCX", (8, 8), (9, 1))?,
            bursts: sheet(pc, "BURST.PCX", (28, 28), (Art::BURST_FRAMES as i32, 8))?,
            guide_dot: sparks.remove(7),
            air_bubbles: sparks.split_off(4),
            twinkles: sparks,
            white_dot: Sprite::new(&Picture::from_fn(2, 2, |_, _| WHITE)),
            aimers: sheet(pc, "AIMER.PCX", (80, 60), (10, 12))?,
            mount: sheet(pc, "MOUNT.PCX", (112, 40), (1, 1))?.remove(0),
            rods: roof.remove(1),
            press: roof.remove(0),
            poses: sheet(pc, "MASCOT.PCX", (32, 36), (8, 1))?,
            cranking: sheet(pc, "CRANK.PCX", (32, 36), (4, 2))?,
            loader: sheet(pc, "LOADER.PCX", (21, 24), (2, 1))?,
            rival: sheet(pc, "RIVAL.PCX", (28, 22), (3, 1))?,
            moods: sheet(pc, "MOODS.PCX", (64, 72), (2, 1))?,
            creatures: sheet(pc, "LIFE.PCX", (20, 13), (2, 5))?,
            bolt: sheet(pc, "BOLT.PCX", (56, 124), (1, 1))?.remove(0),
            banners: sheet(pc, "BANNERS.PCX", (120, 32), (1, 5))?,
            backdrops,
            small: inks(pc, "SMALL.PCX")?,
            large: inks(pc, "LARGE.PCX")?,
        })
    }

    pub fn font(&self, size: Size, ink: Ink) -> &Font<Sprite> {
        ink.of(if size == Size::Small { &self.small } else { &self.large })
    }
}
