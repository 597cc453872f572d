//! The card's registers, as the BIOS names and reaches them.

use super::modes::{Control, Mode};
use crate::bios::data::{CHARACTER_HEIGHT, CRTC_PORT, CURSOR_SHAPE, VIDEO_CONTROL};
use crate::machine::Pc;
use crate::spec::Adapter;
use crate::video::extension;

pub(super) const ATTRIBUTE: u16 = 0x3C0;
pub(super) const MISC_OUTPUT: u16 = 0x3C2;
pub(super) const SEQUENCER: u16 = 0x3C4;
pub(super) const PEL_MASK: u16 = 0x3C6;
pub(super) const DAC_READ_ADDRESS: u16 = 0x3C7;
pub(super) const DAC_WRITE_ADDRESS: u16 = 0x3C8;
pub(super) const DAC_DATA: u16 = 0x3C9;
pub(super) const MISC_OUTPUT_READ: u16 = 0x3CC;
pub(super) const GRAPHICS: u16 = 0x3CE;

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
pub(super) const UNDERLINE_LOCATION: u8 = 0x14;
/// The bytes of a packed line that one count of the offset stands for.
pub(super) const OFFSET_UNIT: u32 = 8;

// Graphics controller.
pub(super) const ENABLE_SET_RESET: u8 = 1;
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
/// In mode control.
pub(super) const BLINK: u8 = 0x08;
/// In the attribute index: the picture has the palette.
pub(super) const SHOW_PICTURE: u8 = 0x20;

pub(super) const GRAPHICS_MEMORY: u32 = 0xA0000;
const MONOCHROME_TEXT: u32 = 0xB0000;
pub(super) const COLOUR_TEXT: u32 = 0xB8000;

/// An underline, in the rows of the CGA's eight-row characters.
pub(super) const DEFAULT_CURSOR: u16 = 0x0607;

/// The CRTC's index port.
pub(super) fn crtc(pc: &Pc) -> u16 {
    if pc.word_variable(CRTC_PORT) == 0x3B4 { 0x3B4 } else { 0x3D4 }
}

pub(super) fn input_status_1(pc: &Pc) -> u16 {
    crtc(pc) + 6
}

pub(super) fn text_memory(mode: &Mode) -> u32 {
    if mode.is_monochrome() { MONOCHROME_TEXT } else { COLOUR_TEXT }
}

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
    pc.inb(input_status_1(pc));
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
    pc.inb(input_status_1(pc));
    pc.outb(ATTRIBUTE, SHOW_PICTURE);
    pc.inb(input_status_1(pc));
}

/// Opens some planes for writing at A0000h, address for address, and then restores the mode's view.
pub(super) fn with_planes(pc: &mut Pc, mode: &Mode, planes: u8, write: impl FnOnce(&mut Pc)) {
    const SEQUENTIAL: u8 = 0x06;
    const AT_A0000: u8 = 0x04;
    let select = |map_mask, memory_mode, miscellaneous, pc: &mut Pc| {
        put(pc, SEQUENCER, MAP_MASK, map_mask);
        put(pc, SEQUENCER, MEMORY_MODE, memory_mode);
        put(pc, GRAPHICS, MISCELLANEOUS, miscellaneous);
    };
    select(planes, SEQUENTIAL, AT_A0000, pc);
    write(pc);
    let [_, map_mask, _, memory_mode] = mode.sequencer;
    select(map_mask, memory_mode, mode.graphics[usize::from(MISCELLANEOUS)], pc);
}

/// The bytes from one line to the next, in a packed mode of the SVGA.
pub(super) fn line_length(pc: &mut Pc) -> u32 {
    let offset =
        u16::from_le_bytes([OFFSET, extension::OFFSET].map(|index| get(pc, crtc(pc), index)));
    u32::from(offset).max(1) * OFFSET_UNIT
}

/// Draws in the middle of a program's own drawing. The EGA's registers cannot be saved.
pub(in crate::bios) fn preserving_registers<R>(pc: &mut Pc, draw: impl FnOnce(&mut Pc) -> R) -> R {
    if pc.adapter() == Adapter::Ega {
        return draw(pc);
    }
    let indices = [SEQUENCER, GRAPHICS, crtc(pc)].map(|unit| (unit, pc.inb(unit)));
    let used = [ENABLE_SET_RESET, DATA_ROTATE, READ_MAP_SELECT, GRAPHICS_MODE, BIT_MASK];
    let (graphics, map_mask) =
        (used.map(|index| get(pc, GRAPHICS, index)), get(pc, SEQUENCER, MAP_MASK));
    let result = draw(pc);
    used.into_iter().zip(graphics).for_each(|(index, value)| put(pc, GRAPHICS, index, value));
    put(pc, SEQUENCER, MAP_MASK, map_mask);
    indices.into_iter().for_each(|(unit, index)| pc.outb(unit, index));
    result
}

/// Function 01h. A shape given in the CGA's eight rows is stretched to a taller character.
pub(in crate::bios) fn set_cursor_shape(pc: &mut Pc, shape: u16) {
    pc.poke_word(CURSOR_SHAPE, shape);
    let (height, ega) = (pc.peek(CHARACTER_HEIGHT), pc.adapter() == Adapter::Ega);
    let stretches = height > 8 && pc.peek(VIDEO_CONTROL) & Control::LITERAL_CURSOR.bits() == 0;
    let rows = match shape.to_be_bytes() {
        // The EGA has no bit to hide the cursor, so it is put below the character.
        [start, _] if ega && start & 0x60 == 0x20 => [0x1E, 0x1E],
        [start @ ..8, end @ 4..8] if stretches && start <= end => match start {
            _ if start + 2 > end => [height - 2 - (end - start), height - 2],
            0..=2 => [start, height - 1],
            _ => [height / 2, height - 1],
        },
        rows => rows,
    };
    // The EGA's cursor stops short of its end row.
    put_all(pc, crtc(pc), CURSOR_START, &[rows[0], rows[1].wrapping_add(ega.into())]);
}
