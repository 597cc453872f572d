use crate::host::{Detail, Frame, Host, Input, MemoryDisk, Orders, Rig};
use crate::{Rng, *};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::RefCell;
use std::rc::Rc;

/// A property test's settings: the same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn rig() -> Rig {
    Rig::new(Spec::new(Adapter::Vga, Bus::Isa))
}

#[derive(Default)]
struct Counter {
    times: Vec<Nanos>,
    chains: bool,
}

impl Handler for Counter {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.times.push(pc.now());
        if self.chains { pc.chain() } else { pc.end_of_interrupt(0) }
    }
}

fn set_timer(pc: &mut Pc, count: u16) {
    pc.outb(0x43, 0x34);
    count.to_le_bytes().into_iter().for_each(|byte| pc.outb(0x40, byte));
}

/// A host that hashes what it is given, and is otherwise as meddlesome as it is told to be.
#[derive(Clone)]
struct Meddler {
    hashes: Rc<RefCell<Vec<u64>>>,
    detail: Detail,
    wake_every: Option<Nanos>,
    stop_at: Nanos,
}

impl Meddler {
    fn new(detail: Detail, wake_every: Option<Nanos>, stop_at: Nanos) -> Meddler {
        Meddler { hashes: Rc::default(), detail, wake_every, stop_at }
    }

    fn run<R>(&self, adapter: Adapter, program: impl FnOnce(&mut Pc) -> R) -> Option<R> {
        let (spec, disk) = (Spec::new(adapter, Bus::Isa), Box::new(MemoryDisk::default()));
        Pc::new(spec, Boot::default(), &[], Box::new(self.clone()), disk).run(program)
    }
}

impl Host for Meddler {
    fn frame(&mut self, frame: Frame) {
        let pixels =
            frame.raster.iter().flat_map(|raster| &raster.pixels).map(|&pixel| u64::from(pixel));
        let samples = frame.sound.as_flattened().iter().map(|&sample| sample as u64);
        let hash = pixels
            .chain(samples)
            .fold(frame.end, |hash, value| hash.wrapping_mul(31).wrapping_add(value));
        self.hashes.borrow_mut().push(hash);
    }

    fn poll(&mut self, now: Nanos, orders: &mut Orders) {
        orders.detail = self.detail;
        orders.wake = self.wake_every.map(|step| now + step);
        orders.stop = now >= self.stop_at;
    }
}

#[test]
fn accesses_cost_what_the_bus_says() {
    for (bus, video, system) in [(Bus::Isa, 500, 10), (Bus::Pci, 15, 2), (Bus::Instant, 0, 0)] {
        let mut pc = Rig::new(Spec::new(Adapter::Vga, bus));
        let start = pc.now();
        pc.outb(0x80, 0);
        pc.fill(0xB8000, 100, 0);
        pc.copy(0x40000, 0xB8000, 10);
        assert_eq!(pc.now() - start, 1000 + 110 * video + 10 * system);
    }
}

#[test]
fn the_tick_count_is_exact_after_five_hours() {
    let ticks = Meddler::new(Detail::NONE, None, Nanos::MAX).run(Adapter::Vga, |pc| {
        pc.delay(5 * 3600 * SECOND - pc.now());
        pc.ticks()
    });
    assert_eq!(ticks, Some((5 * 3600 * 14_318_180u64 / 12 / 65_536) as u32));
}

#[test]
fn halt_returns_after_the_next_interrupt() {
    let mut pc = rig();
    pc.halt();
    assert_eq!((pc.now() / (100 * MICROSECOND), pc.ticks()), (549, 1));
}

#[test]
fn a_chaining_handler_keeps_the_bios_clock_going_and_unhooks() {
    let mut pc = rig();
    let hook = pc.hook(0, Counter { chains: true, ..Counter::default() });
    pc.delay(SECOND);
    assert_eq!((pc.unhook(hook).times.len(), pc.ticks()), (18, 18));
    pc.delay(SECOND);
    assert_eq!(pc.ticks(), 36);
}

#[test]
fn borrowing_a_handler_holds_off_its_line_only() {
    let mut pc = rig();
    let hook = pc.hook(0, Counter::default());
    set_timer(&mut pc, 1193);
    pc.key(Key::A, true);
    let during = pc.with(&hook, |counter, pc| {
        pc.delay(5_500 * MICROSECOND);
        (counter.times.len(), pc.peek_key().is_some())
    });
    assert_eq!(during, (0, true));
    assert_eq!(pc.unhook(hook).times.len(), 1);
}

#[test]
fn a_stopped_run_unwinds_through_its_clean_up() {
    let mut saved = None;
    let result = Meddler::new(Detail::NONE, None, SECOND).run(Adapter::Vga, |pc| {
        let mut hook = Some(pc.hook(0, Counter::default()));
        pc.finally(
            &mut hook,
            |pc, hook| pc.with(hook.as_ref().unwrap(), |_, pc| pc.wait_port(0x80, 1, 2)),
            |pc, hook| {
                pc.halt();
                pc.fill(0xA0000, 0x10000, 0);
                saved = Some(pc.unhook(hook.take().unwrap()).times.len());
            },
        )
    });
    assert_eq!((result, saved), (None, Some(0)));
}

#[test]
fn a_forward_copy_onto_itself_repeats_its_head() {
    let mut pc = rig();
    pc.write(0x40000, &[1, 2]);
    pc.copy(0x40000, 0x40002, 4);
    let mut bytes = [0; 6];
    pc.read(0x40000, &mut bytes);
    assert_eq!(bytes, [1, 2, 1, 2, 1, 2]);
}

