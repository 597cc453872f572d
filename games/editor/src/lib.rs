//! The mouse-driven parts of which the vhw games' editors are made.
//!
//! An editor paints its whole screen on a [`Desk`] every frame, and each widget says there and
//! then whether it was clicked. Dialogs are calls that return the answer. The screen is Mode X,
//! which leaves 40 rows of tools below a 320x200 room on any VGA.

mod canvas;
mod desk;
mod dialogs;
mod form;
mod history;
mod sprites;

pub use canvas::{Canvas, holds};
pub use desk::{Desk, Theme};
pub use form::Form;
pub use history::History;
pub use sprites::SpriteEditor;
