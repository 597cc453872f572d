//! Seeded traffic of every kind, run on twin cards that take it in steps of different sizes.

use super::Video;
use crate::clock::{MICROSECOND, MILLISECOND, Nanos};
use crate::host::Rig;
use crate::origin::Tag;
use crate::{Adapter, Bus, Registers, Rng, Spec};

#[derive(Clone, Debug)]
enum Step {
    Out(u16, u8),
    In(u16),
    Wait(Nanos),
    Write(u32, Vec<u8>),
    Fill(u32, u32, u8),
    Copy(u32, u32, u32),
    Read(u32, usize),
}

/// The port writes that give a card the registers that the BIOS sets for a mode.
fn mode_set(mode: u16) -> Vec<Step> {
    let mut pc = Rig::new(Spec::new(Adapter::Svga, Bus::Instant));
    pc.int10(Registers { ax: 0x4F02, bx: mode | 0x8000, ..Registers::default() });
    let mut steps = vec![Step::Out(0x3C2, pc.inb(0x3CC)), Step::In(0x3DA), Step::Out(0x3C8, 0)];
    let crtc = if mode < 0x100 { 0x19 } else { 0x33 };
    for (port, count) in [(0x3C4, 5), (0x3D4, crtc), (0x3CE, 9), (0x3C0, 0x15)] {
        for index in 0..count {
            pc.inb(0x3DA);
            pc.outb(port, index);
            let data_port = if port == 0x3C0 { port } else { port + 1 };
            steps.extend([Step::Out(port, index), Step::Out(data_port, pc.inb(port + 1))]);
        }
    }
    steps.extend((0..768).map(|level| Step::Out(0x3C9, (level * 37 % 64) as u8)));
    steps.extend([
        Step::Out(0x3C0, 0x20),
        Step::In(0x3DA),
        Step::Out(0x3D4, 0x11),
        Step::Out(0x3D5, 0x1E),
    ]);
    steps
}

/// Mostly writes that leave a picture to compare; with `wild`, also any value on any port.
fn traffic(rng: &mut Rng, wild: bool) -> Vec<Step> {
    let mode = *rng.pick(&[0x03, 0x04, 0x0D, 0x12, 0x13, 0x13, 0x101, 0x111, 0x112]).unwrap();
    let mut steps = mode_set(mode);
    let base = if mode < 0x0D { 0xB8000 } else { 0xA0000 };
    for _ in 0..120 {
        let byte = rng.next_u64() as u8;
        let limit = *rng.pick(&[8, 300, 9000]).unwrap();
        let length = rng.below(limit);
        let mut address = || match rng.below(8) {
            0 => 0xA0000 + rng.below(0x20000 - length),
            1 => base + rng.below(16),
            _ => base + rng.below(0x4000),
        };
        let (from, to) = (address(), address());
        let mut put =
            |port, index, value| steps.extend([Step::Out(port, index), Step::Out(port + 1, value)]);
        match rng.below(if wild { 22 } else { 16 }) {
            0 => put(0x3C4, *rng.pick(&[2, 2, 3, 4]).unwrap(), byte),
            1 => put(0x3CE, *rng.pick(&[0, 1, 2, 3, 4, 5, 7, 8]).unwrap(), byte),
            2 => {
                for (index, value) in [(1, 0), (3, 0), (5, byte & 0x41), (8, 0xFF)] {
                    put(0x3CE, index, value);
                }
                put(0x3C4, 2, 0x0F);
            }
            3 => put(0x3D4, *rng.pick(&[8, 9, 10, 13, 15, 0x13, 0x14, 0x18, 0x31]).unwrap(), byte),
            4 => {
                let index = *rng.pick(&[0x30, 0x32, 0x33, 0x33, 0x34]).unwrap();
                steps.extend([Step::In(0x3DA), Step::Out(0x3C0, index), Step::Out(0x3C0, byte)]);
            }
            5 => steps.extend([Step::Out(0x3C9, byte), Step::Out(0x3CD, byte & 3)]),
            6 => steps.extend([Step::In(0x3DA), Step::In(0x3C2)]),
            7 | 8 => {
                steps.push(Step::Write(to, (0..length).map(|_| rng.next_u64() as u8).collect()))
            }
            9 => steps.push(Step::Fill(to, length, byte)),
            10 | 11 => steps.push(Step::Copy(from, to, length)),
            12 => steps.push(Step::Read(from, length as usize)),
            13 => steps.push(Step::Wait(rng.below(100).into())),
            14 => steps.push(Step::Wait(Nanos::from(rng.below(3000)) * MICROSECOND)),
            15 => steps.push(Step::Wait(Nanos::from(rng.below(30)) * MILLISECOND)),
            16 | 17 => put(0x3D4, rng.below(0x19) as u8, byte),
            18 => put(*rng.pick(&[0x3C4, 0x3CE]).unwrap(), rng.below(7) as u8, byte),
            19 => put(0x3D4, 0x30 + rng.below(3) as u8, byte),
            20 => steps.push(Step::Out(0x3B0 + rng.below(0x30) as u16, byte)),
            _ => steps.push(Step::In(0x3B0 + rng.below(0x30) as u16)),
        }
    }
    steps.push(Step::Wait(120 * MILLISECOND));
    steps
}

