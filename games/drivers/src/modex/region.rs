//! Parts of the screen, to the nearest address.

use std::ops::Range;

use super::{PITCH, SCREEN};
use crate::pages::Areas;
use crate::picture::Rect;

/// A bit for each column of four pixels in a row.
pub type Columns = u128;

/// The columns of `range` that are on the screen.
pub fn columns(range: Range<i32>) -> Columns {
    let below = |column: i32| (1u128 << column.clamp(0, PITCH)) - 1;
    below(range.end) & !below(range.start)
}

/// The columns that `area` touches.
pub fn columns_of(area: Rect) -> Columns {
    if area.width <= 0 { 0 } else { columns(area.x >> 2..(area.right() + 3) >> 2) }
}

/// Each unbroken run of columns, as (first, count).
pub fn spans(mut columns: Columns) -> impl Iterator<Item = (i32, u32)> {
    std::iter::from_fn(move || {
        let first = (columns != 0).then(|| columns.trailing_zeros())?;
        let count = (columns >> first).trailing_ones();
        columns &= u128::MAX << (first + count);
        Some((first as i32, count))
    })
}

/// A set of addresses on a page.
#[derive(PartialEq)]
pub struct Region {
    rows: [Columns; SCREEN.height as usize],
    /// Every column that is in some row.
    any: Columns,
}

impl Areas for Region {
    const NONE: Region = Region { rows: [0; SCREEN.height as usize], any: 0 };

    fn add(&mut self, area: Rect) {
        let columns = columns_of(area);
        for y in area.y..area.bottom() {
            self.rows[y as usize] |= columns;
            self.any |= columns;
        }
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.any == 0
    }

    pub fn row(&self, y: i32) -> Columns {
        self.rows[y as usize]
    }

    /// Whether it has part of an area, which must be on the screen.
    pub fn touches(&self, area: Rect) -> bool {
        let columns = columns_of(area) & self.any;
        columns != 0 && (area.y..area.bottom()).any(|y| self.row(y) & columns != 0)
    }
}
