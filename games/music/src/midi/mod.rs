//! MIDI files, played on the OPL3.

mod file;

use std::rc::Rc;

use vhw::Pc;
use vhw_fm::general_midi::{Activity, Synth};

use crate::fm_ports::FmPorts;
use crate::playback::{Meter, Repeat, Status};
use crate::time::duration;
pub use file::Score;

pub struct Player {
    score: Rc<Score>,
    port: u16,
    synth: Synth,
    repeat: Repeat,
    next: usize,
    frames: u64,
    /// How many times it has gone round.
    laps: u64,
}

impl Player {
    pub fn new(pc: &mut Pc, port: u16, score: Rc<Score>, repeat: Repeat) -> Player {
        let synth = Synth::new(&mut FmPorts(pc, port));
        Player { score, port, synth, repeat, next: 0, frames: 0, laps: 0 }
    }

    /// Plays the events that are due and moves on by `frames`. Returns whether there is more.
    pub fn advance(&mut self, pc: &mut Pc, frames: u32, percent: u32) -> bool {
        /// Bounds the time spent in one interrupt, whatever the file holds.
        const MOST_EVENTS: usize = 256;
        let chip = &mut FmPorts(pc, self.port);
        self.synth.update(chip, percent);
        let time = |laps| duration(self.frames).saturating_sub(laps * self.score.length);
        if self.next == self.score.events.len() && time(self.laps) >= self.score.length {
            self.synth.reset(chip);
            if self.repeat == Repeat::Once {
                return false;
            }
            (self.next, self.laps) = (0, self.laps + 1);
        }
        let (events, now) = (self.score.events[self.next..].iter(), time(self.laps));
        for event in events.take(MOST_EVENTS).take_while(|event| event.time <= now) {
            self.synth.message(chip, event.message);
            self.next += 1;
        }
        self.frames += u64::from(frames);
        true
    }

    /// Ends every note quickly.
    pub fn silence(&mut self, pc: &mut Pc) {
        self.synth.silence(&mut FmPorts(pc, self.port));
    }

    pub fn status(&self) -> Status {
        let used = (0..16).filter(|channel| self.score.channels >> channel & 1 != 0);
        let meter = |Activity { level, pan, note, instrument, .. }| Meter {
            level,
            pan,
            note,
            instrument: instrument.to_owned(),
        };
        let meters = used.map(|channel| meter(self.synth.activity(channel))).collect();
        Status { elapsed: duration(self.frames), meters }
    }
}
