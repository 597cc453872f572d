//! `verify`, `diff` and `bless`.

use super::examine::{self, Subject};
use super::finding::{Finding, Verdict};
use super::report::ReportOptions;
use crate::outputs::{Outputs, cannot_write};
use crate::picture::png;
use crate::{console, files};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use vhw::Program;
use vhw_runner::replay::What;
use vhw_runner::trace::{Keeps, NoHeader, Trace};
use vhw_runner::words::counted;

/// Replays traces, one on each core. Returns the exit status of the worst.
pub fn verify(
    paths: &[PathBuf],
    programs: &[&Program],
    edited: Option<&Path>,
    png: Option<&Path>,
    reports: &ReportOptions,
) -> Result<u8> {
    ensure!(png.is_none() || paths.len() == 1, "--png names one picture, so it takes one trace");
    if let Some(dir) = edited {
        ensure!(dir.is_dir(), "there is no folder {}", dir.display());
    }
    let outputs = Outputs::new(paths, reports.paths().chain(png))?;
    let subject = Subject { programs, edited, png, illustrated: reports.is_illustrated() };
    let findings =
        on_each_core(paths, reports, |path, progress| verify_one(path, &subject, progress));
    reports.conclude(&findings, outputs)
}

pub(super) fn verify_one(
    path: &Path,
    subject: &Subject,
    progress: &ProgressBar,
) -> Result<Finding> {
    let trace = match files::trace(path) {
        Err(error) if error.is::<NoHeader>() => {
            return Ok(Finding::new(&path.display().to_string(), Verdict::CutShort));
        }
        opened => opened?,
    };
    ensure!(trace.header.keeps != Keeps::InputsOnly, "{}", trace.nothing_to_compare());
    progress.inc_length(frames_in(&trace));
    let difference = subject.replay(&trace)?.reporting(|done| progress.inc(done)).follow_all()?;
    match difference {
        None => Ok(examine::passed(path, &trace, subject)),
        Some(_) => examine::failed(path, &trace, &trace, subject),
    }
}

/// Makes traces hold what this build does with their inputs. `keeps` changes their form.
pub fn bless(
    paths: &[PathBuf],
    programs: &[&Program],
    keeps: Option<Keeps>,
    reports: &ReportOptions,
) -> Result<u8> {
    let outputs = Outputs::new(paths, reports.paths())?;
    let subject =
        Subject { programs, edited: None, png: None, illustrated: reports.is_illustrated() };
    let findings =
        on_each_core(paths, reports, |path, progress| bless_one(path, keeps, &subject, progress));
    reports.conclude(&findings, outputs)
}

pub(super) fn bless_one(
    path: &Path,
    keeps: Option<Keeps>,
    subject: &Subject,
    progress: &ProgressBar,
) -> Result<Finding> {
    let old = files::trace(path)?;
    let had_frames = old.header.keeps != Keeps::InputsOnly;
    let keeps = keeps.unwrap_or(if had_frames { old.header.keeps } else { Keeps::Pictures });
    progress.inc_length(frames_in(&old));
    let replay = subject.replay(&old)?.unchecked().reporting(|done| progress.inc(done));
    let destination = path.canonicalize()?;
    let (file, temporary) =
        crate::outputs::stand_in(&destination).with_context(|| cannot_write(path))?.into_parts();
    let (_, endings) = replay.record(&old.name, file, keeps)?;
    let crashed = endings.iter().any(|ending| ending.crash().is_some());
    ensure!(!crashed, "{}: the program crashed, so nothing was written", old.name);
    let mut finding = match had_frames {
        true => examine::compare([&old, &files::trace(&temporary)?], &endings, subject)?.0,
        false => examine::of_length(&old, Verdict::Same),
    };
    finding.verdict = Verdict::Blessed;
    if old.cut_short {
        finding.notes.push("it was cut short, and now ends there".into());
    }
    crate::outputs::replace(temporary, &destination).with_context(|| cannot_write(path))?;
    Ok(finding)
}

/// Compares two traces, without running either.
pub fn diff(
    paths: [&Path; 2],
    programs: &[&Program],
    picture: Option<&Path>,
    any_timing: bool,
    reports: &ReportOptions,
) -> Result<u8> {
    let mut outputs = Outputs::new(paths, reports.paths().chain(picture))?;
    let (a, b) = (files::trace(paths[0])?, files::trace(paths[1])?);
    let subject =
        Subject { programs, edited: None, png: None, illustrated: reports.is_illustrated() };
    let (mut finding, evidence) = match any_timing {
        true => super::any_timing::compare([&a, &b], subject.illustrated)?,
        false => examine::compare([&a, &b], &[], &subject)?,
    };
    finding.name = format!("{} against {}", b.name, a.name);
    if let (Some(path), Some(evidence)) = (picture, evidence) {
        outputs.write(path, &png(&evidence)?)?;
        finding.png = Some(path.into());
    }
    for end in &finding.comparison.ends {
        let shorter = if end.what == What::WentOn { &a } else { &b };
        finding.notes.push(format!("{} ends before frame {}", shorter.name, end.frame));
    }
    for trace in [&a, &b].into_iter().filter(|trace| trace.cut_short) {
        finding.notes.push(format!("{} is cut short", trace.name));
    }
    if reports.is_for_people() {
        let same = match any_timing {
            true => "the same pictures, in the same order".into(),
            false => format!("the same: {}", counted(finding.frames, "frame")),
        };
        console::print(match finding.passes() {
            true => [vec![same], finding.details()].concat().join("\n  "),
            false => finding.text(),
        });
    }
    reports.conclude(&[finding], outputs)
}

fn frames_in(trace: &Trace) -> u64 {
    trace.machines.iter().map(|machine| machine.frames).sum()
}

/// Works through the traces with a progress bar, and tells the terminal of each as it is done.
/// Returns the findings in the order of the paths.
fn on_each_core(
    paths: &[PathBuf],
    reports: &ReportOptions,
    work: impl Fn(&Path, &ProgressBar) -> Result<Finding> + Sync,
) -> Vec<Finding> {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} frames");
    let progress = ProgressBar::new(0).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(paths.len());
    let (next, (sender, results)) = (AtomicUsize::new(0), channel());
    let mut findings = Vec::new();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let jobs = jobs.map_while(|place| Some((place, paths.get(place)?)));
            let (work, progress) = (&work, &progress);
            scope.spawn(move || {
                jobs.for_each(|(place, path)| _ = sender.send((place, work(path, progress))))
            });
        }
        for (place, result) in results {
            let finding = result.unwrap_or_else(|error| {
                progress.suspend(|| console::warn(format_args!("{error:#}")));
                let name = paths[place].display().to_string();
                Finding {
                    notes: vec![format!("{error:#}")],
                    ..Finding::new(&name, Verdict::Unusable)
                }
            });
            if reports.is_for_people() && finding.verdict != Verdict::Unusable {
                progress.suspend(|| console::print(&finding));
            }
            findings.push((place, finding));
        }
    });
    progress.finish_and_clear();
    findings.sort_by_key(|&(place, _)| place);
    findings.into_iter().map(|(_, finding)| finding).collect()
}
