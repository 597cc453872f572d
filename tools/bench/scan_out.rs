//! What scanning out a frame costs, as a ratio to a bare loop that maps as many bytes through a
//! table of 256 colours. Exits 1 if a target is missed.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;
use vhw::host::{Frame, Host, MemoryDisk, Orders};
use vhw::{Adapter, Boot, Bus, Nanos, Pc, Registers, Rng, Spec};

const TRIES: usize = 100;
/// Each round times the bare loop afresh, because a shared machine's speed drifts.
const ROUNDS: usize = 15;

struct Nobody;

impl Host for Nobody {
    fn frame(&mut self, frame: Frame) {
        black_box(frame);
    }

    fn poll(&mut self, _now: Nanos, _orders: &mut Orders) {}
}

/// The median time that `work` takes, in seconds.
fn median_time(mut work: impl FnMut(usize)) -> f64 {
    let time = |attempt| {
        let start = Instant::now();
        work(attempt);
        start.elapsed().as_secs_f64()
    };
    median((0..TRIES).map(time).collect())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn noise(length: usize, seed: u64) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    (0..length).map(|_| rng.next_u64() as u8).collect()
}

fn bare_loop(pixels: usize) -> f64 {
    let (bytes, mut out) = (noise(pixels, 0), vec![0u32; pixels]);
    let table: [u32; 256] = black_box(std::array::from_fn(|index| index as u32));
    median_time(|_| {
        out.iter_mut()
            .zip(black_box(&bytes))
            .for_each(|(out, &byte)| *out = table[usize::from(byte)]);
        black_box(&mut out);
    })
}

fn next_retrace(pc: &mut Pc) {
    pc.wait_port(0x3DA, 8, 0);
    pc.wait_port(0x3DA, 8, 8);
}

/// The cost of a wholly changed frame and of an unchanged one. Memory is full of noise, so moving
/// the start address changes every pixel.
fn frame_costs(adapter: Adapter, set_up: fn(&mut Pc)) -> [f64; 2] {
    let disk = Box::new(MemoryDisk::default());
    let pc =
        Pc::new(Spec::new(adapter, Bus::Instant), Boot::default(), &[], Box::new(Nobody), disk);
    let costs = pc.run(|pc| {
        set_up(pc);
        for part in 0..12 {
            match adapter {
                Adapter::Svga => {
                    _ = pc.int10(Registers { ax: 0x4F05, dx: part, ..Registers::default() })
                }
                _ => pc.outw(0x3C4, 0x100 << (part & 3) | 2),
            }
            pc.write(0xA0000, &noise(0x10000, part.into()));
        }
        [1, 0].map(|moves| {
            median_time(|attempt| {
                pc.outw(0x3D4, ((attempt & moves) << 10 | 0x0D) as u16);
                next_retrace(pc);
            })
        })
    });
    costs.expect("nothing stops the run")
}

fn main() -> ExitCode {
    type Case = (&'static str, Adapter, usize, f64, fn(&mut Pc));
    let hi_colour = |pc: &mut Pc| _ = pc.int10(Registers { ax: 0x4F02, bx: 0x111, cx: 0, dx: 0 });
    let cases: [Case; 5] = [
        ("13h", Adapter::Vga, 320 * 200, 1.5, |pc| pc.set_mode(0x13)),
        ("Mode X", Adapter::Vga, 320 * 240, 1.5, |pc| {
            pc.set_mode(0x13);
            pc.outw(0x3C4, 0x0604);
            for register in [0x2C11, 0x0D06, 0x3E07, 0xEA10, 0xDF12, 0x0014, 0xE715, 0x0616, 0xE317]
            {
                pc.outw(0x3D4, register);
            }
        }),
        ("111h", Adapter::Svga, 640 * 480, 1.5, hi_colour),
        ("10h, EGA", Adapter::Ega, 640 * 350, 2.0, |pc| pc.set_mode(0x10)),
        ("12h", Adapter::Vga, 640 * 480, 2.0, |pc| pc.set_mode(0x12)),
    ];
    let mut missed = false;
    println!("mode      changed  unchanged");
    for (name, adapter, pixels, target, set_up) in cases {
        let rounds = [(); ROUNDS].map(|()| {
            let bare = bare_loop(pixels);
            frame_costs(adapter, set_up).map(|cost| cost / bare)
        });
        let [changed, unchanged] = [0, 1].map(|at| median(rounds.map(|round| round[at]).into()));
        println!("{name:10}{changed:7.2}{unchanged:11.3}");
        assert!(changed > 2.0 * unchanged, "the frames did not change");
        missed |= changed > target || unchanged > target / 10.0;
    }
    ExitCode::from(u8::from(missed))
}
