//! The sound generator of the Yamaha YMF262 (OPL3): register writes in, samples out.
//!
//! Names follow Yamaha's data sheet. The ROMs are those of Gambrell and Niemitalo's *OPLx
//! decapsulated*. What neither gives, such as the sample in which a change is first heard, was
//! checked against the output of Nuked OPL3.
//!
//! | unit | file | registers |
//! |---|---|---|
//! | phase generator and vibrato | `phase` | A0h, B0h |
//! | envelope generator and tremolo | `envelope` | 60h, 80h |
//! | log-sine and exponential ROMs | `rom` | E0h |
//! | operator | `operator` | 20h, 40h |
//! | connection and accumulator | `connection` | C0h, 104h |
//! | drums and noise | `rhythm` | BDh |
//!
//! The chip serves its 36 operators in turn for every sample. Here each runs for a block of samples
//! at a time, which gives the same result, and a silent one skips the ROMs.
//!
//! Not emulated: the test registers, outputs C and D, and missing a key that is let go and pressed
//! again within one sample. Here that restarts the note. The ports and timers are the card's.

mod connection;
mod envelope;
mod operator;
mod phase;
mod rhythm;
mod rom;

use connection::{Connection, OPERATORS, Route, operators_of};
use operator::{BLOCK, Input, Key, Operator};
use phase::Pitch;
use rhythm::{Drums, Rhythm};

/// Two-operator channels, nine in each bank of registers.
const CHANNELS: usize = OPERATORS / 2;
const NOTE_SELECT: u16 = 0x008;
const RHYTHM: u16 = 0x0BD;
const CONNECTION_SELECT: u16 = 0x104;
const NEW: u16 = 0x105;
const KEY_ON: u8 = 0x20;

/// A YMF262, which makes a stereo sample every 288 cycles of its clock: 49,716 a second in a PC.
///
/// ```
/// let mut chip = vhw_fm::Ymf262::default();
/// for (register, value) in [(0x23, 0x21), (0x63, 0xF0), (0xA0, 0x44), (0xB0, 0x32)] {
///     chip.write(register, value); // a held sine at 440 Hz
/// }
/// let mut sound = [[0; 2]; 1000];
/// chip.render(&mut sound);
/// assert_eq!(sound.iter().map(|[left, _]| *left).max(), Some(4084));
/// ```
pub struct Ymf262 {
    operators: [Operator; OPERATORS],
    routes: [Route; OPERATORS],
    connections: [Connection; CHANNELS],
    /// A bit for each of the six pairs of channels that may be joined.
    connection_select: u8,
    new: bool,
    note_select: bool,
    rhythm: Rhythm,
    drums: Drums,
    /// Samples since reset, from which the envelopes' clock, vibrato and tremolo all derive.
    sample: u64,
    /// The depth that the tremolo had in the last sample; a new one takes a sample to arrive.
    deep_tremolo: bool,
    /// The right side leaves the chip a sample after the left.
    right: i16,
}

impl Default for Ymf262 {
    fn default() -> Ymf262 {
        let mut chip = Ymf262 {
            operators: std::array::from_fn(|_| Operator::new()),
            routes: [Route::default(); OPERATORS],
            connections: [Connection::opl2(0); CHANNELS],
            connection_select: 0,
            new: false,
            note_select: false,
            rhythm: Rhythm::empty(),
            drums: Drums::new(),
            sample: 0,
            deep_tremolo: false,
            right: 0,
        };
        chip.connect();
        chip
    }
}

impl Ymf262 {
    /// Writes a register. Those of the second bank are 100h to 1FFh.
    pub fn write(&mut self, register: u16, value: u8) {
        let (bank, offset) = (usize::from(register >> 8 & 1), usize::from(register & 0x1F));
        // An operator's registers come in three groups of six, and a channel's in one of nine.
        let operator =
            (offset < 24 && offset % 8 < 6).then(|| 18 * bank + offset / 8 * 6 + offset % 8);
        let channel = (offset % 16 < 9).then_some(9 * bank + offset % 16);
        match (register, register as u8, operator, channel) {
            (NOTE_SELECT, ..) => self.note_select = value & 0x40 != 0,
            (RHYTHM, ..) => self.write_rhythm(Rhythm::from_bits_retain(value)),
            (CONNECTION_SELECT, ..) => {
                self.connection_select = value;
                self.connect();
            }
            (NEW, ..) => {
                self.new = value & 1 != 0;
                self.connect();
            }
            (_, 0x20..0x40, Some(n), _) => self.operators[n].write_character(value),
            (_, 0x40..0x60, Some(n), _) => self.operators[n].write_level(value),
            (_, 0x60..0x80, Some(n), _) => self.operators[n].envelope.write_attack_decay(value),
            (_, 0x80..0xA0, Some(n), _) => self.operators[n].envelope.write_sustain_release(value),
            (_, 0xE0.., Some(n), _) => {
                self.operators[n].waveform = value & if self.new { 7 } else { 3 };
            }
            (_, 0xA0..0xB0, _, Some(n)) => self.write_pitch(n, None, |old| old.with_low(value)),
            (_, 0xB0..0xC0, _, Some(n)) => {
                self.write_pitch(n, Some(value & KEY_ON != 0), |old| old.with_high(value));
            }
            (_, 0xC0..0xD0, _, Some(n)) => {
                self.connections[n] =
                    if self.new { Connection::opl3(value) } else { Connection::opl2(value) };
                self.connect();
            }
            _ => {}
        }
    }

