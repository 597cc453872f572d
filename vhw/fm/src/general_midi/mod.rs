//! A General MIDI synthesiser on the OPL3's 18 two-operator voices.

mod bank;
mod drums;
mod patch;

use bank::BANK;
use drums::{DRUMS, FIRST_KEY};
use patch::Patch;

use crate::tuning::{SEMITONE, log2, transpose};
use crate::voices::{Registers, VOICES, Voices};

const DRUM_CHANNEL: usize = 9;

/// The F-number of the A above middle C in block 0: 440 * 2^20 / 49716.
const A_440: u32 = 9280;
/// How sharp a doubling voice is, and how much quieter, in steps of 0.75 dB.
const DOUBLE_DETUNE: i32 = SEMITONE / 10;
const DOUBLE_ATTENUATION: u32 = 6;
/// Voices that must be free before one is spent on doubling.
const PLENTY: usize = 7;
/// The registered parameter number that selects nothing.
const NO_PARAMETER: [u8; 2] = [127, 127];

/// A MIDI channel's settings.
#[derive(Clone, Copy)]
struct Channel {
    program: u8,
    volume: u8,
    expression: u8,
    pan: u8,
    modulation: u8,
    sustain: bool,
    /// From -8192 to 8191.
    bend: i32,
    parameter: [u8; 2],
    /// Registered parameters 0 to 2, coarse and fine: bend range, fine tuning, coarse tuning.
    registered: [[u8; 2]; 3],
}

impl Channel {
    const START: Channel = Channel {
        program: 0,
        volume: 100,
        expression: 127,
        pan: 64,
        modulation: 0,
        sustain: false,
        bend: 0,
        parameter: NO_PARAMETER,
        registered: [[2, 0], [64, 0], [64, 0]],
    };

    fn detune(&self) -> i32 {
        let [[range, cents], [fine, _], [coarse, _]] =
            self.registered.map(|pair| pair.map(i32::from));
        let range = range * SEMITONE + cents * SEMITONE / 100;
        self.bend * range / 8192 + (fine - 64) * SEMITONE / 64 + (coarse - 64) * SEMITONE
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Released,
    /// Let go, but held by the pedal.
    Sustained,
    Down,
}

#[derive(Clone, Copy)]
struct Note {
    channel: usize,
    key: u8,
    velocity: u8,
    patch: &'static Patch,
    state: State,
    is_double: bool,
    /// What is left of the patch's drop in pitch.
    drop: i32,
    /// Updates since it was struck or released.
    age: u32,
}

/// What one channel is doing, for a display.
#[non_exhaustive]
pub struct Activity {
    /// Its loudness, from 0 to 255.
    pub level: u8,
    /// Its place, from -100 (left) to 100 (right).
    pub pan: i8,
    /// Its loudest note.
    pub note: Option<u8>,
    /// The name of its instrument.
    pub instrument: &'static str,
}

/// Sixteen channels, of which the tenth has the drums.
pub struct Synth {
    voices: Voices,
    channels: [Channel; 16],
    notes: [Option<Note>; VOICES],
    percent: u32,
}

/// Halvings from `full` down to `value`, times 256.
fn halvings(value: u32, full: u32) -> u32 {
    if value == 0 { 1 << 16 } else { log2(full) - log2(value) }
}

impl Synth {
    /// Takes over a chip, which every later call must be given too.
    pub fn new(chip: &mut dyn Registers) -> Synth {
        Synth {
            voices: Voices::new(chip),
            channels: [Channel::START; 16],
            notes: [None; VOICES],
            percent: 100,
        }
    }

