use super::bench::{BUFFER, Bench};
use crate::clock::MILLISECOND;
use crate::rng::Rng;
use crate::sound::mixer::OUTPUT;
use crate::spec::BlasterModel;

/// The 16 for half of the seeds.
fn bench_for(seed: u64) -> Bench {
    use BlasterModel::*;
    Bench::with([Sb16, Pro, Sb16, Sb2][seed as usize % 4])
}

/// Random traffic, shaped so that the cards really start. Waits are cut into `pieces`. Returns
/// everything that a program could see, and the sound.
fn traffic(seed: u64, pieces: u64, synthesis: bool) -> (Vec<u16>, Vec<u8>, Vec<[i16; 2]>) {
    const GF1: [u8; 12] = [0x0E, 0x41, 0x42, 0x43, 0x45, 0x46, 0x47, 0, 0, 9, 9, 0x0D];
    const DSP: &[u8] =
        b"\x10\x14\x17\x1C\x38\x40\x41\x48\x75\x7F\x80\x91\xB6\xC0\xC6\xD0\xD1\xD4\xDA\xE2";
    let (mut bench, mut rng, mut seen) = (bench_for(seed), Rng::new(seed), Vec::new());
    bench.ram[BUFFER..].fill_with(|| rng.next_u64() as u8);
    bench.sound.set_synthesis(synthesis);
    bench.dma(3, 0x48, 0xFFFF);
    bench.gf1(&[(0x41, 0x0100)]);
    for _ in 0..1500 {
        let [a, b, c, d, e, ..] = rng.next_u64().to_le_bytes();
        let word = u16::from_le_bytes([b, c]);
        match rng.below(18) {
            0 => bench.dma(1 | a & 2, 0x48 | d & 0x30, word | 1),
            1 => bench.out(0x22C, &[DSP[usize::from(a) % DSP.len()], b, c & 7, d & 3]),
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
                let ports =
                    [0x03, 0x07, 0x08, 0x22C, 0x22E, 0x22F, 0x246, 0x248, 0x344, 0x345, 0x388];
                seen.push(bench.inb(ports[usize::from(a) % ports.len()]).into());
            }
            13 if a < 32 => bench.out(0x226, &[1, 0]),
            13 => bench.mixer([0x04, 0x0E, 0x22, 0x26][usize::from(a % 4)], b | 0xCC),
            14 => bench.out(0x341, &[0x80 | a, b & 0x7F, c & 0x7F]),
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
    let ranges = [
        (0, 16),
        (0x80, 16),
        (0xC0, 32),
        (0x220, 16),
        (0x22C, 1),
        (0x240, 16),
        (0x330, 2),
        (0x388, 4),
    ];
    for seed in 0..16 {
        let (mut bench, mut rng) = (bench_for(seed), Rng::new(seed));
        for _ in 0..40_000 {
            let (first, count) = ranges.get(rng.below(12) as usize).copied().unwrap_or((0x340, 8));
            let (port, value) = (first + rng.below(count) as u16, rng.next_u64() as u8);
            match rng.below(100) {
                0 => bench.wait(rng.below(2_000_000).into()),
                1..20 => _ = bench.inb(port),
                20..40 => bench.out(port, &[value & 0x4F]),
                _ => bench.out(port, &[value]),
            }
            assert!(bench.sound.next_event() > bench.now);
            bench.sound.catch_up(bench.now, &mut bench.ram);
            assert!(bench.sound.next_transfer() > bench.now);
        }
        bench.wait(0);
        assert_eq!(bench.heard.len() as u64, OUTPUT.ticks_at(bench.now));
    }
}
