//! INT 10h.

use crate::*;
use vhw::RomFont;

fn print(pc: &mut Pc, text: &str, colour: u16) {
    text.bytes().for_each(|byte| _ = int10(pc, [0x0E00 | u16::from(byte), colour, 0, 0]));
}

#[test]
fn mode_set_clears_memory_unless_bit_7_is_set() {
    let mut pc = vga(0x13);
    pc.poke(0xA1234, 9);
    pc.set_mode(0x93);
    assert_eq!((pc.peek(0xA1234), int10(&mut pc, [0x0F00, 0, 0, 0])[0]), (9, 0x2893));
    pc.set_mode(0x13);
    assert_eq!((pc.peek(0xA1234), int10(&mut pc, [0x0F00, 0, 0, 0])[0]), (0, 0x2813));
}

#[test]
fn a_mode_that_the_card_lacks_changes_nothing() {
    let mut pc = machine(Adapter::Ega, 0x13);
    assert_eq!(int10(&mut pc, [0x0F00, 0, 0, 0])[0], 0x5003);
    assert_eq!(int10(&mut vga(3), [0x4F02, 0x101, 0, 0])[0], 0x4F02);
    assert_eq!(int10(&mut vesa(0x101), [0x4F02, 0x107, 0, 0])[0], 0x014F);
}

#[test]
fn default_palette_has_cga_colours_greys_and_circles_of_hue() {
    let palette = settled(&mut vga(0x13)).palette;
    let entries = [6, 31, 32, 40, 48, 248].map(|entry| palette[entry]);
    assert_eq!(entries, [BROWN, WHITE, 0x0000FF, 0xFF0000, 0x00FF00, BLACK]);
}

#[test]
fn palette_and_dac_calls_read_back_what_they_set() {
    let mut pc = vga(0x12);
    int10(&mut pc, [0x1000, 0x2103, 0, 0]);
    int10(&mut pc, [0x1010, 0x21, 0x0203, 0x0100]);
    assert_eq!(int10(&mut pc, [0x1007, 3, 0, 0])[1], 0x2103);
    assert_eq!(int10(&mut pc, [0x1015, 0x21, 0, 0])[2..], [0x0203, 0x0100]);
}

#[test]
fn teletype_wraps_and_scrolls() {
    let mut pc = vga(1);
    print(&mut pc, &format!("gone\r\n{}x{}", "-".repeat(40), "\n".repeat(23)), 0);
    assert_eq!([0, 78, 80, 82].map(|at| pc.peek(0xB8000 + at)), *b"--x ");
    assert_eq!(int10(&mut pc, [0x0300, 0, 0, 0])[2..], [0x0607, 0x1801]);
}

#[test]
fn teletype_draws_and_scrolls_glyphs_in_graphics() {
    for mode in [0x0D, 0x13, 0x70] {
        let mut pc = machine(Adapter::Svga, mode);
        print(&mut pc, &format!("\nT{}", "\n".repeat(24)), 4);
        let frame = settled(&mut pc);
        assert_eq!(row(&frame, 0)[..8], [RED, RED, RED, RED, RED, RED, BLACK, BLACK]);
        assert_eq!(row(&frame, 8)[..8], [BLACK; 8]);
    }
}

#[test]
fn pixels_are_written_xored_and_read() {
    let mut pc = machine(Adapter::Ega, 0x10);
    int10(&mut pc, [0x0C05, 0, 333, 349]);
    int10(&mut pc, [0x0C83, 0, 333, 349]);
    assert_eq!(int10(&mut pc, [0x0D00, 0, 333, 349])[0], 0x0D06);
    assert_eq!(row(&settled(&mut pc), 349)[332..335], [BLACK, BROWN, BLACK]);
}

#[test]
fn small_font_gives_43_or_50_rows() {
    for (adapter, rows) in [(Adapter::Ega, 43), (Adapter::Vga, 50)] {
        let mut pc = machine(adapter, 3);
        int10(&mut pc, [0x1112, 0, 0, 0]);
        assert_eq!(int10(&mut pc, [0x1130, 0, 0, 0])[2..], [8, rows - 1]);
        assert_eq!(settled(&mut pc).height, 8 * usize::from(rows));
    }
}

