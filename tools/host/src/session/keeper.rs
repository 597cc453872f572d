//! Keeping a run that is played in a window: as a trace, as a saved game, and to be continued.

use crate::console::{self, Echo};
use crate::desktop::{Desktop, Place, Wishes};
use crate::folder::Folder;
use crate::slots::{Slot, Slots};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};
use vhw::Program;
use vhw::host::Input;
use vhw_runner::machine::Ending;
use vhw_runner::replay::{self, Difference, Replay, Resumed};
use vhw_runner::run::Run;
use vhw_runner::trace::{Journal, Keeps, Trace, WORTH_CONTINUING};

const PROGRESS_TIME: Duration = Duration::from_millis(100);

pub struct Keeper {
    pub program: Program,
    pub place: Place,
    pub journal: Journal,
    /// `None` if the run cannot be saved.
    pub slots: Option<Slots>,
    /// Whether files are being written that follow this one run.
    pub is_recorded: bool,
    /// Whether the run goes on from [`Slot::Last`].
    pub is_continued: bool,
    /// Whether the player has pressed anything.
    pub is_played: bool,
}

impl Keeper {
    pub(super) fn grant(&mut self, wishes: &Wishes, run: &mut Run, desktop: &mut Desktop) {
        self.is_played |= wishes.inputs.iter().any(|it| matches!(it.1, Input::Key(_, true)));
        if wishes.keep_trace {
            let (so_far, program) = (self.journal.snapshot(), self.program);
            desktop.capture("vht", move |path| keep(so_far, &program, path));
        }
        let saved = wishes.save.map(|slot| {
            self.save(slot, run).map(|()| desktop.say(&format!("Saved: {}", slot.title())))
        });
        let loaded = wishes.load.map(|slot| self.load(slot, run, desktop));
        if let Some(Err(error)) = saved.or(loaded) {
            console::warn(format_args!("{error:#}"));
            desktop.say(&error.to_string());
        }
    }

    fn slots(&self) -> Result<&Slots> {
        self.slots.as_ref().context("Only a game for one can be saved")
    }

    fn save(&self, slot: Slot, run: &Run) -> Result<()> {
        self.slots()?
            .save(slot, &self.journal.snapshot(), &run.picture())
            .context("The game is not saved")
    }

    /// The run in hand ends only once the saved one is ready.
    fn load(&mut self, slot: Slot, run: &mut Run, desktop: &mut Desktop) -> Result<()> {
        ensure!(self.slots()?.path(slot).exists(), "Nothing is saved there");
        ensure!(!self.is_recorded, "A run being recorded cannot load");
        let (mut loaded, journal) =
            self.replay(slot, desktop).context("The game cannot be loaded")?;
        std::mem::swap(run, &mut loaded);
        self.journal = journal;
        self.is_continued = slot == Slot::Last;
        desktop.say("Loaded");
        desktop.await_player();
        desktop.show(run.picture());
        loaded.finish().map(drop)
    }

    fn replay(&self, slot: Slot, desktop: &mut Desktop) -> Result<(Run, Journal)> {
        let trace = self.slots()?.open(slot)?;
        ensure!(trace.machines.len() == 1, "{} is of two linked machines", trace.name);
        let replay = Replay::new(&trace, &[&self.program])?;
        let journal = Journal::new(&replay.header());
        let folder = Folder::open(self.place.dir.as_deref(), &self.place.name)?;
        let resumed = take_over(
            replay.with(journal.clone()),
            trace.machines[0].frames,
            folder,
            Some(desktop),
        )?;
        let mut run =
            resumed.map_err(|it| anyhow!("{} diverges at {it}", trace.name))?.with_keys_up();
        run.attach(Echo { linked: false });
        Ok((run, journal))
    }

    /// A game that was cut off can be continued, and one that has come to its end no longer can.
    pub(super) fn close(&self, ending: &Ending, run: &Run) {
        match (&self.slots, ending) {
            (Some(_), Ending::Stopped)
                if self.is_played && run.output(0).now >= WORTH_CONTINUING =>
            {
                if let Err(error) = self.save(Slot::Last, run) {
                    console::warn(format_args!("{error:#}"));
                }
            }
            (Some(slots), Ending::Returned(Ok(()))) if self.is_continued => slots.clear(Slot::Last),
            _ => {}
        }
    }
}

/// Replays a trace up to a frame, and shows how far that has come in the window or else on the terminal.
pub fn take_over<'a>(
    replay: Replay<'a>,
    frame: u64,
    folder: Folder,
    mut desktop: Option<&'a mut Desktop>,
) -> Result<Result<Resumed, Difference>> {
    let (bar, mut shown) = (ProgressBar::new(frame), Instant::now());
    let progress = move |frames| {
        bar.inc(frames);
        if let Some(desktop) = desktop.as_mut().filter(|_| shown.elapsed() > PROGRESS_TIME) {
            desktop.show_progress("Loading", bar.position(), frame);
            shown = Instant::now();
        }
    };
    replay::resume(replay.reporting(progress), frame, folder)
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
