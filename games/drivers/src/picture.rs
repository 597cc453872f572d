//! Pictures of palette indices in the program's own memory, where colour 0 is clear.

use vhw::{FileError, Pc};

use crate::dac::Palette;

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// Its width.
    pub width: i32,
    /// Its height.
    pub height: i32,
}

impl Rect {
    /// A rectangle.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// The column after its last.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row after its last.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Shifted.
    #[inline]
    pub const fn moved(self, x: i32, y: i32) -> Rect {
        Rect { x: self.x + x, y: self.y + y, ..self }
    }

    /// The part that is also in `other`, which may have no width or height.
    #[inline]
    pub fn within(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Rect::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }
}

/// Why a picture cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The named file is not the picture that was wanted, for the reason given.
    #[error("{0}: {1}")]
    Unusable(String, String),
}

/// A picture in up to 256 colours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    width: i32,
    height: i32,
    pixels: Vec<u8>,
}

impl Picture {
    /// The largest width or height that a file may have.
    pub const MAX_SIDE: i32 = 4096;

    /// A picture with `pixel(x, y)` at each place.
    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> u8) -> Picture {
        let (width, height) = (width.max(0), height.max(0));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Picture { width, height, pixels }
    }

    /// Reads a 256-colour PCX file, and its palette.
    pub fn load(pc: &mut Pc, name: &str) -> Result<(Picture, Palette), PictureError> {
        let file = pc.read_file(name)?;
        crate::pcx::decode(&file).map_err(|cause| PictureError::Unusable(name.into(), cause))
    }

    /// [`Picture::load`] for a picture that must have one size.
    pub fn load_sized(
        pc: &mut Pc,
        name: &str,
        width: i32,
        height: i32,
    ) -> Result<(Picture, Palette), PictureError> {
        let loaded = Picture::load(pc, name)?;
        let found = (loaded.0.width, loaded.0.height);
        if found != (width, height) {
            let cause = format!("it is {}x{}, but must be {width}x{height}", found.0, found.1);
            return Err(PictureError::Unusable(name.into(), cause));
        }
        Ok(loaded)
    }

    /// Its width.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Its height.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// All its pixels, in rows from the top.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// A pixel, or 0 outside the picture.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u8 {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.pixels[(y * self.width + x) as usize] } else { 0 }
    }

    /// A copy of a part of it.
    pub fn part(&self, area: Rect) -> Picture {
        Picture::from_fn(area.width, area.height, |x, y| self.get(area.x + x, area.y + y))
    }

    /// A sheet cut into `columns` by `rows` equal cells, in reading order.
    pub fn cells(&self, columns: i32, rows: i32) -> Vec<Picture> {
        let (width, height) = (self.width / columns.max(1), self.height / rows.max(1));
        let cell =
            |index| Rect::new(index % columns * width, index / columns * height, width, height);
        (0..columns * rows).map(|index| self.part(cell(index))).collect()
    }

    /// With left and right swapped.
    pub fn mirrored(&self) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    /// With every colour but 0 replaced.
    pub fn recoloured(&self, color: impl Fn(u8) -> u8) -> Picture {
        let pixels = self.pixels.iter().map(|&old| if old == 0 { 0 } else { color(old) }).collect();
        Picture { pixels, ..*self }
    }

    /// The smallest rectangle that holds all that is not clear.
    pub fn extent(&self) -> Rect {
        let (mut left, mut top, mut right, mut bottom) = (self.width, self.height, 0, 0);
        for (x, y, run) in self.runs() {
            (left, top) = (left.min(x), top.min(y));
            (right, bottom) = (right.max(x + run.len() as i32), y + 1);
        }
        if bottom == 0 { Rect::default() } else { Rect::new(left, top, right - left, bottom - top) }
    }

    /// Each unbroken row of pixels that are not clear, as (x, y, pixels): what a driver draws.
    pub fn runs(&self) -> impl Iterator<Item = (i32, i32, &[u8])> {
        (0..).zip(self.pixels.chunks(self.width.max(1) as usize)).flat_map(|(y, row)| {
            let runs = row.chunk_by(|a, b| (*a == 0) == (*b == 0));
            let placed = runs.scan(0, move |x, run| {
                *x += run.len() as i32;
                Some((*x - run.len() as i32, y, run))
            });
            placed.filter(|(_, _, run)| run[0] != 0)
        })
    }
}
