//! Scan-out: builds the [`Raster`] as the beam goes down the screen.
//!
//! A frame takes its size from the registers as its first line begins. Each row of it is drawn
//! from the first of the scan lines that show it. A line of another width, after a change in
//! mid-frame, is sampled at the frame's pixel clock.
//!
//! A row remembers what it was drawn from. If the counters, registers, colours and write stamps
//! are as they were, it is skipped; if its pixels' numbers come out the same, it is not coloured.

use std::ops::Range;

use super::Units;
use super::attribute::AttributeMode;
use super::beam::Timing;
use super::colours::{BLACK, Colours, light};
use super::explain::Tags;
use super::layout::{Counters, Layout, LineStart, Stepping};
use super::memory::{Age, Memory};
use super::sequencer::ClockingMode;
use super::serializer::Serializer;
use crate::origin::PixelOrigin;
use crate::raster::Raster;

/// The size of a blank frame before there has been any other.
const FIRST_SIZE: (usize, usize) = (320, 200);

/// What a row of the raster holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Unknown,
    Solid(u32),
    /// A line of memory, with the versions of the layout and the colours that it was drawn with.
    Drawn {
        start: LineStart,
        layout: u64,
        colours: u64,
        seen: Age,
    },
}

/// What vertical retrace latches.
#[derive(Default)]
struct Latched {
    start_address: u32,
    byte_panning: u32,
    pel_panning: u8,
    /// Counts for blinking.
    retraces: u8,
}

/// A value worked out from the registers, with a number that changes when it does.
struct Derived<T> {
    value: T,
    version: u64,
    stale: bool,
}

impl<T: PartialEq> Derived<T> {
    fn new(value: T) -> Derived<T> {
        Derived { value, version: 0, stale: true }
    }

    /// Returns whether the value has changed.
    fn refresh(&mut self, derive: impl FnOnce() -> T) -> bool {
        if !std::mem::take(&mut self.stale) {
            return false;
        }
        let value = derive();
        let changed = value != self.value;
        self.version += u64::from(changed);
        self.value = value;
        changed
    }
}

pub(super) struct ScanOut {
    raster: Raster,
    rows: Vec<Row>,
    /// Pixels that hold their own colour, as they were in memory; the counterpart of `raster.indices`.
    direct: Vec<u8>,
    origins: Option<Vec<PixelOrigin>>,
    /// `raster.changed` describes a finished frame, and starts afresh with the next.
    delivered: bool,
    /// The layout as the frame began.
    frame: Layout,
    lines_per_row: u32,
    next_row: usize,
    latched: Latched,
    counters: Counters,
    layout: Derived<Layout>,
    colours: Derived<Colours>,
    serializer: Serializer,
}

impl ScanOut {
    pub fn new(units: &Units) -> ScanOut {
        let layout = Layout::of(units, 0);
        let mut scan_out = ScanOut {
            raster: Raster::default(),
            rows: Vec::new(),
            direct: Vec::new(),
            origins: None,
            delivered: false,
            frame: layout,
            lines_per_row: 1,
            next_row: 0,
            latched: Latched::default(),
            counters: Counters::default(),
            layout: Derived::new(layout),
            colours: Derived::new(Colours::of(units, &layout)),
            serializer: Serializer::default(),
        };
        scan_out.open(FIRST_SIZE, 1);
        scan_out
    }

    pub fn raster(&self) -> &Raster {
        &self.raster
    }

    pub fn origins(&self) -> &[PixelOrigin] {
        self.origins.as_deref().unwrap_or_default()
    }

    pub fn set_explaining(&mut self, explaining: bool) {
        if explaining != self.origins.is_some() {
            self.origins = explaining.then(Vec::new);
        }
    }

    pub fn layout_changed(&mut self) {
        self.layout.stale = true;
    }

    pub fn colours_changed(&mut self) {
        self.colours.stale = true;
    }

    /// The first scan line from `line` on at which a row may be drawn.
    pub fn next_row_line(&self, line: u32) -> u32 {
        line.next_multiple_of(self.lines_per_row)
    }

    pub fn begin_retrace(&mut self, units: &Units) {
        let high = u32::from(units.extension.start_address) << 16;
        self.latched.start_address = high | units.crtc.start_address();
        self.latched.byte_panning = units.crtc.byte_panning();
        self.latched.retraces = self.latched.retraces.wrapping_add(1);
        self.layout.stale = true;
    }

    pub fn end_retrace(&mut self, units: &Units) {
        self.latched.pel_panning = units.attribute.pel_panning();
    }

