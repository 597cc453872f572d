//! `diff --any-timing`: an original against its port.

use super::examine;
use super::finding::{Finding, Illustration, Verdict};
use crate::picture::png;
use anyhow::Result;
use vhw_runner::compare::{Aspect, Change, Exhibit, Sequences};
use vhw_runner::image::Image;
use vhw_runner::replay::{Difference, What};
use vhw_runner::trace::{Film, Keeps, Trace};
use vhw_runner::words::counted;

/// Also returns a picture of the first difference, if both traces have pictures.
pub fn compare(traces: [&Trace; 2], is_illustrated: bool) -> Result<(Finding, Option<Image>)> {
    let (sequences, [a, b]) = (Sequences::of(traces)?, traces.map(|trace| &trace.name));
    let mut finding = examine::of_length(traces[0], Verdict::Same);
    finding.notes.extend(sequences.drift());
    let number = sequences.matched + 1;
    let (still, what) = match sequences.next() {
        [None, None] => return Ok((finding, None)),
        [Some(_), Some(actual)] => (actual, What::Picture),
        [Some(extra), None] => (extra, What::Ended(None)),
        [None, Some(extra)] => (extra, What::WentOn),
    };
    if sequences.is_only_behind() {
        let [expected, actual] = sequences.stills.each_ref().map(Vec::len);
        let more = counted(expected.abs_diff(actual) as u64, "more picture");
        finding.notes.push(format!("the one that is ahead has got to {more}"));
        return Ok((finding, None));
    }
    finding.verdict = Verdict::Differs;
    finding.comparison.first =
        Some(Difference { machine: 0, frame: still.frame, time: still.time, what });
    let [Some(expected), Some(actual)] = sequences.next() else {
        let longer = if sequences.next()[0].is_some() { a } else { b };
        finding.notes.insert(0, format!("only {longer} has a picture {number}"));
        return Ok((finding, None));
    };
    let place = format!(
        "picture {number} is frame {} of {a} and frame {} of {b}",
        expected.frame, actual.frame
    );
    finding.notes.insert(0, place);
    finding.comparison.changes.push(Change {
        machine: 0,
        aspect: Aspect::Picture,
        frames: actual.frame..=actual.frame,
        times: [actual.time; 2],
        most_visible: None,
        voices: Vec::new(),
    });
    if traces.iter().any(|trace| trace.header.keeps != Keeps::Pictures) {
        return Ok((finding, None));
    }
    let exhibit = Exhibit {
        frame: actual.frame,
        expected: Film::new(traces[0], 0)?.at(expected.frame)?,
        actual: Film::new(traces[1], 0)?.at(actual.frame)?,
    };
    finding.notes.insert(1, exhibit.describe());
    if is_illustrated {
        let [expected, actual, difference] = exhibit.panels().each_ref().map(png);
        let (caption, panels) = (exhibit.describe(), [expected?, actual?, difference?]);
        finding.illustrations.push(Illustration { change: 0, caption, panels });
    }
    Ok((finding, Some(Image::side_by_side(&exhibit.panels()))))
}
