//! Everything that is drawn.

mod art;
pub mod duel;
mod effects;
pub mod field;
mod kit;
mod pen;

pub use art::Art;
pub use effects::Effects;
pub use kit::Kit;
pub use pen::Pen;

use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::vesa::{Depth, Sprite};

pub const DEPTH: Depth = Depth::Sixteen;
/// The middle column of the screen.
pub const MIDDLE: i32 = 320;

pub fn sprite(bitmap: &Bitmap) -> Sprite {
    Sprite::new(bitmap, DEPTH)
}
