//! Squares, walls and distances.

use std::ops::{Index, IndexMut};

pub const COLUMNS: i32 = 39;
pub const ROWS: i32 = 22;
const SQUARES: usize = (COLUMNS * ROWS) as usize;
/// The distance to a square that cannot be reached.
pub const FAR: u16 = u16::MAX;

/// A way to walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Heading {
    Up,
    Left,
    Down,
    Right,
}

impl Heading {
    pub(crate) const ALL: [Heading; 4] =
        [Heading::Up, Heading::Left, Heading::Down, Heading::Right];

    pub(crate) fn reversed(self) -> Heading {
        Heading::ALL[(self as usize + 2) % 4]
    }

    pub(crate) fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }
}

/// A place in the maze, or beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    /// Every square of a maze, in reading order.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Square { x, y }))
    }

    pub(crate) fn is_inside(self) -> bool {
        (0..COLUMNS).contains(&self.x) && (0..ROWS).contains(&self.y)
    }

    pub(crate) fn step(self, heading: Heading) -> Square {
        let (x, y) = heading.offset();
        Square { x: self.x + x, y: self.y + y }
    }

    /// The steps to `other` if there were no walls.
    pub(crate) fn gap(self, other: Square) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

/// A value for each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T>([T; SQUARES]);

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Grid<T> {
        Grid([value; SQUARES])
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[(square.y * COLUMNS + square.x) as usize]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[(square.y * COLUMNS + square.x) as usize]
    }
}

/// Which squares are walls. All beyond the edge is solid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Maze([u64; ROWS as usize]);

impl Maze {
    /// A maze with walls where `is_wall` says.
    pub fn from_fn(is_wall: impl Fn(Square) -> bool) -> Maze {
        let mut maze = Maze::default();
        Square::all().filter(|&at| is_wall(at)).for_each(|at| maze.0[at.y as usize] |= 1 << at.x);
        maze
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        square.is_inside() && self.0[square.y as usize] >> square.x & 1 == 0
    }

    pub(crate) fn punch(&mut self, square: Square) {
        self.0[square.y as usize] &= !(1 << square.x);
    }

    /// The ways out of a square.
    pub(crate) fn exits(&self, square: Square) -> impl Iterator<Item = Heading> {
        Heading::ALL.into_iter().filter(move |&heading| self.is_open(square.step(heading)))
    }

    /// Marks each square's steps from `start`, going only where `may_enter(square, steps)`, and
    /// returns the squares reached, nearest first.
    pub(crate) fn flood(
        &self,
        start: Square,
        steps: &mut Grid<u16>,
        may_enter: impl Fn(Square, u16) -> bool,
    ) -> Vec<Square> {
        let (mut reached, mut done) = (vec![start], 0);
        steps[start] = 0;
        while let Some(&square) = reached.get(done) {
            for heading in Heading::ALL {
                let (next, further) = (square.step(heading), steps[square] + 1);
                if self.is_open(next) && steps[next] == FAR && may_enter(next, further) {
                    steps[next] = further;
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached
    }

    pub(crate) fn distances(&self, start: Square) -> Grid<u16> {
        let mut steps = Grid::filled(FAR);
        self.flood(start, &mut steps, |_, _| true);
        steps
    }

    /// The most open squares that join up.
    pub(crate) fn largest_region(&self) -> Vec<Square> {
        let (mut seen, mut largest) = (Grid::filled(FAR), Vec::new());
        for square in Square::all() {
            if self.is_open(square) && seen[square] == FAR {
                let region = self.flood(square, &mut seen, |_, _| true);
                largest = std::cmp::max_by_key(region, largest, Vec::len);
            }
        }
        largest
    }
}
