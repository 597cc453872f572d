//! Graphics: addressing, shifting, colours, and changes in mid-frame.

use crate::*;

#[test]
fn frames_have_their_modes_own_size() {
    let sizes = [(1, 360, 400), (3, 720, 400), (4, 320, 200), (6, 640, 200), (0x0D, 320, 200)];
    let more = [(0x0E, 640, 200), (0x10, 640, 350), (0x11, 640, 480), (0x13, 320, 200)];
    for (mode, width, height) in sizes.into_iter().chain(more) {
        let frame = settled(&mut vga(mode));
        assert_eq!((frame.width, frame.height), (width, height), "mode {mode:x}");
    }
    let frame = settled(&mut machine(Adapter::Ega, 3));
    assert_eq!((frame.width, frame.height), (640, 350));
}

#[test]
fn cga_modes_keep_odd_lines_8_kb_up_and_two_bits_a_pixel() {
    for adapter in [Adapter::Ega, Adapter::Vga] {
        let mut pc = machine(adapter, 4);
        pc.write(0xB8000, &[0b00_01_10_11, 0b11_00_00_00]);
        pc.poke(0xBA000, 0b11_00_00_00);
        pc.poke(0xB8050, 0b01_00_00_00);
        let frame = settled(&mut pc);
        assert_eq!(row(&frame, 0)[..6], [BLACK, 0x55FFFF, 0xFF55FF, WHITE, WHITE, BLACK]);
        assert_eq!(column(&frame, 0)[..4], [BLACK, WHITE, 0x55FFFF, BLACK]);
    }
}

#[test]
fn word_and_doubleword_modes_skip_addresses() {
    for (mode, underline, second) in [(0xE3, 0, 1), (0xA3, 0, 2), (0xA3, 0x40, 4)] {
        let mut pc = vga(0x12);
        pc.poke(0xA0000 + second, 0x80);
        put(&mut pc, CRTC, 0x17, mode);
        put(&mut pc, CRTC, 0x14, underline);
        assert_eq!(row(&settled(&mut pc), 0).iter().position(|&dot| dot == WHITE), Some(8));
    }
}

#[test]
fn count_by_two_or_four_shows_each_address_that_often() {
    for (index, value, times) in [(0x17, 0xEB, 2), (0x14, 0x20, 4)] {
        let mut pc = vga(0x12);
        pc.poke(0xA0000, 0xFF);
        put(&mut pc, CRTC, index, value);
        let frame = settled(&mut pc);
        assert_eq!(row(&frame, 0).iter().filter(|&&dot| dot == WHITE).count(), 8 * times);
    }
}

#[test]
fn pel_and_byte_panning_add_up() {
    let mut pc = vga(0x12);
    pc.poke(0xA0003, 0x80);
    put(&mut pc, CRTC, 0x08, 0x40);
    put_attribute(&mut pc, 0x13, 3);
    assert_eq!(row(&settled(&mut pc), 0).iter().position(|&dot| dot == WHITE), Some(5));
}

#[test]
fn start_address_and_panning_wait_for_retrace() {
    let mut pc = vga(0x13);
    (0..200).for_each(|y| pc.poke(0xA0000 + 320 * y + 9, 15));
    settled(&mut pc);
    reach_line(&mut pc, 100);
    put(&mut pc, CRTC, 0x0D, 1);
    put_attribute(&mut pc, 0x33, 2);
    assert_eq!(column(&pc.next_frame(), 9), [WHITE; 200]);
    assert_eq!(column(&pc.next_frame(), 4), [WHITE; 200]);
}

#[test]
fn split_screen_restarts_at_address_zero_on_the_line_after() {
    let mut pc = vga(0x12);
    pc.poke(0xA0000, 0x80);
    for (index, value) in [(0x0C, 0x10), (0x18, 99), (0x07, 0x2E), (0x09, 0x00)] {
        put(&mut pc, CRTC, index, value);
    }
    assert_eq!(column(&settled(&mut pc), 0).iter().position(|&dot| dot == WHITE), Some(100));
}

