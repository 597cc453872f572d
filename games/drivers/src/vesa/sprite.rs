//! Pictures in the card's own pixel format.

use std::ops::Range;

use super::depth::{SOLID, weight};
use super::{Depth, Pixel};
use crate::bitmap::{Bitmap, with_opacity};
use crate::dac::{Rgb, blend};
use crate::picture::Rect;
use crate::text::Font;

#[derive(Clone, Debug)]
struct Row {
    /// From the first pixel that is not clear to the last.
    drawn: Range<usize>,
    solid: bool,
}

/// A picture made ready for a [`Stage`](super::Stage) of one depth, with 33 levels of opacity.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// A hash of the picture: two sprites with one identity look the same.
    pub(super) identity: u64,
    width: i32,
    pixels: Vec<Pixel>,
    weights: Vec<u8>,
    rows: Vec<Row>,
}

impl Sprite {
    /// A sprite. For a colour key, use [`Bitmap::keyed`] first.
    pub fn new(bitmap: &Bitmap, depth: Depth) -> Sprite {
        let source = bitmap.pixels().iter();
        let pixels = source.clone().map(|&[r, g, b, _]| depth.pack([r, g, b])).collect();
        let weights: Vec<u8> = source.clone().map(|pixel| weight(pixel[3])).collect();
        let rows = weights.chunks(bitmap.width().max(1) as usize).map(|row| {
            let end = row.iter().rposition(|&weight| weight != 0).map_or(0, |last| last + 1);
            let drawn = row.iter().position(|&weight| weight != 0).unwrap_or(0)..end;
            Row { solid: row[drawn.clone()].iter().all(|&weight| weight == SOLID), drawn }
        });
        let identity = source.fold(bitmap.width() as u64, |hash, &pixel| {
            let mixed = hash.rotate_left(23) ^ u64::from(u32::from_le_bytes(pixel));
            mixed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        });
        Sprite { identity, width: bitmap.width(), rows: rows.collect(), pixels, weights }
    }

    /// Its width.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Its height.
    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// Draws row `y`, from column `x` on, over `line`. Returns the part of `line` that it touched.
    pub(super) fn draw(
        &self,
        depth: Depth,
        (x, y): (usize, usize),
        opacity: u8,
        line: &mut [Pixel],
    ) -> Range<usize> {
        let Row { drawn, solid } = &self.rows[y];
        let (start, end) = (drawn.start.max(x), drawn.end.min(x + line.len()));
        if start >= end {
            return 0..0;
        }
        let source = y * self.width as usize + start..y * self.width as usize + end;
        let (line, pixels) = (&mut line[start - x..end - x], &self.pixels[source.clone()]);
        if *solid && opacity == SOLID {
            line.copy_from_slice(pixels);
        } else {
            for ((back, &front), &own) in line.iter_mut().zip(pixels).zip(&self.weights[source]) {
                let weight = u16::from(own) * u16::from(opacity) / u16::from(SOLID);
                *back = depth.mix(*back, front, weight as u8);
            }
        }
        start - x..end - x
    }
}

/// A proportional font from a sheet laid out as for [`Font::from_sheet`], on a clear ground.
/// [`Font::map`] tints its glyphs and makes them [`Sprite`]s.
pub fn font(sheet: &Bitmap, gap: i32) -> Font<Bitmap> {
    let (cells, widths) = (sheet.cells(16, 6), Font::from_sheet(&sheet.mask(), gap));
    Font::from_glyphs(widths.height(), gap, |character| {
        let cell = &cells[character as usize - ' ' as usize];
        let extent = cell.mask().extent();
        let glyph = cell.part(Rect::new(extent.x, 0, extent.width, cell.height()));
        (glyph, widths.width(character.encode_utf8(&mut [0; 4])))
    })
}

/// A font in each ink, from a sheet whose greys say how much of a pixel is covered. An ink is the
/// colours at the top of a letter and at its foot. The shadow lies `drop` pixels off.
pub fn inked<const N: usize>(
    sheet: &Bitmap,
    inks: [[Rgb; 2]; N],
    drop: i32,
    depth: Depth,
) -> [Font<Sprite>; N] {
    const SHADOW: Rgb = [6, 4, 18];
    let font = font(&sheet.map(|[cover, ..]| [0, 0, 0, cover]), drop);
    inks.map(|[top, foot]| {
        font.map(|glyph| {
            let height = glyph.height();
            let pixel = |x, y: i32| {
                let (face, shadow) = (glyph.get(x, y)[3], glyph.get(x - drop, y - drop)[3]);
                let ink = blend(top, foot, y.min(height) as u32, height.max(1) as u32);
                let cover = face.max(shadow);
                with_opacity(blend(SHADOW, ink, face.into(), cover.max(1).into()), cover)
            };
            Sprite::new(&Bitmap::from_fn(glyph.width() + drop, height + drop, pixel), depth)
        })
    })
}
