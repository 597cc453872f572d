//! The video card: an EGA, a VGA or an SVGA, built from the same units.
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
//! Not emulated: changes in the middle of a line, wait states, the light pen, the feature
//! connector, and the enable port 3C3h.

mod aperture;
mod attribute;
mod beam;
mod border;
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
use border::{Border, Margins};
use crtc::Crtc;
use dac::Dac;
use explain::Tags;
use extension::Extension;
use general::MiscOutput;
use graphics::GraphicsController;
use layout::{Layout, Stepping};
use memory::Memory;
use scanout::ScanOut;
use sequencer::Sequencer;

/// The longest that a frame lasts. Without sync, this is how often a blank one ends.
const LONGEST_FRAME: Nanos = 100 * MILLISECOND;

/// Everything that a program sets through ports.
struct Units {
    adapter: Adapter,
    /// Frames have every scan line, and the border.
    full_raster: bool,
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

/// The picture's measures, in the mode's own pixels.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub size: [u16; 2],
    pub character_width: u16,
}

/// An EGA, VGA or SVGA. Times passed in never go back, and never pass [`Video::frame_due`]
/// before [`Video::end_frame`] is called.
pub(crate) struct Video {
    units: Units,
    memory: Memory,
    beam: Beam,
    scan_out: ScanOut,
    border: Border,
    tags: Option<Box<Tags>>,
    drawing: bool,
    /// The beam left the top of the screen in sync, and that frame has not ended.
    in_frame: bool,
    vertical_interrupt: bool,
    interrupt_due: Nanos,
    /// A write has changed the IRQ line, or when it will rise.
    interrupt_changed: bool,
    /// When the frame ends if the beam does not end it first.
    deadline: Nanos,
    due: Nanos,
    /// When the next row is drawn. Zero if that has to be worked out again.
    next_row: Nanos,
}

impl Video {
    /// The card at power-on, before the BIOS has set a mode.
    pub fn new(adapter: Adapter, full_raster: bool) -> Video {
        let units = Units {
            adapter,
            full_raster,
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
            border: Border::default(),
            tags: None,
            drawing: true,
            in_frame: false,
            vertical_interrupt: false,
            interrupt_due: NEVER,
            interrupt_changed: false,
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

    /// The IRQ 2 line.
    pub fn irq(&self) -> bool {
        self.vertical_interrupt && self.units.crtc.interrupt_armed()
    }

    /// When the bus is to call [`Video::raise_interrupt`]: as the picture next ends, if it is armed.
    pub fn interrupt_due(&self) -> Nanos {
        self.interrupt_due
    }

    pub fn raise_interrupt(&mut self) {
        self.vertical_interrupt = true;
        self.interrupt_due = NEVER;
    }

    /// Whether [`Video::irq`] or [`Video::interrupt_due`] has been changed by a write since the last call.
    #[inline]
    pub fn take_interrupt_change(&mut self) -> bool {
        std::mem::take(&mut self.interrupt_changed)
    }

    pub fn shape(&self) -> Shape {
        let layout = Layout::of(&self.units, 0);
        let rows =
            self.beam.timing().display_lines / Stepping::of(&self.units).lines_per_row(&layout);
        let size = [layout.width() as u16, rows as u16];
        Shape { size, character_width: layout.dots_per_character as u16 }
    }

    /// The pixel of the mode that a pixel of the frame shows.
    pub fn pixel_of_mode(&self, [x, y]: [u16; 2]) -> [u16; 2] {
        if !self.units.full_raster {
            return [x, y];
        }
        let (margins, [width, height]) = (Margins::of(&self.units), self.shape().size);
        let lines = Stepping::of(&self.units).lines_per_row(&Layout::of(&self.units, 0));
        [
            x.saturating_sub(margins.left as u16).min(width.saturating_sub(1)),
            (y.saturating_sub(margins.top as u16) / lines as u16).min(height.saturating_sub(1)),
        ]
    }

    /// Finishes the frame at [`Video::frame_due`].
    pub fn end_frame(&mut self) {
        let now = self.due;
        self.run(now);
        if self.drawing {
            let shown = self.in_frame && now < self.deadline;
            if shown {
                self.scan_out.finish_frame();
            } else {
                self.scan_out.blank_frame();
            }
            if self.units.full_raster {
                let margins = if shown { Margins::of(&self.units) } else { Margins::default() };
                self.border.surround(self.scan_out.raster(), self.scan_out.origins(), margins);
            }
        }
        self.in_frame = false;
        self.deadline = now + LONGEST_FRAME;
        self.schedule();
    }

    /// The frame last drawn. Valid from [`Video::end_frame`] until the next call of any other method.
    pub fn raster(&self) -> &Raster {
        if self.units.full_raster { &self.border.raster } else { self.scan_out.raster() }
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
        if self.units.full_raster { &self.border.origins } else { self.scan_out.origins() }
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
        if self.units.full_raster && self.drawing {
            self.border.sweep(lines, timing.total_lines, &self.units);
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
                self.beam.time_of_line(timing.shown_lines.max(begun))
            }
            _ => self.beam.time_of_line(timing.total_lines + timing.shown_lines),
        };
        self.due = end.min(self.deadline);
        self.next_row = 0;
    }

    fn time_of_next_row(&self) -> Nanos {
        let timing = self.beam.timing();
        if !self.drawing || !timing.in_sync {
            return NEVER;
        }
        if self.units.full_raster {
            return self.beam.time_of_line(self.beam.lines_begun());
        }
        let line = self.scan_out.next_row_line(self.beam.lines_begun());
        let in_picture = self.in_frame && line < timing.display_lines;
        self.beam.time_of_line(if in_picture { line } else { timing.total_lines })
    }
}
