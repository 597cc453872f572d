//! The F12 menu, for keyboard, mouse and pad. It changes nothing itself, but says what was chosen.

mod draw;
mod pages;
mod state;

pub use draw::draw;
pub use pages::{Command, Facts, Page};
pub use state::{Asking, Menu};
