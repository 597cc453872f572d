//! The envelope generator: an attenuation of nine bits, in steps of 0.1875 dB.
//!
//! It has no counter of its own. One counter for the whole chip, which ticks every other sample,
//! says in which samples each of the 64 rates takes a step. The attack's steps shrink as it gets
//! louder; the others are even.

const QUIETEST: u16 = 0x1FF;
/// From here a falling envelope jumps to its end.
const NEARLY_OUT: u16 = 0x1F8;
/// From this rate there is a step at every tick, and faster rates take bigger ones.
const EVERY_TICK: u8 = 48;
/// From this rate the attack takes no time.
const AT_ONCE: u8 = 60;
const FOR_EVER: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Attack,
    Decay,
    Sustain,
    Release,
}

pub struct Envelope {
    /// EGT: whether it waits at the sustain level for the key to be let go.
    pub holds: bool,
    attack_rate: u8,
    decay_rate: u8,
    release_rate: u8,
    /// In steps of 3 dB.
    sustain_level: u16,
    key: bool,
    stage: Stage,
    level: u16,
}

impl Envelope {
    pub fn new() -> Envelope {
        Envelope {
            holds: false,
            attack_rate: 0,
            decay_rate: 0,
            release_rate: 0,
            sustain_level: 0,
            key: false,
            stage: Stage::Release,
            level: QUIETEST,
        }
    }

    /// Register 60h.
    pub fn write_attack_decay(&mut self, value: u8) {
        self.attack_rate = value >> 4;
        self.decay_rate = value & 15;
    }

    /// Register 80h. The last sustain level is 93 dB rather than 45.
    pub fn write_sustain_release(&mut self, value: u8) {
        self.sustain_level = if value >= 0xF0 { 31 } else { u16::from(value >> 4) };
        self.release_rate = value & 15;
    }

    pub fn set_key(&mut self, down: bool) {
        if down && !self.key {
            self.stage = Stage::Release;
        }
        self.key = down;
    }

    pub fn level(&self) -> u16 {
        self.level
    }

    /// Whether the next sample starts a note, which also clears the phase.
    pub fn is_starting(&self) -> bool {
        self.key && self.stage == Stage::Release
    }

    pub fn is_at_rest(&self) -> bool {
        !self.key && self.stage == Stage::Release && self.level == QUIETEST
    }

    /// Runs from `sample`, and fills `out` with what `scale` makes of the level in each.
    /// `offset` is the keyboard's addition to the rates.
    #[inline]
    pub fn run(
        &mut self,
        sample: u64,
        offset: u8,
        out: &mut [u16],
        mut scale: impl FnMut(u16) -> u16,
    ) {
        let mut done = 0;
        while done < out.len() {
            let now = sample + done as u64;
            let rate = self.rate(offset);
            let change = self.next_change(now, rate);
            let end = (change - sample).saturating_add(1).min(out.len() as u64) as usize;
            out[done..end].fill(scale(self.level));
            if change < sample + end as u64 {
                self.advance(step(rate, change), rate);
            }
            done = end;
        }
    }

    /// From 0, which never moves, to 63.
    fn rate(&self, offset: u8) -> u8 {
        let register = match self.stage {
            _ if self.is_starting() => self.attack_rate,
            Stage::Attack => self.attack_rate,
            Stage::Decay => self.decay_rate,
            Stage::Sustain if self.holds => 0,
            Stage::Sustain | Stage::Release => self.release_rate,
        };
        if register == 0 { 0 } else { (4 * register + offset).min(63) }
    }

    fn stage_is_over(&self) -> bool {
        match self.stage {
            Stage::Attack => self.level == 0,
            Stage::Decay => self.level >> 4 == self.sustain_level,
            Stage::Sustain | Stage::Release => false,
        }
    }

    /// The first sample from `now` in which anything may happen.
    fn next_change(&self, now: u64, rate: u8) -> u64 {
        let falling = self.stage != Stage::Attack;
        if self.key == (self.stage == Stage::Release) || self.stage_is_over() {
            now
        } else if falling && self.level >= NEARLY_OUT {
            if self.level == QUIETEST { FOR_EVER } else { now }
        } else if rate == 0 {
            FOR_EVER
        } else if rate >= EVERY_TICK {
            now
        } else {
            // Only ticks that are multiples of this can have a step.
            let interval = 1 << (11 - rate / 4);
            2 * (tick(now).next_multiple_of(interval) + 1) + 1
        }
    }

    /// One sample, with a step of 0, 1, 2 or 4.
    fn advance(&mut self, step: u16, rate: u8) {
        if self.is_starting() {
            self.stage = Stage::Attack;
            if rate >= AT_ONCE {
                self.level = 0;
            }
            return;
        }
        let (rising, over) = (self.stage == Stage::Attack, self.stage_is_over());
        if !rising && self.level >= NEARLY_OUT {
            self.level = QUIETEST;
        } else if !rising && !over {
            self.level += step;
        } else if !over && self.key && rate < AT_ONCE {
            self.level -= ((self.level + 1) * step).div_ceil(8);
        }
        if !self.key {
            self.stage = Stage::Release;
        } else if over {
            self.stage = if rising { Stage::Decay } else { Stage::Sustain };
        }
    }
}

/// The chip's counter as the envelopes see it, a tick late.
fn tick(sample: u64) -> u64 {
    (sample / 2).saturating_sub(1)
}

/// The step that a rate takes in a sample. Each four rates double the speed, and the rate's two
/// low bits add a quarter each.
fn step(rate: u8, sample: u64) -> u16 {
    let (octave, quarters, ticking) = (u32::from(rate / 4), rate % 4, sample % 2 == 1);
    if rate < EVERY_TICK {
        // Each run of zeros at the counter's end comes half as often as the one before.
        let due = match octave + tick(sample).trailing_zeros() {
            11 => true,
            12 => quarters & 2 != 0,
            13 => quarters & 1 != 0,
            _ => false,
        };
        return u16::from(due && ticking && rate > 0);
    }
    let doubled = quarters > [0, 2, 1, 3][tick(sample) as usize % 4];
    match octave - 12 + u32::from(doubled) {
        0 => ticking.into(),
        doublings => 1 << (doublings.min(3) - 1),
    }
}

/// A triangle of 210 steps at 3.7 Hz: up to 1 dB, or 4.8 dB when deep.
pub fn tremolo(sample: u64, deep: bool) -> u16 {
    let step = (sample / 64 % 210) as u16;
    step.min(210 - step) >> if deep { 2 } else { 4 }
}
