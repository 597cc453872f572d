//! The game's screens, each a function that returns when the player leaves it.

mod configure;
mod media;
mod pause;
mod play;
mod scenes;
mod scores;
mod title;

pub use media::open;
pub use play::trial;
pub use scores::SCORE_FILE;
pub use title::title;
