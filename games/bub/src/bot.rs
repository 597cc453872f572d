//! A player that sees what a person sees and works the same keys.

use vhw::Rng;
use vhw_link::Strength;

use crate::rules::{Aim, Board, Cell, Colour, Controls, Ending, Flight, Pit, Play, Warning};

/// How far ahead the bot thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// It thinks of the loaded ball only.
    Casual,
    /// It also plans for the next ball.
    Expert,
}

/// The bot.
#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    /// The frames for which it rests between shots.
    rest: u32,
    /// The most half degrees by which it misses.
    shake: i32,
    rng: Rng,
    /// The pit that it last thought about, and the aim that it chose.
    plan: Option<(Pit, Aim)>,
    /// The frames for which it has been holding an arrow key.
    held: i32,
    rested: u32,
}

impl Bot {
    /// The demo's player, which loses no time.
    pub fn expert() -> Bot {
        Bot { rest: 0, ..Bot::rival(Strength::Hard, 0) }
    }

    /// One for a match, which rests between shots as a person does.
    pub fn rival(strength: Strength, seed: u64) -> Bot {
        let (skill, rest, shake) = match strength {
            Strength::Easy => (Skill::Casual, 130, 6),
            Strength::Normal => (Skill::Casual, 60, 0),
            Strength::Hard => (Skill::Expert, 25, 0),
        };
        Bot { skill, rest, shake, rng: Rng::new(seed), plan: None, held: 0, rested: 0 }
    }

    /// The keys that it holds during the next frame of `play`.
    pub fn controls(&mut self, play: &Play) -> Controls {
        self.rested = if play.is_ready() { self.rested + 1 } else { 0 };
        if self.rested <= self.rest {
            self.held = 0;
            return Controls::default();
        }
        let pit = *play.board().pit();
        let target = match self.plan {
            Some((seen, aim)) if seen == pit => aim,
            _ => {
                let miss = self.rng.between(-self.shake, self.shake);
                Aim::new(choose(play.board(), self.skill).half_degrees() + miss)
            }
        };
        let error = target.half_degrees() - play.aim().half_degrees();
        self.plan = (error != 0).then_some((pit, target));
        // Letting go for a frame slows the aimer, so it never overshoots, and near the mark taps
        // are quicker than holding on.
        let speed = Play::turn_speed(self.held + 1);
        let lets_go = speed > error.abs() || speed == 0 && error.abs() < 6;
        self.held = if lets_go { 0 } else { self.held + 1 };
        Controls {
            left: !lets_go && error < 0,
            right: !lets_go && error > 0,
            centre: false,
            fire: error == 0,
        }
    }
}

/// Each cell that a shot can reach, with the middle of the widest run of aims that reach it.
fn reachable(pit: &Pit, step: usize) -> Vec<(Cell, Aim)> {
    const SHALLOWEST: i32 = 152;
    let shots: Vec<(Cell, Aim)> = (-SHALLOWEST..=SHALLOWEST)
        .step_by(step)
        .map(|aim| (Flight::shot(Aim::new(aim)).destination(pit), Aim::new(aim)))
        .collect();
    let mut runs: Vec<&[(Cell, Aim)]> = shots.chunk_by(|a, b| a.0 == b.0).collect();
    runs.sort_by_key(|run| (run[0].0.number(), std::cmp::Reverse(run.len())));
    runs.dedup_by_key(|run| run[0].0);
    runs.iter().map(|run| run[run.len() / 2]).collect()
}

fn after(pit: &Pit, cell: Cell, colour: Colour, roof_falls: bool) -> Pit {
    let mut pit = *pit;
    pit.land(cell, colour);
    if roof_falls && pit.depth() <= Pit::VOID {
        pit.lower_roof();
    }
    pit
}

const LOST: i32 = 1_000_000;

/// How much work and danger a pit holds: a group costs more than a ball, a lone ball needs two
/// shots, and each row nearer the void costs more than the last.
fn trouble(pit: &Pit) -> i32 {
    if pit.depth() > Pit::VOID {
        return LOST;
    }
    let mut sum = i32::from(pit.depth()).pow(3) / 6;
    for colour in pit.colours() {
        sum += 10;
        for cell in pit.coloured(colour) {
            let mut group = pit.group(cell, colour);
            sum += 2 + i32::from(cell.row() - pit.roof());
            let lone = group.size() == 1;
            if group.next() == Some(cell) {
                sum += if lone { 40 } else { 20 };
            }
        }
    }
    sum
}

/// Aims that clear a puzzle, if a search of its most promising lines finds any. None of them needs
/// to be finer than a degree and a half.
pub fn solve(board: &Board) -> Option<Vec<Aim>> {
    const BEAM: usize = 150;
    let mut lines = vec![(board.clone(), Vec::new())];
    for _ in board.supply()? {
        let mut longer = Vec::new();
        for (board, aims) in lines.iter().filter(|line| line.0.ending().is_none()) {
            for (cell, aim) in easy_shots(board.pit()) {
                let (mut board, aims) = (board.clone(), [&aims[..], &[aim]].concat());
                board.land(cell);
                if board.ending() == Some(Ending::Cleared) {
                    return Some(aims);
                }
                longer.push((board, aims));
            }
        }
        longer.sort_by_cached_key(|line| trouble(line.0.pit()));
        longer.dedup_by(|a, b| a.0.pit() == b.0.pit());
        longer.truncate(BEAM);
        lines = longer;
    }
    None
}

/// The shots that land in the same cell when they are off by half a degree either way.
fn easy_shots(pit: &Pit) -> impl Iterator<Item = (Cell, Aim)> {
    reachable(pit, 2).into_iter().filter(|&(cell, aim)| {
        let lands =
            |error: i32| Flight::shot(Aim::new(aim.half_degrees() + error)).destination(pit);
        lands(-1) == cell && lands(1) == cell
    })
}

/// The best shot that a bot of this skill can see.
pub fn choose(board: &Board, skill: Skill) -> Aim {
    const SHORTLIST: usize = 6;
    let falls = |warning| board.warning() == warning;
    let mut options: Vec<(Pit, Aim)> = reachable(board.pit(), 2)
        .into_iter()
        .map(|(cell, aim)| (after(board.pit(), cell, board.loaded(), falls(Warning::Rapid)), aim))
        .collect();
    options.sort_by_cached_key(|(pit, aim)| (trouble(pit), aim.half_degrees().abs()));
    options.truncate(if skill == Skill::Expert { SHORTLIST } else { 1 });
    if options.len() > 1 {
        options.sort_by_cached_key(|(pit, _)| match trouble(pit) {
            0 => -1,
            LOST => 2 * LOST,
            _ => reachable(pit, 4)
                .into_iter()
                .map(|(cell, _)| trouble(&after(pit, cell, board.next(), falls(Warning::Slow))))
                .fold(LOST, i32::min),
        });
    }
    options[0].1
}
