//! Traces: a run's inputs, with a hash and a copy of each frame. `docs/traces.md` has the format.

mod chunk;
mod codec;
mod compare;
mod disks;
mod export;
mod film;
#[cfg(any(test, fuzzing))]
mod fuzz;
mod info;
mod journal;
mod pictures;
mod player;
mod reader;
mod record;
mod recorder;
mod replay;
mod shadow;
#[cfg(test)]
mod tests;
mod verify;
mod why;

pub use compare::{describe_difference, diff, first_difference};
pub use disks::WatchedDisk;
pub use export::{ExportOptions, export};
#[cfg(any(test, fuzzing))]
pub use fuzz::fuzz;
pub use info::info;
pub use journal::Journal;
pub use player::play;
pub use reader::Trace;
pub use record::{Entry, FileAccess, FrameRecord, Header};
pub use recorder::Recorder;
pub use replay::{Replay, bless, resume};
pub use verify::verify;
pub use why::why;
