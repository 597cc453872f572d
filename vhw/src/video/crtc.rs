//! The CRT controller's registers (index 3D4h, data 3D5h, or 3B4h and 3B5h).
//!
//! Registers 00h-05h time a line in characters, and 06h, 10h-12h, 15h and 16h time a frame in
//! lines, with their high bits in 07h and 09h. The rest steer the address counter and the cursor.
//! `beam` runs the timing and `layout` the addresses. On the VGA, bit 7 of 11h locks 00h-07h,
//! except for the line compare bit. The EGA lacks the tenth bits, scan doubling, byte panning
//! and doubleword mode, and only its start address and cursor location can be read.
//!
//! Not emulated: display enable and retrace skew, the position of the sync pulses (the picture is
//! always centred), blanking or retrace that runs on past the total, and memory refresh.

use std::ops::Range;

const HORIZONTAL_TOTAL: usize = 0x00;
const HORIZONTAL_DISPLAY_END: usize = 0x01;
const START_HORIZONTAL_BLANKING: usize = 0x02;
const END_HORIZONTAL_BLANKING: usize = 0x03;
const START_HORIZONTAL_RETRACE: usize = 0x04;
const END_HORIZONTAL_RETRACE: usize = 0x05;
const VERTICAL_TOTAL: usize = 0x06;
const OVERFLOW: usize = 0x07;
const PRESET_ROW_SCAN: usize = 0x08;
const MAXIMUM_SCAN_LINE: usize = 0x09;
const CURSOR_START: usize = 0x0A;
const CURSOR_END: usize = 0x0B;
const START_ADDRESS_HIGH: usize = 0x0C;
const CURSOR_LOCATION_HIGH: usize = 0x0E;
const CURSOR_LOCATION_LOW: usize = 0x0F;
const VERTICAL_RETRACE_START: usize = 0x10;
const VERTICAL_RETRACE_END: usize = 0x11;
const VERTICAL_DISPLAY_END: usize = 0x12;
const OFFSET: usize = 0x13;
const UNDERLINE_LOCATION: usize = 0x14;
const START_VERTICAL_BLANKING: usize = 0x15;
const END_VERTICAL_BLANKING: usize = 0x16;
const MODE_CONTROL: usize = 0x17;
const LINE_COMPARE: usize = 0x18;

/// The width of the row scan counter, and of the fields compared with it.
pub(super) const ROW_SCAN_BITS: u8 = 0x1F;
/// The bit of the overflow register that is never locked.
const LINE_COMPARE_8: u8 = 0x10;
const CURSOR_OFF: u8 = 0x20;
const DOUBLE_SCAN: u8 = 0x80;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct ModeControl: u8 {
        /// Clear, row scan bit 0 replaces address bit 13, as on the CGA.
        const KEEP_ADDRESS_13 = 0x01;
        /// Clear, row scan bit 1 replaces address bit 14, as on the Hercules card.
        const KEEP_ADDRESS_14 = 0x02;
        /// The vertical counter counts every second line.
        const HORIZONTAL_RETRACE_SELECT = 0x04;
        const COUNT_BY_2 = 0x08;
        /// In word mode, counter bit 15 rather than 13 becomes address bit 0.
        const ADDRESS_WRAP = 0x20;
        const BYTE_MODE = 0x40;
        const SYNC_ENABLE = 0x80;
    }

    #[derive(Clone, Copy)]
    struct RetraceEnd: u8 {
        /// Clear, the vertical interrupt is cleared and held clear.
        const ALLOW_INTERRUPT = 0x10;
        const DISABLE_INTERRUPT = 0x20;
        const PROTECT = 0x80;
    }

    #[derive(Clone, Copy)]
    struct Underline: u8 {
        const COUNT_BY_4 = 0x20;
        const DOUBLEWORD_MODE = 0x40;
    }
}

/// The text cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cursor {
    /// The value of the address counter at which it shows.
    pub location: u32,
    /// A bit for each row scan on which it shows.
    pub rows: u32,
}

