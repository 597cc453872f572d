//! The waveforms are those of the data sheet's timing diagrams for each mode.

use super::*;
use proptest::prelude::*;

/// Channel 2 from the clock after a one-byte count is written: (OUT, count) on each clock.
fn wave(mode: u8, count: u8, gate_rises: bool, clocks: u64) -> (String, Vec<u8>) {
    let mut pit = Pit::new();
    pit.set_gate(2, !gate_rises, 0);
    pit.write(0x43, 0x90 | mode << 1, 0);
    pit.write(0x42, count, 0);
    pit.set_gate(2, true, 0);
    (1..=clocks)
        .map(|clock| CLOCK.time_of(clock))
        .map(|now| (if pit.out(2, now) { '-' } else { '_' }, pit.read(0x42, now)))
        .unzip()
}

#[test]
fn mode_0_rises_at_terminal_count_and_wraps() {
    assert_eq!(wave(0, 4, false, 7), ("____---".into(), vec![4, 3, 2, 1, 0, 0xFF, 0xFE]));
}

#[test]
fn mode_1_is_low_for_the_count_after_a_trigger() {
    assert_eq!(wave(1, 3, true, 5), ("___--".into(), vec![3, 2, 1, 0, 0xFF]));
    assert_eq!(wave(1, 3, false, 5).0, "-----");
}

#[test]
fn mode_2_is_low_for_one_clock_in_each_period() {
    assert_eq!(wave(2, 3, false, 7), ("--_--_-".into(), vec![3, 2, 1, 3, 2, 1, 3]));
}

#[test]
fn mode_3_counts_by_two_and_an_odd_count_is_high_for_longer() {
    assert_eq!(wave(3, 4, false, 6), ("--__--".into(), vec![4, 2, 4, 2, 4, 2]));
    assert_eq!(wave(3, 5, false, 8), ("---__---".into(), vec![4, 2, 0, 4, 2, 4, 2, 0]));
}

#[test]
fn modes_4_and_5_strobe_once() {
    let strobe = ("---_--".into(), vec![3, 2, 1, 0, 0xFF, 0xFE]);
    assert_eq!(wave(4, 3, false, 6), strobe);
    assert_eq!(wave(5, 3, true, 6), strobe);
}

#[test]
fn bcd_counts_in_decimal_digits() {
    let mut pit = Pit::new();
    pit.write(0x43, 0x31, 0);
    pit.write(0x40, 0x00, 0);
    pit.write(0x40, 0x10, 0);
    let now = CLOCK.time_of(3);
    assert_eq!([pit.read(0x40, now), pit.read(0x40, now)], [0x98, 0x09]);
    assert_eq!(pit.next_change(0), CLOCK.time_of(1001));
}

#[test]
fn null_count_stands_until_the_count_is_loaded() {
    let mut pit = Pit::new();
    pit.write(0x43, 0x14, 0);
    pit.write(0x40, 100, 0);
    let mut status = |now| {
        pit.write(0x43, 0xE2, now);
        pit.read(0x40, now)
    };
    assert_eq!([status(0), status(CLOCK.time_of(1))], [0xD4, 0x94]);
}

proptest! {
    #![proptest_config(crate::machine::tests::seeded(300))]

    #[test]
    fn skipping_clocks_equals_taking_them_one_by_one(
        traffic in prop::collection::vec((0..6u16, any::<u8>(), 0..3u8, 0..300u64), 1..60),
    ) {
        let (mut skipping, mut stepping, mut clock) = (Pit::new(), Pit::new(), 0);
        for (action, value, small, clocks) in traffic {
            let now = CLOCK.time_of(clock);
            let [a, b] = [&mut skipping, &mut stepping].map(|pit| {
                match action {
                    0 => pit.write(0x43, value & 0x7F | 0x80, now),
                    1 => pit.write(0x42, value, now),
                    2 | 3 => pit.write(0x42, small, now),
                    4 => pit.set_gate(2, value & 1 == 1, now),
                    _ => {}
                }
                (pit.read(0x42, now), pit.out(2, now), pit.pulses(2, now))
            });
            prop_assert_eq!(a, b);
            let foretold = skipping.next_change(2);
            let times = (clock + 1..=clock + clocks).map(|clock| CLOCK.time_of(clock));
            let changes: Vec<Nanos> = times.filter(|&time| stepping.out(2, time) != a.1).collect();
            clock += clocks;
            prop_assert_eq!(changes.first().copied(), Some(foretold).filter(|&time| time <= CLOCK.time_of(clock)));
        }
    }
}
