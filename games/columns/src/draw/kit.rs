//! A skin's pictures, made ready for the card.

use vhw::Rng;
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

/// A bevelled block of veined granite with a key cut in it, and the frames in which it fades.
fn stone(skin: &Skin) -> (Bitmap, Vec<Bitmap>) {
    const KEY: [u8; 7] =
        [0b111_1111, 0b000_0001, 0b111_1101, 0b100_0101, 0b101_1101, 0b100_0001, 0b111_1111];
    let is_cut = |x: i32, y: i32| {
        let (column, row) = ((x - 9).div_euclid(2), (y - 9).div_euclid(2));
        (0..7).contains(&column)
            && (0..7).contains(&row)
            && KEY[row as usize] >> (6 - column) & 1 == 1
    };
    let mut rng = Rng::new(3);
    let block = Bitmap::from_fn(GEM, GEM, |x, y| {
        let (near, far) = (x.min(y), (GEM - 1 - x).min(GEM - 1 - y));
        let light = match near.min(far) {
            0 => 30,
            1..=3 if near < far => 205 - 12 * near,
            1..=3 => 52 + 10 * far,
            _ if is_cut(x, y) => 66,
            _ if is_cut(x - 1, y - 1) => 178,
            _ => 150 - (x + 2 * y) / 3,
        };
        let light = light + rng.between(-7, 7);
        [light as u8, (light * 15 / 16) as u8, (light + 22) as u8, 255]
    });
    let frames = skin.script.frames;
    let fading = (1..=frames)
        .map(|frame| block.map(|[r, g, b, _]| [r, g, b, (255 - 255 * frame / (frames + 1)) as u8]));
    let fading = fading.collect();
    (block, fading)
}

pub struct Kit {
    pub layout: Layout,
    /// The skin's nine, and the stone of a raised floor.
    pub gems: Vec<Gem>,
    pub font: Font<Sprite>,
    pub game_over: Sprite,
    pub animation: Animation,
}

impl Kit {
    pub fn new(skin: &Skin) -> Kit {
        Kit {
            layout: skin.script.layout,
            gems: skin.gems().chain([stone(skin)]).map(Gem::new).collect(),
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
