//! The inspector: a second window that shows what the chips are doing.

mod history;
mod panels;

use crate::window::{View, Window};
use anyhow::Result;
use history::History;
use vhw::Nanos;
use vhw::host::Inspection;
use vhw_runner::controls::Stroke;

/// While a run goes on, it is drawn at every so many frames.
const FRAMES_A_DRAWING: u64 = 3;

pub struct Inspector {
    window: Window,
    history: History,
}

impl Inspector {
    pub fn open(beside: &mut Window) -> Result<Inspector> {
        let view = View { scale: Some(1), ..View::default() };
        let mut window = Window::open("vhw inspector", panels::SIZE, view)?;
        beside.make_room_for(&mut window);
        Ok(Inspector { window, history: History::default() })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Takes in a frame. With `still`, no other is about to follow it.
    pub fn show(
        &mut self,
        frame: u64,
        time: Nanos,
        inspection: &Inspection,
        sound: &[[i16; 2]],
        still: bool,
    ) {
        self.history.add(frame, time, inspection);
        if still || frame.is_multiple_of(FRAMES_A_DRAWING) {
            self.window.show(panels::draw(inspection, &self.history, sound));
        }
    }

    /// The keys pressed in it, which work as they do in the main window.
    pub fn poll(&mut self) -> Vec<Stroke> {
        self.window.poll().strokes
    }

    pub fn has_focus(&self) -> bool {
        self.window.has_focus()
    }
}
