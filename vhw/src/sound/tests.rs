//! The cards, driven through the ports as the bus drives them.

use super::*;
use crate::clock::{MICROSECOND, MILLISECOND};
use crate::rng::Rng;
use crate::spec::{Adapter, Bus};

const BUFFER: usize = 0x4_0000;

struct Bench {
    sound: Sound,
    ram: Vec<u8>,
    now: Nanos,
    heard: Vec<[i16; 2]>,
}

impl Bench {
    fn new() -> Bench {
        let sound = Sound::new(&Spec::new(Adapter::Vga, Bus::Instant));
        Bench { sound, ram: vec![0; 0x6_0000], now: 0, heard: Vec::new() }
    }

    fn out(&mut self, port: u16, values: &[u8]) {
        for &value in values {
            self.now += MICROSECOND;
            self.sound.write(port, value, self.now, &mut self.ram);
        }
    }

    fn inb(&mut self, port: u16) -> u8 {
        self.now += MICROSECOND;
        self.sound.read(port, self.now, &mut self.ram)
    }

    fn wait(&mut self, time: Nanos) {
        self.now += time;
        self.sound.mix(self.now, &mut self.ram, &mut self.heard);
    }

    /// Follows the announced events until a line rises, and returns how long that took.
    fn until_interrupt(&mut self) -> Nanos {
        let start = self.now;
        while self.sound.irq_lines() == 0 {
            assert!((self.now + 1..NEVER).contains(&self.sound.next_event()));
            self.now = self.sound.next_event();
            self.sound.catch_up(self.now, &mut self.ram);
        }
        self.now - start
    }

    /// Programs a channel of the first controller for [`BUFFER`].
    fn dma(&mut self, channel: u8, mode: u8, bytes: u16) {
        self.out(0x0C, &[0]);
        self.out(0x0B, &[mode | channel]);
        self.out(u16::from(channel) * 2, &[0, 0]);
        self.out(u16::from(channel) * 2 + 1, &(bytes - 1).to_le_bytes());
        self.out(if channel == 1 { 0x83 } else { 0x82 }, &[4]);
        self.out(0x0A, &[channel]);
    }

    fn gf1(&mut self, writes: &[(u8, u16)]) {
        for &(register, word) in writes {
            self.out(0x343, &[register]);
            self.out(0x344, &[word as u8]);
            self.out(0x345, &[(word >> 8) as u8]);
        }
    }

    fn gf1_read(&mut self, register: u8) -> u8 {
        self.out(0x343, &[register]);
        self.inb(0x345)
    }

    fn fm(&mut self, writes: &[(u8, u8)]) {
        for &(register, value) in writes {
            self.out(0x388, &[register]);
            self.out(0x389, &[value]);
        }
    }

    /// The left side's peak during the next `time`.
    fn peak(&mut self, time: Nanos) -> i32 {
        self.heard.clear();
        self.wait(time);
        self.heard.iter().map(|frame| i32::from(frame[0]).abs()).max().unwrap()
    }
}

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
    assert!(bench.peak(400 * MILLISECOND) > 25_000);
    assert!(bench.heard.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 200));
    assert_eq!(bench.heard.last(), Some(&[0, 0]));
}

