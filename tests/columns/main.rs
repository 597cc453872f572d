//! Columns, from power-on, through the keys.

#[path = "../support/mod.rs"]
mod support;

mod goldens;
mod hands;
mod playing;
mod skins;
