//! Reading the files that a command line names.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use vhw_runner::key_script::{self, KeyScript};
use vhw_runner::trace::Trace;

/// A text file named on the command line, however it was saved. It may be a pipe.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let read = || -> Result<Vec<u8>> {
        let (file, mut contents) = (File::open(path)?, Vec::new());
        let too_large = || format!("it is over the limit of {} MiB", limit >> 20);
        ensure!(file.metadata()?.len() <= limit, too_large());
        ensure!(file.take(limit + 1).read_to_end(&mut contents)? as u64 <= limit, too_large());
        Ok(contents)
    };
    Ok(vhw::text::decode(&read().with_context(|| format!("cannot read {}", path.display()))?))
}

/// A key script, or an empty one if none is named.
pub fn key_script(path: Option<&Path>) -> Result<KeyScript> {
    let Some(path) = path else { return Ok(KeyScript::default()) };
    Ok(KeyScript::parse(&path.display().to_string(), &read_text(path, key_script::SIZE_LIMIT)?)?)
}

pub fn trace(path: &Path) -> Result<Trace> {
    trace_called(&path.display().to_string(), path.to_owned())
}

/// The trace keeps `path`, so a temporary file lasts as long as it does.
pub fn trace_called(name: &str, path: impl AsRef<Path> + Send + Sync + 'static) -> Result<Trace> {
    Trace::open(name, move || match std::fs::metadata(&path)?.is_file() {
        true => Ok(Box::new(File::open(&path)?)),
        false => Err(io::Error::other("not a vhw trace, nor an ordinary file")),
    })
}
