//! The general registers, which belong to no unit.
//!
//! | port | written | read |
//! |---|---|---|
//! | 3C2h | miscellaneous output | input status 0 |
//! | 3CCh | | miscellaneous output (VGA) |
//! | 3BAh or 3DAh | feature control | input status 1 |
//! | 3CAh | | feature control (VGA) |
//!
//! Not emulated: the VGA's monitor sense (it always finds a colour display), and the two
//! diagnostic bits of input status 1 that sample the video signal.

use crate::spec::Adapter;

bitflags::bitflags! {
    /// The miscellaneous output register.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct MiscOutput: u8 {
        /// The CRTC and input status 1 are at 3Dxh rather than 3Bxh.
        const COLOUR_PORTS = 0x01;
        const ENABLE_RAM = 0x02;
        const CLOCK_SELECT = 0x0C;
        /// Clear, odd/even accesses go to the odd addresses of the planes.
        const ODD_EVEN_PAGE = 0x20;
        /// Tells the enhanced colour display to show 350 lines in 64 colours.
        const NEGATIVE_VSYNC = 0x80;
    }

    /// Input status 0.
    #[derive(Clone, Copy)]
    pub(super) struct Status0: u8 {
        const SWITCH_SENSE = 0x10;
        const VERTICAL_INTERRUPT = 0x80;
    }

    /// Input status 1.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Status1: u8 {
        /// The beam is outside the picture, to the right or below.
        const DISPLAY_DISABLED = 0x01;
        const VERTICAL_RETRACE = 0x08;
    }
}

/// The EGA's four configuration switches, as set for an enhanced colour display.
const EGA_SWITCHES: u8 = 0b1001;

impl MiscOutput {
    fn clock_select(self) -> u8 {
        (self & MiscOutput::CLOCK_SELECT).bits() >> 2
    }

    /// The dot clock in hertz, unless it is to come from the empty feature connector.
    pub fn dot_clock(self, adapter: Adapter) -> Option<u64> {
        let crystals: &[u64] = match adapter {
            Adapter::Ega => &[14_318_180, 16_257_000],
            Adapter::Vga => &[25_175_000, 28_322_000],
            Adapter::Svga => &[25_175_000, 28_322_000, 40_000_000, 65_000_000],
        };
        crystals.get(usize::from(self.clock_select())).copied()
    }

    /// The switch sense bit. On the EGA, the clock select bits also choose a switch.
    pub fn switch_sense(self, ega: bool) -> bool {
        !ega || EGA_SWITCHES >> (3 - self.clock_select()) & 1 != 0
    }
}
