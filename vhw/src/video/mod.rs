//! The video card, as the bus sees it.
#![allow(unused_variables)]

use crate::clock::{MILLISECOND, NEVER, Nanos};
use crate::origin::{PixelOrigin, Tag};
use crate::raster::Raster;
use crate::spec::Adapter;

/// An EGA, VGA or SVGA. Times passed in never go back, and never pass [`Video::frame_due`]
/// before [`Video::end_frame`] is called.
pub(crate) struct Video {
    raster: Raster,
    due: Nanos,
}

impl Video {
    /// The card at power-on, before the BIOS has set a mode.
    pub fn new(adapter: Adapter) -> Video {
        let (pixels, changed) = (vec![0; 64_000], vec![true; 200]);
        let raster = Raster { width: 320, height: 200, pixels, changed, ..Raster::default() };
        Video { raster, due: 100 * MILLISECOND }
    }

    /// Reads a port in 3B0h-3DFh.
    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        0xFF
    }

    /// Writes a port in 3B0h-3DFh. It may move [`Video::frame_due`], but only to after `now`.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {}

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made. `now` if that is not known.
    pub fn steady_until(&self, port: u16, mask: u8, now: Nanos) -> Nanos {
        now
    }

    /// Draws the lines that are due by `now`, and returns the time at which the next one reads
    /// memory. The bus calls it before writing memory, and splits block transfers at that time.
    pub fn catch_up(&mut self, now: Nanos) -> Nanos {
        NEVER
    }

    /// Reads a byte in A0000h-BFFFFh, loading the latches.
    pub fn read_memory(&mut self, address: u32) -> u8 {
        0xFF
    }

    /// Writes a byte in A0000h-BFFFFh.
    pub fn write_memory(&mut self, address: u32, value: u8) {}

    /// [`Video::read_memory`] at rising addresses, all within A0000h-BFFFFh.
    pub fn read_block(&mut self, address: u32, bytes: &mut [u8]) {}

    /// [`Video::write_memory`] at rising addresses.
    pub fn write_block(&mut self, address: u32, bytes: &[u8]) {}

    /// [`Video::write_memory`] of one value at rising addresses.
    pub fn fill(&mut self, address: u32, length: u32, value: u8) {}

    /// A read and then a write for each byte, at rising addresses: `rep movsb` within the card.
    pub fn copy(&mut self, from: u32, to: u32, length: u32) {}

    /// When the frame ends: after its last displayed line, or after 100 ms without valid sync.
    pub fn frame_due(&self) -> Nanos {
        self.due
    }

    /// Finishes the frame at [`Video::frame_due`].
    pub fn end_frame(&mut self) {
        self.due += 100 * MILLISECOND;
    }

    /// The frame last drawn. Valid from [`Video::end_frame`] until the next call of any other method.
    pub fn raster(&self) -> &Raster {
        &self.raster
    }

    /// Whether frames are drawn. Nothing that a program can read depends on it. Changed only
    /// between frames, as are the two switches below.
    pub fn set_drawing(&mut self, drawing: bool) {}

    /// Starts keeping a tag for each byte of memory, latch, palette register and DAC entry.
    /// From then on the bus uses only the one-byte memory calls.
    pub fn start_tagging(&mut self) {}

    /// Whether frames come with [`Video::origins`]. Needs tagging.
    pub fn set_explaining(&mut self, explaining: bool) {}

    /// The tag for the port and memory writes that follow. A byte that comes from a latch gets
    /// `latch_tag.copied_by(tag.wrote)` instead.
    pub fn set_tag(&mut self, tag: Tag) {}

    /// The tag of the byte that the last [`Video::read_memory`] returned.
    pub fn tag_read(&self) -> Tag {
        Tag::default()
    }

    /// The origin of each pixel of the frame just ended, if it was explained.
    pub fn origins(&self) -> &[PixelOrigin] {
        &[]
    }

    /// The scan line that the beam is on.
    pub fn scanline(&self, now: Nanos) -> u16 {
        0
    }
}