#[test]
fn the_refresh_bit_toggles_every_15_microseconds() {
    let mut pc = rig();
    pc.wait_port(0x61, 0x10, 0x00);
    pc.wait_port(0x61, 0x10, 0x10);
    let start = pc.now();
    for _ in 0..500 {
        pc.wait_port(0x61, 0x10, 0x00);
        pc.wait_port(0x61, 0x10, 0x10);
    }
    assert!((15_085..=15_086).contains(&((pc.now() - start) / MICROSECOND)));
}

#[test]
fn a_joystick_input_reaches_the_game_port() {
    let mut pc = rig();
    pc.input(0, Input::Joystick { x: 0, y: 0, buttons: 1 });
    pc.outb(0x201, 0);
    let start = pc.now();
    pc.wait_port(0x201, 0x11, 0);
    assert_eq!((pc.now() - start) / MICROSECOND, 577);
}

#[test]
fn random_numbers_match_the_reference_generator() {
    // xoshiro256++ seeded by SplitMix64 from 0, computed by an independent implementation.
    let raw = [0x5317_5D61_490B_23DF, 0x61DA_6F3D_C380_D507, 0x5C0F_DF91_EC9A_7BFC];
    let mut rng = Rng::new(0);
    assert_eq!([(); 3].map(|()| rng.next_u64()), raw);
    let mut rng = Rng::new(0);
    assert_eq!((rng.below(1000), rng.between(-50, 49)), (324, -12));
    let mut items = [0, 1, 2, 3];
    Rng::new(0).shuffle(&mut items);
    assert_eq!(items, [2, 0, 3, 1]);
}

#[derive(Clone, Debug)]
enum Access {
    Out(u16, u8),
    In(u16),
    Poll(u16, u8, u8),
    Fill(u32, u32, u8),
    Copy(u32, u32, u32),
    Delay(Nanos),
}

fn access() -> impl Strategy<Value = Access> {
    let port = || {
        prop_oneof![
            0x00..0x10u16,
            0x20..0x22u16,
            0xA0..0xA2u16,
            0x40..0x44u16,
            0x60..0x65u16,
            0x70..0x72u16,
            Just(0x92),
            0x200..0x250u16,
            0x340..0x348u16,
            0x3C0..0x3DBu16,
            Just(0x3DA),
            0x3F8..0x400u16,
            any::<u16>()
        ]
    };
    let address = || {
        prop_oneof![
            0x9F000..0xA8000u32,
            0xBF000..0xC1000u32,
            0xF_F000..0x10_1000u32,
            0xE00F_F000..0xE010_1000u32,
            0x7F_F000..0x80_1000u32,
            u32::MAX - 99..
        ]
    };
    prop_oneof![
        8 => (port(), any::<u8>()).prop_map(|(port, value)| Access::Out(port, value)),
        2 => port().prop_map(Access::In),
        2 => (port(), 0..8u8, any::<u8>()).prop_map(|(port, bit, value)| Access::Poll(port, 1 << bit, value & 1 << bit)),
        1 => (address(), 0..9000u32, any::<u8>()).prop_map(|(to, length, value)| Access::Fill(to, length, value)),
        1 => (address(), address(), 0..5000u32).prop_map(|(from, to, length)| Access::Copy(from, to, length)),
        1 => (0..9 * MILLISECOND).prop_map(Access::Delay),
    ]
}

/// All that the program sees, made in the smallest steps or the largest.
fn perform(pc: &mut Pc, traffic: &[Access], small_steps: bool) -> Vec<u64> {
    const PATIENCE: Nanos = 3 * MILLISECOND;
    pc.set_mode(if pc.adapter() == Adapter::Ega { 0x10 } else { 0x13 });
    let hook = pc.hook(0, Counter::default());
    set_timer(pc, 700);
    let mut seen = Vec::new();
    for access in traffic {
        match (access.clone(), small_steps) {
            (Access::Out(port, value), _) => pc.outb(port, value),
            (Access::In(port), _) => seen.push(pc.inb(port).into()),
            (Access::Delay(time), _) => pc.delay(time),
            (Access::Poll(port, mask, value), false) => {
                _ = pc.poll_port(port, mask, value, PATIENCE)
            }
            (Access::Poll(port, mask, value), true) => {
                let deadline = pc.now() + PATIENCE;
                while pc.inb(port) & mask != value && pc.now() < deadline {}
            }
            (Access::Fill(to, length, value), false) => pc.fill(to, length, value),
            (Access::Fill(to, length, value), true) => {
                (0..length).for_each(|at| pc.poke(to.wrapping_add(at), value));
            }
            (Access::Copy(from, to, length), false) => pc.copy(from, to, length),
            (Access::Copy(from, to, length), true) => {
                (0..length).for_each(|at| pc.copy(from.wrapping_add(at), to.wrapping_add(at), 1));
            }
        }
        seen.push(pc.now());
    }
    seen.extend(pc.unhook(hook).times);
    seen
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_traffic_panics_and_step_size_changes_nothing(
        traffic in prop::collection::vec(access(), 1..150),
        adapter in prop::sample::select(&[Adapter::Ega, Adapter::Vga, Adapter::Svga][..]),
        step in 500..100_000u64,
    ) {
        let run = |detail, wake, small_steps| {
            let host = Meddler::new(detail, wake, Nanos::MAX);
            (host.run(adapter, |pc| perform(pc, &traffic, small_steps)), host.hashes.take())
        };
        let plain = run(Detail::FULL, None, false);
        prop_assert_eq!(&run(Detail::FULL, Some(step), true), &plain);
        prop_assert_eq!(&run(Detail { tags: true, ..Detail::FULL }, None, false), &plain);
        prop_assert_eq!(run(Detail::NONE, None, false).0, plain.0);
    }
}
