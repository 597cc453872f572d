//! Mode 10h, 640x350 in 16 of 64 colours, drawn as Borland's BGI drew it.
//!
//! Bars, figures and text go through the graphics controller: set/reset gives the colour, and the
//! bit mask picks the pixels of a byte while the latches keep the rest. Whole pictures go a plane
//! at a time through the map mask. Nothing is read back from a register, as an EGA cannot be.

use vhw::{Pc, RomFont};

use crate::picture::{Picture, Rect};
use crate::text::{Align, Font};

/// The whole of a page.
pub const SCREEN: Rect = Rect::new(0, 0, 640, 350);
const ROW_BYTES: i32 = SCREEN.width / 8;

const GRAPHICS: u16 = 0x3CE;
const SET_RESET: u8 = 0;
const ENABLE_SET_RESET: u8 = 1;
const MODE: u8 = 5;
const BIT_MASK: u8 = 8;
const WRITE_LATCHES: u8 = 1;
const SEQUENCER: u16 = 0x3C4;
const MAP_MASK: u8 = 2;
const ALL_PLANES: u8 = 0x0F;
const ATTRIBUTE: u16 = 0x3C0;
const PALETTE_ADDRESS_SOURCE: u8 = 0x20;
const INPUT_STATUS: u16 = 0x3DA;

/// The palette registers, each `rgbRGB`: a third and two thirds of each gun.
pub type Palette = [u8; 16];

#[inline]
#[track_caller]
fn set(pc: &mut Pc, port: u16, index: u8, value: u8) {
    pc.outw(port, u16::from_le_bytes([index, value]));
}

/// Sets mode 10h, with every colour black and set/reset enabled, as the other functions expect.
#[track_caller]
pub fn open(pc: &mut Pc) {
    pc.set_mode(0x10);
    set_palette(pc, &[0; 16]);
    set(pc, GRAPHICS, ENABLE_SET_RESET, ALL_PLANES);
}

/// The nearest of the 64 colours to red, green and blue from 0 to 255.
pub fn nearest(color: [u8; 3]) -> u8 {
    let wires = |gun: usize| {
        let level = ((u16::from(color[gun]) + 42) / 85) as u8;
        (level >> 1 | (level & 1) << 3) << (2 - gun)
    };
    (0..3).map(wires).sum()
}

/// A palette with each gun turned down by `steps`. Three make it black.
pub fn dimmed(palette: &Palette, steps: u8) -> Palette {
    palette.map(|color| {
        let level = |bit: u8| (color >> bit & 1) * 2 + (color >> (bit + 3) & 1);
        nearest([2, 1, 0].map(|bit| level(bit).saturating_sub(steps) * 85))
    })
}

/// Loads the palette. The screen is blank meanwhile, so call it in the retrace.
#[track_caller]
pub fn set_palette(pc: &mut Pc, palette: &Palette) {
    pc.inb(INPUT_STATUS);
    for (index, &color) in (0..).zip(palette) {
        pc.outb(ATTRIBUTE, index);
        pc.outb(ATTRIBUTE, color);
    }
    pc.outb(ATTRIBUTE, PALETTE_ADDRESS_SOURCE);
}

/// A picture as a bit mask for each of its colours, to be drawn at any pixel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    extent: Rect,
    /// Sorted by colour, so that set/reset is written once for each.
    spans: Vec<Span>,
}

/// Up to 56 pixels of a row, the first in the top bit, which leaves room to shift them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    color: u8,
    x: i32,
    y: i32,
    bits: u64,
}

impl Sprite {
    /// Colour 0 of the picture is clear, and 16 draws as colour 0.
    pub fn new(picture: &Picture) -> Sprite {
        const WIDTH: i32 = 56;
        let mut rows = std::collections::BTreeMap::new();
        for (left, y, run) in picture.runs() {
            for (x, color) in (left..).zip(run) {
                *rows.entry((color & ALL_PLANES, y, x / WIDTH * WIDTH)).or_insert(0) |=
                    1 << (63 - x % WIDTH);
            }
        }
        let spans = rows.into_iter().map(|((color, y, x), bits)| Span { color, x, y, bits });
        Sprite { extent: picture.extent(), spans: spans.collect() }
    }

