//! The loop of stepping, showing and listening.

use super::keeper::Keeper;
use crate::console;
use crate::desktop::{Desktop, Place, Tenant};
use crate::outputs::Outputs;
use crate::pace::Pacer;
use crate::picture::png;
use crate::window::ViewOptions;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;
use vhw::host::Detail;
use vhw::{Nanos, SECOND};
use vhw_runner::machine::Ending;
use vhw_runner::run::{Run, UNSHOWN_FRAMES};

/// How often the desktop is looked at while the machine is held.
const HELD_POLL: Duration = Duration::from_millis(15);
/// The most frames in one order when nobody is watching.
const STRIDE: u64 = 128;
/// The most when the machine's thread shows them itself. Closing the window waits this long.
const WATCHED_STRIDE: u64 = 12;
/// A program that has run this long has accepted its arguments and files.
const REALLY_STARTED: Nanos = SECOND;
/// The exit status after a panic, as Rust's own.
const CRASHED: u8 = 101;

pub struct Session {
    pub title: String,
    pub tenant: Tenant,
    /// `None` when headless.
    pub view: Option<ViewOptions>,
    pub mute: bool,
    /// The most frames to run.
    pub frames: Option<u64>,
    /// Where the last frame goes.
    pub png: Option<PathBuf>,
    pub keeper: Option<Keeper>,
    /// Whether the game stands still at first, until a key is pressed.
    pub waits: bool,
    /// They replace older files once the run has really started.
    pub outputs: Outputs,
}

impl Session {
    /// A headless one that writes no files.
    pub fn new(title: &str, place: Place) -> Session {
        Session {
            title: title.into(),
            tenant: Tenant { place, ..Tenant::default() },
            view: None,
            mute: false,
            frames: None,
            png: None,
            keeper: None,
            waits: false,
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
        let (pacer, mut title) = (Pacer::default(), None);
        loop {
            // A cable is served between frames, and a last picture must be the very last.
            let is_alone = title.is_some() && run.cable().is_none() && self.png.is_none();
            let monitor =
                desktop.as_ref().filter(|_| is_alone).and_then(|desktop| desktop.monitor(&pacer));
            let is_watched = monitor.map(|monitor| run.watch(monitor)).is_some();
            let stride = if is_watched {
                WATCHED_STRIDE
            } else if paced {
                1
            } else {
                stride
            };
            let Some(number) = run.step(limit, stride)? else { break };
            let shown = number == 0
                && run.output(0).new_frames().next().is_some()
                && run.outputs().all(|output| output.frames >= limit.min(UNSHOWN_FRAMES));
            match (self.view.filter(|_| shown), desktop.as_mut()) {
                (Some(_), Some(desktop)) if is_watched => desktop.followed(run.picture()),
                (Some(view), _) => self.show(run, view, desktop, &mut title)?,
                (None, _) => {}
            }
            let first = run.output(0);
            if first.now >= REALLY_STARTED && (self.view.is_none() || desktop.is_some()) {
                self.outputs.commit()?;
            }
            if !go_on(run)? || first.ending.is_some() || console::interrupted() {
                break;
            }
            if paced && number == 0 && !is_watched {
                pacer.wait_for(first.now);
            }
            if let Some(desktop) = desktop.as_mut().filter(|_| shown)
                && !self.attend(run, desktop, live)?
            {
                break;
            }
        }
        Ok(())
    }

    /// `shown_title` is `None` until this run has been shown.
    fn show(
        &mut self,
        run: &Run,
        view: ViewOptions,
        desktop: &mut Option<Desktop>,
        shown_title: &mut Option<String>,
    ) -> Result<()> {
        let picture = run.picture();
        let waiting = run.cable().and_then(|cable| cable.waiting());
        let title = waiting.map_or(self.title.clone(), |what| format!("{} ({what})", self.title));
        let desktop = match desktop {
            None => desktop.insert(Desktop::open(
                &title,
                picture.size(),
                view,
                self.mute,
                self.tenant.clone(),
            )?),
            Some(desktop) if shown_title.is_none() => {
                desktop.reuse(&title, picture.size(), self.tenant.clone());
                desktop
            }
            Some(desktop) => desktop,
        };
        if shown_title.as_ref() != Some(&title) {
            desktop.set_title(shown_title.insert(title));
        }
        if std::mem::take(&mut self.waits) {
            desktop.await_player();
        }
        let output = run.output(0);
        desktop.play(&output.sound);
        desktop.show(picture);
        if let (Some(inspector), Some(inspection)) = (&mut desktop.inspector, &output.inspection) {
            inspector.show(output.frames - 1, output.now, inspection, &output.sound, false);
        }
        Ok(())
    }

    /// Does what the person asks, for as long as they hold the game. It cannot be held while someone
    /// else is waiting for it. Returns whether they want it to go on.
    fn attend(&mut self, run: &mut Run, desktop: &mut Desktop, live: bool) -> Result<bool> {
        loop {
            let typing = run.outputs().any(|output| output.expects_text());
            let wishes = desktop.poll(typing, !live)?;
            let players = if self.tenant.two_players { 2 } else { 1 };
            for &(only, input) in &wishes.inputs {
                let machines =
                    (0..players).filter(|&machine| only.is_none_or(|only| only == machine));
                machines.for_each(|machine| run.give(machine, 0, input));
            }
            match &mut self.keeper {
                Some(keeper) => keeper.grant(&wishes, run, desktop),
                None if wishes.keep_trace => desktop.say("This run cannot be kept"),
                None => {}
            }
            let is_over = wishes.quit || !desktop.is_open() || console::interrupted();
            if is_over || live || !desktop.holds() {
                let mut detail = Detail::FULL;
                detail.inspect = desktop.inspector.is_some();
                run.set_detail(detail);
                return Ok(!is_over);
            }
            std::thread::sleep(HELD_POLL);
        }
    }

    /// Stops the machines and completes the files, even if driving them failed. Returns the exit
    /// status.
    pub fn conclude(&mut self, run: &mut Run, driven: Result<()>) -> Result<u8> {
        let finished = run.finish();
        let endings = driven.and(finished)?;
        if let Some(keeper) = &self.keeper {
            keeper.close(&endings[0], run);
        }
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
            if !message.is_empty() {
                console::warn(message);
            }
            status = status.max(code);
        }
        self.outputs.keep_new();
        if let Some(path) = self.png.as_ref().filter(|_| status == 0 || run.output(0).frames > 0) {
            self.outputs.write(path, &png(&run.picture())?)?;
            self.outputs.keep_new();
        }
        let refused = matches!(&endings[0], Ending::Returned(Err(why)) if !why.message.is_empty());
        if !refused || run.output(0).now >= REALLY_STARTED {
            self.outputs.commit()?;
        }
        Ok(status)
    }
}
