//! Pictures of palette indices, and their file formats.

use super::palette::Palette;

/// A picture in up to 256 colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// Its width.
    pub width: usize,
    /// Its height.
    pub height: usize,
    /// Its rows, from the top.
    pub pixels: Vec<u8>,
    /// Its colours.
    pub palette: Palette,
}

impl Indexed {
    /// A picture of colour 0.
    pub fn new(width: usize, height: usize, palette: &Palette) -> Indexed {
        Indexed { width, height, pixels: vec![0; width * height], palette: palette.clone() }
    }

    /// Its colours as red, green and blue from 0 to 255.
    pub fn colors(&self) -> &[[u8; 3]; 256] {
        &self.palette.0
    }

    /// A version 5 PCX file.
    pub fn pcx(&self) -> Vec<u8> {
        let entry = |x: i32, y: i32| self.pixels[y as usize * self.width + x as usize];
        let picture =
            vhw_drivers::picture::Picture::from_fn(self.width as i32, self.height as i32, entry);
        vhw_drivers::pcx::Pcx::Indexed(picture, Box::new(*self.colors())).encode()
    }

    /// An 8-bit BMP file.
    pub fn bmp(&self) -> Vec<u8> {
        let (mut file, width, height) = (Vec::new(), self.width as u32, self.height as u32);
        image::codecs::bmp::BmpEncoder::new(&mut file)
            .encode_with_palette(
                &self.pixels,
                width,
                height,
                image::ExtendedColorType::L8,
                Some(self.colors()),
            )
            .expect("writing to memory succeeds");
        file
    }
}
