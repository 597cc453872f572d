//! How baddies move. They pass through blocks, and only their boundaries turn them.

use super::FRAMES_A_TICK;
use crate::files::room::{Movement, Thing};

/// A place is kept in these parts of a pixel, so that a speed in hundredths is exact.
const PIXEL: i32 = 100 * FRAMES_A_TICK as i32;
/// The manual gives a speed under a half as a way to stand still.
const SLOWEST: i32 = 50;

/// A living baddy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Baddy {
    /// Which of the room's it is.
    pub index: usize,
    at: [i32; 2],
    /// -1, 0 or 1, across and down.
    way: [i32; 2],
    /// The frames until touching it does anything again.
    pub(super) rest: u8,
}

impl Baddy {
    pub fn new(index: usize, thing: &Thing) -> Baddy {
        let way = match thing.habits.movement {
            _ if thing.habits.speed < SLOWEST => [0, 0],
            Movement::Up => [0, -1],
            Movement::Down | Movement::UpAndDown => [0, 1],
            Movement::Left => [-1, 0],
            Movement::Right | Movement::LeftAndRight => [1, 0],
            Movement::Still => [0, 0],
            Movement::Bounce => [1, 1],
        };
        Baddy { index, at: [thing.x * PIXEL, thing.y * PIXEL], way, rest: 0 }
    }

    /// Its top left corner.
    pub fn corner(&self) -> (i32, i32) {
        (self.at[0].div_euclid(PIXEL), self.at[1].div_euclid(PIXEL))
    }

    pub fn tick(&mut self, thing: &Thing) {
        use Movement::{Bounce, LeftAndRight, UpAndDown};
        self.rest = self.rest.saturating_sub(1);
        let bounces = matches!(thing.habits.movement, Bounce | UpAndDown | LeftAndRight);
        for axis in 0..2 {
            let (at, way) = (&mut self.at[axis], &mut self.way[axis]);
            let (a, b) = (thing.habits.bounds[axis], thing.habits.bounds[axis + 2]);
            let (low, high) = (a.min(b) * PIXEL, a.max(b) * PIXEL);
            let ends = |way: i32| if way < 0 { (high, low) } else { (low, high) };
            let (start, end) = ends(*way);
            if *way == 0 {
                continue;
            } else if (*at - end) * *way >= 0 && !bounces {
                *at = start;
                continue;
            } else if (*at - end) * *way >= 0 {
                *way = -*way;
            }
            *at += *way * thing.habits.speed.min((ends(*way).1 - *at).abs());
        }
    }
}
