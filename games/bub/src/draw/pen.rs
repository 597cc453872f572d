//! What every screen is drawn with.

use vhw::Pc;
use vhw_drivers::modex::{Cast, Sprite};
use vhw_drivers::text::Align;
use vhw_shell::{Ink, Lettering, Point, Size};

use super::art::Art;

/// Draws one frame, or the scenery.
pub struct Pen<'a> {
    pub pc: &'a mut Pc,
    pub cast: Cast<'a>,
    pub art: &'a Art,
    /// The frames shown before it.
    pub frame: u32,
}

impl Lettering for Pen<'_> {
    const PITCH: i32 = 11;

    fn text(&mut self, (size, ink): (Size, Ink), text: &str, (x, y): Point, align: Align) {
        self.cast.text(self.pc, self.art.font(size, ink), text, x, y, align);
    }

    fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str> {
        self.art.font(Size::Small, Ink::Plain).wrap(text, width)
    }
}

impl Pen<'_> {
    #[track_caller]
    pub fn put(&mut self, sprite: &Sprite, (x, y): Point) {
        self.cast.put(self.pc, sprite, x, y);
    }
}
