//! One game, from the first piece to the last.

use vhw::Rng;

use super::Mode;
use super::field::{Fall, Field, HEIGHT, Jewel, KINDS, Place, STONE, WIDTH};
use super::piece::{CELL, MAGIC, Piece};
use super::score::{SPARED_MAGIC_POINTS, Score};
use super::steering::{Controls, Nudge, Steering};

/// Flash Columns' jewel: the fourth from the left, on the bottom row.
pub const FLASHING: Place = (3, 0);
/// The ticks for which a landed piece can still slide. Down makes them pass faster.
const GRACE: u32 = 30;
const HURRIED_GRACE_STEP: u32 = 4;
/// What Down adds to the speed.
const HURRY: u32 = 200;
/// A Down that is still held from the last piece does not throw the next one away at once.
const DEAF_TICKS: u32 = 10;
const ENTRY_SPEED: u32 = 96;
/// The fewest and most pieces from one magic column to the next.
const MAGIC_GAP: (i32, i32) = (35, 55);

/// How far loose jewels have fallen after some ticks, in units of altitude.
pub fn fallen(ticks: u32) -> u32 {
    32 * ticks + 10 * ticks * ticks
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A piece did not fit.
    Overflowed,
    /// The flashing jewel is gone.
    Cleared,
    /// A time trial has run its course.
    TimeUp,
}

/// What is going on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player has a piece.
    Steering(Piece),
    /// These jewels are disappearing.
    Vanishing(Vec<Place>),
    /// These jewels are on their way to where the field already has them.
    Settling(Vec<Fall>),
    /// Nothing more.
    Over(Ending),
}

/// Something to show or to sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The piece has been rotated.
    Rotated,
    /// The piece is now part of the field.
    Landed(Piece),
    /// Jewels have begun to disappear.
    Matched {
        /// Which.
        places: Vec<Place>,
        /// What they earn.
        points: u64,
        /// The step of the move, from 1.
        chain: u32,
    },
    /// A new level has been reached.
    LevelUp,
}

/// A game of any mode.
#[derive(Clone, Debug)]
pub struct Game {
    /// Which game it is.
    pub mode: Mode,
    /// The jewels at rest.
    pub field: Field,
    /// The next box, from the top down.
    pub next: [Jewel; 3],
    /// What is going on.
    pub phase: Phase,
    /// The ticks since the phase began.
    pub age: u32,
    /// How it stands.
    pub score: Score,
    /// Whether the flashing jewel has been matched.
    pub found: bool,
    /// How long matched jewels take to go.
    pub vanish_ticks: u32,
    /// In a time trial, the ticks that it lasts.
    pub limit: Option<u32>,
    kinds: u8,
    chain: u32,
    rested: u32,
    until_magic: i32,
    steering: Steering,
    rng: Rng,
}

impl Game {
    /// A game from one of [`Mode::starts`], in which jewels take `vanish_ticks` to disappear.
    pub fn new(mode: Mode, start: u32, vanish_ticks: u32, seed: u64) -> Game {
        let (mut rng, height) = (Rng::new(seed), (mode == Mode::Flash).then_some(start));
        let level = if height.is_some() { 1 } else { start };
        let mut game = Game {
            mode,
            field: Field::random(height.unwrap_or(0) as usize, &mut rng),
            next: [0; 3],
            phase: Phase::Settling(Vec::new()),
            age: 0,
            score: Score { level, height, ..Score::default() },
            found: false,
            vanish_ticks,
            limit: None,
            kinds: KINDS,
            chain: 0,
            rested: 0,
            until_magic: rng.between(MAGIC_GAP.0, MAGIC_GAP.1),
            steering: Steering::default(),
            rng,
        };
        game.deal();
        game
    }

    /// The same game, played with only so many kinds of jewel.
    pub fn with_kinds(mut self, kinds: u8) -> Game {
        if std::mem::replace(&mut self.kinds, kinds) != kinds {
            self.deal();
        }
        self
    }

    /// Whether a stack has come within a piece's length of the top.
    pub fn is_in_danger(&self) -> bool {
        self.ending().is_none() && (0..WIDTH).any(|x| self.field.height(x) + 4 >= HEIGHT)
    }

    /// How it has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// Whether its score may go on the high-score list, were it to stop now.
    pub fn counts(&self) -> bool {
        self.mode != Mode::Flash || self.found
    }

    /// Plays one frame.
    pub fn tick(&mut self, controls: Controls) -> Vec<Event> {
        let nudge = self.steering.nudge(controls);
        self.advance(nudge)
    }