#[test]
fn rom_fonts_are_in_code_page_order() {
    for font in [RomFont::Rows8, RomFont::Rows14, RomFont::Rows16] {
        let all = |code, dots| font.glyph(code).iter().all(|&row| row == dots);
        assert!(all(0x00, 0) && all(b' ', 0) && all(0xFF, 0));
        assert!(all(0xB3, 0x18) && all(0xDB, 0xFF) && all(0xDD, 0xF0));
        let question_marks = (0..=255).filter(|&code| font.glyph(code) == font.glyph(b'?'));
        assert_eq!(question_marks.count(), 1);
    }
}

#[test]
fn the_16_row_font_has_the_vgas_proportions() {
    let extent = |code| {
        let inked = |row: &u8| *row != 0;
        let rows = RomFont::Rows16.glyph(code);
        (rows.iter().position(inked).unwrap(), rows.iter().rposition(inked).unwrap())
    };
    for code in (b'A'..=b'Z').chain(b'0'..=b'9').filter(|&code| code != b'Q') {
        assert_eq!(extent(code), (2, 11), "{}", char::from(code));
    }
    for &code in b"acemnorsuvwxz" {
        assert_eq!(extent(code), (5, 11), "{}", char::from(code));
    }
}

#[test]
fn hi_colour_pixels_hold_their_own_colour() {
    for (mode, expected) in [(0x110, [0x00FF00, 0x000084]), (0x111, [0x007D00, 0x840084])] {
        let mut pc = vesa(mode);
        int10(&mut pc, [0x4F05, 0, 0, 1]);
        pc.write(0xA0000, &[0xE0, 0x03, 0x10, 0x80]);
        assert_eq!(settled(&mut pc).pixels[0x8000..0x8002], expected);
        assert_eq!(int10(&mut pc, [0x4F03, 0, 0, 0])[..2], [0x004F, mode]);
    }
}

#[test]
fn display_start_reaches_any_pixel_of_a_longer_line() {
    for (mode, bytes) in [(0x101, 1), (0x111, 2)] {
        let mut pc = vesa(mode);
        let answer = int10(&mut pc, [0x4F06, 0, 1024, 0]);
        assert_eq!(answer, [0x004F, 1024 * bytes, 1024, 2048 / bytes]);
        int10(&mut pc, [0x4F05, 0, 0, 8 * bytes]);
        pc.poke(0xA0000 + 7 * u32::from(bytes), 0x0F);
        assert_eq!(int10(&mut pc, [0x4F07, 0x80, 7, 512])[0], 0x004F);
        assert_eq!(pc.next_frame().pixels.iter().position(|&pixel| pixel != BLACK), Some(0));
        assert_eq!(int10(&mut pc, [0x4F07, 1, 0, 0])[2..], [7, 512]);
        assert_eq!(int10(&mut pc, [0x4F07, 0, 0, 2000])[0], 0x014F);
    }
}

#[test]
fn true_colour_is_blue_first_and_pans_to_any_pixel() {
    let mut pc = vesa(0x112);
    pc.write(0xA0003, &[0x11, 0x22, 0x33, 0x44, 0x55, 0x66]);
    assert_eq!(settled(&mut pc).pixels[..3], [BLACK, 0x332211, 0x665544]);
    int10(&mut pc, [0x4F07, 0, 1, 0]);
    assert_eq!(settled(&mut pc).pixels[..3], [0x332211, 0x665544, BLACK]);
}

#[test]
fn the_linear_frame_buffer_is_the_banks_end_to_end() {
    let mut pc = vesa(0x4101);
    int10(&mut pc, [0x4F05, 0, 0, 16]);
    pc.write(0xE00F_FFFF, &[7, 8]);
    assert_eq!(
        (pc.peek(0xA0000), pc.peek_word(0xE00F_FFFF), pc.peek(0xE020_0000)),
        (8, 0x0807, 0xFF)
    );
    pc.set_mode(0x13);
    assert_eq!(pc.peek(0xE000_0000), 0xFF);
}

