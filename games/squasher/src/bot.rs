//! The demo's player.

use crate::rules::level::Level;
use crate::rules::maze::{FAR, Grid, Heading, Maze, Square};

/// How near, in steps, a monster may come before the man runs.
const NERVE: u16 = 12;

/// The way to the nearest bag that the man reaches well before a monster; failing that, towards a
/// bag while they are far off, and otherwise to wherever leaves them furthest behind.
pub fn choose(maze: &Maze, man: Square, monsters: &[Square], bags: &[Square]) -> Option<Heading> {
    let threats: Vec<_> = monsters.iter().map(|&monster| maze.distances(monster)).collect();
    let danger = |at: Square| threats.iter().map(|steps| steps[at]).min().unwrap_or(FAR);
    let mut steps = Grid::filled(FAR);
    let safe = maze.flood(man, &mut steps, |at, steps| danger(at) > steps * 2 / 3 + 1);
    let is_worth_it = |at: Square| {
        let is_dead_end = maze.exits(at).count() < 2;
        bags.len() == 1 || danger(at) > steps[at] * 2 / 3 + if is_dead_end { 8 } else { 3 }
    };
    let bag = safe[1..].iter().find(|&&at| bags.contains(&at) && is_worth_it(at));
    let approach = || {
        let to_bag = maze.distances(*bags.iter().min_by_key(|bag| bag.gap(man))?);
        let nearest = safe[1..].iter().min_by_key(|&&at| to_bag[at]);
        nearest.filter(|&&at| danger(man) > NERVE && to_bag[at] < to_bag[man])
    };
    let refuge = || safe[1..].iter().max_by_key(|&&at| danger(at));
    let mut square = *bag.or_else(approach).or_else(refuge)?;
    loop {
        let nearer = maze.exits(square).filter(|&way| steps[square.step(way)] < steps[square]);
        let back = nearer.max_by_key(|&way| danger(square.step(way)))?;
        square = square.step(back);
        if square == man {
            return Some(back.reversed());
        }
    }
}

/// Steers the man, thinking once for each square that he comes to.
#[derive(Default)]
pub struct Bot {
    last: Option<Square>,
}

impl Bot {
    pub fn steer(&mut self, level: &mut Level) {
        let here = level.man.walker.nearest_square();
        if self.last.replace(here) == Some(here) && level.man.is_walking {
            return;
        }
        let monsters = level.monsters().map(|monster| monster.nearest_square());
        if let Some(heading) = choose(&level.maze, here, &monsters, &level.bags) {
            level.man.steer(&level.maze, heading);
        }
    }
}
