//! The video card: an EGA, a VGA or a banked SVGA, built from the same units.
//!
//! The references are IBM's *Enhanced Graphics Adapter* (1984) and the video chapter of its
//! *PS/2 Hardware Interface Technical Reference*, whose register names are used throughout.
//!
//! ```text
//! bus ─ aperture ─ graphics controller ─ memory ─ serializer ─ attribute controller ─ DAC
//!          │                               │                                          │
//!      sequencer                  CRTC ─ layout, beam ─────────── scan-out ───────── Raster
//! ```
//!
//! The card is lazy. It runs only when something that the picture depends on is about to
//! change, and then draws the lines that the beam has begun since it last ran. A line is drawn
//! whole, from the memory and registers of the moment at which its first dot is shown.
//!
//! Not emulated: changes in the middle of a line, wait states, the border, the light pen, the
//! feature connector, the IRQ 2 line (its status bit works), and the enable port 3C3h.

mod aperture;
mod attribute;
mod beam;
mod colours;
mod crtc;
mod dac;
mod explain;
pub(crate) mod extension;
mod general;
mod graphics;
mod inspect;
mod layout;
mod memory;
mod ports;
#[cfg(test)]
mod properties;
mod scanout;
mod sequencer;
mod serializer;

use std::ops::Range;

use crate::clock::{MILLISECOND, NEVER, Nanos};
use crate::origin::{PixelOrigin, Tag};
use crate::raster::Raster;
use crate::spec::Adapter;
use attribute::AttributeController;
use beam::{Beam, Timing};
use crtc::Crtc;
use dac::Dac;
use explain::Tags;
use extension::Extension;
use general::MiscOutput;
use graphics::GraphicsController;
use memory::Memory;
use scanout::ScanOut;
use sequencer::Sequencer;

/// The longest that a frame lasts. Without sync, this is how often a blank one ends.
const LONGEST_FRAME: Nanos = 100 * MILLISECOND;

/// Everything that a program sets through ports.
struct Units {
    adapter: Adapter,
    misc: MiscOutput,
    feature_control: u8,
    sequencer: Sequencer,
    crtc: Crtc,
    graphics: GraphicsController,
    attribute: AttributeController,
    dac: Dac,
    extension: Extension,
}

impl Units {
    fn is_ega(&self) -> bool {
        self.adapter == Adapter::Ega
    }
}

/// An EGA, VGA or SVGA. Times passed in never go back, and never pass [`Video::frame_due`]
/// before [`Video::end_frame`] is called.
pub(crate) struct Video {
    units: Units,
    memory: Memory,
    beam: Beam,
    scan_out: ScanOut,
    tags: Option<Box<Tags>>,
    drawing: bool,
    /// The beam left the top of the screen in sync, and that frame has not ended.
    in_frame: bool,
    vertical_interrupt: bool,
    /// When the frame ends if the beam does not end it first.
    deadline: Nanos,
    due: Nanos,
    /// When the next row is drawn. Zero if that has to be worked out again.
    next_row: Nanos,
}

impl Video {
    /// The card at power-on, before the BIOS has set a mode.
    pub fn new(adapter: Adapter) -> Video {
        let units = Units {
            adapter,
            misc: MiscOutput::empty(),
            feature_control: 0,
            sequencer: Sequencer::default(),
            crtc: Crtc::default(),
            graphics: GraphicsController::default(),
            attribute: AttributeController::default(),
            dac: Dac::new(),
            extension: Extension::default(),
        };
        Video {
            memory: Memory::new(adapter),
            beam: Beam::new(Timing::of(&units)),
            scan_out: ScanOut::new(&units),
            units,
            tags: None,
            drawing: true,
            in_frame: false,
            vertical_interrupt: false,
            deadline: LONGEST_FRAME,
            due: LONGEST_FRAME,
            next_row: 0,
        }
    }

    /// Draws the lines that are due by `now`, and returns the time at which the next one reads
    /// memory. The bus calls it before writing memory, and splits block transfers at that time.
    #[inline]
    pub fn catch_up(&mut self, now: Nanos) -> Nanos {
        if now >= self.next_row {
            self.run(now);
            self.next_row = self.time_of_next_row().max(now + 1);
        }
        self.next_row
    }

    /// When the frame ends: after its last displayed line, or after 100 ms without valid sync.
    #[inline]
    pub fn frame_due(&self) -> Nanos {
        self.due
    }

    /// Finishes the frame at [`Video::frame_due`].
    pub fn end_frame(&mut self) {
        let now = self.due;
        self.run(now);
        if self.drawing {
            if self.in_frame && now < self.deadline {
                self.scan_out.finish_frame();
            } else {
                self.scan_out.blank_frame();
            }
        }
        self.in_frame = false;
        self.deadline = now + LONGEST_FRAME;
        self.schedule();
    }

