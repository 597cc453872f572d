//! `vhw trace export`: a trace as a PNG, a GIF, a WAV or a key script.

use super::film::Film;
use super::reader::Trace;
use super::record::Record;
use super::replay::{Replay, with_pictures};
use crate::key_script::Pointers;
use crate::picture::{Picture, bounds};
use crate::wav::WavFile;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use vhw::host::Detail;
use vhw::{MILLISECOND, Program};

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

pub fn export(trace: &Trace, programs: &[&Program], options: &ExportOptions) -> Result<()> {
    let number = options.machine.unwrap_or(1);
    let (machine, frame) = trace.locate(number, options.frame)?;
    let (first, last) = (options.from.unwrap_or(0), trace.locate(number, options.to)?.1);
    ensure!(first <= last, "--from {first} is after the last frame, {last}");
    for path in [&options.png, &options.gif, &options.wav, &options.keys].into_iter().flatten() {
        ensure!(
            path.canonicalize().ok() != trace.path.canonicalize().ok(),
            "{} is the trace itself",
            path.display()
        );
    }
    if options.png.is_some() || options.gif.is_some() {
        with_pictures(trace, programs, |trace| {
            let mut film = Film::new(trace, machine)?;
            let mut shot = |frame: u64| {
                film.seek(frame)?;
                Ok((
                    film.time(),
                    if options.machine.is_some() { film.picture() } else { film.all_pictures() },
                ))
            };
            options.png.iter().try_for_each(|path| shot(frame)?.1.save_png(path))?;
            options.gif.iter().try_for_each(|path| {
                write_gif(path, first, last, &mut shot)
                    .with_context(|| format!("cannot write {}", path.display()))
            })
        })?;
    }
    options.keys.iter().try_for_each(|path| write_keys(trace, machine, path))?;
    options.wav.iter().try_for_each(|path| write_wav(trace, programs, machine, path))
}

/// Each image of the GIF is the rectangle that changed. The middle frame gives the size, because
/// the first and last may be of a mode being set.
fn write_gif(
    path: &Path,
    first: u64,
    last: u64,
    mut shot: impl FnMut(u64) -> Result<(u64, Picture)>,
) -> Result<()> {
    let Picture { width, height, .. } = shot(first.midpoint(last))?.1;
    let mut encoder =
        gif::Encoder::new(BufWriter::new(File::create(path)?), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut write = |(since, mut image): (u64, gif::Frame), now: u64| {
        image.delay = now.saturating_sub(since).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        encoder.write_frame(&image)
    };
    let (mut shown, mut waiting, mut now) = (Picture::default(), None, 0);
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
        let picture = Picture::from_fn(width, height, |x, y| sample(x, y).unwrap_or(0));
        let Some([(left, top), (right, bottom)]) = bounds(&shown.changes(&picture)) else {
            continue;
        };
        let part = Picture::from_fn(right + 1 - left, bottom + 1 - top, |x, y| {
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

fn write_keys(trace: &Trace, machine: usize, path: &Path) -> Result<()> {
    let boot = &trace.header.boots[machine];
    let command = [std::slice::from_ref(&trace.header.program), &boot.args]
        .concat()
        .join(" ")
        .replace('\n', " ");
    let mut script =
        format!("# {command} --seed {} --frames {}\n", boot.seed, trace.machines[machine].frames);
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
    std::fs::write(path, vhw::text::printable(&script))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A trace keeps only the sound's hashes, so the sound is made again and checked against them.
fn write_wav(trace: &Trace, programs: &[&Program], machine: usize, path: &Path) -> Result<()> {
    let mut replay = Replay::new(trace, programs)?;
    replay.run.wav = Some((machine, WavFile::create(path)?));
    let difference = replay.follow(u64::MAX, |_, _| Detail::FULL)?;
    replay.run.finish()?;
    match difference {
        Some(difference) => bail!(
            "{} is incomplete, because this build does not replay the trace: {difference}",
            path.display()
        ),
        None => Ok(()),
    }
}
