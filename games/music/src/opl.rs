//! The OPL3, as 18 voices of two operators.

use vhw::Pc;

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

pub struct Opl {
    port: u16,
    /// What each register holds, so that only changes are written.
    registers: Vec<Option<u8>>,
}

impl Opl {
    pub fn new(pc: &mut Pc, port: u16) -> Opl {
        let mut opl = Opl { port, registers: vec![None; 0x200] };
        for (register, value) in [(NEW, 1), (FOUR_OPERATORS, 0), (RHYTHM, DEEP_VIBRATO)] {
            opl.write(pc, register, value);
        }
        opl
    }

    fn write(&mut self, pc: &mut Pc, register: u16, value: u8) {
        if self.registers[usize::from(register)].replace(value) != Some(value) {
            let port = self.port + 2 * (register >> 8);
            pc.outb(port, register as u8);
            pc.outb(port + 1, value);
        }
    }

    /// `pan` runs from 0 to 127, but the chip has only left, right and both.
    pub fn set_timbre(&mut self, pc: &mut Pc, voice: usize, timbre: Timbre, pan: u8) {
        let (own, operators) = offsets(voice);
        for (operator, at) in timbre.operators.into_iter().zip(operators) {
            let [attack_decay, sustain_release] = operator.envelope.to_be_bytes();
            self.write(pc, CHARACTER + at, operator.character);
            self.write(pc, LEVEL + at, operator.level);
            self.write(pc, ATTACK_DECAY + at, attack_decay);
            self.write(pc, SUSTAIN_RELEASE + at, sustain_release);
            self.write(pc, WAVE + at, operator.wave);
        }
        let sides = match pan {
            ..32 => LEFT,
            97.. => RIGHT,
            _ => LEFT | RIGHT,
        };
        self.write(pc, CONNECTION + own, timbre.connection & 0x0F | sides);
    }

    /// `number` is the F-number in block 0: hertz times 2^20 / 49,716. Notes above the chip's range
    /// fold down by octaves.
    pub fn set_pitch(&mut self, pc: &mut Pc, voice: usize, number: u32, keyed: bool) {
        let (own, _) = offsets(voice);
        let octaves = (u32::BITS - number.leading_zeros()).saturating_sub(10);
        let number = (number.saturating_add((1 << octaves) / 2) >> octaves).min(0x3FF);
        let block = (octaves.min(7) as u8) << 2 | (number >> 8) as u8;
        self.write(pc, F_NUMBER + own, number as u8);
        self.write(pc, KEY_BLOCK + own, if keyed { KEY_ON | block } else { block });
    }

    /// Lets a voice's key go.
    pub fn release(&mut self, pc: &mut Pc, voice: usize) {
        let register = KEY_BLOCK + offsets(voice).0;
        self.write(pc, register, self.registers[usize::from(register)].unwrap_or(0) & !KEY_ON);
    }

    /// Ends a voice's note quickly.
    pub fn cut(&mut self, pc: &mut Pc, voice: usize) {
        for at in offsets(voice).1 {
            self.write(pc, SUSTAIN_RELEASE + at, QUICK_RELEASE);
        }
        self.release(pc, voice);
    }
}
