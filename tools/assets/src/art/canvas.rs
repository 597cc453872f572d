//! A true-colour picture with opacity, and the ways of painting on it.

use super::color::{CLEAR, Color};
use super::light::Material;
use super::math::{Vec2, smooth, v};
use super::shape::Shape;

/// A colour for each point: a [`Color`], or a closure from [`Vec2`] to one.
pub trait Paint {
    /// The colour at `p`.
    fn at(&self, p: Vec2) -> Color;
}

impl Paint for Color {
    fn at(&self, _: Vec2) -> Color {
        *self
    }
}

impl<F: Fn(Vec2) -> Color> Paint for F {
    fn at(&self, p: Vec2) -> Color {
        self(p)
    }
}

/// A picture being painted.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    width: usize,
    height: usize,
    /// The pixels to one unit of a shape.
    zoom: f32,
    pub(super) pixels: Vec<Color>,
}

impl Canvas {
    /// A clear canvas.
    pub fn new(width: usize, height: usize) -> Canvas {
        Canvas::zoomed(width, height, 1)
    }

    /// A clear canvas with `zoom` pixels to each unit. Paint small things on one, then
    /// [shrink](Canvas::shrunk) it, so that detail finer than a pixel still counts.
    pub fn zoomed(width: usize, height: usize, zoom: usize) -> Canvas {
        let (width, height) = (width * zoom, height * zoom);
        Canvas { width, height, zoom: zoom as f32, pixels: vec![CLEAR; width * height] }
    }

