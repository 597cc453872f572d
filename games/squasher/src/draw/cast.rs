//! The figure file's points, coloured in and made into sprites.

use vhw_drivers::ega::Sprite;
use vhw_drivers::picture::Picture;

use super::color::*;
use super::scenery::{HEIGHT, WIDTH};
use crate::files::figures::Figure;
use crate::rules::maze::Heading;
use crate::rules::monster::{Squasher, Squisher};
use crate::rules::walker::{Man, STRIDE, Walker};

/// A figure has no colours of its own, so each row gets one: (first row, colour), from the top.
type Bands = &'static [(i32, u8)];
const MAN: Bands = &[(0, ORANGE), (2, SKIN), (5, WHITE), (9, SKY), (13, ORANGE)];
const BAG: Bands = &[(0, YELLOW), (4, BROWN), (5, YELLOW), (11, ORANGE)];
const SQUASHER: Bands = &[(0, WHITE), (3, ORANGE), (4, RED)];
const SQUISHER: Bands =
    &[(0, WHITE), (2, YELLOW), (5, GREEN), (7, YELLOW), (9, GREEN), (11, YELLOW)];
const ANGRY_SQUISHER: Bands = &[(0, RED), (3, WHITE), (9, GREEN), (11, YELLOW)];
/// The stages in which the man is flattened.
pub const FLATTENINGS: usize = 6;

/// A figure facing right, as the file has it, and left.
type Sides = [Sprite; 2];

/// Each sprite is the size of a square.
pub struct Cast {
    /// man1, man2 and man3.
    man: [Sides; 3],
    pub bag: Sprite,
    /// With his hammer up, and ducking under a blow.
    squasher: [Sides; 2],
    squisher: [Sides; 2],
    /// The man, lower and wider each time.
    pub flattened: [Sprite; FLATTENINGS],
}

/// A figure with each point moved by `place`.
fn picture(figure: &Figure, bands: Bands, place: impl Fn(i32, i32) -> (i32, i32)) -> Picture {
    let mut colors = [[0; WIDTH as usize]; HEIGHT as usize];
    for &(x, y) in figure {
        let (across, down) = place(x, y);
        let band = bands.iter().rfind(|band| band.0 <= y).map_or(WHITE, |band| band.1);
        colors[down as usize][(across + WIDTH / 2) as usize] = band;
    }
    Picture::from_fn(WIDTH, HEIGHT, |x, y| colors[y as usize][x as usize])
}

fn sprite(figure: &Figure, bands: Bands, place: impl Fn(i32, i32) -> (i32, i32)) -> Sprite {
    Sprite::new(&picture(figure, bands, place))
}

/// The figure with this index in the file, in the colours that the game gives it.
pub fn portrait(index: usize, figure: &Figure) -> Picture {
    picture(figure, [MAN, MAN, MAN, BAG, SQUASHER, SQUISHER][index], |x, y| (x, y))
}

fn sides(figure: &Figure, bands: Bands, height: i32) -> Sides {
    let down = |y: i32| HEIGHT - height + y * height / HEIGHT;
    [sprite(figure, bands, |x, y| (x, down(y))), sprite(figure, bands, |x, y| (-1 - x, down(y)))]
}

fn is_mid_stride(walker: &Walker) -> bool {
    walker.progress >= STRIDE / 2
}

impl Cast {
    pub fn new([man1, man2, man3, bag, squasher, squisher]: &[Figure; 6]) -> Cast {
        let doubled = man1.iter().flat_map(|&(x, y)| [(2 * x, y), (2 * x + 1, y)]).collect();
        let flattened = |stage: usize| {
            let (height, spread) = (12 - 2 * stage as i32, 7 + stage as i32);
            sprite(&doubled, MAN, |x, y| (x * spread / 12, HEIGHT - height + y * height / HEIGHT))
        };
        Cast {
            man: [man1, man2, man3].map(|figure| sides(figure, MAN, HEIGHT)),
            bag: sprite(bag, BAG, |x, y| (x, y)),
            squasher: [HEIGHT, 11].map(|height| sides(squasher, SQUASHER, height)),
            squisher: [SQUISHER, ANGRY_SQUISHER].map(|bands| sides(squisher, bands, HEIGHT)),
            flattened: std::array::from_fn(flattened),
        }
    }

    /// He faces out when he stands or climbs, and is seen from the side when he walks across.
    pub fn man(&self, man: &Man) -> &Sprite {
        let (walker, step) = (&man.walker, usize::from(is_mid_stride(&man.walker)));
        match walker.heading {
            _ if !man.is_walking => &self.man[0][0],
            Heading::Up | Heading::Down => &self.man[0][step],
            Heading::Left | Heading::Right => &self.man[1 + step][usize::from(walker.faces_left)],
        }
    }

    pub fn squasher(&self, squasher: &Squasher) -> &Sprite {
        &self.squasher[usize::from(squasher.is_striking())][usize::from(squasher.walker.faces_left)]
    }

    pub fn squisher(&self, squisher: &Squisher) -> &Sprite {
        &self.squisher[usize::from(squisher.is_charging)][usize::from(squisher.walker.faces_left)]
    }

    /// The man, a bag, the squasher and the squisher, for the title's legend.
    pub fn portraits(&self) -> [&Sprite; 4] {
        [&self.man[0][0], &self.bag, &self.squasher[0][0], &self.squisher[0][0]]
    }
}
