//! Columns, from power-on, through the keys.

#[path = "../support/mod.rs"]
mod support;

mod golden;
mod hands;
mod playing;
mod skins;
