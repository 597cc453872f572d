//! The strokes that every screen is made of.

use vhw::Pc;
use vhw::text::to_cp437;
use vhw_drivers::bitmap::Rgba;
use vhw_drivers::menu::Menu;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, Font};
use vhw_drivers::vesa::{Cast, Sprite};
use vhw_shell::{Ink, Lettering, Point, Size};

use super::Art;
use crate::rules::Jewel;

const TWINKLE_TICKS: u32 = 3;

/// Draws one frame.
pub struct Pen<'a> {
    pub pc: &'a mut Pc,
    pub cast: Cast<'a>,
    pub art: &'a Art,
    /// The frames shown before it.
    pub frame: u32,
    /// How far all that it draws is moved, which takes a well from where its skin has it.
    pub shift: Point,
}

impl Lettering for Pen<'_> {
    const PITCH: i32 = 17;

    fn text(&mut self, (size, ink): (Size, Ink), text: &str, (x, y): Point, align: Align) {
        let (x, y) = (x + self.shift.0, y + self.shift.1);
        self.cast.text(self.pc, self.art.font(size, ink), text, x, y, align);
    }

    fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str> {
        self.art.font(Size::Small, Ink::Plain).wrap(text, width)
    }
}

impl Pen<'_> {
    #[track_caller]
    pub fn put(&mut self, sprite: &Sprite, (x, y): Point) {
        self.cast.put(self.pc, sprite, x + self.shift.0, y + self.shift.1);
    }

    #[track_caller]
    pub fn fill(&mut self, area: Rect, color: Rgba) {
        self.cast.fill(self.pc, area.moved(self.shift.0, self.shift.1), color);
    }

    /// Keeps later drawing within the field.
    pub fn clip_to_field(&mut self) {
        self.cast.clip(self.art.kit.field().moved(self.shift.0, self.shift.1));
    }

    #[track_caller]
    pub fn gem(&mut self, jewel: Jewel, at: Point) {
        self.put(&self.art.kit.gems[usize::from(jewel)].still, at);
    }

    /// A line in the skin's font.
    #[track_caller]
    pub fn skin_text(&mut self, text: &str, (x, y): Point, align: Align) {
        let (x, y) = (x + self.shift.0, y + self.shift.1);
        self.cast.text(self.pc, &self.art.kit.font, text, x, y, align);
    }

    /// A centred line in the skin's font.
    #[track_caller]
    pub fn shout(&mut self, text: &str, at: Point) {
        self.skin_text(text, at, Align::Centre);
    }

    /// Anybody's text, in the BIOS's font, wrapped and cut to fit an area.
    #[track_caller]
    pub fn prose(&mut self, text: &str, area: Rect) {
        let metrics = Font::from_glyphs(16, 0, |_| ((), 8));
        for (y, line) in
            (area.y..=area.bottom() - 16).step_by(17).zip(metrics.wrap(text, area.width))
        {
            for (x, character) in (area.x..).step_by(8).zip(line.chars()) {
                let code = to_cp437(character).unwrap_or(b'?');
                self.put(&self.art.rom_font[usize::from(code)], (x, y));
            }
        }
    }

    /// A line just inside the edge of an area.
    #[track_caller]
    pub fn outline(&mut self, area: Rect, thickness: i32, color: Rgba) {
        let Rect { x, y, width, height } = area;
        self.fill(Rect::new(x, y, width, thickness), color);
        self.fill(Rect::new(x, area.bottom() - thickness, width, thickness), color);
        self.fill(Rect::new(x, y, thickness, height), color);
        self.fill(Rect::new(area.right() - thickness, y, thickness, height), color);
    }

    /// Smoked glass in a gold frame.
    #[track_caller]
    pub fn panel(&mut self, area: Rect) {
        self.fill(area, [12, 10, 40, 222]);
        self.moulding(area);
    }

    /// A gold frame, five pixels wide, just inside the edge of an area.
    #[track_caller]
    pub fn moulding(&mut self, area: Rect) {
        const MOULDING: [Rgba; 5] = [
            [10, 6, 20, 255],
            [255, 236, 150, 255],
            [226, 160, 40, 255],
            [130, 76, 16, 255],
            [10, 6, 20, 255],
        ];
        for (inset, color) in (0..).zip(MOULDING) {
            let (width, height) = (area.width - 2 * inset, area.height - 2 * inset);
            self.outline(Rect::new(area.x + inset, area.y + inset, width, height), 1, color);
        }
        for x in [area.x - 5, area.right() - 10] {
            self.put(&self.art.stud, (x, area.y - 5));
            self.put(&self.art.stud, (x, area.bottom() - 10));
        }
    }

    /// A band of light behind a line of a list.
    #[track_caller]
    pub fn highlight(&mut self, area: Rect) {
        self.fill(area, [90, 70, 220, 110]);
        self.outline(area, 1, [170, 150, 255, 130]);
    }

    /// A menu down the middle of a panel, with a jewel on each side of the present item.
    #[track_caller]
    pub fn menu<T: Copy>(&mut self, menu: &Menu<T>, panel: Rect, top: i32, pitch: i32) {
        for (row, (y, label, current)) in (0..).zip(menu.rows(top, pitch)) {
            self.choice(panel, y, label, current.then_some(row % 6));
        }
    }

    /// A line of a menu. The present one has a jewel.
    #[track_caller]
    pub fn choice(&mut self, panel: Rect, y: i32, label: &str, jewel: Option<Jewel>) {
        if let Some(jewel) = jewel {
            self.highlight(Rect::new(panel.x + 30, y - 3, panel.width - 60, 27));
            let bob = [0, 1, 2, 3, 3, 2, 1, 0][(self.frame / 5 % 8) as usize];
            self.gem(jewel, (panel.x + 12 + bob, y - 6));
            self.gem(jewel, (panel.right() - 44 - bob, y - 6));
        }
        let ink = if jewel.is_some() { Ink::Gold } else { Ink::Plain };
        self.heading(ink, label, (panel.x + panel.width / 2, y));
    }

    /// A star that has been swelling and then fading for `age` frames, of which it lasts 33.
    #[track_caller]
    pub fn twinkle(&mut self, (x, y): Point, age: u32) {
        let (sizes, step) = (&self.art.twinkles, (age / TWINKLE_TICKS) as usize);
        if let Some(left) = (2 * (sizes.len() - 1)).checked_sub(step) {
            let star = &sizes[step.min(left)];
            self.put(star, (x - star.width() / 2, y - star.height() / 2));
        }
    }
}
