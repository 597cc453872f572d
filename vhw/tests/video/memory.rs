//! The way from the bus to the planes and back.

use crate::*;

fn planes(pc: &mut Pc, address: u32) -> [u8; 4] {
    put(pc, SEQUENCER, 4, 0x06);
    put(pc, GRAPHICS, 5, 0);
    put(pc, GRAPHICS, 6, 0x05);
    [0, 1, 2, 3].map(|plane| {
        put(pc, GRAPHICS, 4, plane);
        pc.peek(0xA0000 + address)
    })
}

/// Mode 12h, with the latches holding 0Fh, 33h, 55h and F0h.
fn latched() -> Rig {
    let mut pc = vga(0x12);
    for (plane, value) in [0x0F, 0x33, 0x55, 0xF0].into_iter().enumerate() {
        put(&mut pc, SEQUENCER, 2, 1 << plane);
        pc.poke(0xA0000, value);
    }
    put(&mut pc, SEQUENCER, 2, 0x0F);
    pc.peek(0xA0000);
    pc
}

#[test]
fn each_write_mode_combines_the_byte_with_the_latches() {
    let cases: [(&[_], _); 7] = [
        (&[(3, 0x04)], [0x6C; 4]),
        (&[(0, 0x01), (1, 0x03)], [0xFF, 0x00, 0xC6, 0xC6]),
        (&[(3, 0x18)], [0xC9, 0xF5, 0x93, 0x36]),
        (&[(8, 0xF0)], [0xCF, 0xC3, 0xC5, 0xC0]),
        (&[(5, 1), (3, 0x18)], [0x0F, 0x33, 0x55, 0xF0]),
        (&[(5, 2), (3, 0x08)], [0x00, 0x33, 0x55, 0x00]),
        (&[(5, 3), (0, 0x09), (8, 0x0F)], [0x0F, 0x31, 0x51, 0xF6]),
    ];
    for (registers, expected) in cases {
        let mut pc = latched();
        registers.iter().for_each(|&(index, value)| put(&mut pc, GRAPHICS, index, value));
        pc.poke(0xA0001, 0xC6);
        assert_eq!(planes(&mut pc, 1), expected, "{registers:x?}");
    }
}

#[test]
fn read_mode_1_finds_a_colour_on_the_planes_that_matter() {
    let mut pc = latched();
    put(&mut pc, GRAPHICS, 5, 0x08);
    put(&mut pc, GRAPHICS, 2, 0x07);
    assert_eq!(pc.peek(0xA0000), 0x01);
    put(&mut pc, GRAPHICS, 7, 0x06);
    assert_eq!(pc.peek(0xA0000), 0x11);
}

#[test]
fn chain_4_uses_every_fourth_address() {
    let mut pc = vga(0x13);
    pc.write(0xA0003, &[1, 2, 3, 4, 5, 6]);
    let seen = [0, 1, 4, 8].map(|address| planes(&mut pc, address));
    assert_eq!(seen, [[0, 0, 0, 1], [0; 4], [2, 3, 4, 5], [6, 0, 0, 0]]);
}

#[test]
fn odd_even_page_bit_chooses_the_odd_addresses() {
    let mut pc = vga(0x04);
    pc.write(0xB8002, &[1, 2]);
    pc.outb(0x3C2, 0x43);
    pc.write(0xB8002, &[3, 4]);
    assert_eq!([2, 3].map(|address| planes(&mut pc, address)), [[1, 2, 0, 0], [3, 4, 0, 0]]);
}

#[test]
fn nothing_answers_outside_the_window_or_with_ram_disabled() {
    let mut pc = vga(0x13);
    pc.poke(0xB0000, 1);
    assert_eq!((pc.peek(0xB0000), pc.peek(0xA0000)), (0xFF, 0));
    pc.outb(0x3C2, 0x61);
    assert_eq!(pc.peek(0xA0000), 0xFF);
}

#[test]
fn latch_copy_just_above_its_source_repeats_the_first_address() {
    let mut pc = latched();
    put(&mut pc, GRAPHICS, 5, 1);
    pc.copy(0xA0000, 0xA0001, 9);
    assert_eq!(planes(&mut pc, 9), [0x0F, 0x33, 0x55, 0xF0]);
}

#[test]
fn dac_entry_changes_only_with_its_third_level() {
    let mut pc = vga(0x13);
    pc.outb(0x3C8, 1);
    [0xFF, 0x01].into_iter().for_each(|level| pc.outb(0x3C9, level));
    pc.outb(0x3C8, 2);
    [0xFF, 0x01, 0x02].into_iter().for_each(|level| pc.outb(0x3C9, level));
    pc.outb(0x3C7, 1);
    assert_eq!([(); 6].map(|()| pc.inb(0x3C9)), [0, 0, 0x2A, 0x3F, 0x01, 0x02]);
}
