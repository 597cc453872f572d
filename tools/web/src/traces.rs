//! The jobs that come with a trace.

use crate::page::{self, Event, Request};
use crate::screen::Screen;
use anyhow::{Result, bail, ensure};
use std::io::{self, Write};
use vhw::host::Detail;
use vhw::{Program, SECOND};
use vhw_runner::machine::Output;
use vhw_runner::replay::Replay;
use vhw_runner::sink::{Needs, Sink};
use vhw_runner::trace::{Entry, Film, Keeps, Trace};

pub fn open(name: &str) -> Result<Trace> {
    Trace::from_bytes(name, page::attachment())
}

/// Tells the page of each batch of frames.
pub fn progress(total: u64) -> impl FnMut(u64) {
    let mut done = 0;
    move |frames| {
        done += frames;
        if done <= total {
            Request::Progress { done, total }.send();
        }
    }
}

fn whole<'a>(trace: &'a Trace, program: &Program) -> Result<Replay<'a>> {
    let frames = trace.machines.iter().map(|machine| machine.frames).sum();
    Ok(Replay::new(trace, &[program])?.reporting(progress(frames)))
}

pub fn describe(name: &str) -> Result<()> {
    let trace = open(name)?;
    Request::Summary {
        program: &trace.header.program,
        frames: trace.locate(1, None)?.1 + 1,
        machines: trace.machines.len(),
        is_editor: trace.header.entry == Entry::Editor,
        has_pictures: trace.header.keeps == Keeps::Pictures,
    }
    .send();
    Ok(())
}

pub fn verify(program: &Program, name: &str) -> Result<()> {
    let trace = open(name)?;
    ensure!(trace.header.keeps != Keeps::InputsOnly, "a saved game has no frames to verify");
    match whole(&trace, program)?.follow_all()? {
        Some(difference) if trace.header.is_from_this_build(program) => bail!("{difference}"),
        Some(difference) => bail!("{difference}; it is of another revision or other data"),
        None if trace.cut_short => bail!("it is cut short"),
        None => Ok(()),
    }
}

/// Gives the page a file in pieces.
struct Download;

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Request::File.send_with(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn record(program: &Program, name: &str) -> Result<()> {
    let journal = open(name)?;
    let (difference, _) = whole(&journal, program)?.record(name, Download, Keeps::Pictures)?;
    ensure!(difference.is_none(), "the run does not repeat itself");
    Ok(())
}

/// Plays a trace from a frame on. The page seeks by starting this job again, and ends it.
pub fn watch(program: &Program, name: &str, first: u64) -> Result<()> {
    let trace = open(name)?;
    let machines = if trace.header.keeps == Keeps::Pictures { trace.machines.len() } else { 0 };
    let viewer = Viewer {
        screen: Screen::default(),
        films: (0..machines).map(|machine| Film::new(&trace, machine)).collect::<Result<_>>()?,
        frames: vec![0; trace.machines.len()],
        first,
        end: trace.machines[0].frames,
        is_held: false,
    };
    let skipped = first * trace.machines.len() as u64;
    let replay = Replay::new(&trace, &[program])?.unchecked().reporting(progress(skipped));
    let detail = |_, frame| if frame < first { Detail::NONE } else { Detail::FULL };
    let difference = replay.with(viewer).follow(u64::MAX, detail)?;
    difference.map_or(Ok(()), |difference| bail!("{name} diverges at {difference}"))
}

/// Holds a replay back to real time, and shows it.
struct Viewer {
    screen: Screen,
    /// The stored pictures, for the seek bar to show as it is dragged.
    films: Vec<Film>,
    /// How many each machine has run.
    frames: Vec<u64>,
    first: u64,
    end: u64,
    is_held: bool,
}

impl Viewer {
    fn preview(&mut self, frame: u64) -> Result<()> {
        for (machine, film) in self.films.iter_mut().enumerate() {
            self.screen.show_still(machine, &film.at(frame)?);
        }
        let seconds = self.films.first().map_or(0, Film::time) / SECOND;
        Request::Position { frame, seconds }.send();
        Ok(())
    }
}

impl Sink for Viewer {
    fn needs(&self, machine: usize) -> Needs {
        if self.frames[machine] < self.first { Needs::empty() } else { Needs::EACH_FRAME }
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        self.frames[machine] = output.frames;
        if output.frames <= self.first {
            return Ok(());
        }
        self.screen.show(machine, output);
        if machine > 0 {
            return Ok(());
        }
        Request::Position { frame: output.frames - 1, seconds: output.now / SECOND }.send();
        let mut until = Some(output.now);
        while until.is_some() || self.is_held || output.frames >= self.end {
            let mut wanted = None;
            for event in page::wait(until.take())? {
                match event {
                    Event::Hold { held } => self.is_held = held,
                    Event::Preview { frame } => wanted = Some(frame),
                    _ => {}
                }
            }
            wanted.map(|frame| self.preview(frame)).transpose()?;
        }
        Ok(())
    }
}
