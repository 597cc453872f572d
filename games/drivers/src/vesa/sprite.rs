//! Pictures in the card's own pixel format.

use std::ops::Range;

use twox_hash::XxHash3_64;
use wide::u16x8;

use super::depth::{LANES, SOLID, lanes, weight};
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
        let source = bitmap.pixels();
        let mut pixels = vec![[0; 2]; source.len() + LANES];
        let mut weights = vec![0; source.len() + LANES];
        for ((pixel, share), &[r, g, b, opacity]) in pixels.iter_mut().zip(&mut weights).zip(source)
        {
            (*pixel, *share) = (depth.pack([r, g, b]), weight(opacity));
        }
        let rows = weights[..source.len()].chunks(bitmap.width().max(1) as usize).map(|row| {
            let end = row.iter().rposition(|&weight| weight != 0).map_or(0, |last| last + 1);
            let drawn = row.iter().position(|&weight| weight != 0).unwrap_or(0)..end;
            Row { solid: row[drawn.clone()].iter().all(|&weight| weight == SOLID), drawn }
        });
        let identity = XxHash3_64::oneshot_with_seed(bitmap.width() as u64, source.as_flattened());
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

    /// Draws `columns` of row `y` at the start of `line`, which has [`LANES`] pixels to spare.
    /// Returns the part of `line` that it touched.
    #[inline]
    pub(super) fn draw(
        &self,
        depth: Depth,
        (columns, y): (Range<usize>, usize),
        opacity: u8,
        line: &mut [Pixel],
    ) -> Range<usize> {
        let Row { drawn, solid } = &self.rows[y];
        let (start, end) = (drawn.start.max(columns.start), drawn.end.min(columns.end));
        if start >= end {
            return 0..0;
        }
        let (first, length) = (y * self.width as usize + start, end - start);
        let line = &mut line[start - columns.start..];
        if *solid && opacity == SOLID {
            line[..length].copy_from_slice(&self.pixels[first..][..length]);
        } else {
            let (pixels, weights) = (&self.pixels[first..], &self.weights[first..]);
            let opacity = u16x8::splat(opacity.into());
            depth.mix(line, length, |at| {
                let own = u16x8::from(lanes(weights, at).map(u16::from));
                (lanes(pixels, at), (own * opacity) >> SOLID.ilog2())
            });
        }
        start - columns.start..end - columns.start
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
            let shade = |y: i32| blend(top, foot, y.min(height) as u32, height.max(1) as u32);
            let shades: Vec<Rgb> = (0..height + drop).map(shade).collect();
            let pixel = |x, y: i32| {
                let (face, shadow) = (glyph.get(x, y)[3], glyph.get(x - drop, y - drop)[3]);
                let (ink, cover) = (shades[y as usize], face.max(shadow));
                with_opacity(blend(SHADOW, ink, face.into(), cover.max(1).into()), cover)
            };
            Sprite::new(&Bitmap::from_fn(glyph.width() + drop, height + drop, pixel), depth)
        })
    })
}
