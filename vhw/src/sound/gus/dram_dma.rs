//! The GF1's DMA between system memory and its own: registers 41h and 42h.
//!
//! It runs at 650,000 transfers a second, or a half, third or quarter of that, until the 8237's
//! terminal count.

use bitflags::bitflags;

use super::dram::{DRAM_SIZE, Dram, word_address};
use crate::clock::{NEVER, Nanos, Rate};
use crate::sound::bus::{DmaLines, Exchange};

const FULL_SPEED: u64 = 650_000;

bitflags! {
    /// Register 41h.
    #[derive(Clone, Copy)]
    struct Control: u8 {
        const ENABLE = 0x01;
        const TO_HOST = 0x02;
        const WIDE_CHANNEL = 0x04;
        const DIVISOR = 0x18;
        const IRQ_ENABLE = 0x20;
        /// When written.
        const WIDE_DATA = 0x40;
        /// When read.
        const IRQ_PENDING = 0x40;
        const INVERT_MSB = 0x80;
    }
}

pub struct DramDma {
    pub channel: Option<u8>,
    pub irq_pending: bool,
    control: Control,
    /// Register 42h: the top 16 bits of the address at which a transfer starts.
    paragraph: u16,
    offset: u32,
    /// The time that it has caught up to.
    time: Nanos,
}

impl DramDma {
    pub fn new(channel: Option<u8>) -> DramDma {
        let control = Control::empty();
        DramDma { channel, irq_pending: false, control, paragraph: 0, offset: 0, time: 0 }
    }

    /// Reading acknowledges the interrupt.
    pub fn read_control(&mut self) -> u8 {
        let mut control = self.control;
        control.set(Control::IRQ_PENDING, std::mem::take(&mut self.irq_pending));
        control.bits()
    }

    pub fn write_control(&mut self, value: u8, now: Nanos) {
        self.control = Control::from_bits_retain(value);
        self.irq_pending &= self.control.contains(Control::IRQ_ENABLE);
        self.time = now;
    }

    pub fn paragraph(&self) -> u16 {
        self.paragraph
    }

    pub fn set_paragraph(&mut self, paragraph: u16) {
        (self.paragraph, self.offset) = (paragraph, 0);
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.control.contains(Control::ENABLE)
    }

    /// The channel in use.
    #[inline]
    pub fn requesting(&self) -> Option<u8> {
        self.channel.filter(|_| self.is_enabled())
    }

    pub fn time(&self) -> Nanos {
        self.time
    }

    fn rate(&self) -> Rate {
        Rate::new(FULL_SPEED, 1 + u64::from((self.control & Control::DIVISOR).bits() >> 3))
    }

    /// When `bytes` more bytes will have moved; never if that is none.
    pub fn time_after(&self, bytes: u64) -> Nanos {
        let Some(channel) = self.requesting().filter(|_| bytes > 0) else { return NEVER };
        let transfers = bytes.div_ceil(1 + u64::from(channel / 4));
        self.rate().time_of(self.rate().ticks_at(self.time) + transfers)
    }

    pub fn catch_up(&mut self, now: Nanos, dma: &mut impl DmaLines, dram: &mut Dram) {
        let transfers = self.rate().ticks_at(now) - self.rate().ticks_at(self.time);
        self.time = now;
        let Some(channel) = self.requesting() else { return };
        let left = dma.until_terminal_count(channel);
        let bytes = left.min(transfers * (1 + u64::from(channel / 4)));
        let control = self.control;
        let start = u32::from(self.paragraph) << 4;
        let start =
            if control.contains(Control::WIDE_CHANNEL) { word_address(start) } else { start };
        // The next cell of DRAM, and what to flip in a byte on its way there.
        let mut next = || {
            let offset = self.offset;
            self.offset = (offset + 1) % DRAM_SIZE as u32;
            let top_byte = !control.contains(Control::WIDE_DATA) || offset % 2 == 1;
            let flip = u8::from(top_byte && control.contains(Control::INVERT_MSB)) << 7;
            ((start + offset) as usize % DRAM_SIZE, flip)
        };
        let moved = if control.contains(Control::TO_HOST) {
            dma.request(channel, bytes, Exchange::Give(&mut || dram[next().0]))
        } else {
            let mut store = |run: &[u8]| {
                for byte in run {
                    let (cell, flip) = next();
                    dram[cell] = byte ^ flip;
                }
            };
            dma.request(channel, bytes, Exchange::Take(&mut store))
        };
        if left > 0 && moved == left {
            self.control -= Control::ENABLE;
            self.irq_pending |= control.contains(Control::IRQ_ENABLE);
        }
    }
}
