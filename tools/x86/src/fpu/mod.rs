//! The 80387, after its Programmer's Reference Manual (1987). All its arithmetic is done in
//! integers, so it gives the same bits on every host.
//!
//! Not emulated: the rebiased results of an overflow or underflow that is not masked, which has the
//! masked result and then interrupts; and running beside the processor.

mod command;
mod environment;
mod perform;
mod real;
mod transcendental;
mod wide;

pub(crate) use command::{LARGEST_OPERAND, decode, text};

use real::{Format, Real, Rounding, Unit};

bitflags::bitflags! {
    /// The status word, without TOP and the error summary.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Status: u16 {
        const IE = 1;
        const DE = 1 << 1;
        const ZE = 1 << 2;
        const OE = 1 << 3;
        const UE = 1 << 4;
        const PE = 1 << 5;
        const SF = 1 << 6;
        const C0 = 1 << 8;
        const C1 = 1 << 9;
        const C2 = 1 << 10;
        const C3 = 1 << 14;
    }
}

const EXCEPTIONS: u16 = 0x3F;
/// The ES and B bits.
const ERROR_SUMMARY: u16 = 0x8080;
const TOP_SHIFT: u16 = 11;

/// Where an instruction and its operand lie, for an exception handler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub instruction: u32,
    pub opcode: u16,
    pub operand: u32,
}

/// The state of the coprocessor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fpu {
    /// In the extended format, by their physical numbers.
    registers: [u128; 8],
    /// A bit for each that is not empty.
    occupied: u8,
    top: u8,
    control: u16,
    status: Status,
    origin: Origin,
}

impl Default for Fpu {
    /// As FNINIT leaves it.
    fn default() -> Fpu {
        let (status, origin) = (Status::empty(), Origin::default());
        Fpu { registers: [0; 8], occupied: 0, top: 0, control: 0x037F, status, origin }
    }
}

impl Fpu {
    fn unmasked(&self, raised: Status) -> Status {
        Status::from_bits_retain(raised.bits() & EXCEPTIONS & !self.control)
    }

    pub(crate) fn has_error(&self) -> bool {
        !self.unmasked(self.status).is_empty()
    }

    pub(crate) fn status_word(&self) -> u16 {
        let summary = if self.has_error() { ERROR_SUMMARY } else { 0 };
        self.status.bits() | u16::from(self.top) << TOP_SHIFT | summary
    }

    fn unit(&self) -> Unit {
        let roundings = [Rounding::Nearest, Rounding::Down, Rounding::Up, Rounding::Chop];
        Unit { rounding: roundings[usize::from(self.control >> 10 & 3)], raised: Status::empty() }
    }

    /// The format of the results of the basic operations.
    fn precision(&self) -> Format {
        Format::shortened([24, 64, 53, 64][usize::from(self.control >> 8 & 3)])
    }

    fn physical(&self, i: u8) -> usize {
        usize::from(self.top + i) % 8
    }

    fn is_empty(&self, i: u8) -> bool {
        self.occupied >> self.physical(i) & 1 == 0
    }

    /// The bits of ST(i). An empty register is a stack fault.
    fn bits(&self, unit: &mut Unit, i: u8) -> u128 {
        if self.is_empty(i) {
            unit.raised |= Status::IE | Status::SF;
            return unit.pack(Real::INDEFINITE, Format::EXTENDED);
        }
        self.registers[self.physical(i)]
    }

    fn get(&self, unit: &mut Unit, i: u8) -> Real {
        Real::unpack(self.bits(unit, i), Format::EXTENDED)
    }

    fn set_bits(&mut self, i: u8, bits: u128) {
        self.registers[self.physical(i)] = bits;
        self.occupied |= 1 << self.physical(i);
    }

    fn set(&mut self, unit: &mut Unit, i: u8, real: Real) {
        self.set_bits(i, unit.pack(real, Format::EXTENDED));
    }

    fn push_bits(&mut self, unit: &mut Unit, mut bits: u128) {
        self.top = (self.top + 7) % 8;
        if !self.is_empty(0) {
            unit.raised = Status::IE | Status::SF | Status::C1;
            bits = unit.pack(Real::INDEFINITE, Format::EXTENDED);
        }
        self.set_bits(0, bits);
    }

    fn push(&mut self, unit: &mut Unit, real: Real) {
        let bits = unit.pack(real, Format::EXTENDED);
        self.push_bits(unit, bits);
    }

    fn free(&mut self, i: u8) {
        self.occupied &= !(1 << self.physical(i));
    }

    fn pop(&mut self) {
        self.free(0);
        self.top = (self.top + 1) % 8;
    }
}

fn from_bytes(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))
}

fn to_bytes(value: u128, bytes: &mut [u8]) {
    bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
}
