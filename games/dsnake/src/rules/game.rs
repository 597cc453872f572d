//! A game, frame by frame.

use vhw::Rng;

use super::stage::Quest;
use super::{Arena, Cell, Count, FRAMES_PER_SECOND, Kind, Mode, Power, Powers, Setup};
use super::{Snake, Spell, Tally, Ware, Way};

/// How long a snake waits at the start for its first key.
const READY_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// How long it lies after a crash, and then how long each segment takes to go.
const STUNNED_FRAMES: u32 = FRAMES_PER_SECOND / 2;
const SHRINK_FRAMES: u32 = 2;
const LENGTH_FOR_A_BONUS_POINT: usize = 50;

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Turn(Way),
    Reverse,
    BombBlue,
    BombGrey,
    BuyAntidote,
    BuyDiet,
    BuyMultiplier,
    BuyLife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    HitWall,
    AteItself,
    HitRival,
    ArenaFull,
    /// A stage of a tour is done.
    GoalMet,
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// At the start of a life, for so many frames yet.
    Ready(u32),
    Running,
    /// So many frames after a crash, with a life to spare.
    Shrinking(u32),
    Over(Ending),
}

/// Something to show or sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Appeared(Cell, Kind),
    Vanished(Cell, Kind),
    /// Food has turned into this.
    Turned(Cell, Kind),
    /// Stone food has reached this number.
    Counted(Cell, u8),
    Ate {
        cell: Cell,
        kind: Kind,
        points: u32,
        is_immune: bool,
    },
    Tailbite {
        points: u32,
        lost: Vec<Cell>,
    },
    Got(Power),
    WoreOff(Spell),
    Reversed,
    Detonated,
    /// A shield, or the guard of a new life, has taken a wall.
    Shielded,
    Demolished(Cell, Kind),
    /// A command could not be carried out.
    Refused,
    Crashed,
    Shrank(Cell),
    Restarted,
    Filled,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub setup: Setup,
    pub phase: Phase,
    pub snake: Snake,
    /// In a match, the other snake in the arena.
    pub rival: Option<Snake>,
    pub arena: Arena,
    pub powers: Powers,
    pub score: u64,
    /// The present one included.
    pub lives: u32,
    /// How far the snake is towards its next step, out of [`FRAMES_PER_SECOND`].
    pub stride: u32,
    /// What has happened since these were last taken.
    pub events: Vec<Event>,
    pub(super) tally: Tally,
    pub(super) rng: Rng,
    pub(super) quest: Option<Quest>,
    frames_run: u32,
}

impl Game {
    pub fn new(setup: Setup, seed: u64) -> Game {
        let mut game = Game {
            setup,
            phase: Phase::Ready(READY_FRAMES),
            snake: Snake::at_start(),
            rival: None,
            arena: Arena::empty(),
            powers: Powers::default(),
            score: 0,
            lives: setup.lives(),
            stride: 0,
            events: Vec::new(),
            tally: Tally::default(),
            rng: Rng::new(seed),
            quest: None,
            frames_run: 0,
        };
        game.restock();
        game
    }

    /// Its snake, and any rival.
    pub fn snakes(&self) -> impl Iterator<Item = &Snake> {
        std::iter::once(&self.snake).chain(&self.rival)
    }

    /// What the game adds to the statistics.
    pub fn tally(&self) -> Tally {
        let mut tally = self.tally.clone();
        tally.add(Count::Games, 1);
        tally.add(Count::Seconds, (self.frames_run / FRAMES_PER_SECOND).into());
        tally.add(Count::Points, self.score);
        tally.add(Count::Best, self.score);
        tally.add(Count::Longest, self.snake.length() as u64);
        tally
    }

    pub fn command(&mut self, command: Command) {
        if matches!((self.phase, command), (Phase::Ready(_), Command::Turn(_))) {
            self.phase = Phase::Running;
        }
        let (mode, is_running) = (self.setup.mode, self.phase == Phase::Running);
        let done = match command {
            _ if matches!(self.phase, Phase::Over(_)) => return,
            Command::BuyLife if mode == Mode::Cash && self.setup.three_lives => {
                self.buy(Ware::Life, Power::Life)
            }
            _ if !is_running => return,
            Command::Turn(way) if self.powers.has(Spell::Poison) => {
                return self.snake.turn(way.opposite());
            }
            Command::Turn(way) => return self.snake.turn(way),
            _ if !mode.is_deluxe() => return,
            Command::Reverse => self.reverse(),
            Command::BombBlue => self.detonate(Kind::BlueWall),
            Command::BombGrey => self.detonate(Kind::GreyWall),
            _ if mode != Mode::Cash => return,
            Command::BuyAntidote => self.buy(Ware::Antidote, Power::Antidote),
            Command::BuyDiet => self.buy(Ware::Diet, Power::Diet),
            Command::BuyMultiplier => self.buy(Ware::Multiplier, Power::Doubler),
            Command::BuyLife => return,
        };
        self.events.extend((!done).then_some(Event::Refused));
    }