    /// The frame last drawn. Valid from [`Video::end_frame`] until the next call of any other method.
    pub fn raster(&self) -> &Raster {
        self.scan_out.raster()
    }

    /// Whether frames are drawn. Nothing that a program can read depends on it. Changed only
    /// between frames, as are the two switches below.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.drawing = drawing;
        self.next_row = 0;
    }

    /// Starts keeping a tag for each byte of memory, latch, palette register and DAC entry.
    /// From then on the bus uses only the one-byte memory calls.
    pub fn start_tagging(&mut self) {
        self.tags.get_or_insert_default();
    }

    /// Whether frames come with [`Video::origins`]. Needs tagging.
    pub fn set_explaining(&mut self, explaining: bool) {
        self.scan_out.set_explaining(explaining && self.tags.is_some());
    }

    /// The tag for the port and memory writes that follow. A byte that comes from a latch gets
    /// `latch_tag.copied_by(tag.wrote)` instead.
    #[inline]
    pub fn set_tag(&mut self, tag: Tag) {
        if let Some(tags) = &mut self.tags {
            tags.current = tag;
        }
    }

    /// The tag of the byte that the last [`Video::read_memory`] returned.
    pub fn tag_read(&self) -> Tag {
        self.tags.as_ref().map_or_else(Tag::default, |tags| tags.last_read)
    }

    /// The origin of each pixel of the frame just ended, if it was explained.
    pub fn origins(&self) -> &[PixelOrigin] {
        self.scan_out.origins()
    }

    /// The scan line that the beam is on.
    pub fn scanline(&self, now: Nanos) -> u16 {
        self.beam.position(now).line as u16
    }

    /// Does what the card does at the start of each line that has begun by `now`.
    fn run(&mut self, now: Nanos) {
        loop {
            let (lines, past_bottom) = self.beam.advance(now);
            if !lines.is_empty() {
                self.pass(lines);
            }
            // A picture that fills every line ends just as the next begins, and must be taken first.
            if !past_bottom || self.in_frame {
                return;
            }
            self.beam.return_to_top();
        }
    }

    fn pass(&mut self, lines: Range<u32>) {
        let timing = *self.beam.timing();
        let mut from = lines.start;
        // The latches are rare, so the lines between them are drawn in as few runs as possible.
        let latches = timing.retrace().map(|lines| [lines.start, lines.end % timing.total_lines]);
        while from < lines.end {
            let mut to = lines.end;
            if let Some([start, end]) = latches {
                if from == start {
                    self.scan_out.begin_retrace(&self.units);
                }
                if from == end {
                    self.scan_out.end_retrace(&self.units);
                }
                to = [start, end].into_iter().filter(|&line| line > from).fold(to, u32::min);
            }
            if from == 0 && timing.in_sync {
                self.in_frame = true;
                if self.drawing {
                    self.scan_out.begin_frame(&self.units, &timing);
                }
            }
            if self.in_frame && self.drawing && from < timing.display_lines {
                let shown = from..to.min(timing.display_lines);
                let tags = self.tags.as_deref();
                self.scan_out.draw(shown, &self.units, &mut self.memory, tags);
            }
            from = to;
        }
        if lines.contains(&timing.interrupt_line()) && self.units.crtc.interrupt_armed() {
            self.vertical_interrupt = true;
        }
    }

    /// Follows a change in the registers that set the beam's timing. The card has run to `now`.
    fn retime(&mut self, now: Nanos) {
        let timing = Timing::of(&self.units);
        if timing != *self.beam.timing() {
            self.beam.retime(timing, now);
            self.in_frame &= timing.in_sync;
            if self.due > now {
                self.schedule();
            }
        }
    }

    fn schedule(&mut self) {
        let timing = self.beam.timing();
        let end = match self.beam.lines_begun() {
            _ if !timing.in_sync => NEVER,
            begun if self.in_frame || begun == 0 => {
                self.beam.time_of_line(timing.display_lines.max(begun))
            }
            _ => self.beam.time_of_line(timing.total_lines + timing.display_lines),
        };
        self.due = end.min(self.deadline);
        self.next_row = 0;
    }

    fn time_of_next_row(&self) -> Nanos {
        let timing = self.beam.timing();
        if !self.drawing || !timing.in_sync {
            return NEVER;
        }
        let line = self.scan_out.next_row_line(self.beam.lines_begun());
        let in_picture = self.in_frame && line < timing.display_lines;
        self.beam.time_of_line(if in_picture { line } else { timing.total_lines })
    }
}
