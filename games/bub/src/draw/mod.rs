//! Putting the game on the screen.

mod art;
mod effects;
pub mod field;
pub mod layout;
pub mod panels;

pub use art::{Art, Backdrop, Banner, Ink, LAUNCHER_COLOURS, NOTICE, TITLE, VERSUS};
pub use effects::Effects;
