//! Running a trace's inputs again.

mod difference;
mod disk;
mod follow;
mod resume;
mod shadow;

pub use difference::{Difference, What};
pub use follow::Replay;
pub use resume::{Resumed, resume};
pub use shadow::Shadow;
