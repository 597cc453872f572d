//! The sound hardware, as the bus sees it: both 8237s, the cards, the speaker and the mixer.
#![allow(unused_variables)]

use crate::clock::{NEVER, Nanos, Rate};
use crate::spec::Spec;

/// Stereo samples a second in the machine's output.
pub const SAMPLE_RATE: u32 = 44_100;

/// The wiring between the DMA controllers, the cards and the mixer. Times passed in never go
/// back. `ram` is all of system memory from address 0; DMA beyond its end reads FFh.
pub(crate) struct Sound {
    mixed: u64,
}

impl Sound {
    pub fn new(spec: &Spec) -> Sound {
        Sound { mixed: 0 }
    }

    /// Reads a port that no other device has; FFh if none here has it either.
    pub fn read(&mut self, port: u16, now: Nanos, ram: &mut [u8]) -> u8 {
        0xFF
    }

    /// Writes a port that no other device has.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos, ram: &mut [u8]) {}

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made. `now` if that is not known.
    pub fn steady_until(&self, port: u16, mask: u8, now: Nanos) -> Nanos {
        now
    }

    /// When an interrupt line may next change by itself. Asked after every port access here
    /// and every [`Sound::catch_up`], and always later than their time.
    pub fn next_event(&self) -> Nanos {
        NEVER
    }

    /// The interrupt lines held high, a bit for each of IRQ 0 to 15.
    pub fn irq_lines(&self) -> u16 {
        0
    }

    /// Brings DMA, timers and interrupt lines up to `now`.
    pub fn catch_up(&mut self, now: Nanos, ram: &mut [u8]) {}

    /// Whether a running DMA transfer may touch these bytes. If so, the bus calls
    /// [`Sound::catch_up`] before it accesses them, and splits at [`Sound::next_transfer`].
    #[inline]
    pub fn watches(&self, address: u32, length: u32) -> bool {
        false
    }

    /// When DMA next touches memory: later than the last [`Sound::catch_up`].
    pub fn next_transfer(&self) -> Nanos {
        NEVER
    }

    /// The speaker's cone moves in or out. Edges come in order, and all those up to a time
    /// come before [`Sound::mix`] is called for it, but they may lag the other calls' times.
    pub fn speaker_edge(&mut self, time: Nanos, high: bool) {}

    /// Appends the samples from the last call up to `now`.
    pub fn mix(&mut self, now: Nanos, ram: &mut [u8], out: &mut Vec<[i16; 2]>) {
        let due = Rate::new(SAMPLE_RATE.into(), 1).ticks_at(now);
        out.extend((self.mixed..due).map(|_| [0, 0]));
        self.mixed = due;
    }

    /// Whether sound is synthesised; if not, [`Sound::mix`] appends nothing. Nothing that a
    /// program can read depends on it. Changed only just after a mix.
    pub fn set_synthesis(&mut self, on: bool) {}
}
