//! A small program that answers what it hears, on both ends of the cable.

use vhw::{Adapter, Bus, MILLISECOND, Pc, Rng, SECOND, Spec};

use super::*;
use crate::trace::{Recorder, Replay, Trace};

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

fn heard(pair: &Pair, machine: usize) -> Vec<u8> {
    pair.messages(machine)
        .iter()
        .map(|line| line.split(' ').next().unwrap().parse().unwrap())
        .collect()
}

fn rough() -> Faults {
    let unplugged = Some(300 * MILLISECOND..400 * MILLISECOND);
    Faults {
        jitter: 30 * MILLISECOND,
        loss: 50_000,
        corruption: 50_000,
        unplugged,
        ..Faults::default()
    }
}

#[test]
fn a_sound_cable_carries_every_byte_after_its_delay() {
    let mut pair =
        Link::new(&CHAT).faults(Faults { delay: 200 * MILLISECOND, ..Faults::default() }).start();
    pair.run_for(10 * SECOND);
    for machine in 0..2 {
        assert_eq!(
            (heard(&pair, machine), pair.result(machine)),
            ((0..40).collect(), Some(Ok(())))
        );
        let first: Nanos = pair.messages(machine)[0][5..].parse().unwrap();
        assert!((201 * MILLISECOND..205 * MILLISECOND).contains(&first), "{first}");
    }
}

#[test]
fn unequal_speeds_garble_both_ways() {
    let mut pair = Link::new(&CHAT).args(1, &["24"]).start();
    pair.run_for(10 * SECOND);
    for bytes in [heard(&pair, 0), heard(&pair, 1)] {
        assert!(
            bytes.len() >= 20 && bytes.iter().filter(|&&byte| byte >= 40).count() > 10,
            "{bytes:?}"
        );
    }
}

#[test]
fn how_often_the_machines_hand_over_changes_nothing() {
    let link = Link::new(&CHAT).seed(7).faults(rough());
    let mut coarse = link.start();
    coarse.run_for(10 * SECOND);
    assert_ne!(heard(&coarse, 0), (0..40).collect::<Vec<u8>>());

    let mut fine = link.start();
    let cable = fine.0.cable.take().unwrap();
    fine.0.cable = Some(Box::new(Timid(cable)));
    fine.0.detail.picture = true;
    fine.run_for(10 * SECOND);
    assert_eq!([fine.messages(0), fine.messages(1)], [coarse.messages(0), coarse.messages(1)]);
}

/// A cable that lets a machine run only a little at a time.
struct Timid(Box<dyn crate::cable::Cable>);

impl crate::cable::Cable for Timid {
    fn send(&mut self, machine: usize, time: Nanos, signal: vhw::host::Signal) {
        self.0.send(machine, time, signal);
    }

    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, vhw::host::Signal)> {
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
fn one_trace_replays_both_screens_without_the_cable() {
    let folder = tempfile::tempdir().unwrap();
    let (link, path) = (Link::new(&CHAT).faults(rough()), folder.path().join("link.vht"));
    let mut pair = link.start();
    pair.0.recorder = Some(Recorder::create(&path, &link.header()).unwrap());
    pair.run_for(10 * SECOND);
    pair.0.finish().unwrap();

    let trace = Trace::open(&path).unwrap();
    let mut replay = Replay::new(&trace, &[&CHAT]).unwrap();
    assert!(replay.follow_all().unwrap().is_none());
    for machine in 0..2 {
        assert!(pair.messages(machine).len() > 20);
        assert_eq!(replay.run.seats[machine].messages, pair.messages(machine));
    }
}

#[test]
fn each_player_has_arrows_and_space_of_their_own() {
    let shared = |key| [0, 1].map(|machine| keys::share(machine, Input::Key(key, true)));
    let down = |key| Some(Input::Key(key, true));
    assert_eq!(shared(Key::A), [down(Key::Left), None]);
    assert_eq!(shared(Key::Left), [None, down(Key::Left)]);
    assert_eq!(shared(Key::RightCtrl), [None, down(Key::Space)]);
    assert_eq!(shared(Key::Esc), [down(Key::Esc); 2]);
}