/// The counts from `start` until the counter's low `bits` next equal those of `end`.
fn until(start: u32, end: u32, bits: u32) -> Range<u32> {
    start..start + (end.wrapping_sub(start + 1) & bits) + 1
}

#[derive(Default)]
pub(super) struct Crtc {
    pub index: u8,
    registers: [u8; 0x19],
}

impl Crtc {
    pub fn read(&self, ega: bool) -> u8 {
        match usize::from(self.index) {
            index @ START_ADDRESS_HIGH..=CURSOR_LOCATION_LOW => self.registers[index],
            _ if ega => 0xFF,
            index => self.registers.get(index).copied().unwrap_or(0),
        }
    }

    pub fn write(&mut self, value: u8, ega: bool) {
        let index = usize::from(self.index);
        let writable = match index {
            OVERFLOW..=CURSOR_START | UNDERLINE_LOCATION | END_VERTICAL_BLANKING if ega => 0x1F,
            VERTICAL_RETRACE_END if ega => !RetraceEnd::PROTECT.bits(),
            OVERFLOW if self.retrace_end().contains(RetraceEnd::PROTECT) => LINE_COMPARE_8,
            ..OVERFLOW if self.retrace_end().contains(RetraceEnd::PROTECT) => 0,
            _ => 0xFF,
        };
        if let Some(register) = self.registers.get_mut(index) {
            *register = *register & !writable | value & writable;
        }
    }

    fn get(&self, index: usize) -> u32 {
        u32::from(self.registers[index])
    }

    fn word(&self, high: usize) -> u32 {
        self.get(high) << 8 | self.get(high + 1)
    }

    /// A vertical count, whose bits 8 and 9 are at the given bits of other registers.
    fn ten_bits(&self, low: usize, bit_8: u32, bit_9: (usize, u32)) -> u32 {
        self.get(low)
            | (self.get(OVERFLOW) >> bit_8 & 1) << 8
            | (self.get(bit_9.0) >> bit_9.1 & 1) << 9
    }

    fn lines_per_count(&self) -> u32 {
        if self.mode().contains(ModeControl::HORIZONTAL_RETRACE_SELECT) { 2 } else { 1 }
    }

    /// The scan lines of a vertical pulse.
    fn pulse(&self, start: u32, end: u32, bits: u32) -> Range<u32> {
        start * self.lines_per_count()..until(start, end, bits).end * self.lines_per_count()
    }

    fn retrace_end(&self) -> RetraceEnd {
        RetraceEnd::from_bits_retain(self.registers[VERTICAL_RETRACE_END])
    }

    fn underline(&self) -> Underline {
        Underline::from_bits_retain(self.registers[UNDERLINE_LOCATION])
    }

    pub fn mode(&self) -> ModeControl {
        ModeControl::from_bits_retain(self.registers[MODE_CONTROL])
    }

    pub fn total_characters(&self, ega: bool) -> u32 {
        self.get(HORIZONTAL_TOTAL) + if ega { 2 } else { 5 }
    }

    pub fn display_characters(&self, ega: bool) -> u32 {
        (self.get(HORIZONTAL_DISPLAY_END) + 1).min(self.total_characters(ega))
    }

    /// The characters of a line that come before horizontal blanking.
    pub fn unblanked_characters(&self) -> u32 {
        self.get(START_HORIZONTAL_BLANKING) + 1
    }

    /// The VGA keeps a sixth bit of the end in another register.
    pub fn blanked_characters(&self, ega: bool) -> Range<u32> {
        let end =
            self.get(END_HORIZONTAL_BLANKING) & 0x1F | self.get(END_HORIZONTAL_RETRACE) >> 7 << 5;
        until(self.unblanked_characters(), end + 1, if ega { 0x1F } else { 0x3F })
    }

    pub fn horizontal_retrace_start(&self) -> u32 {
        self.get(START_HORIZONTAL_RETRACE)
    }

    pub fn total_lines(&self) -> u32 {
        (self.ten_bits(VERTICAL_TOTAL, 0, (OVERFLOW, 5)) + 2) * self.lines_per_count()
    }