    /// A picture from rows of text, in which each character of `key` is a colour and any other is
    /// clear. Blank lines and indentation are ignored.
    pub fn from_grid(grid: &str, key: &[(char, Color)]) -> Canvas {
        let rows: Vec<&str> = grid.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut canvas = Canvas::new(width, rows.len());
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.chars().enumerate() {
                let entry = key.iter().find(|entry| entry.0 == mark);
                canvas.pixels[y * width + x] = entry.map_or(CLEAR, |entry| entry.1);
            }
        }
        canvas
    }

    /// Pictures of one size, laid out in rows of `columns`.
    pub fn sheet(cells: &[Canvas], columns: usize) -> Canvas {
        let (width, height) = (cells[0].width, cells[0].height);
        let mut sheet = Canvas::new(width * columns, height * cells.len().div_ceil(columns));
        for (index, cell) in cells.iter().enumerate() {
            sheet.draw(cell, (index % columns * width) as i32, (index / columns * height) as i32);
        }
        sheet
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A pixel, clear outside the canvas.
    pub fn get(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(CLEAR, |index| self.pixels[index])
    }

    /// Lays a colour over one pixel.
    pub fn plot(&mut self, x: i32, y: i32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = color.clamped().over(self.pixels[index]);
        }
    }

    /// Lays another picture over this one, with its top left corner at a pixel.
    pub fn draw(&mut self, picture: &Canvas, x: i32, y: i32) {
        for (index, &color) in picture.pixels.iter().enumerate() {
            let (across, down) = (index % picture.width, index / picture.width);
            self.plot(x + across as i32, y + down as i32, color);
        }
    }

    /// Replaces every pixel by a function of its place and its colour.
    pub fn shade(&mut self, shader: impl Fn(Vec2, Color) -> Color) {
        for index in 0..self.pixels.len() {
            let p = self.middle(index % self.width, index / self.width);
            self.pixels[index] = shader(p, self.pixels[index]).clamped();
        }
    }

    /// Paints a shape flat, with smooth edges.
    pub fn fill(&mut self, shape: &Shape, paint: impl Paint) {
        self.blur(shape, 0.5 / self.zoom, paint);
    }

    /// Paints a shape whose edge fades over `softness` each way: a shadow, a glow or a cloud.
    pub fn blur(&mut self, shape: &Shape, softness: f32, paint: impl Paint) {
        let (low, high) = shape.grown(softness).bounds;
        let zoom = self.zoom;
        let span = |low: f32, high: f32, size: usize| {
            (low * zoom) as usize..((high * zoom + 1.0) as usize).min(size)
        };
        for y in span(low.y, high.y, self.height) {
            for x in span(low.x, high.x, self.width) {
                let p = self.middle(x, y);
                let cover = smooth(softness, -softness, shape.distance(p));
                if cover > 0.0 {
                    self.plot(x as i32, y as i32, paint.at(p).faded(cover));
                }
            }
        }
    }

    /// Paints a shape raised and lit, its edge rounded over `bevel` pixels. A bevel as large as
    /// the shape makes a ball or a tube, and a negative one makes a hollow.
    pub fn emboss(&mut self, shape: &Shape, bevel: f32, material: Material, paint: impl Paint) {
        const STEP: f32 = 0.2;
        self.fill(shape, |p: Vec2| {
            let out = (1.0 + shape.distance(p) / bevel.abs()).clamp(0.0, 0.98);
            let steepness = out / (1.0 - out * out).sqrt() * bevel.signum() / (2.0 * STEP);
            let inward = |step: Vec2| shape.distance(p - step) - shape.distance(p + step);
            let way =
                if out > 0.0 { v(inward(v(STEP, 0.0)), inward(v(0.0, STEP))) } else { v(0.0, 0.0) };
            material.lit(paint.at(p), way * steepness)
        });
    }

    /// Smaller by a whole factor, each pixel the average of those that it covers.
    pub fn shrunk(&self, factor: usize) -> Canvas {
        let mut small = Canvas::new(self.width / factor, self.height / factor);
        for (index, pixel) in small.pixels.iter_mut().enumerate() {
            let (x, y) = (index % small.width * factor, index / small.width * factor);
            let (mut sum, mut cover) = (CLEAR, 0.0);
            for part in 0..factor * factor {
                let color = self.pixels[(y + part / factor) * self.width + x + part % factor];
                (sum, cover) = (sum.plus(color, color.a), cover + color.a);
            }
            if cover > 0.0 {
                *pixel = Color { a: cover / (factor * factor) as f32, ..sum.times(1.0 / cover) };
            }
        }
        small
    }

    /// Ready to be a sprite: thin pixels become clear, and the rest are laid over `matte`.
    pub fn cut_out(mut self, matte: Color) -> Canvas {
        self.shade(|_, color| if color.a < 0.45 { CLEAR } else { color.over(matte) });
        self
    }

    /// With a line of `color`, one pixel wide, round all that is painted.
    pub fn outlined(&self, color: Color) -> Canvas {
        let mut result = Canvas { pixels: vec![CLEAR; self.pixels.len()], ..*self };
        for (index, pixel) in result.pixels.iter_mut().enumerate() {
            let (x, y) = ((index % self.width) as i32, (index / self.width) as i32);
            let near = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(i, j)| self.get(x + i, y + j).a);
            *pixel =
                self.get(x, y).over(if near.iter().any(|&a| a >= 0.5) { color } else { CLEAR });
        }
        result
    }

    /// Flipped left to right.
    pub fn mirrored(mut self) -> Canvas {
        self.pixels.chunks_mut(self.width).for_each(<[Color]>::reverse);
        self
    }

    /// A PNG file with opacity, for looking at work in progress.
    pub fn png(&self) -> Vec<u8> {
        self.encode_with_opacity(image::ImageFormat::Png)
    }

    /// A 32-bit BMP file with opacity.
    pub fn translucent_bmp(&self) -> Vec<u8> {
        self.encode_with_opacity(image::ImageFormat::Bmp)
    }

    fn encode_with_opacity(&self, format: image::ImageFormat) -> Vec<u8> {
        let rgba = |color: &Color| {
            let [r, g, b] = color.bytes();
            [r, g, b, (color.a * 255.0) as u8]
        };
        self.encode(self.pixels.iter().flat_map(rgba).collect(), image::ColorType::Rgba8, format)
    }

    /// A 24-bit BMP file. Clear pixels are black.
    pub fn bmp(&self) -> Vec<u8> {
        let bytes = self.pixels.iter().flat_map(|color| color.times(color.a).bytes()).collect();
        self.encode(bytes, image::ColorType::Rgb8, image::ImageFormat::Bmp)
    }

    fn encode(
        &self,
        bytes: Vec<u8>,
        color: image::ColorType,
        format: image::ImageFormat,
    ) -> Vec<u8> {
        let (mut file, width, height) =
            (std::io::Cursor::new(Vec::new()), self.width as u32, self.height as u32);
        image::write_buffer_with_format(&mut file, &bytes, width, height, color, format)
            .expect("writing to memory succeeds");
        file.into_inner()
    }

    fn middle(&self, x: usize, y: usize) -> Vec2 {
        v(x as f32 + 0.5, y as f32 + 0.5) * (1.0 / self.zoom)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{WHITE, rgb};
    use super::*;

    #[test]
    fn a_filled_circle_covers_its_area() {
        let mut canvas = Canvas::zoomed(24, 24, 2);
        canvas.fill(&Shape::circle(v(12.0, 12.0), 10.0), WHITE);
        let area: f32 = canvas.shrunk(2).pixels.iter().map(|pixel| pixel.a).sum();
        assert!((area - 314.16).abs() < 1.0, "{area}");
    }

    #[test]
    fn a_raised_shape_is_lit_from_the_upper_left_and_a_hollow_from_the_lower_right() {
        for bevel in [8.0, -8.0] {
            let mut canvas = Canvas::new(16, 16);
            canvas.emboss(&Shape::circle(v(8.0, 8.0), 8.0), bevel, Material::MATTE, rgb(0x808080));
            assert_eq!(canvas.get(4, 4).luma() > canvas.get(11, 11).luma(), bevel > 0.0);
        }
    }
}
