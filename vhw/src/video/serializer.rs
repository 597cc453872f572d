//! The shift registers and the character generator: from a line's bytes to its pixels' numbers.

use super::attribute::AttributeMode;
use super::layout::{Layout, LineStart, Shift, Text};
use super::memory::{Cell, Memory};

/// Each bit of a byte in a byte of its own, the leftmost dot lowest.
const DOTS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        table[bit / 8] |= ((bit / 8) as u64 >> (7 - bit % 8) & 1) << (bit % 8 * 8);
        bit += 1;
    }
    table
};
const ALL_DOTS: u64 = DOTS[0xFF];

/// Bytes that a character has in a font, whatever its height.
const GLYPH_SIZE: usize = 32;
const LINE_DRAWING: std::ops::RangeInclusive<u8> = 0xC0..=0xDF;

/// Working space for one line.
#[derive(Default)]
pub(super) struct Serializer {
    cells: Vec<Cell>,
    dots: Vec<u8>,
}

impl Serializer {
    /// A line's pixels after panning: a byte each, or more if they hold their own colour.
    pub fn line<'a>(
        &'a mut self,
        layout: &Layout,
        start: LineStart,
        memory: &'a Memory,
    ) -> &'a [u8] {
        let cells = fetch(&mut self.cells, layout, start, memory);
        let (left, width) = (layout.panned_bytes(start.panning), layout.width());
        let dots = &mut self.dots;
        match layout.shift {
            Shift::Direct(depth) => return &cells.as_flattened()[left..][..depth.bytes() * width],
            Shift::Packed => return &cells.as_flattened()[left..][..width],
            // Splitting bytes into nibbles and pairing those again gives the bytes.
            Shift::Nibbles if layout.paired && layout.dots_per_character == 8 => {
                return &cells.as_flattened()[left..][..width];
            }
            Shift::Nibbles => shift_out(dots, layout, cells, |_, cell| (nibbles(cell), 0)),
            Shift::Planar => shift_out(dots, layout, cells, |_, cell| (planar(cell), 0)),
            Shift::Interleaved => shift_out(dots, layout, cells, |_, cell| (interleaved(cell), 0)),
            Shift::Text(text) => shift_out(dots, layout, cells, |fetch, cell| {
                let on_cursor = layout.counter(start, fetch) == text.cursor.location;
                character(&text, cell, start.row_scan, on_cursor, memory)
            }),
        }
        if layout.paired {
            for pixel in 0..dots.len() / 2 {
                dots[pixel] = dots[2 * pixel] << 4 | dots[2 * pixel + 1];
            }
        }
        &dots[left..][..width]
    }
}

/// What the shift registers hold at each of a line's character clocks.
fn fetch<'a>(
    buffer: &'a mut Vec<Cell>,
    layout: &Layout,
    start: LineStart,
    memory: &'a Memory,
) -> &'a [Cell] {
    let cells = memory.cells();
    match layout.stride().and_then(|stride| Some((stride, layout.span(start, stride)?))) {
        Some((1, span)) => return &cells[span],
        Some((_, span)) => every_fourth(buffer, &cells[span]),
        None => {
            buffer.clear();
            buffer.extend((0..layout.fetches()).map(|fetch| {
                // Between loads, each plane's register shifts into the one below.
                let since_load = fetch as u32 & (layout.characters_per_load - 1);
                let loaded = u32::from_le_bytes(cells[layout.address(start, fetch)]);
                (loaded >> (8 * since_load)).to_le_bytes()
            }));
        }
    }
    buffer
}

/// Doubleword addressing. Taking four cells at once lets them be shuffled in vector registers.
fn every_fourth(buffer: &mut Vec<Cell>, cells: &[Cell]) {
    buffer.resize(cells.len() / 4, Cell::default());
    let ((fours, rest), (sixteens, odd)) = (buffer.as_chunks_mut::<4>(), cells.as_chunks::<16>());
    for (four, sixteen) in fours.iter_mut().zip(sixteens) {
        *four = [0, 4, 8, 12].map(|at| sixteen[at]);
    }
    rest.iter_mut().zip(odd.iter().step_by(4)).for_each(|(out, &cell)| *out = cell);
}

/// Fills `dots` from `shift`, which gives a character clock's first eight dots and its ninth.
#[inline]
fn shift_out(
    dots: &mut Vec<u8>,
    layout: &Layout,
    cells: &[Cell],
    shift: impl Fn(usize, Cell) -> (u64, u8),
) {
    dots.resize(cells.len() * layout.dots_per_character as usize, 0);
    let shifted = cells.iter().enumerate().map(|(fetch, &cell)| shift(fetch, cell));
    if layout.dots_per_character == 8 {
        for (out, (eight, _)) in dots.as_chunks_mut().0.iter_mut().zip(shifted) {
            *out = eight.to_le_bytes();
        }
    } else {
        for (out, (eight, ninth)) in dots.as_chunks_mut::<9>().0.iter_mut().zip(shifted) {
            out[..8].copy_from_slice(&eight.to_le_bytes());
            out[8] = ninth;
        }
    }
}

#[inline]
fn planar(cell: Cell) -> u64 {
    let dots = |plane: usize| DOTS[usize::from(cell[plane])] << plane;
    dots(0) | dots(1) | dots(2) | dots(3)
}

fn interleaved(cell: Cell) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|dot| {
        let pair = |plane: usize| cell[plane + dot / 4] >> (6 - dot % 4 * 2) & 3;
        pair(2) << 2 | pair(0)
    }))
}

fn nibbles(cell: Cell) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|dot| cell[dot / 2] >> (4 - dot % 2 * 4) & 0x0F))
}

/// Where in plane 2 a character's dots for a row scan are.
pub(super) fn glyph_address(text: &Text, [code, attribute, ..]: Cell, row_scan: u8) -> usize {
    let font = text.fonts[usize::from(attribute >> 3 & 1)] as usize;
    font + usize::from(code) * GLYPH_SIZE + usize::from(row_scan)
}

#[inline]
fn character(text: &Text, cell: Cell, row_scan: u8, on_cursor: bool, memory: &Memory) -> (u64, u8) {
    let [code, attribute, ..] = cell;
    let (foreground, mut background) = (attribute & 0x0F, attribute >> 4);
    if text.mode.contains(AttributeMode::BLINK) {
        background &= 7;
    }
    let (glyph, ninth) = if on_cursor && text.cursor.rows >> row_scan & 1 != 0 {
        (0xFF, true)
    } else if text.blinked_off && attribute & 0x80 != 0 {
        (0, false)
    } else if row_scan == text.underline_row && attribute & 0x77 == 0x01 {
        (0xFF, true)
    } else {
        let glyph = memory.cells()[glyph_address(text, cell, row_scan)][2];
        let joins =
            text.mode.contains(AttributeMode::LINE_GRAPHICS) && LINE_DRAWING.contains(&code);
        (glyph, joins && glyph & 1 != 0)
    };
    let lit = DOTS[usize::from(glyph)];
    let eight = (lit * u64::from(foreground)) | ((lit ^ ALL_DOTS) * u64::from(background));
    (eight, if ninth { foreground } else { background })
}
