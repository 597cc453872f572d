//! A DMA transfer of the DSP: its sample clock and its place in the block.
//!
//! The DSP asks for one frame (a sample for each side in use) at each tick of its clock, and waits
//! while the channel does not answer. The interrupt comes with the block's last byte.
//!
//! Not emulated: the FIFO, which lets a real card read a few bytes ahead.

use super::dac::{FRACTION, Place};
use super::format::{Decoder, Format};
use crate::clock::{MICROSECOND, Nanos, Rate};
use crate::sound::bus::{DmaLines, Exchange};
use crate::sound::mixer::{OUTPUT, SAMPLE_RATE, Track};

/// How long the DSP is busy with each frame.
const FETCH: Nanos = 4 * MICROSECOND;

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
    /// The output sample after `start`, and the output samples in a tick of the clock.
    origin: Place,
    period: Place,
    /// Frames gone by, and the time of the next.
    frames: u64,
    next: Nanos,
}

impl Clock {
    fn new(Pace(hertz, divisor): Pace, format: Format, now: Nanos) -> Clock {
        let rate = Rate::new(hertz, divisor * format.frame_ticks());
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

    /// Whether the DSP is busy with a frame, and when that changes.
    pub fn fetching(&self, now: Nanos) -> (bool, Nanos) {
        let done = self.clock.start + self.clock.rate.time_of(self.clock.frames) + FETCH;
        if self.clock.frames > 0 && now < done { (true, done) } else { (false, self.clock.next) }
    }

    /// Moves the frames due by `now`, at least one, and says whether a block ended.
    pub fn run(
        &mut self,
        now: Nanos,
        dma: &mut impl DmaLines,
        decoder: &mut Decoder,
        track: &mut Track,
    ) -> bool {
        let due = self.clock.rate.ticks_at(now - self.clock.start);
        let mut wanted = (due - self.clock.frames) * self.format.frame_bytes() - self.gathered;
        if !self.format.contains(Format::AUTO_INIT) {
            wanted = wanted.min(self.left);
        }
        let moved = match self.channel {
            Some(channel) => self.exchange(channel, wanted, dma, decoder, track),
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
        decoder: &mut Decoder,
        track: &mut Track,
    ) -> u64 {
        let format = self.format;
        if format.contains(Format::INPUT) {
            let mut index = self.gathered;
            let mut silence = || {
                index += 1;
                if index.is_multiple_of(format.sample_bytes()) { format.sign() } else { 0 }
            };
            return dma.request(channel, bytes, Exchange::Give(&mut silence));
        }
        if !track.live {
            let moved = dma.request(channel, bytes, Exchange::Ignore);
            decoder.skip(moved);
            return moved;
        }
        let (size, mut gathered) = (format.frame_bytes() as usize, self.gathered as usize);
        let (Clock { origin, period, .. }, mut frames) = (&self.clock, self.clock.frames);
        let mut play = |whole: &[u8]| {
            let place = origin + (frames + 1) * format.frame_ticks() * period;
            decoder.play(format, whole, place, *period, track);
            frames += (whole.len() / size) as u64;
        };
        let mut take = |mut run: &[u8]| {
            while !run.is_empty() {
                let whole = if gathered == 0 { run.len() - run.len() % size } else { 0 };
                if whole > 0 {
                    play(&run[..whole]);
                } else {
                    self.frame[gathered] = run[0];
                    gathered = (gathered + 1) % size;
                    if gathered == 0 {
                        play(&self.frame[..size]);
                    }
                }
                run = &run[whole.max(1)..];
            }
        };
        dma.request(channel, bytes, Exchange::Take(&mut take))
    }

    pub fn describe(&self) -> String {
        let sides = if self.format.contains(Format::STEREO) { "stereo" } else { "mono" };
        let hertz = self.clock.rate.ticks_at(crate::SECOND);
        format!("{hertz} Hz {}-bit {sides}", 8 * self.format.sample_bytes())
    }
}
