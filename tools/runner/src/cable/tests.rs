//! A small program that answers what it hears, on both ends of the cable.

use super::{Cable, Faults, NullModem};
use crate::machine::Launch;
use crate::replay::Replay;
use crate::run::Run;
use crate::trace::{Entry, Header, Journal, Trace};
use vhw::host::{Detail, MemoryDisk, Signal};
use vhw::{Adapter, Boot, Bus, Failure, MILLISECOND, Nanos, Pc, Program, Rng, Spec};

const DATA: u16 = 0x3F8;
const LSR: u16 = 0x3FD;

/// Sends 40 bytes, at times that depend on what has come. Prints and draws each that it hears.
/// Its argument is the divisor.
static CHAT: Program = Program::new("chat", |_| Spec::new(Adapter::Vga, Bus::Pci), chat);

fn chat(pc: &mut Pc) -> Result<(), Failure> {
    pc.set_mode(0x13);
    let divisor = pc.args().first().map_or(Ok(12), |divisor| divisor.parse())?;
    pc.outb(0x3FB, 0x80);
    pc.outw(DATA, divisor);
    pc.outb(0x3FB, 0x03);
    pc.outb(0x3FA, 0x01);
    let (mut rng, mut place) = (Rng::new(pc.seed()), 0xA0000);
    for count in 0..100 {
        if count < 40 {
            pc.outb(DATA, count);
        }
        let patience = Nanos::from(20 + rng.below(20)) * MILLISECOND;
        if pc.poll_port(LSR, 0x01, 0x01, patience) {
            let byte = pc.inb(DATA);
            pc.print(format!("{byte} at {}", pc.now()));
            pc.fill(place, 320, byte);
            place += 320;
            pc.delay(5 * MILLISECOND);
        }
    }
    Ok(())
}

/// Runs two machines to their ends, and returns them with their journal.
fn talk(cable: impl Cable + 'static, divisors: [&str; 2], detail: Detail) -> (Run, Journal) {
    let mut boots = divisors.map(|divisor| Boot::with_args(&[divisor]));
    boots[1].seed = 1;
    let launch = |boot| Launch::new(&CHAT, chat, boot, Box::new(MemoryDisk::default()));
    let mut run = Run::new(boots.clone().map(launch));
    let journal = Journal::new(&Header::new(&CHAT, Entry::Game, &boots));
    run.attach(journal.clone());
    run.plug(cable);
    run.keep_messages();
    run.set_detail(detail);
    while run.step(u64::MAX, 16).unwrap().is_some() {}
    (run, journal)
}

fn heard(run: &Run, machine: usize) -> Vec<u8> {
    let byte = |line: &String| line.split(' ').next().unwrap().parse().unwrap();
    run.messages(machine).iter().map(byte).collect()
}

fn rough() -> NullModem {
    NullModem::new(&Faults {
        jitter: 30 * MILLISECOND,
        loss: 50_000,
        corruption: 50_000,
        unplugged: Some(300 * MILLISECOND..400 * MILLISECOND),
        ..Faults::default()
    })
}

#[test]
fn a_sound_cable_carries_every_byte_after_its_delay() {
    let cable = NullModem::new(&Faults { delay: 200 * MILLISECOND, ..Faults::default() });
    let (run, _) = talk(cable, ["12"; 2], Detail::NONE);
    for machine in 0..2 {
        assert_eq!(heard(&run, machine), (0..40).collect::<Vec<u8>>());
        let first: Nanos = run.messages(machine)[0][5..].parse().unwrap();
        assert!((201 * MILLISECOND..205 * MILLISECOND).contains(&first), "{first}");
    }
}

#[test]
fn unequal_speeds_garble_both_ways() {
    let (run, _) = talk(NullModem::new(&Faults::default()), ["12", "24"], Detail::NONE);
    for bytes in [heard(&run, 0), heard(&run, 1)] {
        let garbled = bytes.iter().filter(|&&byte| byte >= 40).count();
        assert!(bytes.len() >= 20 && garbled > 10, "{bytes:?}");
    }
}

#[test]
fn how_often_the_machines_hand_over_changes_nothing() {
    let (coarse, _) = talk(rough(), ["12"; 2], Detail::NONE);
    assert_ne!(heard(&coarse, 0), (0..40).collect::<Vec<u8>>());
    let (fine, _) = talk(Timid(rough()), ["12"; 2], Detail::FULL);
    assert_eq!([fine.messages(0), fine.messages(1)], [coarse.messages(0), coarse.messages(1)]);
}

/// A cable that lets a machine run only a little at a time.
struct Timid(NullModem);

impl Cable for Timid {
    fn send(&mut self, machine: usize, time: Nanos, signal: Signal) {
        self.0.send(machine, time, signal);
    }

    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, Signal)> {
        self.0.receive(machine, clocks)
    }

    fn horizon(&self, machine: usize, clocks: &[Nanos]) -> Nanos {
        self.0.horizon(machine, clocks).min(clocks[machine] + 777_777)
    }

    fn is_live(&self) -> bool {
        false
    }
}

#[test]
fn one_trace_replays_both_machines_without_the_cable() {
    let (run, journal) = talk(rough(), ["12"; 2], Detail::NONE);
    let trace = Trace::from_bytes("link", journal.snapshot()).unwrap();
    let mut replay = Replay::new(&trace, &[&CHAT]).unwrap();
    replay.run().keep_messages();
    assert!(replay.follow_all().unwrap().is_none());
    for machine in 0..2 {
        assert!(run.messages(machine).len() > 20);
        assert_eq!(replay.run().messages(machine), run.messages(machine));
    }
}
