//! Function 4Fh: the VESA BIOS Extension, version 2.0, over the card's extension registers.
//!
//! It has no protected-mode interface, power management or monitor identification.

use super::card::*;
use super::modes::{self, KEEP_MEMORY, Mode, Model, VESA_MODES};
use super::{mode_set, palette, rom, state};
use crate::bios::data::{MODE, VIDEO_CONTROL};
use crate::bios::registers::{CpuRegisters, Halves, Missing, Served, bytes_of};
use crate::machine::Pc;
use crate::video::extension::{self, BANK_PORT, BANKS, Depth, LINEAR_BUFFER};

const VERSION: u16 = 0x0200;
const SUCCEEDED: u16 = 0x004F;
const FAILED: u16 = 0x014F;
/// In a mode number: leave video memory as it is.
const VESA_KEEP_MEMORY: u16 = 0x8000;
const VESA_LINEAR: u16 = 0x4000;
const VESA_FLAGS: u16 = VESA_KEEP_MEMORY | VESA_LINEAR;
const VERTICAL_RETRACE: u8 = 0x08;

const MEMORY_SIZE: u32 = BANKS as u32 * 0x10000;
const LARGEST_OFFSET: u32 = 0x7FF;

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let done = match r.ax.low() {
        0x00 => {
            describe_card(pc, r);
            Some(())
        }
        0x01 => find(pc, r.cx & !VESA_FLAGS)
            .filter(|_| r.cx & !VESA_FLAGS >= 0x100)
            .map(|mode| pc.write(r.in_es(r.di), &describe_mode(&mode))),
        0x02 => set_mode(pc, r.bx),
        0x03 => {
            let number = pc.peek(MODE);
            let vesa = VESA_MODES.iter().find(|mode| mode.number == number);
            let kept = u16::from(pc.peek(VIDEO_CONTROL) & KEEP_MEMORY) << 8;
            let linear = if pc.bios.linear { VESA_LINEAR } else { 0 };
            r.bx = vesa.map_or(number.into(), |mode| mode.vesa) | kept | linear;
            Some(())
        }
        0x04 => state::call(pc, r.dx.low(), r),
        0x05 => window(pc, r),
        0x06 => Picture::current(pc).and_then(|picture| picture.line_length(pc, r)),
        0x07 => Picture::current(pc).and_then(|picture| picture.display_start(pc, r)),
        // The DAC has six bits, whatever is asked for.
        0x08 => (r.bx.low() <= 1).then(|| r.bx.set_high(6)),
        0x09 => palette_data(pc, r),
        _ => return Err(Missing::Subfunction),
    };
    r.ax = if done.is_some() { SUCCEEDED } else { FAILED };
    Ok(())
}

fn find(pc: &mut Pc, wanted: u16) -> Option<Mode> {
    let vesa = VESA_MODES.iter().find(|mode| mode.vesa == wanted).map(|mode| mode.number);
    modes::find(pc, vesa.or(u8::try_from(wanted).ok())?)
}

fn set_mode(pc: &mut Pc, request: u16) -> Option<()> {
    let linear = request & VESA_LINEAR != 0;
    let mode =
        find(pc, request & !VESA_FLAGS).filter(|mode| !linear || mode.model == Model::Banked)?;
    mode_set::set(pc, &mode, request & VESA_KEEP_MEMORY != 0);
    pc.bios.linear = linear;
    Some(())
}

/// A caller that has put "VBE2" in its buffer gets 512 bytes, with the name in the second half.
fn describe_card(pc: &mut Pc, r: &CpuRegisters) {
    let (buffer, mut signature) = (r.in_es(r.di), [0; 4]);
    pc.read(buffer, &mut signature);
    let long = signature == *b"VBE2";
    let name = if long { [r.di.wrapping_add(256), r.es] } else { rom::VESA_NAME };
    let mut words =
        [&[VERSION][..], &name, &[0, 0], &rom::VESA_MODE_LIST, &[BANKS.into()]].concat();
    pc.fill(buffer, if long { 512 } else { 256 }, 0);
    if long {
        // The software's revision, and the vendor, the product and its revision.
        words.extend([&[0x0100][..], &name, &name, &name].concat());
        pc.write(buffer + 256, rom::NAME);
    }
    pc.write(buffer, &[b"VESA", &bytes_of(&words)[..]].concat());
}

fn describe_mode(mode: &Mode) -> Vec<u8> {
    /// Supported, described in full, with the teletype, in colour, and graphics.
    const ATTRIBUTES: u16 = 0x1F;
    const HAS_LINEAR_BUFFER: u16 = 0x80;
    /// Window A moves, and can be read and written. There is no window B.
    const WINDOWS: u16 = 0x0007;
    let (packed, width) = (mode.model == Model::Banked, 8 * u16::from(mode.columns));
    let pitch = if packed { u32::from(mode.columns) * mode.bits() } else { mode.columns.into() };
    let page = (pitch * u32::from(mode.height)).next_multiple_of(0x10000);
    // The memory model, and the size and place of red, green, blue and what is left.
    let (model, fields) = match mode.extended.depth() {
        None => (if packed { 4 } else { 3 }, [0; 8]),
        Some(Depth::Bits15) => (6, [5, 10, 5, 5, 5, 0, 1, 15]),
        Some(Depth::Bits16) => (6, [5, 11, 6, 5, 5, 0, 0, 0]),
        Some(Depth::Bits24) => (6, [8, 16, 8, 8, 8, 0, 0, 0]),
        Some(Depth::Bits32) => (6, [8, 16, 8, 8, 8, 0, 8, 24]),
    };
    let bits = mode.extended.depth().map_or(mode.bits() as u8, |depth| depth as u8);
    let (attributes, planes, pages, linear) = match packed {
        true => (ATTRIBUTES | HAS_LINEAR_BUFFER, 1, MEMORY_SIZE / page, LINEAR_BUFFER.start),
        false => (ATTRIBUTES, 4, 1, 0),
    };
    let mut block = bytes_of(&[attributes, WINDOWS, 64, 64, (GRAPHICS_MEMORY / 16) as u16, 0]);
    block.extend(bytes_of(&rom::WINDOW_FUNCTION));
    block.extend(bytes_of(&[pitch as u16, width, mode.height]));
    block.extend([8, mode.character_height, planes, bits, 1, model, 0, pages as u8 - 1, 1]);
    block.extend(fields.into_iter().chain([0]).chain(linear.to_le_bytes()));
    block.resize(256, 0);
    block
}

