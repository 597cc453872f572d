//! An arena with rocks in it or open edges, and the goal that it sets on a tour.

use super::{Arena, Cell, Ending, Game, Item, Kind, Phase, Snake};

/// The points for finishing a tour's first stage. The second gives twice as many, and so on.
const STAGE_POINTS: u32 = 200;

/// Each is counted from the start of the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// So many numbered foods.
    Food(u32),
    Length(u32),
    Points(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub name: String,
    pub rocks: Vec<Cell>,
    /// Whether a snake that leaves by one edge comes in at the opposite one.
    pub wraps: bool,
    pub goal: Goal,
}

/// A goal, and how far the game was when it was set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quest {
    goal: Goal,
    number: u32,
    score: u64,
    pub meals: u32,
}

impl Game {
    /// Moves to an arena with a new snake, keeping the score, the lives and what is held. On a tour
    /// it has a `number`, from 1, and its goal then ends it.
    pub fn enter(&mut self, stage: &Stage, number: Option<u32>) {
        self.arena = Arena::empty();
        stage.rocks.iter().for_each(|&cell| self.arena.put(cell, Item::lasting(Kind::Rock)));
        self.snake = Snake::at_start();
        self.snake.wraps = stage.wraps;
        self.powers.end_spells();
        self.quest =
            number.map(|number| Quest { goal: stage.goal, number, score: self.score, meals: 0 });
        self.get_ready();
        self.events.clear();
        self.restock();
    }

    /// On a tour: the goal, how much of it is done, and how much there is.
    pub fn progress(&self) -> Option<(Goal, u32, u32)> {
        let Quest { goal, score, meals, .. } = self.quest?;
        let (done, wanted) = match goal {
            Goal::Food(wanted) => (meals, wanted),
            Goal::Length(wanted) => (self.snake.length() as u32, wanted),
            Goal::Points(wanted) => ((self.score - score).min(wanted.into()) as u32, wanted),
        };
        Some((goal, done.min(wanted), wanted))
    }

    pub(super) fn judge_goal(&mut self) {
        if let (Some(quest), Some((_, done, wanted))) = (self.quest, self.progress())
            && done == wanted
        {
            self.score += u64::from(STAGE_POINTS * quest.number);
            self.phase = Phase::Over(Ending::GoalMet);
            self.events.push(super::Event::Filled);
        }
    }
}
