//! `vhw trace export`: a trace as a PNG, a GIF, a WAV or a key script.

use super::copy::with_pictures;
use crate::files;
use crate::outputs::{Outputs, cannot_write};
use crate::picture::png;
use crate::wav::WavFile;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use vhw::host::Detail;
use vhw::{MILLISECOND, Program};
use vhw_runner::image::{Image, bounds};
use vhw_runner::key_script::Pointers;
use vhw_runner::replay::Replay;
use vhw_runner::trace::{Film, Record, Trace};

/// A GIF's delays are in hundredths of a second, and viewers slow down any below two.
const HUNDREDTH: u64 = 10 * MILLISECOND;
const SHORTEST_DELAY: u64 = 2;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("output").required(true).multiple(true))]
pub struct ExportOptions {
    /// The frame for --png [default: the last]
    #[arg(long, value_name = "N", requires = "png")]
    frame: Option<u64>,
    /// Write one frame
    #[arg(long, value_name = "OUT", group = "output")]
    png: Option<PathBuf>,
    /// Write the frames as an animation
    #[arg(long, value_name = "OUT", group = "output")]
    gif: Option<PathBuf>,
    /// The first frame of --gif
    #[arg(long, value_name = "N", requires = "gif")]
    from: Option<u64>,
    /// The last frame of --gif
    #[arg(long, value_name = "N", requires = "gif")]
    to: Option<u64>,
    /// Replay the trace and write its sound
    #[arg(long, value_name = "OUT", group = "output")]
    wav: Option<PathBuf>,
    /// Write the keys, mouse and joystick as a key script
    #[arg(long, value_name = "OUT", group = "output")]
    keys: Option<PathBuf>,
    /// One machine of a linked run [default: both pictures, the first's sound and keys]
    #[arg(long, value_name = "1|2")]
    machine: Option<usize>,
}

pub fn export(path: &Path, programs: &[&Program], options: &ExportOptions) -> Result<()> {
    let paths = [&options.png, &options.gif, &options.wav, &options.keys];
    let mut outputs = Outputs::new([path], paths.into_iter().flatten())?;
    let trace = files::trace(path)?;
    let number = options.machine.unwrap_or(1);
    let (machine, frame) = trace.locate(number, options.frame)?;
    let (first, last) = (options.from.unwrap_or(0), trace.locate(number, options.to)?.1);
    ensure!(first <= last, "--from {first} is after the last frame, {last}");
    if let Some(path) = &options.keys {
        outputs.write(path, key_script(&trace, machine)?.as_bytes())?;
    }
    if let Some(path) = &options.wav {
        write_sound(&trace, programs, WavFile::create(&mut outputs, path, machine)?)?;
    }
    if options.png.is_some() || options.gif.is_some() {
        let trace = with_pictures(trace, programs)?;
        let mut film = Film::new(&trace, machine)?;
        let mut shot = |frame: u64| {
            film.seek(frame)?;
            let picture =
                if options.machine.is_some() { film.picture() } else { film.all_pictures() };
            anyhow::Ok((film.time(), picture))
        };
        if let Some(path) = &options.png {
            outputs.write(path, &png(&shot(frame)?.1)?)?;
        }
        if let Some(path) = &options.gif {
            write_gif(outputs.create(path)?, first, last, shot)
                .with_context(|| cannot_write(path))?;
        }
    }
    outputs.commit()
}

/// Each image of the GIF is the rectangle that changed. The middle frame gives the size, because
/// the first and last may be of a mode being set.
fn write_gif(
    file: File,
    first: u64,
    last: u64,
    mut shot: impl FnMut(u64) -> Result<(u64, Image)>,
) -> Result<()> {
    let Image { width, height, .. } = shot(first.midpoint(last))?.1;
    let mut encoder = gif::Encoder::new(BufWriter::new(file), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut write = |(since, mut image): (u64, gif::Frame), now: u64| {
        image.delay = now.saturating_sub(since).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        encoder.write_frame(&image)
    };
    let (mut shown, mut waiting, mut now) = (Image::default(), None, 0);
    for frame in first..=last {
        let (time, picture) = shot(frame)?;
        now = time / HUNDREDTH;
        if picture == shown
            || (frame < last
                && waiting.as_ref().is_some_and(|&(since, _)| now < since + SHORTEST_DELAY))
        {
            continue;
        }
        let sample = |x: usize, y: usize| {
            picture.pixel(x * picture.width / width, y * picture.height / height)
        };
        let picture = Image::from_fn(width, height, |x, y| sample(x, y).unwrap_or(0));
        let Some([(left, top), (right, bottom)]) = bounds(&shown.changes(&picture)) else {
            continue;
        };
        let part = Image::from_fn(right + 1 - left, bottom + 1 - top, |x, y| {
            picture.pixels[(top + y) * width + left + x]
        });
        let mut image =
            gif::Frame::from_rgb_speed(part.width as u16, part.height as u16, &part.rgb(), 10);
        (image.left, image.top, image.dispose) =
            (left as u16, top as u16, gif::DisposalMethod::Keep);
        waiting.replace((now, image)).map(|earlier| write(earlier, now)).transpose()?;
        shown = picture;
    }
    waiting.map(|earlier| write(earlier, now)).transpose()?;
    Ok(encoder.into_inner()?.flush()?)
}

fn key_script(trace: &Trace, machine: usize) -> Result<String> {
    let boot = &trace.header.boots[machine];
    let command = [std::slice::from_ref(&trace.header.program), &boot.args]
        .concat()
        .join(" ")
        .replace('\n', " ");
    let (seed, revision) = (boot.seed, boot.revision.unwrap_or(1));
    let frames = trace.machines[machine].frames;
    let mut script = format!("# {command} --seed {seed} --frames {frames} --revision {revision}\n");
    let (mut pointers, mut frame) = (Pointers::default(), 0);
    for record in trace.records()? {
        match record? {
            (of, Record::Frame(_)) if of == machine => frame += 1,
            (of, Record::Input(_, input)) if of == machine => {
                script += &pointers.describe(frame, input)
            }
            _ => {}
        }
    }
    Ok(vhw::text::printable(&script))
}

/// A trace keeps only the sound's hashes, so the sound is made again and checked against them.
fn write_sound(trace: &Trace, programs: &[&Program], wav: WavFile) -> Result<()> {
    let mut replay = Replay::new(trace, programs)?.with(wav);
    if let Some(difference) = replay.follow(u64::MAX, |_, _| Detail::FULL)? {
        bail!(
            "{}: this build does not replay it, so its sound is gone: {difference}; \
             `trace bless` gives a copy this build's",
            trace.name
        );
    }
    replay.run().finish().map(drop)
}
