//! INT 15h: waits, the joysticks, extended memory and the A20 gate.

use super::registers::{CpuRegisters, FarPointer, Halves, Missing, Served};
use super::time;
use crate::clock::{MICROSECOND, MILLISECOND, Nanos};
use crate::machine::{EXTENDED, Pc};

/// An AT.
pub(super) const MODEL: u8 = 0xFC;
pub(super) const CONFIGURATION: FarPointer = [0xE6F5, 0xF000];
/// Its length, the model, submodel and revision, and that there are a second 8259 and a clock.
pub(super) const CONFIGURATION_TABLE: [u8; 10] = [8, 0, MODEL, 1, 0, 0x60, 0, 0, 0, 0];

const SYSTEM_CONTROL_A: u16 = 0x92;
const A20: u8 = 0x02;
const GAME_PORT: u16 = 0x201;
/// One count of a stick's position: eight clocks of the timer.
const STICK_COUNT: Nanos = 6705;

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let extended = (EXTENDED.len() / 1024) as u16;
    let function = r.ax.high();
    r.carry = false;
    match (function, r.ax.low()) {
        (0x24, gate @ (0 | 1)) => pc.outb(SYSTEM_CONTROL_A, gate * A20),
        (0x24, 2) => r.ax.set_low(pc.inb(SYSTEM_CONTROL_A) / A20),
        // Both the 8042 and port 92h work it.
        (0x24, 3) => r.bx = 3,
        // These are there for programs to hook. The first says that a scan code is to be used.
        (0x4F, _) => r.carry = true,
        (0x80..=0x82 | 0x85 | 0x90 | 0x91, _) => {}
        (0x83, _) => time::event_wait(pc, r),
        (0x84, _) if r.dx == 0 => r.ax = (pc.inb(GAME_PORT) & 0xF0).into(),
        (0x84, _) => [r.ax, r.bx, r.cx, r.dx] = [0, 1, 2, 3].map(|axis| time_axis(pc, axis)),
        (0x86, _) => pc.delay((u64::from(r.cx) << 16 | u64::from(r.dx)) * MICROSECOND),
        (0x87, _) => move_block(pc, r.in_es(r.si), r.cx),
        (0x88, _) => r.ax = extended,
        (0xC0, _) => [r.bx, r.es] = CONFIGURATION,
        (0xE8, 1) => [r.ax, r.bx, r.cx, r.dx] = [extended, 0, extended, 0],
        (0x24 | 0xE8, _) => return Err(Missing::Subfunction),
        _ => return Err(Missing::Function),
    }
    if !matches!(function, 0x4F | 0x84 | 0x88 | 0xE8) {
        r.ax.set_high(0);
    }
    Ok(())
}

/// Gives 0 if nothing is plugged in.
fn time_axis(pc: &mut Pc, axis: u8) -> u16 {
    let settles = |pc: &mut Pc| pc.poll_port(GAME_PORT, 1 << axis, 0, 2 * MILLISECOND);
    pc.without_interrupts(|pc| {
        settles(pc);
        pc.outb(GAME_PORT, 0);
        let fired = pc.now();
        if settles(pc) { ((pc.now() - fired) / STICK_COUNT) as u16 } else { 0 }
    })
}

/// Copies words between the bases of the third and fourth descriptors of a table.
fn move_block(pc: &mut Pc, table: u32, words: u16) {
    let [from, to] = [0x10, 0x18].map(|entry| {
        let mut descriptor = [0; 8];
        pc.read(table + entry, &mut descriptor);
        u32::from_le_bytes([2, 3, 4, 7].map(|at| descriptor[at]))
    });
    pc.without_interrupts(|pc| {
        let gate = pc.inb(SYSTEM_CONTROL_A);
        pc.outb(SYSTEM_CONTROL_A, A20);
        pc.copy(from, to, 2 * u32::from(words));
        pc.outb(SYSTEM_CONTROL_A, gate);
    });
}
