//! One player's game in a match: what its matches earn, and the floor that its rival raises.

use crate::rules::{Ending, Event, Game, HEIGHT, Mode, Nudge, Phase, WIDTH};

/// So many cleared jewels earn a row. So does each step of a chain after the first.
pub const JEWELS_A_ROW: u32 = 12;
/// The same in every skin, so that none is an advantage.
const VANISH_TICKS: u32 = 24;
const FIRST_LEVEL: u32 = 2;
const FLASH_HEIGHT: u32 = 3;

/// How a player's game has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Overflowed,
    Cleared,
    GaveUp,
}

pub struct Well {
    pub game: Game,
    /// The ticks played.
    pub ticks: u32,
    /// How it has stopped, and the tick in which that counts.
    pub fate: Option<(Fate, u32)>,
    /// The tick of each match, and the jewels cleared by then.
    matches: Vec<(u32, u32)>,
    /// The rows that it has earned, but not yet spent.
    earned: u32,
    /// The rows that it has sent to its rival, and those that it has had in return.
    pub sent: u32,
    pub taken: u32,
}

impl Well {
    pub fn new(mode: Mode, seed: u64) -> Well {
        let start = if mode == Mode::Flash { FLASH_HEIGHT } else { FIRST_LEVEL };
        let game = Game::new(mode, start, VANISH_TICKS, seed);
        Well { game, ticks: 0, fate: None, matches: Vec::new(), earned: 0, sent: 0, taken: 0 }
    }

    /// Whether a piece has just appeared, which is when the floor moves.
    pub fn is_between_pieces(&self) -> bool {
        matches!(self.game.phase, Phase::Steering(_)) && self.game.age == 0
    }

    /// Plays a tick. When a move is over, the rows that it has earned lower this floor, and any
    /// that are left are sent.
    pub fn advance(&mut self, nudge: Nudge) -> Vec<Event> {
        let before = self.game.score.jewels;
        let events = self.game.advance(nudge);
        self.ticks += 1;
        if self.game.score.jewels > before {
            self.matches.push((self.ticks, self.game.score.jewels));
        }
        let fate =
            |ending| if ending == Ending::Cleared { Fate::Cleared } else { Fate::Overflowed };
        self.fate = self.game.ending().map(|ending| (fate(ending), self.ticks));
        if self.game.mode != Mode::Flash {
            let is_chain =
                events.iter().any(|event| matches!(event, Event::Matched { chain: 2.., .. }));
            self.earned +=
                self.game.score.jewels / JEWELS_A_ROW - before / JEWELS_A_ROW + u32::from(is_chain);
        }
        if self.is_between_pieces() {
            let (floor, earned) =
                (self.game.field.floor() as u32, std::mem::take(&mut self.earned));
            self.game.field.set_floor(floor.saturating_sub(earned) as usize);
            self.sent += earned.saturating_sub(floor);
        }
        events
    }

    /// The jewels cleared before a tick. A player may have gone on until the news of it came.
    pub fn jewels_before(&self, tick: u32) -> u32 {
        self.matches.iter().rfind(|(when, _)| *when < tick).map_or(0, |&(_, jewels)| jewels)
    }

    /// Raises the floor by a row, between pieces.
    pub fn take_row(&mut self) {
        let field = &mut self.game.field;
        field.set_floor(field.floor() + 1);
        self.taken += 1;
        if (0..WIDTH).any(|x| field.height(x) > HEIGHT) {
            self.game.phase = Phase::Over(Ending::Overflowed);
            self.stop(Fate::Overflowed);
        }
    }

    /// Stops it after a tick that the rival may already have seen, so that it counts in the next.
    pub fn stop(&mut self, fate: Fate) {
        self.fate = Some((fate, self.ticks + 1));
    }
}