    /// What it covers when drawn at (0, 0).
    pub fn extent(&self) -> Rect {
        self.extent
    }
}

/// A ROM font in one colour.
pub fn rom_font(font: RomFont, color: u8) -> Font {
    let height = font.height() as i32;
    Font::from_glyphs(height, 0, |character| {
        let rows = font.glyph(character as u8);
        (Picture::from_fn(8, height, |x, y| (rows[y as usize] >> (7 - x) & 1) * color), 8)
    })
}

/// One of the two screens that 256 KB hold. Drawing is clipped to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page(u32);

impl Page {
    /// The page that the monitor shows, at A0000h.
    pub const SHOWN: Page = Page(0xA_0000);
    /// The other, at A8000h: a place for scenery that moving things are erased from.
    pub const HIDDEN: Page = Page(0xA_8000);

    #[inline]
    fn address(self, column: i32, y: i32) -> u32 {
        self.0 + (y * ROW_BYTES + column) as u32
    }

    /// Paints the masked pixels of a byte in the set/reset colour. The read fills the latches.
    #[inline]
    #[track_caller]
    fn stamp(self, pc: &mut Pc, column: i32, y: i32) {
        pc.peek(self.address(column, y));
        pc.poke(self.address(column, y), 0);
    }

    /// Fills a rectangle.
    #[track_caller]
    pub fn bar(self, pc: &mut Pc, area: Rect, color: u8) {
        let area = area.within(SCREEN);
        if area.width == 0 {
            return;
        }
        let (first, last) = (area.x / 8, (area.right() - 1) / 8);
        let (left, right) = (0xFF >> (area.x % 8), 0xFF << (7 - (area.right() - 1) % 8));
        let edges: &[_] =
            if first == last { &[(first, left & right)] } else { &[(first, left), (last, right)] };
        set(pc, GRAPHICS, SET_RESET, color);
        for &(column, mask) in edges {
            set(pc, GRAPHICS, BIT_MASK, mask);
            for y in area.y..area.bottom() {
                self.stamp(pc, column, y);
            }
        }
        if last - first > 1 {
            set(pc, GRAPHICS, BIT_MASK, 0xFF);
            for y in area.y..area.bottom() {
                pc.fill(self.address(first + 1, y), (last - first - 1) as u32, 0);
            }
        }
    }

    /// Draws a sprite with its top left corner at a pixel.
    #[track_caller]
    pub fn sprite(self, pc: &mut Pc, x: i32, y: i32, sprite: &Sprite) {
        let mut loaded = 0;
        for spans in sprite.spans.chunk_by(|a, b| a.color == b.color) {
            set(pc, GRAPHICS, SET_RESET, spans[0].color);
            for span in spans {
                let (left, row) = (x + span.x, y + span.y);
                let (mut column, mut bits) = (left >> 3, span.bits >> (left & 7));
                while bits != 0 && (0..SCREEN.height).contains(&row) {
                    let mask = (bits >> 56) as u8;
                    if mask != 0 && (0..ROW_BYTES).contains(&column) {
                        if std::mem::replace(&mut loaded, mask) != mask {
                            set(pc, GRAPHICS, BIT_MASK, mask);
                        }
                        self.stamp(pc, column, row);
                    }
                    (column, bits) = (column + 1, bits << 8);
                }
            }
        }
    }

    /// Prints a line.
    #[track_caller]
    pub fn text(self, pc: &mut Pc, font: &Font<Sprite>, at: (i32, i32), align: Align, text: &str) {
        for (x, glyph) in font.layout(text, at.0, align) {
            self.sprite(pc, x, at.1, glyph);
        }
    }

