//! What lies round each game: its console, its lettering, its high scores and its settings.
//!
//! A game supplies [`Media`], which is its own screen and sound, and gets a [`Console`] on which
//! its screens show frames and read keys. This crate serves the games of this repository, and its
//! interface may change with any release.

pub mod art;
mod console;
pub mod hicolour;
mod lettering;
pub mod scores;
pub mod sets;
pub mod settings;

pub use console::{Console, Media, PAUSE_KEYS};
pub use lettering::{Ink, Lettering, Point, Size, clock};
