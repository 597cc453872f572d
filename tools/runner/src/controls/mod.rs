//! From a player's own keyboard, in any layout, to the machines' US ones.

mod bindings;
mod keyboard;

pub use bindings::{Bindings, Side};
pub use keyboard::{KeyChange, Keyboard, Stroke};
