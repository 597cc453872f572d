//! A DMA transfer of the DSP: its sample clock, its place in the block, and the samples' format.
//!
//! The DSP asks for one frame (a sample for each side in use) at each tick of its clock, and waits
//! while the channel does not answer. The interrupt comes with the block's last byte.
//!
//! Not emulated: the FIFO, which lets a real card read a few bytes ahead.

use bitflags::bitflags;

use super::dsp::Interrupts;
use crate::clock::{Nanos, Rate};
use crate::sound::mixer::{Frame, OUTPUT, Track};
use crate::sound::resampler::{FRACTION, Place, Resampler};
use crate::sound::{DmaLines, SAMPLE_RATE};

bitflags! {
    /// The first four sit where commands Bxh and Cxh and their mode byte have them.
    #[derive(Clone, Copy)]
    pub struct Format: u16 {
        const AUTO_INIT = 0x04;
        const INPUT = 0x08;
        const SIGNED = 0x10;
        const STEREO = 0x20;
        const SIXTEEN_BIT = 0x100;
        /// A timed pause, without DMA.
        const SILENCE = 0x200;
        const ADPCM_4 = 0x400;
        const ADPCM_3 = 0x800;
        const ADPCM_2 = 0x1000;
    }
}

impl Format {
    fn sample_bytes(self) -> u64 {
        1 + u64::from(self.contains(Format::SIXTEEN_BIT))
    }

    fn frame_bytes(self) -> u64 {
        self.sample_bytes() << u32::from(self.contains(Format::STEREO))
    }

    /// The ticks of the sample clock that one frame lasts.
    fn frame_ticks(self) -> u64 {
        let packings = [(Format::ADPCM_4, 2), (Format::ADPCM_3, 3), (Format::ADPCM_2, 4)];
        packings.into_iter().find(|&(flag, _)| self.contains(flag)).map_or(1, |(_, ticks)| ticks)
    }

    /// What to flip in a sample's top byte to make it signed.
    fn sign(self) -> u8 {
        if self.contains(Format::SIGNED) { 0 } else { 0x80 }
    }

    fn decode(self, bytes: [u8; 4]) -> Frame {
        let right = usize::from(self.contains(Format::STEREO));
        [0, right].map(|side| {
            let (low, high) = if self.contains(Format::SIXTEEN_BIT) {
                (bytes[2 * side], bytes[2 * side + 1])
            } else {
                (0, bytes[side])
            };
            i16::from_le_bytes([low, high ^ self.sign()]).into()
        })
    }
}

/// A sample rate, as a clock and its divisor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pace(u64, u64);

impl Pace {
    /// Command 40h. The converter goes no faster than 45 kHz.
    pub fn from_time_constant(constant: u8) -> Pace {
        Pace(1_000_000, (256 - u64::from(constant)).max(22))
    }

    /// Commands 41h and 42h.
    pub fn from_rate(hertz: u16) -> Pace {
        Pace(hertz.clamp(4000, 48_000).into(), 1)
    }
}

/// The frame clock, which starts with the transfer.
struct Clock {
    start: Nanos,
    rate: Rate,
    /// The output sample after `start`, and the output samples in a frame.
    origin: Place,
    period: Place,
    /// Frames gone by, and the time of the next.
    frames: u64,
    next: Nanos,
}

impl Clock {
    fn new(Pace(hertz, divisor): Pace, format: Format, now: Nanos) -> Clock {
        let divisor = divisor * format.frame_ticks();
        let rate = Rate::new(hertz, divisor);
        Clock {
            start: now,
            rate,
            origin: (OUTPUT.ticks_at(now) + 1) << FRACTION,
            period: ((u64::from(SAMPLE_RATE) * divisor) << FRACTION).div_ceil(hertz),
            frames: 0,
            next: now + rate.time_of(1),
        }
    }
}

pub struct Transfer {
    pub format: Format,
    channel: Option<u8>,
    clock: Clock,
    /// Bytes in a block, and those left of this one.
    block: u64,
    left: u64,
    /// The frame being gathered, and how many of its bytes have come.
    frame: [u8; 4],
    gathered: u64,
    /// When the block ends if the channel keeps up.
    block_end: Nanos,
}

