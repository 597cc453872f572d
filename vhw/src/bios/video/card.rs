//! The card's registers, as the BIOS names and reaches them.

use crate::machine::Pc;

pub(super) const ATTRIBUTE: u16 = 0x3C0;
pub(super) const MISC_OUTPUT: u16 = 0x3C2;
pub(super) const SEQUENCER: u16 = 0x3C4;
pub(super) const PEL_MASK: u16 = 0x3C6;
pub(super) const DAC_READ_ADDRESS: u16 = 0x3C7;
pub(super) const DAC_WRITE_ADDRESS: u16 = 0x3C8;
pub(super) const DAC_DATA: u16 = 0x3C9;
pub(super) const GRAPHICS: u16 = 0x3CE;
pub(super) const CRTC: u16 = 0x3D4;
pub(super) const INPUT_STATUS_1: u16 = 0x3DA;

// Sequencer.
pub(super) const RESET: u8 = 0;
pub(super) const CLOCKING_MODE: u8 = 1;
pub(super) const MAP_MASK: u8 = 2;
pub(super) const CHARACTER_MAP_SELECT: u8 = 3;
pub(super) const MEMORY_MODE: u8 = 4;

// CRTC.
pub(super) const MAXIMUM_SCAN_LINE: u8 = 0x09;
pub(super) const CURSOR_START: u8 = 0x0A;
pub(super) const START_ADDRESS: u8 = 0x0C;
pub(super) const CURSOR_LOCATION: u8 = 0x0E;
pub(super) const VERTICAL_RETRACE_END: u8 = 0x11;
pub(super) const VERTICAL_DISPLAY_END: u8 = 0x12;
pub(super) const OFFSET: u8 = 0x13;

// Graphics controller.
pub(super) const DATA_ROTATE: u8 = 3;
pub(super) const READ_MAP_SELECT: u8 = 4;
pub(super) const GRAPHICS_MODE: u8 = 5;
pub(super) const MISCELLANEOUS: u8 = 6;
pub(super) const BIT_MASK: u8 = 8;

// Attribute controller.
pub(super) const MODE_CONTROL: u8 = 0x10;
pub(super) const OVERSCAN_COLOUR: u8 = 0x11;
pub(super) const PEL_PANNING: u8 = 0x13;
pub(super) const COLOUR_SELECT: u8 = 0x14;
/// In the attribute index: the picture has the palette.
pub(super) const SHOW_PICTURE: u8 = 0x20;

pub(super) const GRAPHICS_MEMORY: u32 = 0xA0000;
pub(super) const TEXT_MEMORY: u32 = 0xB8000;

/// Writes one of a unit's registers.
pub(super) fn put(pc: &mut Pc, unit: u16, index: u8, value: u8) {
    pc.outw(unit, u16::from_le_bytes([index, value]));
}

/// Writes consecutive registers.
pub(super) fn put_all(pc: &mut Pc, unit: u16, first: u8, values: &[u8]) {
    for (index, &value) in (first..).zip(values) {
        put(pc, unit, index, value);
    }
}

/// Reads one of a unit's registers. Not on the EGA.
pub(super) fn get(pc: &mut Pc, unit: u16, index: u8) -> u8 {
    pc.outb(unit, index);
    pc.inb(unit + 1)
}

/// Changes the bits of `mask` in a register. Not on the EGA.
pub(super) fn update(pc: &mut Pc, unit: u16, index: u8, mask: u8, value: u8) {
    let kept = get(pc, unit, index) & !mask;
    put(pc, unit, index, kept | value);
}

/// The index for an attribute register. Only the palette needs the picture to be off.
fn select_attribute(pc: &mut Pc, index: u8) {
    pc.inb(INPUT_STATUS_1);
    pc.outb(ATTRIBUTE, if index < MODE_CONTROL { index } else { index | SHOW_PICTURE });
}

pub(super) fn put_attribute(pc: &mut Pc, index: u8, value: u8) {
    select_attribute(pc, index);
    pc.outb(ATTRIBUTE, value);
    show_picture(pc);
}

pub(super) fn get_attribute(pc: &mut Pc, index: u8) -> u8 {
    select_attribute(pc, index);
    let value = pc.inb(ATTRIBUTE + 1);
    show_picture(pc);
    value
}

/// Gives the palette to the picture, and leaves the attribute controller expecting an index.
pub(super) fn show_picture(pc: &mut Pc) {
    pc.inb(INPUT_STATUS_1);
    pc.outb(ATTRIBUTE, SHOW_PICTURE);
    pc.inb(INPUT_STATUS_1);
}