/// A width and pixels.
type Picture = (usize, Vec<u32>);

/// A card driven as the bus drives it, with all that it gave back.
struct Bench {
    video: Video,
    now: Nanos,
    /// With this, it goes byte by byte with tags, catches up at odd times, and skips most frames.
    fussy: Option<Rng>,
    reads: Vec<u8>,
    /// When each frame ended, and its picture if it was drawn.
    frames: Vec<(Nanos, Option<Picture>)>,
}

impl Bench {
    fn run((adapter, full_raster): (Adapter, bool), steps: &[Step], fussy: Option<Rng>) -> Bench {
        let mut video = Video::new(adapter, full_raster);
        if fussy.is_some() {
            video.start_tagging();
            video.set_tag(Tag::default());
        }
        let mut bench = Bench { video, now: 0, fussy, reads: Vec::new(), frames: Vec::new() };
        steps.iter().for_each(|step| bench.take(step));
        bench
    }

    fn pass(&mut self, duration: Nanos) {
        let end = self.now + duration;
        while self.now < end {
            let stride =
                self.fussy.as_mut().map_or(duration, |rng| 1 + Nanos::from(rng.below(900_000)));
            self.now = end.min(self.now + stride).min(self.video.frame_due());
            if self.now == self.video.frame_due() {
                self.end_frame();
            } else if self.fussy.is_some() {
                assert!(self.video.catch_up(self.now) > self.now);
            }
        }
    }

    fn end_frame(&mut self) {
        self.video.end_frame();
        assert!(self.video.frame_due() > self.now);
        assert!(self.video.frame_due() <= self.now + 100 * MILLISECOND);
        let (raster, drawn) = (self.video.raster(), self.video.drawing);
        assert_eq!(raster.pixels.len(), raster.width * raster.height);
        if let Some((width, last)) = self.frames.iter().rev().find_map(|frame| frame.1.as_ref()) {
            for row in (0..raster.height).filter(|&row| drawn && !raster.changed[row]) {
                let range = row * width..(row + 1) * width;
                assert!(
                    raster.pixels[range.clone()] == last[range],
                    "row {row} changed unannounced"
                );
            }
        }
        self.frames.push((self.now, drawn.then(|| (raster.width, raster.pixels.clone()))));
        if let Some(rng) = &mut self.fussy {
            self.video.set_drawing(rng.chance(1, 3));
            self.video.set_explaining(rng.chance(1, 20));
        }
    }

