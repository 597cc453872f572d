use super::bench::{Bench, assert_near};
use crate::clock::{MICROSECOND, MILLISECOND, Nanos};

/// Half a second of pulses, each `high` long.
fn pulses(period: Nanos, high: impl Fn(Nanos) -> Nanos) -> Bench {
    let mut bench = Bench::new();
    for start in (0..500 * MILLISECOND).step_by(period as usize) {
        bench.sound.speaker_edge(start, true);
        bench.sound.speaker_edge(start + high(start), false);
    }
    bench
}

#[test]
fn a_square_wave_has_its_pitch() {
    assert_near(pulses(MILLISECOND, |_| MILLISECOND / 2).pitch(), 1000, 5);
}

#[test]
fn an_ultrasonic_tone_leaves_no_alias() {
    let peak_at = |period: Nanos| {
        let mut bench = pulses(period, |_| period / 2);
        bench.wait(400 * MILLISECOND);
        bench.peak(50 * MILLISECOND)
    };
    assert!(peak_at(32 * MICROSECOND) * 100 < peak_at(MILLISECOND));
}

#[test]
fn pulse_widths_play_samples() {
    let width =
        |time: Nanos| if (time / MILLISECOND).is_multiple_of(2) { 8 } else { 24 } * MICROSECOND;
    assert_near(pulses(32 * MICROSECOND, width).pitch(), 500, 5);
}

#[test]
fn a_held_cone_clicks_and_drifts_back() {
    let mut bench = Bench::new();
    bench.sound.speaker_edge(MILLISECOND, true);
    assert!(bench.peak(200 * MILLISECOND) > 4000);
    assert_eq!(bench.levels(), [0; 2]);
}
