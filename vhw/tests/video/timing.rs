//! The beam, the status registers and the ends of frames.

use crate::*;
use vhw::{MILLISECOND, Nanos, SECOND};

fn period(pc: &mut Rig) -> Nanos {
    settled(pc);
    let start = pc.now();
    pc.next_frame();
    pc.now() - start
}

#[test]
fn frames_last_as_long_as_their_dots() {
    for (adapter, mode, dots, hertz) in [
        (Adapter::Vga, 0x03, 900 * 449, 28_322_000),
        (Adapter::Vga, 0x0D, 800 * 449, 25_175_000),
        (Adapter::Vga, 0x12, 800 * 525, 25_175_000),
        (Adapter::Vga, 0x13, 800 * 449, 25_175_000),
        (Adapter::Ega, 0x0D, 912 * 262, 14_318_180),
        (Adapter::Ega, 0x10, 744 * 366, 16_257_000),
    ] {
        let measured = period(&mut machine(adapter, mode));
        // The timer interrupt can hold up either reading by a few microseconds.
        assert!(measured.abs_diff(dots * SECOND / hertz) < 5_000, "mode {mode:x}: {measured}");
    }
}

#[test]
fn vertical_counter_can_count_every_second_line() {
    let mut pc = vga(0x13);
    put(&mut pc, CRTC, 0x17, 0xA7);
    assert!(period(&mut pc).abs_diff(800 * 898 * SECOND / 25_175_000) < 5_000);
    assert_eq!(pc.next_frame().height, 400);
}

#[test]
fn without_sync_a_black_frame_ends_every_100_ms() {
    let mut pc = vga(0x13);
    pc.fill(0xA0000, 64_000, 15);
    put(&mut pc, CRTC, 0x17, 0x23);
    assert!(period(&mut pc).abs_diff(100 * MILLISECOND) < 5_000);
    assert!(pc.next_frame().pixels.iter().all(|&pixel| pixel == BLACK));
    put(&mut pc, CRTC, 0x17, 0xA3);
    assert!(pc.next_frame().pixels.iter().all(|&pixel| pixel == WHITE));
}

#[test]
fn a_frame_of_two_lines_is_out_of_the_monitors_range() {
    let mut pc = vga(0x13);
    for (index, value) in [(0x11, 0x01), (0x06, 0), (0x07, 0), (0x10, 0)] {
        put(&mut pc, CRTC, index, value);
    }
    assert!(period(&mut pc).abs_diff(100 * MILLISECOND) < 5_000);
    assert!(pc.poll_port(STATUS, 8, 0, MILLISECOND) && pc.poll_port(STATUS, 8, 8, MILLISECOND));
}

#[test]
fn vertical_interrupt_bit_rises_after_the_picture_until_cleared() {
    let mut pc = vga(0x13);
    settled(&mut pc);
    assert_eq!(pc.inb(0x3C2) & 0x80, 0);
    put(&mut pc, CRTC, 0x11, 0x9E);
    let armed = pc.now();
    pc.wait_port(0x3C2, 0x80, 0x80);
    assert!((pc.now() - armed).abs_diff(14_268_000) < 10_000);
    pc.delay(5 * MILLISECOND);
    assert_eq!(pc.inb(0x3C2) & 0x80, 0x80);
    put(&mut pc, CRTC, 0x11, 0x8E);
    assert_eq!(pc.inb(0x3C2) & 0x80, 0);
}

#[test]
fn the_retrace_interrupt_comes_on_irq_2_once_for_each_rearming() {
    struct Counter(u32, bool);
    impl vhw::Handler for Counter {
        fn interrupt(&mut self, pc: &mut Pc) {
            self.0 += 1;
            if self.1 {
                [0x0E, 0x1E].into_iter().for_each(|value| put(pc, CRTC, 0x11, value));
            }
            pc.end_of_interrupt(2);
        }
    }
    for (setting, rearms, expected) in [(0x1E, true, 70), (0x1E, false, 1), (0x3E, true, 0)] {
        let mut pc = vga(0x13);
        let hook = pc.hook(2, Counter(0, rearms));
        put(&mut pc, CRTC, 0x11, setting);
        pc.delay(1000 * MILLISECOND);
        assert_eq!(pc.unhook(hook).0, expected);
    }
}

#[test]
fn the_800_and_1024_pixel_modes_have_vesas_rates() {
    for (mode, nanoseconds) in [(0x103, 16_579_200), (0x105, 16_665_600)] {
        let mut pc = vesa(mode);
        settled(&mut pc);
        let start = pc.now();
        pc.next_frame();
        assert!((pc.now() - start).abs_diff(nanoseconds) <= 1);
    }
}

#[test]
fn a_latch_and_the_attribute_flip_flop_can_be_read_back() {
    let mut pc = vga(0x12);
    pc.poke(0xA0000, 0x5A);
    pc.peek(0xA0000);
    pc.outb(0x3C0, 0x20);
    assert_eq!([0x22, 0x24].map(|index| get(&mut pc, CRTC, index)), [0x5A, 0x80]);
}

#[test]
fn monochrome_addresses_move_the_crtc_and_status() {
    let mut pc = vga(0x13);
    assert_eq!(get(&mut pc, 0x3B4, 0x13), 0xFF);
    pc.outb(0x3C2, 0x62);
    assert_eq!((get(&mut pc, 0x3B4, 0x13), get(&mut pc, CRTC, 0x13)), (0x28, 0xFF));
    assert!(pc.poll_port(0x3BA, 8, 0, 20 * MILLISECOND));
    assert_eq!(pc.inb(STATUS), 0xFF);
}

#[test]
fn write_protection_spares_only_the_line_compare_bit() {
    let mut pc = vga(0x13);
    put(&mut pc, CRTC, 0x06, 0);
    put(&mut pc, CRTC, 0x07, 0);
    assert_eq!((get(&mut pc, CRTC, 0x06), get(&mut pc, CRTC, 0x07)), (0xBF, 0x0F));
}

#[test]
fn ega_registers_are_write_only_but_for_the_addresses() {
    let mut pc = machine(Adapter::Ega, 0x10);
    put(&mut pc, CRTC, 0x0C, 0x12);
    assert_eq!(get(&mut pc, CRTC, 0x0C), 0x12);
    let reads = [(CRTC, 1), (SEQUENCER, 2), (GRAPHICS, 5)].map(|(unit, n)| get(&mut pc, unit, n));
    assert_eq!((reads, pc.inb(0x3CC), pc.inb(0x3C8)), ([0xFF; 3], 0xFF, 0xFF));
}