    fn reverse(&mut self) -> bool {
        let paid = self.pay(Ware::Reverse);
        if paid {
            self.snake.reverse();
            self.stride = 0;
            self.events.push(Event::Reversed);
        }
        paid
    }

    /// Lets a frame pass.
    pub fn tick(&mut self) {
        match self.phase {
            Phase::Ready(0) => self.phase = Phase::Running,
            Phase::Ready(frames) => self.phase = Phase::Ready(frames - 1),
            Phase::Running => self.run(),
            Phase::Shrinking(frames) => self.shrink(frames + 1),
            Phase::Over(_) => {}
        }
    }

    fn run(&mut self) {
        self.frames_run += 1;
        if self.frames_run.is_multiple_of(FRAMES_PER_SECOND) && self.setup.mode != Mode::UltraBasic
        {
            self.award(1 + (self.snake.length() / LENGTH_FOR_A_BONUS_POINT) as u32);
        }
        self.stride += self.setup.speed.steps_a_second();
        if self.stride >= FRAMES_PER_SECOND {
            self.stride -= FRAMES_PER_SECOND;
            self.step();
        }
    }

    pub(super) fn step(&mut self) {
        self.wear_off_spells();
        if let Err(ending) = self.slither() {
            return self.crash(ending);
        }
        self.tally.add(Count::Longest, self.snake.length() as u64);
        self.age_items();
        self.restock();
        if self.is_full() {
            self.phase = Phase::Over(Ending::ArenaFull);
            self.events.push(Event::Filled);
        } else {
            self.judge_goal();
        }
    }

    /// Moves the head into whatever is in front of it.
    pub(super) fn slither(&mut self) -> Result<(), Ending> {
        let cell = self
            .snake
            .beyond(self.snake.head().cell, self.snake.heading())
            .ok_or(Ending::HitWall)?;
        let mut meal = None;
        match (self.snake.segment_at(cell), self.arena.at(cell)) {
            (Some(segment), _) if self.setup.mode.is_deluxe() && self.snake.is_tail(segment) => {
                self.bite_tail(cell);
                return Ok(());
            }
            (Some(segment), _) if !self.snake.moves_off(segment) => return Err(Ending::AteItself),
            (_, Some(rock)) if rock.kind == Kind::Rock => return Err(Ending::HitWall),
            (_, Some(wall)) if wall.kind.is_wall() => {
                let survives = self.powers.has(Spell::Guard)
                    || wall.kind == Kind::BlueWall && self.pay(Ware::Shield);
                if !survives {
                    return Err(Ending::HitWall);
                }
                self.events.push(Event::Shielded);
                self.demolish(cell);
            }
            _ => meal = self.arena.take(cell),
        }
        self.snake.advance(cell);
        if let Some(item) = meal {
            self.eat(cell, item.kind);
        }
        Ok(())
    }

    pub(super) fn crash(&mut self, ending: Ending) {
        self.lives -= 1;
        self.stride = FRAMES_PER_SECOND - 1;
        self.phase = if self.lives == 0 { Phase::Over(ending) } else { Phase::Shrinking(0) };
        self.powers.end_spells();
        self.tally.add(Count::Crashes, 1);
        self.events.push(Event::Crashed);
    }

    fn shrink(&mut self, frames: u32) {
        self.phase = Phase::Shrinking(frames);
        if frames < STUNNED_FRAMES || !frames.is_multiple_of(SHRINK_FRAMES) {
            return;
        }
        if self.snake.shorten() {
            return self.events.extend(self.snake.vacated.map(|gone| Event::Shrank(gone.cell)));
        }
        let wraps = self.snake.wraps;
        self.snake = Snake::at_start();
        self.snake.wraps = wraps;
        for segment in &self.snake.body {
            self.arena.take(segment.cell);
        }
        self.powers.start(Spell::Guard);
        self.get_ready();
        self.events.push(Event::Restarted);
    }

    pub(super) fn get_ready(&mut self) {
        self.stride = 0;
        self.phase = Phase::Ready(READY_FRAMES);
    }
}
