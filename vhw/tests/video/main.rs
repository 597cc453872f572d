//! The video card and its BIOS, as a program sees them. Expected values follow from IBM's manuals.

mod bios;
mod border;
mod memory;
mod origins;
mod picture;
mod pointers;
mod text;
mod timing;

use vhw::host::{Raster, Rig};
use vhw::{Adapter, Bus, CpuRegisters, Pc, Registers, Spec};

const SEQUENCER: u16 = 0x3C4;
const GRAPHICS: u16 = 0x3CE;
const CRTC: u16 = 0x3D4;
const STATUS: u16 = 0x3DA;

/// Free memory, for calls that take a pointer.
const BUFFER: u32 = 0x40000;

const BLACK: u32 = 0x000000;
const BLUE: u32 = 0x0000AA;
const GREEN: u32 = 0x00AA00;
const RED: u32 = 0xAA0000;
const BROWN: u32 = 0xAA5500;
const GREY: u32 = 0xAAAAAA;
const WHITE: u32 = 0xFFFFFF;

fn machine(adapter: Adapter, mode: u8) -> Rig {
    let mut pc = Rig::new(Spec::new(adapter, Bus::Instant));
    pc.set_mode(mode);
    pc
}

fn vga(mode: u8) -> Rig {
    machine(Adapter::Vga, mode)
}

fn vesa(mode: u16) -> Rig {
    let mut pc = machine(Adapter::Svga, 3);
    assert_eq!(int10(&mut pc, [0x4F02, mode, 0, 0])[0], 0x004F);
    pc
}

fn bytes(pc: &mut Pc, address: u32, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    pc.read(address, &mut bytes);
    bytes
}

fn int10(pc: &mut Pc, [ax, bx, cx, dx]: [u16; 4]) -> [u16; 4] {
    let Registers { ax, bx, cx, dx } = pc.int10(Registers { ax, bx, cx, dx });
    [ax, bx, cx, dx]
}

fn put(pc: &mut Pc, unit: u16, index: u8, value: u8) {
    pc.outw(unit, u16::from_le_bytes([index, value]));
}

fn get(pc: &mut Pc, unit: u16, index: u8) -> u8 {
    pc.outb(unit, index);
    pc.inb(unit + 1)
}

fn put_attribute(pc: &mut Pc, index: u8, value: u8) {
    pc.inb(STATUS);
    [index, value, 0x20].into_iter().for_each(|byte| pc.outb(0x3C0, byte));
    pc.inb(STATUS);
}

/// Turns mode 13h into four planes of bytes.
fn unchain(pc: &mut Pc) {
    put(pc, SEQUENCER, 4, 0x06);
    put(pc, CRTC, 0x14, 0x00);
    put(pc, CRTC, 0x17, 0xE3);
}

/// A frame that began after a retrace that began after now.
fn settled(pc: &mut Rig) -> Raster {
    pc.next_frame();
    pc.next_frame()
}

fn row(raster: &Raster, y: usize) -> &[u32] {
    &raster.pixels[y * raster.width..][..raster.width]
}

fn column(raster: &Raster, x: usize) -> Vec<u32> {
    (0..raster.height).map(|y| row(raster, y)[x]).collect()
}

/// Waits until the beam has begun a scan line of the next frame.
fn reach_line(pc: &mut Pc, line: usize) {
    pc.wait_port(STATUS, 8, 0);
    pc.wait_port(STATUS, 8, 8);
    for _ in 0..=line {
        pc.wait_port(STATUS, 1, 1);
        pc.wait_port(STATUS, 1, 0);
    }
}
