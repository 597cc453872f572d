//! Pictures as paint programs save them: with the palette reordered or gone, or without opacity.
//! Each is made to look in the game as it does in the paint program.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use vhw::Pc;
use vhw_drivers::bitmap::{Bitmap, CLEAR, Rgba};
use vhw_drivers::dac::{self, Palette, Rgb};
use vhw_drivers::pcx::Pcx;
use vhw_drivers::picture::{Picture, PictureError};
use vhw_drivers::text::Font;

use crate::Point;

fn rgb([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

/// Refuses a picture that is not of the size wanted.
pub fn check_size(name: &str, found: Point, (width, height): Point) -> Result<(), PictureError> {
    let cause = format!("it is {}x{}, but must be {width}x{height}", found.0, found.1);
    if found == (width, height) { Ok(()) } else { Err(PictureError::Unusable(name.into(), cause)) }
}

/// Fills the entries of a palette from `first` on with the colours that a picture most needs.
pub fn extend(palette: &mut Palette, first: u8, picture: &Bitmap) {
    let distance = |a: Rgb, b: Rgb| {
        (0..3).map(|part| u64::from(a[part].abs_diff(b[part])).pow(2)).sum::<u64>()
    };
    let mut alike: BTreeMap<Rgb, (Rgb, u64)> = BTreeMap::new();
    for colour in picture.pixels().iter().filter(|pixel| pixel[3] >= 128).copied().map(rgb) {
        // The DAC has six bits.
        alike.entry(colour.map(|part| part >> 2)).or_insert((colour, 0)).1 += 1;
    }
    let mut needs: Vec<_> =
        alike.into_values().map(|(colour, count)| (u64::MAX, count, colour)).collect();
    for (entry, colour) in palette.iter_mut().enumerate().skip(1) {
        if entry >= first.into() {
            *colour = needs
                .iter()
                .max_by_key(|need| need.0.saturating_mul(need.1))
                .map_or([0; 3], |need| need.2);
        }
        needs.iter_mut().for_each(|need| need.0 = need.0.min(distance(need.2, *colour)));
    }
}

/// Each pixel as the nearest of the `entries` for its row, or as 0 if it is clear.
pub fn indexed(
    picture: &Bitmap,
    palette: &Palette,
    entries: impl Fn(i32) -> RangeInclusive<u8>,
) -> Picture {
    let mut known = BTreeMap::new();
    Picture::from_fn(picture.width(), picture.height(), |x, y| match picture.get(x, y) {
        [.., ..128] => 0,
        pixel => *known
            .entry((pixel, *entries(y).start()))
            .or_insert_with(|| dac::nearest(palette, entries(y), rgb(pixel))),
    })
}

/// A PCX file, and the shipped one whose palette the game expects of it.
pub struct Painted {
    file: Pcx,
    /// None if the file is that one.
    model: Option<(Picture, Palette)>,
}

impl Painted {
    /// Its model is the embedded file of its name or, if there is none, `other`.
    pub fn load(
        pc: &mut Pc,
        name: &str,
        other: &str,
        size: Option<Point>,
    ) -> Result<Painted, PictureError> {
        let (contents, shipped) =
            (pc.read_file(name)?, pc.read_embedded_file(name).or(pc.read_embedded_file(other))?);
        let file =
            Pcx::decode(&contents).map_err(|cause| PictureError::Unusable(name.into(), cause))?;
        let found = match &file {
            Pcx::Indexed(picture, _) => (picture.width(), picture.height()),
            other => (other.colours().width(), other.colours().height()),
        };
        check_size(name, found, size.unwrap_or(found))?;
        let model = match (contents != shipped).then(|| Pcx::decode(shipped)) {
            Some(Ok(Pcx::Indexed(picture, palette))) => Some((picture, *palette)),
            _ => None,
        };
        Ok(Painted { file, model })
    }

    /// The file's own entries and palette, if it has them and `suit` the model's palette. If not,
    /// its colours are matched to what `scheme` makes of that palette. Where a pixel still has the
    /// model's colour it keeps its entry, as several entries may be of one colour.
    fn fitted(
        self,
        suit: impl Fn(&Picture, &Palette, &Palette) -> bool,
        scheme: impl Fn(&Bitmap, &mut Palette) -> Picture,
    ) -> (Picture, Palette) {
        match (self.file, self.model) {
            (Pcx::Indexed(picture, own), model)
                if model.as_ref().is_none_or(|it| suit(&picture, &own, &it.1)) =>
            {
                (picture, *own)
            }
            (file, model) => {
                let (colours, (model, mut palette)) =
                    (file.colours(), model.unwrap_or((Picture::default(), dac::BLACK)));
                let nearest = scheme(&colours, &mut palette);
                let entry = |x, y| match (colours.get(x, y), model.get(x, y)) {
                    (pixel @ [.., 255], old) if rgb(pixel) == palette[usize::from(old)] => old,
                    _ => nearest.get(x, y),
                };
                (Picture::from_fn(colours.width(), colours.height(), entry), palette)
            }
        }
    }

    /// A sheet that is drawn in the game's palette, with the entries up to `last`.
    pub fn sprites(self, last: u8) -> Picture {
        let suit = |picture: &Picture, own: &Palette, model: &Palette| {
            picture
                .pixels()
                .iter()
                .map(|&entry| usize::from(entry))
                .all(|entry| own[entry] == model[entry])
        };
        self.fitted(suit, |colours, palette| indexed(colours, palette, |_| 0..=last)).0
    }

    /// A VGA screen. The entries before `first` are the game's, and it changes those that `flash`.
    pub fn screen(self, first: u8, flash: Range<usize>) -> (Picture, Palette) {
        let scheme = |colours: &Bitmap, palette: &mut Palette| {
            let known = BTreeSet::from(*palette);
            if !colours.pixels().iter().all(|&pixel| known.contains(&rgb(pixel))) {
                extend(palette, first, colours);
            }
            let mut steady = *palette;
            steady[flash.clone()].fill(palette[1]);
            indexed(colours, &steady, |_| 1..=255)
        };
        self.fitted(|_, own, model| mostly_agree(own, model, first.into()), scheme)
    }

    /// An EGA picture, of which each band of so many rows has the next sixteen entries to itself.
    pub fn bands(self, rows: i32) -> (Picture, Palette) {
        let first = |y: i32| (16 * (y / rows)) as u8;
        let suit = |picture: &Picture, own: &Palette, model: &Palette| {
            let count = usize::from(first(picture.height() - 1)) + 16;
            let used =
                BTreeSet::from_iter(picture.pixels().iter().map(|&entry| usize::from(entry)));
            let borrowed =
                used.iter().filter(|&&entry| model[..count].contains(&own[entry])).count();
            let in_bands =
                picture.runs().all(|(_, y, run)| run.iter().all(|entry| entry & 0xF0 == first(y)));
            let is_own_scheme = in_bands && 2 * borrowed < used.len();
            is_own_scheme || mostly_agree(own, model, count) && used.last() < Some(&count)
        };
        self.fitted(suit, |colours, palette| {
            indexed(colours, palette, |y| first(y)..=first(y) + 15)
        })
    }
}

/// Someone who changes a few of a palette's entries means it. A paint program changes most.
fn mostly_agree(one: &Palette, other: &Palette, count: usize) -> bool {
    2 * one.iter().zip(other).take(count).filter(|(one, other)| one == other).count() >= count
}

/// A font whose sheet has an outline in entry 1, and then shades up to `last`.
pub fn font(pc: &mut Pc, name: &str, last: u8, gap: i32) -> Result<Font, PictureError> {
    let sheet = Painted::load(pc, name, name, None)?.sprites(last);
    check_size(
        name,
        (sheet.width(), sheet.height()),
        (sheet.width().max(16) / 16 * 16, sheet.height().max(6) / 6 * 6),
    )?;
    Ok(Font::from_sheet(&sheet, gap))
}

/// A BMP file of one size. If it has lost the opacity that the shipped one has, a pixel that is
/// unchanged, or only laid on the colour that has replaced clear, gets its own back; that colour
/// is clear.
pub fn bitmap(pc: &mut Pc, name: &str, size: Point) -> Result<Bitmap, PictureError> {
    let contents = pc.read_file(name)?;
    let bitmap = Bitmap::from_bmp(name, &contents)?;
    check_size(name, (bitmap.width(), bitmap.height()), size)?;
    let shipped = pc.read_embedded_file(name).ok().filter(|&shipped| shipped != contents);
    let is_solid = || bitmap.pixels().iter().all(|pixel| pixel[3] == 255);
    let Some(model) = shipped.filter(|_| is_solid()).and_then(|it| Bitmap::from_bmp(name, it).ok())
    else {
        return Ok(bitmap);
    };
    let mut grounds: BTreeMap<Rgba, usize> = BTreeMap::new();
    for (pixel, _) in bitmap.pixels().iter().zip(model.pixels()).filter(|(_, old)| old[3] == 0) {
        *grounds.entry(*pixel).or_default() += 1;
    }
    let ground = grounds.into_iter().max_by_key(|ground| ground.1).map(|ground| rgb(ground.0));
    Ok(Bitmap::from_fn(size.0, size.1, |x, y| {
        let (new, old) = (rgb(bitmap.get(x, y)), model.get(x, y));
        let laid = dac::blend(ground.unwrap_or_default(), rgb(old), old[3].into(), 255);
        if new == rgb(old) || (0..3).all(|part| new[part].abs_diff(laid[part]) <= 1) {
            old
        } else if Some(new) == ground {
            CLEAR
        } else {
            bitmap.get(x, y)
        }
    }))
}