/// An entry of the table is blue, green, red and a spare byte.
fn palette_data(pc: &mut Pc, r: &CpuRegisters) -> Option<()> {
    let entries = (r.dx..=255).map(|entry| entry as u8).take(r.cx.into());
    let table = entries.zip((r.in_es(r.di)..).step_by(4));
    match r.bx.low() {
        _ if u32::from(r.dx) + u32::from(r.cx) > 256 => return None,
        0x00 | 0x80 => {
            if r.bx.low() == 0x80 {
                await_retrace(pc, VERTICAL_RETRACE);
            }
            for (entry, address) in table {
                let levels = [2, 1, 0].map(|at| pc.peek(address + at));
                palette::write_entry(pc, entry, levels);
            }
        }
        0x01 => {
            for (entry, address) in table {
                let [red, green, blue] = palette::read_entry(pc, entry);
                pc.write(address, &[blue, green, red, 0]);
            }
        }
        _ => return None,
    }
    Some(())
}

/// Sets or gets the bank of window A, the only one.
fn window(pc: &mut Pc, r: &mut CpuRegisters) -> Option<()> {
    match r.bx {
        0x0000 => pc.outb(BANK_PORT, u8::try_from(r.dx).ok().filter(|&bank| bank < BANKS)?),
        0x0100 => r.dx = pc.inb(BANK_PORT).into(),
        _ => return None,
    }
    Some(())
}

/// The measures of a VESA mode, in bytes and lines.
struct Picture {
    pixel: u32,
    width: u32,
    pitch: u32,
    lines: u32,
}

impl Picture {
    fn current(pc: &mut Pc) -> Option<Picture> {
        let mode = modes::current(pc).filter(|mode| mode.model == Model::Banked)?;
        Some(Picture {
            pixel: mode.bits() / 8,
            width: u32::from(mode.columns) * mode.bits(),
            pitch: line_length(pc),
            lines: mode.height.into(),
        })
    }

    fn line_length(&self, pc: &mut Pc, r: &mut CpuRegisters) -> Option<()> {
        let longest = (MEMORY_SIZE / self.lines / OFFSET_UNIT).min(LARGEST_OFFSET) * OFFSET_UNIT;
        let mut set = |bytes: u32| {
            let offset = bytes.div_ceil(OFFSET_UNIT);
            (self.width..=longest).contains(&bytes).then(|| {
                put(pc, crtc(pc), OFFSET, offset as u8);
                put(pc, crtc(pc), extension::OFFSET, (offset >> 8) as u8);
                offset * OFFSET_UNIT
            })
        };
        let pitch = match r.bx.low() {
            0 => set(u32::from(r.cx) * self.pixel)?,
            1 => self.pitch,
            2 => set(r.cx.into())?,
            3 => longest,
            _ => return None,
        };
        (r.bx, r.cx) = (pitch as u16, (pitch / self.pixel) as u16);
        r.dx = u16::try_from(MEMORY_SIZE / pitch).unwrap_or(u16::MAX);
        Some(())
    }

    /// The start address counts four bytes, and pel panning counts the halves of those left over.
    fn display_start(&self, pc: &mut Pc, r: &mut CpuRegisters) -> Option<()> {
        const REGISTERS: [u8; 3] = [START_ADDRESS + 1, START_ADDRESS, extension::START_ADDRESS];
        let waits = match r.bx.low() {
            0x00 => false,
            0x80 => true,
            0x01 => {
                let [low, middle, high] = REGISTERS.map(|index| get(pc, crtc(pc), index));
                let panned = u32::from(get_attribute(pc, PEL_PANNING) & 7) / 2;
                let start = u32::from_le_bytes([low, middle, high, 0]) * 4 + panned;
                (r.cx, r.dx) =
                    ((start % self.pitch / self.pixel) as u16, (start / self.pitch) as u16);
                return Some(());
            }
            _ => return None,
        };
        let start = u32::from(r.dx) * self.pitch + u32::from(r.cx) * self.pixel;
        if start + (self.lines - 1) * self.pitch + self.width > MEMORY_SIZE {
            return None;
        }
        if waits {
            await_retrace(pc, 0);
        }
        for (index, value) in REGISTERS.into_iter().zip((start / 4).to_le_bytes()) {
            put(pc, crtc(pc), index, value);
        }
        put_attribute(pc, PEL_PANNING, (start % 4 * 2) as u8);
        if waits {
            await_retrace(pc, VERTICAL_RETRACE);
        }
        Some(())
    }
}

/// Gives up if the program has left the card without a retrace.
fn await_retrace(pc: &mut Pc, level: u8) {
    pc.poll_port(input_status_1(pc), VERTICAL_RETRACE, level, crate::SECOND / 10);
}
