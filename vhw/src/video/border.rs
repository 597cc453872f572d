//! The border: what the beam shows between the picture and blanking, in the overscan colour.
//!
//! It is drawn only under [`Spec::full_raster`](crate::Spec). A frame then begins with the top
//! border, which the beam sweeps after retrace and before line 0, and ends with the bottom one.

use std::ops::Range;

use super::Units;
use super::colours::{BLACK, light};
use super::layout::Layout;
use super::sequencer::ClockingMode;
use crate::origin::PixelOrigin;
use crate::raster::Raster;

/// The border's size: pixels to each side, and scan lines above and below.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    pub left: usize,
    right: usize,
    pub top: usize,
    pub bottom: usize,
}

impl Margins {
    pub fn of(units: &Units) -> Margins {
        let (crtc, ega, layout) = (&units.crtc, units.is_ega(), Layout::of(units, 0));
        // The counts between the picture and the first dark one, and after the last dark one.
        let sides = |shown: u32, blanked: Range<u32>, retrace: Range<u32>, total: u32| {
            let blanked_to = if blanked.start < total { blanked.end } else { 0 };
            let after = blanked.start.min(retrace.start).min(total).saturating_sub(shown);
            (after, total.saturating_sub(blanked_to.max(retrace.end).max(shown)))
        };
        let retrace = crtc.horizontal_retrace_start();
        let (right, left) = sides(
            crtc.display_characters(ega),
            crtc.blanked_characters(ega),
            retrace..retrace + 1,
            crtc.total_characters(ega),
        );
        let (bottom, top) = sides(
            crtc.display_lines(),
            crtc.blanked_lines(ega),
            crtc.retrace_lines(),
            crtc.total_lines(),
        );
        let (left, right) = (layout.pixels_in(left), layout.pixels_in(right));
        Margins { left, right, top: top as usize, bottom: bottom as usize }
    }
}

#[derive(Default)]
pub(super) struct Border {
    /// The overscan colour as each scan line last began.
    colours: Vec<u32>,
    /// The last frame, with its border.
    pub raster: Raster,
    pub origins: Vec<PixelOrigin>,
}

impl Border {
    /// Follows the beam over some of `total` lines, during which no register changed.
    pub fn sweep(&mut self, lines: Range<u32>, total: u32, units: &Units) {
        let off = units.sequencer.clocking().contains(ClockingMode::SCREEN_OFF);
        let colour = if off { BLACK } else { light(units, units.attribute.overscan()) };
        self.colours.resize(total as usize, BLACK);
        self.colours[lines.start as usize..lines.end as usize].fill(colour);
    }

    /// Puts the border round a finished picture.
    pub fn surround(&mut self, picture: &Raster, origins: &[PixelOrigin], margins: Margins) {
        let Margins { left, right, top, bottom } = margins;
        let (width, height) = (left + picture.width + right, top + picture.height + bottom);
        let total = self.colours.len().max(1);
        let colour = |row: usize| {
            self.colours.get((row + total - top % total) % total).copied().unwrap_or(BLACK)
        };
        let size = (width, height, picture.width, margins);
        let pixels = framed(&picture.pixels, size, colour);
        let before = &self.raster;
        let changed = if (before.width, before.height) == (width, height) {
            pixels.chunks(width).zip(before.pixels.chunks(width)).map(|(a, b)| a != b).collect()
        } else {
            vec![true; height]
        };
        let index = |row| picture.palette.iter().position(|&entry| entry == colour(row));
        let indices = framed(&picture.indices, size, |row| index(row).unwrap_or(0) as u8);
        self.origins = framed(origins, size, |_| PixelOrigin::default());
        let palette = picture.palette.clone();
        self.raster = Raster { width, height, pixels, changed, indices, palette };
    }
}

/// Something that the picture has for each pixel, if it has it at all, with `border` of each row round it.
fn framed<T: Copy>(
    inner: &[T],
    (width, height, inner_width, margins): (usize, usize, usize, Margins),
    border: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut outer = Vec::new();
    if !inner.is_empty() {
        (0..height).for_each(|row| outer.resize((row + 1) * width, border(row)));
        let rows = outer.chunks_mut(width).skip(margins.top);
        for (row, line) in rows.zip(inner.chunks(inner_width)) {
            row[margins.left..][..inner_width].copy_from_slice(line);
        }
    }
    outer
}
