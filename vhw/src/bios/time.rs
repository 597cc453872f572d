//! The tick count on IRQ 0, the clock on IRQ 8, and INT 1Ah.

use super::data::*;
use super::registers::{CpuRegisters, Halves, Missing, Served, bytes_of, physical};
use crate::machine::Pc;
use crate::rtc::{self, Control, DAY, HOURS, MINUTES, MONTH, SECONDS, WEEKDAY, YEAR, to_bcd};

const TICKS_A_DAY: u32 = 0x18_00B0;
const SECONDS_A_DAY: u64 = 86_400;
const CENTURY: u8 = 0x32;
const CLOCK_IRQ: u8 = 8;
/// The microseconds between periodic interrupts.
const PERIOD: u32 = 976;
/// In the program's flag: the wait is over.
const POSTED: u8 = 0x80;

impl Pc {
    /// The BIOS tick count, which IRQ 0 advances: 18.2 a second since midnight, unless the
    /// program has changed the timer's rate or taken its interrupt.
    pub fn ticks(&mut self) -> u32 {
        let mut bytes = [0; 4];
        self.without_interrupts(|pc| pc.read(TICKS, &mut bytes));
        u32::from_le_bytes(bytes)
    }
}

pub(super) fn set_up(pc: &mut Pc) {
    let (seconds, date) = (pc.dos.boot.date, pc.date());
    let ticks = seconds % SECONDS_A_DAY * u64::from(TICKS_A_DAY) / SECONDS_A_DAY;
    pc.set_variables(TICKS, &(ticks as u32).to_le_bytes());
    for (index, value) in [
        (SECONDS, date.second),
        (MINUTES, date.minute),
        (HOURS, date.hour),
        // Sunday is 1, and 1970 began on a Thursday.
        (WEEKDAY, ((seconds / SECONDS_A_DAY + 4) % 7 + 1) as u8),
        (DAY, date.day),
        (MONTH, date.month),
        (YEAR, (date.year % 100) as u8),
        (CENTURY, (date.year / 100) as u8),
    ] {
        pc.rtc.preset(index, &[to_bcd(value)]);
    }
}

pub(super) fn count_tick(pc: &mut Pc) {
    let mut ticks = pc.ticks().wrapping_add(1);
    if ticks == TICKS_A_DAY {
        ticks = 0;
        pc.poke(MIDNIGHT_PASSED, 1);
    }
    pc.write(TICKS, &ticks.to_le_bytes());
}

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let ([cl, ch], [dl, dh]) = (r.cx.to_le_bytes(), r.dx.to_le_bytes());
    let pair = |pc: &mut Pc, high, low| u16::from_be_bytes([get(pc, high), get(pc, low)]);
    r.carry = false;
    match r.ax.high() {
        0x00 => {
            let ticks = pc.ticks();
            r.cx = (ticks >> 16) as u16;
            r.dx = ticks as u16;
            r.ax.set_low(std::mem::take(pc.variable(MIDNIGHT_PASSED)));
        }
        0x01 => pc.set_variables(TICKS, &[dl, dh, cl, ch, 0]),
        0x02 => pc.without_interrupts(|pc| {
            await_update(pc);
            r.cx = pair(pc, HOURS, MINUTES);
            r.dx = u16::from_be_bytes([get(pc, SECONDS), 0]);
        }),
        0x03 => put_all(pc, &[(SECONDS, dh), (MINUTES, cl), (HOURS, ch)]),
        0x04 => pc.without_interrupts(|pc| {
            await_update(pc);
            r.cx = pair(pc, CENTURY, YEAR);
            r.dx = pair(pc, MONTH, DAY);
        }),
        0x05 => put_all(pc, &[(DAY, dl), (MONTH, dh), (YEAR, cl), (CENTURY, ch)]),
        0x06 if get(pc, rtc::REGISTER_B) & Control::ALARM.bits() != 0 => r.carry = true,
        0x06 => {
            put_all(pc, &[(SECONDS + 1, dh), (MINUTES + 1, cl), (HOURS + 1, ch)]);
            enable(pc, Control::ALARM, true);
        }
        0x07 => enable(pc, Control::ALARM, false),
        _ => return Err(Missing::Function),
    }
    Ok(())
}

/// INT 15h, function 83h: sets bit 7 of a byte after some microseconds, or cancels that.
pub(super) fn event_wait(pc: &mut Pc, r: &mut CpuRegisters) {
    let starts = r.ax.low() == 0;
    r.carry = starts && *pc.variable(WAITING) != 0;
    if !r.carry {
        pc.set_variables(WAIT_FLAG_POINTER, &bytes_of(&[r.bx, r.es, r.dx, r.cx]));
        *pc.variable(WAITING) = starts.into();
        enable(pc, Control::PERIODIC, starts);
    }
}

pub(super) fn serve_clock(pc: &mut Pc) {
    if get(pc, rtc::REGISTER_C) & Control::PERIODIC.bits() == 0 || *pc.variable(WAITING) == 0 {
        return;
    }
    let [low, high] = pc.pointer(WAIT_COUNT).map(u32::from);
    if let Some(left) = (high << 16 | low).checked_sub(PERIOD) {
        return pc.set_variables(WAIT_COUNT, &left.to_le_bytes());
    }
    *pc.variable(WAITING) = 0;
    enable(pc, Control::PERIODIC, false);
    let flag = physical(pc.pointer(WAIT_FLAG_POINTER));
    let posted = pc.peek(flag) | POSTED;
    pc.poke(flag, posted);
}

/// Waits until the time will hold still for long enough to be read.
fn await_update(pc: &mut Pc) {
    pc.outb(rtc::INDEX_PORT, rtc::REGISTER_A);
    pc.wait_port(rtc::DATA_PORT, rtc::UPDATE_IN_PROGRESS, 0);
}

fn get(pc: &mut Pc, index: u8) -> u8 {
    pc.without_interrupts(|pc| {
        pc.outb(rtc::INDEX_PORT, index);
        pc.inb(rtc::DATA_PORT)
    })
}

fn put_all(pc: &mut Pc, values: &[(u8, u8)]) {
    for &(index, value) in values {
        pc.outw(rtc::INDEX_PORT, u16::from_le_bytes([index, value]));
    }
}

fn enable(pc: &mut Pc, interrupt: Control, on: bool) {
    let mut control = Control::from_bits_retain(get(pc, rtc::REGISTER_B));
    control.set(interrupt, on);
    if on {
        // The flag may have been set long ago.
        get(pc, rtc::REGISTER_C);
        pc.set_masked(CLOCK_IRQ, false);
    }
    put_all(pc, &[(rtc::REGISTER_B, control.bits())]);
}
