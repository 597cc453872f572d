//! The card's ROM at C0000h: the fonts and tables that programs are given pointers to.

use super::modes::{self, Lines, VESA_MODES};
use super::rom_font::RomFont;
use crate::bios::data::*;
use crate::bios::registers::{FarPointer, bytes_of, physical};
use crate::machine::Pc;
use crate::spec::Adapter;

const SEGMENT: u16 = 0xC000;
const SIZE: usize = 0x8000;

/// Where EGA programs look for the letters "IBM".
const COMPATIBILITY: FarPointer = [0x001E, SEGMENT];
pub(super) const UPPER_HALF: FarPointer = [0x1400, SEGMENT];
/// The characters that differ when they are nine dots wide. None do.
pub(super) const NINE_DOT_GLYPHS: FarPointer = [0x3600, SEGMENT];
pub(super) const FUNCTIONALITY: FarPointer = [0x3610, SEGMENT];
const SAVE_POINTER_TABLE: FarPointer = [0x3620, SEGMENT];
pub(super) const VESA_MODE_LIST: FarPointer = [0x3640, SEGMENT];
pub(super) const VESA_NAME: FarPointer = [0x36C0, SEGMENT];
pub(super) const WINDOW_FUNCTION: FarPointer = [0x36E0, SEGMENT];
const PARAMETER_TABLE: FarPointer = [0x3700, SEGMENT];

pub(super) const NAME: &[u8] = b"vhw SVGA\0";

/// The modes, the three heights of text, the font blocks, and the other functions of IBM's VGA.
const FUNCTIONALITY_TABLE: [u8; 16] =
    [0xFF, 0xE0, 0x0F, 0, 0, 0, 0, 7, 8, 2, 0xFF, 0x0E, 0, 0, 0, 0];

/// The place of each mode in IBM's video parameter table.
#[rustfmt::skip]
const PARAMETER_ENTRIES: [(Lines, &[(u16, u8)]); 3] = [
    (Lines::Of200, &[(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (0x0D, 0x0D), (0x0E, 0x0E)]),
    (Lines::Of350, &[(7, 7), (0x11, 0x0F), (0x12, 0x10), (0x13, 0), (0x14, 1), (0x15, 2), (0x16, 3)]),
    (Lines::Of400, &[(0x17, 1), (0x18, 3), (0x19, 7), (0x1A, 0x11), (0x1B, 0x12), (0x1C, 0x13)]),
];

pub(super) fn font(font: RomFont) -> FarPointer {
    let offset = match font {
        RomFont::Rows8 => 0x1000,
        RomFont::Rows14 => 0x1800,
        RomFont::Rows16 => 0x2600,
    };
    [offset, SEGMENT]
}

/// Fills the ROM, and sets the variables that no mode set does.
pub(in crate::bios) fn set_up(pc: &mut Pc) {
    let (adapter, mut rom) = (pc.adapter(), vec![0; SIZE]);
    let mut put = |[offset, _]: FarPointer, bytes: &[u8]| {
        rom[offset.into()..][..bytes.len()].copy_from_slice(bytes);
    };
    // The signature, the size, and a far return.
    put([0, SEGMENT], &[0x55, 0xAA, (SIZE / 512) as u8, 0xCB]);
    put(COMPATIBILITY, b"IBM compatible");
    for each in [RomFont::Rows8, RomFont::Rows14, RomFont::Rows16] {
        put(font(each), each.bytes());
    }
    put(FUNCTIONALITY, &FUNCTIONALITY_TABLE);
    put(SAVE_POINTER_TABLE, &bytes_of(&PARAMETER_TABLE));
    for (lines, entries) in PARAMETER_ENTRIES {
        for &(entry, number) in entries {
            if let Some(mode) = modes::of_card(number, adapter, lines) {
                put([PARAMETER_TABLE[0] + 64 * entry, SEGMENT], &mode.parameters());
            }
        }
    }
    if adapter == Adapter::Svga {
        let numbers: Vec<u16> = VESA_MODES.iter().map(|mode| mode.vesa).chain([0xFFFF]).collect();
        put(VESA_MODE_LIST, &bytes_of(&numbers));
        put(VESA_NAME, NAME);
        // mov ax,4F05h; int 10h; retf
        put(WINDOW_FUNCTION, &[0xB8, 0x05, 0x4F, 0xCD, 0x10, 0xCB]);
    }
    rom[SIZE - 1] = rom.iter().fold(0u8, |sum, &byte| sum.wrapping_sub(byte));
    pc.set_variables(physical([0, SEGMENT]), &rom);

    pc.set_variables(UPPER_FONT, &bytes_of(&UPPER_HALF));
    pc.set_variables(GRAPHICS_FONT, &bytes_of(&font(RomFont::Rows8)));
    pc.set_variables(SAVE_POINTERS, &bytes_of(&SAVE_POINTER_TABLE));
    // No feature card, and an enhanced colour display.
    *pc.variable(EGA_SWITCHES) = 0xF9;
    if adapter != Adapter::Ega {
        *pc.variable(VGA_OPTIONS) = modes::Options::AT_POWER_ON.bits();
        // The place of a lone colour VGA in IBM's table of combinations.
        *pc.variable(DISPLAY_COMBINATION) = 0x0B;
    }
}
