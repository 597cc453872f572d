//! Everything that is seen.

mod art;
mod effects;
mod field;
mod panel;
mod pen;
mod serpent;

pub use art::{Art, Icon, models};
pub use effects::Effects;
pub use panel::{Target, order};
pub use pen::Pen;

use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::vesa::{Depth, Sprite};
use vhw_shell::Point;

use crate::rules::Cell;

pub const DEPTH: Depth = Depth::Fifteen;
/// The middle of the screen, across.
pub const MIDDLE: i32 = 320;
/// The side of a cell.
const CELL: i32 = 20;

/// The middle of a cell. The panel and the border lie above the first row.
fn centre(cell: Cell) -> Point {
    (20 + cell.x * CELL, 80 + cell.y * CELL)
}

fn sprite(bitmap: &Bitmap) -> Sprite {
    Sprite::new(bitmap, DEPTH)
}
