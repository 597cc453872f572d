//! The picture formats. BMP and PCX go through the games' own readers, so that they agree with the tool.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use vhw_drivers::bitmap::{Bitmap, with_opacity};
use vhw_drivers::pcx::Pcx;
use vhw_drivers::picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bmp,
    Pcx,
    Png,
    Tga,
}

impl Format {
    /// The extensions, for messages.
    pub const LIST: &str = ".bmp, .pcx, .png or .tga";

    pub fn named_by(path: &Path) -> Option<Format> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "bmp" | "dib" => Some(Format::Bmp),
            "pcx" => Some(Format::Pcx),
            "png" => Some(Format::Png),
            "tga" => Some(Format::Tga),
            _ => None,
        }
    }

    /// The format whose signature a file has. Only the later kind of TGA has one, at its end.
    pub fn signed(file: &[u8]) -> Option<Format> {
        match file {
            [b'B', b'M', ..] => Some(Format::Bmp),
            [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
            _ if file.ends_with(b"TRUEVISION-XFILE.\0") => Some(Format::Tga),
            _ => Pcx::is_signed(file).then_some(Format::Pcx),
        }
    }

    /// `name` is for messages.
    pub fn decode(self, name: &str, file: &[u8]) -> Result<Bitmap> {
        match self {
            Format::Bmp => Ok(Bitmap::from_bmp(name, file)?),
            Format::Png => decode(file, ImageFormat::Png).context(format!("{name}: unusable PNG")),
            Format::Pcx => Ok(Pcx::decode(file).map_err(|it| anyhow!("{name}: {it}"))?.colours()),
            Format::Tga => {
                const DESCRIPTOR: usize = 17;
                let picture =
                    decode(file, ImageFormat::Tga).context(format!("{name}: unusable TGA"))?;
                let has_alpha = file[DESCRIPTOR] & 0x0F != 0;
                Ok(if has_alpha { picture } else { picture.map(|[r, g, b, _]| [r, g, b, 255]) })
            }
        }
    }

    pub fn encode(self, picture: &Bitmap) -> Result<Vec<u8>> {
        match self {
            Format::Bmp => Ok(picture.map(on_black).to_bmp()),
            Format::Pcx => Ok(as_pcx(picture.map(on_black)).encode()),
            Format::Png => encode(picture, ImageFormat::Png),
            Format::Tga => encode(picture, ImageFormat::Tga),
        }
    }
}

/// With a palette, darkest first, if its colours fit one.
fn as_pcx(picture: Bitmap) -> Pcx {
    let colours = Vec::from_iter(BTreeSet::from_iter(picture.pixels().iter().copied()));
    if colours.len() > 256 {
        return Pcx::TrueColour(picture);
    }
    let entry = |x, y| colours.partition_point(|&colour| colour < picture.get(x, y)) as u8;
    let colour = |entry: usize| colours.get(entry).map_or([0; 3], |&[r, g, b, _]| [r, g, b]);
    let palette = Box::new(std::array::from_fn(colour));
    Pcx::Indexed(Picture::from_fn(picture.width(), picture.height(), entry), palette)
}

/// BMP and PCX have no opacity, and black is what the games treat as clear.
fn on_black([red, green, blue, opacity]: [u8; 4]) -> [u8; 4] {
    let dimmed = |part: u8| (u16::from(part) * u16::from(opacity) / 255) as u8;
    with_opacity([red, green, blue].map(dimmed), 255)
}

fn decode(file: &[u8], format: ImageFormat) -> Result<Bitmap> {
    let decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let ((width, height), limit) = (decoder.dimensions(), Picture::MAX_SIDE as u32);
    ensure!(
        width.min(height) > 0 && width.max(height) <= limit,
        "it is {width}x{height}, but a side must be from 1 to {limit}"
    );
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Bitmap::from_fn(width as i32, height as i32, |x, y| image.get_pixel(x as u32, y as u32).0))
}

fn encode(picture: &Bitmap, format: ImageFormat) -> Result<Vec<u8>> {
    let (width, height) = (picture.width() as u32, picture.height() as u32);
    let image = RgbaImage::from_fn(width, height, |x, y| picture.get(x as i32, y as i32).into());
    let mut image = DynamicImage::from(image);
    if picture.pixels().iter().all(|pixel| pixel[3] == 255) {
        image = image.into_rgb8().into();
    }
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format)?;
    Ok(file.into_inner())
}
