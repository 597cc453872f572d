//! The registers that make Mode X and draw in it.

use vhw::Pc;

use super::{PAGE_SIZE, VIDEO_MEMORY};

const MISC_OUTPUT: u16 = 0x3C2;
const SEQUENCER: u16 = 0x3C4;
const GRAPHICS: u16 = 0x3CE;
const CRTC: u16 = 0x3D4;

const RESET: u8 = 0;
const MAP_MASK: u8 = 2;
const MEMORY_MODE: u8 = 4;
const GRAPHICS_MODE: u8 = 5;
const START_ADDRESS_HIGH: u8 = 0x0C;

pub const ALL_PLANES: u8 = 0x0F;

/// The 480-line timing of mode 12h with every line doubled, and byte addressing.
const CRTC_SETTINGS: [(u8, u8); 10] = [
    (0x11, 0x2C), // vertical retrace end, which also unlocks registers 0 to 7
    (0x06, 0x0B), // vertical total: 525 lines
    (0x07, 0x3E), // overflow
    (0x09, 0x41), // maximum scan line
    (0x10, 0xEA), // vertical retrace start
    (0x12, 0xDF), // vertical display end
    (0x14, 0x00), // underline location: no doubleword mode
    (0x15, 0xE7), // vertical blanking start
    (0x16, 0x04), // vertical blanking end
    (0x17, 0xE3), // mode control: byte mode
];

#[track_caller]
fn set(pc: &mut Pc, port: u16, index: u8, value: u8) {
    pc.outw(port, u16::from_le_bytes([index, value]));
}

/// What the registers that drawing changes now hold, so that none is written needlessly.
pub struct Registers {
    planes: u8,
    from_latches: bool,
}

impl Registers {
    /// Turns mode 13h into Mode X, with all video memory cleared.
    #[track_caller]
    pub fn set_mode(pc: &mut Pc) -> Registers {
        pc.set_mode(0x13);
        set(pc, SEQUENCER, MEMORY_MODE, 0x06);
        set(pc, SEQUENCER, MAP_MASK, ALL_PLANES);
        pc.fill(VIDEO_MEMORY, 0x1_0000, 0);
        // The clock and the sync polarities may change only while the sequencer is held in reset.
        set(pc, SEQUENCER, RESET, 0x01);
        pc.outb(MISC_OUTPUT, 0xE3);
        set(pc, SEQUENCER, RESET, 0x03);
        for (index, value) in CRTC_SETTINGS {
            set(pc, CRTC, index, value);
        }
        Registers { planes: ALL_PLANES, from_latches: false }
    }

    /// Chooses the planes that writes reach, and whether they take the latches (write mode 1) or
    /// the CPU's byte (write mode 0).
    #[track_caller]
    pub fn select(&mut self, pc: &mut Pc, planes: u8, from_latches: bool) {
        const SHIFT_256: u8 = 0x40;
        if std::mem::replace(&mut self.planes, planes) != planes {
            set(pc, SEQUENCER, MAP_MASK, planes);
        }
        if std::mem::replace(&mut self.from_latches, from_latches) != from_latches {
            set(pc, GRAPHICS, GRAPHICS_MODE, SHIFT_256 | u8::from(from_latches));
        }
    }
}

/// Shows a page from the next retrace. Pages differ only in the high byte, so it cannot tear.
#[track_caller]
pub fn display(pc: &mut Pc, page: u32) {
    set(pc, CRTC, START_ADDRESS_HIGH, ((page * PAGE_SIZE) >> 8) as u8);
}
