//! How baddies move. They pass through blocks, and only their boundaries turn them.

use super::FRAMES_A_TICK;
use crate::files::room::{Movement, Thing};
use crate::files::terrain::Tactic;

/// A place is kept in these parts of a pixel, so that a speed in hundredths is exact.
const PIXEL: i32 = 100 * FRAMES_A_TICK as i32;
/// The manual gives a speed under a half as a way to stand still.
const SLOWEST: i32 = 50;
/// How far outside its boundaries a chaser sees the hero, in pixels.
const SIGHT: i32 = 26;
/// How nearly in line he must be for a pounce.
const POUNCE_REACH: i32 = 30;
/// The frames for which it trembles first.
const POUNCE_WARNING: u8 = 14;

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
    /// The pellets that it has survived.
    pub wounds: i32,
    /// The frames for which it still smarts from the last.
    pub smart: u8,
    /// The frames for which it has been after the hero, up to 255.
    pub roused: u8,
}

/// Its boundaries along an axis, the lower first.
fn limits(thing: &Thing, axis: usize) -> (i32, i32) {
    let (a, b) = (thing.habits.bounds[axis], thing.habits.bounds[axis + 2]);
    (a.min(b) * PIXEL, a.max(b) * PIXEL)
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
        let at = [thing.x * PIXEL, thing.y * PIXEL];
        Baddy { index, at, way, rest: 0, wounds: 0, smart: 0, roused: 0 }
    }

    /// Whether it is a boss that has lost half its strength.
    pub fn is_enraged(&self, thing: &Thing) -> bool {
        thing.wits.tactic == Tactic::Boss && 2 * self.wounds > thing.wits.armour
    }

    /// Its top left corner.
    pub fn corner(&self) -> (i32, i32) {
        (self.at[0].div_euclid(PIXEL), self.at[1].div_euclid(PIXEL))
    }

    /// `prey` is where its corner would be if it stood on the hero. `pace` is in hundredths.
    pub fn tick(&mut self, thing: &Thing, prey: [i32; 2], pace: i32) {
        self.rest = self.rest.saturating_sub(1);
        self.smart = self.smart.saturating_sub(1);
        let speed = thing.habits.speed * pace / 100;
        let sees = |axis| {
            let (low, high) = limits(thing, axis);
            (low / PIXEL - SIGHT..=high / PIXEL + SIGHT).contains(&prey[axis])
        };
        match thing.wits.tactic {
            Tactic::Pounce => self.pounce(thing, prey, speed, sees(0) && sees(1)),
            Tactic::Chase if sees(0) && sees(1) => self.chase(thing, prey, speed * 3 / 2),
            _ => {
                self.roused = 0;
                self.patrol(thing, if self.is_enraged(thing) { speed * 3 / 2 } else { speed });
            }
        }
    }

    fn chase(&mut self, thing: &Thing, prey: [i32; 2], speed: i32) {
        self.roused = self.roused.saturating_add(1);
        for axis in (0..2).filter(|&axis| self.way[axis] != 0 && self.smart == 0) {
            let (low, high) = limits(thing, axis);
            let goal = (prey[axis] * PIXEL).clamp(low, high);
            self.at[axis] += (goal - self.at[axis]).clamp(-speed, speed);
        }
    }

    /// It waits where it is placed, rushes to its far boundary, and comes back slowly.
    fn pounce(&mut self, thing: &Thing, prey: [i32; 2], speed: i32, sees: bool) {
        let axis = usize::from(self.way[1] != 0);
        let (home, (low, high)) = ([thing.x, thing.y][axis] * PIXEL, limits(thing, axis));
        let far = if home - low > high - home { low } else { high };
        let in_line = (prey[1 - axis] - self.at[1 - axis] / PIXEL).abs() < POUNCE_REACH;
        let at = &mut self.at[axis];
        match self.roused {
            0 if *at == home => self.roused = u8::from(sees && in_line),
            0 => *at += (home - *at).clamp(-speed, speed),
            1..POUNCE_WARNING => self.roused += 1,
            _ if *at == far => self.roused = 0,
            _ => *at += (far - *at).clamp(-4 * speed, 4 * speed),
        }
    }

    /// Whether it has just seen the hero.
    pub fn is_startled(&self) -> bool {
        (1..POUNCE_WARNING).contains(&self.roused)
    }

    fn patrol(&mut self, thing: &Thing, speed: i32) {
        use Movement::{Bounce, LeftAndRight, UpAndDown};
        let bounces = matches!(thing.habits.movement, Bounce | UpAndDown | LeftAndRight);
        for axis in 0..2 {
            let (at, way) = (&mut self.at[axis], &mut self.way[axis]);
            let (low, high) = limits(thing, axis);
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
            *at += *way * speed.min((ends(*way).1 - *at).abs());
        }
    }
}
