//! The lines or instructions of a program that are behind a pixel.

use crate::image::Image;
use crate::replay::Replay;
use crate::trace::{Film, Keeps, Trace};
use crate::words::counted;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use vhw::Program;
use vhw::host::{Detail, PixelOrigin, Stamp, Tag};

/// A frame as this build draws it, and how.
pub struct Explanation {
    /// The picture.
    pub picture: Image,
    origins: Vec<PixelOrigin>,
    /// If a processor drew it: the origins again, with instructions in their stamps, and the text of those.
    instructions: Option<(Vec<PixelOrigin>, Vec<String>)>,
}

/// A write: the word for what it did, who did it, and when.
type Deed = (&'static str, String, Stamp);

/// Replays with a tag on every byte. A stamp has no room for an instruction beside its time, so a
/// machine with a processor is replayed again for those.
pub fn explain<'a>(
    replay: impl Fn() -> Result<Replay<'a>>,
    machine: usize,
    frame: u64,
) -> Result<Explanation> {
    let pass = |instructions: bool| {
        let mut replay = replay()?.unchecked();
        replay.follow(frame + 1, |of, number| {
            let mut detail = Detail::NONE;
            detail.tags = of == machine;
            detail.instructions = detail.tags && instructions;
            detail.origins = of == machine && number == frame;
            detail.picture = detail.origins;
            detail
        })?;
        let output = replay.run().output(machine);
        ensure!(output.frames > frame, "in this build, the run ends before frame {frame}");
        Ok((Image::from(&output.raster), output.origins.clone(), output.instructions.clone()))
    };
    let (picture, origins, processor) = pass(false)?;
    let again = processor.map(|_| pass(true)).transpose()?;
    let instructions = again.map(|(_, origins, texts)| (origins, texts.unwrap_or_default()));
    Ok(Explanation { picture, origins, instructions })
}

/// The four bytes, the palette register and the DAC entry.
fn tags(origins: &[PixelOrigin], pixel: usize) -> [Tag; 6] {
    let origin = origins.get(pixel).copied().unwrap_or_default();
    let [a, b, c, d] = origin.fetches.map(|fetch| fetch.map(|fetch| fetch.tag));
    let [attribute, dac] = [origin.attribute, origin.dac].map(|it| it.map(|(_, tag)| tag));
    [a, b, c, d, attribute, dac].map(Option::unwrap_or_default)
}

/// The writes behind a byte, each with the word for what it did.
fn stamps(tag: Tag, verb: &'static str) -> impl Iterator<Item = (&'static str, Stamp)> {
    let last = if tag.drew.is_some() { "copied" } else { verb };
    tag.drew.map(|stamp| (verb, stamp)).into_iter().chain(tag.wrote.map(|stamp| (last, stamp)))
}

impl Explanation {
    /// The writes behind each of a pixel's [`tags`]. `colouring` is the word for those to a register.
    fn deeds(&self, pixel: usize, colouring: &'static str) -> [Vec<Deed>; 6] {
        let timed = tags(&self.origins, pixel);
        let named = self.instructions.as_ref().map_or(timed, |(origins, _)| tags(origins, pixel));
        let author = |Stamp { site, frame, .. }: Stamp| match &self.instructions {
            Some((_, texts)) => texts.get(frame as usize).cloned().unwrap_or_default(),
            None => format!("{}:{}", site.file(), site.line()),
        };
        std::array::from_fn(|part| {
            let verb = if part < 4 { "drawn" } else { colouring };
            let both = stamps(timed[part], verb).zip(stamps(named[part], verb));
            both.map(|((verb, stamp), (_, name))| (verb, author(name), stamp)).collect()
        })
    }

    /// The distinct lines or instructions behind some pixels, those behind the most first.
    pub fn authors(&self, pixels: &[(usize, usize)]) -> Vec<String> {
        let mut counts: BTreeMap<(&str, String), u64> = BTreeMap::new();
        for (x, y) in pixels.iter().filter(|&&(x, _)| x < self.picture.width) {
            let deeds = self.deeds(y * self.picture.width + x, "coloured").into_iter().flatten();
            for author in deeds.map(|(verb, author, _)| (verb, author)).collect::<BTreeSet<_>>() {
                *counts.entry(author).or_default() += 1;
            }
        }
        let mut authors: Vec<_> = counts.into_iter().collect();
        authors.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let entry =
            |((verb, author), count)| format!("{verb} by {author} ({})", counted(count, "pixel"));
        authors.into_iter().map(entry).collect()
    }

    fn describe(&self, pixel: usize) -> String {
        let origin = self.origins.get(pixel).copied().unwrap_or_default();
        let histories = self.deeds(pixel, "set").map(history);
        let mut text = String::new();
        for (fetch, history) in origin.fetches.iter().zip(&histories) {
            if let Some(fetch) = fetch {
                text +=
                    &format!("\n  plane {}, address {:X}h{history}", fetch.plane, fetch.address);
            }
        }
        if text.is_empty() {
            text += "\n  no video memory was read: the screen was blanked";
        }
        if let Some(index) = origin.index {
            text += &format!("\n  colour index {index}");
        }
        let registers = [("palette register", origin.attribute), ("DAC entry", origin.dac)];
        for ((name, register), history) in registers.into_iter().zip(&histories[4..]) {
            if let Some((number, _)) = register {
                text += &format!("\n  {name} {number}{history}");
            }
        }
        text
    }
}

fn history(deeds: Vec<Deed>) -> String {
    let entry = |(verb, author, Stamp { frame, scanline, .. }): &Deed| {
        format!("\n    {verb} by {author} in frame {frame}, scanline {scanline}")
    };
    if deeds.is_empty() { "\n    never written".into() } else { deeds.iter().map(entry).collect() }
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
    let explanation = explain(|| Replay::new(trace, programs), machine, frame)
        .with_context(|| trace.name.clone())?;
    let picture = &explanation.picture;
    let outside = || {
        format!(
            "pixel {x},{y} is outside frame {frame}, which is {}x{}",
            picture.width, picture.height
        )
    };
    let colour = picture.pixel(x, y).with_context(outside)?;
    let story = explanation.describe(y * picture.width + x);
    let mut text = format!("frame {frame}, pixel {x},{y}: #{colour:06x}{story}");
    if trace.header.keeps == Keeps::Pictures
        && let Some(stored) = Film::new(trace, machine)?.at(frame)?.pixel(x, y)
        && stored != colour
    {
        text += &format!("\nThat is how this build draws it; the trace has #{stored:06x} there.");
    }
    Ok(text)
}
