//! What stands between a run and the person: the desk, and the clock on the wall.

use crate::console;
use crate::desk::{Desk, Place};
use crate::pace::Pacer;
use crate::picture::PictureRef;
use crate::run::Run;
use crate::window::ViewOptions;
use anyhow::Result;
use std::time::Duration;
use vhw::Key;
use vhw::host::Detail;

/// How often the desk is looked at while the machine is held.
const HELD_POLL: Duration = Duration::from_millis(15);

pub struct Front<'a> {
    pub title: &'a str,
    /// `None` when headless.
    pub view: Option<ViewOptions>,
    pub mute: bool,
    /// The most frames to run.
    pub frames: Option<u64>,
    pub place: Place,
    pub pad_keys: &'a [Key],
}

impl Front<'_> {
    /// Runs until the run ends, the person ends it, or `go_on`, asked after each step, says no.
    /// It uses `desk` if there is one, and leaves its own there.
    pub fn drive(
        &self,
        run: &mut Run,
        desk: &mut Option<Desk>,
        stride: u64,
        mut go_on: impl FnMut(&Run) -> Result<bool>,
    ) -> Result<()> {
        console::catch_interrupt();
        let live = run.cable.as_ref().is_some_and(|cable| cable.is_live());
        let (paced, limit) = (self.view.is_some() || live, self.frames.unwrap_or(u64::MAX));
        if self.view.is_some() {
            run.detail = Detail::FULL;
        }
        let (mut pacer, mut title) = (Pacer::default(), None);
        while let Some(number) = run.step(limit, if paced { 1 } else { stride })? {
            // The first frames may be of the mode that the machine starts in, or of one being set.
            let shown = number == 0
                && !run.seats[0].frames.is_empty()
                && run.seats.iter().all(|seat| seat.frames_ended() >= limit.min(3));
            if let Some(view) = self.view.filter(|_| shown) {
                self.show(run, view, desk, &mut title)?;
            }
            let closed = |desk: &Desk| !desk.is_open() || console::interrupted();
            if !go_on(run)?
                || run.seats[0].ending().is_some()
                || console::interrupted()
                || desk.as_ref().is_some_and(closed)
            {
                break;
            }
            if paced && number == 0 {
                pacer.wait_for(run.seats[0].machine.output.now);
            }
            if let Some(desk) = desk.as_mut().filter(|_| shown) {
                self.listen(run, desk)?;
                // The machine stands still under the help, unless someone else is waiting for it.
                while desk.shows_help() && !live && !closed(desk) {
                    std::thread::sleep(HELD_POLL);
                    self.listen(run, desk)?;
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
        desk: &mut Option<Desk>,
        shown_title: &mut Option<String>,
    ) -> Result<()> {
        let joined = (run.seats.len() > 1).then(|| run.picture());
        let picture: PictureRef =
            joined.as_ref().map_or((&run.seats[0].machine.output.raster).into(), Into::into);
        let waiting = run.cable.as_ref().and_then(|cable| cable.waiting());
        let title = waiting.map_or(self.title.into(), |what| format!("{} ({what})", self.title));
        let desk = match desk {
            None => desk.insert(Desk::open(
                &title,
                picture.size(),
                view,
                self.mute,
                self.place.clone(),
            )?),
            Some(desk) if shown_title.is_none() => {
                desk.reuse(&title, picture.size(), self.place.clone())?;
                desk
            }
            Some(desk) => desk,
        };
        if shown_title.as_ref() != Some(&title) {
            desk.set_title(shown_title.insert(title));
        }
        desk.play(&run.seats[0].machine.output.sound);
        desk.show(picture);
        let output = &mut run.seats[0].machine.output;
        if let (Some(inspector), Some(inspection)) = (&mut desk.inspector, output.inspection.take())
        {
            inspector.show(output.frames - 1, output.now, &inspection, &output.sound, false);
        }
        run.detail.inspect = desk.inspector.is_some();
        Ok(())
    }

    fn listen(&self, run: &mut Run, desk: &mut Desk) -> Result<()> {
        let wishes = desk.poll(self.pad_keys)?;
        for (number, seat) in run.seats.iter_mut().enumerate() {
            let own = wishes.inputs.iter().filter_map(|&input| (run.share)(number, input));
            let pads = wishes.pads.iter().filter(|(pad, _)| pad % run.players == number);
            seat.inputs.extend(own.chain(pads.map(|&(_, input)| input)).map(|input| (0, input)));
        }
        match &mut run.journal {
            _ if !wishes.keep_trace => {}
            Some(journal) => desk.capture("vht", journal.keep()),
            None => desk.say("This run cannot be kept"),
        }
        Ok(())
    }
}
