//! What [`testing`](crate::testing) and [`link`](crate::link) share: failing a test, and
//! comparing a run with a golden trace.

use crate::files;
use crate::outputs::Outputs;
use crate::traces::{self, Subject};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use vhw::Program;
use vhw_runner::key_script::KeyScript;
use vhw_runner::run::Run;
use vhw_runner::trace::{Header, Keeps, Recorder};

#[track_caller]
pub fn succeed<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}

#[track_caller]
pub fn key_script(text: &str) -> KeyScript {
    succeed(KeyScript::parse("the key script", text).map_err(Into::into))
}

/// Fails if a program has panicked or is stuck.
pub fn survived(run: &Run) -> Result<()> {
    match run.outputs().find_map(|output| output.ending.as_ref()?.crash()) {
        Some(crash) => bail!(crash),
        None => Ok(()),
    }
}

/// Records a run, and compares it with a golden trace or, when blessing, makes it that trace.
pub fn check(
    mut run: Run,
    program: &Program,
    header: &Header,
    frames: u64,
    golden: &Path,
) -> Result<()> {
    let mut record = |file, keeps| {
        run.attach(Recorder::new("the golden trace", file, &header.keeping(keeps))?);
        while run.step(frames, 1)?.is_some() {}
        run.finish()?;
        survived(&run)
    };
    if std::env::var_os("VHW_BLESS").is_some_and(|value| !value.is_empty() && value != "0") {
        golden.parent().map(std::fs::create_dir_all).transpose()?;
        let mut outputs = Outputs::default();
        record(outputs.create(golden)?, Keeps::Pictures)?;
        return outputs.commit();
    }
    let (file, path) = tempfile::NamedTempFile::new()?.into_parts();
    record(file, Keeps::Hashes)?;
    let actual = files::trace_called("this run", path)?;
    let expected = files::trace(golden).context("no usable golden trace; VHW_BLESS=1 writes it")?;
    let subject = Subject { programs: &[program], edited: None, png: None, illustrated: false };
    let finding = traces::against_run(golden, &expected, &actual, &subject)?;
    let advice = "look at the frames, and if they are right, run the test with VHW_BLESS=1";
    ensure!(finding.passes(), "{finding}\n  {advice}");
    Ok(())
}
