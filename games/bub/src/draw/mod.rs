//! Putting the game on the screen.

mod art;
mod effects;
pub mod field;
pub mod layout;
mod life;
pub mod panels;
mod pen;

pub use art::{
    Art, Backdrop, Banner, ENDING, LAUNCHER_COLOURS, NOTICE, STEADY, TITLE, VERSUS, cells,
};
pub use effects::Effects;
pub use life::Life;
pub use pen::Pen;
