//! Masked sprites, sorted by plane so that drawing one changes the map mask only a few times.

use vhw::Pc;

use super::region::{Region, columns, columns_of, spans};
use super::registers::Registers;
use super::{VIDEO_MEMORY, address};
use crate::picture::{Picture, Rect};

/// Neighbouring addresses in one row that are written with one map mask.
#[derive(Clone, Copy, Debug)]
struct Strip {
    planes: u8,
    y: i32,
    column: i32,
    length: i32,
    /// Where its pixels start: in the sprite's own, or in video memory if it is parked.
    source: u32,
}

/// A picture made ready for Mode X. Colour 0 is clear.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// A hash of the picture: two sprites with one identity look the same.
    pub(super) identity: u64,
    /// What is not clear, from the picture's top left corner.
    pub(super) extent: Rect,
    trimmed: Picture,
    pixels: Vec<u8>,
    /// For each of the four positions that its left edge can have within an address.
    strips: [Vec<Strip>; 4],
    parked: bool,
}

/// Every fourth column of `picture`, starting at `first`, which may be negative.
fn plane_of(picture: &Picture, first: i32) -> Picture {
    Picture::from_fn((picture.width() - first + 3) / 4, picture.height(), |x, y| {
        picture.get(first + 4 * x, y)
    })
}

impl Sprite {
    /// A sprite that is drawn from system memory, a pixel to a write.
    pub fn new(picture: &Picture) -> Sprite {
        let extent = picture.extent();
        let (trimmed, mut pixels) = (picture.part(extent), Vec::new());
        let mut strips: [Vec<Strip>; 4] = Default::default();
        for phase in 0..4 {
            for (x, y, run) in plane_of(&trimmed, phase).runs() {
                let (length, source) = (run.len() as i32, pixels.len() as u32);
                for (shift, strips) in (phase..).zip(&mut strips) {
                    strips.push(Strip {
                        planes: 1 << (shift & 3),
                        y,
                        column: x + shift / 4,
                        length,
                        source,
                    });
                }
                pixels.extend(run);
            }
        }
        let mix = |hash: u64, &pixel: &u8| (hash ^ u64::from(pixel)).wrapping_mul(0x100_0000_01B3);
        let identity = trimmed.pixels().iter().fold(!(extent.width as u64), mix);
        Sprite { identity, extent, trimmed, pixels, strips, parked: false }
    }

    /// Copies it, in its four alignments, to video memory from `*free` on, if there is room.
    #[track_caller]
    pub(super) fn park(&mut self, pc: &mut Pc, registers: &mut Registers, free: &mut u32) -> bool {
        let (mut strips, mut quads) = (<[Vec<Strip>; 4]>::default(), Vec::<[u8; 4]>::new());
        for (shift, strips) in (0..).zip(&mut strips) {
            let quad = |column: i32, y| {
                [0, 1, 2, 3].map(|plane| self.trimmed.get(column * 4 + plane - shift, y))
            };
            let mask = |quad: [u8; 4]| {
                quad.iter().rev().fold(0, |mask, &pixel| mask << 1 | u8::from(pixel != 0))
            };
            let masks = Picture::from_fn(
                (self.extent.width + shift + 3) / 4,
                self.extent.height,
                |x, y| mask(quad(x, y)),
            );
            for (mut column, y, run) in masks.runs() {
                for same in run.chunk_by(|a, b| a == b) {
                    let (length, source) = (same.len() as i32, *free + quads.len() as u32);
                    strips.push(Strip { planes: same[0], y, column, length, source });
                    quads.extend((column..column + length).map(|column| quad(column, y)));
                    column += length;
                }
            }
            strips.sort_by_key(|strip| strip.planes);
        }
        if *free as usize + quads.len() > 0x1_0000 {
            return false;
        }
        for plane in 0..4 {
            registers.select(pc, 1 << plane, false);
            pc.write(
                VIDEO_MEMORY + *free,
                &quads.iter().map(|quad| quad[plane]).collect::<Vec<u8>>(),
            );
        }
        *free += quads.len() as u32;
        (self.strips, self.parked) = (strips, true);
        true
    }

    /// Draws the part that is in both `region` and `visible`, with its extent at `place`.
    #[track_caller]
    pub(super) fn draw(
        &self,
        pc: &mut Pc,
        registers: &mut Registers,
        (page, region): (u32, &Region),
        place: Rect,
        visible: Rect,
    ) {
        let allowed = columns_of(visible);
        for strip in &self.strips[(place.x & 3) as usize] {
            let (start, y) = ((place.x >> 2) + strip.column, place.y + strip.y);
            if y < visible.y || y >= visible.bottom() {
                continue;
            }
            for (column, count) in
                spans(columns(start..start + strip.length) & allowed & region.row(y))
            {
                let (from, to) = (strip.source + (column - start) as u32, address(page, column, y));
                registers.select(pc, strip.planes, self.parked);
                if self.parked {
                    pc.copy(VIDEO_MEMORY + from, to, count);
                } else {
                    pc.write(to, &self.pixels[from as usize..][..count as usize]);
                }
            }
        }
    }
}
