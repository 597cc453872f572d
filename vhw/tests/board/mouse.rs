//! INT 33h.

use crate::*;

fn in_mode(adapter: Adapter, mode: u8) -> Rig {
    let mut pc = Rig::new(Spec::new(adapter, Bus::Instant));
    pc.set_mode(mode);
    pc
}

fn point(pc: &mut Rig, x: u16, y: u16, buttons: u8) {
    pc.input(0, Input::Mouse { x, y, buttons });
    pc.delay(MILLISECOND);
}

fn call(pc: &mut Pc, values: [u16; 4]) -> [u16; 4] {
    let r = int(pc, 0x33, values);
    [r.ax, r.bx, r.cx, r.dx]
}

fn place(pc: &mut Pc) -> [u16; 2] {
    let [_, _, x, y] = call(pc, [3, 0, 0, 0]);
    [x, y]
}

fn picture(pc: &mut Rig) -> Vec<u32> {
    pc.next_frame();
    pc.next_frame().pixels
}

#[test]
fn a_click_between_calls_is_counted_where_it_happened() {
    let mut pc = in_mode(Adapter::Vga, 0x13);
    for (x, buttons) in [(10, 1), (20, 0), (300, 2)] {
        point(&mut pc, x, 50, buttons);
    }
    let answers = [3, 5, 6].map(|function| call(&mut pc, [function, 0, 0, 0]));
    assert_eq!(answers, [[3, 2, 600, 50], [2, 1, 20, 50], [2, 1, 40, 50]]);
    assert_eq!(call(&mut pc, [5, 0, 0, 0])[1], 0);
}

#[test]
fn the_last_character_is_at_632_192_whatever_its_size() {
    for (adapter, mode, [x, y], expected) in [
        (Adapter::Vga, 3, [719, 399], [632, 192]),
        (Adapter::Vga, 7, [719, 399], [632, 192]),
        (Adapter::Ega, 3, [639, 349], [632, 192]),
        (Adapter::Vga, 1, [359, 399], [624, 192]),
    ] {
        let mut pc = in_mode(adapter, mode);
        point(&mut pc, x, y, 0);
        assert_eq!(place(&mut pc), expected);
    }
}

#[test]
fn ranges_hold_the_pointer_in() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    call(&mut pc, [7, 0, 200, 100]);
    call(&mut pc, [8, 0, 50, 60]);
    point(&mut pc, 300, 10, 0);
    assert_eq!(place(&mut pc), [200, 50]);
}

#[test]
fn a_placed_pointer_moves_from_there_and_rejoins_the_host_at_the_edge() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    point(&mut pc, 100, 100, 0);
    call(&mut pc, [4, 0, 320, 40]);
    let places = [[110, 95], [639, 0], [5, 7]].map(|[x, y]| {
        point(&mut pc, x, y, 0);
        place(&mut pc)
    });
    assert_eq!(places, [[330, 35], [639, 0], [5, 7]]);
}

#[test]
fn motion_is_counted_from_the_last_call() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    let motions = [[30, 40], [25, 41]].map(|[x, y]| {
        point(&mut pc, x, y, 0);
        call(&mut pc, [0x0B, 0, 0, 0])
    });
    assert_eq!(motions, [[0x0B, 0, 30, 40], [0x0B, 0, -5i16 as u16, 1]]);
}

#[test]
fn the_text_cursor_inverts_a_character_and_hiding_nests() {
    let mut pc = machine();
    call(&mut pc, [1, 0, 0, 0]);
    assert_eq!(bytes(&mut pc, 0xB8000), [b' ', 0x70, b' ', 0x07]);
    point(&mut pc, 9, 0, 0);
    assert_eq!(bytes(&mut pc, 0xB8000), [b' ', 0x07, b' ', 0x70]);
    let attributes = [2, 2, 1, 1].map(|function| {
        call(&mut pc, [function, 0, 0, 0]);
        pc.peek(0xB8003)
    });
    assert_eq!(attributes, [0x07, 0x07, 0x07, 0x70]);
}