    /// Brings a voice's registers into line with its note and its channel.
    fn refresh(&mut self, chip: &mut dyn Registers, voice: usize) {
        let Some(note) = self.notes[voice] else { return };
        let (channel, patch) = (self.channels[note.channel], note.patch);
        // General MIDI squares volume and expression. A halving is eight steps of attenuation.
        let loss =
            2 * halvings(u32::from(channel.volume) * u32::from(channel.expression), 127 * 127)
                + halvings(note.velocity.into(), 127) * 3 / 2
                + halvings(self.percent, 100);
        let loss = loss / 32 + if note.is_double { DOUBLE_ATTENUATION } else { 0 };
        // A soft note is duller too, but a drum's noise needs its full level.
        let dulling =
            if note.channel == DRUM_CHANNEL { 0 } else { u32::from(127 - note.velocity) / 20 };
        let mut timbre = patch.timbre;
        for (index, operator) in timbre.operators.iter_mut().enumerate() {
            *operator = operator.quieter(if patch.timbre.is_heard(index) { loss } else { dulling });
            if channel.modulation >= 32 {
                *operator = operator.vibrato();
            }
        }
        self.voices.set_timbre(chip, voice, timbre, channel.pan);

        let key = if note.channel == DRUM_CHANNEL { 0 } else { i32::from(note.key) };
        let detune = channel.detune() + note.drop + if note.is_double { DOUBLE_DETUNE } else { 0 };
        let number = transpose(A_440, (key + i32::from(patch.transpose) - 69) * SEMITONE + detune);
        self.voices.set_pitch(chip, voice, number, note.state != State::Released);
    }

    /// Changes the notes that `change` picks, by returning true, and their registers.
    fn each_note(&mut self, chip: &mut dyn Registers, mut change: impl FnMut(&mut Note) -> bool) {
        for voice in 0..VOICES {
            if self.notes[voice].as_mut().is_some_and(&mut change) {
                self.refresh(chip, voice);
            }
        }
    }

    /// Lets go of the notes that `chosen` picks, or leaves them to the pedal.
    fn let_go(&mut self, chip: &mut dyn Registers, chosen: impl Fn(&Note) -> bool) {
        let channels = self.channels;
        self.each_note(chip, |note| {
            let chosen = note.state != State::Released && chosen(note);
            if chosen && channels[note.channel].sustain {
                note.state = State::Sustained;
            } else if chosen {
                (note.state, note.age) = (State::Released, 0);
            }
            chosen
        });
    }

    /// Ends a voice's note quickly and frees it.
    fn cut(&mut self, chip: &mut dyn Registers, voice: usize) {
        if self.notes[voice].take().is_some() {
            self.voices.cut(chip, voice);
        }
    }

    fn cut_where(&mut self, chip: &mut dyn Registers, chosen: impl Fn(&Note) -> bool) {
        for voice in 0..VOICES {
            if self.notes[voice].as_ref().is_some_and(&chosen) {
                self.cut(chip, voice);
            }
        }
    }

    /// Puts a note on the voice that will be missed least.
    fn sound(&mut self, chip: &mut dyn Registers, note: Note) {
        let spare = |voice: &usize| match self.notes[*voice] {
            None => (4, 0),
            Some(old) if old.state == State::Released => (3, old.age),
            Some(old) if old.is_double => (2, old.age),
            Some(old) => (u32::from(old.state == State::Sustained), old.age),
        };
        let voice = (0..VOICES).max_by_key(spare).unwrap_or(0);
        self.cut(chip, voice);
        self.notes[voice] = Some(note);
        self.refresh(chip, voice);
    }

    fn note_on(&mut self, chip: &mut dyn Registers, channel: usize, key: u8, velocity: u8) {
        const HI_HATS: [u8; 3] = [42, 44, 46];
        let patch = if channel == DRUM_CHANNEL {
            let Some(drum) = DRUMS.get(usize::from(key.wrapping_sub(FIRST_KEY))) else { return };
            drum
        } else {
            &BANK[usize::from(self.channels[channel].program)]
        };
        let chokes =
            |old: u8| channel == DRUM_CHANNEL && HI_HATS.contains(&old) && HI_HATS.contains(&key);
        self.cut_where(chip, |old| old.channel == channel && (old.key == key || chokes(old.key)));
        let drop = i32::from(patch.drop) * SEMITONE;
        let note = Note {
            channel,
            key,
            velocity,
            patch,
            state: State::Down,
            is_double: false,
            drop,
            age: 0,
        };
        self.sound(chip, note);
        let busy = self.notes.iter().flatten().filter(|note| note.state != State::Released).count();
        if patch.doubled && VOICES - busy >= PLENTY {
            self.sound(chip, Note { is_double: true, ..note });
        }
    }

