//! Finding out all about a difference between two runs: its ranges, its pixels, the lines behind
//! them, and pictures of it.

use super::copy;
use super::finding::{Finding, Illustration, Verdict};
use crate::folder::Folder;
use crate::outputs::Outputs;
use crate::picture::png;
use anyhow::Result;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use vhw::Program;
use vhw_runner::compare::{Aspect, Comparison, Exhibit};
use vhw_runner::image::Image;
use vhw_runner::machine::Ending;
use vhw_runner::replay::Replay;
use vhw_runner::trace::{Film, Keeps, Trace};
use vhw_runner::why;

/// The most ranges of one trace that a report has pictures of. The most visible are chosen.
const MOST_ILLUSTRATED: usize = 100;

/// What an examination has to go on, and what it is to make.
pub struct Subject<'a> {
    pub programs: &'a [&'a Program],
    /// A folder whose files are read in place of the trace's.
    pub edited: Option<&'a Path>,
    /// Where the difference is pictured, if not beside the trace.
    pub png: Option<&'a Path>,
    /// Whether each range gets pictures.
    pub illustrated: bool,
}

impl Subject<'_> {
    pub fn replay<'t>(&self, trace: &'t Trace) -> Result<Replay<'t>> {
        let replay = Replay::new(trace, self.programs)?;
        Ok(match self.edited {
            Some(dir) => replay.reading(Folder::open(Some(dir), "")?),
            None => replay,
        })
    }
}

/// Compares two traces as they are. Also returns a picture of the first and the most visible
/// difference, if both have pictures.
pub fn compare(
    traces: [&Trace; 2],
    endings: &[Ending],
    subject: &Subject,
) -> Result<(Finding, Option<Image>)> {
    let [expected, _] = traces;
    let program = subject.programs.iter().find(|program| program.name == expected.header.program);
    let comparison = Comparison::of(traces, program.map_or(&[], |it| it.files), endings)?;
    let verdict = if comparison.first.is_some() { Verdict::Differs } else { Verdict::Same };
    let mut finding = Finding { comparison, ..of_length(expected, verdict) };
    if traces.iter().any(|trace| trace.header.keeps != Keeps::Pictures) {
        if first_picture(&finding.comparison).is_some() {
            finding
                .notes
                .push("a trace keeps only hashes, so there are no pixels to compare".into());
        }
        return Ok((finding, None));
    }
    let comparison = &finding.comparison;
    let same_pictures = comparison.first.as_ref().filter(|_| comparison.ends.is_empty());
    let first = first_picture(comparison).or(same_pictures.map(|it| (it.machine, it.frame)));
    let most_visible = comparison.most_visible().filter(|&most| Some(most) != first);
    let mut rows = Vec::new();
    for (what, (machine, frame)) in [("first", first), ("most visibly", most_visible)]
        .into_iter()
        .filter_map(|(what, place)| Some((what, place?)))
    {
        let exhibit = Exhibit::of(traces, machine, frame)?;
        if exhibit.expected != exhibit.actual {
            finding.notes.push(format!("{what} in frame {frame}, {}", exhibit.describe()));
        }
        rows.push(Image::side_by_side(&exhibit.panels()));
    }
    if subject.illustrated {
        finding.illustrations = illustrate(traces, &finding.comparison)?;
    }
    Ok((finding, (!rows.is_empty()).then(|| Image::stacked(&rows))))
}

pub fn of_length(trace: &Trace, verdict: Verdict) -> Finding {
    let summary = &trace.machines[0];
    Finding {
        frames: summary.frames,
        duration: summary.duration,
        ..Finding::new(&trace.name, verdict)
    }
}

/// The machine and the frame.
fn first_picture(comparison: &Comparison) -> Option<(usize, u64)> {
    let first = comparison.changes.iter().find(|change| change.aspect == Aspect::Picture)?;
    Some((first.machine, *first.frames.start()))
}

