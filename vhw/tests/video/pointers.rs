//! The INT 10h calls that take or give pointers.

use crate::*;
use vhw::RomFont;

/// Calls with ES:DX, ES:DI and ES:BP all at `BUFFER`, unless DX is given.
fn with_buffer(pc: &mut Pc, [ax, bx, cx, dx]: [u16; 4]) -> CpuRegisters {
    let mut r = CpuRegisters::from(Registers { ax, bx, cx, dx });
    r.es = (BUFFER / 16) as u16;
    pc.int(0x10, &mut r);
    r
}

fn far(segment: u16, offset: u16) -> u32 {
    16 * u32::from(segment) + u32::from(offset)
}

fn follow(pc: &mut Pc, address: u32) -> u32 {
    far(pc.peek_word(address + 2), pc.peek_word(address))
}

#[test]
fn blocks_of_dac_entries_and_palette_registers_go_in_and_out() {
    let mut pc = vga(0x12);
    let table: Vec<u8> = (1..=17).collect();
    pc.write(BUFFER, &table);
    with_buffer(&mut pc, [0x1012, 0xFE, 2, 0]);
    with_buffer(&mut pc, [0x1002, 0, 0, 0]);
    assert_eq!(int10(&mut pc, [0x1015, 0xFF, 0, 0])[2..], [0x0506, 0x0400]);
    assert_eq!(int10(&mut pc, [0x1008, 0, 0, 0])[1], 0x1100);
    with_buffer(&mut pc, [0x1017, 0xFE, 2, 0x100]);
    with_buffer(&mut pc, [0x1009, 0, 0, 0x200]);
    assert_eq!(bytes(&mut pc, BUFFER + 0x100, 7), [1, 2, 3, 4, 5, 6, 0]);
    assert_eq!(bytes(&mut pc, BUFFER + 0x200, 17), table);
}

#[test]
fn a_string_is_written_with_its_attributes_and_may_leave_the_cursor() {
    let mut pc = vga(3);
    pc.write(BUFFER, b"a\x1Fb\x2E");
    with_buffer(&mut pc, [0x1302, 0, 2, 0x014F]);
    assert_eq!(bytes(&mut pc, 0xB8000 + 2 * 159, 4), b"a\x1Fb\x2E");
    assert_eq!(int10(&mut pc, [0x0300, 0, 0, 0])[3], 0);
    with_buffer(&mut pc, [0x1301, 0x4A, 1, 0]);
    assert_eq!((pc.peek_word(0xB8000), int10(&mut pc, [0x0300, 0, 0, 0])[3]), (0x4A61, 1));
}

#[test]
fn a_programs_own_characters_are_shown_in_text_and_in_graphics() {
    let mut pc = vga(3);
    pc.fill(BUFFER, 2048, 0xA0);
    with_buffer(&mut pc, [0x1110, 0x0A00, 1, b' '.into()]);
    let frame = settled(&mut pc);
    assert_eq!((&row(&frame, 399)[..3], pc.peek(0x484)), (&[GREY, BLACK, GREY][..], 39));
    pc.set_mode(0x13);
    with_buffer(&mut pc, [0x1121, 2, 8, 0]);
    int10(&mut pc, [0x0E41, 5, 0, 0]);
    assert_eq!(bytes(&mut pc, 0xA0000 + 7 * 320, 3), [5, 0, 5]);
}

#[test]
fn the_fonts_are_where_the_pointers_and_vectors_say() {
    let mut pc = vga(0x10);
    let (small, medium) = (RomFont::Rows8.bytes(), RomFont::Rows14.bytes());
    let fonts = [(0, &small[1024..]), (1, medium), (2, medium), (3, small), (4, &small[1024..])];
    for (which, font) in fonts.into_iter().chain([(6, RomFont::Rows16.bytes())]) {
        let r = with_buffer(&mut pc, [0x1130, which << 8, 0, 0]);
        assert!(bytes(&mut pc, far(r.es, r.bp), font.len()) == font, "pointer {which}");
    }
    let vector = follow(&mut pc, 0x43 * 4);
    assert!(bytes(&mut pc, vector, medium.len()) == medium);
}

#[test]
fn the_parameter_table_has_the_registers_of_mode_13h() {
    let mut pc = vga(0x13);
    let pointers = follow(&mut pc, 0x4A8);
    let entry = follow(&mut pc, pointers) + 0x1C * 64;
    assert_eq!(bytes(&mut pc, entry, 11), [40, 24, 8, 0, 0x20, 1, 15, 0, 14, 0x63, 0x5F]);
    assert_eq!(bytes(&mut pc, entry + 60, 4), [0x40, 5, 15, 0xFF]);
}

