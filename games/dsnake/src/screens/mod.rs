//! The screens, each a function that returns when the player leaves it.

mod console;
mod guide;
mod options;
mod play;
mod records;
mod title;

pub use console::Console;
pub use title::title;
