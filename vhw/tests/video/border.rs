//! Frames with every scan line and the border.

use crate::*;

fn full(mode: u8) -> Rig {
    let mut spec = Spec::new(Adapter::Vga, Bus::Instant);
    spec.full_raster = true;
    let mut pc = Rig::new(spec);
    pc.set_mode(mode);
    pc
}

#[test]
fn the_border_is_a_character_wide_and_has_the_overscan_colour() {
    let mut pc = full(0x13);
    put_attribute(&mut pc, 0x11, 1);
    pc.poke(0xA0000, 4);
    let frame = settled(&mut pc);
    assert_eq!((frame.width, frame.height), (4 + 320 + 4, 7 + 400 + 7));
    assert_eq!(row(&frame, 7)[3..6], [BLUE, RED, BLACK]);
    assert_eq!(column(&frame, 4)[6..10], [BLUE, RED, RED, BLACK]);
    assert_eq!(column(&frame, 4)[406..408], [BLACK, BLUE]);
}

#[test]
fn raster_bars_keep_every_scan_line_and_cross_the_border() {
    let mut pc = full(0x13);
    reach_line(&mut pc, 0);
    for line in 1..400 {
        pc.wait_port(STATUS, 1, 1);
        pc.outb(0x3C8, 0);
        [0, 0, line as u8 % 64].into_iter().for_each(|level| pc.outb(0x3C9, level));
        pc.wait_port(STATUS, 1, 0);
    }
    let frame = pc.next_frame();
    for x in [0, 100] {
        let levels: Vec<u32> = column(&frame, x)[7..407].iter().map(|colour| colour >> 2).collect();
        assert_eq!(levels, Vec::from_iter((0..400).map(|line| line % 64)));
    }
}