#[test]
fn function_1b_describes_the_mode() {
    for (mode, expected) in [
        (3, [25, 16, 0, 8, 0, 16, 0, 8, 2, 0, 0, 0x31]),
        (0x13, [25, 8, 0, 8, 0, 0, 1, 1, 0, 0, 0, 0x11]),
    ] {
        let mut pc = vga(mode);
        assert_eq!(with_buffer(&mut pc, [0x1B00, 0, 0, 0]).ax, 0x1B1B);
        assert_eq!(
            (pc.peek(BUFFER + 4), bytes(&mut pc, BUFFER + 0x22, 12)),
            (mode, expected.into())
        );
        let table = follow(&mut pc, BUFFER);
        assert_eq!(bytes(&mut pc, table, 3), [0xFF, 0xE0, 0x0F]);
    }
}

#[test]
fn a_saved_state_brings_a_tweaked_mode_back() {
    let mut pc = vga(0x13);
    unchain(&mut pc);
    pc.fill(0xA0000, 5000, 77);
    int10(&mut pc, [0x1010, 77, 0x0203, 0x0100]);
    let (before, blocks) = (settled(&mut pc).pixels, int10(&mut pc, [0x1C00, 0, 7, 0])[1]);
    with_buffer(&mut pc, [0x1C01, 0, 7, 0]);
    assert_eq!(bytes(&mut pc, BUFFER + 64 * u32::from(blocks), 256), [0; 256]);
    pc.set_mode(0x8F);
    assert_eq!(with_buffer(&mut pc, [0x1C02, 0, 7, 0]).ax, 0x1C1C);
    assert!(settled(&mut pc).pixels == before);
    assert_eq!(int10(&mut pc, [0x0F00, 0, 0, 0])[0], 0x2813);
}

#[test]
fn every_vesa_mode_is_as_its_description_says() {
    let mut pc = machine(Adapter::Svga, 3);
    pc.write(BUFFER, b"VBE2");
    assert_eq!(with_buffer(&mut pc, [0x4F00, 0, 0, 0]).ax, 0x004F);
    assert_eq!((bytes(&mut pc, BUFFER, 6), pc.peek_word(BUFFER + 18)), (b"VESA\0\x02".into(), 32));
    let list = follow(&mut pc, BUFFER + 14);
    let listed = (list..).step_by(2).map(|address| pc.peek_word(address));
    let modes: Vec<u16> = listed.take_while(|&mode| mode != 0xFFFF).collect();
    assert!([0x100, 0x103, 0x112, 0x115].iter().all(|mode| modes.contains(mode)));
    for mode in modes.into_iter().filter(|&mode| mode != 0x102) {
        assert_eq!(with_buffer(&mut pc, [0x4F01, 0, mode, 0]).ax, 0x004F);
        let [pitch, width, height, low, high] =
            [16, 18, 20, 40, 42].map(|at| u32::from(pc.peek_word(BUFFER + at)));
        let [bits, size, place] = [25, 31, 32].map(|at| u32::from(pc.peek(BUFFER + at)));
        let (red, length) =
            if bits == 8 { (40, 1) } else { (((1u32 << size) - 1) << place, bits.div_ceil(8)) };
        assert_eq!(int10(&mut pc, [0x4F02, mode | 0x4000, 0, 0])[0], 0x004F);
        let last = (high << 16 | low) + (height - 1) * pitch + (width - 1) * length;
        pc.write(last, &red.to_le_bytes()[..length as usize]);
        let frame = settled(&mut pc);
        assert_eq!([frame.width, frame.height], [width as usize, height as usize], "{mode:x}");
        assert_eq!(frame.pixels[frame.pixels.len() - 2..], [BLACK, 0xFF0000], "{mode:x}");
        assert_eq!(int10(&mut pc, [0x4F03, 0, 0, 0])[1], mode | 0x4000);
    }
    assert_eq!(with_buffer(&mut pc, [0x4F01, 0, 0x11B, 0]).ax, 0x014F);
}

#[test]
fn vesa_palette_data_is_blue_first() {
    let mut pc = vesa(0x101);
    pc.write(BUFFER, &[1, 2, 3, 0]);
    assert_eq!(with_buffer(&mut pc, [0x4F09, 0, 1, 9]).ax, 0x004F);
    assert_eq!(int10(&mut pc, [0x1015, 9, 0, 0])[2..], [0x0201, 0x0300]);
    with_buffer(&mut pc, [0x4F09, 1, 1, 1]);
    assert_eq!(bytes(&mut pc, BUFFER, 4), [42, 0, 0, 0]);
}
