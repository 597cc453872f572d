//! The character generator.

use crate::*;
use vhw::RomFont;

fn without_cursor() -> Rig {
    let mut pc = vga(3);
    int10(&mut pc, [0x0100, 0, 0x2000, 0]);
    pc
}

/// How many of 32 frames show a colour at a pixel, and how often that changes.
fn blinks(pc: &mut Rig, x: usize, y: usize, colour: u32) -> (usize, usize) {
    settled(pc);
    let lit: Vec<bool> = (0..33).map(|_| row(&pc.next_frame(), y)[x] == colour).collect();
    (
        lit[..32].iter().filter(|&&lit| lit).count(),
        lit.windows(2).filter(|two| two[0] != two[1]).count(),
    )
}

#[test]
fn a_character_is_its_glyph_in_its_attributes_colours() {
    let mut pc = without_cursor();
    pc.write(0xB8000, &[b'A', 0x1F]);
    let frame = settled(&mut pc);
    for (y, dots) in RomFont::Rows16.glyph(b'A').iter().enumerate() {
        let expected = (0..9).map(|x| if u16::from(*dots) << x & 0x80 != 0 { WHITE } else { BLUE });
        assert_eq!(row(&frame, y)[..9], expected.collect::<Vec<_>>());
    }
}

#[test]
fn only_line_drawing_characters_fill_the_ninth_dot() {
    let mut pc = without_cursor();
    pc.write(0xB8000, &[0xDB, 0x07, 0xB2, 0x07]);
    let frame = settled(&mut pc);
    assert_eq!(column(&frame, 8)[..16], [GREY; 16]);
    assert_eq!(column(&frame, 17)[..16], [BLACK; 16]);
}

#[test]
fn cursor_is_two_rows_that_blink_every_16_frames() {
    let mut pc = vga(3);
    int10(&mut pc, [0x0200, 0, 0, 0x0102]);
    let rows = [12, 13, 14, 15].map(|y| blinks(&mut pc, 18, 16 + y, GREY));
    assert_eq!(rows, [(0, 0), (16, 4), (16, 4), (0, 0)]);
}

#[test]
fn attribute_bit_7_blinks_every_32_frames_or_brightens_the_background() {
    let mut pc = without_cursor();
    pc.write(0xB8000, &[0xDB, 0xF4, b' ', 0xF4]);
    assert_eq!(blinks(&mut pc, 0, 0, RED), (16, 2));
    assert_eq!(pc.next_frame().pixels[9], GREY);
    int10(&mut pc, [0x1003, 0, 0, 0]);
    assert_eq!(blinks(&mut pc, 0, 0, RED), (32, 0));
    assert_eq!(pc.next_frame().pixels[9], WHITE);
}

#[test]
fn blue_on_black_is_underlined_at_the_underline_row() {
    let mut pc = without_cursor();
    pc.write(0xB8000, &[b' ', 0x01, b' ', 0x02]);
    put(&mut pc, CRTC, 0x14, 0x0F);
    let frame = settled(&mut pc);
    assert_eq!([row(&frame, 15)[0], row(&frame, 14)[0], row(&frame, 15)[9]], [BLUE, BLACK, BLACK]);
}

#[test]
fn preset_row_scan_and_panning_move_text_by_single_dots() {
    let mut pc = without_cursor();
    pc.write(0xB8000, &[0xDB, 0x07]);
    put(&mut pc, CRTC, 0x08, 5);
    put_attribute(&mut pc, 0x13, 0);
    let frame = settled(&mut pc);
    assert_eq!(frame.pixels.iter().filter(|&&dot| dot == GREY).count(), 8 * 11);
}

#[test]
fn attribute_bit_3_chooses_between_two_fonts() {
    let mut pc = without_cursor();
    int10(&mut pc, [0x1102, 5, 0, 0]);
    int10(&mut pc, [0x1103, 0x24, 0, 0]);
    pc.write(0xB8000, &[0xDB, 0x07, 0xDB, 0x0F]);
    let frame = settled(&mut pc);
    assert_eq!(column(&frame, 0)[..16], [GREY; 16]);
    assert_eq!(column(&frame, 9)[..16], [[WHITE; 8], [BLACK; 8]].concat());
}
