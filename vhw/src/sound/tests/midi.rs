use super::bench::{Bench, assert_near};
use crate::clock::{MILLISECOND, SECOND};
use crate::spec::BlasterModel::{Pro, Sb2};

const DATA: u16 = 0x330;
const COMMAND: u16 = 0x331;
/// The A above middle C on the ocarina, which is nearly a sine.
const NOTE: [u8; 5] = [0xC0, 79, 0x90, 69, 100];

fn in_uart_mode() -> Bench {
    let mut bench = Bench::new();
    bench.out(COMMAND, &[0x3F]);
    bench
}

#[test]
fn mpu_acknowledges_a_reset_and_uart_mode() {
    let mut bench = Bench::new();
    for (command, interrupt) in [(0xFF, 0), (0x3F, 4)] {
        assert_eq!(bench.inb(COMMAND) & 0xC0, 0x80);
        bench.out(COMMAND, &[command]);
        assert_eq!(bench.mixer_read(0x82) & 7, interrupt);
        assert_eq!([bench.inb(COMMAND) & 0xC0, bench.inb(DATA)], [0x00, 0xFE]);
        assert_eq!(bench.sound.irq_lines(), 0);
    }
}

#[test]
fn mpu_sends_only_in_uart_mode() {
    let mut bench = Bench::new();
    bench.out(DATA, &NOTE);
    assert_eq!(bench.peak(100 * MILLISECOND), 0);
    bench.out(COMMAND, &[0x3F]);
    bench.out(DATA, &NOTE);
    assert_near(bench.pitch(), 440, 5);
}

#[test]
fn older_models_have_no_mpu() {
    let mut bench = Bench::with(Pro);
    bench.out(COMMAND, &[0xFF]);
    assert_eq!([bench.inb(COMMAND), bench.inb(DATA)], [0xFF; 2]);
}

#[test]
fn dsp_sends_a_byte_at_a_time_or_all_until_a_reset() {
    let singly: Vec<u8> = NOTE.into_iter().flat_map(|byte| [0x38, byte]).collect();
    for bytes in [singly, [&[0x34], &NOTE[..]].concat()] {
        let mut bench = Bench::with(Sb2);
        bench.out(0x22C, &bytes);
        assert_near(bench.pitch(), 440, 5);
        bench.out(0x226, &[1, 0]);
        assert_eq!(bench.dsp(&[0xE1]), [0xAA, 2, 1]);
    }
}

#[test]
fn ultrasound_sends_too() {
    let mut bench = Bench::new();
    assert_eq!(bench.inb(0x340), 0x02);
    bench.out(0x341, &NOTE);
    assert_near(bench.pitch(), 440, 5);
}

#[test]
fn running_status_outlasts_a_real_time_byte_but_not_an_exclusive_message() {
    let mut bench = in_uart_mode();
    bench.out(DATA, &NOTE);
    bench.out(DATA, &[69, 0xF8, 0, 81, 100]);
    bench.out(DATA, &[0xF0, 0x41, 81, 0, 0xF7, 81, 0]);
    bench.wait(SECOND);
    assert_near(bench.pitch(), 880, 5);
}

#[test]
fn either_reset_ends_the_notes() {
    for reset in [&[0xFF][..], &[0xF0, 0x7E, 0x7F, 0x09, 0x01, 0xF7]] {
        let mut bench = in_uart_mode();
        bench.out(DATA, &NOTE);
        assert!(bench.peak(200 * MILLISECOND) > 1000);
        bench.out(DATA, reset);
        bench.wait(100 * MILLISECOND);
        assert_eq!(bench.peak(100 * MILLISECOND), 0);
    }
}
