//! The ranges of frames in which two traces differ.

use super::causes::causes;
use super::frames::{Step, steps};
use super::voices;
use crate::machine::Ending;
use crate::replay::{Difference, What};
use crate::trace::{Film, Keeps, Trace};
use crate::words::{of_machine, seconds};
use anyhow::{Result, ensure};
use std::ops::RangeInclusive;
use vhw::host::Detail;
use vhw::{Files, Nanos};

/// What a change is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The picture.
    Picture,
    /// The sound.
    Sound,
}

impl Aspect {
    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Aspect::Picture => "picture",
            Aspect::Sound => "sound",
        }
    }
}

/// Successive frames that differ in one way.
#[derive(Clone, Debug)]
pub struct Change {
    /// Counted from 0.
    pub machine: usize,
    /// The way.
    pub aspect: Aspect,
    /// The frames.
    pub frames: RangeInclusive<u64>,
    /// When the first and the last of them end.
    pub times: [Nanos; 2],
    /// For a picture that both traces keep: how visible the change is at most, and in which frame.
    pub most_visible: Option<(u64, u64)>,
    /// For a sound whose voices both traces keep: those that are behind it.
    pub voices: Vec<String>,
}

impl Change {
    /// Such as "frames 10 to 20 (0.1 s to 0.3 s)".
    pub fn place(&self) -> String {
        let (first, last) = (self.frames.start(), self.frames.end());
        let [from, to] = self.times.map(seconds);
        let machine = of_machine(self.machine);
        match first == last {
            true => format!("frame {first} ({from}){machine}"),
            false => format!("frames {first} to {last} ({from} to {to}){machine}"),
        }
    }
}

/// How a run differs from the expected one.
#[derive(Debug, Default)]
pub struct Comparison {
    /// Where they first part. `None` if they are the same.
    pub first: Option<Difference>,
    /// What they were not given alike, the likeliest cause first.
    pub causes: Vec<String>,
    /// Every range of frames that changed, in order of time.
    pub changes: Vec<Change>,
    /// Each machine that ends sooner or later than it should.
    pub ends: Vec<Difference>,
}

impl Comparison {
    /// Compares two traces, without running them. `embedded` is the program's files, and `endings`
    /// how the actual run's machines ended; either may be empty if it is not known.
    pub fn of(traces: [&Trace; 2], embedded: Files, endings: &[Ending]) -> Result<Comparison> {
        let [expected, actual] = traces;
        ensure!(
            expected.machines.len() == actual.machines.len(),
            "only one of {} and {} is of a linked run",
            expected.name,
            actual.name
        );
        for trace in traces {
            ensure!(trace.header.keeps != Keeps::InputsOnly, "{}", trace.nothing_to_compare());
        }
        let mut comparison = Comparison::default();
        let mut inputs = None;
        for machine in 0..expected.machines.len() {
            let parted = comparison.add_machine(traces, machine, endings.get(machine))?;
            inputs = inputs.into_iter().chain(parted).min();
        }
        comparison.changes.sort_by_key(|change| change.times[0]);
        if let Some(first) = &comparison.first {
            // Inputs that part only afterwards explain nothing, and a cable's follow from it.
            inputs = inputs.filter(|&frame| frame <= first.frame);
            comparison.causes = causes(expected, actual, inputs, embedded);
            comparison.measure(traces)?;
        }
        Ok(comparison)
    }

    /// The machine and the frame whose picture changed most visibly.
    pub fn most_visible(&self) -> Option<(usize, u64)> {
        let peaks = self.changes.iter().rev().filter_map(|it| Some((it.most_visible?, it.machine)));
        peaks
            .max_by_key(|&((distance, _), _)| distance)
            .map(|((_, frame), machine)| (machine, frame))
    }

