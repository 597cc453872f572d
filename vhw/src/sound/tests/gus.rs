use super::bench::{BUFFER, Bench, assert_near};
use crate::clock::{MICROSECOND, MILLISECOND};

const VOICE_CONTROL: u8 = 0x00;
const FREQUENCY: u8 = 0x01;
const VOLUME: u8 = 0x09;
const PAN: u8 = 0x0C;
const VOLUME_CONTROL: u8 = 0x0D;
const ACTIVE_VOICES: u8 = 0x0E;
const RESET: u8 = 0x4C;

fn poke(bench: &mut Bench, address: u32, bytes: &[u8]) {
    for (address, &byte) in (address..).zip(bytes) {
        bench.gf1(&[(0x43, address as u16), (0x44, (address >> 8) as u16)]);
        bench.out(0x347, &[byte]);
    }
}

/// Voice 0 at full volume on the left, a sample a frame, over `bytes` at the start of memory.
fn playing(bytes: &[u8], control: u8) -> Bench {
    let mut bench = Bench::new();
    poke(&mut bench, 0, bytes);
    let end = bytes.len() as u16;
    bench.gf1(&[
        (0x04, end >> 7),
        (0x05, end << 9),
        (FREQUENCY, 0x0400),
        (PAN, 0),
        (VOLUME, 0xFFF0),
    ]);
    bench.gf1(&[(VOICE_CONTROL, u16::from(control) << 8)]);
    bench
}

/// A cycle in 100 samples.
fn square() -> Vec<u8> {
    [[0x40; 50], [0xC0; 50]].concat()
}

fn position(bench: &mut Bench) -> u16 {
    bench.out(0x343, &[0x8A]);
    u16::from(bench.inb(0x344)) << 7 | u16::from(bench.gf1_read(0x8B) >> 1)
}

#[test]
fn it_uploads_by_dma_and_interrupts_at_terminal_count() {
    let mut bench = Bench::new();
    bench.ram[BUFFER + 649] = 0x12;
    bench.dma(3, 0x48, 650);
    bench.gf1(&[(0x42, 0x0010), (0x41, 0xA100)]);
    assert!((998..=1000).contains(&(bench.until_interrupt() / MICROSECOND)));
    assert_eq!(bench.inb(0x246), 0x80);
    assert_eq!(bench.gf1_read(0x41) & 0x40, 0x40);
    assert_eq!(bench.sound.irq_lines(), 0);
    bench.gf1(&[(0x43, 0x100 + 649)]);
    assert_eq!(bench.inb(0x347), 0x92);
}

#[test]
fn a_voice_interrupts_only_when_enabled() {
    let mut bench = Bench::new();
    for (voice, control) in [(2, 0x0000), (5, 0x2000)] {
        bench.out(0x342, &[voice]);
        bench.gf1(&[(0x01, 0x0400), (0x04, 441 >> 7), (0x05, 441 << 9), (0x00, control)]);
    }
    assert!((9_977..=10_000).contains(&(bench.until_interrupt() / MICROSECOND)));
    assert_eq!(bench.inb(0x246), 0x20);
    assert_eq!(bench.gf1_read(0x8F), 0x60 | 5);
    assert_eq!(bench.gf1_read(0x8F) & 0xC0, 0xC0);
}

#[test]
fn dma_reads_the_cards_memory_back_at_a_divided_rate() {
    let mut bench = Bench::new();
    poke(&mut bench, 0x4_0000, &[1, 2, 3]);
    bench.dma(3, 0x44, 650);
    bench.gf1(&[(0x42, 0x4000), (0x41, 0x3B00)]);
    assert_near(bench.until_interrupt() / MICROSECOND, 4000, 7);
    assert_eq!(bench.ram[BUFFER..BUFFER + 4], [1, 2, 3, 0]);
}

#[test]
fn more_voices_lower_the_rate() {
    for (voices, rate) in [(14, 44_100), (20, 30_870), (32, 19_293)] {
        let mut bench = playing(&square(), 0x08);
        bench.gf1(&[(ACTIVE_VOICES, (voices - 1) << 8)]);
        assert_near(bench.pitch(), rate / 100, 5);
    }
}

#[test]
fn a_bidirectional_loop_takes_twice_as_long() {
    let mut bench = playing(&square(), 0x18);
    poke(&mut bench, 100, &[0xC0]);
    assert_near(bench.pitch(), 220, 5);
}

#[test]
fn a_voice_stops_at_its_end_and_holds_that_sample() {
    let mut bench = playing(&[0; 10], 0x00);
    poke(&mut bench, 10, &[0x20]);
    assert_near(bench.levels()[0], 0x2000, 20);
    assert_eq!((bench.gf1_read(0x80) & 1, position(&mut bench)), (1, 10));
}

