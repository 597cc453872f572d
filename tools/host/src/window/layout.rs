//! Where each pixel of a picture goes in a window.

type Size = (usize, usize);

/// The default window is as large as fits in this, up to three times the picture.
const ROOM: Size = (1400, 960);
/// What a window's frame and a task bar take from the screen.
const BORDERS: Size = (16, 80);
const DEFAULT_SCALE: usize = 3;

/// The shape of the picture in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Aspect {
    /// Every pixel an exact square
    #[default]
    Square,
    /// The shape of a monitor; rows may be uneven
    #[value(name = "4:3")]
    Monitor,
}

impl Aspect {
    /// The height of a picture at a scale. One wider than 2:1 is two screens side by side.
    fn height(self, (width, height): Size, scale: usize) -> usize {
        let screens = if width > 2 * height + height / 2 { 2 } else { 1 };
        match self {
            Aspect::Monitor if (width / screens * 3 / 4).abs_diff(height) > height / 50 => {
                width / screens * scale * 3 / 4
            }
            _ => height * scale,
        }
    }

    /// The largest whole scale at which a picture fits, or 0.
    fn fit(self, picture: Size, room: Size) -> usize {
        let widest = room.0 / picture.0.max(1);
        (1..=widest).rfind(|&scale| self.height(picture, scale) <= room.1).unwrap_or(0)
    }
}

/// How a window shows the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct ViewOptions {
    /// Open the window at this many times the picture's size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    pub scale: Option<u8>,
    /// The shape of the picture
    #[arg(long, value_enum, default_value_t)]
    pub aspect: Aspect,
    /// Fill the screen with a borderless window
    #[arg(long)]
    pub full: bool,
    /// Darken the foot of each row, like a monitor's scan lines
    #[arg(long)]
    pub scanlines: bool,
    /// Open the hardware inspector beside the window
    #[arg(long)]
    pub inspect: bool,
    /// Leave F5 to F9 and F12 to the program
    #[arg(long)]
    pub no_host_keys: bool,
}

impl ViewOptions {
    /// The largest scale at which a window fits on the screen, at least 1.
    pub(crate) fn largest_scale(self, picture: Size, screen: Size) -> usize {
        let room = (screen.0.saturating_sub(BORDERS.0), screen.1.saturating_sub(BORDERS.1));
        self.aspect.fit(picture, room).max(1)
    }

    pub(crate) fn window_size(self, picture: Size, screen: Size) -> Size {
        if self.full {
            return screen;
        }
        let usual = self.aspect.fit(picture, ROOM).min(self.largest_scale(picture, screen));
        let scale = self.scale.map_or(usual.clamp(1, DEFAULT_SCALE), usize::from);
        ((picture.0 * scale).max(1), self.aspect.height(picture, scale).max(1))
    }
}

#[derive(Default)]
pub struct Layout {
    pub window: Size,
    picture: Size,
    /// The size at which the picture is shown, and its top left corner.
    shown: Size,
    corner: Size,
    scanlines: bool,
}

impl Layout {
    /// Centres the picture at the largest whole scale. A window too small for it gets a shrunken one.
    pub fn new(picture: Size, window: Size, view: ViewOptions) -> Layout {
        let aspect = view.aspect;
        let natural = (picture.0.max(1), aspect.height(picture, 1).max(1));
        let shown = match aspect.fit(picture, window) {
            0 => (
                window.0.min(window.1 * natural.0 / natural.1),
                window.1.min(window.0 * natural.1 / natural.0),
            ),
            scale => (picture.0 * scale, aspect.height(picture, scale)),
        };
        Layout {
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
            0 => line
                .iter_mut()
                .enumerate()
                .for_each(|(x, out)| *out = row[x * row.len() / self.shown.0]),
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
    pub fn source_of(&self, (x, y): Size) -> Size {
        let along = |at: usize, corner: usize, shown: usize, size: usize| {
            (at.saturating_sub(corner) * size / shown.max(1)).min(size.saturating_sub(1))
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

    fn drawn(window: Size) -> Vec<u32> {
        let (layout, mut buffer) =
            (Layout::new((2, 2), window, ViewOptions::default()), vec![0; window.0 * window.1]);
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
    fn four_by_three_stretches_rows_only() {
        let view = ViewOptions { scale: Some(2), aspect: Aspect::Monitor, ..Default::default() };
        let sizes = [(320, 200), (320, 240), (640, 350), (648, 240)]
            .map(|size| view.window_size(size, (800, 600)));
        assert_eq!(sizes, [(640, 480), (640, 480), (1280, 960), (1296, 480)]);
    }

    #[test]
    fn the_usual_window_fits_a_small_screen() {
        let size = |screen| ViewOptions::default().window_size((640, 480), screen);
        assert_eq!([size((1920, 1080)), size((1366, 768))], [(1280, 960), (640, 480)]);
    }

    #[test]
    fn the_mouse_finds_the_pixel_under_it() {
        let layout = Layout::new(
            (320, 200),
            (700, 480),
            ViewOptions { aspect: Aspect::Monitor, ..Default::default() },
        );
        assert_eq!(
            [(0, 0), (32, 3), (699, 479)].map(|at| layout.source_of(at)),
            [(0, 0), (1, 1), (319, 199)]
        );
    }
}
