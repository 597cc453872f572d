//! Functions 1Bh and 1Ch: describing the card's state, and saving and restoring it.

use std::ops::Range;

use super::card::*;
use super::modes::{self, Control, Model, Options};
use super::{mode_set, palette, rom};
use crate::bios::data::*;
use crate::bios::registers::{CpuRegisters, bytes_of};
use crate::machine::Pc;
use crate::spec::Adapter;
use crate::video::extension::{self, BANK_PORT, ExtendedMode};

/// The video BIOS's variables.
const VARIABLES: [Range<u32>; 4] = [
    MODE..CGA_COLOUR + 1,
    LAST_ROW..DISPLAY_COMBINATION + 1,
    UPPER_FONT..UPPER_FONT + 4,
    GRAPHICS_FONT..GRAPHICS_FONT + 4,
];

/// Function 1Bh.
pub(super) fn describe(pc: &mut Pc, buffer: u32, display: u8) {
    let Some(mode) = modes::current(pc) else { return };
    let colours = match mode.number {
        0x07 | 0x0F => 0,
        0x11 => 2,
        _ => 1u16.checked_shl(mode.bits()).unwrap_or(0),
    };
    let pages = match mode.model {
        Model::Text => 0x8000 / u32::from(pc.peek_word(PAGE_SIZE)).max(0x1000),
        Model::Planar => 0x10000 / u32::from(mode.page_size),
        _ => 1,
    };
    let lines = [200, 350, 400, 480].iter().filter(|&&lines| lines < mode.height).count();
    let fonts = get(pc, SEQUENCER, CHARACTER_MAP_SELECT);
    let flags = pc.peek(VGA_OPTIONS)
        & (Options::ACTIVE | Options::GREY | Options::KEEP_PALETTE).bits()
        | (!pc.peek(VIDEO_CONTROL) & Control::LITERAL_CURSOR.bits()) << 4
        | (get_attribute(pc, MODE_CONTROL) & BLINK) << 2;
    let (rows, height) = (pc.peek(LAST_ROW).wrapping_add(1), pc.peek(CHARACTER_HEIGHT));

    pc.fill(buffer, 64, 0);
    pc.write(buffer, &bytes_of(&rom::FUNCTIONALITY));
    pc.copy(MODE, buffer + 4, VARIABLES[0].len() as u32);
    pc.write(buffer + 0x22, &[rows, height, 0, display]);
    pc.poke_word(buffer + 0x27, colours);
    let blocks = [fonts & 3 | fonts >> 2 & 4, fonts >> 2 & 3 | fonts >> 3 & 4];
    pc.write(buffer + 0x29, &[pages as u8, lines as u8, blocks[0], blocks[1], flags]);
    // 256 KB.
    pc.poke(buffer + 0x31, 3);
}

/// Functions 1Ch and 4F04h: 0 gives the buffer's size, 1 saves and 2 restores. Each part has its
/// own place in the buffer, so that a program may restore fewer than it saved.
pub(super) fn call(pc: &mut Pc, function: u8, r: &mut CpuRegisters) -> Option<()> {
    type Transfer = fn(&mut Pc, u32);
    /// The bits of CX that ask for a part, its place, and how it is saved and restored.
    const PARTS: [(u16, u32, Transfer, Transfer); 3] = [
        (0b0010, 0x50, save_variables, restore_variables),
        (0b1001, 0x00, save_registers, restore_registers),
        (0b0100, 0x80, save_dac, restore_dac),
    ];
    let (wanted, buffer) = (r.cx, r.in_es(r.bx));
    let parts = PARTS.into_iter().filter(|part| wanted & part.0 != 0);
    match function {
        // In blocks of 64 bytes.
        0 => r.bx = if wanted & 0b0100 != 0 { 15 } else { 2 },
        1 => parts.for_each(|(_, place, save, _)| save(pc, buffer + place)),
        2 => parts.for_each(|(_, place, _, restore)| restore(pc, buffer + place)),
        _ => return None,
    }
    Some(())
}

fn save_variables(pc: &mut Pc, buffer: u32) {
    (VARIABLES.into_iter().flatten().zip(buffer..)).for_each(|(from, to)| pc.copy(from, to, 1));
}

fn restore_variables(pc: &mut Pc, buffer: u32) {
    (VARIABLES.into_iter().flatten().zip(buffer..)).for_each(|(to, from)| pc.copy(from, to, 1));
}

fn save_registers(pc: &mut Pc, buffer: u32) {
    let crtc = crtc(pc);
    let mut bytes = vec![pc.inb(MISC_OUTPUT_READ)];
    for (unit, indices) in [(SEQUENCER, 1..5), (crtc, 0..25), (GRAPHICS, 0..9)] {
        bytes.extend(indices.map(|index| get(pc, unit, index)));
    }
    bytes.extend((0..=COLOUR_SELECT).map(|index| get_attribute(pc, index)));
    bytes.extend((extension::MODE..=extension::OFFSET).map(|index| get(pc, crtc, index)));
    bytes.push(pc.inb(BANK_PORT));
    pc.write(buffer, &bytes);
}

fn restore_registers(pc: &mut Pc, buffer: u32) {
    let (mut mode, mut extended) = (modes::TEXT_80, [0; 4]);
    let mut address = buffer;
    for field in [
        std::slice::from_mut(&mut mode.misc),
        &mut mode.sequencer,
        &mut mode.crtc,
        &mut mode.graphics,
        &mut mode.palette,
        &mut mode.attribute,
        &mut extended,
    ] {
        pc.read(address, field);
        address += field.len() as u32;
    }
    mode.extended = ExtendedMode::from_bits_truncate(extended[0]);
    mode_set::load_registers(pc, &mode);
    if pc.adapter() == Adapter::Svga {
        put_all(pc, mode.crtc_port(), extension::START_ADDRESS, &extended[1..3]);
        pc.outb(BANK_PORT, extended[3]);
    }
    show_picture(pc);
}

fn save_dac(pc: &mut Pc, buffer: u32) {
    let mask = pc.inb(PEL_MASK);
    pc.poke(buffer, mask);
    palette::store_block(pc, 0, 256, buffer + 1);
}

fn restore_dac(pc: &mut Pc, buffer: u32) {
    let mask = pc.peek(buffer);
    pc.outb(PEL_MASK, mask);
    palette::load_block(pc, 0, 256, buffer + 1);
}
