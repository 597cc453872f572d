//! The pictures in `SYSTEM`, which every episode uses, and the fixed part of the palette.

use vhw::{Failure, Pc};
use vhw_drivers::bsave;
use vhw_drivers::dac::{self, Palette};
use vhw_drivers::mode13::Sprite;
use vhw_drivers::picture::Picture;
use vhw_drivers::text::Font;
use vhw_shell::{Ink, Size};

use crate::files::pictures::{Backdrop, read};
use crate::files::terrain::KEYS;

/// The first fixed colour: the near black of every outline.
pub const INK: u8 = 75;

/// Some of the ramps that follow [`INK`], each of ten shades from bright to dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    Grey = 0,
    Steel = 1,
    Sand = 2,
    Red = 5,
    Cyan = 9,
    Green = 11,
    Yellow = 12,
    Orange = 13,
    Gold = 15,
}

impl Ramp {
    pub const fn shade(self, shade: u8) -> u8 {
        INK + 1 + 10 * self as u8 + shade
    }
}

/// The ramp and the shades of each ink.
const INKS: [(Ramp, [u8; 6]); 5] = [
    (Ramp::Grey, [5, 4, 3, 2, 1, 0]),
    (Ramp::Yellow, [7, 6, 5, 4, 3, 1]),
    (Ramp::Green, [6, 5, 3, 2, 1, 0]),
    (Ramp::Red, [6, 5, 4, 3, 2, 1]),
    (Ramp::Sand, [7, 6, 4, 3, 2, 2]),
];

/// The frames of `HERO.BIN`, in which he faces right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Standing,
    Blinking,
    /// Four frames.
    Running(u32),
    Rising,
    Falling,
    Hurt,
    Cheering,
    Sitting,
    Lying,
    /// Two frames, which may be left out.
    Climbing(u32),
}

const HERO_FRAMES: usize = 12;
/// The frames of `PROPS.BIN`: the pellet, a heart, a coin, then four each of twinkle and puff.
const PROP_FRAMES: usize = 11;

pub struct Art {
    pub palette: Palette,
    pub title: Backdrop,
    pub notice: Backdrop,
    pub ending: Backdrop,
    pub night: Backdrop,
    /// Facing left, then right.
    hero: [Vec<Sprite>; 2],
    props: Vec<Sprite>,
    /// A key of each colour for the gauges, and two frames of a missile.
    tokens: Vec<Sprite>,
    small: [Font<Sprite>; 5],
    large: [Font<Sprite>; 5],
}

fn pack(pc: &mut Pc, name: &str, count: usize) -> Result<Vec<Picture>, String> {
    let file = format!("SYSTEM\\{name}.BIN");
    let frames = read(pc, &file, bsave::sprites)?;
    if frames.len() < count {
        return Err(format!("{file}: it has {} frames, and needs {count}", frames.len()));
    }
    Ok(frames)
}

/// A font in shades rather than colours: 1 is its outline, and 2 to 7 run from dark to bright.
fn font(pc: &mut Pc, name: &str) -> Result<Font, String> {
    Ok(Font::from_sheet(&pack(pc, name, 1)?[0], -1))
}

fn inks(pc: &mut Pc, name: &str) -> Result<[Font<Sprite>; 5], String> {
    let font = font(pc, name)?;
    Ok(INKS.map(|(ramp, shades)| {
        let inked = |shade: u8| match shade {
            2..8 => ramp.shade(shades[usize::from(shade) - 2]),
            _ => INK,
        };
        font.map(|glyph| Sprite::new(glyph.recoloured(inked)))
    }))
}

impl Art {
    pub fn load(pc: &mut Pc) -> Result<Art, Failure> {
        Art::read(pc).map_err(Failure::unusable)
    }

    fn read(pc: &mut Pc) -> Result<Art, String> {
        let mut palette = dac::BLACK;
        let colours = read(pc, "SYSTEM\\RAIDER.PAL", bsave::palette)?;
        palette[..colours.len()].copy_from_slice(&colours);
        let right = pack(pc, "HERO", HERO_FRAMES)?;
        let sprites = |frames: Vec<Picture>| frames.into_iter().map(Sprite::new).collect();
        Ok(Art {
            palette,
            title: Backdrop::load(pc, "SYSTEM\\TITLE.BIN")?,
            notice: Backdrop::load(pc, "SYSTEM\\NOTICE.BIN")?,
            ending: Backdrop::load(pc, "SYSTEM\\ENDING.BIN")?,
            night: Backdrop::load(pc, "SYSTEM\\NIGHT.BIN")?,
            hero: [sprites(right.iter().map(Picture::mirrored).collect()), sprites(right)],
            props: sprites(pack(pc, "PROPS", PROP_FRAMES)?),
            tokens: sprites(pack(pc, "TOKENS", KEYS + 2)?),
            small: inks(pc, "SMALL")?,
            large: inks(pc, "LARGE")?,
        })
    }

    /// `facing` is -1 for left, or 1.
    pub fn hero(&self, pose: Pose, facing: i32) -> &Sprite {
        let frame = match pose {
            Pose::Standing => 0,
            Pose::Blinking => 1,
            Pose::Running(step) => 2 + step as usize % 4,
            Pose::Rising => 6,
            Pose::Falling => 7,
            Pose::Hurt => 8,
            Pose::Cheering => 9,
            Pose::Sitting => 10,
            Pose::Lying => 11,
            Pose::Climbing(step) => 12 + step as usize % 2,
        };
        let frames = &self.hero[usize::from(facing > 0)];
        frames.get(frame).unwrap_or(&frames[0])
    }

    /// `colour` counts from 0.
    pub fn key(&self, colour: usize) -> &Sprite {
        &self.tokens[colour]
    }

    pub fn missile(&self, step: u32) -> &Sprite {
        &self.tokens[KEYS + step as usize % 2]
    }

    pub fn pellet(&self) -> &Sprite {
        &self.props[0]
    }

    pub fn heart(&self) -> &Sprite {
        &self.props[1]
    }

    pub fn coin(&self) -> &Sprite {
        &self.props[2]
    }

    /// Frames 0 to 3 of a glint of light.
    pub fn twinkle(&self, frame: u32) -> Option<&Sprite> {
        self.props[3..7].get(frame as usize)
    }

    /// Frames 0 to 3 of a puff of dust.
    pub fn puff(&self, frame: u32) -> Option<&Sprite> {
        self.props[7..PROP_FRAMES].get(frame as usize)
    }

    pub fn font(&self, size: Size, ink: Ink) -> &Font<Sprite> {
        ink.of(if size == Size::Small { &self.small } else { &self.large })
    }
}

/// For each colour, the nearest to it in shadow.
pub fn shadows(palette: &Palette) -> [u8; 256] {
    palette.map(|color| dac::nearest(palette, 0..=255, dac::blend([0; 3], color, 58, 100)))
}

/// For each colour, the nearest to it under water.
pub fn underwater(palette: &Palette) -> [u8; 256] {
    palette.map(|color| dac::nearest(palette, 0..=255, dac::blend(color, [8, 72, 136], 45, 100)))
}

/// For each colour, how it looks through the smoked glass of a panel.
pub fn smoked(palette: &Palette) -> [u8; 256] {
    palette.map(|[red, green, blue]| {
        match 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) {
            ..750 => INK,
            750..1750 => Ramp::Steel.shade(9),
            _ => Ramp::Steel.shade(8),
        }
    })
}