#[test]
fn a_decreasing_voice_runs_back_to_its_start() {
    let mut bench = playing(&[0; 100], 0x03);
    bench.gf1(&[(0x03, 5 << 9), (0x0B, 49 << 9), (VOICE_CONTROL, 0x6000)]);
    assert_near(bench.until_interrupt() / MICROSECOND, 998, 23);
    assert_eq!(position(&mut bench), 5);
}

#[test]
fn rollover_interrupts_and_plays_on() {
    let mut bench = playing(&[0; 100], 0x20);
    bench.gf1(&[(VOLUME_CONTROL, 0x0700)]);
    bench.until_interrupt();
    bench.wait(10 * MILLISECOND);
    assert_near(position(&mut bench), 541, 1);
}

#[test]
fn it_interpolates_between_samples() {
    let mut bench = playing(&[0x00, 0x40], 0x03);
    bench.gf1(&[(0x0B, 0x0080)]);
    assert_near(bench.levels()[0], 0x1000, 10);
}

#[test]
fn a_sixteen_bit_voice_counts_words_within_its_bank() {
    let mut bench = playing(&[], 0x07);
    poke(&mut bench, 0x4_0006, &[0x00, 0x30]);
    bench.gf1(&[(0x0A, 0x4_0000u32.div_euclid(128) as u16), (0x0B, 3 << 9)]);
    assert_near(bench.levels()[0], 0x3000, 30);
}

#[test]
fn volume_halves_with_each_256_steps() {
    let mut bench = playing(&[0x40], 0x03);
    for (volume, level) in [(0xF000, 0x2000), (0xE000, 0x1000), (0xE800, 0x1800)] {
        bench.gf1(&[(VOLUME, volume)]);
        assert_eq!(bench.levels()[0], level);
    }
}

#[test]
fn panning_keeps_the_power() {
    let mut bench = playing(&[0x40], 0x03);
    for pan in [0, 3, 7, 12, 15] {
        bench.gf1(&[(PAN, pan << 8)]);
        let [left, right] = bench.levels().map(i64::from);
        assert_eq!(left > right, pan < 8);
        assert_near((left * left + right * right).isqrt(), 0x4000, 1000);
    }
}

#[test]
fn a_ramp_steps_every_frame_or_every_8_64_or_512_and_interrupts() {
    for range in 0..4 {
        let mut bench = Bench::new();
        bench.gf1(&[
            (0x06, range << 14 | 0x1000),
            (0x08, 0xC000),
            (VOLUME, 0x4000),
            (VOLUME_CONTROL, 0x2000),
        ]);
        let step = (1_000_000_000 << (3 * range)) / 44_100;
        assert_near(bench.until_interrupt(), 128 * step, step + 128);
        assert_eq!([bench.inb(0x246), bench.gf1_read(0x89)], [0x40, 0xC0]);
    }
}

#[test]
fn timers_interrupt_until_their_enable_bit_is_cleared() {
    for (register, bit, start, step) in [(0x46, 0x04, 1, 80), (0x47, 0x08, 2, 320)] {
        let mut bench = Bench::new();
        bench.gf1(&[(register, 0xF600), (0x45, u16::from(bit) << 8)]);
        bench.out(0x248, &[4]);
        bench.out(0x249, &[start]);
        assert_eq!(bench.until_interrupt(), 10 * step * MICROSECOND);
        assert_eq!((bench.inb(0x246), bench.sound.irq_lines()), (bit, 1 << 7));
        bench.gf1(&[(0x45, 0)]);
        assert_eq!(bench.sound.irq_lines(), 0);
    }
}

#[test]
fn the_latch_moves_the_interrupt_line() {
    let mut bench = playing(&[0; 10], 0x20);
    bench.out(0x240, &[0x48]);
    bench.out(0x24B, &[5]);
    bench.until_interrupt();
    assert_eq!(bench.sound.irq_lines(), 1 << 11);
}

#[test]
fn line_out_and_the_dac_each_mute_it() {
    let mut bench = playing(&[0x40], 0x03);
    bench.out(0x240, &[0x0A]);
    assert_eq!(bench.levels(), [0; 2]);
    bench.out(0x240, &[0x08]);
    assert_ne!(bench.levels(), [0; 2]);
    bench.gf1(&[(RESET, 0x0100)]);
    assert_eq!(bench.levels(), [0; 2]);
}

#[test]
fn a_reset_stops_the_voices_and_keeps_the_memory() {
    let mut bench = playing(&square(), 0x08);
    bench.gf1(&[(RESET, 0), (RESET, 0x0700)]);
    assert_eq!([bench.gf1_read(0x80) & 1, bench.inb(0x347)], [1, 0xC0]);
    assert_eq!(bench.levels(), [0; 2]);
}