    /// Whether register 105h has opened the second bank, stereo and the last four waveforms.
    pub fn is_opl3(&self) -> bool {
        self.new
    }

    /// Whether `channel` and the third after it make a four-operator voice.
    fn leads_four(&self, channel: usize) -> bool {
        let (bank, column) = (channel / 9, channel % 9);
        self.new && column < 3 && self.connection_select >> (3 * bank + column) & 1 != 0
    }

    fn follows(&self, channel: usize) -> bool {
        channel >= 3 && self.leads_four(channel - 3)
    }

    /// A four-operator voice takes its pitch and its key from its first channel.
    fn write_pitch(&mut self, channel: usize, key: Option<bool>, change: impl Fn(Pitch) -> Pitch) {
        if self.follows(channel) {
            return;
        }
        let first = operators_of(channel)[0];
        let pitch = change(self.operators[first].pitch).split_by(self.note_select);
        let count = if self.leads_four(channel) { 4 } else { 2 };
        for operator in self.operators[first..].iter_mut().step_by(3).take(count) {
            operator.pitch = pitch;
            if let Some(down) = key {
                operator.set_key(Key::CHANNEL, down);
            }
        }
    }

    fn write_rhythm(&mut self, rhythm: Rhythm) {
        self.rhythm = rhythm;
        for (operator, key) in rhythm::KEYS {
            self.operators[operator].set_key(Key::DRUM, rhythm.contains(key | Rhythm::ON));
        }
        self.connect();
    }

    fn connect(&mut self) {
        for channel in 0..CHANNELS {
            let routes = &mut self.routes;
            let own = self.connections[channel];
            if self.rhythm.contains(Rhythm::ON) && rhythm::CHANNELS.contains(&channel) {
                own.route_drums(channel, routes);
            } else if self.leads_four(channel) {
                own.route_four(self.connections[channel + 3], channel, &mut self.routes);
            } else if !self.follows(channel) {
                own.route_two(channel, &mut self.routes);
            }
        }
    }

    /// Whether every key is up and every envelope has run out. All that is left then is the
    /// negative half of each wave, which is -1 rather than 0.
    pub fn is_at_rest(&self) -> bool {
        self.operators.iter().all(|operator| operator.envelope.is_at_rest())
    }

    /// The channels that are sounding: each one's number, frequency in hertz, and the attenuation
    /// of its last operator in steps of 0.1875 dB.
    pub fn sounding(&self) -> impl Iterator<Item = (usize, u32, u16)> {
        (0..CHANNELS).filter_map(|channel| {
            let last = &self.operators[operators_of(channel)[1]];
            let attenuation = last.attenuation() + last.envelope.level();
            (!last.envelope.is_at_rest()).then(|| (channel, last.pitch.hertz(), attenuation))
        })
    }

    /// Fills `out` with the next samples, left and right. An operator's peak is 4084.
    pub fn render(&mut self, mut out: &mut [[i16; 2]]) {
        while !out.is_empty() {
            // Tremolo and vibrato move only at multiples of a block.
            let deep_tremolo = self.rhythm.contains(Rhythm::DEEP_TREMOLO);
            let steady = BLOCK - (self.sample % BLOCK as u64) as usize;
            let steady = if deep_tremolo == self.deep_tremolo { steady } else { 1 };
            let (block, rest) = out.split_at_mut(steady.min(out.len()));
            self.run_operators(block.len());
            connection::accumulate(&self.operators, &self.routes, &mut self.right, block);
            self.sample += block.len() as u64;
            self.deep_tremolo = deep_tremolo;
            out = rest;
        }
    }

    fn run_operators(&mut self, length: usize) {
        let tremolo = envelope::tremolo(self.sample, self.deep_tremolo);
        let vibrato = phase::Vibrato::at(self.sample, self.rhythm.contains(Rhythm::DEEP_VIBRATO));
        for operator in &mut self.operators {
            operator.prepare(self.sample, length, tremolo, vibrato);
        }
        self.drums.run(self.rhythm.contains(Rhythm::ON), &mut self.operators, length);

        // An operator with feedback must wait for its own last sample, so they all take turns.
        let mut looped: [_; CHANNELS] = Default::default();
        let mut count = 0;
        for (operator, route) in self.operators.iter_mut().zip(&self.routes) {
            match route.input {
                Input::Feedback(depth) if operator.feels_feedback() => {
                    looped[count] = Some((operator, depth));
                    count += 1;
                }
                Input::Feedback(_) | Input::None => operator.run(&[0; BLOCK]),
                Input::Previous => {}
            }
        }
        for index in 0..length {
            for (operator, depth) in looped[..count].iter_mut().flatten() {
                operator.run_with_feedback(index, *depth);
            }
        }
        for number in (0..OPERATORS).filter(|&n| self.routes[n].input == Input::Previous) {
            let (earlier, later) = self.operators.split_at_mut(number);
            later[0].run(earlier[number - 3].output(false));
        }
    }
}
