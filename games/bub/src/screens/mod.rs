//! The game's screens, each a function that returns when the player leaves it.

mod credits;
mod media;
mod more;
mod scores;
mod solo;
mod title;
mod versus;

#[cfg(test)]
mod tests;

pub use media::open;
pub use scores::{SCORE_FILE, SCORE_TABLE};
pub use solo::trial;
pub use title::title;
pub use versus::Versus;
