//! The screens, each a function that returns when the player leaves it.

mod lobby;
mod media;
mod play;
mod scores;
mod setup;
mod skins;
mod title;
mod versus;

pub use media::open;
pub use scores::{SCORE_FILE, table_name};
pub use setup::setup;
pub use title::title;
pub use versus::Versus;
