//! The Sound Blaster 16's CT1745 mixer: volumes, and the card's interrupt and DMA selection.
//!
//! Volumes are five bits in steps of 2 dB, left then right from register 30h. The Sound Blaster
//! Pro's registers, with four bits a side, are another view of them. The machine starts with
//! master, voice and MIDI at 0 dB, as a set-up program would leave them; a reset gives -14 dB.
//!
//! Not emulated: treble, bass and the inputs, whose registers only read back.

use crate::sound::mixer::{UNITY, amplify};

const RESET: u8 = 0x00;
const OLD_MICROPHONE: u8 = 0x0A;
const MASTER: usize = 0x30;
const MICROPHONE: usize = 0x3A;
const OUTPUT_GAIN: usize = 0x41;
const IRQ_SELECT: u8 = 0x80;
const DMA_SELECT: u8 = 0x81;
const IRQ_STATUS: u8 = 0x82;

/// The line that each bit of register 80h selects.
const IRQS: [u8; 4] = [2, 5, 7, 10];
const LOW_CHANNELS: u8 = 0b0000_1011;
const HIGH_CHANNELS: u8 = 0b1110_0000;
/// The top of register 82h names the board's revision.
const REVISION: u8 = 0x20;
const MINUS_2_DB: i32 = 26_029;

/// Registers 30h to 47h: the bits that exist, and their values after a reset.
#[rustfmt::skip]
const LAYOUT: [(u8, u8); 24] = [
    (0xF8, 0xC0), (0xF8, 0xC0), (0xF8, 0xC0), (0xF8, 0xC0), (0xF8, 0xC0), (0xF8, 0xC0),
    (0xF8, 0x00), (0xF8, 0x00), (0xF8, 0x00), (0xF8, 0x00), (0xF8, 0x00), (0xC0, 0x00),
    (0x1F, 0x1F), (0x7F, 0x15), (0x7F, 0x0B), (0xC0, 0x00), (0xC0, 0x00), (0xC0, 0x00),
    (0xC0, 0x00), (0x01, 0x00), (0xF0, 0x80), (0xF0, 0x80), (0xF0, 0x80), (0xF0, 0x80),
];

/// An input of the mixer, by its left volume register.
#[derive(Clone, Copy)]
enum Source {
    Voice = 0x32,
    Midi = 0x34,
}

/// The left register of the pair that a packed register stands for.
fn unpacked(address: u8) -> Option<usize> {
    match address {
        0x22 => Some(MASTER),
        0x04 => Some(Source::Voice as usize),
        0x26 => Some(Source::Midi as usize),
        0x28 => Some(0x36),
        0x2E => Some(0x38),
        _ => None,
    }
}

pub struct Ct1745 {
    registers: [u8; 256],
    irq: Option<u8>,
    dma: u8,
}

impl Ct1745 {
    pub fn new(irq: u8) -> Ct1745 {
        let mut mixer = Ct1745 { registers: [0; 256], irq: Some(irq), dma: 1 << 1 | 1 << 5 };
        mixer.write(RESET, 0);
        mixer.registers[MASTER..MASTER + 6].fill(0xF8);
        mixer
    }

    pub fn read(&self, address: u8, interrupts: u8) -> u8 {
        match (address, unpacked(address)) {
            (_, Some(left)) => self.registers[left] & 0xF0 | self.registers[left + 1] >> 4,
            (OLD_MICROPHONE, _) => self.registers[MICROPHONE] >> 5,
            (IRQ_SELECT, _) => {
                IRQS.iter().position(|&irq| Some(irq) == self.irq).map_or(0, |bit| 1 << bit)
            }
            (DMA_SELECT, _) => self.dma,
            (IRQ_STATUS, _) => REVISION | interrupts,
            (address, _) => self.registers[usize::from(address)],
        }
    }

    pub fn write(&mut self, address: u8, value: u8) {
        match (address, unpacked(address)) {
            (_, Some(left)) => {
                self.registers[left] = value & 0xF0 | 0x08;
                self.registers[left + 1] = value << 4 | 0x08;
            }
            (RESET, _) => {
                for (register, (_, default)) in self.registers[MASTER..].iter_mut().zip(LAYOUT) {
                    *register = default;
                }
            }
            (OLD_MICROPHONE, _) => self.registers[MICROPHONE] = value << 5 | 0x18,
            (IRQ_SELECT, _) => self.irq = IRQS.get(value.trailing_zeros() as usize).copied(),
            (DMA_SELECT, _) => self.dma = value & (LOW_CHANNELS | HIGH_CHANNELS),
            (address, _) => {
                let address = usize::from(address);
                let bits = LAYOUT.get(address.wrapping_sub(MASTER)).map_or(0xFF, |entry| entry.0);
                self.registers[address] = value & bits;
            }
        }
    }

    pub fn irq(&self) -> Option<u8> {
        self.irq
    }

    /// The channels for 8-bit and 16-bit sound. With no high channel, both use the low one.
    pub fn dma_channels(&self) -> [Option<u8>; 2] {
        let lowest = |bits: u8| (bits != 0).then(|| bits.trailing_zeros() as u8);
        let low = lowest(self.dma & LOW_CHANNELS);
        [low, lowest(self.dma & HIGH_CHANNELS).or(low)]
    }

    /// The gains from the DSP and from the FM chip to the left and right outputs.
    pub fn gains(&self) -> [[i32; 2]; 2] {
        [self.gain(Source::Voice), self.gain(Source::Midi)]
    }

    fn gain(&self, source: Source) -> [i32; 2] {
        [0, 1].map(|side| {
            let steps = |register: usize| 31 - (self.registers[register + side] >> 3);
            let boost = UNITY << (self.registers[OUTPUT_GAIN + side] >> 6);
            let steps = steps(MASTER) + steps(source as usize);
            (0..steps).fold(boost, |gain, _| amplify(gain, MINUS_2_DB))
        })
    }
}
