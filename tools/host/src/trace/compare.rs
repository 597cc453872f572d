//! Where two runs part, and the report on it.

use super::film::stored_picture;
use super::reader::Trace;
use super::record::{FrameRecord, Record};
use super::why;
use crate::console::{self, counted, seconds};
use crate::machine::Ending;
use crate::picture::{Picture, bounds};
use anyhow::{Result, ensure};
use std::fmt;
use std::path::{Path, PathBuf};
use vhw::host::Detail;
use vhw::{Nanos, Program};

/// The first frame at which a run is not the expected one.
#[derive(Debug)]
pub struct Difference {
    pub machine: usize,
    pub frame: u64,
    pub time: Nanos,
    pub what: What,
}

#[derive(Debug, PartialEq)]
pub enum What {
    Picture,
    Sound,
    Both,
    /// The run has no such frame.
    Ended(Option<Ending>),
    /// The expected run has no such frame.
    WentOn,
}

impl What {
    /// Compares as much as was worked out.
    pub fn between(expected: &FrameRecord, actual: &FrameRecord, detail: Detail) -> Option<What> {
        let picture =
            detail.picture && (expected.picture, expected.size) != (actual.picture, actual.size);
        match (picture, detail.sound && expected.sound != actual.sound) {
            (true, true) => Some(What::Both),
            (true, false) => Some(What::Picture),
            (false, true) => Some(What::Sound),
            (false, false) => None,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "frame {} ({})", self.frame, seconds(self.time))?;
        if self.machine > 0 {
            write!(f, " of machine {}", self.machine + 1)?;
        }
        match &self.what {
            What::Picture => write!(f, ": the picture differs"),
            What::Sound => write!(f, ": the sound differs"),
            What::Both => write!(f, ": the picture and the sound differ"),
            What::WentOn => write!(f, ": the run goes on, where it should have ended"),
            What::Ended(Some(Ending::Panicked(message))) => {
                write!(f, ": the program panicked: {message}")
            }
            What::Ended(Some(Ending::Stuck)) => write!(f, ": the program is stuck"),
            What::Ended(Some(Ending::Returned(Err(failure)))) => {
                write!(f, ": the program gave up: {}", failure.message)
            }
            What::Ended(_) => write!(f, ": the run has ended, where it should go on"),
        }
    }
}

fn frames(trace: &Trace, machine: usize) -> Result<impl Iterator<Item = Result<FrameRecord>>> {
    Ok(trace.records()?.filter_map(move |record| match record {
        Ok((of, Record::Frame(frame))) if of == machine => Some(Ok(frame)),
        Ok(_) => None,
        Err(error) => Some(Err(error)),
    }))
}

/// Compares two traces by their hashes.
pub fn first_difference(expected: &Trace, actual: &Trace) -> Result<Option<Difference>> {
    let names = [expected, actual].map(|trace| trace.path.display());
    ensure!(
        expected.machines.len() == actual.machines.len(),
        "only one of {} and {} is of a linked run",
        names[0],
        names[1]
    );
    let mut differences = Vec::new();
    for machine in 0..expected.machines.len() {
        let (mut old, mut new) = (frames(expected, machine)?, frames(actual, machine)?);
        for frame in 0.. {
            let (time, what) = match (old.next().transpose()?, new.next().transpose()?) {
                (Some(old), Some(new)) => (old.end, What::between(&old, &new, Detail::FULL)),
                (Some(old), None) => (old.end, Some(What::Ended(None))),
                (None, Some(new)) => (new.end, Some(What::WentOn)),
                (None, None) => break,
            };
            if let Some(what) = what {
                differences.push(Difference { machine, frame, time, what });
                break;
            }
        }
    }
    Ok(differences.into_iter().min_by_key(|difference| difference.time))
}

/// The number and bounds of the changed pixels.
fn describe_pixels(expected: &Picture, actual: &Picture) -> String {
    let changes = expected.changes(actual);
    let mut text = format!("\n  {} changed", counted(changes.len() as u64, "pixel"));
    if let Some([(left, top), (right, bottom)]) = bounds(&changes) {
        text += &format!(", from {left},{top} to {right},{bottom}");
    }
    if (expected.width, expected.height) != (actual.width, actual.height) {
        text += &format!(
            "; the frame is {}x{}, not {}x{}",
            actual.width, actual.height, expected.width, expected.height
        );
    }
    text
}

/// Saves the evidence at `png`, or else beside the trace, or else among the temporary files.
fn save(picture: &Picture, trace: &Trace, png: Option<&Path>) -> Result<PathBuf> {
    let path = png.map_or(trace.path.with_extension("diff.png"), Path::to_owned);
    if png.is_some() {
        return picture.save_png(&path).map(|()| path);
    }
    // A link or a device of that name may have come with the trace.
    let is_plain = path.symlink_metadata().ok().is_none_or(|present| present.is_file());
    if is_plain && picture.save_png(&path).is_ok() {
        return Ok(path);
    }
    let path = tempfile::tempdir()?.keep().join(path.file_name().unwrap_or_default());
    picture.save_png(&path).map(|()| path)
}

/// The whole report on a difference between `expected` and this build's run of the inputs in
/// `inputs`: the changed pixels, the lines behind them, and a PNG.
pub fn describe_difference(
    difference: &Difference,
    expected: &Trace,
    inputs: &Trace,
    programs: &[&Program],
    png: Option<&Path>,
) -> Result<String> {
    let mut text = format!("{}: {difference}", expected.path.display());
    if !matches!(difference.what, What::Picture | What::Both) {
        return Ok(text);
    }
    let (actual, origins) = why::explain(inputs, programs, difference.machine, difference.frame)?;
    let Some(old) = stored_picture(expected, difference.machine, difference.frame)? else {
        let path = save(&actual, expected, png)?;
        return Ok(format!(
            "{text}\n  the trace keeps only hashes; the actual frame is in {}",
            path.display()
        ));
    };
    text += &describe_pixels(&old, &actual);
    let changed = old.changes(&actual).into_iter().filter(|&(x, _)| x < actual.width);
    text += &why::list_authors(changed.filter_map(|(x, y)| origins.get(y * actual.width + x)));
    let path = save(&Picture::comparison(&old, &actual), expected, png)?;
    Ok(format!("{text}\n  expected, actual and difference: {}", path.display()))
}

/// `vhw trace diff`. Returns whether the traces are the same.
pub fn diff(paths: [&Path; 2], png: Option<&Path>) -> Result<bool> {
    let (a, b) = (Trace::open(paths[0])?, Trace::open(paths[1])?);
    for trace in [&a, &b].into_iter().filter(|trace| trace.cut_short) {
        console::print(format_args!("{} is cut short", trace.path.display()));
    }
    let Some(difference) = first_difference(&a, &b)? else {
        console::print(format_args!("the same: {}", counted(a.machines[0].frames, "frame")));
        return Ok(true);
    };
    let (machine, frame) = (difference.machine, difference.frame);
    let text = match difference.what {
        What::Ended(_) => format!("frame {frame}: {} ends before it", b.path.display()),
        What::WentOn => format!("frame {frame}: {} ends before it", a.path.display()),
        _ => match (stored_picture(&a, machine, frame)?, stored_picture(&b, machine, frame)?) {
            (Some(old), Some(new)) => {
                png.map(|png| Picture::comparison(&old, &new).save_png(png)).transpose()?;
                format!("{difference}{}", describe_pixels(&old, &new))
            }
            _ => format!(
                "{difference}\n  a trace keeps only hashes, so there are no pixels to compare"
            ),
        },
    };
    console::print(text);
    Ok(false)
}
