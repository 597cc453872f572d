//! The lines of a program that are behind a pixel.

use crate::image::Image;
use crate::replay::Replay;
use crate::trace::{Film, Keeps, Trace};
use crate::words::counted;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use vhw::Program;
use vhw::host::{Detail, PixelOrigin, Stamp, Tag};

/// Replays with a tag on every byte. Returns a frame as this build draws it, and its origins.
pub fn explain(replay: Replay, machine: usize, frame: u64) -> Result<(Image, Vec<PixelOrigin>)> {
    let mut replay = replay.unchecked();
    replay.follow(frame + 1, |of, number| {
        let mut detail = Detail::NONE;
        detail.tags = of == machine;
        detail.origins = of == machine && number == frame;
        detail.picture = detail.origins;
        detail
    })?;
    let output = replay.run().output(machine);
    ensure!(output.frames > frame, "in this build, the run ends before frame {frame}");
    Ok((Image::from(&output.raster), output.origins.clone()))
}

fn line(stamp: Stamp) -> String {
    format!("{}:{}", stamp.site.file(), stamp.site.line())
}

/// The writes behind a byte, each with the word for what it did.
fn deeds(tag: Tag, verb: &'static str) -> impl Iterator<Item = (&'static str, Stamp)> {
    let last = if tag.drew.is_some() { "copied" } else { verb };
    tag.drew.map(|stamp| (verb, stamp)).into_iter().chain(tag.wrote.map(|stamp| (last, stamp)))
}

/// The distinct lines behind some pixels, those behind the most first.
pub fn authors<'a>(origins: impl Iterator<Item = &'a PixelOrigin>) -> Vec<String> {
    let mut counts: BTreeMap<(&str, &str, u32), u64> = BTreeMap::new();
    for origin in origins {
        let memory = origin.fetches.iter().flatten().flat_map(|fetch| deeds(fetch.tag, "drawn"));
        let colours =
            origin.attribute.iter().chain(&origin.dac).flat_map(|&(_, tag)| deeds(tag, "coloured"));
        let authors =
            memory.chain(colours).map(|(verb, stamp)| (verb, stamp.site.file(), stamp.site.line()));
        for author in authors.collect::<BTreeSet<_>>() {
            *counts.entry(author).or_default() += 1;
        }
    }
    let mut authors: Vec<_> = counts.into_iter().collect();
    authors.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let entry = |((verb, file, line), count)| {
        format!("{verb} by {file}:{line} ({})", counted(count, "pixel"))
    };
    authors.into_iter().map(entry).collect()
}

fn history(tag: Tag, verb: &'static str) -> String {
    let entry = |(verb, stamp): (&str, Stamp)| {
        format!(
            "\n    {verb} by {} in frame {}, scanline {}",
            line(stamp),
            stamp.frame,
            stamp.scanline
        )
    };
    Some(deeds(tag, verb).map(entry).collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or("\n    never written".into())
}

fn describe(origin: &PixelOrigin) -> String {
    let mut text = String::new();
    for fetch in origin.fetches.iter().flatten() {
        text += &format!(
            "\n  plane {}, address {:X}h{}",
            fetch.plane,
            fetch.address,
            history(fetch.tag, "drawn")
        );
    }
    if text.is_empty() {
        text += "\n  no video memory was read: the screen was blanked";
    }
    if let Some(index) = origin.index {
        text += &format!("\n  colour index {index}");
    }
    for (name, register) in [("palette register", origin.attribute), ("DAC entry", origin.dac)] {
        if let Some((number, tag)) = register {
            text += &format!("\n  {name} {number}{}", history(tag, "set"));
        }
    }
    text
}

/// Says where a pixel was read from, and which lines wrote it. `machine` counts from 1.
pub fn why(
    trace: &Trace,
    programs: &[&Program],
    machine: usize,
    frame: u64,
    (x, y): (usize, usize),
) -> Result<String> {
    let (machine, frame) = trace.locate(machine, Some(frame))?;
    let (picture, origins) = explain(Replay::new(trace, programs)?, machine, frame)
        .with_context(|| trace.name.clone())?;
    let outside = || {
        format!(
            "pixel {x},{y} is outside frame {frame}, which is {}x{}",
            picture.width, picture.height
        )
    };
    let colour = picture.pixel(x, y).with_context(outside)?;
    let origin = origins.get(y * picture.width + x).copied().unwrap_or_default();
    let mut text = format!("frame {frame}, pixel {x},{y}: #{colour:06x}{}", describe(&origin));
    if trace.header.keeps == Keeps::Pictures
        && let Some(stored) = Film::new(trace, machine)?.at(frame)?.pixel(x, y)
        && stored != colour
    {
        text += &format!("\nThat is how this build draws it; the trace has #{stored:06x} there.");
    }
    Ok(text)
}
