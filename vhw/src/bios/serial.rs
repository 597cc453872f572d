//! INT 14h: the serial ports, by polling.

use super::data::{COM_PORTS, TIMEOUTS};
use super::registers::{CpuRegisters, Halves, Missing, Served};
use crate::clock::{Nanos, SECOND};
use crate::machine::Pc;

const IER: u16 = 1;
const LCR: u16 = 3;
const MCR: u16 = 4;
const LSR: u16 = 5;
const MSR: u16 = 6;

const DLAB: u8 = 0x80;
const DTR: u8 = 0x01;
const RTS: u8 = 0x02;
const CTS: u8 = 0x10;
const DSR: u8 = 0x20;
const DATA_READY: u8 = 0x01;
const ERRORS: u8 = 0x1E;
const THRE: u8 = 0x20;
const TIMED_OUT: u8 = 0x80;

/// For 110 to 9600 baud.
const DIVISORS: [u16; 8] = [1047, 768, 384, 192, 96, 48, 24, 12];

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let (number, [al, function]) = (u32::from(r.dx), r.ax.to_le_bytes());
    let base = if number < 4 { pc.word_variable(COM_PORTS + 2 * number) } else { 0 };
    if function > 3 {
        return Err(Missing::Function);
    } else if !(1..0xFFF8).contains(&base) {
        r.ax.set_high(TIMED_OUT);
        return Ok(());
    }
    let patience = Nanos::from(*pc.variable(TIMEOUTS + 4 + number)) * SECOND;
    let comes = |pc: &mut Pc, register, bits| pc.poll_port(base + register, bits, bits, patience);
    match function {
        0x01 => {
            pc.outb(base + MCR, DTR | RTS);
            let ready = comes(pc, MSR, DSR | CTS) && comes(pc, LSR, THRE);
            r.ax.set_high(pc.inb(base + LSR) & !TIMED_OUT | if ready { 0 } else { TIMED_OUT });
            if ready {
                pc.outb(base, al);
            }
        }
        0x02 => {
            pc.outb(base + MCR, DTR);
            r.ax.set_high(TIMED_OUT);
            let deadline = pc.now() + patience;
            // The errors must be taken from the read that finds the byte, as it clears them.
            while comes(pc, MSR, DSR) && pc.now() < deadline && !pc.is_stopping() {
                let status = pc.inb(base + LSR);
                if status & DATA_READY != 0 {
                    r.ax = u16::from_le_bytes([pc.inb(base), status & ERRORS]);
                    break;
                }
            }
        }
        _ => {
            if function == 0 {
                pc.outb(base + LCR, DLAB);
                pc.outw(base, DIVISORS[usize::from(al >> 5)]);
                pc.outb(base + LCR, al & 0x1F);
                pc.outb(base + IER, 0);
            }
            r.ax = u16::from_be_bytes([pc.inb(base + LSR), pc.inb(base + MSR)]);
        }
    }
    Ok(())
}
