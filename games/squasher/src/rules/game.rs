//! A whole game: one life, through all the levels.

use std::ops::RangeInclusive;

use vhw::Rng;

use super::level::Level;
use super::maze::{Maze, Square};
use super::skill::Skill;

pub const DOT_POINTS: u32 = 10;
pub const BAG_POINTS: RangeInclusive<u32> = 500..=1000;
/// A bag's worth is a multiple of this.
const BAG_STEP: u32 = 50;
/// A monster catches the man within this many sixteenths of a square.
const REACH: i32 = 9;

/// What the files say a game is made of.
#[derive(Clone, Debug)]
pub struct Course {
    pub mazes: Vec<Maze>,
    pub levels: u32,
    pub bags: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Dot(Square),
    Bag(Square, u32),
    /// The hammer has hit this wall.
    Blow(Square),
    /// This wall has fallen.
    Breach(Square),
    /// The squisher has seen the man.
    Charge,
}

/// How a level ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Cleared,
    Squashed,
    Squished,
}

#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub course: &'a Course,
    pub skill: Skill,
    pub score: u32,
    /// Counted from 1.
    pub number: u32,
    pub level: Level,
    maze: usize,
    rng: Rng,
}

impl<'a> Game<'a> {
    pub fn new(course: &'a Course, skill: Skill, seed: u64) -> Game<'a> {
        let mut rng = Rng::new(seed);
        let maze = rng.below(course.mazes.len() as u32) as usize;
        let level = Level::new(&course.mazes[maze], course.bags, &mut rng);
        Game { course, skill, score: 0, number: 1, level, maze, rng }
    }

    /// Goes on to a level in another maze. Returns false if the last was the last.
    pub fn next_level(&mut self) -> bool {
        let Course { mazes, levels, bags } = self.course;
        if self.number == *levels {
            return false;
        }
        self.number += 1;
        self.maze = (self.maze + 1 + self.rng.below(mazes.len() as u32 - 1) as usize) % mazes.len();
        self.level = Level::new(&mazes[self.maze], *bags, &mut self.rng);
        true
    }

    /// One tick of the timer.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> Option<Outcome> {
        let skill = self.skill.on_level(self.number);
        let Level { maze, dots, bags, man, squasher, squisher } = &mut self.level;
        man.walk(maze, skill.pace * 100);
        let here = man.walker.nearest_square();
        if std::mem::take(&mut dots[here]) {
            self.score += DOT_POINTS;
            events.push(Event::Dot(here));
        }
        if let Some(index) = bags.iter().position(|&bag| bag == here) {
            let steps = (BAG_POINTS.end() - BAG_POINTS.start()) / BAG_STEP;
            let worth = BAG_POINTS.start() + BAG_STEP * self.rng.below(steps + 1);
            bags.remove(index);
            self.score += worth;
            events.push(Event::Bag(here, worth));
        }
        if bags.is_empty() {
            return Some(Outcome::Cleared);
        }
        events.extend(squasher.hunt(maze, man, &skill, &mut self.rng));
        events.extend(squisher.hunt(maze, man, &skill, &mut self.rng));

        let (x, y) = man.walker.position(16, 16);
        let catcher = self.level.monsters().iter().position(|monster| {
            let at = monster.position(16, 16);
            (at.0 - x).abs() + (at.1 - y).abs() <= REACH
        });
        catcher.map(|monster| [Outcome::Squashed, Outcome::Squished][monster])
    }
}
