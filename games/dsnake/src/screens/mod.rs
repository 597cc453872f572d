//! The screens, each a function that returns when the player leaves it.

mod guide;
mod media;
mod options;
mod play;
mod records;
mod title;
mod versus;

pub use media::open;
pub use play::trial;
pub use title::title;
pub use versus::Versus;
