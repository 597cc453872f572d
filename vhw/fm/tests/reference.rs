//! The chip beside Nuked OPL3, as a black box: the same writes must give the same samples.

use std::cell::RefCell;
use std::rc::Rc;

use vhw::host::{BusOperation, Frame, Host, MemoryDisk, Orders};
use vhw::{Adapter, Boot, Bus, Nanos, Pc, Rng, SECOND, Spec};
use vhw_fm::Ymf262;
use vhw_music::{Audio, Card, Repeat, Song};

const RATE: u64 = 49_716;

struct Pair {
    name: String,
    ours: Ymf262,
    theirs: nuked_opl3::Opl3Chip,
    samples: u64,
    peak: i16,
}

impl Pair {
    fn new(name: String) -> Pair {
        let theirs = nuked_opl3::Opl3Chip::new(RATE as u32);
        Pair { name, ours: Ymf262::default(), theirs, samples: 0, peak: 0 }
    }

    fn write(&mut self, register: u16, value: u8) {
        self.ours.write(register, value);
        self.theirs.write_register(register, value);
    }

    fn compare(&mut self, samples: u64) {
        let mut ours = vec![[0; 2]; samples as usize];
        self.ours.render(&mut ours);
        for frame in ours {
            let mut theirs = [0; 2];
            self.theirs.generate(&mut theirs).unwrap();
            assert_eq!(frame, theirs, "{}, sample {}", self.name, self.samples);
            self.peak = self.peak.max(frame[0]);
            self.samples += 1;
        }
    }

    /// Any value, but with levels mostly loud enough to hear.
    fn scramble(&mut self, rng: &mut Rng, register: u16) {
        let loud = (0x40..0x60).contains(&(register as u8)) && rng.chance(3, 4);
        self.write(register, rng.next_u64() as u8 & if loud { 0xCF } else { 0xFF });
    }

    /// Chooses between OPL2 and OPL3, and the four-operator voices, and then sets every channel.
    fn change_mode(&mut self, rng: &mut Rng) {
        self.write(0x105, rng.chance(3, 4).into());
        self.scramble(rng, 0x104);
        for row in [0xC0, 0x1C0, 0xA0, 0x1A0, 0xB0, 0x1B0] {
            (row..row + 9).for_each(|register| self.scramble(rng, register));
        }
        self.compare(1);
    }
}

#[test]
fn a_thousand_random_streams_give_equal_samples() {
    for seed in 0..1000 {
        let (mut pair, mut rng) = (Pair::new(format!("seed {seed}")), Rng::new(seed));
        pair.change_mode(&mut rng);
        for register in (0x20..0xA0).chain(0xE0..0x100).flat_map(|low| [low, 0x100 | low]) {
            pair.scramble(&mut rng, register);
        }
        // A few are long enough for the slowest envelopes.
        let (length, pause) = if seed % 100 == 0 { (10 * RATE, 4000) } else { (RATE / 4, 80) };
        // One that is too quiet to show anything goes on.
        while pair.samples < length || pair.peak <= 1000 {
            let any = 0x20 + rng.below(0xE0) as u16 + 0x100 * rng.below(2) as u16;
            match rng.below(300) {
                0 => pair.change_mode(&mut rng),
                1..5 => pair.scramble(&mut rng, 0x08),
                5..25 => pair.scramble(&mut rng, 0xBD),
                25..80 => pair.scramble(&mut rng, any & 0x10F | 0xB0),
                _ => pair.scramble(&mut rng, any),
            }
            pair.compare(1 + u64::from(rng.below(pause)));
        }
    }
}

/// Passes on what is written to the card's FM ports.
struct Tap {
    pair: Rc<RefCell<Pair>>,
    register: u16,
}

impl Host for Tap {
    fn frame(&mut self, _frame: Frame) {}

    fn poll(&mut self, _now: Nanos, orders: &mut Orders) {
        (orders.bus_log, orders.detail) = (true, vhw::host::Detail::NONE);
    }

    fn bus(&mut self, time: Nanos, operation: BusOperation) {
        match operation {
            BusOperation::Out(0x220, low) => self.register = low.into(),
            BusOperation::Out(0x222, low) => self.register = 0x100 | u16::from(low),
            BusOperation::Out(0x221 | 0x223, value) => {
                let pair = &mut *self.pair.borrow_mut();
                pair.compare((time * RATE / SECOND).saturating_sub(pair.samples));
                pair.write(self.register, value);
                // Only ours hears a change of key that lasts less than a sample.
                pair.compare((self.register & 0xF0 == 0xB0).into());
            }
            _ => {}
        }
    }
}

#[test]
fn the_games_songs_give_equal_samples() {
    let files = vhw_data::RAIDER.iter().chain(vhw_data::DSNAKE);
    let songs: Vec<_> = files.filter(|(name, _)| name.ends_with(".MID")).collect();
    assert!(songs.len() >= 10);
    for (name, file) in songs {
        let song = Song::parse(name, file).unwrap();
        let pair = Rc::new(RefCell::new(Pair::new(name.to_string())));
        let (host, disk) = (Tap { pair: pair.clone(), register: 0 }, MemoryDisk::default());
        let spec = Spec::new(Adapter::Vga, Bus::Pci);
        Pc::new(spec, Boot::default(), &[], Box::new(host), Box::new(disk)).run(|pc| {
            Audio::open(pc, Card::SoundBlaster).play(pc, &song, Repeat::Once).unwrap();
            pc.delay(song.length());
        });
        assert!(pair.borrow().peak > 1000, "{name}");
    }
}