#[test]
fn gus_uploads_by_dma_and_interrupts_at_terminal_count() {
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
fn gus_voice_interrupts_only_when_enabled() {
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
fn bending_a_held_fm_note_does_not_strike_it_again() {
    let mut bench = Bench::new();
    bench.fm(&[(0x23, 0x21), (0x63, 0xF8), (0x83, 0x8F), (0xA0, 0x44), (0xB0, 0x32)]);
    let struck = bench.peak(300 * MILLISECOND);
    bench.fm(&[(0xB0, 0x33)]);
    assert!(bench.peak(20 * MILLISECOND) < struck / 8);
}

#[test]
fn ultrasonic_speaker_tone_leaves_no_alias() {
    let peak_at = |half_period: Nanos| {
        let mut bench = Bench::new();
        for edge in 0..500 * MILLISECOND / half_period {
            bench.sound.speaker_edge(edge * half_period, edge % 2 == 0);
        }
        bench.wait(400 * MILLISECOND);
        bench.peak(50 * MILLISECOND)
    };
    assert!(peak_at(16_000) * 100 < peak_at(500_000));
}

/// Random traffic, shaped so that the cards really start. Waits are cut into `pieces`. Returns
/// everything that a program could see, and the sound.
fn traffic(seed: u64, pieces: u64, synthesis: bool) -> (Vec<u16>, Vec<u8>, Vec<[i16; 2]>) {
    const GF1: [u8; 12] = [0x0E, 0x41, 0x42, 0x43, 0x45, 0x46, 0x47, 0, 0, 9, 9, 0x0D];
    const DSP: [u8; 12] = [0x10, 0x14, 0x1C, 0x40, 0x41, 0x48, 0xB6, 0xC6, 0xD0, 0xD4, 0xDA, 0x80];
    let (mut bench, mut rng, mut seen) = (Bench::new(), Rng::new(seed), Vec::new());
    bench.ram[BUFFER..].fill_with(|| rng.next_u64() as u8);
    bench.sound.set_synthesis(synthesis);
    bench.dma(3, 0x48, 0xFFFF);
    bench.gf1(&[(0x41, 0x0100)]);
    for _ in 0..1500 {
        let [a, b, c, d, e, ..] = rng.next_u64().to_le_bytes();
        let word = u16::from_le_bytes([b, c]);
        match rng.below(16) {
            0 => bench.dma(1 | a & 2, 0x48 | d & 0x30, word | 1),
            1 => bench.out(0x22C, &[DSP[usize::from(a % 12)], b, c & 7, d & 3]),
            2 => bench.gf1(&[(GF1[usize::from(a % 12)], word)]),
            3..=5 => {
                let register = a % 14;
                let short = matches!(register, 0x02 | 0x04 | 0x0A);
                bench.out(0x342, &[d % 3 * 7]);
                bench.gf1(&[(register, if short { word % 8 } else { word })]);
            }
            6 | 7 => bench.fm(&[(a, b), (0xB0 + c % 9, d)]),
            8 => bench.out([0x224, 0x225, 0x347, 0x0A][usize::from(a % 4)], &[b]),
            9 => {
                bench.out(0x248, &[4]);
                bench.out(0x249, &[a]);
                bench.sound.speaker_edge(bench.now, b & 1 == 0);
            }
            10..=12 => {
                bench.out(0x343, &[0x80 | b & 15]);
                let ports = [0x03, 0x07, 0x08, 0x22E, 0x22F, 0x246, 0x248, 0x344, 0x345, 0x388];
                seen.push(bench.inb(ports[usize::from(a % 10)]).into());
            }
            _ => {
                let (end, lines) = (bench.now + u64::from(e) * 7919, bench.sound.irq_lines());
                let event = bench.sound.next_event();
                assert!(event > bench.now);
                for left in (1..=pieces).rev() {
                    bench.wait((end - bench.now) / left);
                    assert!(bench.now >= event || bench.sound.irq_lines() == lines);
                }
            }
        }
        seen.push(bench.sound.irq_lines());
    }
    bench.wait(MILLISECOND);
    (seen, bench.ram, bench.heard)
}

#[test]
fn step_size_changes_neither_reads_nor_sound() {
    for seed in 0..24 {
        let whole = traffic(seed, 1, true);
        assert!(whole.2.iter().any(|frame| frame[0] != 0));
        assert!(whole == traffic(seed, 7, true), "seed {seed}");
    }
}

#[test]
fn a_program_cannot_tell_whether_synthesis_is_on() {
    for seed in 100..124 {
        let (on, off) = (traffic(seed, 1, true), traffic(seed, 2, false));
        assert!(on.0 == off.0 && on.1 == off.1 && off.2.is_empty(), "seed {seed}");
    }
}

#[test]
fn no_port_traffic_panics_or_loses_a_sample() {
    let ranges =
        [(0, 16), (0x80, 16), (0xC0, 32), (0x220, 16), (0x22C, 1), (0x240, 16), (0x388, 4)];
    for seed in 0..16 {
        let (mut bench, mut rng) = (Bench::new(), Rng::new(seed));
        for _ in 0..40_000 {
            let (first, count) = ranges.get(rng.below(11) as usize).copied().unwrap_or((0x342, 6));
            let (port, value) = (first + rng.below(count) as u16, rng.next_u64() as u8);
            match rng.below(100) {
                0 => bench.wait(rng.below(2_000_000).into()),
                1..20 => _ = bench.inb(port),
                20..40 => bench.out(port, &[value & 0x4F]),
                _ => bench.out(port, &[value]),
            }
            assert!(bench.sound.next_event().min(bench.sound.next_transfer()) > bench.now);
        }
        bench.wait(0);
        assert_eq!(bench.heard.len() as u64, OUTPUT.ticks_at(bench.now));
    }
}
