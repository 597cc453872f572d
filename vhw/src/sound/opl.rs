//! The Yamaha YMF262 (OPL3), which starts out as a YM3812 (OPL2).
//!
//! Four ports: address and status, data, second-bank address, data. Register 105h bit 0 (NEW)
//! opens the second bank, stereo and four-operator voices. The timers are in registers 02h-04h.
//!
//! Synthesis is the `oplon` crate's, and only this file knows it. The crate restarts a note on
//! every write of a set key bit and keys the halves of a four-operator voice apart, so key and
//! frequency registers are kept here and passed on as changes.
//!
//! Not emulated: the wait after a write, CSM, NOTE-SEL, outputs C and D, and the interrupt pin
//! (which no Sound Blaster connects). The rhythm mode's bass drum is 6 dB too quiet.

use super::mixer::{OUTPUT, Track};
use super::resampler::{UNITY, amplify};
use super::timer::Timers;
use super::{FLOATING, SAMPLE_RATE};
use crate::clock::Nanos;
use crate::host::Voice;

const TIMER_1: usize = 0x02;
const TIMER_2: usize = 0x03;
const TIMER_CONTROL: usize = 0x04;
const TOTAL_LEVEL: usize = 0x40;
const F_NUMBER: usize = 0xA0;
const KEY_BLOCK: usize = 0xB0;
const RHYTHM: usize = 0xBD;
const CONNECTION: usize = 0xC0;
const SECOND_BANK: usize = 0x100;
const FOUR_OPERATORS: usize = 0x104;
const NEW: usize = 0x105;

const KEY_ON: u8 = 0x20;
const RHYTHM_ON: u8 = 0x20;
const BOTH_SIDES: u8 = 0x30;
const CHANNELS: usize = 18;
/// How often, in samples, a sounding chip is asked whether it has fallen silent.
const IDLE_CHECK: u64 = 64;

pub struct Opl {
    /// Applied to samples as they are made.
    pub gain: [i32; 2],
    synth: oplon::Opl3,
    registers: [u8; 2 * SECOND_BANK],
    address: usize,
    timers: Timers,
    keyed: [bool; CHANNELS],
    sounding: bool,
    /// The next output sample.
    cursor: u64,
}

impl Opl {
    pub fn new() -> Opl {
        Opl {
            gain: [UNITY; 2],
            synth: oplon::Opl3::new(SAMPLE_RATE),
            registers: [0; 2 * SECOND_BANK],
            address: 0,
            timers: Timers::new(),
            keyed: [false; CHANNELS],
            sounding: false,
            cursor: 0,
        }
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        self.timers.catch_up(now);
        if port & 3 == 0 { self.timers.status() } else { FLOATING }
    }

    /// When the status just read may next change.
    pub fn steady_until(&self) -> Nanos {
        let [first, second] = self.timers.overflows();
        first.min(second)
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos, track: &mut Track) {
        if port & 1 == 0 {
            // Until NEW is set, the second bank's other addresses fall on the first bank.
            let high = SECOND_BANK | usize::from(value);
            let second = port & 2 != 0 && (self.is_opl3() || high == NEW);
            self.address = if second { high } else { value.into() };
            return;
        }
        self.timers.catch_up(now);
        match self.address {
            TIMER_1 => self.timers.presets[0] = value,
            TIMER_2 => self.timers.presets[1] = value,
            TIMER_CONTROL => self.timers.write_control(value, now),
            register => {
                self.flush(now, track);
                self.set(register, value);
            }
        }
    }

    fn is_opl3(&self) -> bool {
        self.registers[NEW] & 1 != 0
    }

    fn pass(&mut self, register: usize, value: u8) {
        if register < SECOND_BANK {
            self.synth.write_reg(register as u8, value);
        } else {
            self.synth.write_reg_high(register as u8, value);
        }
    }

    fn set(&mut self, register: usize, value: u8) {
        let old = std::mem::replace(&mut self.registers[register], value);
        let (row, column) = (register & 0xF0, register & 0x0F);
        if matches!(row, F_NUMBER | KEY_BLOCK | CONNECTION) && column < 9 {
            let channel = register / SECOND_BANK * 9 + column;
            self.refresh(channel);
            if column < 3 {
                self.refresh(channel + 3);
            }
            return;
        }
        if register == RHYTHM {
            if old & RHYTHM_ON != 0 && value & RHYTHM_ON == 0 {
                // Leaving rhythm mode releases the drums.
                self.pass(RHYTHM, RHYTHM_ON);
            }
            self.sounding |= value & RHYTHM_ON != 0;
        }
        self.pass(register, value);
        if matches!(register, NEW | FOUR_OPERATORS) {
            (0..CHANNELS).for_each(|channel| self.refresh(channel));
        }
    }

    /// Passes on a channel's frequency, key and connection.
    fn refresh(&mut self, channel: usize) {
        let (bank, column) = (channel / 9, channel % 9);
        let own = bank * SECOND_BANK + column;
        let follows = self.is_opl3()
            && (3..6).contains(&column)
            && self.registers[FOUR_OPERATORS] >> (bank * 3 + column - 3) & 1 != 0;
        let leader = if follows { own - 3 } else { own };
        let (low, high) = (self.registers[F_NUMBER + leader], self.registers[KEY_BLOCK + leader]);
        let keyed = high & KEY_ON != 0;
        if std::mem::replace(&mut self.keyed[channel], keyed) == keyed {
            self.synth.set_frequency(channel, u16::from_le_bytes([low, high & 3]), high >> 2 & 7);
        } else {
            self.pass(F_NUMBER + own, low);
            self.pass(KEY_BLOCK + own, high);
            self.sounding |= keyed;
        }
        let sides = if self.is_opl3() { 0 } else { BOTH_SIDES };
        self.pass(CONNECTION + own, self.registers[CONNECTION + own] | sides);
    }

    /// Adds the samples up to `now`.
    pub fn flush(&mut self, now: Nanos, track: &mut Track) {
        let due = OUTPUT.ticks_at(now);
        while self.cursor < due && self.sounding && track.live {
            let end = (self.cursor + 1).next_multiple_of(IDLE_CHECK);
            for frame in track.span(self.cursor, end.min(due)) {
                let (left, right) = self.synth.render_frame();
                frame[0] += amplify(left, self.gain[0]);
                frame[1] += amplify(right, self.gain[1]);
            }
            self.sounding = end > due || self.synth.any_active();
            self.cursor = end;
        }
        self.cursor = due;
    }

    /// The channels that are keyed on, each with its carrier's level.
    pub fn inspect(&self, voices: &mut Vec<Voice>) {
        for channel in (0..CHANNELS).filter(|&channel| self.keyed[channel]) {
            let (bank, column) = (&self.registers[channel / 9 * SECOND_BANK..], channel % 9);
            let (low, high) = (bank[F_NUMBER + column], bank[KEY_BLOCK + column]);
            let number = u64::from(u16::from_le_bytes([low, high & 3])) << (high >> 2 & 7);
            let attenuation = bank[TOTAL_LEVEL + column / 3 * 8 + column % 3 + 3] & 0x3F;
            voices.push(Voice {
                name: format!("OPL {channel}"),
                level: 255 - 4 * attenuation,
                // The chip makes 49,716 samples a second, and a cycle is 2^20 steps.
                detail: format!("{} Hz", (number * 49_716) >> 20),
            });
        }
    }
}
