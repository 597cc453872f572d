//! Pictures on the host: saving them, setting them side by side, and comparing them.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use vhw::host::Raster;

/// A frame's pixels.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// `width * height` colours, as `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let hash = crate::hash::bytes(bytemuck::cast_slice(&self.pixels));
        write!(f, "Picture({}x{}, {hash:016x})", self.width, self.height)
    }
}

impl From<&Raster> for Picture {
    fn from(raster: &Raster) -> Picture {
        PictureRef::from(raster).to_picture()
    }
}

/// A picture's pixels where they already are, as in a machine's raster.
#[derive(Clone, Copy)]
pub(crate) struct PictureRef<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: &'a [u32],
}

impl<'a> From<&'a Raster> for PictureRef<'a> {
    fn from(raster: &'a Raster) -> PictureRef<'a> {
        PictureRef { width: raster.width, height: raster.height, pixels: &raster.pixels }
    }
}

impl<'a> From<&'a Picture> for PictureRef<'a> {
    fn from(picture: &'a Picture) -> PictureRef<'a> {
        PictureRef { width: picture.width, height: picture.height, pixels: &picture.pixels }
    }
}

impl PictureRef<'_> {
    pub fn size(self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn to_picture(self) -> Picture {
        Picture { width: self.width, height: self.height, pixels: self.pixels.to_vec() }
    }
}

/// The black columns between pictures that stand side by side.
const GAP: usize = 8;
const CHANGED: u32 = 0xFF00FF;

impl Picture {
    /// The colour at a place, or `None` outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u32> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Writes it as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, width, height) = (path.as_ref(), self.width as u32, self.height as u32);
        ensure!(
            !self.pixels.is_empty(),
            "no frame was drawn, so {} was not written",
            path.display()
        );
        image::save_buffer_with_format(
            path,
            &self.rgb(),
            width,
            height,
            image::ColorType::Rgb8,
            image::ImageFormat::Png,
        )
        .with_context(|| format!("cannot write {}", path.display()))
    }

    pub(crate) fn rgb(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8))
            .collect()
    }

    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        colour: impl Fn(usize, usize) -> u32,
    ) -> Picture {
        let pixels =
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| colour(x, y));
        Picture { width, height, pixels: pixels.collect() }
    }

    pub(crate) fn side_by_side(pictures: &[Picture]) -> Picture {
        let width =
            pictures.iter().map(|picture| picture.width + GAP).sum::<usize>().saturating_sub(GAP);
        let height = pictures.iter().map(|picture| picture.height).max().unwrap_or(0);
        let (mut pixels, mut left) = (vec![0; width * height], 0);
        for picture in pictures {
            for (y, row) in picture.pixels.chunks(picture.width.max(1)).enumerate() {
                pixels[y * width + left..][..row.len()].copy_from_slice(row);
            }
            left += picture.width + GAP;
        }
        Picture { width, height, pixels }
    }

    /// The places at which two pictures differ, or which only one of them has.
    pub(crate) fn changes(&self, other: &Picture) -> Vec<(usize, usize)> {
        let (width, height) = (self.width.max(other.width), self.height.max(other.height));
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        places.filter(|&(x, y)| self.pixel(x, y) != other.pixel(x, y)).collect()
    }

    /// Expected, actual, and a dim copy with the changed pixels in magenta.
    pub(crate) fn comparison(expected: &Picture, actual: &Picture) -> Picture {
        let (width, height) =
            (expected.width.max(actual.width), expected.height.max(actual.height));
        let difference = Picture::from_fn(width, height, |x, y| {
            match (expected.pixel(x, y), actual.pixel(x, y)) {
                (old, new) if old == new => old.unwrap_or(0) >> 2 & 0x3F3F3F,
                _ => CHANGED,
            }
        });
        Picture::side_by_side(&[expected.clone(), actual.clone(), difference])
    }
}

/// The top left and bottom right corners round some places.
pub(crate) fn bounds(places: &[(usize, usize)]) -> Option<[(usize, usize); 2]> {
    let (xs, ys) = (places.iter().map(|place| place.0), places.iter().map(|place| place.1));
    Some([(xs.clone().min()?, ys.clone().min()?), (xs.max()?, ys.max()?)])
}
