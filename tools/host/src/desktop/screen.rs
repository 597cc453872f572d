//! Showing frames, and what lies over them.

use super::menu;
use super::notice;
use super::state::Desktop;
use crate::pace::Pacer;
use vhw_runner::image::Image;
use vhw_runner::machine::Monitor;

const GAUGE_LENGTH: u64 = 20;

impl Desktop {
    pub fn show(&mut self, picture: Image) {
        self.covered = Some(picture);
        self.refresh();
    }

    /// Shows and plays frames on the machine's thread, for as long as the person does nothing.
    /// There is none while something else needs each frame.
    pub fn monitor(&self, pacer: &Pacer) -> Option<Monitor> {
        let is_quiet = self.covered.is_none()
            && self.inspector.is_none()
            && self.keyboard.is_idle()
            && !self.pads.any();
        let (surface, sound, pacer) =
            (self.window.surface().filter(|_| is_quiet)?, self.sound.clone(), pacer.clone());
        Some(Box::new(move |frame| {
            sound.play(frame.sound);
            let is_shown = frame.raster.is_some_and(|raster| surface.follow(raster));
            pacer.wait_for(frame.end);
            is_shown && !surface.has_events()
        }))
    }

    /// Takes over from a monitor, with the last frame that it had.
    pub fn followed(&mut self, picture: Image) {
        self.window.followed(picture);
    }

    /// The last picture, with nothing on top.
    pub(super) fn picture(&self) -> &Image {
        self.covered.as_ref().unwrap_or(self.window.picture())
    }

    /// Shows how far a long job has come. What the person does meanwhile is dropped.
    pub fn show_progress(&mut self, what: &str, done: u64, all: u64) {
        let filled = done * GAUGE_LENGTH / all.max(1);
        self.say(&format!("{what} {}", notice::gauge(filled as usize, GAUGE_LENGTH as usize)));
        self.window.poll();
        self.refresh();
    }

    pub(super) fn refresh(&mut self) {
        let standing = [(self.away, "Paused"), (self.waits, "Press a key to go on")]
            .into_iter()
            .find(|it| it.0);
        let notice = standing.map(|it| it.1).or(self.notice.text()).map(String::from);
        let mut panel =
            self.menu.as_ref().map(|it| menu::draw(it, &self.facts(), self.notice.text()));
        let is_covered = panel.is_none() && (notice.is_some() || self.speller.is_some());
        if is_covered {
            let mut picture =
                self.covered.get_or_insert_with(|| self.window.picture().clone()).clone();
            match (&self.speller, notice) {
                (_, Some(notice)) => notice::draw(&mut picture, &notice),
                (Some(speller), _) => speller.draw(&mut picture),
                _ => {}
            }
            self.window.show(picture);
        } else if let Some(picture) = self.covered.take() {
            self.window.show(picture);
        }
        if let Some((speller, panel)) = self.speller.as_ref().zip(panel.as_mut()) {
            speller.draw(panel);
        }
        self.window.set_panel(panel);
    }
}
