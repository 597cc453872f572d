//! Mode X: 320x240 in 256 colours, with the VGA's four planes unchained.
//!
//! A [`Stage`] keeps scenery on a third page and flips between the other two. A game lists all its
//! sprites every frame, and the stage repaints only what differs from what the hidden page holds,
//! rubbing out by latch copies from the scenery.
//!
//! | address in each plane | use |
//! |---|---|
//! | 0000h, 4B00h | the two pages |
//! | 9600h | the scenery |
//! | E100h to FFFFh | [parked](Stage::park) sprites |
//!
//! ```
//! # use vhw::{Adapter, Bus, Spec, host::Rig};
//! use vhw_drivers::{modex::{Sprite, Stage}, picture::Picture};
//! # let pc = &mut *Rig::new(Spec::new(Adapter::Vga, Bus::Isa));
//! let (mut stage, ship) = (Stage::new(pc), Sprite::new(&Picture::from_fn(8, 8, |_, _| 14)));
//! for x in 0..60 {
//!     stage.show(pc, |pc, cast| cast.put(pc, &ship, x, 100));
//! }
//! ```

mod mirror;
mod region;
mod registers;
mod sprite;
mod stage;

pub use mirror::Mirror;
pub use sprite::Sprite;
pub use stage::{Cast, Stage};

use crate::picture::Rect;

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 320, 240);
/// The addresses in a row. Each holds four pixels, one in each plane.
const PITCH: i32 = SCREEN.width / 4;
const PAGE_SIZE: u32 = (PITCH * SCREEN.height) as u32;
const VIDEO_MEMORY: u32 = 0xA_0000;

/// The address of a column of four pixels in a row of a page.
fn address(page: u32, column: i32, y: i32) -> u32 {
    VIDEO_MEMORY + page * PAGE_SIZE + (y * PITCH + column) as u32
}
