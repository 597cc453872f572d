//! Moving from square to square, and the man's steering.

use super::TICKS_A_SECOND;
use super::maze::{Heading, Maze, Square};

/// The length of a square, such that a tick at a percentage of a pace is their product.
pub const STRIDE: u32 = TICKS_A_SECOND * 10 * 100;
/// A turn is remembered while the man walks this far.
const EARLY: u32 = 5 * STRIDE / 2;
/// A turn is still taken this far past its corner.
const LATE: u32 = STRIDE / 3;

/// Someone who has come `progress` of the way from `square` to the next along `heading`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walker {
    pub square: Square,
    pub heading: Heading,
    pub progress: u32,
    /// Whether it last went left rather than right.
    pub faces_left: bool,
}

impl Walker {
    pub fn at(square: Square) -> Walker {
        Walker { square, heading: Heading::Down, progress: 0, faces_left: false }
    }

    /// Where it is, given the width and height of a square.
    pub fn position(&self, width: i32, height: i32) -> (i32, i32) {
        let (across, down) = self.heading.offset();
        let part = |side: i32| side * self.progress as i32 / STRIDE as i32;
        (self.square.x * width + across * part(width), self.square.y * height + down * part(height))
    }

    pub fn nearest_square(&self) -> Square {
        if self.progress < STRIDE / 2 { self.square } else { self.square.step(self.heading) }
    }

    pub fn face(&mut self, heading: Heading) {
        self.heading = heading;
        self.faces_left = heading == Heading::Left || self.faces_left && heading != Heading::Right;
    }

    /// Walks on, and returns whether that reached the next square. Any distance left over is kept.
    pub fn advance(&mut self, distance: u32) -> bool {
        self.progress += distance;
        let arrives = self.progress >= STRIDE;
        if arrives {
            (self.square, self.progress) = (self.square.step(self.heading), self.progress - STRIDE);
        }
        arrives
    }
}

/// The player, who walks until he is stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Man {
    pub walker: Walker,
    pub is_walking: bool,
    is_stopping: bool,
    /// A turn that is not open yet, and how much further it is remembered.
    turn: Option<(Heading, u32)>,
}

impl Man {
    pub fn at(square: Square) -> Man {
        Man { walker: Walker::at(square), is_walking: false, is_stopping: false, turn: None }
    }

    pub fn steer(&mut self, maze: &Maze, heading: Heading) {
        let walker = &mut self.walker;
        (self.turn, self.is_stopping) = (None, false);
        if self.is_walking && heading == walker.heading {
            return;
        }
        if walker.progress > 0 && heading == walker.heading.reversed() {
            walker.square = walker.square.step(walker.heading);
            walker.progress = STRIDE - walker.progress;
        } else if walker.progress <= LATE && maze.is_open(walker.square.step(heading)) {
            walker.progress = 0;
        } else {
            self.turn = self.is_walking.then_some((heading, EARLY));
            return;
        }
        walker.face(heading);
        self.is_walking = true;
    }

    /// Steers by the keys that are down, the latest first: he takes the first turning that one of
    /// them asks for, and does not stand while one of their ways is open.
    pub fn hold(&mut self, maze: &Maze, held: &[Heading]) {
        let Walker { square, heading, .. } = self.walker;
        let mut ways = (0..held.len())
            .filter(|&at| !held[..at].contains(&held[at].reversed()))
            .map(|at| held[at]);
        if !self.is_walking {
            if let Some(way) = ways.find(|&way| maze.is_open(square.step(way))) {
                self.steer(maze, way);
            }
        } else if let Some(way) = ways.next()
            && ![heading, heading.reversed()].contains(&way)
            && !self.is_stopping
            && self.turn.is_none_or(|(_, left)| left < LATE)
        {
            self.turn = Some((way, LATE));
        }
    }

    /// Has him stand still on the next square.
    pub fn stop(&mut self) {
        (self.turn, self.is_stopping) = (None, true);
    }

    pub fn walk(&mut self, maze: &Maze, distance: u32) {
        let walker = &mut self.walker;
        if !self.is_walking {
            return;
        }
        self.turn = self.turn.and_then(|(turn, left)| Some((turn, left.checked_sub(distance)?)));
        if !walker.advance(distance) {
            return;
        }
        if let Some((turn, _)) = self.turn.take_if(|turn| maze.is_open(walker.square.step(turn.0)))
        {
            walker.face(turn);
        }
        if self.is_stopping || !maze.is_open(walker.square.step(walker.heading)) {
            (walker.progress, self.is_walking, self.turn) = (0, false, None);
        }
    }
}
