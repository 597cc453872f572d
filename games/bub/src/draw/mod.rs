//! Putting the game on the screen.

mod art;
mod effects;
pub mod field;
pub mod layout;
pub mod panels;
mod pen;

pub use art::{Art, Backdrop, Banner, LAUNCHER_COLOURS, NOTICE, TITLE, VERSUS};
pub use effects::Effects;
pub use pen::Pen;
