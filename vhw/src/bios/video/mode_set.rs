//! Function 00h: setting a mode.

use super::card::*;
use super::modes::{Mode, Model};
use super::screen::{BLANK, DEFAULT_CURSOR, set_cursor_shape};
use super::{
    ACTIVE_PAGE, CHARACTER_HEIGHT, COLUMNS, CONTROL, CRTC_PORT, CURSORS, KEEP_MEMORY, LAST_ROW,
    MODE, PAGE_SIZE, PAGE_START, RomFont, font, palette, set_word,
};
use crate::machine::Pc;
use crate::spec::Adapter;
use crate::video::extension::{self, BANK_PORT, BANKS};

const SYNCHRONOUS_RESET: u8 = 0x01;
const RUN: u8 = 0x03;
const MEMORY_256_KB: u8 = 0x60;

pub(super) fn set(pc: &mut Pc, mode: &Mode, keep_memory: bool) {
    load_registers(pc, mode);
    if pc.adapter() != Adapter::Ega {
        palette::load_defaults(pc, mode.colours);
    }
    if !keep_memory {
        clear(pc, mode);
    }
    pc.poke(MODE, mode.number);
    set_word(pc, COLUMNS, mode.columns.into());
    set_word(pc, PAGE_SIZE, mode.page_size);
    set_word(pc, PAGE_START, 0);
    pc.fill(CURSORS, 16, 0);
    pc.poke(ACTIVE_PAGE, 0);
    set_word(pc, CRTC_PORT, CRTC);
    pc.poke(LAST_ROW, mode.rows - 1);
    set_word(pc, CHARACTER_HEIGHT, mode.character_height.into());
    pc.poke(CONTROL, MEMORY_256_KB | if keep_memory { KEEP_MEMORY } else { 0 });
    if mode.model == Model::Text {
        font::load(pc, mode, RomFont::nearest(mode.character_height), 0);
        set_cursor_shape(pc, DEFAULT_CURSOR);
    }
    show_picture(pc);
}

/// Leaves the picture off.
fn load_registers(pc: &mut Pc, mode: &Mode) {
    put(pc, SEQUENCER, RESET, SYNCHRONOUS_RESET);
    put_all(pc, SEQUENCER, CLOCKING_MODE, &mode.sequencer);
    pc.outb(MISC_OUTPUT, mode.misc);
    // This unlocks the first eight registers.
    put(pc, CRTC, VERTICAL_RETRACE_END, 0);
    put_all(pc, CRTC, 0, &mode.crtc);
    if pc.adapter() == Adapter::Svga {
        put_all(pc, CRTC, extension::MODE, &[mode.extended.bits(), 0, 0]);
        pc.outb(BANK_PORT, 0);
    }
    put_all(pc, GRAPHICS, 0, &mode.graphics);
    pc.inb(INPUT_STATUS_1);
    for (index, &value) in (0..).zip(mode.palette.iter().chain(&mode.attribute)) {
        pc.outb(ATTRIBUTE, index);
        pc.outb(ATTRIBUTE, value);
    }
    put(pc, SEQUENCER, RESET, RUN);
}

fn clear(pc: &mut Pc, mode: &Mode) {
    match mode.model {
        Model::Text => pc.write(TEXT_MEMORY, &BLANK.repeat(0x4000)),
        Model::Banked => {
            for bank in (0..BANKS).rev() {
                pc.outb(BANK_PORT, bank);
                pc.fill(GRAPHICS_MEMORY, 0x10000, 0);
            }
        }
        _ => with_planes(pc, mode, 0x0F, |pc| pc.fill(GRAPHICS_MEMORY, 0x10000, 0)),
    }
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