#[test]
fn memory_dac_and_offset_changes_show_from_the_next_line() {
    let changes: [fn(&mut Pc); 3] = [
        |pc| pc.fill(0xA0000, 38_400, 0),
        |pc| pc.outb(0x3C6, 0),
        |pc| put(pc, SEQUENCER, 1, 0x21),
    ];
    for change in changes {
        let mut pc = vga(0x12);
        pc.fill(0xA0000, 38_400, 0xFF);
        reach_line(&mut pc, 122);
        change(&mut pc);
        assert_eq!(column(&pc.next_frame(), 639), [&[WHITE; 123][..], &[BLACK; 357]].concat());
    }
    let mut pc = vga(0x12);
    pc.poke(0xA0000 + 80 * 11, 0x80);
    reach_line(&mut pc, 10);
    put(&mut pc, CRTC, 0x13, 0);
    assert_eq!(column(&pc.next_frame(), 0), [&[BLACK; 11][..], &[WHITE; 469]].concat());
}

#[test]
fn half_dot_clock_in_mid_frame_doubles_the_pixels_below() {
    let mut pc = vga(0x12);
    pc.fill(0xA0000, 38_400, 0x80);
    reach_line(&mut pc, 400);
    put(&mut pc, SEQUENCER, 1, 0x09);
    let frame = pc.next_frame();
    assert_eq!(row(&frame, 400)[..3], [WHITE, BLACK, BLACK]);
    assert_eq!(row(&frame, 401)[..3], [WHITE, WHITE, BLACK]);
}

#[test]
fn screen_shows_the_overscan_colour_while_the_bus_has_the_palette() {
    let mut pc = vga(0x12);
    put_attribute(&mut pc, 0x11, 4);
    pc.outb(0x3C0, 0);
    assert!(settled(&mut pc).pixels.iter().all(|&pixel| pixel == RED));
}

#[test]
fn palette_cannot_be_written_while_the_picture_has_it() {
    let mut pc = vga(0x12);
    put_attribute(&mut pc, 0x20, 1);
    assert_eq!(settled(&mut pc).pixels[0], BLACK);
    put_attribute(&mut pc, 0x00, 1);
    assert_eq!(settled(&mut pc).pixels[0], BLUE);
}

#[test]
fn both_halves_of_a_256_colour_pixel_go_through_the_palette() {
    let mut pc = vga(0x13);
    pc.poke(0xA0000, 0x52);
    put_attribute(&mut pc, 5, 0);
    assert_eq!(settled(&mut pc).pixels[0], GREEN);
}

#[test]
fn ega_monitor_reads_its_wires_by_the_sync_polarity() {
    for (mode, six, sixteen) in [(0x0E, BROWN, 0x555555), (0x10, 0xAAAA00, 0x005500)] {
        let mut pc = machine(Adapter::Ega, mode);
        pc.poke(0xA0000, 0x80);
        put_attribute(&mut pc, 15, 0x06);
        put_attribute(&mut pc, 0, 0x10);
        assert_eq!(settled(&mut pc).pixels[..2], [six, sixteen]);
    }
}

#[test]
fn only_rows_whose_pixels_differ_are_marked_changed() {
    let mut pc = vga(0x13);
    unchain(&mut pc);
    pc.fill(0xA0000, 0x8000, 7);
    pc.poke(0xA4000 + 80 * 50, 1);
    settled(&mut pc);
    assert!(!pc.next_frame().changed.contains(&true));
    put(&mut pc, CRTC, 0x0C, 0x40);
    let frame = pc.next_frame();
    assert_eq!((0..200).filter(|&y| frame.changed[y]).collect::<Vec<_>>(), [50]);
    assert_eq!((frame.indices[320 * 50], frame.palette[1], row(&frame, 50)[0]), (1, BLUE, BLUE));
}
