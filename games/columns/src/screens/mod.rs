//! The screens, each a function that returns when the player leaves it.

mod console;
mod lobby;
mod play;
mod scores;
mod setup;
mod skins;
mod title;

pub use console::Console;
pub use scores::{SCORE_FILE, table_name};
pub use setup::setup;
pub use title::title;
