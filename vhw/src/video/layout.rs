//! How the picture lies in memory: the CRTC's address and row scan counters, and the decoded
//! registers that say what to make of the bytes at each address.

use std::ops::Range;

use super::Units;
use super::attribute::AttributeMode;
use super::crtc::{Cursor, ModeControl, ROW_SCAN_BITS};
use super::extension::Depth;
use super::graphics::Mode;
use super::memory::{EXTENDED_PLANE_SIZE, PLANE_SIZE};

/// How the bytes at an address become dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shift {
    /// A character in plane 0 and its attribute in plane 1, drawn from the font in plane 2.
    Text(Text),
    /// A bit from each plane.
    Planar,
    /// Two bits from plane 0 and two from plane 2, then the same from planes 1 and 3.
    Interleaved,
    /// Each half of each plane's byte in turn.
    Nibbles,
    /// Each byte in turn is a whole pixel.
    Packed,
    /// Two to four bytes are a whole pixel, holding its own colour.
    Direct(Depth),
}

/// The registers that only text needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Text {
    pub fonts: [u32; 2],
    pub mode: AttributeMode,
    pub underline_row: u8,
    /// It has no rows in the dark half of its blink.
    pub cursor: Cursor,
    /// Blinking characters are in the dark half of their blink.
    pub blinked_off: bool,
}

/// Retraces in half a blink of the cursor. Characters blink half as fast.
const CURSOR_BLINK: u8 = 8;

/// What two lines must share, besides a [`LineStart`] and the memory, to have the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub shift: Shift,
    /// Two dots make a pixel.
    pub paired: bool,
    /// If 16-colour graphics blink, whether they are in the dark half of it.
    pub blinked_off: Option<bool>,
    pub dots_per_character: u32,
    pub characters_per_load: u32,
    ticks_per_dot: u32,
    characters: u32,
    unblanked_characters: u32,
    characters_per_count: u32,
    address_shift: u32,
    mode: ModeControl,
}

/// The counters as a line begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineStart {
    pub counter: u32,
    pub row_scan: u8,
    /// The pel panning register.
    pub panning: u8,
}

impl Layout {
    pub fn of(units: &Units, retraces: u8) -> Layout {
        let Units { crtc, sequencer, extension, .. } = units;
        let (attribute, graphics) = (units.attribute.mode(), units.graphics.mode());
        let packed = extension.packed();
        let shift = if let Some(depth) = extension.mode.depth() {
            Shift::Direct(depth)
        } else if packed {
            Shift::Packed
        } else if !attribute.contains(AttributeMode::GRAPHICS) {
            Shift::Text(Text::of(units, retraces))
        } else if graphics.contains(Mode::SHIFT_256) {
            Shift::Nibbles
        } else if graphics.contains(Mode::SHIFT_INTERLEAVE) {
            Shift::Interleaved
        } else {
            Shift::Planar
        };
        let blinks = shift == Shift::Planar && attribute.contains(AttributeMode::BLINK);
        Layout {
            shift,
            blinked_off: blinks.then_some(retraces & (2 * CURSOR_BLINK) != 0),
            paired: !packed && attribute.contains(AttributeMode::EIGHT_BIT_COLOUR),
            dots_per_character: sequencer.dots_per_character(),
            characters_per_load: if packed { 1 } else { sequencer.characters_per_load() },
            ticks_per_dot: sequencer.ticks_per_dot(),
            characters: crtc.display_characters(units.is_ega()),
            unblanked_characters: crtc.unblanked_characters(),
            characters_per_count: if packed { 1 } else { crtc.characters_per_count() },
            address_shift: if packed { 0 } else { crtc.address_shift() },
            mode: if packed { ModeControl::all() } else { crtc.mode() },
        }
    }

    pub fn pixels_in(&self, characters: u32) -> usize {
        ((characters * self.dots_per_character) >> u32::from(self.paired)) as usize
    }

    /// Pixels in a line.
    pub fn width(&self) -> usize {
        self.pixels_in(self.characters)
    }

    /// Pixels in a line before horizontal blanking cuts it off.
    pub fn unblanked_width(&self) -> usize {
        self.pixels_in(self.characters.min(self.unblanked_characters))
    }

    /// Ticks of the crystal in a pixel.
    pub fn pixel_ticks(&self) -> usize {
        (self.ticks_per_dot << u32::from(self.paired)) as usize
    }

    pub fn is_direct(&self) -> bool {
        matches!(self.shift, Shift::Direct(_))
    }

    /// The bytes that the serializers give for a pixel.
    pub fn pixel_bytes(&self) -> usize {
        if let Shift::Direct(depth) = self.shift { depth.bytes() } else { 1 }
    }

    pub fn is_packed(&self) -> bool {
        self.shift == Shift::Packed || self.is_direct()
    }

    /// How many colours a pixel can choose from a table.
    pub fn colours(&self) -> usize {
        match self.shift {
            Shift::Direct(_) => 0,
            Shift::Packed => 256,
            _ if self.paired => 256,
            _ => 16,
        }
    }

    /// Whether the scan lines of one character row can differ.
    pub fn uses_row_scan(&self) -> bool {
        matches!(self.shift, Shift::Text(_))
            || !self.mode.contains(ModeControl::KEEP_ADDRESS_13 | ModeControl::KEEP_ADDRESS_14)
    }

