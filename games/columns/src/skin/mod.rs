//! Skins: a `.SKN` file in `SKINS`, and the pictures and music that it names.

mod folder;
mod script;
mod works;

use vhw::text::TextError;
use vhw::{Failure, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::SCREEN;
use vhw_music::{Effect, Song};

use crate::rules::{FRAMES_PER_SECOND, HEIGHT, WIDTH};
use folder::Folder;
pub use script::{Layout, Point, Script};
pub use works::WORKS;

/// The skin that the game starts with, and falls back on.
pub const DEFAULT: &str = "DEFAULT";
/// The side of a jewel.
pub const GEM: i32 = 32;
/// The side of a letter.
pub const GLYPH: i32 = 14;
pub const FIELD_SIZE: Point = (WIDTH as i32 * GEM, HEIGHT as i32 * GEM);
pub const SNAPSHOT_SIZE: Point = (384, 288);
const FONT_SIZE: Point = (378, 65);
const FONT_PITCH: Point = (26, 16);
const GLYPHS_A_ROW: i32 = 15;
/// Six jewels, and the three parts of the magic column.
const SHEET_COLUMNS: i32 = 9;
const TRANSPARENT: Rgb = [0; 3];

/// The timing of the match animation.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    frames: u32,
    microseconds: u32,
}

impl Animation {
    /// The frame to show after some ticks, until it is over.
    pub fn frame(self, ticks: u32) -> Option<usize> {
        let frame =
            u64::from(ticks) * 1_000_000 / u64::from(FRAMES_PER_SECOND * self.microseconds.max(1));
        (frame < self.frames.into()).then_some(frame as usize)
    }

    /// How long it lasts.
    pub fn ticks(self) -> u32 {
        (u64::from(self.frames * FRAMES_PER_SECOND) * u64::from(self.microseconds))
            .div_ceil(1_000_000) as u32
    }
}

/// A skin whose every file has been read and found fit.
pub struct Skin {
    pub script: Script,
    folder: Folder,
    font: Bitmap,
    sheet: Bitmap,
    /// The first background stands in for one that the skin lacks.
    snapshot: Bitmap,
    pub game_over_picture: Bitmap,
    pub music: Option<Song>,
    pub game_over_music: Option<Song>,
    /// Bump, rotate, match and level up.
    pub effects: [Effect; 4],
    /// What is wrong with its sound, without which it can still be played.
    pub warnings: Vec<TextError>,
}

/// The names of the skins, the default first.
pub fn names(pc: &mut Pc) -> Vec<String> {
    let files = pc.list_files("SKINS");
    let mut names: Vec<String> =
        files.iter().filter_map(|file| file.strip_suffix(".SKN")).map(String::from).collect();
    names.sort_by_key(|name| name != DEFAULT);
    names
}

fn built_in_script(pc: &Pc) -> Result<Script, Failure> {
    let file = Folder::new(DEFAULT).script_name();
    Ok(Script::parse(&file, pc.read_embedded_file(&file)?, Script::default())?.inherited())
}

impl Skin {
    /// Reads `SKINS\NAME.SKN`.
    pub fn load(pc: &mut Pc, name: &str) -> Result<Skin, Failure> {
        let listed =
            names(pc).into_iter().find(|listed| listed.to_uppercase() == name.to_uppercase());
        let folder = Folder::new(listed.as_deref().unwrap_or(name));
        let file = folder.script_name();
        let script = Script::parse(&file, &pc.read_file(&file)?, built_in_script(pc)?)?;
        Ok(Skin::from_script(pc, folder, script)?)
    }

    /// The default skin as it was shipped, whatever has been done to its files.
    pub fn built_in(pc: &mut Pc) -> Result<Skin, Failure> {
        let script = built_in_script(pc)?;
        Ok(Skin::from_script(pc, Folder::new(DEFAULT), script)?)
    }

