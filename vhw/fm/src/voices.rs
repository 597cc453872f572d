//! The OPL3, as 18 voices of two operators.

use crate::ymf262::Ymf262;

/// How many there are.
pub const VOICES: usize = 18;
/// The most that an operator can be attenuated, in steps of 0.75 dB.
pub const QUIETEST: u32 = 0x3F;

const CHARACTER: u16 = 0x20;
const LEVEL: u16 = 0x40;
const ATTACK_DECAY: u16 = 0x60;
const SUSTAIN_RELEASE: u16 = 0x80;
const F_NUMBER: u16 = 0xA0;
const KEY_BLOCK: u16 = 0xB0;
const RHYTHM: u16 = 0xBD;
const CONNECTION: u16 = 0xC0;
const WAVE: u16 = 0xE0;
const FOUR_OPERATORS: u16 = 0x104;
const NEW: u16 = 0x105;
const KEY_ON: u8 = 0x20;
const DEEP_VIBRATO: u8 = 0x40;
const LEFT: u8 = 0x10;
const RIGHT: u8 = 0x20;
/// A release that takes 40 ms: too quick to hear as a tail, too slow to click.
const QUICK_RELEASE: u8 = 0xFB;

/// A way to a chip's registers.
pub trait Registers {
    /// Writes one. Those of the second bank are 100h to 1FFh.
    fn write(&mut self, register: u16, value: u8);
}

impl Registers for Ymf262 {
    fn write(&mut self, register: u16, value: u8) {
        Ymf262::write(self, register, value);
    }
}

/// An operator, as the values of its registers.
#[derive(Clone, Copy, Debug)]
pub struct Operator {
    /// 20h: tremolo, vibrato, sustain, key-scaled rates and the frequency's multiple.
    pub character: u8,
    /// 40h: key-scaled level and attenuation.
    pub level: u8,
    /// 60h and 80h: attack, decay, sustain level and release, a digit each.
    pub envelope: u16,
    /// E0h.
    pub wave: u8,
}

impl Operator {
    /// In steps of 0.75 dB.
    pub fn attenuation(self) -> u32 {
        u32::from(self.level) & QUIETEST
    }

    /// The same, `steps` quieter. The level register reaches only -47 dB, so silence needs the
    /// envelope.
    pub fn quieter(self, steps: u32) -> Operator {
        let total = self.attenuation() + steps;
        let silent = u16::from_be_bytes([0x0F, QUICK_RELEASE]);
        let envelope = if total > 2 * QUIETEST { silent } else { self.envelope };
        Operator { level: self.level & 0xC0 | total.min(QUIETEST) as u8, envelope, ..self }
    }
}

/// A voice's sound.
#[derive(Clone, Copy, Debug)]
pub struct Timbre {
    /// The modulator and the carrier.
    pub operators: [Operator; 2],
    /// C0h without the sides: feedback, and whether both operators are heard.
    pub connection: u8,
}

impl Timbre {
    /// Whether an operator is heard, rather than modulating the other.
    pub fn is_heard(&self, operator: usize) -> bool {
        operator == 1 || self.connection & 1 != 0
    }
}

/// The offset of a voice's own registers, and of its two operators'.
fn offsets(voice: usize) -> (u16, [u16; 2]) {
    let (bank, voice) = (voice as u16 / 9 * 0x100, voice as u16 % 9);
    let first = bank + voice / 3 * 8 + voice % 3;
    (bank + voice, [first, first + 3])
}

/// A driver of the voices.
pub struct Voices {
    /// What each register holds, so that only changes are written.
    registers: Vec<Option<u8>>,
}

impl Voices {
    /// Puts the chip in OPL3 mode.
    pub fn new(chip: &mut dyn Registers) -> Voices {
        let mut voices = Voices { registers: vec![None; 0x200] };
        for (register, value) in [(NEW, 1), (FOUR_OPERATORS, 0), (RHYTHM, DEEP_VIBRATO)] {
            voices.write(chip, register, value);
        }
        voices
    }

    fn write(&mut self, chip: &mut dyn Registers, register: u16, value: u8) {
        if self.registers[usize::from(register)].replace(value) != Some(value) {
            chip.write(register, value);
        }
    }

    /// `pan` runs from 0 to 127, but the chip has only left, right and both.
    pub fn set_timbre(&mut self, chip: &mut dyn Registers, voice: usize, timbre: Timbre, pan: u8) {
        let (own, operators) = offsets(voice);
        for (operator, at) in timbre.operators.into_iter().zip(operators) {
            let [attack_decay, sustain_release] = operator.envelope.to_be_bytes();
            self.write(chip, CHARACTER + at, operator.character);
            self.write(chip, LEVEL + at, operator.level);
            self.write(chip, ATTACK_DECAY + at, attack_decay);
            self.write(chip, SUSTAIN_RELEASE + at, sustain_release);
            self.write(chip, WAVE + at, operator.wave);
        }
        let sides = match pan {
            ..32 => LEFT,
            97.. => RIGHT,
            _ => LEFT | RIGHT,
        };
        self.write(chip, CONNECTION + own, timbre.connection & 0x0F | sides);
    }

    /// `number` is the F-number in block 0: hertz times 2^20 / 49,716. Notes above the chip's range
    /// fold down by octaves.
    pub fn set_pitch(&mut self, chip: &mut dyn Registers, voice: usize, number: u32, keyed: bool) {
        let (own, _) = offsets(voice);
        let octaves = (u32::BITS - number.leading_zeros()).saturating_sub(10);
        let number = (number.saturating_add((1 << octaves) / 2) >> octaves).min(0x3FF);
        let block = (octaves.min(7) as u8) << 2 | (number >> 8) as u8;
        self.write(chip, F_NUMBER + own, number as u8);
        self.write(chip, KEY_BLOCK + own, if keyed { KEY_ON | block } else { block });
    }

    /// Lets a voice's key go.
    pub fn release(&mut self, chip: &mut dyn Registers, voice: usize) {
        let register = KEY_BLOCK + offsets(voice).0;
        self.write(chip, register, self.registers[usize::from(register)].unwrap_or(0) & !KEY_ON);
    }

    /// Ends a voice's note quickly.
    pub fn cut(&mut self, chip: &mut dyn Registers, voice: usize) {
        for at in offsets(voice).1 {
            self.write(chip, SUSTAIN_RELEASE + at, QUICK_RELEASE);
        }
        self.release(chip, voice);
    }
}
