//! Drawing on the host's own pictures: the help, notices and the inspector.

use std::ops::Range;
use vhw::RomFont;
use vhw_runner::image::Image;

/// The width of a character.
pub const CELL: usize = 8;

pub trait Sketch {
    /// Changes each pixel of a block, as far as it lies in the picture.
    fn shade(&mut self, xs: Range<usize>, ys: Range<usize>, change: impl Fn(u32) -> u32);

    fn fill(&mut self, xs: Range<usize>, ys: Range<usize>, colour: u32) {
        self.shade(xs, ys, |_| colour);
    }

    /// Draws the edge of a block, just inside it.
    fn outline(&mut self, xs: Range<usize>, ys: Range<usize>, colour: u32) {
        for y in [ys.start, ys.end.saturating_sub(1)] {
            self.fill(xs.clone(), y..y + 1, colour);
        }
        for x in [xs.start, xs.end.saturating_sub(1)] {
            self.fill(x..x + 1, ys.clone(), colour);
        }
    }

    /// Writes a line of text from its top left corner, and returns where it ends.
    fn write(&mut self, font: RomFont, x: usize, y: usize, text: &str, colour: u32) -> usize;
}

impl Sketch for Image {
    fn shade(&mut self, xs: Range<usize>, ys: Range<usize>, change: impl Fn(u32) -> u32) {
        let xs = xs.start.min(self.width)..xs.end.clamp(xs.start.min(self.width), self.width);
        for row in self.pixels.chunks_mut(self.width.max(1)).take(ys.end).skip(ys.start) {
            row[xs.clone()].iter_mut().for_each(|pixel| *pixel = change(*pixel));
        }
    }

    fn write(&mut self, font: RomFont, x: usize, y: usize, text: &str, colour: u32) -> usize {
        for (character, left) in text.chars().zip((x..).step_by(CELL)) {
            let glyph = font.glyph(vhw::text::to_cp437(character).unwrap_or(b'?'));
            for (&dots, y) in glyph.iter().zip(y..self.height) {
                for (dot, x) in (0..CELL).zip(left..self.width) {
                    if dots << dot & 0x80 != 0 {
                        self.pixels[y * self.width + x] = colour;
                    }
                }
            }
        }
        x + CELL * text.chars().count()
    }
}
