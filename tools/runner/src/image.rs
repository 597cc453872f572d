//! Pictures on the host: setting them side by side, and comparing them.

use vhw::host::Raster;

/// The black between pictures that stand together.
const GAP: usize = 8;
const CHANGED: u32 = 0xFF00FF;

/// A column and a row.
pub type Place = (usize, usize);

/// A frame's pixels.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// `width * height` colours, as `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let hash = crate::hash::bytes(bytemuck::cast_slice(&self.pixels));
        write!(f, "Picture({}x{}, {hash:016x})", self.width, self.height)
    }
}

impl From<&Raster> for Image {
    fn from(raster: &Raster) -> Image {
        Image { width: raster.width, height: raster.height, pixels: raster.pixels.clone() }
    }
}

impl Image {
    /// A picture with the colour that `colour` gives for each column and row.
    pub fn from_fn(width: usize, height: usize, colour: impl Fn(usize, usize) -> u32) -> Image {
        Image { width, height, pixels: places(width, height).map(|(x, y)| colour(x, y)).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The colour at a place, or `None` outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u32> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Three bytes a pixel.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&pixel| channels(pixel)).collect()
    }

    /// Pictures in a row, on black.
    pub fn side_by_side(pictures: &[Image]) -> Image {
        Image::arranged(pictures, |(x, y), picture| (x + picture.width + GAP, y))
    }

    /// Pictures in a column, on black.
    pub fn stacked(pictures: &[Image]) -> Image {
        Image::arranged(pictures, |(x, y), picture| (x, y + picture.height + GAP))
    }

    /// `next` gives the corner that follows a picture's.
    fn arranged(pictures: &[Image], next: impl Fn(Place, &Image) -> Place) -> Image {
        let mut corner = (0, 0);
        let mut placed = Vec::new();
        for picture in pictures {
            placed.push((corner, picture));
            corner = next(corner, picture);
        }
        let width = placed.iter().map(|((x, _), picture)| x + picture.width).max().unwrap_or(0);
        let height = placed.iter().map(|((_, y), picture)| y + picture.height).max().unwrap_or(0);
        let mut pixels = vec![0; width * height];
        for ((left, top), picture) in placed {
            for (y, row) in (top..).zip(picture.pixels.chunks(picture.width.max(1))) {
                pixels[y * width + left..][..row.len()].copy_from_slice(row);
            }
        }
        Image { width, height, pixels }
    }

    /// The places at which two pictures differ, or which only one of them has.
    pub fn changes(&self, other: &Image) -> Vec<Place> {
        let all = places(self.width.max(other.width), self.height.max(other.height));
        all.filter(|&(x, y)| self.pixel(x, y) != other.pixel(x, y)).collect()
    }

    /// How visibly two pictures differ: the sum of the differences of their red, green and blue.
    /// Where only one of them has a pixel, the other counts as black.
    pub fn distance(&self, other: &Image) -> u64 {
        let apart = |(one, other): (u32, u32)| -> u64 {
            let pairs = channels(one).into_iter().zip(channels(other));
            pairs.map(|(one, other)| u64::from(one.abs_diff(other))).sum()
        };
        if self.size() == other.size() {
            return self.pixels.iter().copied().zip(other.pixels.iter().copied()).map(apart).sum();
        }
        let colours = |(x, y)| (self.pixel(x, y).unwrap_or(0), other.pixel(x, y).unwrap_or(0));
        self.changes(other).into_iter().map(colours).map(apart).sum()
    }

    /// A dim copy, with the pixels that differ in `other` in magenta.
    pub fn difference(&self, other: &Image) -> Image {
        let (width, height) = (self.width.max(other.width), self.height.max(other.height));
        Image::from_fn(width, height, |x, y| match (self.pixel(x, y), other.pixel(x, y)) {
            (old, new) if old == new => old.unwrap_or(0) >> 2 & 0x3F3F3F,
            _ => CHANGED,
        })
    }
}

fn channels(pixel: u32) -> [u8; 3] {
    [16, 8, 0].map(|shift| (pixel >> shift) as u8)
}

fn places(width: usize, height: usize) -> impl Iterator<Item = Place> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The top left and bottom right corners round some places.
pub fn bounds(places: &[Place]) -> Option<[Place; 2]> {
    let (xs, ys) = (places.iter().map(|place| place.0), places.iter().map(|place| place.1));
    Some([(xs.clone().min()?, ys.clone().min()?), (xs.max()?, ys.max()?)])
}
