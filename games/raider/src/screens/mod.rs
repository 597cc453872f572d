//! The game's screens, each a function that returns when the player leaves it.

mod configure;
mod console;
mod pause;
mod play;
mod scenes;
mod scores;
mod title;

pub use console::Console;
pub use play::trial;
pub use scores::SCORE_FILE;
pub use title::title;
