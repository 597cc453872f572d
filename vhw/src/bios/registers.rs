//! What a BIOS call takes and returns.

/// The registers of a BIOS call that needs no pointer or flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
}

/// The registers and flags of any BIOS call. Start from [`Registers`], or from the default.
///
/// A pointer is a segment and an offset into the machine's first megabyte, as under DOS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct CpuRegisters {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub si: u16,
    pub di: u16,
    pub bp: u16,
    pub es: u16,
    pub carry: bool,
    pub zero: bool,
}

impl From<Registers> for CpuRegisters {
    fn from(Registers { ax, bx, cx, dx }: Registers) -> CpuRegisters {
        CpuRegisters { ax, bx, cx, dx, ..CpuRegisters::default() }
    }
}

impl From<CpuRegisters> for Registers {
    fn from(CpuRegisters { ax, bx, cx, dx, .. }: CpuRegisters) -> Registers {
        Registers { ax, bx, cx, dx }
    }
}

impl CpuRegisters {
    /// The physical address of ES and an offset.
    pub(super) fn in_es(&self, offset: u16) -> u32 {
        physical([offset, self.es])
    }
}

/// An offset and a segment, in the order in which they lie in memory.
pub(super) type FarPointer = [u16; 2];

pub(super) fn physical([offset, segment]: FarPointer) -> u32 {
    u32::from(segment) * 16 + u32::from(offset)
}

/// Words as they lie in memory.
pub(super) fn bytes_of(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The two bytes of a register.
pub(super) trait Halves {
    fn low(self) -> u8;
    fn high(self) -> u8;
    fn set_low(&mut self, byte: u8);
    fn set_high(&mut self, byte: u8);
}

impl Halves for u16 {
    fn low(self) -> u8 {
        self as u8
    }

    fn high(self) -> u8 {
        (self >> 8) as u8
    }

    fn set_low(&mut self, byte: u8) {
        *self = u16::from_le_bytes([byte, self.high()]);
    }

    fn set_high(&mut self, byte: u8) {
        *self = u16::from_le_bytes([self.low(), byte]);
    }
}

/// The BIOS does not have the function that was called.
pub(super) enum Missing {
    /// The one in AH.
    Function,
    /// The one in AX.
    Subfunction,
    /// The one in AH and BL.
    InBl,
}

pub(super) type Served = Result<(), Missing>;
