use super::bench::{BUFFER, Bench, assert_near};
use crate::clock::{MICROSECOND, MILLISECOND, NEVER};
use crate::spec::BlasterModel::{Pro, Sb2, Sb16};

const RESET: u16 = 0x226;
const WRITE: u16 = 0x22C;
const ACKNOWLEDGE_8: u16 = 0x22E;
/// Command 40h for 10,000 samples a second.
const TEN_KHZ: [u8; 2] = [0x40, 0x9C];

#[test]
fn block_interrupts_on_its_last_sample() {
    let mut bench = Bench::new();
    bench.dma(1, 0x58, 1000);
    bench.out(0x22C, &[0x41, 0x1F, 0x40, 0xC6, 0x00, 0xF3, 0x01]);
    assert_eq!(bench.until_interrupt(), 500 * 125 * MICROSECOND);
    assert_eq!(bench.sound.irq_lines(), 1 << 5);
    bench.inb(0x22E);
    assert_eq!(bench.until_interrupt(), 500 * 125 * MICROSECOND - MICROSECOND);
}

#[test]
fn dsp_waits_for_a_masked_channel() {
    let mut bench = Bench::new();
    bench.out(0x22C, &[0x40, 0x9C, 0x14, 99, 0]);
    assert_eq!(bench.sound.next_event(), NEVER);
    bench.wait(50 * MILLISECOND);
    bench.dma(1, 0x48, 100);
    assert!((9_900..=10_000).contains(&(bench.until_interrupt() / MICROSECOND)));
}

#[test]
fn recording_stores_silence() {
    let mut bench = Bench::new();
    bench.dma(1, 0x44, 3);
    bench.out(0x22C, &[0x24, 2, 0]);
    bench.until_interrupt();
    assert_eq!(bench.ram[BUFFER..BUFFER + 4], [0x80, 0x80, 0x80, 0]);
}

#[test]
fn sound_cut_off_at_its_peak_dies_away_without_a_click() {
    let mut bench = Bench::new();
    for (index, byte) in bench.ram[BUFFER..BUFFER + 128].iter_mut().enumerate() {
        *byte = 0x80 + index as u8;
    }
    bench.dma(1, 0x48, 128);
    bench.out(0x22C, &[0x14, 127, 0]);
    assert!(bench.peak(400 * MILLISECOND) > 32_000);
    assert!(bench.heard.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 200));
    assert_eq!(bench.heard.last(), Some(&[0, 0]));
}

#[test]
fn each_model_answers_a_reset_and_gives_its_version() {
    for (model, version) in [(Sb2, [2, 1]), (Pro, [3, 2]), (Sb16, [4, 5])] {
        let mut bench = Bench::with(model);
        bench.out(RESET, &[1, 0]);
        assert_eq!(bench.dsp(&[]), [0xAA]);
        assert_eq!(bench.dsp(&[0xE1]), version);
    }
}

#[test]
fn older_models_ignore_the_commands_of_the_16() {
    let mut bench = Bench::with(Pro);
    assert_eq!(bench.dsp(&[0xF3, 0xE3, 0xC6, 0xE0, 0x0F]), [0xF0]);
    assert_eq!(bench.sound.irq_lines(), 0);
}

#[test]
fn test_register_outlives_a_reset() {
    let mut bench = Bench::new();
    bench.out(WRITE, &[0xE4, 0x5A]);
    bench.out(RESET, &[1, 0]);
    assert_eq!(bench.dsp(&[0xE8]), [0xAA, 0x5A]);
}

#[test]
fn dma_challenge_is_answered_in_memory_once_the_channel_is_open() {
    let mut bench = Bench::new();
    bench.out(WRITE, &[0xE2, 0x06]);
    bench.dma(1, 0x44, 2);
    bench.out(WRITE, &[0xE2, 0x6B]);
    // AAh + (06h ^ 96h), and that + (6Bh ^ A5h).
    assert_eq!(bench.ram[BUFFER..BUFFER + 2], [0x3A, 0x08]);
    assert_eq!(bench.sound.irq_lines(), 0);
}

#[test]
fn signal_processor_commands_take_their_arguments_and_find_none() {
    let probe = [0x04, 0xE1, 0x05, 0xE1, 0xE1, 0x0E, 0x83, 0x55, 0x0F, 0x83];
    assert_eq!(Bench::new().dsp(&probe), [0xFF]);
}

#[test]
fn the_16_shows_its_own_memory() {
    let mut bench = Bench::new();
    assert_eq!(bench.dsp(&[0xF9, 0x0E, 0xF9, 0x0F, 0xF9, 0x37]), [0xFF, 0x07, 0x38]);
    assert_eq!(bench.dsp(&[0xFA, 0x2A, 0x77, 0xE8, 0xFD]), [0x77, 0xE8]);
}

#[test]
fn status_commands_tell_what_is_playing() {
    let mut bench = Bench::new();
    assert_eq!(bench.dsp(&[0xFB, 0xFC]), [0x00, 0x00]);
    assert_eq!(bench.dsp(&[0xD1, 0x1C, 0xFB, 0xFC]), [0x11, 0x04]);
    assert_eq!(bench.dsp(&[0xBE, 0, 9, 9, 0xFB, 0xFC]), [0x18, 0x10]);
}

