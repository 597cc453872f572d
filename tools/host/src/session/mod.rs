//! Taking a run to its end for a person: in a window and in real time, or headless.

mod drive;
mod keeper;

pub use drive::Session;
pub use keeper::{Keeper, take_over};
