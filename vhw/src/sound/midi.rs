//! A General MIDI module, plugged into every card's MIDI output: the games' own instruments, on a
//! YMF262 of its own.
//!
//! Bytes follow *MIDI 1.0*: running status, real-time bytes anywhere, and system messages, of which
//! only the two resets do anything.
//!
//! Not emulated: the 320 µs that a byte takes on the cable. Nothing is plugged into any input.

use vhw_fm::general_midi::Synth;

use super::fm::Fm;
use super::mixer::Track;
use crate::clock::{Nanos, Rate};
use crate::host::Voice;

const UPDATES: Rate = Rate::new(172, 1);
const FULL_VOLUME: u32 = 100;
const SYSTEM_RESET: u8 = 0xFF;
/// No message that matters is longer.
const LONGEST: usize = 6;

pub struct Midi {
    fm: Fm,
    synth: Synth,
    /// The message so far. It is empty when there is no running status.
    message: Vec<u8>,
    /// The number of the synthesiser's last update.
    updates: u64,
}

impl Midi {
    pub fn new(now: Nanos, track: &Track) -> Midi {
        let mut fm = Fm::new();
        fm.run(now, track);
        let synth = Synth::new(&mut fm);
        Midi { fm, synth, message: Vec::new(), updates: UPDATES.ticks_at(now) }
    }

    fn run(&mut self, now: Nanos, track: &Track) {
        while self.updates < UPDATES.ticks_at(now) {
            self.updates += 1;
            self.fm.run(UPDATES.time_of(self.updates), track);
            self.synth.update(&mut self.fm, FULL_VOLUME);
        }
        self.fm.run(now, track);
    }

    pub fn receive(&mut self, byte: u8, now: Nanos, track: &Track) {
        self.run(now, track);
        match (byte, &self.message[..]) {
            // The second is "General MIDI on", for any device.
            (SYSTEM_RESET, _) | (0xF7, [0xF0, 0x7E, _, 0x09, 0x01]) => {
                self.synth.silence(&mut self.fm);
                self.synth.reset(&mut self.fm);
                self.message.clear();
            }
            (0xF8.., _) => {}
            (0x80.., _) => self.message = vec![byte],
            (_, &[status @ 0xC0..0xE0]) => self.synth.message(&mut self.fm, [status, byte, 0]),
            (_, &[status @ ..0xF0, first]) => {
                self.synth.message(&mut self.fm, [status, first, byte]);
                self.message.pop();
            }
            (_, message) if (1..LONGEST).contains(&message.len()) => self.message.push(byte),
            _ => {}
        }
    }

    /// Adds the samples up to `now`.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        self.run(now, track);
        self.fm.flush(now, track);
    }

    pub fn inspect(&self, voices: &mut Vec<Voice>) {
        self.fm.inspect("MIDI", voices);
    }
}
