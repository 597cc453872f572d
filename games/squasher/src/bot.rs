//! The demo's player.

use crate::rules::level::Level;
use crate::rules::maze::{FAR, Grid, Heading, Maze, Square};

/// The way to the nearest bag that the man reaches well before a monster or, failing that, to
/// wherever leaves them furthest behind.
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
    let mut square = *bag.or_else(|| safe[1..].iter().max_by_key(|&&at| danger(at)))?;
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
