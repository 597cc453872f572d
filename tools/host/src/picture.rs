//! A frame as tests get it, and as a PNG file.

use crate::outputs::Outputs;
use anyhow::{Result, ensure};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use std::path::Path;
use vhw::host::Raster;
use vhw_runner::image::Image;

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

impl Picture {
    /// The colour at a place, or `None` outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u32> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Writes it as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        Outputs::write_one(path.as_ref(), &png(&self.to_image())?)
    }

    pub(crate) fn of(Image { width, height, pixels }: Image) -> Picture {
        Picture { width, height, pixels }
    }

    fn to_image(&self) -> Image {
        Image { width: self.width, height: self.height, pixels: self.pixels.clone() }
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.to_image().fmt(f)
    }
}

impl From<&Raster> for Picture {
    fn from(raster: &Raster) -> Picture {
        Picture::of(raster.into())
    }
}

pub(crate) fn png(image: &Image) -> Result<Vec<u8>> {
    ensure!(!image.pixels.is_empty(), "no frame was drawn, so there is no picture to write");
    let mut file = Vec::new();
    let (width, height) = (image.width as u32, image.height as u32);
    PngEncoder::new(&mut file).write_image(&image.rgb(), width, height, ExtendedColorType::Rgb8)?;
    Ok(file)
}
