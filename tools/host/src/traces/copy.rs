//! A trace as this build replays it, in a temporary file.

use crate::files;
use anyhow::{Result, bail};
use vhw::Program;
use vhw_runner::machine::Ending;
use vhw_runner::replay::{Difference, Replay};
use vhw_runner::trace::{Keeps, Trace};

pub struct Copy {
    pub trace: Trace,
    /// Where it parts from the original, if that ended the replay.
    pub difference: Option<Difference>,
    pub endings: Vec<Ending>,
}

pub fn of(replay: Replay, name: &str, keeps: Keeps) -> Result<Copy> {
    let (file, path) = tempfile::NamedTempFile::new()?.into_parts();
    let (difference, endings) = replay.record("a temporary trace", file, keeps)?;
    Ok(Copy { trace: files::trace_called(name, path)?, difference, endings })
}

/// The trace itself if it has pictures, or else a copy that has.
pub fn with_pictures(trace: Trace, programs: &[&Program]) -> Result<Trace> {
    if trace.header.keeps == Keeps::Pictures {
        return Ok(trace);
    }
    let copy = of(Replay::new(&trace, programs)?, &trace.name, Keeps::Pictures)?;
    match copy.difference {
        None => Ok(copy.trace),
        Some(difference) => bail!(
            "{}: it keeps no pictures, and this build does not replay it: {difference}",
            trace.name
        ),
    }
}
