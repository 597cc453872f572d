//! The strokes that every screen is made of.

use vhw::Pc;
use vhw_drivers::bitmap::Rgba;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_drivers::vesa::{Cast, Sprite};
use vhw_shell::{Ink, Lettering, Point, Size};

use super::{Art, Icon, MIDDLE};
use crate::rules::{Kind, Way};

/// The side of a piece of a panel's frame. A panel's sides are multiples of it.
const PIECE: i32 = 20;

/// Draws one frame.
pub struct Pen<'a> {
    pub pc: &'a mut Pc,
    pub cast: Cast<'a>,
    pub art: &'a Art,
    /// The frames shown before it.
    pub frame: u32,
}

impl Lettering for Pen<'_> {
    const PITCH: i32 = 17;

    fn text(&mut self, (size, ink): (Size, Ink), text: &str, (x, y): Point, align: Align) {
        self.cast.text(self.pc, self.art.font(size, ink), text, x, y, align);
    }

    fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str> {
        self.art.font(Size::Small, Ink::Plain).wrap(text, width)
    }
}

impl Pen<'_> {
    /// Puts a sprite by its middle.
    #[track_caller]
    pub fn put(&mut self, sprite: &Sprite, (x, y): Point) {
        self.cast.put(self.pc, sprite, x - sprite.width() / 2, y - sprite.height() / 2);
    }

    #[track_caller]
    pub fn put_faded(&mut self, sprite: &Sprite, at: Point, opacity: i32) {
        self.cast.opacity(opacity.clamp(0, 255) as u8);
        self.put(sprite, at);
        self.cast.opacity(255);
    }

    #[track_caller]
    pub fn icon(&mut self, icon: Icon, at: Point) {
        self.put(self.art.icon(icon), at);
    }

    #[track_caller]
    pub fn fill(&mut self, area: Rect, color: Rgba) {
        self.cast.fill(self.pc, area, color);
    }

    /// A small line in the middle of the screen.
    #[track_caller]
    pub fn note(&mut self, ink: Ink, text: &str, y: i32) {
        self.caption(ink, text, (MIDDLE, y));
    }

    /// A line in the middle of the screen.
    #[track_caller]
    pub fn line(&mut self, size: Size, ink: Ink, text: &str, y: i32) {
        self.text((size, ink), text, (MIDDLE, y), Align::Centre);
    }

    /// A shaded board in a bamboo frame.
    #[track_caller]
    pub fn board(&mut self, area: Rect) {
        let inside = Rect::new(area.x + 8, area.y + 8, area.width - 16, area.height - 16);
        self.fill(inside, [6, 24, 20, 224]);
        let third = |at: i32, side: i32| usize::from(at > 0) + usize::from(at + PIECE >= side);
        for y in (0..area.height).step_by(PIECE as usize) {
            for x in (0..area.width).step_by(PIECE as usize) {
                let piece = 3 * third(y, area.height) + third(x, area.width);
                if piece != 4 {
                    self.cast.put(self.pc, &self.art.frame[piece], area.x + x, area.y + y);
                }
            }
        }
    }

    /// A board that takes the whole screen, with a heading and a line of advice.
    #[track_caller]
    pub fn page(&mut self, heading: &str, advice: &str) {
        self.board(Rect::new(0, 0, 640, 480));
        self.line(Size::Large, Ink::Gold, heading, 24);
        self.note(Ink::Accent, advice, 446);
    }

    /// A band of light behind a line of a list.
    #[track_caller]
    pub fn highlight(&mut self, area: Rect) {
        self.fill(area, [70, 170, 60, 110]);
        self.fill(Rect { height: 1, ..area }, [190, 255, 140, 120]);
        self.fill(Rect { y: area.bottom() - 1, height: 1, ..area }, [0, 30, 0, 160]);
    }

    /// A line of a menu. The present one is lit, with a frog at each end.
    #[track_caller]
    pub fn choice(&mut self, board: Rect, y: i32, label: &str, is_current: bool) {
        if is_current {
            self.highlight(Rect::new(board.x + 16, y - 4, board.width - 32, 27));
            let pose = usize::from(self.frame % 50 < 14);
            for (facing, x) in [(Way::Right, board.x + 30), (Way::Left, board.right() - 30)] {
                self.put(self.art.item(Kind::Frog { facing, hopped: false }, pose), (x, y + 9));
            }
        }
        let ink = if is_current { Ink::Gold } else { Ink::Plain };
        self.heading(ink, label, (board.x + board.width / 2, y));
    }

    /// A number that rises from 0 to `top` and falls again in `period` frames.
    pub fn wave(&self, period: u32, top: i32) -> i32 {
        let (half, phase) = (period as i32 / 2, (self.frame % period) as i32);
        top * (half - (phase - half).abs()) / half
    }
}