    /// The address counter and pel panning that the last retrace latched.
    pub fn latched_start(&self) -> (u32, u8) {
        (self.latched.start_address + self.latched.byte_panning, self.latched.pel_panning)
    }

    pub fn begin_frame(&mut self, units: &Units, timing: &Timing) {
        self.refresh(units);
        self.frame = self.layout.value;
        self.lines_per_row =
            if units.full_raster { 1 } else { Stepping::of(units).lines_per_row(&self.frame) };
        let height = (timing.display_lines / self.lines_per_row).max(1) as usize;
        self.open((self.frame.width(), height), self.frame.pixel_bytes());
        self.counters = Counters::new(LineStart {
            counter: self.latched.start_address + self.latched.byte_panning,
            row_scan: units.crtc.preset_row_scan(),
            panning: self.latched.pel_panning,
        });
    }

    /// Ends a frame, blacking out any rows that the beam did not reach.
    pub fn finish_frame(&mut self) {
        for row in self.next_row..self.raster.height {
            self.fill_row(row, BLACK);
        }
        let direct = self.raster.indices.is_empty();
        let count = if direct { 0 } else { self.frame.colours().max(self.layout.value.colours()) };
        self.raster.palette.clear();
        self.raster.palette.extend_from_slice(&self.colours.value.table[..count]);
        self.delivered = true;
    }

    /// Ends a frame that had no sync: black, at the size of the one before.
    pub fn blank_frame(&mut self) {
        self.open((self.raster.width, self.raster.height), 1);
        self.finish_frame();
        self.raster.palette.clear();
        self.raster.palette.push(BLACK);
    }

    /// Shows scan lines, during which neither registers nor memory changed.
    pub fn draw(
        &mut self,
        lines: Range<u32>,
        units: &Units,
        memory: &mut Memory,
        tags: Option<&Tags>,
    ) {
        if self.next_row == self.raster.height {
            return;
        }
        self.refresh(units);
        let (stepping, blanked) = (Stepping::of(units), units.crtc.blanked_lines(units.is_ega()));
        let solid = if units.sequencer.clocking().contains(ClockingMode::SCREEN_OFF) {
            Some(BLACK)
        } else {
            (!units.attribute.shows_picture()).then(|| light(units, units.attribute.overscan()))
        };
        let (layout, now) = (self.layout.value, memory.mark());
        let (stride, uses_row_scan) = (layout.stride(), layout.uses_row_scan());
        let mut counters = self.counters;
        let mut row_line = self.next_row_line(lines.start);
        for line in lines {
            if line == stepping.split_line {
                counters = Counters::new(self.split_start(units));
            }
            if line == row_line && self.next_row < self.raster.height {
                let row = self.next_row;
                self.next_row += 1;
                row_line += self.lines_per_row;
                if let Some(colour) = if blanked.contains(&line) { Some(BLACK) } else { solid } {
                    self.fill_row(row, colour);
                } else {
                    let row_scan = if uses_row_scan { counters.start.row_scan } else { 0 };
                    let start = LineStart { row_scan, ..counters.start };
                    if !self.is_current(row, start, stride, memory) {
                        self.draw_row(row, start, now, memory);
                    }
                    if let Some(tags) = tags {
                        self.explain_row(row, start, units, memory, tags);
                    }
                }
            }
            counters.next_line(&stepping);
        }
        self.counters = counters;
    }

    fn refresh(&mut self, units: &Units) {
        self.colours.stale |= self.layout.refresh(|| Layout::of(units, self.latched.retraces));
        let layout = &self.layout.value;
        self.colours.refresh(|| Colours::of(units, layout));
    }

    /// Makes the raster ready for a frame of this size.
    fn open(&mut self, (width, height): (usize, usize), pixel_bytes: usize) {
        let direct = if pixel_bytes > 1 { pixel_bytes * width * height } else { 0 };
        let raster = &mut self.raster;
        if std::mem::take(&mut self.delivered) {
            raster.changed.fill(false);
        }
        if (raster.width, raster.height, self.direct.len()) != (width, height, direct) {
            (raster.width, raster.height) = (width, height);
            raster.pixels.resize(width * height, BLACK);
            raster.indices.resize(if direct > 0 { 0 } else { width * height }, 0);
            self.direct.resize(direct, 0);
            raster.changed = vec![true; height];
            self.rows = vec![Row::Unknown; height];
        }
        if let Some(origins) = &mut self.origins {
            origins.clear();
            origins.resize(width * height, PixelOrigin::default());
        }
        self.next_row = 0;
    }