fn illustrate(traces: [&Trace; 2], comparison: &Comparison) -> Result<Vec<Illustration>> {
    let changes = comparison.changes.iter().enumerate();
    let mut chosen: Vec<_> =
        changes.filter_map(|(place, it)| Some((it.most_visible?, it.machine, place))).collect();
    chosen.sort_by_key(|&((distance, _), ..)| Reverse(distance));
    chosen.truncate(MOST_ILLUSTRATED);
    chosen.sort_by_key(|&(.., place)| place);
    let mut illustrations = Vec::new();
    for machine in 0..traces[0].machines.len() {
        let (mut old, mut new) = (Film::new(traces[0], machine)?, Film::new(traces[1], machine)?);
        for &((_, frame), _, change) in chosen.iter().filter(|choice| choice.1 == machine) {
            let exhibit = Exhibit { frame, expected: old.at(frame)?, actual: new.at(frame)? };
            let [expected, actual, difference] = exhibit.panels().each_ref().map(png);
            let caption = format!("Frame {frame}: {}", exhibit.describe());
            illustrations.push(Illustration {
                change,
                caption,
                panels: [expected?, actual?, difference?],
            });
        }
    }
    Ok(illustrations)
}

/// Compares a trace, whose file is `path`, with a run that was recorded just now.
pub fn against_run(
    path: &Path,
    expected: &Trace,
    run: &Trace,
    subject: &Subject,
) -> Result<Finding> {
    match Comparison::of([expected, run], &[], &[])?.first {
        None => Ok(passed(path, expected, subject)),
        Some(_) => failed(path, expected, run, subject),
    }
}

/// The finding on a trace none of whose frames differs. The picture of an earlier failure goes.
pub fn passed(path: &Path, trace: &Trace, subject: &Subject) -> Finding {
    if trace.cut_short {
        return of_length(trace, Verdict::CutShort);
    }
    let old = beside(path);
    if subject.edited.is_none() && old.symlink_metadata().is_ok_and(|old| old.is_file()) {
        _ = std::fs::remove_file(old);
    }
    of_length(trace, Verdict::Same)
}

/// The finding on a trace that differs from this build's run of the inputs in `inputs`.
pub fn failed(path: &Path, expected: &Trace, inputs: &Trace, subject: &Subject) -> Result<Finding> {
    let actual =
        copy::of(subject.replay(inputs)?.unchecked(), "this build", expected.header.keeps)?;
    let traces = [expected, &actual.trace];
    let (mut finding, mut picture) = compare(traces, &actual.endings, subject)?;
    finding.verdict = Verdict::Differs;
    let (old, new) = (inputs.header.revision(), inputs.header.find(subject.programs)?.revision);
    if old < new && subject.edited.is_none() {
        finding
            .comparison
            .causes
            .insert(0, format!("the program has gone from revision {old} to {new}"));
    }
    if finding.comparison.first.is_none() {
        finding.comparison.first = actual.difference;
        finding.notes.push("the program does not run alike each time".into());
    }
    if let Some((machine, frame)) = first_picture(&finding.comparison) {
        let drawn = why::explain(|| subject.replay(inputs), machine, frame)?;
        if picture.is_some() {
            let authors = drawn.authors(&Exhibit::of(traces, machine, frame)?.changes());
            finding.notes.splice(1..1, authors.iter().map(|author| format!("  {author}")));
        }
        finding.png = Some(save(&png(picture.get_or_insert(drawn.picture))?, path, subject.png)?);
    }
    if expected.cut_short {
        finding.notes.push("the trace is also cut short".into());
    }
    Ok(finding)
}

pub fn beside(trace: &Path) -> PathBuf {
    trace.with_extension("diff.png")
}

/// Saves the evidence where it was asked for, or else beside the trace, or else among the
/// temporary files.
fn save(png: &[u8], trace: &Path, asked: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = asked {
        return Outputs::write_one(path, png).map(|()| path.into());
    }
    let path = beside(trace);
    // A link or a device of that name may have come with the trace.
    let is_plain = path.symlink_metadata().ok().is_none_or(|present| present.is_file());
    if is_plain && Outputs::write_one(&path, png).is_ok() {
        return Ok(path);
    }
    let path = tempfile::tempdir()?.keep().join(path.file_name().unwrap_or_default());
    Outputs::write_one(&path, png).map(|()| path)
}
