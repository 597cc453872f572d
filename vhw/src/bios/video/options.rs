//! Function 12h, the alternate select: what the card is, and choices that later mode sets follow.

use super::card::*;
use super::modes::{Control, Options};
use crate::bios::data::{EGA_SWITCHES, VGA_OPTIONS, VIDEO_CONTROL};
use crate::bios::registers::{CpuRegisters, Halves, Missing, Served};
use crate::machine::Pc;
use crate::spec::Adapter;

const SCREEN_OFF: u8 = 0x20;
const ENABLE_RAM: u8 = 0x02;

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let mut options = Options::from_bits_retain(pc.peek(VGA_OPTIONS));
    let mut control = Control::from_bits_retain(pc.peek(VIDEO_CONTROL));
    let off = r.ax.low() != 0;
    match r.bx.low() {
        0x10 => {
            let memory = (control & Control::MEMORY_256_KB).bits() >> 5;
            let switches = pc.peek(EGA_SWITCHES);
            r.bx = u16::from_le_bytes([memory, control.contains(Control::MONOCHROME).into()]);
            r.cx = u16::from(switches & 0x0F);
            return Ok(());
        }
        // The other Print Screen routine.
        0x20 => return Ok(()),
        _ if pc.adapter() == Adapter::Ega => return Err(Missing::InBl),
        0x30 => {
            options.set(Options::LINES_200, r.ax.low() == 0);
            options.set(Options::LINES_400, r.ax.low() >= 2);
        }
        0x31 => options.set(Options::KEEP_PALETTE, off),
        0x32 => {
            let others = pc.inb(MISC_OUTPUT_READ) & !ENABLE_RAM;
            pc.outb(MISC_OUTPUT, others | if off { 0 } else { ENABLE_RAM });
        }
        0x33 => options.set(Options::GREY, !off),
        0x34 => control.set(Control::LITERAL_CURSOR, off),
        0x36 => update(pc, SEQUENCER, CLOCKING_MODE, SCREEN_OFF, if off { SCREEN_OFF } else { 0 }),
        _ => return Err(Missing::InBl),
    }
    pc.poke(VGA_OPTIONS, options.bits());
    pc.poke(VIDEO_CONTROL, control.bits());
    r.ax.set_low(0x12);
    Ok(())
}