    /// Replaces `area`, widened to whole bytes, with the colour that `pixel` gives each (x, y).
    #[track_caller]
    pub fn put(self, pc: &mut Pc, area: Rect, pixel: impl Fn(i32, i32) -> u8) {
        let (columns, rows) = bytes_of(area);
        let mut planes: [Vec<u8>; 4] = Default::default();
        for y in rows.clone() {
            for column in columns.clone() {
                let eight = u64::from_be_bytes(std::array::from_fn(|bit| {
                    pixel(column * 8 + bit as i32, y)
                }));
                for (plane, bytes) in planes.iter_mut().enumerate() {
                    // The product gathers one bit of each of the eight bytes in its top byte.
                    let bits = eight >> plane & 0x0101_0101_0101_0101;
                    bytes.push((bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8);
                }
            }
        }
        set(pc, GRAPHICS, ENABLE_SET_RESET, 0);
        set(pc, GRAPHICS, BIT_MASK, 0xFF);
        for (plane, bytes) in planes.iter().enumerate() {
            set(pc, SEQUENCER, MAP_MASK, 1 << plane);
            for (y, row) in rows.clone().zip(bytes.chunks(columns.len().max(1))) {
                pc.write(self.address(columns.start, y), row);
            }
        }
        set(pc, SEQUENCER, MAP_MASK, ALL_PLANES);
        set(pc, GRAPHICS, ENABLE_SET_RESET, ALL_PLANES);
    }
}

/// Copies `area`, widened to whole bytes, from the hidden page to the shown one, through the latches.
#[track_caller]
pub fn reveal(pc: &mut Pc, area: Rect) {
    let (columns, rows) = bytes_of(area);
    set(pc, GRAPHICS, MODE, WRITE_LATCHES);
    for y in rows {
        let [from, to] = [Page::HIDDEN, Page::SHOWN].map(|page| page.address(columns.start, y));
        pc.copy(from, to, columns.len() as u32);
    }
    set(pc, GRAPHICS, MODE, 0);
}

/// The columns of bytes and the rows that an area touches on a page.
fn bytes_of(area: Rect) -> (std::ops::Range<i32>, std::ops::Range<i32>) {
    let area = area.within(SCREEN);
    let end = if area.width == 0 { 0 } else { (area.right() + 7) / 8 };
    (area.x / 8..end, area.y..area.bottom())
}

#[cfg(test)]
mod tests {
    use vhw::host::Rig;
    use vhw::{Adapter, Bus, Registers, Rng, Spec};

    use super::*;

    #[test]
    fn the_standard_colours_have_ibms_numbers() {
        let colors = [[0, 0, 170], [170, 85, 0], [85, 85, 85], [255, 255, 85], [255; 3]];
        assert_eq!(colors.map(nearest), [1, 20, 56, 62, 63]);
        assert_eq!([0, 1, 2, 3].map(|steps| dimmed(&[62; 16], steps)[0]), [62, 6, 48, 0]);
    }

    #[test]
    fn the_bios_reads_back_what_was_drawn_at_any_alignment_and_over_any_edge() {
        let (mut pc, mut rng) = (Rig::new(Spec::new(Adapter::Ega, Bus::Isa)), Rng::new(3));
        open(&mut pc);
        let scenery = |x: i32, y: i32| ((x * 7 + y * 3) % 16) as u8;
        Page::HIDDEN.put(&mut pc, SCREEN, scenery);
        for _ in 0..60 {
            let (x, y) = (rng.between(-20, 20) + 610 * rng.between(0, 1), rng.between(-3, 3));
            let picture = Picture::from_fn(70, 4, |_, _| rng.below(17) as u8);
            let bar = Rect::new(x, y + 4, rng.between(0, 30), 2);
            reveal(&mut pc, Rect::new(0, 0, 640, 10));
            Page::SHOWN.sprite(&mut pc, x, y, &Sprite::new(&picture));
            Page::SHOWN.bar(&mut pc, bar, 9);
            for (across, down) in
                (0..100).chain(580..640).flat_map(|x| (0..10).map(move |y| (x, y)))
            {
                let expected = match picture.get(across - x, down - y) {
                    _ if Rect::new(across, down, 1, 1).within(bar)
                        == Rect::new(across, down, 1, 1) =>
                    {
                        9
                    }
                    0 => scenery(across, down),
                    color => color % 16,
                };
                let read = Registers { ax: 0x0D00, bx: 0, cx: across as u16, dx: down as u16 };
                assert_eq!(pc.int10(read).ax as u8, expected, "({across}, {down})");
            }
        }
    }
}
