//! An operator: a wave whose phase is modulated, attenuated by its envelope.

use bitflags::bitflags;

use super::envelope::Envelope;
use super::phase::{FRACTION, Pitch, Vibrato};
use super::rom::{self, SILENT, WAVES};

/// The most samples that are made at once. It is the length of a step of the tremolo.
pub const BLOCK: usize = 64;
/// The outputs kept from before a block, which feedback averages.
const HISTORY: usize = 2;

bitflags! {
    /// Register 20h.
    #[derive(Clone, Copy)]
    struct Character: u8 {
        const TREMOLO = 0x80;
        const VIBRATO = 0x40;
        const HOLDS = 0x20;
        const KEY_SCALE_RATE = 0x10;
        const MULTIPLE = 0x0F;
    }

    /// What may hold an operator's key down.
    #[derive(Clone, Copy)]
    pub struct Key: u8 {
        const CHANNEL = 0x01;
        const DRUM = 0x02;
    }
}

/// What modulates an operator.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Input {
    #[default]
    None,
    /// Its own output, from 1 (pi/16) to 7 (4 pi).
    Feedback(u8),
    /// The operator before it in its voice.
    Previous,
}

pub struct Operator {
    pub envelope: Envelope,
    pub pitch: Pitch,
    pub waveform: u8,
    character: Character,
    key_scale_level: u8,
    total_level: u8,
    keys: Key,
    counter: u32,
    /// The block under way.
    length: usize,
    silent: bool,
    pub phases: [u16; BLOCK],
    attenuations: [u16; BLOCK],
    outputs: [i16; HISTORY + BLOCK],
}

impl Operator {
    pub fn new() -> Operator {
        Operator {
            envelope: Envelope::new(),
            pitch: Pitch::default(),
            waveform: 0,
            character: Character::empty(),
            key_scale_level: 0,
            total_level: 0,
            keys: Key::empty(),
            counter: 0,
            length: 0,
            silent: true,
            phases: [0; BLOCK],
            attenuations: [0; BLOCK],
            outputs: [0; HISTORY + BLOCK],
        }
    }

    /// Register 20h.
    pub fn write_character(&mut self, value: u8) {
        self.character = Character::from_bits_retain(value);
        self.envelope.holds = self.character.contains(Character::HOLDS);
    }

    /// Register 40h.
    pub fn write_level(&mut self, value: u8) {
        self.key_scale_level = value >> 6;
        self.total_level = value & 0x3F;
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        self.keys.set(key, down);
        self.envelope.set_key(!self.keys.is_empty());
    }

    /// TL and KSL in the envelope's steps. KSL's values mean 0, 3, 1.5 and 6 dB an octave.
    pub fn attenuation(&self) -> u16 {
        let quarters = [0, 2, 1, 4][usize::from(self.key_scale_level & 3)];
        4 * u16::from(self.total_level) + self.pitch.key_scale_level() * quarters / 4
    }

    /// Begins a block at `sample`, by running the phase and envelope generators through it.
    pub fn prepare(&mut self, sample: u64, length: usize, tremolo: u16, vibrato: Vibrato) {
        self.outputs.copy_within(self.length..self.length + HISTORY, 0);
        self.length = length;
        let has = |flag| self.character.contains(flag);

        let multiple = (self.character & Character::MULTIPLE).bits();
        let increment = self.pitch.increment(multiple, has(Character::VIBRATO).then_some(vibrato));
        // A new note's first sample still has the old phase.
        let first = (self.counter >> FRACTION) as u16;
        let start = if self.envelope.is_starting() { 0 } else { self.counter };
        let mut counter = start;
        for phase in &mut self.phases {
            *phase = (counter >> FRACTION) as u16;
            counter = counter.wrapping_add(increment);
        }
        self.phases[0] = first;
        self.counter = start.wrapping_add(increment * length as u32);

        let steady = self.attenuation() + if has(Character::TREMOLO) { tremolo } else { 0 };
        let offset =
            self.pitch.key_scale_number >> if has(Character::KEY_SCALE_RATE) { 0 } else { 2 };
        let mut silent = true;
        self.envelope.run(sample, offset, &mut self.attenuations[..length], |level| {
            let attenuation = (8 * (steady + level)).min(SILENT);
            silent &= attenuation == SILENT;
            attenuation
        });
        self.silent = silent;
    }

    /// Whether feedback can change this block. A silent operator's is 0 or -1, which matters only
    /// at the very step where its sign changes.
    pub fn feels_feedback(&self) -> bool {
        !self.silent
            || self.outputs[..HISTORY].iter().any(|output| !matches!(output, -1 | 0))
            || self.phases.iter().fold(false, |any, phase| any | (phase % 256 == 0))
    }

    /// Makes the block's outputs.
    pub fn run(&mut self, modulation: &[i16; BLOCK]) {
        let phases =
            self.phases.iter().zip(modulation).map(|(phase, &by)| phase.wrapping_add_signed(by));
        let outputs = self.outputs[HISTORY..].iter_mut().zip(phases);
        if self.silent {
            let (mask, negative) = rom::negative_phases(self.waveform);
            outputs.for_each(|(output, phase)| *output = -i16::from(phase & mask == negative));
        } else {
            let wave = &WAVES[usize::from(self.waveform)];
            for ((output, phase), &attenuation) in outputs.zip(&self.attenuations[..self.length]) {
                *output = rom::level(wave, phase, attenuation);
            }
        }
    }

    /// Makes one of the block's outputs from the two before it.
    #[inline]
    pub fn run_with_feedback(&mut self, index: usize, depth: u8) {
        let (index, wave) = (index % BLOCK, &WAVES[usize::from(self.waveform & 7)]);
        let feedback = self.outputs[index].wrapping_add(self.outputs[index + 1]) >> (9 - depth);
        let phase = self.phases[index].wrapping_add_signed(feedback);
        self.outputs[index + HISTORY] = rom::level(wave, phase, self.attenuations[index]);
    }

    /// The block's outputs, or if `late` those from a sample before. Past its length they mean
    /// nothing.
    pub fn output(&self, late: bool) -> &[i16; BLOCK] {
        self.outputs[HISTORY - usize::from(late)..].first_chunk().expect("a block follows")
    }
}
