//! QuickBASIC's sprites, packs and screens, which hold palette entries rather than colours.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use vhw_drivers::bitmap::{Bitmap, with_opacity};
use vhw_drivers::bsave;
use vhw_drivers::dac::{self, Palette, Rgb};
use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Picture;

/// A Johnny Raider background has this many colours of its own. The rest of the palette is fixed.
const OWN_COLOURS: u8 = 75;
pub const EXTENSIONS: [&str; 7] = ["bin", "bsv", "put", "spr", "clp", "img", "pak"];

pub fn is_named_by(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// The colours that Johnny Raider's sprites are drawn in.
pub fn fixed_palette() -> Palette {
    let file = vhw_data::RAIDER.iter().find(|file| file.0 == "SYSTEM/RAIDER.PAL");
    let colours = file.and_then(|file| bsave::palette(file.1).ok()).expect("Raider's palette");
    std::array::from_fn(|entry| colours[entry])
}

/// A palette file. If it is short, Johnny Raider's fixed colours follow its own.
pub fn palette(path: &Path) -> Result<Palette> {
    let colours = bsave::palette(&super::read(path)?)
        .map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
    let mut palette = fixed_palette();
    palette[..colours.len()].copy_from_slice(&colours);
    Ok(palette)
}

/// What a `BSAVE` file holds.
pub enum Contents {
    Screen(Picture),
    Sprites(Vec<Picture>),
}

impl Contents {
    pub fn decode(name: &str, file: &[u8]) -> Result<Contents> {
        let contents = match bsave::is_screen(file) {
            true => bsave::screen(file).map(Contents::Screen),
            false => bsave::sprites(file).map(Contents::Sprites),
        };
        contents.map_err(|cause| anyhow!("{name}: {cause}"))
    }

    /// In colour. A pack's frames lie side by side in equal cells, in as few rows as will do.
    pub fn coloured(&self, palette: &Palette) -> Result<Bitmap> {
        let (frames, zero) = match self {
            Contents::Screen(picture) => (std::slice::from_ref(picture), 255),
            Contents::Sprites(frames) => (&frames[..], 0),
        };
        let (width, height) =
            frames.iter().fold((1, 1), |(w, h), f| (f.width().max(w), f.height().max(h)));
        let columns = (frames.len() as i32).min(Picture::MAX_SIDE / width);
        let rows = (frames.len() as i32 + columns - 1) / columns;
        ensure!(rows * height <= Picture::MAX_SIDE, "its frames do not fit one picture");
        Ok(Bitmap::from_fn(columns * width, rows * height, |x, y| {
            let frame = frames.get((y / height * columns + x / width) as usize);
            let entry = frame.map_or(0, |frame| frame.get(x % width, y % height));
            with_opacity(palette[usize::from(entry)], if entry == 0 { zero } else { 255 })
        }))
    }
}

/// The nearest colour that the DAC's six bits can show.
fn on_the_dac([red, green, blue, _]: [u8; 4]) -> Rgb {
    [red, green, blue].map(|part| part & 0xFC | part >> 6)
}

fn indexed(picture: &Bitmap, mut entry: impl FnMut([u8; 4]) -> u8) -> Picture {
    let mut known = BTreeMap::new();
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let pixel = picture.get(x, y);
        *known.entry(pixel).or_insert_with(|| entry(pixel))
    })
}

/// A picture as sprites, cut into frames of one size if that is given. Clear pixels become colour
/// 0, and in a picture that has none, so do those of that colour.
pub fn sprites(
    picture: &Bitmap,
    frame: Option<(i32, i32)>,
    palette: Option<&Palette>,
) -> Result<Vec<Picture>> {
    let (whole, fixed) = ((picture.width(), picture.height()), fixed_palette());
    let (width, height) = frame.unwrap_or(whole);
    ensure!(
        whole.0 % width == 0 && whole.1 % height == 0,
        "it is {}x{}, which does not divide into frames of {width}x{height}",
        whole.0,
        whole.1
    );
    let size = (4 + width * height) as usize * (whole.0 / width * (whole.1 / height)) as usize;
    ensure!(
        size <= bsave::MAX_LENGTH,
        "it would take {size} bytes, and BSAVE holds {}",
        bsave::MAX_LENGTH
    );
    let (palette, first) = palette.map_or((&fixed, OWN_COLOURS), |palette| (palette, 1));
    let keyed = picture.pixels().iter().all(|pixel| pixel[3] == 255);
    let sheet = indexed(picture, |pixel| {
        match pixel[3] < 128 || keyed && on_the_dac(pixel) == palette[0] {
            true => 0,
            false => dac::nearest(palette, first..=255, on_the_dac(pixel)),
        }
    });
    Ok(sheet.cells(whole.0 / width, whole.1 / height))
}

pub fn is_screen_sized(picture: &Bitmap) -> bool {
    (picture.width(), picture.height()) == (SCREEN.width, SCREEN.height)
}

/// A picture as a screen, with the palette given or else with one made for Johnny Raider.
pub fn screen(name: &str, picture: &Bitmap, palette: Option<&Palette>) -> (Picture, Palette) {
    let (palette, last) =
        palette.map_or_else(|| own_colours(name, picture), |&palette| (palette, 255));
    (indexed(picture, |pixel| dac::nearest(&palette, 0..=last, on_the_dac(pixel))), palette)
}

/// The fixed palette with a picture's colours at its start, and the last entry that they take.
fn own_colours(name: &str, picture: &Bitmap) -> (Palette, u8) {
    let distinct: BTreeSet<Rgb> = picture.pixels().iter().copied().map(on_the_dac).collect();
    let mut colours: Vec<Rgb> = distinct.into_iter().collect();
    if colours.len() > OWN_COLOURS.into() {
        eprintln!("{name}: its {} colours are reduced to {OWN_COLOURS}", colours.len());
        let solid = picture.map(|pixel| with_opacity(on_the_dac(pixel), 255));
        let chosen =
            color_quant::NeuQuant::new(1, OWN_COLOURS.into(), solid.pixels().as_flattened());
        colours = chosen.color_map_rgba().as_chunks().0.iter().copied().map(on_the_dac).collect();
    }
    let mut palette = fixed_palette();
    palette[..colours.len()].copy_from_slice(&colours);
    (palette, colours.len() as u8 - 1)
}

/// A size such as `32x32`.
pub fn frame_size(text: &str) -> Result<(i32, i32)> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=SCREEN.width).contains(side));
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    side(width).zip(side(height)).context("expected a size such as 32x32")
}
