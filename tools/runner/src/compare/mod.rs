//! Comparing two whole runs: what changed, where it shows most, and the likely cause.

mod causes;
mod comparison;
mod exhibit;
mod frames;
mod voices;

pub use comparison::{Aspect, Change, Comparison};
pub use exhibit::Exhibit;
