//! Comparing two whole runs: what changed, where it shows most, and the likely cause.

mod causes;
mod comparison;
mod exhibit;
mod frames;
mod sequence;
mod voices;

pub use comparison::{Aspect, Change, Comparison};
pub use exhibit::Exhibit;
pub use sequence::{Sequences, Still};
