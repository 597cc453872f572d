//! The screens of a game for two: waiting, the lobby, the matches, and what went wrong.

mod cable;
mod line;
mod lobby;
mod matches;
mod view;

pub use cable::{Port, has_cable, over_cable};
pub use matches::against_bot;
pub use view::{Banner, Layout, Notice, Page, Status, View};
