//! Parts of the screen, to the nearest tile.

use super::SCREEN;
use crate::pages::Areas;
use crate::picture::Rect;

const SIDE: i32 = 8;
const ROWS: usize = (SCREEN.height / SIDE) as usize;

/// A set of 8x8 tiles: a bit for each in a row. Every area given to it must be on the screen.
#[derive(Clone, PartialEq)]
pub(super) struct Tiles([u128; ROWS]);

fn cover(area: Rect) -> (std::ops::Range<usize>, u128) {
    let (left, right) = (area.x / SIDE, (area.right() + SIDE - 1) / SIDE);
    let rows = (area.y / SIDE) as usize..((area.bottom() + SIDE - 1) / SIDE) as usize;
    (rows, (1 << right) - (1 << left))
}

impl Areas for Tiles {
    const NONE: Tiles = Tiles([0; ROWS]);

    fn add(&mut self, area: Rect) {
        let (rows, columns) = cover(area);
        self.0[rows].iter_mut().for_each(|row| *row |= columns);
    }
}

impl Tiles {
    /// The parts of `area` that are in the set, from the top down.
    pub fn parts_of(&self, area: Rect) -> impl Iterator<Item = Rect> + '_ {
        let (mut rows, columns) = cover(area);
        let (mut y, mut left) = (0, 0u128);
        std::iter::from_fn(move || {
            while left == 0 {
                let row = rows.next()?;
                (y, left) = (row as i32 * SIDE, self.0[row] & columns);
            }
            let first = left.trailing_zeros();
            let count = (left >> first).trailing_ones();
            left &= u128::MAX << (first + count);
            Some(Rect::new(first as i32 * SIDE, y, count as i32 * SIDE, SIDE).within(area))
        })
    }
}
