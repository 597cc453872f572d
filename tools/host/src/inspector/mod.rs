//! The inspector: a second window that shows what the chips are doing.

mod panels;

use crate::picture::Picture;
use crate::window::{ViewOptions, Window};
use anyhow::Result;
use std::collections::VecDeque;
use vhw::Nanos;
use vhw::host::{Input, Inspection};

/// How many frames of interrupts are shown.
const FRAMES_KEPT: usize = 120;
/// How many bytes of the cable are shown.
const BYTES_KEPT: usize = 48;
/// While a run goes on, it is drawn at every so many frames.
const FRAMES_A_DRAWING: u64 = 3;

/// What is remembered from earlier frames.
#[derive(Default)]
struct History {
    frame: u64,
    time: Nanos,
    interrupts: VecDeque<[u32; 16]>,
    serial: VecDeque<(bool, u8)>,
    /// Bytes received and sent.
    serial_totals: [u64; 2],
}

pub struct Inspector {
    window: Window,
    history: History,
}

impl Inspector {
    pub fn open(beside: &mut Window) -> Result<Inspector> {
        let view = ViewOptions { scale: Some(1), ..ViewOptions::default() };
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
        let history = &mut self.history;
        if frame <= history.frame {
            *history = History::default();
        }
        (history.frame, history.time) = (frame, time);
        history.interrupts.push_back(inspection.interrupts);
        history.interrupts.drain(..history.interrupts.len().saturating_sub(FRAMES_KEPT));
        for &(sent, byte) in &inspection.serial {
            history.serial_totals[usize::from(sent)] += 1;
            history.serial.push_back((sent, byte));
        }
        history.serial.drain(..history.serial.len().saturating_sub(BYTES_KEPT));
        if still || frame.is_multiple_of(FRAMES_A_DRAWING) {
            let picture: Picture = panels::draw(inspection, history, sound);
            self.window.show((&picture).into());
        }
    }

    /// The keys pressed in it, which work as they do in the main window.
    pub fn poll(&mut self) -> Vec<Input> {
        let mut inputs = self.window.poll();
        inputs.retain(|input| matches!(input, Input::Key(..)));
        inputs
    }
}
