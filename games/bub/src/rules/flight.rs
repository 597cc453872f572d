//! Aiming, and the path of a ball from the launcher to the cell where it sticks.

use super::pit::{BALL, Cell, Cells, Pit, ROW_PITCH};

/// A position in pixels from the pit's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// Where a shot starts.
pub const LAUNCHER: Point = Point { x: Pit::WIDTH / 2, y: 204 };

/// One pixel, in the fixed point of a flight.
const ONE: i32 = 1 << 12;
/// The pixels that a ball moves between tests for contact.
const STRIDE: i32 = 2;
/// Balls stick a little closer than they look, so that a shot can slip through a gap of one ball.
const CONTACT: i32 = 13;

/// The sine of each half degree up to a right angle, by Taylor's series.
const SINES: [i32; 181] = {
    let mut table = [0; 181];
    let mut step = 0;
    while step < table.len() {
        let angle = step as f64 * std::f64::consts::PI / 360.0;
        let (mut sum, mut term, mut power) = (0.0, angle, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = (sum * ONE as f64 + 0.5) as i32;
        step += 1;
    }
    table
};

/// The aimer's direction, in half degrees to the right of straight up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aim(i32);

impl Aim {
    /// How far it turns each way.
    pub const LIMIT: i32 = 168;

    /// The nearest direction that the aimer can take.
    pub fn new(half_degrees: i32) -> Aim {
        Aim(half_degrees.clamp(-Aim::LIMIT, Aim::LIMIT))
    }

    /// Half degrees to the right of straight up.
    pub fn half_degrees(self) -> i32 {
        self.0
    }
}

/// A ball on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    at: Point,
    stride: Point,
}

impl Flight {
    /// A ball leaving the launcher.
    pub fn shot(aim: Aim) -> Flight {
        let angle = aim.0.unsigned_abs() as usize;
        let (across, up) = (SINES[angle] * aim.0.signum(), SINES[SINES.len() - 1 - angle]);
        Flight {
            at: Point { x: LAUNCHER.x * ONE, y: LAUNCHER.y * ONE },
            stride: Point { x: across * STRIDE, y: -up * STRIDE },
        }
    }

    /// A ball bubbling straight up from `start`.
    pub(super) fn rising(start: Point) -> Flight {
        let at = Point { x: start.x * ONE, y: start.y * ONE };
        Flight { at, stride: Point { x: 0, y: -ONE * STRIDE } }
    }

    /// Where its centre is.
    pub fn position(&self) -> Point {
        Point { x: (self.at.x + ONE / 2) / ONE, y: (self.at.y + ONE / 2) / ONE }
    }

    /// Moves two pixels, and tells whether it bounced off a wall.
    pub fn advance(&mut self) -> bool {
        self.at = Point { x: self.at.x + self.stride.x, y: self.at.y + self.stride.y };
        let inside = self.at.x.clamp(BALL / 2 * ONE, (Pit::WIDTH - BALL / 2) * ONE);
        let bounced = inside != self.at.x;
        if bounced {
            self.at.x = 2 * inside - self.at.x;
            self.stride.x = -self.stride.x;
        }
        bounced
    }

    /// The cell in which it sticks, if it is touching a ball or the roof.
    pub fn contact(&self, pit: &Pit) -> Option<Cell> {
        self.touches(pit, pit.filled()).then(|| self.nearest_socket(pit))
    }

    /// The cell in which it will stick.
    pub fn destination(mut self, pit: &Pit) -> Cell {
        let filled = pit.filled();
        let clear_below = (i32::from(pit.depth().max(pit.roof())) * ROW_PITCH + BALL) * ONE;
        while self.at.y > clear_below || !self.touches(pit, filled) {
            self.advance();
        }
        self.nearest_socket(pit)
    }

    fn touches(&self, pit: &Pit, filled: Cells) -> bool {
        let below_top_row = self.at.y - BALL / 2 * ONE;
        below_top_row <= i32::from(pit.roof()) * ROW_PITCH * ONE
            || filled
                .in_two_rows((below_top_row / (ROW_PITCH * ONE)) as u8)
                .any(|cell| self.square_distance(pit, cell) < i64::from(CONTACT * ONE).pow(2))
    }

    fn nearest_socket(&self, pit: &Pit) -> Cell {
        let nearest = pit.sockets().min_by_key(|&cell| self.square_distance(pit, cell));
        nearest.expect("a pit in play has room in the void")
    }

    fn square_distance(&self, pit: &Pit, cell: Cell) -> i64 {
        let centre = pit.centre(cell);
        i64::from(centre.x * ONE - self.at.x).pow(2) + i64::from(centre.y * ONE - self.at.y).pow(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_are_those_of_the_tables() {
        assert_eq!([0, 60, 90, 180].map(|step| SINES[step]), [0, ONE / 2, 2896, ONE]);
    }

    #[test]
    fn a_shot_at_45_degrees_bounces_twice_and_lands_where_mirrors_put_it() {
        // It climbs 196 pixels, so it also crosses 56 + 112 + 28, which ends at x = 36.
        let (pit, mut flight, mut bounces) = (Pit::default(), Flight::shot(Aim::new(90)), 0);
        while flight.contact(&pit).is_none() {
            bounces += u32::from(flight.advance());
        }
        assert_eq!((bounces, flight.contact(&pit)), (2, Cell::at(0, 2)));
    }

    #[test]
    fn no_shot_sticks_in_a_wall_a_ball_or_thin_air() {
        let mut pit = Pit::drawn(&["1 2 3 4 . . 7 8", " 1 . 3 . . . 7", "1 . . 4 . . . 8"]);
        for _ in 0..8 {
            for aim in (-Aim::LIMIT..=Aim::LIMIT).map(Aim::new) {
                let (mut flight, mut after) = (Flight::shot(aim), pit);
                let foreseen = flight.destination(&pit);
                while flight.contact(&pit).is_none() {
                    flight.advance();
                }
                assert_eq!(flight.contact(&pit), Some(foreseen));
                assert!(flight.square_distance(&pit, foreseen) < i64::from(BALL * ONE).pow(2));
                after.set(foreseen, Some(super::super::Colour::ALL[4]));
                assert_eq!((after.filled().size(), after.floaters().size()), (13, 0));
            }
            pit.lower_roof();
        }
    }
}
