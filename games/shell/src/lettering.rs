//! Text, in whatever fonts a game has.

use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

/// Across and down, in pixels.
pub type Point = (i32, i32);

/// A colour of text, by its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// White or silver.
    Plain,
    /// For headings, and what is chosen.
    Gold,
    /// The game's own colour, for labels and advice.
    Accent,
    /// For bad news.
    Red,
    /// For what matters least.
    Dim,
}

impl Ink {
    /// Its font among a game's, which are in the order above. One that is lacking is plain.
    pub fn of<F>(self, fonts: &[F]) -> &F {
        fonts.get(self as usize).unwrap_or(&fonts[0])
    }
}

/// A size of text. In a game with two fonts, huge is large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// For sentences.
    Small,
    /// For headings and menus.
    Large,
    /// For a word or two.
    Huge,
}

/// The strokes with which a game's pen writes. A line's point is at its top.
pub trait Lettering {
    /// The distance between lines of small text.
    const PITCH: i32;

    /// A line of text.
    #[track_caller]
    fn text(&mut self, style: (Size, Ink), text: &str, at: Point, align: Align);

    /// Small text, broken into lines no wider than `width`.
    fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str>;

    /// A small line.
    #[track_caller]
    fn small(&mut self, ink: Ink, text: &str, at: Point, align: Align) {
        self.text((Size::Small, ink), text, at, align);
    }

    /// A small line, centred.
    #[track_caller]
    fn caption(&mut self, ink: Ink, text: &str, at: Point) {
        self.small(ink, text, at, Align::Centre);
    }

    /// A large line, centred.
    #[track_caller]
    fn heading(&mut self, ink: Ink, text: &str, at: Point) {
        self.text((Size::Large, ink), text, at, Align::Centre);
    }

    /// Small text, wrapped and centred in an area. What does not fit is left out.
    #[track_caller]
    fn paragraph(&mut self, ink: Ink, text: &str, area: Rect) {
        for (row, line) in (0..area.height / Self::PITCH).zip(self.wrap(text, area.width)) {
            self.caption(ink, line, (area.x + area.width / 2, area.y + row * Self::PITCH));
        }
    }

    /// Labels and their values in two columns, `gap` apart, which meet at `at`.
    #[track_caller]
    fn list(&mut self, inks: [Ink; 2], rows: &[(&str, impl AsRef<str>)], at: Point, gap: i32) {
        for (y, (label, value)) in (at.1..).step_by(Self::PITCH as usize).zip(rows) {
            self.small(inks[0], label, (at.0 - gap / 2, y), Align::Right);
            self.small(inks[1], value.as_ref(), (at.0 + gap / 2, y), Align::Left);
        }
    }

    /// A row of a table, in columns that each have an x and an alignment.
    #[track_caller]
    fn row(&mut self, ink: Ink, cells: &[impl AsRef<str>], columns: &[(i32, Align)], y: i32) {
        for (cell, &(x, align)) in cells.iter().zip(columns) {
            self.small(ink, cell.as_ref(), (x, y), align);
        }
    }
}

/// Seconds as `2:05` or `1:02:05`.
pub fn clock(seconds: impl Into<u64>) -> String {
    let seconds = seconds.into();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
