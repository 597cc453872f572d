//! Function 10h, and the colours that a mode set loads.

use super::card::*;
use super::modes::Colours;
use super::{Registers, current_mode};
use crate::machine::Pc;
use crate::spec::Adapter;

const BLINK: u8 = 0x08;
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

fn rainbow(entry: u8) -> [u8; 3] {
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
            Colours::Rainbow => rainbow(entry),
        };
        levels.into_iter().for_each(|level| pc.outb(DAC_DATA, level));
    }
}

pub(super) fn call(pc: &mut Pc, r: &mut Registers) {
    let [bl, bh] = r.bx.to_le_bytes();
    let ([cl, ch], [dl, dh]) = (r.cx.to_le_bytes(), r.dx.to_le_bytes());
    let ega = pc.adapter() == Adapter::Ega;
    match r.ax.to_le_bytes()[0] {
        0x00 if bl <= COLOUR_SELECT => put_attribute(pc, bl, bh),
        0x01 => put_attribute(pc, OVERSCAN_COLOUR, bh),
        0x03 => {
            // The EGA's register cannot be read, so its BIOS starts from the mode's own value.
            let known = current_mode(pc).filter(|_| ega).map(|mode| mode.attribute[0]);
            let others = known.unwrap_or_else(|| get_attribute(pc, MODE_CONTROL)) & !BLINK;
            put_attribute(pc, MODE_CONTROL, others | if bl & 1 != 0 { BLINK } else { 0 });
        }
        _ if ega => {}
        0x07 if bl <= COLOUR_SELECT => r.bx = u16::from_le_bytes([bl, get_attribute(pc, bl)]),
        0x08 => r.bx = u16::from_le_bytes([bl, get_attribute(pc, OVERSCAN_COLOUR)]),
        0x10 => write_entry(pc, bl, [dh, ch, cl]),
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
        0x18 => pc.outb(PEL_MASK, bl),
        0x19 => r.bx = pc.inb(PEL_MASK).into(),
        0x1A => {
            let small_pages = get_attribute(pc, MODE_CONTROL) >> 7;
            let page = get_attribute(pc, COLOUR_SELECT) >> (2 - 2 * small_pages);
            r.bx = u16::from_le_bytes([small_pages, page]);
        }
        0x1B => {
            for entry in (bl..=255).take(r.cx.into()) {
                let [red, green, blue] = read_entry(pc, entry).map(u16::from);
                let grey = (30 * red + 59 * green + 11 * blue + 50) / 100;
                write_entry(pc, entry, [grey as u8; 3]);
            }
        }
        _ => {}
    }
}

fn write_entry(pc: &mut Pc, entry: u8, levels: [u8; 3]) {
    pc.outb(DAC_WRITE_ADDRESS, entry);
    levels.into_iter().for_each(|level| pc.outb(DAC_DATA, level));
}

fn read_entry(pc: &mut Pc, entry: u8) -> [u8; 3] {
    pc.outb(DAC_READ_ADDRESS, entry);
    std::array::from_fn(|_| pc.inb(DAC_DATA))
}
