//! The screen as an editor paints it, in the program's own memory.

use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};

/// Whether a point is in an area.
pub fn holds(area: Rect, x: i32, y: i32) -> bool {
    (area.x..area.right()).contains(&x) && (area.y..area.bottom()).contains(&y)
}

/// 320x240 pixels.
#[derive(Clone)]
pub struct Canvas {
    pub(crate) pixels: Vec<u8>,
    /// Nothing is drawn outside this.
    pub clip: Rect,
}

impl Canvas {
    pub(crate) fn new() -> Canvas {
        Canvas { pixels: vec![0; (SCREEN.width * SCREEN.height) as usize], clip: SCREEN }
    }

    /// Each visible row of an area, with the x and y of its first pixel.
    fn rows(&mut self, area: Rect) -> impl Iterator<Item = (i32, i32, &mut [u8])> {
        let area = area.within(self.clip).within(SCREEN);
        let rows = (0..).zip(self.pixels.chunks_mut(SCREEN.width as usize)).skip(area.y as usize);
        rows.take(if area.width > 0 { area.height as usize } else { 0 })
            .map(move |(y, row)| (area.x, y, &mut row[area.x as usize..area.right() as usize]))
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, color: u8) {
        self.rows(area).for_each(|(_, _, row)| row.fill(color));
    }

    /// Replaces each pixel of an area by a function of its place and its colour.
    pub fn shade(&mut self, area: Rect, color: impl Fn(i32, i32, u8) -> u8) {
        for (left, y, row) in self.rows(area) {
            (left..).zip(row).for_each(|(x, pixel)| *pixel = color(x, y, *pixel));
        }
    }

    /// The edge of a rectangle: its top and left in one colour, and the rest in another.
    pub fn bevel(&mut self, area: Rect, light: u8, dark: u8) {
        self.fill(Rect { height: 1, ..area }, light);
        self.fill(Rect { width: 1, ..area }, light);
        self.fill(Rect { y: area.bottom() - 1, height: 1, ..area }, dark);
        self.fill(Rect { x: area.right() - 1, width: 1, ..area }, dark);
    }

    /// The edge of a rectangle, in dashes of two colours that show on anything.
    pub fn dashes(&mut self, area: Rect, colors: [u8; 2]) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let rows = [area.y, bottom].map(|y| Rect { y, height: 1, ..area });
        for edge in rows.into_iter().chain([area.x, right].map(|x| Rect { x, width: 1, ..area })) {
            self.shade(edge, |x, y, _| colors[(x + y) as usize / 3 % 2]);
        }
    }

    /// Draws a picture, colour 0 and all, from the top left corner of the screen.
    pub fn backdrop(&mut self, picture: &Picture) {
        let width = picture.width();
        for (left, y, row) in self.rows(Rect::new(0, 0, width, picture.height())) {
            row.copy_from_slice(&picture.pixels()[(y * width + left) as usize..][..row.len()]);
        }
    }

    /// Draws a picture in which colour 0 is clear.
    pub fn put(&mut self, picture: &Picture, x: i32, y: i32) {
        self.stretch(picture, Rect::new(x, y, picture.width(), picture.height()));
    }

    /// [`Canvas::put`], scaled to fill an area.
    pub fn stretch(&mut self, picture: &Picture, area: Rect) {
        self.shade(area, |x, y, below| {
            let across = (x - area.x) * picture.width() / area.width;
            match picture.get(across, (y - area.y) * picture.height() / area.height) {
                0 => below,
                color => color,
            }
        });
    }

    /// A picture in the middle of an area, shrunk if it does not fit.
    pub fn thumbnail(&mut self, picture: &Picture, area: Rect) {
        let (longest, room) = (picture.width().max(picture.height()), area.width.min(area.height));
        let scaled = |side: i32| side * room.min(longest) / longest.max(1);
        let (width, height) = (scaled(picture.width()), scaled(picture.height()));
        let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
        self.stretch(picture, Rect::new(x, y, width, height));
    }
}