    /// Plays one frame, whose keys have already been read.
    pub fn advance(&mut self, nudge: Nudge) -> Vec<Event> {
        let mut events = Vec::new();
        self.age = self.age.saturating_add(1);
        if !self.found && self.ending().is_none() {
            self.score.ticks = self.score.ticks.saturating_add(1);
        }
        match &self.phase {
            // A chain that has begun is played out.
            Phase::Steering(_) if self.limit.is_some_and(|limit| self.score.ticks >= limit) => {
                self.enter(Phase::Over(Ending::TimeUp))
            }
            &Phase::Steering(piece) => self.steer(piece, nudge, &mut events),
            Phase::Vanishing(places) if self.age >= self.vanish_ticks => {
                let falls = self.field.remove(places);
                self.enter(Phase::Settling(falls));
            }
            Phase::Settling(falls)
                if falls.iter().all(|&(_, rows)| fallen(self.age) >= rows as u32 * CELL) =>
            {
                self.look_for_lines(&mut events)
            }
            _ => {}
        }
        events
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0;
    }

    /// Refills the next box, and returns what it held.
    fn deal(&mut self) -> [Jewel; 3] {
        let mut jewels = [(); 3].map(|()| self.rng.below(self.kinds.into()) as Jewel);
        self.until_magic -= i32::from(self.mode == Mode::Columns);
        if self.until_magic == 0 {
            jewels = MAGIC;
            self.until_magic = self.rng.between(MAGIC_GAP.0, MAGIC_GAP.1);
        }
        std::mem::replace(&mut self.next, jewels)
    }

    fn steer(&mut self, mut piece: Piece, keys: Nudge, events: &mut Vec<Event>) {
        if keys.rotate {
            piece.rotate();
            events.push(Event::Rotated);
        }
        piece = piece.shifted(&self.field, keys.step).unwrap_or(piece);
        let (floor, hurried) = (piece.floor(&self.field), keys.down && self.age > DEAF_TICKS);
        if piece.altitude > floor {
            let mut speed = self.score.speed() + if hurried { HURRY } else { 0 };
            // It glides into view, unless that would rob the player of time over a tall stack.
            if !piece.is_inside() && piece.altitude > floor + 3 * CELL {
                speed = speed.max(ENTRY_SPEED);
            }
            let lower = piece.altitude.saturating_sub(speed).max(floor);
            if hurried {
                self.score.points +=
                    u64::from(piece.altitude.div_ceil(CELL) - lower.div_ceil(CELL));
            }
            piece.altitude = lower;
            self.rested = 0;
        } else {
            self.rested += if hurried { HURRIED_GRACE_STEP } else { 1 };
        }
        self.phase = Phase::Steering(piece);
        if self.rested >= GRACE {
            self.land(piece, events);
        }
    }

    fn land(&mut self, piece: Piece, events: &mut Vec<Event>) {
        let below = self.field.height(piece.x).checked_sub(1);
        let touched = below.and_then(|y| self.field.get((piece.x, y))).filter(|&it| it != STONE);
        let falls = piece.land(&mut self.field);
        events.push(Event::Landed(piece));
        self.chain = 0;
        self.rested = 0;
        if !piece.is_inside() {
            self.enter(Phase::Over(Ending::Overflowed));
        } else if MAGIC.contains(&piece.jewels[0]) {
            let doomed = |jewel| MAGIC.contains(&jewel) || Some(jewel) == touched;
            let places = self.field.jewels().filter(|&(_, jewel)| doomed(jewel));
            self.vanish(places.map(|(place, _)| place).collect(), MAGIC.len(), events);
        } else {
            self.enter(Phase::Settling(falls));
        }
    }

    fn look_for_lines(&mut self, events: &mut Vec<Event>) {
        let places = self.field.lines();
        if !places.is_empty() {
            self.vanish(places, 0, events);
        } else if self.found {
            self.enter(Phase::Over(Ending::Cleared));
        } else {
            let piece = Piece::new(self.deal(), self.mode == Mode::Rows);
            debug_assert!(piece.floor(&self.field) <= HEIGHT as u32 * CELL);
            self.enter(Phase::Steering(piece));
        }
    }

    /// Of the jewels at `places`, `magic` are not counted.
    fn vanish(&mut self, places: Vec<Place>, magic: usize, events: &mut Vec<Event>) {
        self.chain += 1;
        self.found |= self.mode == Mode::Flash && places.contains(&FLASHING);
        let level = self.score.level;
        let mut points = self.score.clear((places.len() - magic) as u32, self.chain);
        if places.len() == magic {
            points = SPARED_MAGIC_POINTS;
            self.score.points += points;
        }
        events.push(Event::Matched { places: places.clone(), points, chain: self.chain });
        events.extend((self.score.level > level).then_some(Event::LevelUp));
        self.enter(Phase::Vanishing(places));
    }
}
