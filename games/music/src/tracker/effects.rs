//! The arithmetic of the effects: slides, and the oscillator of vibrato and tremolo.

use super::module::{FULL_VOLUME, Module, Quirks};

pub const FULL: i32 = FULL_VOLUME as i32;
/// A quarter of a sine, in the 16 steps that trackers take.
const SINE: [i32; 17] = [0, 12, 25, 37, 49, 60, 71, 81, 90, 98, 106, 112, 117, 122, 125, 126, 127];

/// The oscillator of vibrato or tremolo.
#[derive(Default)]
pub struct Wobble {
    speed: u8,
    depth: u8,
    pub shape: u8,
    phase: u8,
}

impl Wobble {
    /// A zero digit keeps its old value.
    pub fn set(&mut self, parameter: u8) {
        remember(&mut self.speed, parameter >> 4);
        remember(&mut self.depth, parameter & 15);
    }

    /// Shapes 4 to 7 run on across notes.
    pub fn restart(&mut self) {
        if self.shape < 4 {
            self.phase = 0;
        }
    }

    /// The depth times a level between -127 and 127. It moves on unless the tick is a row's first.
    pub fn swing(&mut self, first: bool) -> i32 {
        let phase = self.phase % 64;
        let sign = if phase < 32 { 1 } else { -1 };
        let level = match self.shape % 4 {
            0 => sign * SINE[usize::from((phase % 32).min(32 - phase % 32))],
            1 => -i32::from((phase * 4) as i8),
            2 => sign * 127,
            _ => i32::from(self.phase.wrapping_mul(157).rotate_left(3) as i8),
        };
        if !first {
            self.phase = self.phase.wrapping_add(self.speed);
        }
        level * i32::from(self.depth)
    }
}

/// `value`, or if that is zero the last one that was not.
pub fn remember(memory: &mut u8, value: u8) -> u8 {
    if value != 0 {
        *memory = value;
    }
    *memory
}

/// How far a pitch slide moves on a tick. From E0h, Scream Tracker's act once, and finely.
pub fn slide_step(module: &Module, value: u8, first: bool) -> i32 {
    let fine = value >= 0xE0 && !module.has(Quirks::AMIGA);
    match (fine, first) {
        (false, false) => 4 * i32::from(value),
        (true, true) => i32::from(value & 15) * if value >= 0xF0 { 4 } else { 1 },
        _ => 0,
    }
}

/// The high digit slides up and the low one down. In Scream Tracker, F in the other digit makes
/// the slide act once.
pub fn slide_volume(volume: &mut i32, module: &Module, value: u8, first: bool) {
    let (up, down) = (i32::from(value >> 4), i32::from(value & 15));
    let either = if down > 0 { -down } else { up };
    let change = match (up, down) {
        _ if module.has(Quirks::AMIGA) => i32::from(!first) * if up > 0 { up } else { -down },
        (1.., 15) => i32::from(first) * up,
        (15, 1..) => i32::from(first) * -down,
        (15, 0) | (0, 15) => either,
        _ => i32::from(!first || module.has(Quirks::FAST_SLIDES)) * either,
    };
    *volume = (*volume + change).clamp(0, FULL);
}
