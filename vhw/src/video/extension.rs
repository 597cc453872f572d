//! The SVGA's extension registers. Every maker had its own, which is why programs went through
//! the VESA BIOS; these are no real chip's, though the bank port is where Tseng put it.
//!
//! | register | holds |
//! |---|---|
//! | port 3CDh | the 64 KB bank in the window, 0 to 31 |
//! | CRTC 30h | [`ExtendedMode`] |
//! | CRTC 31h | start address bits 16-18, taken at vertical retrace with the rest |
//! | CRTC 32h | offset bits 8-10 |
//!
//! Clock selects 2 and 3 are 40 and 65 MHz. While pixels are packed, all of memory also lies at
//! [`LINEAR_BUFFER`].
//!
//! Not emulated: a second window, and a DAC of eight bits.

use std::ops::Range;

/// The port that selects the bank.
pub(crate) const BANK_PORT: u16 = 0x3CD;
/// The CRTC index of the [`ExtendedMode`] register.
pub(crate) const MODE: u8 = 0x30;
/// The CRTC index of the high bits of the start address.
pub(crate) const START_ADDRESS: u8 = 0x31;
/// The CRTC index of the high bits of the offset.
pub(crate) const OFFSET: u8 = 0x32;
/// The number of banks.
pub(crate) const BANKS: u8 = 32;
/// The physical addresses of the linear frame buffer.
pub(crate) const LINEAR_BUFFER: Range<u32> = 0xE000_0000..0xE000_0000 + BANKS as u32 * 0x10000;

bitflags::bitflags! {
    /// The extended mode register.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct ExtendedMode: u8 {
        /// All 2 MB are one run of bytes, for the bus and for the picture. Every dot is a pixel,
        /// and goes straight to the DAC.
        const PACKED = 0x01;
        /// A packed pixel is two bytes, low first, holding its own colour as 5-5-5.
        const HI_COLOUR = 0x02;
        /// Hi-colour is 5-6-5 instead.
        const SIX_BIT_GREEN = 0x04;
        /// A packed pixel is three bytes: blue, green and red.
        const TRUE_COLOUR = 0x08;
        /// True colour has a fourth byte, which is not shown.
        const PADDED = 0x10;
    }
}

/// The bits of a pixel that holds its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Bits15 = 15,
    Bits16 = 16,
    Bits24 = 24,
    Bits32 = 32,
}

impl Depth {
    pub fn bytes(self) -> usize {
        (self as usize).div_ceil(8)
    }
}

impl ExtendedMode {
    /// `None` if pixels go through the DAC's table.
    pub fn depth(self) -> Option<Depth> {
        match self {
            _ if !self.contains(Self::PACKED) => None,
            _ if self.contains(Self::TRUE_COLOUR | Self::PADDED) => Some(Depth::Bits32),
            _ if self.contains(Self::TRUE_COLOUR) => Some(Depth::Bits24),
            _ if self.contains(Self::HI_COLOUR | Self::SIX_BIT_GREEN) => Some(Depth::Bits16),
            _ => self.contains(Self::HI_COLOUR).then_some(Depth::Bits15),
        }
    }
}

#[derive(Default)]
pub(super) struct Extension {
    pub bank: u8,
    pub mode: ExtendedMode,
    pub start_address: u8,
    pub offset: u8,
}

impl Extension {
    /// The register at a CRTC index, if it is one of these.
    pub fn read(&self, index: u8) -> Option<u8> {
        match index {
            MODE => Some(self.mode.bits()),
            START_ADDRESS => Some(self.start_address),
            OFFSET => Some(self.offset),
            _ => None,
        }
    }

    pub fn write(&mut self, index: u8, value: u8) {
        match index {
            MODE => self.mode = ExtendedMode::from_bits_truncate(value),
            START_ADDRESS => self.start_address = value & 7,
            OFFSET => self.offset = value & 7,
            _ => {}
        }
    }

    pub fn packed(&self) -> bool {
        self.mode.contains(ExtendedMode::PACKED)
    }
}
