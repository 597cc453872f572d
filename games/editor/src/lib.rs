//! The mouse-driven parts of which the vhw games' editors are made.
//!
//! An editor paints its whole screen on a [`Desk`] every frame, and each widget says there and
//! then whether it was clicked. Dialogs are calls that return the answer. The screen is Mode X,
//! which leaves 40 rows of tools below a 320x200 room on any VGA.
//!
//! This crate serves the games of this repository, and its interface may change with any release.

mod binder;
mod canvas;
mod desk;
mod dialogs;
mod form;
mod history;
mod keeper;
mod menu;
mod revision;
mod sharing;
mod sprites;
mod widgets;

pub use binder::{Act, Binder, Page};
pub use canvas::{Canvas, holds};
pub use desk::{Desk, Theme};
pub use form::Form;
pub use history::History;
pub use keeper::{Changes, Keeper};
pub use menu::Edit;
pub use revision::Revision;
pub use sharing::{Label, pack};
pub use sprites::{SpriteEditor, SpriteFolders};
pub use widgets::Button;
