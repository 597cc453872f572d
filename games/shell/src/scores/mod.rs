//! A game's way into its high-score table.

mod claim;
mod mark;
mod screens;

pub use claim::{Claim, Saved, Scored, Table, details};
pub use mark::Mark;
pub use screens::{Layout, ScoreScreens};
