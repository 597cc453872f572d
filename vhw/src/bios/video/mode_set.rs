//! Function 00h: setting a mode.

use super::card::*;
use super::modes::{Control, Mode, Model, Options};
use super::{font, palette};
use crate::bios::data::*;
use crate::machine::Pc;
use crate::spec::Adapter;
use crate::video::extension::{self, BANK_PORT, BANKS};

const SYNCHRONOUS_RESET: u8 = 0x01;
const RUN: u8 = 0x03;
/// A space, grey on black.
const BLANK: [u8; 2] = [b' ', 0x07];
/// What modes 0 to 7 put in a CGA's or a monochrome adapter's mode register.
const CGA_MODES: [u8; 8] = [0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E, 0x29];

pub(super) fn set(pc: &mut Pc, mode: &Mode, keep_memory: bool) {
    load_registers(pc, mode);
    let options = Options::from_bits_retain(pc.peek(VGA_OPTIONS));
    if pc.adapter() != Adapter::Ega && !options.contains(Options::KEEP_PALETTE) {
        palette::load_defaults(pc, mode.colours);
    }
    if !keep_memory {
        clear(pc, mode);
    }
    note(pc, mode, keep_memory);
    font::load_default(pc, mode);
    if mode.model == Model::Text {
        set_cursor_shape(pc, DEFAULT_CURSOR);
    }
    show_picture(pc);
}

/// Describes the mode in the data area.
fn note(pc: &mut Pc, mode: &Mode, keep_memory: bool) {
    pc.bios.linear = false;
    pc.poke(MODE, mode.number);
    pc.poke_word(COLUMNS, mode.columns.into());
    pc.poke_word(PAGE_SIZE, mode.page_size);
    pc.poke_word(PAGE_START, 0);
    pc.fill(CURSORS, 16, 0);
    pc.poke(ACTIVE_PAGE, 0);
    pc.poke(LAST_ROW, mode.rows() - 1);
    pc.poke_word(CHARACTER_HEIGHT, mode.character_height.into());
    if let Some(&cga_mode) = CGA_MODES.get(usize::from(mode.number)) {
        pc.poke(CGA_MODE, cga_mode);
    }
    pc.poke(CGA_COLOUR, if mode.number == 6 { 0x3F } else { 0x30 });
    let mut control = Control::from_bits_retain(pc.peek(VIDEO_CONTROL)) & Control::LITERAL_CURSOR;
    control.set(Control::MONOCHROME, mode.is_monochrome());
    control.set(Control::MEMORY_KEPT, keep_memory);
    pc.poke(VIDEO_CONTROL, (control | Control::MEMORY_256_KB).bits());
    // The equipment word says which kind of display is in use.
    let others = pc.peek(EQUIPMENT) & !0x30;
    pc.poke(EQUIPMENT, others | if mode.is_monochrome() { 0x30 } else { 0x20 });
}

/// Leaves the picture off.
pub(super) fn load_registers(pc: &mut Pc, mode: &Mode) {
    let crtc = mode.crtc_port();
    put(pc, SEQUENCER, RESET, SYNCHRONOUS_RESET);
    put_all(pc, SEQUENCER, CLOCKING_MODE, &mode.sequencer);
    pc.outb(MISC_OUTPUT, mode.misc);
    pc.poke_word(CRTC_PORT, crtc);
    // This unlocks the first eight registers.
    put(pc, crtc, VERTICAL_RETRACE_END, 0);
    put_all(pc, crtc, 0, &mode.crtc);
    if pc.adapter() == Adapter::Svga {
        put_all(pc, crtc, extension::MODE, &[mode.extended.bits(), 0, mode.offset_high]);
        pc.outb(BANK_PORT, 0);
    }
    put_all(pc, GRAPHICS, 0, &mode.graphics);
    pc.inb(input_status_1(pc));
    for (index, &value) in (0..).zip(mode.palette.iter().chain(&mode.attribute)) {
        pc.outb(ATTRIBUTE, index);
        pc.outb(ATTRIBUTE, value);
    }
    put(pc, SEQUENCER, RESET, RUN);
}

fn clear(pc: &mut Pc, mode: &Mode) {
    match mode.model {
        Model::Text => pc.write(text_memory(mode), &BLANK.repeat(0x4000)),
        Model::Banked => {
            for bank in (0..BANKS).rev() {
                pc.outb(BANK_PORT, bank);
                pc.fill(GRAPHICS_MEMORY, 0x10000, 0);
            }
        }
        _ => with_planes(pc, mode, 0x0F, |pc| pc.fill(GRAPHICS_MEMORY, 0x10000, 0)),
    }
}
