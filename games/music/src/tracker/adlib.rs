//! Scream Tracker's AdLib instruments, which play on the OPL3 beside the samples.

use vhw::Pc;
use vhw_fm::tuning::log2;
use vhw_fm::voices::{Operator, QUIETEST, Timbre, VOICES, Voices};

use crate::fm_ports::FmPorts;
use crate::sample::HERTZ_BITS;

/// The F-number of middle C, which a frequency of 8363 stands for.
const MIDDLE_C: u64 = 5518;

/// An instrument as a file has it: five registers, each for both operators, and the connection.
pub fn timbre(bytes: &[u8]) -> Timbre {
    let operator = |n: usize| Operator {
        character: bytes[n],
        level: bytes[2 + n],
        envelope: u16::from_be_bytes([bytes[4 + n], bytes[6 + n]]),
        wave: bytes[8 + n],
    };
    Timbre { operators: [operator(0), operator(1)], connection: bytes[10] }
}

/// What a channel wants of an FM voice.
#[derive(Clone, Copy)]
pub struct Note {
    pub timbre: Timbre,
    pub struck: bool,
    pub held: bool,
    pub hertz: u32,
    /// From 0 to 64, which the tracker spreads over the chip's logarithmic range.
    pub volume: u32,
}

pub struct Adlib {
    port: u16,
    voices: Voices,
    /// The channel that has each voice.
    channels: Vec<usize>,
}

impl Adlib {
    pub fn new(pc: &mut Pc, port: u16) -> Adlib {
        Adlib { port, voices: Voices::new(&mut FmPorts(pc, port)), channels: Vec::new() }
    }

    pub fn play(&mut self, pc: &mut Pc, channel: usize, note: Note, percent: u32) {
        if !self.channels.contains(&channel) && self.channels.len() < VOICES {
            self.channels.push(channel);
        }
        let Some(voice) = self.channels.iter().position(|&owner| owner == channel) else { return };
        let master = if percent == 0 { 3 * QUIETEST } else { (log2(100) - log2(percent)) / 32 };
        let mut timbre = note.timbre;
        for (index, operator) in timbre.operators.iter_mut().enumerate() {
            if note.timbre.is_heard(index) {
                let loss = (QUIETEST - operator.attenuation()) * (64 - note.volume) / 64;
                *operator = operator.quieter(loss + master);
            }
        }
        let chip = &mut FmPorts(pc, self.port);
        if note.struck {
            self.voices.release(chip, voice);
        }
        self.voices.set_timbre(chip, voice, timbre, 64);
        let number = u64::from(note.hertz) * MIDDLE_C / (8363 << HERTZ_BITS);
        self.voices.set_pitch(chip, voice, number as u32, note.held);
    }

    pub fn silence(&mut self, pc: &mut Pc) {
        let chip = &mut FmPorts(pc, self.port);
        (0..self.channels.len()).for_each(|voice| self.voices.cut(chip, voice));
    }
}
