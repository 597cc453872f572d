//! How the two monsters hunt.
//!
//! The squasher plods along the shortest way to the man, and hammers through a wall rather than
//! go far round. The squisher knows no ways: it scuttles towards where the man is going, never turns
//! back, and charges when it sees him.

use vhw::Rng;

use super::game::Event;
use super::maze::{FAR, Heading, Maze};
use super::skill::Skill;
use super::walker::{Man, Walker};

/// How many squares ahead of the man the squisher aims.
const LEAD: i32 = 4;
/// What a charge adds to the squisher's percentage of the man's speed.
const CHARGE: u32 = 22;
/// What the squasher reckons a wall at, in steps. He breaks one that saves him six.
const WALL_COST: u16 = 4;
/// The ticks from one blow of the hammer to the next.
const BLOW: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squasher {
    pub walker: Walker,
    /// The ticks until the wall that he faces falls, while he is hammering.
    pub hammering: Option<u32>,
}

impl Squasher {
    pub fn hunt(
        &mut self,
        maze: &mut Maze,
        man: &Man,
        skill: &Skill,
        rng: &mut Rng,
    ) -> Option<Event> {
        let speed = skill.pace * skill.squasher;
        let wall = self.walker.square.step(self.walker.heading);
        match self.hammering {
            Some(0) => {
                maze.punch(wall);
                (self.hammering, self.walker.progress) = (None, speed);
                return Some(Event::Breach(wall));
            }
            Some(left) => {
                self.hammering = Some(left - 1);
                return (left % BLOW == 0).then_some(Event::Blow(wall));
            }
            None if self.walker.progress > 0 && !self.walker.advance(speed) => return None,
            None => {}
        }

        let (here, steps) = (self.walker.square, maze.distances(man.walker.nearest_square()));
        let cost = |heading: Heading| {
            let (next, beyond) = (here.step(heading), here.step(heading).step(heading));
            match (maze.is_open(next), maze.is_open(beyond)) {
                (true, _) => steps[next],
                (false, true) => steps[beyond].saturating_add(WALL_COST),
                (false, false) => FAR,
            }
        };
        let best = Heading::ALL.into_iter().min_by_key(|&heading| cost(heading))?;
        let heading = blunder(&onward(maze, &self.walker), skill, rng).unwrap_or(best);
        self.walker.face(heading);
        self.walker.progress = self.walker.progress.max(1);
        if !maze.is_open(here.step(heading)) {
            (self.hammering, self.walker.progress) = (Some(skill.hammering), 0);
        }
        None
    }

    /// Whether his hammer is down, for a moment after each blow.
    pub fn is_striking(&self) -> bool {
        self.hammering.is_some_and(|left| left % BLOW >= BLOW * 2 / 3)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squisher {
    pub walker: Walker,
    pub is_charging: bool,
}

impl Squisher {
    pub fn hunt(&mut self, maze: &Maze, man: &Man, skill: &Skill, rng: &mut Rng) -> Option<Event> {
        let speed = skill.pace * (skill.squisher + if self.is_charging { CHARGE } else { 0 });
        if self.walker.progress > 0 && !self.walker.advance(speed) {
            return None;
        }

        let (here, prey) = (self.walker.square, man.walker.nearest_square());
        let ways = onward(maze, &self.walker);
        let seen = ways.iter().copied().find(|&heading| {
            let passage = std::iter::successors(Some(here), |square| Some(square.step(heading)));
            let in_sight = passage.skip(1).take(skill.sight as usize);
            in_sight.take_while(|&square| maze.is_open(square)).any(|square| square == prey)
        });
        let lead = if man.is_walking { LEAD.min(here.gap(prey) / 2) } else { 0 };
        let (across, down) = man.walker.heading.offset();
        let miss = |heading: &Heading| {
            let next = here.step(*heading);
            (prey.x + across * lead - next.x).pow(2) + (prey.y + down * lead - next.y).pow(2)
        };
        let nearest = ways.iter().copied().min_by_key(miss);
        self.walker.face(seen.or_else(|| blunder(&ways, skill, rng)).or(nearest)?);
        self.walker.progress = self.walker.progress.max(1);
        let was_charging = std::mem::replace(&mut self.is_charging, seen.is_some());
        (self.is_charging && !was_charging).then_some(Event::Charge)
    }
}

/// The ways on from a walker's square: back only from a dead end.
fn onward(maze: &Maze, walker: &Walker) -> Vec<Heading> {
    let mut ways: Vec<Heading> = maze.exits(walker.square).collect();
    if ways.len() > 1 {
        ways.retain(|&way| way != walker.heading.reversed());
    }
    ways
}

/// Now and then, at a turning, any of its ways.
fn blunder(ways: &[Heading], skill: &Skill, rng: &mut Rng) -> Option<Heading> {
    if ways.len() > 1 && rng.chance(skill.blunders, 100) { rng.pick(ways).copied() } else { None }
}