#[test]
fn characters_are_written_and_read_back_in_every_kind_of_graphics() {
    for mode in [0x04, 0x06, 0x0F, 0x11, 0x13, 0x102, 0x103, 0x110, 0x142] {
        let mut pc = vesa(mode);
        for code in [b'g'.into(), 0xE1] {
            int10(&mut pc, [0x0200, 0, 0, 0x1827]);
            int10(&mut pc, [0x0900 | code, 1, 1, 0]);
            int10(&mut pc, [0x0601, 0, 0, 0x1827]);
            int10(&mut pc, [0x0200, 0, 0, 0x1727]);
            assert_eq!(int10(&mut pc, [0x0800, 0, 0, 0])[0], code, "mode {mode:x}");
        }
        int10(&mut pc, [0x0C01, 0, 317, 199]);
        assert_eq!([316, 317].map(|x| int10(&mut pc, [0x0D00, 0, x, 199])[0]), [0x0D00, 0x0D01]);
    }
}

#[test]
fn cga_pixels_are_two_bits_in_interleaved_lines_and_function_0b_colours_them() {
    let mut pc = vga(4);
    int10(&mut pc, [0x0C02, 0, 5, 3]);
    assert_eq!(pc.peek(0xBA000 + 80 + 1), 0x20);
    int10(&mut pc, [0x0B00, 0x0100, 0, 0]);
    int10(&mut pc, [0x0B00, 0x0001, 0, 0]);
    assert_eq!(row(&settled(&mut pc), 3)[4..6], [BLUE, RED]);
}

#[test]
fn mode_13h_takes_bh_as_the_background() {
    let mut pc = vga(0x13);
    int10(&mut pc, [0x0200, 0, 0, 1]);
    int10(&mut pc, [0x09DD, 0x218F, 1, 0]);
    assert_eq!([7, 8, 12].map(|x| pc.peek(0xA0000 + x)), [0, 0x8F, 0x21]);
}

#[test]
fn mode_7_is_monochrome_text_at_b0000_with_underlines() {
    let mut pc = vga(7);
    int10(&mut pc, [0x0920, 0x09, 1, 0]);
    int10(&mut pc, [0x0200, 0, 0, 0x0105]);
    assert_eq!((pc.peek(0xB0001), pc.peek_word(0x463), get(&mut pc, 0x3B4, 0x0F)), (9, 0x3B4, 85));
    assert_eq!(column(&settled(&mut pc), 0)[14..17], [BLACK, WHITE, BLACK]);
}

#[test]
fn mode_0fh_has_black_grey_blinking_and_white() {
    let mut pc = vga(0x0F);
    for (x, colour) in [(1, 1), (2, 4), (3, 5)] {
        int10(&mut pc, [0x0C00 | colour, 0, x, 349]);
    }
    let mut rows: Vec<Vec<u32>> =
        (0..20).map(|_| row(&settled(&mut pc), 349)[..4].into()).collect();
    rows.sort();
    rows.dedup();
    assert_eq!(rows, [[BLACK, GREY, BLACK, WHITE], [BLACK, GREY, WHITE, WHITE]]);
}

#[test]
fn function_12h_chooses_the_lines_of_text_and_what_a_mode_set_does_to_colours() {
    let mut pc = vga(3);
    for (choice, size) in [(0, (640, 400, 8)), (1, (640, 350, 14)), (2, (720, 400, 16))] {
        assert_eq!(int10(&mut pc, [0x1200 | choice, 0x30, 0, 0])[0], 0x1212);
        pc.set_mode(3);
        let frame = settled(&mut pc);
        assert_eq!((frame.width, frame.height, pc.peek(0x485)), size);
    }
    int10(&mut pc, [0x1200, 0x33, 0, 0]);
    pc.set_mode(0x13);
    assert_eq!(int10(&mut pc, [0x1015, 2, 0, 0])[2..], [0x1919, 0x1900]);
    int10(&mut pc, [0x1201, 0x33, 0, 0]);
    int10(&mut pc, [0x1201, 0x31, 0, 0]);
    pc.set_mode(0x13);
    assert_eq!(int10(&mut pc, [0x1015, 2, 0, 0])[2..], [0x1919, 0x1900]);
}