    pub fn display_lines(&self) -> u32 {
        (self.ten_bits(VERTICAL_DISPLAY_END, 1, (OVERFLOW, 6)) + 1) * self.lines_per_count()
    }

    pub fn retrace_lines(&self) -> Range<u32> {
        let start = self.ten_bits(VERTICAL_RETRACE_START, 2, (OVERFLOW, 7));
        self.pulse(start, self.get(VERTICAL_RETRACE_END), 0x0F)
    }

    /// Both registers hold one less than the line that they stand for.
    pub fn blanked_lines(&self, ega: bool) -> Range<u32> {
        let start = self.ten_bits(START_VERTICAL_BLANKING, 3, (MAXIMUM_SCAN_LINE, 5));
        self.pulse(start + 1, self.get(END_VERTICAL_BLANKING) + 1, if ega { 0x1F } else { 0xFF })
    }

    /// The first line of the split screen: the one after line compare.
    pub fn split_line(&self) -> u32 {
        (self.ten_bits(LINE_COMPARE, 4, (MAXIMUM_SCAN_LINE, 6)) + 1) * self.lines_per_count()
    }

    pub fn interrupt_armed(&self) -> bool {
        !self.interrupt_cleared() && !self.retrace_end().contains(RetraceEnd::DISABLE_INTERRUPT)
    }

    pub fn interrupt_cleared(&self) -> bool {
        !self.retrace_end().contains(RetraceEnd::ALLOW_INTERRUPT)
    }

    pub fn start_address(&self) -> u32 {
        self.word(START_ADDRESS_HIGH)
    }

    pub fn byte_panning(&self) -> u32 {
        self.get(PRESET_ROW_SCAN) >> 5 & 3
    }

    pub fn preset_row_scan(&self) -> u8 {
        self.registers[PRESET_ROW_SCAN] & ROW_SCAN_BITS
    }

    pub fn maximum_scan_line(&self) -> u8 {
        self.registers[MAXIMUM_SCAN_LINE] & ROW_SCAN_BITS
    }

    pub fn double_scan(&self) -> bool {
        self.registers[MAXIMUM_SCAN_LINE] & DOUBLE_SCAN != 0
    }

    /// Half of what the address counter gains from one row to the next.
    pub fn offset(&self) -> u32 {
        self.get(OFFSET)
    }

    pub fn underline_row(&self) -> u8 {
        self.registers[UNDERLINE_LOCATION] & ROW_SCAN_BITS
    }

    /// How far the counter is shifted left to make an address: byte, word or doubleword mode.
    pub fn address_shift(&self) -> u32 {
        if self.underline().contains(Underline::DOUBLEWORD_MODE) {
            2
        } else {
            u32::from(!self.mode().contains(ModeControl::BYTE_MODE))
        }
    }

    /// Character clocks for each count of the address counter. Count by 2 overrides count by 4.
    pub fn characters_per_count(&self) -> u32 {
        if self.mode().contains(ModeControl::COUNT_BY_2) {
            2
        } else if self.underline().contains(Underline::COUNT_BY_4) {
            4
        } else {
            1
        }
    }

    /// The VGA shows no cursor if it ends above its start. The EGA's stops short of its end row,
    /// and wraps round to the top of the cell.
    pub fn cursor(&self, ega: bool) -> Cursor {
        let from = |row: u8| u32::MAX << (row & ROW_SCAN_BITS);
        let (start, end) = (from(self.registers[CURSOR_START]), from(self.registers[CURSOR_END]));
        let rows = match ega {
            _ if self.registers[CURSOR_START] & CURSOR_OFF != 0 => 0,
            true if end > start => start | !end,
            true if end < start => start & !end,
            _ => start & !(end << 1),
        };
        let skew = self.get(CURSOR_END) >> 5 & 3;
        Cursor { location: self.word(CURSOR_LOCATION_HIGH) + skew, rows }
    }

    pub fn registers(&self) -> &[u8] {
        &self.registers
    }
}