#[test]
fn each_width_has_its_own_interrupt_and_acknowledgement() {
    let mut bench = Bench::new();
    bench.out(WRITE, &[0xF2, 0xF3]);
    assert_eq!(bench.mixer_read(0x82) & 7, 3);
    bench.inb(ACKNOWLEDGE_8);
    assert_eq!((bench.mixer_read(0x82) & 7, bench.sound.irq_lines()), (2, 1 << 5));
    bench.inb(0x22F);
    assert_eq!(bench.sound.irq_lines(), 0);
}

#[test]
fn mixer_moves_the_interrupt_line() {
    let mut bench = Bench::new();
    bench.mixer(0x80, 0x01);
    bench.out(WRITE, &[0xF2]);
    assert_eq!(bench.sound.irq_lines(), 1 << 9);
}

#[test]
fn pause_puts_the_interrupt_off() {
    let mut bench = Bench::new();
    bench.feed(&[0x80]);
    bench.dsp(&[&TEN_KHZ[..], &[0x14, 99, 0]].concat());
    bench.wait(4 * MILLISECOND);
    bench.out(WRITE, &[0xD0]);
    assert_eq!(bench.sound.next_event(), NEVER);
    bench.wait(50 * MILLISECOND);
    bench.out(WRITE, &[0xD4]);
    assert_eq!(bench.until_interrupt(), 6 * MILLISECOND);
}

#[test]
fn timed_silence_needs_no_dma() {
    let mut bench = Bench::new();
    bench.out(WRITE, &[&TEN_KHZ[..], &[0x80, 199, 0]].concat());
    assert_eq!(bench.until_interrupt(), 20 * MILLISECOND);
}

/// Auto-init in blocks of 10 ms, 3 ms into the first.
fn in_auto_init() -> Bench {
    let mut bench = Bench::new();
    bench.feed(&[0x80]);
    bench.out(WRITE, &[&TEN_KHZ[..], &[0x48, 99, 0, 0x1C]].concat());
    bench.wait(3 * MILLISECOND);
    bench
}

#[test]
fn exit_command_ends_auto_init_with_its_block() {
    let mut bench = in_auto_init();
    bench.out(WRITE, &[0xDA]);
    assert_near(bench.until_interrupt() / MICROSECOND, 7000, 2);
    assert_eq!(bench.sound.next_event(), NEVER);
}

#[test]
fn single_cycle_command_follows_the_auto_init_block() {
    let mut bench = in_auto_init();
    bench.out(WRITE, &[0x14, 19, 0]);
    assert_near(bench.until_interrupt() / MICROSECOND, 7000, 4);
    bench.inb(ACKNOWLEDGE_8);
    assert_near(bench.until_interrupt() / MICROSECOND, 2000, 2);
    assert_eq!(bench.sound.next_event(), NEVER);
}

#[test]
fn busy_bit_rises_with_each_sample_and_says_when() {
    assert_eq!(Bench::new().inb(WRITE), 0x7F);
    let (mut bench, mut rises) = (in_auto_init(), 0);
    bench.wait(50 * MICROSECOND);
    let mut last = bench.inb(WRITE);
    for _ in 0..1000 {
        let steady = bench.sound.steady_until(WRITE, 0x80, bench.now);
        let status = bench.inb(WRITE);
        assert_eq!(status != last, bench.now >= steady);
        rises += usize::from(status > std::mem::replace(&mut last, status));
    }
    assert_eq!(rises, 10);
}

#[test]
fn a_new_block_does_not_replay_the_last_ones_samples() {
    let mut bench = Bench::new();
    bench.feed(&[0x00, 0x40, 0x80, 0xC0]);
    bench.out(WRITE, &[0x14, 0xFF, 0]);
    bench.wait(300 * MILLISECOND);
    bench.feed(&[0x80]);
    bench.out(WRITE, &[0x14, 0xFF, 0]);
    assert_eq!(bench.peak(20 * MILLISECOND), 0);
}

#[test]
fn every_pcm_format_reaches_the_right_sides() {
    for (command, mode, bytes, levels) in [
        (0xC6, 0x00, &[0xC0][..], [0x4000, 0x4000]),
        (0xC6, 0x30, &[0x40, 0xE0], [0x4000, -0x2000]),
        (0xB6, 0x00, &[0x34, 0x92], [0x1234, 0x1234]),
        (0xB6, 0x30, &[0x34, 0x12, 0x00, 0xF0], [0x1234, -0x1000]),
    ] {
        let mut bench = Bench::new();
        // With no high channel, words come through the low one.
        bench.mixer(0x81, 0x02);
        bench.feed(bytes);
        bench.out(WRITE, &[command, mode, 0xFF, 0xFF]);
        assert_eq!(bench.levels(), levels);
    }
}

