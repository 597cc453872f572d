//! The screens, each a function that returns when the player leaves it.

mod lobby;
mod media;
mod plan;
mod play;
mod scores;
mod setup;
mod skins;
mod title;
mod versus;

pub use media::open;
pub use plan::table_name;
pub use scores::SCORE_FILE;
pub use setup::setup;
pub use title::title;
pub use versus::Versus;
