//! Where samples lie in the UltraSound's memory: a module's from the bottom up, and effects from
//! the top down.

use std::rc::Rc;

use crate::sample::Sample;

/// The card's memory.
pub const SIZE: u32 = 1 << 20;
/// Neither a 16-bit sample nor a DMA transfer may cross a multiple of this.
pub const BANK: u32 = 1 << 18;
/// DMA starts at multiples of this.
const ALIGNMENT: u32 = 32;

/// A sample and its place.
pub struct Stored {
    sample: Rc<Sample>,
    pub address: u32,
    pub wide: bool,
}

impl Stored {
    /// A sample keeps 16 bits if it has them and fits in a bank.
    fn new(sample: &Rc<Sample>) -> Stored {
        let frames = sample.frames();
        let wide =
            frames.len() <= BANK as usize / 2 && frames.iter().any(|frame| frame & 0xFF != 0);
        Stored { sample: sample.clone(), address: 0, wide }
    }

    fn size(&self) -> u32 {
        ((self.sample.len() + 1) << u32::from(self.wide)).next_multiple_of(ALIGNMENT)
    }

    fn straddles(&self) -> bool {
        self.wide && self.address / BANK != (self.address + self.size() - 1) / BANK
    }

    /// What to store.
    pub fn bytes(&self) -> Vec<u8> {
        let frames = self.sample.frames().iter();
        if self.wide {
            frames.flat_map(|frame| frame.to_le_bytes()).collect()
        } else {
            frames.map(|frame| (frame >> 8) as u8).collect()
        }
    }

    /// The address of a frame as a voice counts it: 16-bit voices count words within a bank.
    pub fn voice_address(&self, frame: u32) -> u32 {
        let within = self.address % BANK;
        frame + if self.wide { self.address - within / 2 } else { self.address }
    }
}

#[derive(Default)]
pub struct Map {
    song: Vec<Stored>,
    effects: Vec<Stored>,
}

impl Map {
    pub fn find(&self, sample: &Rc<Sample>) -> Option<&Stored> {
        self.song.iter().chain(&self.effects).find(|stored| Rc::ptr_eq(&stored.sample, sample))
    }

    fn song_end(&self) -> u32 {
        self.song.last().map_or(0, |stored| stored.address + stored.size())
    }

    fn effects_start(&self) -> u32 {
        self.effects.last().map_or(SIZE, |stored| stored.address)
    }

    /// Replaces the module's samples, or returns the bytes that would be needed.
    pub fn place_song<'a>(
        &mut self,
        samples: impl Iterator<Item = &'a Rc<Sample>>,
    ) -> Result<&[Stored], u32> {
        self.song.clear();
        for sample in samples {
            let mut stored = Stored { address: self.song_end(), ..Stored::new(sample) };
            if stored.straddles() {
                stored.address = stored.address.next_multiple_of(BANK);
            }
            self.song.push(stored);
        }
        let needed = self.song_end() + SIZE - self.effects_start();
        if needed > SIZE {
            self.song.clear();
            return Err(needed);
        }
        Ok(&self.song)
    }

    /// Adds an effect, if there is room.
    pub fn place_effect(&mut self, sample: &Rc<Sample>) -> Option<&Stored> {
        let mut stored = Stored::new(sample);
        stored.address = self.effects_start().checked_sub(stored.size())?;
        if stored.straddles() {
            stored.address = stored.address.next_multiple_of(BANK) - stored.size();
        }
        if stored.address < self.song_end() {
            return None;
        }
        self.effects.push(stored);
        self.effects.last()
    }

    pub fn forget_effects(&mut self) {
        self.effects.clear();
    }
}