#[test]
fn samples_at_the_outputs_rate_come_out_unchanged() {
    let (mut bench, ramp) = (Bench::new(), Vec::from_iter(1..=100));
    bench.feed(&ramp);
    bench.out(WRITE, &[0x41, 0xAC, 0x44, 0xC0, 0x10, 99, 0]);
    let heard = bench.listen(3 * MILLISECOND).iter().map(|frame| (frame[0] >> 8) as u8);
    assert_eq!(Vec::from_iter(heard.skip_while(|&level| level == 0).take(99)), ramp[..99]);
}

#[test]
fn direct_samples_are_heard() {
    let mut bench = Bench::new();
    for _ in 0..10 {
        bench.out(WRITE, &[0x10, 0xA0]);
        bench.wait(100 * MICROSECOND);
    }
    assert_eq!(bench.heard.last(), Some(&[0x2000; 2]));
}

#[test]
fn adpcm_plays_two_three_or_four_samples_from_a_byte() {
    // Each pattern is two bytes of steps up and two of steps down.
    for (command, [up, down], samples) in
        [(0x75, [0x44, 0xCC], 2), (0x77, [0x49, 0xDB], 3), (0x17, [0x44, 0xEE], 4)]
    {
        let mut bench = Bench::new();
        bench.feed(&[up, up, down, down]);
        bench.out(WRITE, &[&TEN_KHZ[..], &[command, 0xCF, 0x07]].concat());
        let start = bench.now;
        assert_near(bench.pitch(), 10_000 / 4 / samples, 5);
        bench.until_interrupt();
        assert_near((bench.now - start) / MICROSECOND, 2000 * samples * 100, 0);
    }
}

#[test]
fn adpcm_without_a_reference_goes_on_from_the_last_block() {
    let mut bench = Bench::new();
    bench.feed(&[0xC0]);
    bench.out(WRITE, &[0x75, 0, 0]);
    bench.until_interrupt();
    bench.feed(&[0x00]);
    bench.out(WRITE, &[0x74, 0xFF, 0]);
    assert_eq!(bench.levels(), [0x4000; 2]);
}

#[test]
fn only_the_older_models_need_the_speaker_on() {
    for (model, before) in [(Sb2, 0), (Pro, 0), (Sb16, 0x4000)] {
        let mut bench = Bench::with(model);
        bench.feed(&[0xC0]);
        bench.out(WRITE, &[0x1C]);
        assert_eq!(bench.levels(), [before; 2]);
        assert_eq!(bench.dsp(&[0xD8, 0xD1, 0xD8]), [0x00, 0xFF]);
        assert_eq!(bench.levels(), [0x4000; 2]);
    }
}

#[test]
fn high_speed_takes_no_commands_until_a_reset_that_keeps_the_settings() {
    let mut bench = Bench::with(Sb2);
    bench.feed(&[0x80]);
    bench.out(WRITE, &[0xD1, 0x40, 0xE7, 0x48, 99, 0, 0x90]);
    assert_eq!((bench.inb(WRITE), bench.dsp(&[0xE1])), (0xFF, vec![]));
    bench.out(RESET, &[1, 0]);
    assert_eq!(bench.dsp(&[0xD8]), [0xAA, 0xFF]);
    bench.out(WRITE, &[0x91]);
    assert_eq!(bench.until_interrupt(), 100 * 25 * MICROSECOND);
    assert_eq!(bench.dsp(&[0xE1]), [2, 1]);
}

#[test]
fn the_pros_stereo_begins_on_the_right_unless_a_silent_byte_goes_first() {
    for (silent_byte, levels) in [(false, [-0x2000, 0x4000]), (true, [0x4000, -0x2000])] {
        let mut bench = Bench::with(Pro);
        bench.mixer(0x0E, 0x02);
        if silent_byte {
            bench.feed(&[0x80]);
            bench.out(WRITE, &[0x14, 0, 0]);
            bench.until_interrupt();
        }
        bench.feed(&[0xC0, 0x60]);
        bench.out(WRITE, &[0xD1, 0x40, 0xE9, 0x90]);
        assert_eq!(bench.levels(), levels);
    }
}

#[test]
fn volume_steps_are_4_db_on_the_pro_and_2_on_the_16() {
    // Each is 12 dB down on the left.
    for (model, address, value) in
        [(Pro, 0x22, 0x8E), (Pro, 0x04, 0x8E), (Sb16, 0x30, 25 << 3), (Sb16, 0x32, 25 << 3)]
    {
        let mut bench = Bench::with(model);
        bench.mixer(address, value);
        bench.feed(&[0xC0]);
        bench.out(WRITE, &[0xD1, 0x1C]);
        let [left, right] = bench.levels();
        assert_near(left, 4115, 5);
        assert_near(right, 0x4000, 1);
    }
}

#[test]
fn mixers_reset_to_their_defaults_and_the_2_has_none() {
    for (model, master) in [(Sb2, 0xFF), (Pro, 0x99), (Sb16, 0xCC)] {
        let mut bench = Bench::with(model);
        bench.mixer(0x00, 0);
        assert_eq!(bench.mixer_read(0x22), master);
    }
}
