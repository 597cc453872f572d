//! Functions 0Bh and 10h, and the colours that a mode set loads.

use super::card::*;
use super::modes::{self, Colours, Model, Options};
use crate::bios::data::{CGA_COLOUR, CGA_MODE, VGA_OPTIONS};
use crate::bios::registers::{CpuRegisters, Halves, Missing, Served};
use crate::machine::Pc;
use crate::spec::Adapter;

/// In the CGA's mode register.
const CGA_BLINK: u8 = 0x20;
const P54_SELECT: u8 = 0x80;

/// Entries 10h-1Fh of the 256 colours.
const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
/// The five levels of each of the nine circles of hues that follow: three saturations at each of
/// three brightnesses.
const CIRCLES: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];
/// The level of red at each hue of a circle, from blue. Green and blue follow a third apart.
const RED_OF_HUE: [usize; 24] =
    [0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0];

/// An `rgbRGB` colour.
fn ega(colour: u8) -> [u8; 3] {
    [2, 1, 0].map(|gun| (colour >> gun & 1) * 42 + (colour >> (gun + 3) & 1) * 21)
}

/// An `IRGB` colour. The sixth is brown.
fn cga(colour: u8) -> [u8; 3] {
    ega(if colour == 6 { 0x14 } else { (colour & 7) | ((colour >> 3) * 0x38) })
}

pub(super) fn rainbow(entry: u8) -> [u8; 3] {
    let Some(step) = usize::from(entry).checked_sub(32) else {
        return if entry < 16 { cga(entry) } else { [GREYS[usize::from(entry - 16)]; 3] };
    };
    let hue = |levels: &[u8; 5]| [0, 16, 8].map(|turn| levels[RED_OF_HUE[(step + turn) % 24]]);
    CIRCLES.get(step / 24).map_or([0; 3], hue)
}

pub(super) fn load_defaults(pc: &mut Pc, colours: Colours) {
    pc.outb(PEL_MASK, 0xFF);
    pc.outb(DAC_WRITE_ADDRESS, 0);
    for entry in 0..=if colours == Colours::Rainbow { 255 } else { 63 } {
        let levels = match colours {
            Colours::Cga => cga(entry & 7 | entry >> 1 & 8),
            Colours::Ega => ega(entry),
            Colours::Monochrome => [[0, 42, 0, 63][usize::from(entry >> 3 & 3)]; 3],
            Colours::Rainbow => rainbow(entry),
        };
        write_levels(pc, levels);
    }
}

