//! Everything that is drawn. Scenery is kept on the hidden page, and moving things are erased by
//! copying it back.

mod art;
mod cast;
mod field;
pub mod panels;
pub mod scenery;

pub use art::{Art, Theme};
pub use cast::{Cast, portrait};
pub use field::Field;

/// The palette's entries. Each level's theme changes [`DEEP`] and the four from [`WALL`].
pub mod color {
    pub const BLACK: u8 = 0;
    pub const DEEP: u8 = 1;
    pub const BLUE: u8 = 2;
    pub const SKY: u8 = 3;
    pub const BLOOD: u8 = 4;
    pub const RED: u8 = 5;
    pub const BROWN: u8 = 6;
    pub const ORANGE: u8 = 7;
    pub const YELLOW: u8 = 8;
    pub const WHITE: u8 = 9;
    pub const SKIN: u8 = 10;
    pub const GREEN: u8 = 11;
    /// The darkest of four shades.
    pub const WALL: u8 = 12;
}
