//! What the desktop remembers. `docs/playing.md` shows the file. Headless runs never read it.

mod file;
mod model;

pub use file::{load, update};
pub use model::{Device, LONGEST_NAME, LOUDEST, PadButton, Settings};