/// Function 0Bh: BH = 0 sets the border, the background and the intensity, and 1 picks a palette.
pub(super) fn set_cga_colours(pc: &mut Pc, bx: u16) {
    let Some(mode) = modes::current(pc) else { return };
    let (mask, value) = if bx.high() == 0 { (0x1F, bx.low()) } else { (0x20, bx.low() << 5) };
    let register = pc.peek(CGA_COLOUR) & !mask | value & mask;
    pc.poke(CGA_COLOUR, register);
    if bx.high() == 0 {
        let colour = mode.palette_for(register & 0x0F);
        put_attribute(pc, OVERSCAN_COLOUR, colour);
        if !matches!(mode.model, Model::Text | Model::Linear) {
            put_attribute(pc, 0, colour);
        }
    }
    if mode.model == Model::Cga && mode.bits() == 2 {
        for pixel in 1..4 {
            put_attribute(pc, pixel, register & 0x10 | pixel << 1 | register >> 5 & 1);
        }
    }
}

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let table = r.in_es(r.dx);
    let sixteen_and_border = (table..).zip((0..16).chain([OVERSCAN_COLOUR]));
    let [bl, bh] = r.bx.to_le_bytes();
    let ([cl, ch], [dl, dh]) = (r.cx.to_le_bytes(), r.dx.to_le_bytes());
    let ega = pc.adapter() == Adapter::Ega;
    match r.ax.to_le_bytes()[0] {
        0x00 if bl <= COLOUR_SELECT => put_attribute(pc, bl, bh),
        0x01 => put_attribute(pc, OVERSCAN_COLOUR, bh),
        0x02 => sixteen_and_border.for_each(|(address, index)| {
            let colour = pc.peek(address);
            put_attribute(pc, index, colour);
        }),
        0x03 => {
            let cga_mode = pc.peek(CGA_MODE) & !CGA_BLINK;
            pc.poke(CGA_MODE, cga_mode | if bl & 1 != 0 { CGA_BLINK } else { 0 });
            // The EGA's register cannot be read, so its BIOS starts from the mode's own value.
            let known = modes::current(pc).filter(|_| ega).map(|mode| mode.attribute[0]);
            let others = known.unwrap_or_else(|| get_attribute(pc, MODE_CONTROL)) & !BLINK;
            put_attribute(pc, MODE_CONTROL, others | if bl & 1 != 0 { BLINK } else { 0 });
        }
        _ if ega => return Err(Missing::Subfunction),
        0x07 if bl <= COLOUR_SELECT => r.bx = u16::from_le_bytes([bl, get_attribute(pc, bl)]),
        0x08 => r.bx = u16::from_le_bytes([bl, get_attribute(pc, OVERSCAN_COLOUR)]),
        0x09 => sixteen_and_border.for_each(|(address, index)| {
            let colour = get_attribute(pc, index);
            pc.poke(address, colour);
        }),
        0x10 => write_entry(pc, bl, [dh, ch, cl]),
        0x12 => load_block(pc, bl, r.cx, table),
        0x13 => {
            let mode = get_attribute(pc, MODE_CONTROL);
            match (bl, mode & P54_SELECT) {
                (0, _) => put_attribute(pc, MODE_CONTROL, mode & !P54_SELECT | bh << 7),
                (_, 0) => put_attribute(pc, COLOUR_SELECT, bh << 2),
                _ => put_attribute(pc, COLOUR_SELECT, bh),
            }
        }
        0x15 => {
            let [red, green, blue] = read_entry(pc, bl);
            (r.dx, r.cx) = (u16::from_le_bytes([dl, red]), u16::from_le_bytes([blue, green]));
        }
        0x17 => store_block(pc, bl, r.cx, table),
        0x18 => pc.outb(PEL_MASK, bl),
        0x19 => r.bx = pc.inb(PEL_MASK).into(),
        0x1A => {
            let small_pages = get_attribute(pc, MODE_CONTROL) >> 7;
            let page = get_attribute(pc, COLOUR_SELECT) >> (2 - 2 * small_pages);
            r.bx = u16::from_le_bytes([small_pages, page]);
        }
        0x1B => {
            for entry in (bl..=255).take(r.cx.into()) {
                let levels = read_entry(pc, entry);
                write_entry(pc, entry, grey(levels));
            }
        }
        // No such register.
        0x00 | 0x07 => {}
        _ => return Err(Missing::Subfunction),
    }
    Ok(())
}

/// Sets DAC entries from a table of red, green and blue.
pub(super) fn load_block(pc: &mut Pc, first: u8, count: u16, table: u32) {
    pc.outb(DAC_WRITE_ADDRESS, first);
    for address in (table..).step_by(3).take(count.into()) {
        let mut levels = [0; 3];
        pc.read(address, &mut levels);
        write_levels(pc, levels);
    }
}

pub(super) fn store_block(pc: &mut Pc, first: u8, count: u16, table: u32) {
    pc.outb(DAC_READ_ADDRESS, first);
    for address in table..table + 3 * u32::from(count) {
        let level = pc.inb(DAC_DATA);
        pc.poke(address, level);
    }
}

fn grey(levels: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = levels.map(|level| u16::from(level & 0x3F));
    [((30 * red + 59 * green + 11 * blue + 50) / 100) as u8; 3]
}

fn write_levels(pc: &mut Pc, levels: [u8; 3]) {
    let greyed = *pc.variable(VGA_OPTIONS) & Options::GREY.bits() != 0;
    (if greyed { grey(levels) } else { levels })
        .into_iter()
        .for_each(|level| pc.outb(DAC_DATA, level));
}

pub(super) fn write_entry(pc: &mut Pc, entry: u8, levels: [u8; 3]) {
    pc.outb(DAC_WRITE_ADDRESS, entry);
    write_levels(pc, levels);
}

pub(super) fn read_entry(pc: &mut Pc, entry: u8) -> [u8; 3] {
    pc.outb(DAC_READ_ADDRESS, entry);
    std::array::from_fn(|_| pc.inb(DAC_DATA))
}