    /// Returns the frame from which its inputs differ.
    fn add_machine(
        &mut self,
        traces: [&Trace; 2],
        machine: usize,
        ending: Option<&Ending>,
    ) -> Result<Option<u64>> {
        let (mut olds, mut news) = (steps(traces[0], machine)?, steps(traces[1], machine)?);
        let has_voices = traces.iter().all(|trace| trace.has_voices());
        let mut inputs = None;
        let mut before: Option<[Step; 2]> = None;
        for frame in 0.. {
            let at = |time, what| Difference { machine, frame, time, what };
            let end = match (olds.next().transpose()?, news.next().transpose()?) {
                (Some(old), Some(new)) => {
                    inputs = inputs.or((old.inputs != new.inputs).then_some(frame));
                    if let Some(what) = What::between(&old.frame, &new.frame, Detail::FULL) {
                        let voices = || {
                            let moments =
                                [Some([&old, &new]), before.as_ref().map(|it| it.each_ref())];
                            if has_voices { name_voices(moments) } else { Vec::new() }
                        };
                        self.add_frame(at(old.frame.end, what), voices);
                    }
                    before = Some([old, new]);
                    continue;
                }
                (Some(old), None) => Some(at(old.frame.end, What::Ended(ending.cloned()))),
                (None, Some(new)) => Some(at(new.frame.end, What::WentOn)),
                (None, None) => (ending.filter(|ending| ending.crash().is_some())).map(|crash| {
                    at(traces[0].machines[machine].duration, What::Ended(Some(crash.clone())))
                }),
            };
            if let Some(end) = end {
                self.note(&end);
                self.ends.push(end);
            }
            break;
        }
        Ok(inputs)
    }

    fn note(&mut self, difference: &Difference) {
        if self.first.as_ref().is_none_or(|first| difference.time < first.time) {
            self.first = Some(difference.clone());
        }
    }

    fn add_frame(&mut self, difference: Difference, voices: impl Fn() -> Vec<String>) {
        self.note(&difference);
        let Difference { machine, frame, time, what } = difference;
        let aspects = [(Aspect::Picture, What::Sound), (Aspect::Sound, What::Picture)];
        for (aspect, _) in aspects.into_iter().filter(|(_, other)| what != *other) {
            let last = self.changes.iter_mut().rfind(|change| change.aspect == aspect);
            match last.filter(|last| last.machine == machine && last.frames.end() + 1 == frame) {
                Some(open) => {
                    open.frames = *open.frames.start()..=frame;
                    open.times[1] = time;
                }
                None => self.changes.push(Change {
                    machine,
                    aspect,
                    frames: frame..=frame,
                    times: [time; 2],
                    most_visible: None,
                    voices: if aspect == Aspect::Sound { voices() } else { Vec::new() },
                }),
            }
        }
    }

    /// Finds the most visible frame of each range. In a fade, the first is nearly black.
    fn measure(&mut self, traces: [&Trace; 2]) -> Result<()> {
        if traces.iter().any(|trace| trace.header.keeps != Keeps::Pictures) {
            return Ok(());
        }
        for machine in 0..traces[0].machines.len() {
            let (mut old, mut new) =
                (Film::new(traces[0], machine)?, Film::new(traces[1], machine)?);
            let own = |change: &&mut Change| {
                change.machine == machine && change.aspect == Aspect::Picture
            };
            for change in self.changes.iter_mut().filter(own) {
                for frame in change.frames.clone() {
                    let distance = old.at(frame)?.distance(&new.at(frame)?);
                    if change.most_visible.is_none_or(|(most, _)| distance > most) {
                        change.most_visible = Some((distance, frame));
                    }
                }
            }
        }
        Ok(())
    }
}

/// From the two runs' voices at the end of a frame and at its start.
fn name_voices(moments: [Option<[&Step; 2]>; 2]) -> Vec<String> {
    let moments = moments.into_iter().flatten();
    let mut differing =
        moments.clone().map(|[old, new]| voices::differing(&old.voices, &new.voices));
    let alike =
        || moments.clone().take(1).flat_map(|[old, _]| voices::alike(&old.voices)).collect();
    differing.find(|voices| !voices.is_empty()).unwrap_or_else(alike)
}
