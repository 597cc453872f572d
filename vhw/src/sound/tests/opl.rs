//! The FM chip as the card has it. `vhw-fm` tests its sound.

use super::bench::{Bench, assert_near};
use crate::clock::{MICROSECOND, MILLISECOND};
use crate::spec::BlasterModel::{Pro, Sb2, Sb16};

/// A held sine at 440 Hz on the first channel.
const NOTE: [(u8, u8); 5] = [(0x23, 0x21), (0x63, 0xF0), (0x83, 0x0F), (0xA0, 0x44), (0xB0, 0x32)];

#[test]
fn bending_a_held_fm_note_does_not_strike_it_again() {
    let mut bench = Bench::new();
    bench.fm(&[(0x23, 0x21), (0x63, 0xF8), (0x83, 0x8F), (0xA0, 0x44), (0xB0, 0x32)]);
    let struck = bench.peak(300 * MILLISECOND);
    bench.fm(&[(0xB0, 0x33)]);
    assert!(bench.peak(20 * MILLISECOND) < struck / 8);
}

#[test]
fn a_note_has_its_pitch_and_an_eighth_of_full_scale() {
    let mut bench = Bench::new();
    bench.fm(&NOTE);
    assert_near(bench.pitch(), 440, 5);
    assert_near(bench.peak(50 * MILLISECOND), 4084, 15);
}

#[test]
fn a_chip_at_rest_is_wholly_silent_and_wakes_for_the_next_note() {
    let mut bench = Bench::new();
    bench.fm(&NOTE);
    bench.wait(10 * MILLISECOND);
    bench.fm(&[(0xB0, 0x12)]);
    bench.wait(20 * MILLISECOND);
    assert_eq!(bench.peak(20 * MILLISECOND), 0);
    bench.fm(&[(0xB0, 0x32)]);
    assert!(bench.peak(MILLISECOND) > 4000);
}

#[test]
fn the_mixers_midi_volume_scales_it() {
    let mut bench = Bench::new();
    bench.mixer(0x34, 28 << 3);
    bench.fm(&NOTE);
    assert_near(bench.peak(50 * MILLISECOND), 2047, 15);
}

#[test]
fn timers_count_steps_of_80_and_320_microseconds() {
    for (preset, start, step, status) in [(0x02, 0x01, 80, 0xC0), (0x03, 0x02, 320, 0xA0)] {
        let mut bench = Bench::new();
        bench.fm(&[(preset, 0xF6), (0x04, start)]);
        bench.wait((10 * step - 2) * MICROSECOND);
        assert_eq!([bench.inb(0x388), bench.inb(0x388)], [0, status]);
        bench.fm(&[(0x04, 0x80)]);
        assert_eq!(bench.inb(0x228), 0);
    }
}

#[test]
fn a_masked_timer_sets_no_flag() {
    let mut bench = Bench::new();
    bench.fm(&[(0x02, 0xFF), (0x04, 0x41)]);
    bench.wait(MILLISECOND);
    assert_eq!(bench.inb(0x388), 0);
}

#[test]
fn status_tells_an_opl2_from_an_opl3() {
    assert_eq!([Sb2, Pro, Sb16].map(|model| Bench::with(model).inb(0x388)), [6, 0, 0]);
}

#[test]
fn an_opl2_plays_sines_until_its_waveforms_are_enabled() {
    let mut bench = Bench::with(Sb2);
    bench.fm(&[(0xE3, 2)]);
    bench.fm(&NOTE);
    assert_near(bench.pitch(), 440, 5);
    bench.fm(&[(0x01, 0x20)]);
    assert_near(bench.pitch(), 880, 5);
}

#[test]
fn the_second_bank_opens_with_new() {
    let second_bank = |bench: &mut Bench, register, value| {
        bench.out(0x38A, &[register]);
        bench.out(0x38B, &[value]);
    };
    for (new, pitch) in [(0, 880), (1, 440)] {
        let mut bench = Bench::new();
        bench.fm(&NOTE);
        second_bank(&mut bench, 0x05, new);
        second_bank(&mut bench, 0x23, 0x22);
        assert_near(bench.pitch(), pitch, 5);
    }
}