impl Transfer {
    /// `length` is one less than the samples in a block.
    pub fn new(format: Format, length: u16, channel: Option<u8>, pace: Pace, now: Nanos) -> Self {
        let block = (u64::from(length) + 1) * format.sample_bytes();
        let mut transfer = Transfer {
            format,
            channel: channel.filter(|_| !format.contains(Format::SILENCE)),
            clock: Clock::new(pace, format, now),
            block,
            left: block,
            frame: [0; 4],
            gathered: 0,
            block_end: now,
        };
        transfer.schedule();
        transfer
    }

    pub fn restart_clock(&mut self, pace: Pace, now: Nanos) {
        self.clock = Clock::new(pace, self.format, now);
        self.schedule();
    }

    fn schedule(&mut self) {
        let frames = (self.gathered + self.left).div_ceil(self.format.frame_bytes());
        self.block_end = self.clock.start + self.clock.rate.time_of(self.clock.frames + frames);
    }

    pub fn channel(&self) -> Option<u8> {
        self.channel
    }

    pub fn next_frame(&self) -> Nanos {
        self.clock.next
    }

    pub fn block_end(&self) -> Nanos {
        self.block_end
    }

    /// The interrupt that ends a block.
    pub fn interrupt(&self) -> Interrupts {
        let wide = self.format.contains(Format::SIXTEEN_BIT);
        if wide { Interrupts::SIXTEEN_BIT } else { Interrupts::EIGHT_BIT }
    }

    /// Moves the frames due by `now`, at least one, and says whether a block ended.
    pub fn run(
        &mut self,
        now: Nanos,
        dma: &mut impl DmaLines,
        dac: &mut Resampler,
        track: &mut Track,
    ) -> bool {
        let due = self.clock.rate.ticks_at(now - self.clock.start);
        let mut wanted = (due - self.clock.frames) * self.format.frame_bytes() - self.gathered;
        if !self.format.contains(Format::AUTO_INIT) {
            wanted = wanted.min(self.left);
        }
        let moved = match self.channel {
            Some(channel) => self.exchange(channel, wanted, dma, dac, track),
            None if self.format.contains(Format::SILENCE) => wanted,
            None => 0,
        };
        self.gathered = (self.gathered + moved) % self.format.frame_bytes();
        self.clock.frames = due;
        self.clock.next = self.clock.start + self.clock.rate.time_of(due + 1);
        let ended = moved >= self.left;
        self.left =
            if ended { self.block - (moved - self.left) % self.block } else { self.left - moved };
        self.schedule();
        ended
    }

    /// Plays or records up to `bytes` bytes, and returns how many.
    fn exchange(
        &mut self,
        channel: u8,
        bytes: u64,
        dma: &mut impl DmaLines,
        dac: &mut Resampler,
        track: &mut Track,
    ) -> u64 {
        let (format, size) = (self.format, self.format.frame_bytes());
        let mut index = self.gathered;
        if format.contains(Format::INPUT) {
            let mut record = |bus: &mut u8| {
                index += 1;
                *bus = if index.is_multiple_of(format.sample_bytes()) { format.sign() } else { 0 };
            };
            return dma.request(channel, bytes, Some(&mut record));
        }
        if !track.live || format.frame_ticks() > 1 {
            return dma.request(channel, bytes, None);
        }
        let period = self.clock.period;
        let mut place = self.clock.origin + self.clock.frames * period;
        let mut paced = false;
        let mut play = |bus: &mut u8| {
            self.frame[index as usize & 3] = *bus;
            index += 1;
            if index == size {
                (index, place) = (0, place + period);
                dac.push(place, format.decode(self.frame), track);
                if !std::mem::replace(&mut paced, true) {
                    dac.set_period(period);
                }
            }
        };
        dma.request(channel, bytes, Some(&mut play))
    }

    pub fn describe(&self) -> String {
        let sides = if self.format.contains(Format::STEREO) { "stereo" } else { "mono" };
        let hertz = self.clock.rate.ticks_at(crate::SECOND);
        format!("{hertz} Hz {}-bit {sides}", 8 * self.format.sample_bytes())
    }
}
