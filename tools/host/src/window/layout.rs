//! Where each pixel of a picture goes in a window.

use super::event::Size;
use super::view::View;

#[derive(Default)]
pub struct Layout {
    pub window: Size,
    pub picture: Size,
    /// The size at which the picture is shown, and its top left corner.
    shown: Size,
    corner: Size,
    /// If the scale is not whole, the column of the picture for each that is shown.
    columns: Vec<u16>,
    scanlines: bool,
}

impl Layout {
    /// Centres the picture at the largest whole scale. It is fitted exactly instead if the view
    /// asks for that, or the window is too small for it.
    pub fn new(picture: Size, window: Size, view: View) -> Layout {
        let aspect = view.aspect;
        let natural = (picture.0.max(1), aspect.height(picture, 1).max(1));
        let shown = match if view.largest_fit { 0 } else { aspect.fit(picture, window) } {
            0 => (
                window.0.min(window.1 * natural.0 / natural.1),
                window.1.min(window.0 * natural.1 / natural.0),
            ),
            scale => (picture.0 * scale, aspect.height(picture, scale)),
        };
        let uneven = if shown.0.is_multiple_of(natural.0) { 0 } else { shown.0 };
        Layout {
            columns: (0..uneven).map(|x| (x * picture.0 / shown.0) as u16).collect(),
            window,
            picture,
            shown,
            corner: ((window.0 - shown.0) / 2, (window.1 - shown.1) / 2),
            scanlines: view.scanlines,
        }
    }

    /// How many times its own width the picture is shown at.
    pub fn scale(&self) -> usize {
        self.shown.0 / self.picture.0.max(1)
    }

    /// Whether the picture is whole, and takes up most of the window.
    pub fn is_snug(&self) -> bool {
        self.scale() > 0 && 3 * self.shown.0 * self.shown.1 >= 2 * self.window.0 * self.window.1
    }

    pub fn draw_row(&self, y: usize, row: &[u32], buffer: &mut [u32]) {
        let [top, bottom] =
            [y, y + 1].map(|y| self.corner.1 + (y * self.shown.1).div_ceil(self.picture.1));
        if top == bottom || self.shown.0 == 0 {
            return;
        }
        let start = top * self.window.0 + self.corner.0;
        let line = &mut buffer[start..][..self.shown.0];
        match self.shown.0 / row.len() {
            _ if !self.columns.is_empty() => {
                line.iter_mut().zip(&self.columns).for_each(|(out, &x)| *out = row[usize::from(x)])
            }
            1 => line.copy_from_slice(row),
            2 => repeat_each::<2>(row, line),
            3 => repeat_each::<3>(row, line),
            4 => repeat_each::<4>(row, line),
            scale => {
                line.chunks_exact_mut(scale).zip(row).for_each(|(block, &pixel)| block.fill(pixel))
            }
        }
        for below in 1..bottom - top {
            buffer.copy_within(start..start + self.shown.0, start + below * self.window.0);
        }
        let dark_lines = if self.scanlines { (bottom - top + 1) / 3 } else { 0 };
        for below in bottom - top - dark_lines..bottom - top {
            let line = &mut buffer[start + below * self.window.0..][..self.shown.0];
            line.iter_mut()
                .for_each(|pixel| *pixel = (*pixel >> 1 & 0x7F7F7F) + (*pixel >> 3 & 0x1F1F1F));
        }
    }

    /// The pixel of the picture that is at a place in the window, or nearest to it.
    pub fn source_of(&self, (x, y): (i32, i32)) -> Size {
        let along = |at: i32, corner: usize, shown: usize, size: usize| {
            ((at.max(0) as usize).saturating_sub(corner) * size / shown.max(1))
                .min(size.saturating_sub(1))
        };
        (
            along(x, self.corner.0, self.shown.0, self.picture.0),
            along(y, self.corner.1, self.shown.1, self.picture.1),
        )
    }
}

fn repeat_each<const N: usize>(row: &[u32], line: &mut [u32]) {
    line.as_chunks_mut::<N>().0.iter_mut().zip(row).for_each(|(block, &pixel)| *block = [pixel; N]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::view::Aspect;

    fn drawn(window: Size) -> Vec<u32> {
        let (layout, mut buffer) =
            (Layout::new((2, 2), window, View::default()), vec![0; window.0 * window.1]);
        layout.draw_row(0, &[1, 2], &mut buffer);
        layout.draw_row(1, &[3, 4], &mut buffer);
        buffer
    }

    #[test]
    fn pixels_are_whole_blocks_centred_on_black() {
        let rows = [
            [0, 1, 1, 2, 2, 0, 0],
            [0, 1, 1, 2, 2, 0, 0],
            [0, 3, 3, 4, 4, 0, 0],
            [0, 3, 3, 4, 4, 0, 0],
            [0; 7],
        ];
        assert_eq!(drawn((7, 5)), rows.as_flattened());
    }

    #[test]
    fn a_window_smaller_than_the_picture_shows_it_shrunk() {
        assert_eq!(drawn((3, 1)), [0, 1, 0]);
    }

    #[test]
    fn the_largest_fit_fills_the_window_with_uneven_pixels() {
        let layout = Layout::new((2, 1), (5, 2), View { largest_fit: true, ..View::default() });
        let mut buffer = [0; 10];
        layout.draw_row(0, &[1, 2], &mut buffer);
        assert_eq!(buffer, [1, 1, 2, 2, 0, 1, 1, 2, 2, 0]);
        let layout = Layout::new((2, 2), (3, 3), View { largest_fit: true, ..View::default() });
        layout.draw_row(0, &[1, 2], &mut buffer);
        assert_eq!(buffer[..6], [1, 1, 2, 1, 1, 2]);
    }

    #[test]
    fn the_mouse_finds_the_pixel_under_it() {
        let layout = Layout::new(
            (320, 200),
            (700, 480),
            View { aspect: Aspect::Monitor, ..Default::default() },
        );
        assert_eq!(
            [(0, 0), (32, 3), (699, 479)].map(|at| layout.source_of(at)),
            [(0, 0), (1, 1), (319, 199)]
        );
    }
}
