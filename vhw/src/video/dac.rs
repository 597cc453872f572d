//! From a colour number to light: the VGA's DAC, the SVGA's hi-colour path, and the EGA's monitor.
//!
//! The DAC is an Inmos G171: 256 entries of three six-bit levels.
//!
//! | port | written | read |
//! |---|---|---|
//! | 3C6h | pel mask, ANDed with every pixel | the same |
//! | 3C7h | the entry to read | 3 if that was set last, else 0 |
//! | 3C8h | the entry to write | the same |
//! | 3C9h | red, green, blue; the entry changes with the third | red, green, blue |
//!
//! Not emulated: the snow that an access makes on the screen.

const LEVEL_BITS: u8 = 0x3F;
const STATE_READING: u8 = 3;

pub(super) struct Dac {
    pub pel_mask: u8,
    entries: [[u8; 3]; 256],
    /// The chip's one address register. While reading, it is one ahead of the entry being read.
    address: u8,
    /// The entry on its way in or out, and which of its levels is next.
    holding: [u8; 3],
    level: usize,
    reading: bool,
}

impl Dac {
    pub fn new() -> Dac {
        let entries = [[0; 3]; 256];
        Dac { pel_mask: 0xFF, entries, address: 0, holding: [0; 3], level: 0, reading: false }
    }

    pub fn state(&self) -> u8 {
        if self.reading { STATE_READING } else { 0 }
    }

    pub fn address(&self) -> u8 {
        self.address
    }

    pub fn start_writing(&mut self, entry: u8) {
        (self.address, self.level, self.reading) = (entry, 0, false);
    }

    pub fn start_reading(&mut self, entry: u8) {
        (self.address, self.reading) = (entry, true);
        self.fetch();
    }

    fn fetch(&mut self) {
        self.holding = self.entries[usize::from(self.address)];
        (self.address, self.level) = (self.address.wrapping_add(1), 0);
    }

    pub fn read(&mut self) -> u8 {
        let value = self.holding[self.level];
        self.level += 1;
        if self.level == self.holding.len() {
            self.fetch();
        }
        value
    }

    /// Takes a level. Returns the entry that it completed, if it did.
    pub fn write(&mut self, value: u8) -> Option<usize> {
        self.holding[self.level] = value & LEVEL_BITS;
        self.level += 1;
        (self.level == self.holding.len()).then(|| {
            let entry = usize::from(self.address);
            self.entries[entry] = self.holding;
            (self.address, self.level) = (self.address.wrapping_add(1), 0);
            entry
        })
    }

    pub fn colour(&self, pixel: u8) -> u32 {
        let entry = self.entries[usize::from(pixel & self.pel_mask)];
        let [red, green, blue] = entry.map(|level| level << 2 | level >> 4);
        u32::from_be_bytes([0, red, green, blue])
    }
}

/// A 5-5-5 pixel's colour.
#[inline]
pub(super) fn colour_555(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    let top = (pixel & 0x7C00) << 9 | (pixel & 0x03E0) << 6 | (pixel & 0x001F) << 3;
    top | top >> 5 & 0x07_0707
}

/// A 5-6-5 pixel's colour.
#[inline]
pub(super) fn colour_565(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    let red_blue = (pixel & 0xF800) << 8 | (pixel & 0x001F) << 3;
    red_blue | red_blue >> 5 & 0x07_0007 | (pixel & 0x07E0) << 5 | (pixel & 0x0600) >> 1
}

/// What the enhanced colour display makes of the EGA's six wires, `rgbRGB`. At 200 lines it is a
/// CGA monitor: secondary green means intensity, and dark yellow is turned brown.
pub(super) fn ega_colour(wires: u8, enhanced: bool) -> u32 {
    const BROWN: u8 = 0x14;
    let wires = match wires & 0x17 {
        _ if enhanced => wires,
        0x06 => BROWN,
        bright @ 0x10.. => bright | 0x38,
        dark => dark,
    };
    let level = |gun: u8| (wires >> gun & 1) * 0xAA + (wires >> (gun + 3) & 1) * 0x55;
    u32::from_be_bytes([0, level(2), level(1), level(0)])
}
