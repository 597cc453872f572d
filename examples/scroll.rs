//! Smooth scrolling in Mode X above a split screen. Nothing is drawn after the first frame: the
//! start address and the pel panning do it all.

use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

pub(crate) static SCROLL: Program =
    Program::new("scroll", |_| Spec::new(Adapter::Vga, Bus::Isa), pan);

/// The picture in memory is twice as wide as the screen: 160 addresses of four pixels.
const PITCH: u32 = 160;
/// The split screen always shows address 0, so the panel comes first.
const PANEL_ROWS: u32 = 40;
const ROWS: u32 = 240;

/// A colour of the BIOS palette: a grey panel, or hills under a sky, which repeat every 320 pixels.
fn colour(x: u32, y: u32) -> u8 {
    let Some(y) = y.checked_sub(PANEL_ROWS) else {
        return if x % 40 < 2 { 18 } else { 28 - (y / 5) as u8 };
    };
    let ridge = |period: u32, top: u32| top + (x % period).abs_diff(period / 2) * 2 / 3;
    match y {
        _ if y > ridge(64, 150) => [2, 120][((x / 8 + y / 8) % 2) as usize],
        _ if y > ridge(160, 70) => 27 - (y / 20) as u8,
        _ => 55 - (y / 32) as u8,
    }
}

fn pan(pc: &mut Pc) -> Result<(), Failure> {
    pc.set_mode(0x13);
    pc.outw(0x3C4, 0x0604); // chain-4 off
    pc.outb(0x3C2, 0xE3); // 480 lines at 60 Hz
    let timing = [0x2C11, 0x0D06, 0x3E07, 0xEA10, 0xDF12, 0x0014, 0xE715, 0x0616, 0xE317];
    // An offset of 80 words, and a line compare of 399: 8Fh, with bit 8 set above and bit 9 clear.
    for register in timing.into_iter().chain([0x5013, 0x8F18, 0x0109]) {
        pc.outw(0x3D4, register);
    }
    attribute(pc, 0x10, 0x61); // no panning below the split
    for plane in 0..4 {
        pc.outw(0x3C4, 0x0100 << plane | 2);
        let bytes = (0..ROWS * PITCH).map(|at| colour(at % PITCH * 4 + plane, at / PITCH));
        pc.write(0xA0000, &bytes.collect::<Vec<u8>>());
    }
    for x in (0..320).cycle() {
        // The start address is latched as the retrace begins, and the panning as it ends.
        let [low, high, ..] = (PANEL_ROWS * PITCH + x / 4).to_le_bytes();
        pc.wait_port(0x3DA, 8, 0);
        pc.outw(0x3D4, u16::from_le_bytes([0x0C, high]));
        pc.outw(0x3D4, u16::from_le_bytes([0x0D, low]));
        pc.wait_port(0x3DA, 8, 8);
        attribute(pc, 0x13, (x % 4 * 2) as u8);
        if pc.peek_key().is_some() {
            break;
        }
    }
    Ok(())
}

fn attribute(pc: &mut Pc, index: u8, value: u8) {
    pc.inb(0x3DA); // the next write is an index
    pc.outb(0x3C0, 0x20 | index);
    pc.outb(0x3C0, value);
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&SCROLL)
}
