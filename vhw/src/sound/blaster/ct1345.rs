//! The Sound Blaster Pro's CT1345 mixer: volumes, and the switch between mono and stereo.
//!
//! A volume is three bits for the left and three for the right, in steps of about 4 dB. Bits that
//! do not exist read as 1. The machine starts with master, voice and MIDI at 0 dB.
//!
//! Not emulated: the filters and the inputs, whose registers only read back.

use crate::sound::bus::FLOATING;
use crate::sound::mixer::{UNITY, amplify};

const RESET: u8 = 0x00;
const VOICE: u8 = 0x04;
const OUTPUT_SELECT: u8 = 0x0E;
const MASTER: u8 = 0x22;
const MIDI: u8 = 0x26;
const STEREO: u8 = 0x02;
const MINUS_4_DB: i32 = 20_675;

/// Each register, the bits that exist, and their values after a reset.
const LAYOUT: [(u8, u8, u8); 8] = [
    (VOICE, 0xEE, 0x88),
    (0x0A, 0x06, 0x00),
    (0x0C, 0x2E, 0x00),
    (OUTPUT_SELECT, 0x22, 0x00),
    (MASTER, 0xEE, 0x88),
    (MIDI, 0xEE, 0x88),
    (0x28, 0xEE, 0x00),
    (0x2E, 0xEE, 0x00),
];

pub struct Ct1345 {
    values: [u8; LAYOUT.len()],
}

fn index(address: u8) -> Option<usize> {
    LAYOUT.iter().position(|&(register, ..)| register == address)
}

impl Ct1345 {
    pub fn new() -> Ct1345 {
        let mut mixer = Ct1345 { values: [0; LAYOUT.len()] };
        [VOICE, MASTER, MIDI].into_iter().for_each(|address| mixer.write(address, 0xFF));
        mixer
    }

    pub fn read(&self, address: u8) -> u8 {
        index(address).map_or(FLOATING, |index| self.values[index] | 0x11)
    }

    pub fn write(&mut self, address: u8, value: u8) {
        if address == RESET {
            self.values = LAYOUT.map(|(.., default)| default);
        } else if let Some(index) = index(address) {
            self.values[index] = value & LAYOUT[index].1;
        }
    }

    /// Whether a write to `address` has set the switch, and if so whether to stereo.
    pub fn switched(&self, address: u8) -> Option<bool> {
        matches!(address, RESET | OUTPUT_SELECT).then(|| self.read(OUTPUT_SELECT) & STEREO != 0)
    }

    /// The gains from the DSP and from the FM chip to the left and right outputs.
    pub fn gains(&self) -> [[i32; 2]; 2] {
        [VOICE, MIDI].map(|source| {
            [5, 1].map(|shift| {
                // The last step is a long one, to -46 dB.
                let steps = |address| {
                    [11, 6, 5, 4, 3, 2, 1, 0][usize::from(self.read(address) >> shift & 7)]
                };
                (0..steps(MASTER) + steps(source)).fold(UNITY, |gain, _| amplify(gain, MINUS_4_DB))
            })
        })
    }
}