    /// Plays a channel message: its status byte, and two data bytes below 80h.
    pub fn message(&mut self, chip: &mut dyn Registers, [status, first, second]: [u8; 3]) {
        let number = usize::from(status & 15);
        match status >> 4 {
            0x9 if second > 0 => self.note_on(chip, number, first, second),
            // A drum rings for as long as it rings.
            0x8 | 0x9 if number != DRUM_CHANNEL => {
                self.let_go(chip, |note| note.channel == number && note.key == first);
            }
            0xB => self.control(chip, number, first, second),
            0xC => self.channels[number].program = first,
            0xE => {
                self.channels[number].bend = (i32::from(second) << 7 | i32::from(first)) - 8192;
                self.each_note(chip, |note| note.channel == number);
            }
            _ => {}
        }
    }

    fn control(&mut self, chip: &mut dyn Registers, number: usize, controller: u8, value: u8) {
        let channel = &mut self.channels[number];
        match controller {
            1 => channel.modulation = value,
            6 | 38 => {
                if let [0, parameter @ ..3] = channel.parameter {
                    channel.registered[usize::from(parameter)][usize::from(controller == 38)] =
                        value;
                }
            }
            7 => channel.volume = value,
            10 => channel.pan = value,
            11 => channel.expression = value,
            64 => channel.sustain = value >= 64,
            98 | 99 => channel.parameter = NO_PARAMETER,
            100 => channel.parameter[1] = value,
            101 => channel.parameter[0] = value,
            120 => self.cut_where(chip, |note| note.channel == number),
            121 => {
                let Channel { program, volume, pan, registered, .. } = *channel;
                *channel = Channel { program, volume, pan, registered, ..Channel::START };
            }
            123.. => self.let_go(chip, |note| note.channel == number),
            _ => return,
        }
        self.let_go(chip, |note| note.channel == number && note.state == State::Sustained);
        self.each_note(chip, |note| note.channel == number);
    }

    /// Ages the notes and moves the falling ones. Call it about 170 times a second, with the volume.
    pub fn update(&mut self, chip: &mut dyn Registers, percent: u32) {
        /// After this a drum's voice counts as spare; its release goes on as its decay did.
        const DRUM_AGE: u32 = 40;
        let louder = std::mem::replace(&mut self.percent, percent) != percent;
        self.each_note(chip, |note| {
            note.age = note.age.saturating_add(1);
            let spent =
                note.channel == DRUM_CHANNEL && note.state == State::Down && note.age > DRUM_AGE;
            if spent {
                (note.state, note.age) = (State::Released, 0);
            }
            let falling = note.drop != 0;
            note.drop = note.drop * 3 / 4;
            falling || spent || louder
        });
    }

    /// Ends every note quickly.
    pub fn silence(&mut self, chip: &mut dyn Registers) {
        self.cut_where(chip, |_| true);
    }

    /// Releases every note and forgets every setting, as at the start of a song.
    pub fn reset(&mut self, chip: &mut dyn Registers) {
        self.channels.iter_mut().for_each(|channel| channel.sustain = false);
        self.let_go(chip, |_| true);
        self.channels = [Channel::START; 16];
    }

    /// What a channel, from 0 to 15, is doing.
    pub fn activity(&self, number: usize) -> Activity {
        let channel = &self.channels[number];
        let level = |note: &&Note| {
            let full = u32::from(note.velocity) * u32::from(channel.volume) / 64;
            let over = note.state == State::Released || number == DRUM_CHANNEL;
            let rung = number == DRUM_CHANNEL && note.state == State::Released;
            let share =
                if over { 32u32.saturating_sub(note.age) } else { 32 - note.age.min(64) / 4 };
            if rung { 0 } else { full * share / 32 }
        };
        let loudest =
            self.notes.iter().flatten().filter(|note| note.channel == number).max_by_key(level);
        let idle =
            if number == DRUM_CHANNEL { "Drums" } else { BANK[usize::from(channel.program)].name };
        Activity {
            level: loudest.as_ref().map_or(0, level) as u8,
            pan: ((i32::from(channel.pan) - 64) * 100 / 64) as i8,
            note: loudest.map(|note| note.key),
            instrument: loudest.map_or(idle, |note| note.patch.name),
        }
    }
}
