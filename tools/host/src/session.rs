//! Taking a run to its end for a person: in a window and in real time, or headless.

use crate::console;
use crate::desktop::{Desktop, Place, two_players};
use crate::outputs::Outputs;
use crate::pace::Pacer;
use crate::picture::png;
use crate::window::ViewOptions;
use anyhow::{Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use vhw::host::Detail;
use vhw::{Key, Nanos, Program, SECOND};
use vhw_runner::machine::Ending;
use vhw_runner::replay::Replay;
use vhw_runner::run::Run;
use vhw_runner::trace::{Journal, Keeps, Trace};

/// How often the desktop is looked at while the machine is held.
const HELD_POLL: Duration = Duration::from_millis(15);
/// The most frames in one order when nobody is watching.
const STRIDE: u64 = 128;
/// The first frames may be of the mode that the machine starts in, or of one being set.
const UNSHOWN_FRAMES: u64 = 3;
/// A program that has run this long has accepted its arguments and files.
const REALLY_STARTED: Nanos = SECOND;
/// The exit status after a panic, as Rust's own.
const CRASHED: u8 = 101;

pub struct Session {
    pub title: String,
    pub place: Place,
    /// `None` when headless.
    pub view: Option<ViewOptions>,
    pub mute: bool,
    /// The most frames to run.
    pub frames: Option<u64>,
    /// Where the last frame goes.
    pub png: Option<PathBuf>,
    pub pad_keys: &'static [Key],
    /// Whether two people share the keyboard and the gamepads, a machine each.
    pub two_players: bool,
    /// The run's journal, and the program that can replay it.
    pub journal: Option<(Journal, Program)>,
    /// They replace older files once the run has really started.
    pub outputs: Outputs,
}

impl Session {
    /// A headless one that writes no files.
    pub fn new(title: &str, place: Place) -> Session {
        Session {
            title: title.into(),
            place,
            view: None,
            mute: false,
            frames: None,
            png: None,
            pad_keys: &[],
            two_players: false,
            journal: None,
            outputs: Outputs::default(),
        }
    }

    /// Takes a prepared run to its end, and returns the exit status. It uses `desktop` if there is
    /// one, and leaves its own there.
    pub fn perform(&mut self, run: &mut Run, desktop: &mut Option<Desktop>) -> Result<u8> {
        let driven = self.drive(run, desktop, STRIDE, |_| Ok(true));
        self.conclude(run, driven)
    }

    /// Runs until the run ends, the person ends it, or `go_on`, asked after each step, says no.
    pub fn drive(
        &mut self,
        run: &mut Run,
        desktop: &mut Option<Desktop>,
        stride: u64,
        mut go_on: impl FnMut(&Run) -> Result<bool>,
    ) -> Result<()> {
        console::catch_interrupt();
        let live = run.cable().is_some_and(|cable| cable.is_live());
        let (paced, limit) = (self.view.is_some() || live, self.frames.unwrap_or(u64::MAX));
        let mut detail = if self.view.is_some() { Detail::FULL } else { Detail::NONE };
        detail.picture |= self.png.is_some();
        run.set_detail(detail);
        let (mut pacer, mut title) = (Pacer::default(), None);
        while let Some(number) = run.step(limit, if paced { 1 } else { stride })? {
            let shown = number == 0
                && run.output(0).new_frames().next().is_some()
                && run.outputs().all(|output| output.frames >= limit.min(UNSHOWN_FRAMES));
            if let Some(view) = self.view.filter(|_| shown) {
                self.show(run, view, desktop, &mut title)?;
            }
            let first = run.output(0);
            if first.now >= REALLY_STARTED && (self.view.is_none() || desktop.is_some()) {
                self.outputs.commit()?;
            }
            let closed = |desktop: &Desktop| !desktop.is_open() || console::interrupted();
            if !go_on(run)?
                || first.ending.is_some()
                || console::interrupted()
                || desktop.as_ref().is_some_and(closed)
            {
                break;
            }
            if paced && number == 0 {
                pacer.wait_for(first.now);
            }
            if let Some(desktop) = desktop.as_mut().filter(|_| shown) {
                self.listen(run, desktop)?;
                // The machine stands still under the help, unless someone else is waiting for it.
                while desktop.shows_help() && !live && !closed(desktop) {
                    std::thread::sleep(HELD_POLL);
                    self.listen(run, desktop)?;
                }
            }
        }
        Ok(())
    }

    /// `shown_title` is `None` until this run has been shown.
    fn show(
        &self,
        run: &mut Run,
        view: ViewOptions,
        desktop: &mut Option<Desktop>,
        shown_title: &mut Option<String>,
    ) -> Result<()> {
        let picture = run.picture();
        let waiting = run.cable().and_then(|cable| cable.waiting());
        let title = waiting.map_or(self.title.clone(), |what| format!("{} ({what})", self.title));
        let place = self.place.clone();
        let desktop = match desktop {
            None => desktop.insert(Desktop::open(&title, picture.size(), view, self.mute, place)?),
            Some(desktop) if shown_title.is_none() => {
                desktop.reuse(&title, picture.size(), place)?;
                desktop
            }
            Some(desktop) => desktop,
        };
        if shown_title.as_ref() != Some(&title) {
            desktop.set_title(shown_title.insert(title));
        }
        let output = run.output(0);
        desktop.play(&output.sound);
        desktop.show(&picture);
        if let (Some(inspector), Some(inspection)) = (&mut desktop.inspector, &output.inspection) {
            inspector.show(output.frames - 1, output.now, inspection, &output.sound, false);
        }
        let mut detail = Detail::FULL;
        detail.inspect = desktop.inspector.is_some();
        run.set_detail(detail);
        Ok(())
    }

    fn listen(&self, run: &mut Run, desktop: &mut Desktop) -> Result<()> {
        let wishes = desktop.poll(self.pad_keys)?;
        let players = if self.two_players { 2 } else { 1 };
        for machine in 0..players {
            let share = |&input| {
                if self.two_players { two_players::share(machine, input) } else { Some(input) }
            };
            let pads = wishes.pads.iter().filter(|(pad, _)| pad % players == machine);
            for input in wishes.inputs.iter().filter_map(share).chain(pads.map(|pad| pad.1)) {
                run.give(machine, 0, input);
            }
        }
        match &self.journal {
            _ if !wishes.keep_trace => {}
            Some((journal, program)) => {
                let (so_far, program) = (journal.snapshot(), *program);
                desktop.capture("vht", move |path| keep(so_far, &program, path));
            }
            None => desktop.say("This run cannot be kept"),
        }
        Ok(())
    }

    /// Stops the machines and completes the files, even if driving them failed. Returns the exit
    /// status.
    pub fn conclude(&mut self, run: &mut Run, driven: Result<()>) -> Result<u8> {
        let finished = run.finish();
        let endings = driven.and(finished)?;
        let mut status = 0;
        for ending in &endings {
            let (message, code) = match ending {
                Ending::Stopped | Ending::Returned(Ok(())) => continue,
                Ending::Returned(Err(failure)) => (failure.message.as_str(), failure.status),
                Ending::Panicked(_) => ("the program crashed", CRASHED),
                Ending::Stuck => {
                    ("the program is stuck: it has stopped using the machine", CRASHED)
                }
            };
            console::warn(message);
            status = status.max(code);
        }
        self.outputs.keep_new();
        if let Some(path) = self.png.as_ref().filter(|_| status == 0 || run.output(0).frames > 0) {
            self.outputs.write(path, &png(&run.picture())?)?;
            self.outputs.keep_new();
        }
        let refused = matches!(endings[0], Ending::Returned(Err(_)));
        if !refused || run.output(0).now >= REALLY_STARTED {
            self.outputs.commit()?;
        }
        Ok(status)
    }
}

/// Replays a journal into a whole trace.
fn keep(journal: Vec<u8>, program: &Program, path: &Path) -> Result<()> {
    let journal = Trace::from_bytes("the journal", journal)?;
    let name = path.display().to_string();
    let replay = Replay::new(&journal, &[program])?;
    let (difference, _) = replay.record(&name, File::create(path)?, Keeps::Pictures)?;
    ensure!(difference.is_none(), "the run does not repeat itself");
    Ok(())
}
