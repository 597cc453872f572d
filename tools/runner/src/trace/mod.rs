//! Traces: a run's inputs, with a hash and a copy of each frame. `docs/trace-format.md` has the
//! bytes. Nothing here runs a program.

pub(crate) mod chunk;
pub(crate) mod codec;
mod film;
mod header;
mod journal;
mod pictures;
mod reader;
pub(crate) mod record;
mod recorder;
#[cfg(test)]
mod tests;

pub use chunk::{ReadSeek, SIGNATURE};
pub use film::Film;
pub use header::{Build, Entry, Header, Keeps};
pub use journal::{Journal, WORTH_CONTINUING};
pub use reader::{NoHeader, Summary, Trace};
pub use record::Record;
pub use recorder::Recorder;
