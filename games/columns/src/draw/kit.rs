//! A skin's pictures, made ready for the card.

use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Font;
use vhw_drivers::vesa::Sprite;

use super::sprite;
use crate::rules::Place;
use crate::skin::{Animation, FIELD_SIZE, GEM, GLYPH, Layout, Point, Skin};

pub struct Gem {
    pub still: Sprite,
    /// Nearly white, for flashing.
    pub lit: Sprite,
    pub frames: Vec<Sprite>,
    /// Its brightest pixel, where it glints.
    pub highlight: Point,
    /// The colour of its sparks.
    pub color: Rgb,
}

impl Gem {
    fn new((still, frames): (Bitmap, Vec<Bitmap>)) -> Gem {
        let places = (0..GEM).flat_map(|y| (0..GEM).map(move |x| (x, y))).rev();
        let light = |&(x, y): &Point| still.get(x, y).map(u32::from).iter().sum::<u32>();
        let solid: Vec<_> = still.pixels().iter().filter(|pixel| pixel[3] != 0).collect();
        let sum = |part: usize| solid.iter().map(|pixel| usize::from(pixel[part])).sum::<usize>();
        Gem {
            lit: sprite(&still.map(|[r, g, b, a]| [r / 4 + 192, g / 4 + 192, b / 4 + 192, a])),
            frames: frames.iter().map(sprite).collect(),
            highlight: places.max_by_key(light).unwrap_or_default(),
            color: [0, 1, 2]
                .map(|part| (sum(part) * 3 / 2 / solid.len().max(1) + 30).min(255) as u8),
            still: sprite(&still),
        }
    }
}

pub struct Kit {
    pub layout: Layout,
    pub gems: Vec<Gem>,
    pub font: Font<Sprite>,
    pub game_over: Sprite,
    pub animation: Animation,
}

impl Kit {
    pub fn new(skin: &Skin) -> Kit {
        Kit {
            layout: skin.script.layout,
            gems: skin.gems().map(Gem::new).collect(),
            font: Font::from_glyphs(GLYPH, 0, |letter| (sprite(&skin.glyph(letter)), GLYPH)),
            game_over: sprite(&skin.game_over_picture),
            animation: skin.animation(),
        }
    }

    pub fn field(&self) -> Rect {
        Rect::new(self.layout.field.0, self.layout.field.1, FIELD_SIZE.0, FIELD_SIZE.1)
    }

    /// The top left corner of a place in the field.
    pub fn corner(&self, (x, y): Place) -> Point {
        (self.field().x + x as i32 * GEM, self.field().bottom() - (y as i32 + 1) * GEM)
    }
}
