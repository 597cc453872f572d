//! `vhw trace verify`: many traces at once, each on its own core.

use super::compare::describe_difference;
use super::reader::Trace;
use super::replay::Replay;
use crate::console::{self, counted, seconds};
use anyhow::Result;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use vhw::Program;

/// Frames done and frames in all, over the traces that have been opened.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

/// Returns whether the trace matches, and the report.
pub fn verify_one(
    path: &Path,
    programs: &[&Program],
    png: Option<&Path>,
    progress: &Progress,
) -> Result<(bool, String)> {
    let trace = Trace::open(path)?;
    progress.total.fetch_add(trace.machines.iter().map(|machine| machine.frames).sum(), Relaxed);
    let mut replay = Replay::new(&trace, programs)?;
    replay.progress = Some(&progress.done);
    if let Some(difference) = replay.follow_all()? {
        drop(replay);
        return Ok((false, describe_difference(&difference, &trace, &trace, programs, png)?));
    }
    let (frames, time) =
        (counted(trace.machines[0].frames, "frame"), seconds(trace.machines[0].duration));
    let note = if trace.cut_short { ", but the trace is cut short there" } else { "" };
    Ok((true, format!("{}: ok, {frames} ({time}){note}", path.display())))
}

/// Returns the exit status: 2 if a file was unusable, or else 1 if one differed.
pub fn verify(paths: &[PathBuf], programs: &[&Program], png: Option<&Path>) -> u8 {
    let (progress, next) = (Progress::default(), AtomicUsize::new(0));
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(paths.len());
    let (sender, results) = channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            let (progress, next) = (&progress, &next);
            scope.spawn(move || {
                while let Some(path) = paths.get(next.fetch_add(1, Relaxed)) {
                    _ = sender.send(verify_one(path, programs, png, progress));
                }
            });
        }
        // On a terminal the progress line is rewritten in place; in a log it is kept rare.
        let terminal = std::io::stderr().is_terminal();
        let (pause, line_end) = if terminal { (500, '\r') } else { (3000, '\n') };
        let (mut status, mut shown) = (0, String::new());
        loop {
            let result = results.recv_timeout(Duration::from_millis(pause));
            if terminal && !shown.is_empty() {
                eprint!("{:1$}\r", "", std::mem::take(&mut shown).len());
            }
            match result {
                Ok(Ok((same, report))) => {
                    console::print(report);
                    status = status.max(u8::from(!same));
                }
                Ok(Err(error)) => {
                    console::warn(format_args!("{error:#}"));
                    status = 2;
                }
                Err(RecvTimeoutError::Timeout) => {
                    let (done, total) = (progress.done.load(Relaxed), progress.total.load(Relaxed));
                    shown = format!(
                        "verifying: {done} of {total} frames ({}%)",
                        100 * done / total.max(1)
                    );
                    eprint!("{shown}{line_end}");
                }
                Err(RecvTimeoutError::Disconnected) => return status,
            }
        }
    })
}
