//! From a player's own keyboard, in any layout, to the machines' US ones.

mod bindings;
mod keyboard;
mod pad;

pub use bindings::{Bindings, Side};
pub use keyboard::{KeyChange, Keyboard, Stroke};
pub use pad::{Actions, MENU_KEY, Pad, PadState};