    fn take(&mut self, step: &Step) {
        self.pass(if let Step::Wait(duration) = *step { duration } else { MICROSECOND });
        let (video, now, bytewise) = (&mut self.video, self.now, self.fussy.is_some());
        if matches!(step, Step::Write(..) | Step::Fill(..) | Step::Copy(..)) {
            video.catch_up(now);
        }
        match *step {
            Step::Out(port, value) => video.write(port, value, now),
            Step::In(port) => self.reads.push(video.read(port, now)),
            Step::Wait(_) => {}
            Step::Write(to, ref bytes) if bytewise => {
                (to..).zip(bytes).for_each(|(to, &byte)| video.write_memory(to, byte));
            }
            Step::Write(to, ref bytes) => video.write_block(to, bytes),
            Step::Fill(to, length, value) if bytewise => {
                (to..to + length).for_each(|to| video.write_memory(to, value));
            }
            Step::Fill(to, length, value) => video.fill(to, length, value),
            Step::Copy(from, to, length) if bytewise => (0..length).for_each(|step| {
                let byte = video.read_memory(from + step);
                video.write_memory(to + step, byte);
            }),
            Step::Copy(from, to, length) => video.copy(from, to, length),
            Step::Read(from, length) if bytewise => {
                self.reads.extend((from..).take(length).map(|from| video.read_memory(from)));
            }
            Step::Read(from, length) => {
                let mut bytes = vec![0; length];
                video.read_block(from, &mut bytes);
                self.reads.extend(bytes);
            }
        }
        assert!(self.video.frame_due() > now);
    }
}

/// A card, and whether it draws the full raster.
fn adapter(rng: &mut Rng) -> (Adapter, bool) {
    (
        *rng.pick(&[Adapter::Ega, Adapter::Vga, Adapter::Svga, Adapter::Svga]).unwrap(),
        rng.chance(1, 5),
    )
}

#[test]
fn no_traffic_panics_the_card_and_step_size_changes_nothing() {
    let mut pictures = 0;
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let (adapter, steps) = (adapter(&mut rng), traffic(&mut rng, seed % 2 == 0));
        let (plain, fussy) =
            (Bench::run(adapter, &steps, None), Bench::run(adapter, &steps, Some(rng)));
        assert!(plain.reads == fussy.reads, "seed {seed}: reads differ");
        assert!(
            plain.video.memory.cells() == fussy.video.memory.cells(),
            "seed {seed}: memory differs"
        );
        assert_eq!(plain.frames.len(), fussy.frames.len(), "seed {seed}");
        for (number, (all, some)) in plain.frames.iter().zip(&fussy.frames).enumerate() {
            assert_eq!(all.0, some.0, "seed {seed}: frame {number} ends at another time");
            let (Some(all), Some(some)) = (&all.1, &some.1) else { continue };
            // A frame without sync has the size of the last one that was drawn.
            let black = |frame: &Picture| frame.1.iter().all(|&pixel| pixel == 0);
            assert!(
                all == some || black(all) && black(some),
                "seed {seed}: frame {number} differs"
            );
            pictures += usize::from(!black(all));
        }
    }
    assert!(pictures > 200, "only {pictures} frames had anything in them");
}

#[test]
fn status_holds_exactly_as_long_as_promised() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let (adapter, steps) = (adapter(&mut rng), traffic(&mut rng, true));
        let mut bench = Bench::run(adapter, &steps[..steps.len() - 1], None);
        bench.video.set_drawing(false);
        let colour = bench.video.read(0x3DA, bench.now) != 0xFF;
        let port = if colour { 0x3DA } else { 0x3BA };
        for _ in 0..50 {
            let (mask, now) = (*rng.pick(&[0x01, 0x08, 0x09]).unwrap(), bench.now);
            let value = bench.video.read(port, now) & mask;
            let steady = bench.video.steady_until(port, mask, now);
            assert!(steady > now);
            let span = (steady - now).min(40 * MILLISECOND);
            for probe in [span / 3, span / 2, span - 1] {
                bench.pass(now + probe - bench.now);
                assert_eq!(bench.video.read(port, bench.now) & mask, value, "seed {seed}");
            }
            bench.pass(1);
            if mask == 0x08 && bench.now == steady {
                assert_ne!(
                    bench.video.read(port, steady) & mask,
                    value,
                    "seed {seed}: woken early"
                );
            }
            bench.pass(rng.below(2) as Nanos * Nanos::from(rng.below(5_000_000)));
        }
    }
}
