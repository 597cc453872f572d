//! How a window shows the picture, and how large it is.

use super::event::Size;
use serde::{Deserialize, Serialize};

/// Unless the player has chosen a width, a window is as large as fits in this, up to three times
/// the picture.
const ROOM: Size = (1400, 960);
const DEFAULT_SCALE: usize = 3;
/// What a window's frame and a task bar take from the screen.
const BORDERS: Size = (16, 80);

/// The shape of the picture in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
pub enum Aspect {
    /// Every pixel an exact square
    #[default]
    #[serde(rename = "square")]
    Square,
    /// The shape of a monitor; rows may be uneven
    #[value(name = "4:3")]
    #[serde(rename = "4:3")]
    Monitor,
}

/// A picture much wider than 2:1 is two screens side by side.
fn screens((width, height): Size) -> usize {
    if width > 2 * height + height / 2 { 2 } else { 1 }
}

impl Aspect {
    /// The height of a picture at a scale.
    pub(super) fn height(self, picture: Size, scale: usize) -> usize {
        let (width, height) = (picture.0 / screens(picture), picture.1);
        match self {
            Aspect::Monitor if (width * 3 / 4).abs_diff(height) > height / 50 => {
                width * scale * 3 / 4
            }
            _ => height * scale,
        }
    }

    /// The largest whole scale at which a picture fits, or 0.
    pub(super) fn fit(self, picture: Size, room: Size) -> usize {
        let widest = room.0 / picture.0.max(1);
        (1..=widest).rfind(|&scale| self.height(picture, scale) <= room.1).unwrap_or(0)
    }
}

/// The `[picture]` table of the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// The window is given the whole scale that comes nearest to this.
    pub width: Option<u16>,
    pub full_screen: bool,
    /// Whether the picture fills the window even if its pixels are then uneven.
    pub largest_fit: bool,
    pub aspect: Aspect,
    pub scanlines: bool,
    /// An exact scale, for this time only.
    #[serde(skip)]
    pub scale: Option<u8>,
}

impl View {
    /// The largest scale at which a window fits on the screen, at least 1.
    pub(super) fn largest_scale(self, picture: Size, screen: Size) -> usize {
        let room = (screen.0.saturating_sub(BORDERS.0), screen.1.saturating_sub(BORDERS.1));
        self.aspect.fit(picture, room).max(1)
    }

    pub(super) fn window_size(self, picture: Size, screen: Size) -> Size {
        let wanted = match self.width {
            _ if screens(picture) > 1 => usize::MAX,
            Some(width) => (usize::from(width) + picture.0 / 2) / picture.0.max(1),
            None => self.aspect.fit(picture, ROOM).min(DEFAULT_SCALE),
        };
        let scale =
            self.scale.map_or(wanted.clamp(1, self.largest_scale(picture, screen)), usize::from);
        ((picture.0 * scale).max(1), self.aspect.height(picture, scale).max(1))
    }
}

/// The flags that override the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct ViewOptions {
    /// Open the window at this many times the picture's size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    pub scale: Option<u8>,
    /// The shape of the picture
    #[arg(long, value_enum)]
    pub aspect: Option<Aspect>,
    /// Fill the screen
    #[arg(long)]
    pub full: bool,
    /// Do not fill the screen, whatever the settings say
    #[arg(long, conflicts_with = "full")]
    pub no_full: bool,
    /// Darken the foot of each row, like a monitor's scan lines
    #[arg(long)]
    pub scanlines: bool,
    /// Do not, whatever the settings say
    #[arg(long, conflicts_with = "scanlines")]
    pub no_scanlines: bool,
    /// Open the hardware inspector beside the window
    #[arg(long)]
    pub inspect: bool,
    /// Leave F5 to F12 and Alt+Enter to the program
    #[arg(long)]
    pub no_host_keys: bool,
}

impl ViewOptions {
    pub fn over(self, view: View) -> View {
        View {
            scale: self.scale,
            full_screen: self.full || view.full_screen && !self.no_full && self.scale.is_none(),
            aspect: self.aspect.unwrap_or(view.aspect),
            scanlines: self.scanlines || view.scanlines && !self.no_scanlines,
            ..view
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_by_three_stretches_rows_only() {
        let view = View { scale: Some(2), aspect: Aspect::Monitor, ..Default::default() };
        let sizes = [(320, 200), (320, 240), (640, 350), (648, 240)]
            .map(|size| view.window_size(size, (800, 600)));
        assert_eq!(sizes, [(640, 480), (640, 480), (1280, 960), (1296, 480)]);
    }

    #[test]
    fn the_usual_window_fits_a_small_screen() {
        let size = |screen| View::default().window_size((640, 480), screen);
        assert_eq!([size((1920, 1080)), size((1366, 768))], [(1280, 960), (640, 480)]);
    }

    #[test]
    fn two_screens_side_by_side_are_as_large_as_fits() {
        let size = |screen| View::default().window_size((648, 240), screen);
        assert_eq!([size((2560, 1440)), size((1366, 768))], [(1944, 720), (1296, 480)]);
    }

    #[test]
    fn a_chosen_width_suits_every_game() {
        let view = View { width: Some(1280), ..View::default() };
        let sizes = [(320, 200), (640, 350)].map(|size| view.window_size(size, (1920, 1080)));
        assert_eq!(sizes, [(1280, 800), (1280, 700)]);
    }
}
