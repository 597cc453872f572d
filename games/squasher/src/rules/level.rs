//! Setting out a level: holes, dots, bags, and where everyone starts.

use std::ops::RangeInclusive;

use vhw::Rng;

use super::maze::{Grid, Heading, Maze, Square};
use super::monster::{Squasher, Squisher};
use super::walker::{Man, Walker};

const HOLES: RangeInclusive<i32> = 10..=24;
/// At most 13 squares lie within two steps of the man, so this leaves two further off.
pub const MIN_REGION: usize = 15;
/// The man's square and the monsters' have no bag.
const OCCUPIED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub maze: Maze,
    pub dots: Grid<bool>,
    pub bags: Vec<Square>,
    pub man: Man,
    pub squasher: Squasher,
    pub squisher: Squisher,
}

/// The bags that a maze can hold wherever its holes fall: 0 if it is too small to play.
pub fn room_for_bags(maze: &Maze) -> usize {
    let region = maze.largest_region().len();
    if region < MIN_REGION { 0 } else { region - OCCUPIED }
}

/// Opens a random number of walls, those that part two passages first.
fn punch_holes(maze: &mut Maze, rng: &mut Rng) {
    let mut walls: Vec<Square> = Square::all().filter(|&square| !maze.is_open(square)).collect();
    rng.shuffle(&mut walls);
    let mut holes = rng.between(*HOLES.start(), *HOLES.end());
    for is_choosy in [true, false] {
        for &wall in &walls {
            let exits: Vec<Heading> = maze.exits(wall).collect();
            let parts_two = matches!(exits[..], [one, other] if one == other.reversed());
            if holes > 0 && !maze.is_open(wall) && (parts_two || !is_choosy && !exits.is_empty()) {
                maze.punch(wall);
                holes -= 1;
            }
        }
    }
}

impl Level {
    /// `maze` must have [room](room_for_bags) for the bags.
    pub fn new(maze: &Maze, bags: usize, rng: &mut Rng) -> Level {
        let mut maze = maze.clone();
        punch_holes(&mut maze, rng);
        let mut free = maze.largest_region();
        let mut dots = Grid::filled(false);
        free.iter().for_each(|&square| dots[square] = true);
        rng.shuffle(&mut free);

        // He starts at a turning if there is one, and the monsters in the furthest fifth.
        let start = free.iter().position(|&square| maze.exits(square).count() > 2).unwrap_or(0);
        let start = free.swap_remove(start);
        free.sort_by_key(|square| -square.gap(start));
        let furthest = (free.len() / 5).max(2);
        rng.shuffle(&mut free[..furthest]);
        let lairs = [free[0], free[1]];
        free.drain(..2);

        // Each bag takes the loneliest of a few squares, which spreads them out.
        rng.shuffle(&mut free);
        let mut placed: Vec<Square> = Vec::new();
        for _ in 0..bags {
            let company = |at: Square| placed.iter().chain([&start]).map(|bag| bag.gap(at)).min();
            let loneliest = (0..free.len().min(4)).max_by_key(|&index| company(free[index]));
            placed.extend(loneliest.map(|index| free.swap_remove(index)));
        }
        placed.iter().chain([&start]).for_each(|&square| dots[square] = false);
        Level {
            maze,
            dots,
            bags: placed,
            man: Man::at(start),
            squasher: Squasher { walker: Walker::at(lairs[0]), hammering: None },
            squisher: Squisher { walker: Walker::at(lairs[1]), is_charging: false },
        }
    }

    /// The monsters, the squasher first.
    pub fn monsters(&self) -> [&Walker; 2] {
        [&self.squasher.walker, &self.squisher.walker]
    }
}