#[test]
fn the_arrow_is_drawn_and_taken_away_in_every_kind_of_graphics() {
    for mode in [0x04, 0x06, 0x0D, 0x12, 0x13, 0x5F, 0x64, 0x71] {
        let mut pc = in_mode(Adapter::Svga, mode);
        pc.int10(Registers { ax: 0x09B1, bx: 1, cx: 400, dx: 0 });
        let (before, width) = (picture(&mut pc), pc.next_frame().width);
        call(&mut pc, [1, 0, 0, 0]);
        point(&mut pc, 21, 10, 0);
        let row = &picture(&mut pc)[16 * width + 21..][..8];
        assert_eq!(
            row.iter().map(|&pixel| pixel == 0xFF_FFFF).collect::<Vec<_>>(),
            [false, true, true, true, true, true, true, false],
            "mode {mode:x}"
        );
        point(&mut pc, width as u16 - 1, 199, 0);
        call(&mut pc, [2, 0, 0, 0]);
        assert!(picture(&mut pc) == before, "mode {mode:x}");
    }
}

#[test]
fn a_program_gives_its_own_shape_and_hot_spot() {
    let mut pc = in_mode(Adapter::Vga, 0x13);
    pc.fill(0xA0000, 64_000, 1);
    pc.fill(0x600, 32, 0xFF);
    pc.poke_word(0x600, 0x3FFF);
    pc.poke_word(0x620, 0x6000);
    call(&mut pc, [9, 2, 3, 0x600]);
    call(&mut pc, [1, 0, 0, 0]);
    point(&mut pc, 12, 4, 0);
    assert_eq!(bytes(&mut pc, 0xA0000 + 320 + 10), [0, 15, 14, 1]);
}

#[test]
fn drawing_the_cursor_leaves_the_cards_registers_alone() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    call(&mut pc, [1, 0, 0, 0]);
    pc.outw(0x3C4, 0x0402);
    pc.outw(0x3CE, 0x0205);
    point(&mut pc, 50, 50, 0);
    assert_eq!([pc.inw(0x3C4), pc.inw(0x3CE)], [0x0402, 0x0205]);
}

#[test]
fn the_event_handler_is_called_for_the_events_that_it_asked_for() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    let mut install = registers([0x0C, 0, 0b1_0010, 0x5678]);
    install.es = 0x1234;
    pc.int(0x33, &mut install);
    let hook = watch(&mut pc, 12, Pc::mouse_event);
    for (x, buttons) in [(1, 0), (2, 1), (3, 3), (4, 1), (5, 0)] {
        point(&mut pc, x, 9, buttons);
    }
    let calls = pc.unhook(hook).seen.into_iter().flatten();
    let calls: Vec<_> = calls.map(|(at, r)| (at, [r.ax, r.bx, r.cx, r.dx, r.si])).collect();
    assert_eq!(calls, [((0x1234, 0x5678), [2, 1, 2, 9, 2]), ((0x1234, 0x5678), [16, 1, 4, 9, 4])]);
    assert_eq!(call(&mut pc, [0x14, 0, 0, 0])[2..], [0b1_0010, 0x5678]);
}

#[test]
fn the_drivers_state_is_saved_and_restored() {
    let mut pc = in_mode(Adapter::Vga, 0x12);
    call(&mut pc, [7, 0, 100, 200]);
    let size = call(&mut pc, [0x15, 0, 0, 0])[1];
    pc.poke(0x600 + u32::from(size), 0xAA);
    let places = [0x16, 0, 0x17].map(|function| {
        call(&mut pc, [function, 0, 0, 0x600]);
        place(&mut pc)[0]
    });
    assert_eq!((places, pc.peek(0x600 + u32::from(size))), ([100, 0, 100], 0xAA));
}

#[test]
fn under_a_full_raster_it_still_points_at_the_modes_pixels() {
    let mut spec = Spec::new(Adapter::Vga, Bus::Instant);
    spec.full_raster = true;
    let mut pc = Rig::new(spec);
    pc.set_mode(0x13);
    point(&mut pc, 4 + 100, 7 + 2 * 50, 0);
    assert_eq!(place(&mut pc), [200, 50]);
}
