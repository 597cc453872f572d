//! True-colour pictures in the program's own memory, and BMP files.

use std::io::Cursor;

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::codecs::tga::TgaEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError};
use vhw::Pc;

use crate::dac::Rgb;
use crate::picture::{Picture, PictureError, Rect};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];
/// A pixel that leaves what is behind it.
pub const CLEAR: Rgba = [0; 4];

/// A colour with an opacity, from 0 (clear) to 255 (solid).
pub const fn with_opacity([red, green, blue]: Rgb, opacity: u8) -> Rgba {
    [red, green, blue, opacity]
}

/// A picture in true colour, with opacity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    width: i32,
    height: i32,
    pixels: Vec<Rgba>,
}

impl Bitmap {
    /// A picture with `pixel(x, y)` at each place.
    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Rgba) -> Bitmap {
        let (width, height) = (width.max(0), height.max(0));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Bitmap { width, height, pixels }
    }

    /// Reads a BMP file, as [`Bitmap::from_bmp`] does.
    pub fn load(pc: &mut Pc, name: &str) -> Result<Bitmap, PictureError> {
        Bitmap::from_bmp(name, &pc.read_file(name)?)
    }

    /// The picture in a Windows or OS/2 BMP file of 1 to 32 bits, plain or run-length coded, and
    /// up to [`Picture::MAX_SIDE`] a side. It is solid unless its header has an alpha mask.
    /// `name` is for messages.
    pub fn from_bmp(name: &str, file: &[u8]) -> Result<Bitmap, PictureError> {
        decode(file).map_err(|cause| PictureError::Unusable(name.into(), cause))
    }

    /// It as a 24-bit BMP file, without its opacity.
    pub fn to_bmp(&self) -> Vec<u8> {
        let parts: Vec<u8> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut file = Vec::new();
        BmpEncoder::new(&mut file)
            .encode(&parts, self.width as u32, self.height as u32, ExtendedColorType::Rgb8)
            .expect("the sides match the pixels, and memory takes every write");
        file
    }

    /// It as an uncompressed 24-bit TGA file, without its opacity.
    pub fn to_tga(&self) -> Vec<u8> {
        let rgb: Vec<u8> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let (width, height, mut file) = (self.width as u32, self.height as u32, Vec::new());
        // It fails only on a side of more than 65,535 pixels, which the format cannot hold.
        _ = TgaEncoder::new(&mut file).disable_rle().encode(
            &rgb,
            width,
            height,
            ExtendedColorType::Rgb8,
        );
        file
    }

    /// Its width.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Its height.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// All its pixels, in rows from the top.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// A pixel, or [`CLEAR`] outside the picture.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Rgba {
        let inside = x >= 0 && x < self.width && y >= 0 && y < self.height;
        if inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    /// A copy of a part of it.
    pub fn part(&self, area: Rect) -> Bitmap {
        Bitmap::from_fn(area.width, area.height, |x, y| self.get(area.x + x, area.y + y))
    }

    /// A sheet cut into `columns` by `rows` equal cells, in reading order.
    pub fn cells(&self, columns: i32, rows: i32) -> Vec<Bitmap> {
        let (width, height) = (self.width / columns.max(1), self.height / rows.max(1));
        let cell =
            |index| Rect::new(index % columns * width, index / columns * height, width, height);
        (0..columns * rows).map(|index| self.part(cell(index))).collect()
    }

    /// With every pixel changed.
    pub fn map(&self, change: impl Fn(Rgba) -> Rgba) -> Bitmap {
        Bitmap { pixels: self.pixels.iter().map(|&pixel| change(pixel)).collect(), ..*self }
    }

    /// With one colour made clear.
    pub fn keyed(&self, key: Rgb) -> Bitmap {
        self.map(|pixel| if pixel[..3] == key { CLEAR } else { pixel })
    }

    /// Its solid pixels as colour 1 and the rest as 0, to find an extent or a font's widths.
    pub fn mask(&self) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| u8::from(self.get(x, y)[3] != 0))
    }
}

fn decode(file: &[u8]) -> Result<Bitmap, String> {
    if !file.starts_with(b"BM") {
        return Err("it is not a BMP file".into());
    }
    let cause = |error| match error {
        ImageError::IoError(_) => "it is cut short".to_owned(),
        error => format!("it is damaged, or an unusual kind of BMP ({error})"),
    };
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(cause)?;
    let ((width, height), limit) = (decoder.dimensions(), Picture::MAX_SIDE);
    if width.max(height) > limit as u32 {
        return Err(format!("it is {width}x{height}, but a side may be at most {limit}"));
    }
    let mut pixels: Vec<Rgba> = match DynamicImage::from_decoder(decoder).map_err(cause)? {
        DynamicImage::ImageRgb8(solid) => {
            solid.as_chunks().0.iter().map(|&color| with_opacity(color, 255)).collect()
        }
        other => other.into_rgba8().as_chunks().0.to_vec(),
    };
    // Some programs declare an alpha mask and leave it empty.
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(Bitmap { width: width as i32, height: height as i32, pixels })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Bitmap {
        Bitmap::from_fn(5, 3, |x, y| [x as u8 * 50, y as u8 * 100, 7, 255])
    }

    #[test]
    fn a_written_file_has_its_rows_padded_and_upside_down_and_reads_back() {
        let file = sample().to_bmp();
        assert_eq!((file.len(), &file[54..57]), (54 + 3 * 16, &[7, 200, 0][..]));
        assert_eq!(Bitmap::from_bmp("A.BMP", &file), Ok(sample()));
    }

    #[test]
    fn a_short_or_huge_file_is_refused_by_name() {
        let mut file = sample().to_bmp();
        let refusal = |file: &[u8]| Bitmap::from_bmp("A.BMP", file).unwrap_err().to_string();
        assert_eq!(refusal(&file[..70]), "A.BMP: it is cut short");
        file[19] = 0x20;
        assert!(refusal(&file).contains("8197x3"));
    }

    #[test]
    fn no_damage_panics_the_reader() {
        let mut rng = vhw::Rng::new(1);
        for _ in 0..5000 {
            let mut file = sample().to_bmp();
            for _ in 0..3 {
                file[rng.below(60) as usize] = *rng.pick(&[0, 1, 2, 3, 4, 8, 12, 32, 255]).unwrap();
            }
            if let Ok(bitmap) = decode(&file) {
                assert_eq!(bitmap.pixels.len() as i32, bitmap.width * bitmap.height);
            }
        }
    }
}
