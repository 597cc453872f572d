//! The sound hardware alone, driven through its ports as the bus drives it.

use crate::clock::{MICROSECOND, MILLISECOND, NEVER, Nanos};
use crate::sound::{SAMPLE_RATE, Sound};
use crate::spec::{Adapter, BlasterModel, Bus, Spec};

pub const BUFFER: usize = 0x4_0000;

pub struct Bench {
    pub sound: Sound,
    pub ram: Vec<u8>,
    pub now: Nanos,
    pub heard: Vec<[i16; 2]>,
}

impl Bench {
    pub fn new() -> Bench {
        Bench::with(BlasterModel::Sb16)
    }

    pub fn with(blaster_model: BlasterModel) -> Bench {
        let sound = Sound::new(&Spec { blaster_model, ..Spec::new(Adapter::Vga, Bus::Instant) });
        Bench { sound, ram: vec![0; 0x6_0000], now: 0, heard: Vec::new() }
    }

    pub fn out(&mut self, port: u16, values: &[u8]) {
        for &value in values {
            self.now += MICROSECOND;
            if self.now >= self.sound.next_event() {
                self.sound.catch_up(self.now, &mut self.ram);
            }
            self.sound.write(port, value, self.now, &mut self.ram);
        }
    }

    pub fn inb(&mut self, port: u16) -> u8 {
        self.now += MICROSECOND;
        self.sound.read(port, self.now, &mut self.ram)
    }

    pub fn wait(&mut self, time: Nanos) {
        self.now += time;
        self.sound.mix(self.now, &mut self.ram, &mut self.heard);
    }

    /// Follows the announced events until a line rises, and returns how long that took.
    pub fn until_interrupt(&mut self) -> Nanos {
        let start = self.now;
        while self.sound.irq_lines() == 0 {
            assert!((self.now + 1..NEVER).contains(&self.sound.next_event()));
            self.now = self.sound.next_event();
            self.sound.catch_up(self.now, &mut self.ram);
        }
        self.now - start
    }

    /// Programs a channel of the first controller for [`BUFFER`].
    pub fn dma(&mut self, channel: u8, mode: u8, bytes: u16) {
        self.out(0x0C, &[0]);
        self.out(0x0B, &[mode | channel]);
        self.out(u16::from(channel) * 2, &[0, 0]);
        self.out(u16::from(channel) * 2 + 1, &(bytes - 1).to_le_bytes());
        self.out(if channel == 1 { 0x83 } else { 0x82 }, &[4]);
        self.out(0x0A, &[channel]);
    }

    pub fn gf1(&mut self, writes: &[(u8, u16)]) {
        for &(register, word) in writes {
            self.out(0x343, &[register]);
            self.out(0x344, &[word as u8]);
            self.out(0x345, &[(word >> 8) as u8]);
        }
    }

    pub fn gf1_read(&mut self, register: u8) -> u8 {
        self.out(0x343, &[register]);
        self.inb(0x345)
    }

    pub fn fm(&mut self, writes: &[(u8, u8)]) {
        for &(register, value) in writes {
            self.out(0x388, &[register]);
            self.out(0x389, &[value]);
        }
    }

    pub fn mixer(&mut self, address: u8, value: u8) {
        self.out(0x224, &[address]);
        self.out(0x225, &[value]);
    }

    pub fn mixer_read(&mut self, address: u8) -> u8 {
        self.out(0x224, &[address]);
        self.inb(0x225)
    }

    /// Sends the DSP a command, and returns all that it replies.
    pub fn dsp(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.out(0x22C, bytes);
        std::iter::from_fn(|| (self.inb(0x22E) >= 0x80).then(|| self.inb(0x22A))).collect()
    }

    /// Fills [`BUFFER`] with a pattern, and has channel 1 go round it for ever.
    pub fn feed(&mut self, pattern: &[u8]) {
        self.ram[BUFFER..][..pattern.len()].copy_from_slice(pattern);
        self.dma(1, 0x58, pattern.len() as u16);
    }

    pub fn listen(&mut self, time: Nanos) -> &[[i16; 2]] {
        self.wait(0);
        self.heard.clear();
        self.wait(time);
        &self.heard
    }

    /// The left side's peak during the next `time`.
    pub fn peak(&mut self, time: Nanos) -> i32 {
        self.listen(time).iter().map(|frame| i32::from(frame[0]).abs()).max().unwrap()
    }

    /// Both sides, once they have had time to settle.
    pub fn levels(&mut self) -> [i16; 2] {
        *self.listen(5 * MILLISECOND).last().unwrap()
    }

    /// The left side's frequency, to 5 Hz.
    pub fn pitch(&mut self) -> usize {
        let sound = self.listen(250 * MILLISECOND);
        let fifth = &sound[sound.len() - SAMPLE_RATE as usize / 5..];
        let mean = (fifth.iter().map(|frame| i32::from(frame[0])).sum::<i32>() / fifth.len() as i32)
            as i16;
        5 * fifth.windows(2).filter(|pair| pair[0][0] < mean && pair[1][0] >= mean).count()
    }
}

/// Asserts that a measurement is within `margin` of what the data sheet gives.
#[track_caller]
pub fn assert_near<T: TryInto<i64, Error: std::fmt::Debug>>(
    measured: T,
    expected: i64,
    margin: i64,
) {
    let measured = measured.try_into().unwrap();
    assert!((measured - expected).abs() <= margin, "{measured} is not {expected}");
}
