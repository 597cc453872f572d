//! 640x480 in 15- or 16-bit colour, through the VESA BIOS and its 64 KB window.
//!
//! A [`Stage`] keeps scenery in the program's memory and flips between two pages. A game lists all
//! its sprites every frame, and the stage repaints only the 8x8 tiles in which they differ from
//! what the hidden page holds. Translucent pixels are mixed in the program's memory, because
//! reading a card is slow.
//!
//! | banks | lines | use |
//! |---|---|---|
//! | 0 to 9 | 0 to 479 | one page |
//! | 10 to 19 | 512 to 991 | the other |
//!
//! ```
//! # use vhw::{Adapter, Bus, Spec, host::Rig};
//! use vhw_drivers::{bitmap::Bitmap, vesa::{Depth, Sprite, Stage}};
//! # let pc = &mut *Rig::new(Spec::new(Adapter::Svga, Bus::Pci));
//! let mut stage = Stage::new(pc, Depth::Sixteen).unwrap();
//! let ship = Sprite::new(&Bitmap::from_fn(8, 8, |_, _| [255, 255, 0, 255]), Depth::Sixteen);
//! for x in 0..60 {
//!     stage.show(pc, |pc, cast| cast.put(pc, &ship, x, 100));
//! }
//! assert_eq!(stage.screenshot(pc).get(59, 100), [255, 255, 0, 255]);
//! ```

mod card;
mod depth;
mod sprite;
mod stage;
mod tiles;
mod wipe;

pub use card::NoVesa;
pub use depth::Depth;
pub use sprite::{Sprite, font, inked};
pub use stage::{Cast, Stage};
pub use wipe::Wipe;

use crate::picture::Rect;

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 640, 480);

/// A pixel as video memory holds it, low byte first.
type Pixel = [u8; 2];

/// Where a pixel of the screen is in a page.
fn index(x: i32, y: i32) -> usize {
    (y * SCREEN.width + x) as usize
}
