//! The one loop under verify, why, bless, export and resume.

use super::difference::{Difference, What};
use super::disk::{Overlay, ReplayDisk, SharedOverlay};
use crate::machine::{Ending, FrameRecord, Launch};
use crate::run::Run;
use crate::sink::Sink;
use crate::trace::{Header, Keeps, Record, Recorder, Trace};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::io::Write;
use vhw::host::{Detail, Disk, Input};
use vhw::{Key, Nanos, Program};

/// The most frames in one order.
const STRIDE: usize = 256;

/// A trace's machines at power-on, ready to be given its inputs.
pub struct Replay<'a> {
    pub(super) trace: &'a Trace,
    pub(super) program: Program,
    pub(super) run: Run,
    /// Whether a picture or a sound that differs ends the replay.
    pub(super) checks: bool,
    pub(super) overlay: SharedOverlay,
    pub(super) keys_down: BTreeSet<Key>,
    progress: Box<dyn FnMut(u64) + 'a>,
}

impl<'a> Replay<'a> {
    /// A replay that checks each frame, if the trace has hashes.
    pub fn new(trace: &'a Trace, programs: &[&Program]) -> Result<Replay<'a>> {
        let header = &trace.header;
        let program = header.find(programs).with_context(|| trace.name.clone())?;
        let part = header.entry.of(program)?;
        let overlay = SharedOverlay::default();
        let run = Run::new(header.boots.iter().zip(&trace.machines).map(|(boot, summary)| {
            let disk = Box::new(ReplayDisk::new(&summary.files, overlay.clone()));
            Launch::new(&part, part.main, boot.clone(), disk)
        }));
        Ok(Replay {
            trace,
            program: *program,
            run,
            checks: header.keeps != Keeps::InputsOnly,
            overlay,
            keys_down: BTreeSet::new(),
            progress: Box::new(drop),
        })
    }

    /// Goes on past pictures and sounds that differ.
    pub fn unchecked(self) -> Self {
        Replay { checks: false, ..self }
    }

    /// Tells `progress` of each batch of frames that has been done.
    pub fn reporting(self, progress: impl FnMut(u64) + 'a) -> Self {
        Replay { progress: Box::new(progress), ..self }
    }

    /// Reads a folder's files in place of the trace's, and writes nothing there.
    pub fn reading(self, edited: impl Disk + Send + 'static) -> Self {
        self.set_overlay(Overlay::Edited(Box::new(edited)));
        self
    }

    pub(super) fn set_overlay(&self, overlay: Overlay) {
        if let Ok(mut shared) = self.overlay.lock() {
            *shared = Some(overlay);
        }
    }

    /// Shows a sink the replay.
    pub fn with(mut self, sink: impl Sink + 'static) -> Self {
        self.run.attach(sink);
        self
    }

    /// The machines.
    pub fn run(&mut self) -> &mut Run {
        &mut self.run
    }

    /// The header for a trace of this replay: the same run, by this build.
    pub fn header(&self) -> Header {
        Header::new(&self.program, self.trace.header.entry, &self.trace.header.boots)
    }

    /// Replays each machine's first `limit` frames, with the detail that `detail` gives for a
    /// machine and a frame. Only what was worked out is compared. Even an unchecked replay
    /// reports a program that ends too soon, once the other machine has had its frames.
    pub fn follow(
        &mut self,
        limit: u64,
        detail: impl Fn(usize, u64) -> Detail,
    ) -> Result<Option<Difference>> {
        self.run.set_hashing(self.checks);
        let machines = self.trace.machines.len();
        // Two machines take turns as they did, so that a new trace has them in the same order.
        let stride = if machines > 1 && self.run.has_sinks() { 1 } else { STRIDE };
        let mut batches: Vec<Vec<FrameRecord>> = vec![Vec::new(); machines];
        let mut read = vec![0; machines];
        let mut first = None;
        for record in self.trace.records()? {
            let (machine, record) = record?;
            match record {
                _ if read.iter().all(|&frames| frames >= limit) => break,
                _ if read[machine] >= limit => {}
                Record::File(_) | Record::Voices(_) => {}
                Record::Input(time, input) => self.give(machine, time, input),
                Record::Frame(frame) => {
                    let wanted = detail(machine, read[machine]);
                    read[machine] += 1;
                    batches[machine].push(frame);
                    if read[machine] == limit.min(self.trace.machines[machine].frames)
                        || batches[machine].len() >= stride
                        || detail(machine, read[machine]) != wanted
                    {
                        let batch = std::mem::take(&mut batches[machine]);
                        first = first.or(self.catch_up(machine, &batch, wanted)?);
                        if first.is_some() && self.checks {
                            break;
                        }
                    }
                }
            }
        }
        Ok(first)
    }

    fn give(&mut self, machine: usize, time: Nanos, input: Input) {
        match input {
            Input::Key(key, true) => _ = self.keys_down.insert(key),
            Input::Key(key, false) => _ = self.keys_down.remove(&key),
            _ => {}
        }
        self.run.give(machine, time, input);
    }

    /// Runs a machine through the frames that are expected next.
    fn catch_up(
        &mut self,
        machine: usize,
        expected: &[FrameRecord],
        detail: Detail,
    ) -> Result<Option<Difference>> {
        self.run.set_detail(detail);
        let first = self.run.output(machine).frames;
        let mut actual = Vec::new();
        while actual.len() < expected.len() && self.run.output(machine).ending.is_none() {
            self.run.order(machine, first + expected.len() as u64, Nanos::MAX)?;
            actual.extend(self.run.output(machine).new_frames());
        }
        (self.progress)(expected.len() as u64);
        let compared = if self.checks { detail } else { Detail::NONE };
        let difference = |(place, expected): (usize, &FrameRecord)| {
            let what = match actual.get(place) {
                Some(actual) => What::between(expected, actual, compared)?,
                None => What::Ended(self.run.output(machine).ending.clone()),
            };
            Some(Difference { machine, frame: first + place as u64, time: expected.end, what })
        };
        Ok(expected.iter().enumerate().find_map(difference))
    }

    /// Replays the whole trace with pictures and sound. A program that ended by itself must do so
    /// again.
    pub fn follow_all(&mut self) -> Result<Option<Difference>> {
        if let Some(difference) = self.follow(u64::MAX, |_, _| Detail::FULL)? {
            return Ok(Some(difference));
        }
        let mut first = None;
        let summaries = self.trace.machines.iter().enumerate();
        for (machine, summary) in summaries.filter(|(_, summary)| summary.returned) {
            self.run.order(machine, summary.frames + 1, Nanos::MAX)?;
            let what = match &self.run.output(machine).ending {
                Some(Ending::Returned(_)) => continue,
                Some(crash) => What::Ended(Some(crash.clone())),
                None => What::WentOn,
            };
            let (frame, time) = (summary.frames, summary.duration);
            first.get_or_insert(Difference { machine, frame, time, what });
        }
        Ok(first)
    }

    /// Replays the whole trace into a new one. Returns where they part, if that ended the replay,
    /// and how each program ended.
    pub fn record(
        mut self,
        name: &str,
        out: impl Write + 'static,
        keeps: Keeps,
    ) -> Result<(Option<Difference>, Vec<Ending>)> {
        let recorder = Recorder::new(name, out, &self.header().keeping(keeps));
        self.run.attach(recorder.with_context(|| format!("cannot write {name}"))?);
        let difference = self.follow_all()?;
        Ok((difference, self.run.finish()?))
    }
}
