//! A skin's pictures, and the snapshot that is made from them.

use super::bmp;
use crate::Files;
use crate::art::{CLEAR, Canvas, Dither};

pub struct Skin {
    pub folder: &'static str,
    pub backgrounds: Vec<(&'static str, Canvas)>,
    /// The sheet's name, and its cells in rows of nine.
    pub gems: (&'static str, Vec<Canvas>),
    pub font: Canvas,
    pub game_over: Canvas,
    /// As in the `.SKN` file: the field, the next box, and the three counters.
    pub layout: [(i32, i32); 5],
}

/// A game in progress, from the top of the field down.
const SAMPLE: [&str; 13] =
    ["", "   0", "   3", "   3", "", "", "", "1", "40   2", "25  51", "034 20", "5120 4", "301452"];

impl Skin {
    pub fn files(self) -> Files {
        let mut files = vec![
            ("SNAPSHOT", bmp(&self.snapshot(), Dither::Ordered)),
            (self.gems.0, bmp(&Canvas::sheet(&self.gems.1, 9), Dither::None)),
            ("FONT", bmp(&self.font, Dither::None)),
            ("OVER", bmp(&self.game_over, Dither::None)),
        ];
        files.extend(self.backgrounds.iter().map(|(name, art)| (*name, bmp(art, Dither::Ordered))));
        let path = |name| format!("SKINS/{}/{name}.BMP", self.folder);
        files.into_iter().map(|(name, file)| (path(name), file)).collect()
    }

    fn snapshot(&self) -> Canvas {
        let (mut screen, [field, next, counters @ ..]) =
            (self.backgrounds[0].1.clone(), self.layout);
        for (row, line) in (1..).zip(SAMPLE) {
            for (column, digit) in (0..).zip(line.bytes()).filter(|&(_, digit)| digit != b' ') {
                let gem = &self.gems.1[usize::from(digit - b'0')];
                screen.draw(gem, field.0 + 32 * column, field.1 + 32 * row);
            }
        }
        for (row, gem) in (0..).zip([4, 1, 2]) {
            screen.draw(&self.gems.1[gem], next.0, next.1 + 32 * row);
        }
        for ((x, y), number) in counters.into_iter().zip(["1240", "1", "33"]) {
            for (place, digit) in (0..).zip(number.bytes()) {
                let (mut glyph, left) = (Canvas::new(14, 14), 26 * i32::from(digit - b'0'));
                glyph.draw(&self.font, -left, -16);
                screen.draw(&glyph, x + 14 * place, y);
            }
        }
        // Three times as large, and then a fifth of that, is 384x288.
        let mut large = Canvas::zoomed(640, 480, 3);
        large.shade(|p, _| screen.get(p.x as i32, p.y as i32).over(CLEAR));
        large.shrunk(5)
    }
}
