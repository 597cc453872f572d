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
        const RUN: u8 = 0xC0;
        let stride = self.width.next_multiple_of(2);
        let mut file = vec![10, 5, 1, 8];
        let words = |words: &[usize]| {
            words.iter().flat_map(|&w| (w as u16).to_le_bytes()).collect::<Vec<_>>()
        };
        file.extend(words(&[0, 0, self.width - 1, self.height - 1, 72, 72]));
        file.resize(65, 0);
        file.push(1);
        file.extend(words(&[stride, 1]));
        file.resize(128, 0);
        for row in self.pixels.chunks(self.width) {
            for run in row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(63)) {
                if run.len() > 1 || run[0] >= RUN {
                    file.push(RUN | run.len() as u8);
                }
                file.push(run[0]);
            }
            file.resize(file.len() + stride - self.width, 0);
        }
        file.push(12);
        file.extend(self.colors().as_flattened());
        file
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