    fn from_script(pc: &mut Pc, folder: Folder, script: Script) -> Result<Skin, TextError> {
        let font = folder.picture(pc, &script.font, "a font", FONT_SIZE)?;
        let what = format!("a sheet of gems with GemFrames {}", script.frames);
        let least = (SHEET_COLUMNS * GEM, script.frames * GEM);
        let sheet = folder
            .picture(pc, &script.gems, &what, least)
            .map_err(|fault| folder.fault(script.gems.line.or(script.frames_line), fault.cause))?;
        let mut snapshot = Bitmap::default();
        for (file, _) in script.backgrounds.iter().rev() {
            snapshot = folder.background(pc, file)?;
        }
        if let Some(file) = &script.snapshot {
            snapshot = folder.picture(pc, file, "a snapshot", SNAPSHOT_SIZE)?;
        }
        let game_over_picture = folder.picture(pc, &script.game_over_picture, "it", (1, 1))?;

        let mut warnings = Vec::new();
        let [music, game_over_music] = [&script.music, &script.game_over_music]
            .map(|file| folder.song(pc, file).map_err(|error| warnings.push(error)).ok());
        let effects = script.effects.map(|number| {
            let sample = (number as usize).saturating_sub(1);
            let effect = music.as_ref().and_then(|music| music.effect(sample));
            if effect.is_none() && music.is_some() && sample > 0 {
                let file = &script.music.name;
                let cause = format!("MusicSFX {number} is sample {sample}, which {file} lacks");
                warnings.push(folder.fault(script.effects_line.or(script.music.line), cause));
            }
            effect.unwrap_or_default()
        });
        let crop = |picture: Bitmap, width: i32, height: i32| {
            picture.part(Rect::new(0, 0, width.min(picture.width()), height.min(picture.height())))
        };
        Ok(Skin {
            font: crop(font, FONT_SIZE.0, FONT_SIZE.1).keyed(TRANSPARENT),
            sheet: crop(sheet, least.0, least.1 + GEM).keyed(TRANSPARENT),
            snapshot,
            game_over_picture: crop(game_over_picture, SCREEN.width, SCREEN.height),
            script,
            folder,
            music,
            game_over_music,
            effects,
            warnings,
        })
    }

    /// Its file's name, without the folder and the extension.
    pub fn name(&self) -> &str {
        &self.folder.name
    }

    /// The background that is `turn`th in line, and its border colour. It is read again each
    /// time, as a skin may have too many to keep.
    pub fn background(&self, pc: &mut Pc, turn: u32) -> Result<(Bitmap, Rgb), TextError> {
        let all = &self.script.backgrounds;
        let (file, border) = &all[turn as usize % all.len()];
        Ok((self.folder.background(pc, file)?, *border))
    }

    /// Its picture for the chooser.
    pub fn snapshot(&self) -> Bitmap {
        shrunk(&self.snapshot, SNAPSHOT_SIZE)
    }

    /// A character of its font. Lower case gives capitals, and what it lacks is blank.
    pub fn glyph(&self, character: char) -> Bitmap {
        let character @ '!'..='Z' = character.to_ascii_uppercase() else {
            return Bitmap::default();
        };
        let index = character as i32 - '!' as i32;
        let (x, y) = (index % GLYPHS_A_ROW * FONT_PITCH.0, index / GLYPHS_A_ROW * FONT_PITCH.1);
        self.font.part(Rect::new(x, y, GLYPH, GLYPH))
    }

    /// Each jewel at rest, and the frames of its match animation.
    pub fn gems(&self) -> impl Iterator<Item = (Bitmap, Vec<Bitmap>)> {
        let frames = self.script.frames;
        let first = i32::from(self.sheet.height() >= (frames + 1) * GEM);
        let cell = |x, y| self.sheet.part(Rect::new(x * GEM, y * GEM, GEM, GEM));
        (0..SHEET_COLUMNS)
            .map(move |x| (cell(x, 0), (first..first + frames).map(|y| cell(x, y)).collect()))
    }

    pub fn animation(&self) -> Animation {
        Animation { frames: self.script.frames as u32, microseconds: self.script.delay }
    }
}

/// A picture made smaller, each pixel the mean of four samples.
fn shrunk(picture: &Bitmap, (width, height): Point) -> Bitmap {
    Bitmap::from_fn(width, height, |x, y| {
        let samples = [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(right, down)| {
            let across = (4 * x + right) * picture.width() / (4 * width);
            picture.get(across, (4 * y + down) * picture.height() / (4 * height))
        });
        [0, 1, 2, 3]
            .map(|part| (samples.iter().map(|it| u32::from(it[part])).sum::<u32>() / 4) as u8)
    })
}

#[cfg(test)]
mod tests;
