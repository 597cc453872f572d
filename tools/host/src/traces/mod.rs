//! The `trace` commands, over host files.

mod any_timing;
mod copy;
mod examine;
mod export;
mod finding;
mod info;
mod player;
mod report;
mod soundtrack;
#[cfg(test)]
mod tests;
mod verify;

pub use examine::{Subject, against_run};
pub use export::{ExportOptions, export};
pub use info::info;
pub use player::play;
pub use report::ReportOptions;
pub use verify::{bless, diff, verify};