    /// The serializers' bytes that a value of the pel panning register drops from the left. With
    /// nine dots, 8 is no shift and 0 is one dot. In 256 colours and more it counts half bytes.
    pub fn panned_bytes(&self, panning: u8) -> usize {
        let dots = match self.shift {
            Shift::Direct(Depth::Bits15 | Depth::Bits16) => (panning & 4) / 2,
            Shift::Direct(Depth::Bits32) => 0,
            Shift::Direct(Depth::Bits24) | Shift::Packed => (panning & 7) / 2,
            _ if self.dots_per_character == 8 => panning & 7,
            _ if panning < 8 => panning + 1,
            _ => 0,
        };
        usize::from(dots >> u8::from(self.paired))
    }

    /// How many fetches a line takes, with one more for panning to shift in.
    pub fn fetches(&self) -> usize {
        1 + match self.shift {
            Shift::Direct(_) | Shift::Packed => (self.width() * self.pixel_bytes()).div_ceil(4),
            _ => self.characters as usize,
        }
    }

    fn plane_size(&self) -> usize {
        if self.is_packed() { EXTENDED_PLANE_SIZE } else { PLANE_SIZE }
    }

    /// The address counter at one of a line's fetches.
    #[inline]
    pub fn counter(&self, start: LineStart, fetch: usize) -> u32 {
        let loaded = fetch as u32 & !(self.characters_per_load - 1);
        let counts = loaded >> self.characters_per_count.trailing_zeros();
        (start.counter + counts) & (self.plane_size() as u32 - 1)
    }

    /// The address of one of a line's fetches.
    #[inline]
    pub fn address(&self, start: LineStart, fetch: usize) -> usize {
        let counter = self.counter(start, fetch);
        let mut address = counter << self.address_shift;
        if self.address_shift == 1 {
            let wrap = if self.mode.contains(ModeControl::ADDRESS_WRAP) { 15 } else { 13 };
            address |= counter >> wrap & 1;
        }
        let replaced = ModeControl::KEEP_ADDRESS_13 | ModeControl::KEEP_ADDRESS_14;
        let replaced = u32::from(replaced.difference(self.mode).bits()) << 13;
        address = address & !replaced | u32::from(start.row_scan) << 13 & replaced;
        address as usize & (self.plane_size() - 1)
    }

    /// The distance between a line's addresses, if they are evenly spaced and nothing else in
    /// memory bears on it.
    pub fn stride(&self) -> Option<usize> {
        let plain = self.characters_per_count == 1 && self.characters_per_load == 1;
        (plain && self.address_shift != 1 && !self.uses_row_scan())
            .then_some(1 << self.address_shift)
    }

    /// The addresses that a line with this stride spans, unless it wraps.
    #[inline]
    pub fn span(&self, start: LineStart, stride: usize) -> Option<Range<usize>> {
        let first = (start.counter as usize * stride) & (self.plane_size() - 1);
        Some(first..first + self.fetches() * stride).filter(|span| span.end <= self.plane_size())
    }

    /// This layout with lines that take `pitch` counts of the address counter, and how many
    /// counts go once through memory.
    pub fn spanning(&self, pitch: u32) -> (Layout, u32) {
        let characters = match self.shift {
            Shift::Direct(_) | Shift::Packed => {
                pitch * 4 / self.pixel_bytes() as u32 / self.dots_per_character
            }
            _ => pitch * self.characters_per_count,
        };
        let wide = Layout { characters: characters.max(1), ..*self };
        (wide, self.plane_size() as u32 >> self.address_shift)
    }
}

impl Text {
    fn of(units: &Units, retraces: u8) -> Text {
        let mode = units.attribute.mode();
        let mut cursor = units.crtc.cursor(units.is_ega());
        if retraces & CURSOR_BLINK != 0 {
            cursor.rows = 0;
        }
        Text {
            fonts: units.sequencer.fonts(),
            mode,
            underline_row: units.crtc.underline_row(),
            cursor,
            blinked_off: mode.contains(AttributeMode::BLINK) && retraces & (2 * CURSOR_BLINK) != 0,
        }
    }
}

/// The registers that move the counters from line to line.
#[derive(Clone, Copy)]
pub(super) struct Stepping {
    pub pitch: u32,
    pub maximum_scan_line: u8,
    double_scan: bool,
    pub split_line: u32,
}

impl Stepping {
    pub fn of(units: &Units) -> Stepping {
        Stepping {
            pitch: 2 * (u32::from(units.extension.offset) << 8 | units.crtc.offset()),
            maximum_scan_line: units.crtc.maximum_scan_line(),
            double_scan: units.crtc.double_scan(),
            split_line: units.crtc.split_line(),
        }
    }

    /// How many scan lines in a row show the same pixels. Text is kept line for line.
    pub fn lines_per_row(&self, layout: &Layout) -> u32 {
        match layout.shift {
            Shift::Text(_) => 1,
            _ if layout.uses_row_scan() => 1 << u32::from(self.double_scan),
            _ => (u32::from(self.maximum_scan_line) + 1) << u32::from(self.double_scan),
        }
    }
}

/// The counters on their way down the screen.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    pub start: LineStart,
    /// The line is the second of a doubled pair.
    repeating: bool,
}

impl Counters {
    pub fn new(start: LineStart) -> Counters {
        Counters { start, repeating: false }
    }

    #[inline]
    pub fn next_line(&mut self, stepping: &Stepping) {
        self.repeating = stepping.double_scan && !self.repeating;
        if self.repeating {
            return;
        }
        if self.start.row_scan == stepping.maximum_scan_line {
            self.start.row_scan = 0;
            self.start.counter += stepping.pitch;
        } else {
            self.start.row_scan = (self.start.row_scan + 1) & ROW_SCAN_BITS;
        }
    }
}
