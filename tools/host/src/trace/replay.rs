//! Running a trace's inputs again: the one loop under verify, why, bless, export and resume.

use super::compare::{Difference, What};
use super::disks::{Handover, ReplayDisk};
use super::reader::Trace;
use super::record::{FrameRecord, Header, Record};
use super::recorder::Recorder;
use crate::folder::stand_in;
use crate::machine::{Ending, Launch};
use crate::run::Run;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use vhw::host::{Detail, Disk, Input};
use vhw::{Key, Nanos, Program};

/// The most frames in one order.
const STRIDE: usize = 256;
/// While skipping ahead, one picture in this many is drawn and checked.
const SPOT_CHECK: u64 = 256;

pub struct Replay<'a> {
    trace: &'a Trace,
    pub run: Run,
    /// Whether the first frame that differs ends the replay.
    pub checks: bool,
    /// Counts the frames as they are done.
    pub progress: Option<&'a AtomicU64>,
    handover: Handover,
    keys_down: BTreeSet<Key>,
}

impl<'a> Replay<'a> {
    pub fn new(trace: &'a Trace, programs: &[&Program]) -> Result<Replay<'a>> {
        let (header, handover) = (&trace.header, Handover::default());
        let program =
            programs.iter().find(|program| program.name == header.program).with_context(|| {
                format!(
                    "{}: it is a trace of {}, which this program does not have",
                    trace.path.display(),
                    vhw::text::quoted(&header.program)
                )
            })?;
        let entry = header.entry.of(program)?;
        let run = Run::new(header.boots.iter().zip(&trace.machines).map(|(boot, summary)| {
            Launch::new(
                program,
                entry,
                boot.clone(),
                Box::new(ReplayDisk::new(&summary.files, handover.clone())),
            )
        }));
        Ok(Replay {
            trace,
            run,
            checks: true,
            progress: None,
            handover,
            keys_down: BTreeSet::new(),
        })
    }

    /// Replays each machine's first `limit` frames, with the detail that `detail` gives for a
    /// machine and a frame. Only what was worked out is compared.
    pub fn follow(
        &mut self,
        limit: u64,
        detail: impl Fn(usize, u64) -> Detail,
    ) -> Result<Option<Difference>> {
        self.run.hashes = self.checks;
        let stride = if self.run.recorder.is_some() { 1 } else { STRIDE };
        let mut expected: Vec<Vec<FrameRecord>> = vec![Vec::new(); self.run.seats.len()];
        let mut read = vec![0; expected.len()];
        for record in self.trace.records()? {
            let (machine, record) = record?;
            match record {
                _ if read.iter().all(|&frames| frames >= limit) => break,
                _ if read[machine] >= limit => {}
                Record::File(_) => {}
                Record::Input(time, input) => self.give(machine, time, input),
                Record::Frame(frame) => {
                    let (number, batch) = (read[machine], &mut expected[machine]);
                    read[machine] += 1;
                    batch.push(frame);
                    let last = number + 1 == limit.min(self.trace.machines[machine].frames);
                    self.run.detail = detail(machine, number);
                    if (last
                        || batch.len() >= stride
                        || detail(machine, number + 1) != self.run.detail)
                        && let Some(difference) = self.catch_up(machine, &std::mem::take(batch))?
                    {
                        return Ok(Some(difference));
                    }
                }
            }
        }
        Ok(None)
    }

    fn give(&mut self, machine: usize, time: Nanos, input: Input) {
        match input {
            Input::Key(key, true) => _ = self.keys_down.insert(key),
            Input::Key(key, false) => _ = self.keys_down.remove(&key),
            _ => {}
        }
        self.run.seats[machine].inputs.push((time, input));
    }

    /// Runs a machine through the frames that are expected next.
    fn catch_up(&mut self, machine: usize, expected: &[FrameRecord]) -> Result<Option<Difference>> {
        let first = self.run.seats[machine].frames_ended();
        let (mut actual, goal) = (Vec::new(), first + expected.len() as u64);
        while self.run.seats[machine].frames_ended() < goal
            && self.run.seats[machine].ending().is_none()
        {
            self.run.order(machine, goal, Nanos::MAX)?;
            actual.append(&mut self.run.seats[machine].frames);
        }
        self.progress.inspect(|done| _ = done.fetch_add(expected.len() as u64, Ordering::Relaxed));
        let (detail, ending) = (self.run.detail, self.run.seats[machine].ending());
        let difference = |(place, expected): (usize, &FrameRecord)| {
            let what = match actual.get(place) {
                Some(actual) => What::between(expected, actual, detail)?,
                None => What::Ended(ending.cloned()),
            };
            Some(Difference { machine, frame: first + place as u64, time: expected.end, what })
        };
        Ok(expected.iter().enumerate().find_map(difference).filter(|_| self.checks))
    }

    /// Replays the whole trace with pictures and sound. A program that ended by itself must do so again.
    pub fn follow_all(&mut self) -> Result<Option<Difference>> {
        if let Some(difference) = self.follow(u64::MAX, |_, _| Detail::FULL)? {
            return Ok(Some(difference));
        }
        for (machine, summary) in
            self.trace.machines.iter().enumerate().filter(|(_, summary)| summary.returned)
        {
            self.run.order(machine, summary.frames + 1, Nanos::MAX)?;
            let what = match self.run.seats[machine].ending() {
                Some(Ending::Returned(_)) => continue,
                _ if !self.checks => continue,
                Some(crash) => What::Ended(Some(crash.clone())),
                None => What::WentOn,
            };
            return Ok(Some(Difference {
                machine,
                frame: summary.frames,
                time: summary.duration,
                what,
            }));
        }
        Ok(None)
    }
}

/// Runs a trace's inputs and records the result at `to`, which may be the trace's own path.
/// With `checks`, a run that differs is an error.
pub fn rerecord(
    trace: &Trace,
    programs: &[&Program],
    to: &Path,
    pictures: bool,
    checks: bool,
) -> Result<()> {
    let cannot = || format!("cannot write {}", to.display());
    let new = stand_in(to).with_context(cannot)?;
    let mut replay = Replay::new(trace, programs)?;
    replay.checks = checks;
    replay.run.recorder =
        Some(Recorder::create(new.path(), &Header { pictures, ..trace.header.clone() })?);
    if let Some(difference) = replay.follow_all()? {
        bail!(
            "{}: it keeps only hashes, and this build does not replay it: {difference}",
            trace.path.display()
        );
    }
    let crashed = replay
        .run
        .finish()?
        .iter()
        .any(|ending| matches!(ending, Ending::Panicked(_) | Ending::Stuck));
    ensure!(!crashed, "{}: the program crashed, so nothing was written", trace.path.display());
    new.persist(to).with_context(cannot)?;
    Ok(())
}

/// Makes a trace hold what this build does with its inputs. `pictures` changes its form.
pub fn bless(path: &Path, programs: &[&Program], pictures: Option<bool>) -> Result<()> {
    let trace = Trace::open(path)?;
    rerecord(
        &trace,
        programs,
        &path.canonicalize()?,
        pictures.unwrap_or(trace.header.pictures),
        false,
    )
}

/// Uses a trace that has pictures: this one, or else a copy made by replaying it.
pub fn with_pictures<R>(
    trace: &Trace,
    programs: &[&Program],
    action: impl FnOnce(&Trace) -> Result<R>,
) -> Result<R> {
    if trace.header.pictures {
        return action(trace);
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("copy.vht");
    rerecord(trace, programs, &path, true, true)?;
    action(&Trace::open(&path)?)
}

/// Brings a replay to the start of `frame` and gives it the player's folder. Returns the run
/// with the keys that are held there, or else where it diverged.
pub fn resume(
    mut replay: Replay,
    programs: &[&Program],
    frame: u64,
    folder: Box<dyn Disk + Send>,
) -> Result<Result<(Run, BTreeSet<Key>), Difference>> {
    let detail = |_, number: u64| {
        let mut detail = Detail::NONE;
        detail.picture = number + 1 == frame || (number + 1).is_multiple_of(SPOT_CHECK);
        detail
    };
    if let Some(spotted) = replay.follow(frame, detail)? {
        let first = Replay::new(replay.trace, programs)?.follow(frame, |_, _| Detail::FULL)?;
        return Ok(Err(first.unwrap_or(spotted)));
    }
    if let Ok(mut handover) = replay.handover.lock() {
        *handover = Some(folder);
    }
    replay.run.hashes = false;
    replay.run.seats[0].inputs.clear();
    Ok(Ok((replay.run, replay.keys_down)))
}
