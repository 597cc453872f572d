//! One of the GF1's 32 voices: registers 00h-0Dh, which read back at 80h-8Dh.
//!
//! Each frame a voice interpolates between two samples, scales the result by its volume and pan,
//! and steps its address. Volume is a 12-bit floating-point number, so 256 steps double it, and
//! panning subtracts from it. A stopped voice goes on giving the sample that it stopped at.

use super::dram::{Dram, FRACTION, add_samples, sample};
use super::sweep::{ADDRESS_MASK, Control, Sweep};
use crate::sound::mixer::Track;

const VOICE_CONTROL: u8 = 0x00;
const FREQUENCY: u8 = 0x01;
const START_HIGH: u8 = 0x02;
const START_LOW: u8 = 0x03;
const END_HIGH: u8 = 0x04;
const END_LOW: u8 = 0x05;
const RAMP_RATE: u8 = 0x06;
const RAMP_START: u8 = 0x07;
const RAMP_END: u8 = 0x08;
const VOLUME: u8 = 0x09;
const ADDRESS_HIGH: u8 = 0x0A;
const ADDRESS_LOW: u8 = 0x0B;
const PAN: u8 = 0x0C;
const VOLUME_CONTROL: u8 = 0x0D;

/// The bounds keep only four of the bits after the point.
const BOUND_LOW_BITS: u16 = 0xFFE0;
/// What each pan position takes off the left volume; the right is its mirror. It keeps the power
/// constant: 128 * log2(15 / (15 - pan)).
const PAN_LOSS: [u32; 16] =
    [0, 13, 26, 41, 57, 75, 94, 116, 141, 169, 203, 244, 297, 372, 500, 4095];

/// The gain at each volume, with 15 bits after the point.
static GAINS: [u16; 0x1000] = {
    let (mut gains, mut volume) = ([0; 0x1000], 0);
    while volume < gains.len() {
        gains[volume] = ((0x100 | volume & 0xFF) << (volume >> 8) >> 9) as u16;
        volume += 1;
    }
    gains
};

#[derive(Clone, Copy)]
pub struct Voice {
    pub wave: Sweep,
    pub ramp: Sweep,
    /// The next frame that it will play.
    pub frame: u64,
    frequency: u16,
    ramp_rate: u8,
    pan: u8,
}

impl Voice {
    pub fn new(frame: u64) -> Voice {
        Voice {
            wave: Sweep::STOPPED,
            ramp: Sweep::STOPPED,
            frame,
            frequency: 0,
            ramp_rate: 0,
            pan: 7,
        }
    }

    /// Byte registers are in the high half of the word.
    pub fn read(&self, register: u8) -> u16 {
        let byte = |value: u8| u16::from(value) << 8;
        match register {
            VOICE_CONTROL => byte(self.wave.control.bits()),
            FREQUENCY => self.frequency,
            START_HIGH => (self.wave.start >> 16) as u16,
            START_LOW => self.wave.start as u16,
            END_HIGH => (self.wave.end >> 16) as u16,
            END_LOW => self.wave.end as u16,
            RAMP_RATE => byte(self.ramp_rate),
            RAMP_START => (self.ramp.start << 4) as u16,
            RAMP_END => (self.ramp.end << 4) as u16,
            VOLUME => (self.ramp.current << 4) as u16,
            ADDRESS_HIGH => (self.wave.current >> 16) as u16,
            ADDRESS_LOW => self.wave.current as u16,
            PAN => byte(self.pan),
            VOLUME_CONTROL => byte(self.ramp.control.bits()),
            _ => 0,
        }
    }

    pub fn write(&mut self, register: u8, word: u16) {
        let byte = (word >> 8) as u8;
        let high = |old: u32| (u32::from(word) << 16 | old & 0xFFFF) & ADDRESS_MASK;
        let low = |old: u32, bits: u16| old & !0xFFFF | u32::from(word & bits);
        match register {
            VOICE_CONTROL => self.wave.write_control(byte),
            FREQUENCY => (self.frequency, self.wave.increment) = (word, (word >> 1).into()),
            START_HIGH => self.wave.start = high(self.wave.start),
            START_LOW => self.wave.start = low(self.wave.start, BOUND_LOW_BITS),
            END_HIGH => self.wave.end = high(self.wave.end),
            END_LOW => self.wave.end = low(self.wave.end, BOUND_LOW_BITS),
            RAMP_RATE => (self.ramp_rate, self.ramp.increment) = (byte, (byte & 0x3F).into()),
            RAMP_START => self.ramp.start = u32::from(byte) << 4,
            RAMP_END => self.ramp.end = u32::from(byte) << 4,
            VOLUME => self.ramp.current = (word >> 4).into(),
            ADDRESS_HIGH => self.wave.current = high(self.wave.current),
            ADDRESS_LOW => self.wave.current = low(self.wave.current, u16::MAX),
            PAN => self.pan = byte & 0x0F,
            VOLUME_CONTROL => self.ramp.write_control(byte),
            _ => {}
        }
    }

