//! The snake's body, and how it is steered.

use std::collections::VecDeque;

use super::{Cell, HEIGHT, Way};

/// The length at the start, and the least that there can be.
pub const START_LENGTH: usize = 5;
/// The segments at the end that count as the tail.
const TAIL: usize = 2;
/// The turns that can wait for their steps.
const WAITING_TURNS: usize = 3;
/// The cells in front of the head on which nothing appears.
const LANE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub cell: Cell,
    /// The way in which the head came into the cell.
    pub entered: Way,
    /// Whether something was swallowed here.
    pub bulges: bool,
}

#[derive(Clone, Debug)]
pub struct Snake {
    /// From the head to the tail.
    pub body: VecDeque<Segment>,
    /// What the tail left in the last step.
    pub vacated: Option<Segment>,
    /// The length still to be gained or, if negative, lost, at one segment a step.
    pub growth: i32,
    /// Whether the arena's edges are open to it.
    pub wraps: bool,
    turns: VecDeque<Way>,
    /// After reversing, the way back along the trail. Any turn overrides it.
    retrace: Option<Way>,
}

impl Snake {
    pub fn at_start() -> Snake {
        let cells = (3..3 + START_LENGTH as i32).rev().map(|x| Cell { x, y: HEIGHT / 2 });
        Snake::of(cells.map(|cell| Segment { cell, entered: Way::Right, bulges: false }))
    }

    pub(super) fn of(body: impl Iterator<Item = Segment>) -> Snake {
        let turns = VecDeque::new();
        Snake { body: body.collect(), vacated: None, growth: 0, wraps: false, turns, retrace: None }
    }

    pub fn length(&self) -> usize {
        self.body.len()
    }

    pub fn head(&self) -> Segment {
        self.body[0]
    }

    /// Where a step from a cell would take it, unless that is the border.
    pub fn beyond(&self, cell: Cell, way: Way) -> Option<Cell> {
        if self.wraps { Some(cell.round(way)) } else { cell.towards(way) }
    }

    /// The way of the next step.
    pub fn heading(&self) -> Way {
        self.turns.front().copied().or(self.retrace).unwrap_or(self.head().entered)
    }

    /// Queues a turn, unless it leads back into the neck or is no turn at all.
    pub fn turn(&mut self, way: Way) {
        let last = self.turns.back().copied().unwrap_or(self.head().entered);
        let overrides = self.retrace.is_some() && self.turns.is_empty();
        if way != last.opposite() && (way != last || overrides) && self.turns.len() < WAITING_TURNS
        {
            self.turns.push_back(way);
        }
    }

    /// The cells directly in front: straight on, and along the turns that are waiting.
    pub fn lane(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        let (mut straight, mut steered) = (Some(self.head().cell), Some(self.head().cell));
        for step in 0..LANE {
            let way = self.turns.get(step).or(self.turns.back()).copied();
            straight = straight.and_then(|cell| self.beyond(cell, self.head().entered));
            steered = steered.and_then(|cell| self.beyond(cell, way.unwrap_or(self.heading())));
            cells.extend(straight.into_iter().chain(steered));
        }
        cells
    }

    /// Which segment is on a cell, counted from the head.
    pub fn segment_at(&self, cell: Cell) -> Option<usize> {
        self.body.iter().position(|segment| segment.cell == cell)
    }

    /// Whether a segment can be bitten off.
    pub fn is_tail(&self, segment: usize) -> bool {
        segment + TAIL >= self.length() && segment + 1 >= START_LENGTH
    }

    /// Whether the next step takes a segment out of the head's way.
    pub fn moves_off(&self, segment: usize) -> bool {
        segment + 1 == self.length() && self.growth <= 0
    }

    /// Moves the head to the cell in front of it.
    pub(super) fn advance(&mut self, cell: Cell) {
        self.body.push_front(Segment { cell, entered: self.heading(), bulges: false });
        (self.retrace, _) = (None, self.turns.pop_front());
        self.vacated = if self.growth > 0 { None } else { self.body.pop_back() };
        if self.growth < 0 && !self.shorten() {
            self.growth = 0;
        }
        self.growth -= self.growth.signum();
    }

    /// Takes a segment off the end, unless it is as short as can be.
    pub(super) fn shorten(&mut self) -> bool {
        let can = self.length() > START_LENGTH;
        if can {
            self.vacated = self.body.pop_back();
        }
        can
    }

    /// Makes the tail the head.
    pub(super) fn reverse(&mut self) {
        let mut left = self.head().entered;
        for segment in &mut self.body {
            left = std::mem::replace(&mut segment.entered, left.opposite());
        }
        self.body.make_contiguous().reverse();
        self.turns.clear();
        (self.retrace, self.vacated) = (Some(left.opposite()), None);
    }
}