    fn split_start(&self, units: &Units) -> LineStart {
        if units.attribute.mode().contains(AttributeMode::PANNING_COMPATIBILITY) {
            let nine_dots = self.layout.value.dots_per_character == 9;
            LineStart { panning: if nine_dots { 8 } else { 0 }, ..LineStart::default() }
        } else {
            let Latched { byte_panning, pel_panning, .. } = self.latched;
            LineStart { counter: byte_panning, row_scan: 0, panning: pel_panning }
        }
    }

    fn pixels_of(&self, row: usize) -> Range<usize> {
        row * self.raster.width..(row + 1) * self.raster.width
    }

    fn fill_row(&mut self, row: usize, colour: u32) {
        if self.rows[row] != Row::Solid(colour) {
            let range = self.pixels_of(row);
            self.raster.pixels[range.clone()].fill(colour);
            self.raster.indices.get_mut(range).unwrap_or_default().fill(0);
            self.raster.changed[row] = true;
            self.rows[row] = Row::Solid(colour);
        }
    }

    /// Whether the line is as wide, and of the same kind, as the frame's rows.
    #[inline]
    fn fits_frame(&self) -> bool {
        let (layout, frame) = (&self.layout.value, &self.frame);
        layout.unblanked_width() == self.raster.width
            && layout.width() == self.raster.width
            && layout.pixel_ticks() == frame.pixel_ticks()
            && layout.pixel_bytes() == frame.pixel_bytes()
    }

    #[inline]
    fn is_current(
        &self,
        row: usize,
        line: LineStart,
        stride: Option<usize>,
        memory: &Memory,
    ) -> bool {
        let Row::Drawn { start, layout, colours, seen } = self.rows[row] else { return false };
        let untouched = || {
            let span = stride.and_then(|stride| self.layout.value.span(start, stride));
            span.is_some_and(|span| !memory.range_written_since(span, seen))
        };
        (start, layout, colours) == (line, self.layout.version, self.colours.version)
            && (!memory.written_since(seen) || untouched())
    }

    fn draw_row(&mut self, row: usize, start: LineStart, now: Age, memory: &Memory) {
        if !self.fits_frame() {
            return self.draw_odd_row(row, start, memory);
        }
        let range = self.pixels_of(row);
        let (layout, table) = (&self.layout.value, &self.colours.value);
        let line = self.serializer.line(layout, start, memory);
        let (known, same_colours) = match self.rows[row] {
            Row::Drawn { layout: version, colours, .. } => (
                !layout.is_direct() || version == self.layout.version,
                colours == self.colours.version,
            ),
            _ => (false, false),
        };
        let kept = if layout.is_direct() {
            &mut self.direct[row * line.len()..][..line.len()]
        } else {
            &mut self.raster.indices[range.clone()]
        };
        if !(known && same_colours && kept == line) {
            kept.copy_from_slice(line);
            table.paint(&mut self.raster.pixels[range], line, layout);
            self.raster.changed[row] = true;
        }
        let (layout, colours) = (self.layout.version, self.colours.version);
        self.rows[row] = Row::Drawn { start, layout, colours, seen: now };
    }

    /// The pixel of the current line that is shown at each of the frame's, as far as there is one.
    fn samples(&self) -> impl Iterator<Item = usize> + use<> {
        let layout = self.layout.value;
        let ticks = self.frame.pixel_ticks();
        (0..self.raster.width)
            .map(move |x| x * ticks / layout.pixel_ticks())
            .take_while(move |&x| x < layout.unblanked_width())
    }

    #[cold]
    fn draw_odd_row(&mut self, row: usize, start: LineStart, memory: &Memory) {
        self.fill_row(row, BLACK);
        self.rows[row] = Row::Unknown;
        self.raster.changed[row] = true;
        let places = self.pixels_of(row).zip(self.samples());
        let layout = &self.layout.value;
        let line = self.serializer.line(layout, start, memory);
        let mut colours = vec![BLACK; layout.width()];
        self.colours.value.paint(&mut colours, line, layout);
        for (place, x) in places {
            self.raster.pixels[place] = colours[x];
            if let Some(index) = self.raster.indices.get_mut(place) {
                *index = line[x];
            }
        }
    }

    #[cold]
    fn explain_row(
        &mut self,
        row: usize,
        start: LineStart,
        units: &Units,
        memory: &Memory,
        tags: &Tags,
    ) {
        let places = self.pixels_of(row).zip(self.samples());
        let Some(origins) = &mut self.origins else { return };
        let layout = &self.layout.value;
        let line = self.serializer.line(layout, start, memory);
        for (place, x) in places {
            let index = (!layout.is_direct()).then(|| line[x]);
            origins[place] = tags.explain(x, index, start, layout, units, memory);
        }
    }
}
