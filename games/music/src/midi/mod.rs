//! MIDI files, played on the OPL3.

mod bank;
mod drums;
mod file;
mod patch;
mod synth;

use std::rc::Rc;

use vhw::Pc;

use crate::playback::{Repeat, Status};
use crate::time::duration;
pub use file::Score;
use synth::Synth;

pub struct Player {
    score: Rc<Score>,
    synth: Synth,
    repeat: Repeat,
    next: usize,
    frames: u64,
    /// How many times it has gone round.
    laps: u64,
}

impl Player {
    pub fn new(pc: &mut Pc, port: u16, score: Rc<Score>, repeat: Repeat) -> Player {
        Player { score, synth: Synth::new(pc, port), repeat, next: 0, frames: 0, laps: 0 }
    }

    /// Plays the events that are due and moves on by `frames`. Returns whether there is more.
    pub fn advance(&mut self, pc: &mut Pc, frames: u32, percent: u32) -> bool {
        /// Bounds the time spent in one interrupt, whatever the file holds.
        const MOST_EVENTS: usize = 256;
        self.synth.update(pc, percent);
        let time = |laps| duration(self.frames).saturating_sub(laps * self.score.length);
        if self.next == self.score.events.len() && time(self.laps) >= self.score.length {
            self.synth.reset(pc);
            if self.repeat == Repeat::Once {
                return false;
            }
            (self.next, self.laps) = (0, self.laps + 1);
        }
        let (events, now) = (self.score.events[self.next..].iter(), time(self.laps));
        for event in events.take(MOST_EVENTS).take_while(|event| event.time <= now) {
            self.synth.message(pc, event.message);
            self.next += 1;
        }
        self.frames += u64::from(frames);
        true
    }

    /// Ends every note quickly.
    pub fn silence(&mut self, pc: &mut Pc) {
        self.synth.silence(pc);
    }

    pub fn status(&self) -> Status {
        let used = (0..16).filter(|channel| self.score.channels >> channel & 1 != 0);
        let meters = used.map(|channel| self.synth.meter(channel)).collect();
        Status { elapsed: duration(self.frames), meters }
    }
}
