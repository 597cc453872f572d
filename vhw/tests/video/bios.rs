//! INT 10h.

use crate::*;
use vhw::{Rng, RomFont};

fn print(pc: &mut Pc, text: &str, colour: u16) {
    text.bytes().for_each(|byte| _ = int10(pc, [0x0E00 | u16::from(byte), colour, 0, 0]));
}

fn vesa(mode: u16) -> Rig {
    let mut pc = machine(Adapter::Svga, 3);
    assert_eq!(int10(&mut pc, [0x4F02, mode, 0, 0])[0], 0x004F);
    pc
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
    assert_eq!(int10(&mut vesa(0x101), [0x4F02, 0x105, 0, 0])[0], 0x014F);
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
    for mode in [0x0D, 0x13] {
        let mut pc = vga(mode);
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
fn no_call_panics_even_with_the_data_area_overwritten() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        let adapter = *rng.pick(&[Adapter::Ega, Adapter::Vga, Adapter::Svga]).unwrap();
        let mut pc = machine(adapter, *rng.pick(&[3, 4, 0x10, 0x13, 0x64]).unwrap());
        for _ in 0..150 {
            let ah = if rng.chance(1, 6) { 0x4F } else { 1 + rng.below(0x13) as u16 };
            let [al, bx, cx, dx] = [0; 4].map(|_| rng.next_u64() as u16 >> rng.below(16));
            int10(&mut pc, [ah << 8 | al & 0xFF, bx, cx & 0x1FFF, dx]);
            if seed % 3 == 0 {
                pc.poke(0x44A + rng.below(0x3E), rng.next_u64() as u8);
            }
        }
        pc.set_mode(3);
        assert_eq!(int10(&mut pc, [0x0F00, 0, 0, 0])[0], 0x5003);
    }
}
