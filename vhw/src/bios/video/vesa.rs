//! Function 4Fh: the VESA BIOS Extension, over the card's extension registers.

use super::card::*;
use super::modes::{self, Model, VESA_MODES};
use super::{CONTROL, KEEP_MEMORY, MODE, Registers, current_mode, mode_set};
use crate::machine::Pc;
use crate::video::extension::{self, BANK_PORT, BANKS, ExtendedMode};

const SUCCEEDED: u16 = 0x004F;
const FAILED: u16 = 0x014F;
/// In a mode number: leave video memory as it is.
const VESA_KEEP_MEMORY: u16 = 0x8000;
const VERTICAL_RETRACE: u8 = 0x08;

const MEMORY_SIZE: u32 = BANKS as u32 * 0x10000;
/// The bytes of a line that one count of the offset register stands for.
const OFFSET_UNIT: u32 = 8;
const LARGEST_OFFSET: u32 = 0x7FF;

pub(super) fn call(pc: &mut Pc, r: &mut Registers) {
    let done = match r.ax.to_le_bytes()[0] {
        0x02 => set_mode(pc, r.bx),
        0x03 => {
            let number = pc.peek(MODE);
            let vesa = VESA_MODES.iter().find(|mode| mode.1 == number);
            let kept = u16::from(pc.peek(CONTROL) & KEEP_MEMORY) << 8;
            r.bx = vesa.map_or(number.into(), |mode| mode.0) | kept;
            Some(())
        }
        0x05 => window(pc, r),
        0x06 => Picture::current(pc).and_then(|picture| picture.line_length(pc, r)),
        0x07 => Picture::current(pc).and_then(|picture| picture.display_start(pc, r)),
        _ => return,
    };
    r.ax = if done.is_some() { SUCCEEDED } else { FAILED };
}

fn set_mode(pc: &mut Pc, request: u16) -> Option<()> {
    let wanted = request & !VESA_KEEP_MEMORY;
    let vesa = VESA_MODES.iter().find(|mode| mode.0 == wanted).map(|mode| mode.1);
    let mode = modes::find(vesa.or(u8::try_from(wanted).ok())?, pc.adapter())?;
    mode_set::set(pc, &mode, request & VESA_KEEP_MEMORY != 0);
    Some(())
}

/// Sets or gets the bank of window A, the only one.
fn window(pc: &mut Pc, r: &mut Registers) -> Option<()> {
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
        let mode = current_mode(pc).filter(|mode| mode.model == Model::Banked)?;
        let pixel = if mode.extended.contains(ExtendedMode::HI_COLOUR) { 2 } else { 1 };
        let offset =
            u16::from_le_bytes([OFFSET, extension::OFFSET].map(|index| get(pc, CRTC, index)));
        Some(Picture {
            pixel,
            width: u32::from(mode.columns) * 8 * pixel,
            pitch: u32::from(offset).max(1) * OFFSET_UNIT,
            lines: u32::from(mode.rows) * u32::from(mode.character_height),
        })
    }

    fn line_length(&self, pc: &mut Pc, r: &mut Registers) -> Option<()> {
        let longest = (MEMORY_SIZE / self.lines / OFFSET_UNIT).min(LARGEST_OFFSET) * OFFSET_UNIT;
        let mut set = |bytes: u32| {
            let offset = bytes.div_ceil(OFFSET_UNIT);
            (self.width..=longest).contains(&bytes).then(|| {
                put(pc, CRTC, OFFSET, offset as u8);
                put(pc, CRTC, extension::OFFSET, (offset >> 8) as u8);
                offset * OFFSET_UNIT
            })
        };
        let pitch = match r.bx.to_le_bytes()[0] {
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
    fn display_start(&self, pc: &mut Pc, r: &mut Registers) -> Option<()> {
        const REGISTERS: [u8; 3] = [START_ADDRESS + 1, START_ADDRESS, extension::START_ADDRESS];
        let waits = match r.bx.to_le_bytes()[0] {
            0x00 => false,
            0x80 => true,
            0x01 => {
                let [low, middle, high] = REGISTERS.map(|index| get(pc, CRTC, index));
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
            put(pc, CRTC, index, value);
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
    pc.poll_port(INPUT_STATUS_1, VERTICAL_RETRACE, level, crate::SECOND / 10);
}
