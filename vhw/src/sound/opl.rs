//! The ports and timers of a Yamaha YMF262 (OPL3), or of the YM3812 (OPL2) that it starts out as.
//! Its sound generator is in the crate `vhw-fm`.
//!
//! Four ports: address and status, data, second-bank address, data. The timers are in registers
//! 02h-04h. An OPL2 has only the first two ports, sets two more bits of the status, and plays
//! nothing but sines until register 01h allows its other waveforms.
//!
//! Not emulated: the wait after a write, the OPL2's CSM, and the interrupt pin, which no Sound
//! Blaster connects.

use vhw_fm::voices::Registers;

use super::bus::FLOATING;
use super::fm::Fm;
use super::mixer::Track;
use super::timer::Timers;
use crate::clock::Nanos;

const WAVE_SELECT: u16 = 0x01;
const TIMER_1: u16 = 0x02;
const TIMER_2: u16 = 0x03;
const TIMER_CONTROL: u16 = 0x04;
const WAVEFORMS: u16 = 0xE0;
const SECOND_BANK: u16 = 0x100;
const NEW: u16 = 0x105;

const WAVE_SELECT_ENABLE: u8 = 0x20;
/// What programs tell an OPL2 by.
const OPL2_STATUS: u8 = 0x06;

/// An OPL2's registers E0h-FFh, and whether they count.
#[derive(Default)]
struct Opl2 {
    waveforms: [u8; 32],
    enabled: bool,
}

pub struct Opl {
    pub fm: Fm,
    opl2: Option<Opl2>,
    address: u16,
    timers: Timers,
}

impl Opl {
    pub fn opl3() -> Opl {
        Opl { fm: Fm::new(), opl2: None, address: 0, timers: Timers::new() }
    }

    pub fn opl2() -> Opl {
        Opl { opl2: Some(Opl2::default()), ..Opl::opl3() }
    }

    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        self.timers.catch_up(now);
        let kind = if self.opl2.is_some() { OPL2_STATUS } else { 0 };
        if port & 3 == 0 { self.timers.status() | kind } else { FLOATING }
    }

    /// When the status just read may next change.
    pub fn steady_until(&self) -> Nanos {
        let [first, second] = self.timers.overflows();
        first.min(second)
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos, track: &Track) {
        if port & 1 == 0 {
            // Until NEW is set, the second bank's other addresses fall on the first bank.
            let high = SECOND_BANK | u16::from(value);
            let second = port & 2 != 0 && (self.fm.is_opl3() || high == NEW);
            self.address = if second { high } else { value.into() };
            return;
        }
        self.timers.catch_up(now);
        self.fm.run(now, track);
        match (self.address, &mut self.opl2) {
            (TIMER_1, _) => self.timers.presets[0] = value,
            (TIMER_2, _) => self.timers.presets[1] = value,
            (TIMER_CONTROL, _) => self.timers.write_control(value, now),
            (register @ (WAVE_SELECT | WAVEFORMS..SECOND_BANK), Some(opl2)) => {
                match register {
                    WAVE_SELECT => opl2.enabled = value & WAVE_SELECT_ENABLE != 0,
                    _ => opl2.waveforms[usize::from(register - WAVEFORMS)] = value,
                }
                for (register, waveform) in (WAVEFORMS..).zip(opl2.waveforms) {
                    self.fm.write(register, if opl2.enabled { waveform } else { 0 });
                }
            }
            (register, _) => self.fm.write(register, value),
        }
    }
}
