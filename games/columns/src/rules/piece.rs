//! The three falling jewels.

use std::ops::Range;

use super::field::{Fall, Field, HEIGHT, Jewel, WIDTH};

/// The units of altitude in a row.
pub const CELL: u32 = 512;
/// The magic column.
pub const MAGIC: [Jewel; 3] = [6, 7, 8];
const ENTRANCE: usize = 2;

/// A falling column or row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// As the next box shows them, from the top down.
    pub jewels: [Jewel; 3],
    /// Whether it is a row.
    pub flat: bool,
    /// Its first column.
    pub x: usize,
    /// How far its lower edge is above the floor.
    pub altitude: u32,
}

impl Piece {
    /// A piece just above the field.
    pub fn new(jewels: [Jewel; 3], flat: bool) -> Piece {
        Piece { jewels, flat, x: ENTRANCE, altitude: HEIGHT as u32 * CELL }
    }

    /// Its width and height, in jewels.
    pub fn size(&self) -> (usize, usize) {
        if self.flat { (3, 1) } else { (1, 3) }
    }

    /// Each jewel's column and its rows above the lower edge. The next box's bottom jewel is a
    /// row's left one.
    pub fn parts(&self) -> [(usize, usize, Jewel); 3] {
        [0, 1, 2].map(|part| {
            let jewel = self.jewels[2 - part];
            if self.flat { (self.x + part, 0, jewel) } else { (self.x, part, jewel) }
        })
    }

    /// Moves each jewel one place down or to the left, and the last to the other end.
    pub fn rotate(&mut self) {
        self.jewels.rotate_right(1);
    }

    /// The altitude at which any one of its jewels is blocked.
    pub fn floor(&self, field: &Field) -> u32 {
        self.columns().map(|x| field.height(x)).max().unwrap_or(0) as u32 * CELL
    }

    /// One column to the left (-1) or right (1), unless a wall or a jewel is in the way.
    pub fn shifted(&self, field: &Field, way: isize) -> Option<Piece> {
        let moved = Piece { x: self.x.checked_add_signed(way)?, ..*self };
        (moved.columns().end <= WIDTH && moved.floor(field) <= self.altitude).then_some(moved)
    }

    /// Whether it is wholly below the top of the field.
    pub fn is_inside(&self) -> bool {
        self.altitude + self.size().1 as u32 * CELL <= HEIGHT as u32 * CELL
    }

    /// Adds it to the field, where each jewel falls as far as it can.
    pub fn land(&self, field: &mut Field) -> Vec<Fall> {
        let row = (self.altitude / CELL) as usize;
        let falls = self.parts().map(|(x, above, jewel)| {
            let rest = field.push(x, jewel);
            (rest, row + above - rest.1)
        });
        falls.into_iter().filter(|&(_, rows)| rows > 0).collect()
    }

    fn columns(&self) -> Range<usize> {
        self.x..self.x + self.size().0
    }
}