    /// Looping takes precedence over rollover.
    fn rolls_over(&self) -> bool {
        self.ramp.control.contains(Control::ROLLOVER) && !self.wave.control.contains(Control::LOOP)
    }

    /// The ramp steps every 1, 8, 64 or 512 frames: the power of two.
    fn ramp_shift(&self) -> u32 {
        3 * u32::from(self.ramp_rate >> 6)
    }

    /// The frame count at which the ramp will have taken `steps` more steps.
    fn after_ramp_steps(&self, steps: u64) -> u64 {
        ((self.frame >> self.ramp_shift()) + steps) << self.ramp_shift()
    }

    /// The frame count at which it next raises an interrupt.
    pub fn next_interrupt(&self) -> Option<u64> {
        let wave = self.wave.is_armed().then(|| self.wave.steps_to_bound(self.rolls_over()));
        let ramp = self.ramp.is_armed().then(|| self.ramp.steps_to_bound(false));
        let wave = wave.flatten().map(|steps| self.frame + steps);
        wave.into_iter().chain(ramp.flatten().map(|steps| self.after_ramp_steps(steps))).min()
    }

    /// Moves on to frame `due` without making samples.
    #[inline]
    pub fn skip(&mut self, due: u64) {
        let shift = self.ramp_shift();
        self.wave.advance(due - self.frame, self.rolls_over());
        self.ramp.advance((due >> shift) - (self.frame >> shift), false);
        self.frame = due;
    }

    /// The left and right gains at a volume, with 15 bits after the point.
    #[inline]
    fn gains(&self, volume: u32) -> [i32; 2] {
        let side = |pan: u8| {
            let volume = (volume & 0xFFF).saturating_sub(PAN_LOSS[usize::from(pan & 15)]);
            GAINS[volume as usize % GAINS.len()].into()
        };
        [side(self.pan), side(self.pan ^ 15)]
    }

    /// Moves on to frame `due`, adding its samples to the track.
    pub fn play(&mut self, due: u64, dram: &Dram, track: &mut Track) {
        let wide = self.wave.control.contains(Control::SIXTEEN_BIT);
        while self.frame < due {
            let gains = self.gains(self.ramp.current);
            let held = if wide { sample::<true> } else { sample::<false> };
            let quiet = || !self.wave.is_running() && held(dram, self.wave.current) == 0;
            if (!self.ramp.is_running() && gains == [0; 2]) || quiet() {
                break;
            }
            // Up to `end`, the address moves in a straight line, and so does the volume.
            let to_bound = self.wave.steps_to_bound(self.rolls_over());
            let mut end = to_bound.map_or(due, |steps| due.min(self.frame + steps));
            let mut slope = 0;
            if let Some(steps) = self.ramp.steps_to_bound(false) {
                let every_frame = self.ramp_shift() == 0;
                end = end.min(self.after_ramp_steps(if every_frame { steps } else { 1 }));
                slope = if every_frame { self.ramp.velocity() } else { 0 };
            }
            let out = track.span(self.frame, end);
            let volume = |frame: i32| self.ramp.current.wrapping_add_signed(slope * frame);
            let (from, step) = (self.wave.current, self.wave.velocity());
            let ramped = |frame| self.gains(volume(frame));
            match (wide, slope) {
                (false, 0) => add_samples::<false>(dram, from, step, out, |_| gains),
                (true, 0) => add_samples::<true>(dram, from, step, out, |_| gains),
                (false, _) => add_samples::<false>(dram, from, step, out, ramped),
                (true, _) => add_samples::<true>(dram, from, step, out, ramped),
            }
            self.skip(end);
        }
        self.skip(due);
    }

    /// `rate` is the card's frames in a second.
    pub fn inspect(&self, number: usize, rate: u64) -> crate::host::Voice {
        let hertz = (u64::from(self.frequency >> 1) * rate) >> FRACTION;
        let address = self.wave.current >> FRACTION;
        crate::host::Voice {
            name: format!("GUS {number}"),
            // The top half of the volume's range is 48 dB.
            level: (self.ramp.current.saturating_sub(0x800) >> 3) as u8,
            detail: format!("{hertz:5} Hz {address:05X}h pan {}", self.pan),
        }
    }
}
