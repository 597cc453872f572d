//! A game's way into its high-score table.

mod claim;
mod screens;

pub use claim::{Claim, Saved, Scored, Table, details};
pub use screens::{Layout, ScoreScreens};
