//! One match in lockstep: a step is taken when both players' inputs for it are here.
//!
//! Only the player's own snake is shown ahead of that, by the inputs that have been sent, so that
//! it answers a key as promptly as in a game for one.

use std::cmp::Ordering;
use std::collections::VecDeque;

use vhw_link::{Connection, Fault, LAST_MOVE, Outcome, Rules, Side, Strength, Verdict};

use super::clock::{Clock, LONGEST_DELAY};
use crate::bot::Rival;
use crate::rules::{Command, Ending, Event, FRAMES_PER_SECOND, Game, Mode, Pair, Phase, Way};

/// The moves that are inputs for a step. [`GIVE_UP`] is one too.
const INPUTS: [Option<Command>; 8] = [
    None,
    Some(Command::Turn(Way::Up)),
    Some(Command::Turn(Way::Right)),
    Some(Command::Turn(Way::Down)),
    Some(Command::Turn(Way::Left)),
    Some(Command::Reverse),
    Some(Command::BombBlue),
    Some(Command::BombGrey),
];
const GIVE_UP: u8 = INPUTS.len() as u8;
/// The first move that tells the sender's delay, in pairs of frames.
const DELAY: u8 = GIVE_UP + 1;
/// The first that is a checksum of the sender's next step.
const CHECKSUM: u8 = DELAY + LONGEST_DELAY as u8 / 2 + 1;
/// The commands that can wait for their steps.
const WAITING: usize = 3;

/// Each pair of things has this side's first, but for the games of the [`Pair`].
pub struct Duel {
    pub pair: Pair,
    /// Which of the pair's games is this side's.
    own: usize,
    clock: Clock,
    /// Commands that have no step yet.
    commands: VecDeque<Command>,
    /// The inputs for the steps that have not been taken.
    inputs: [VecDeque<u8>; 2],
    /// The checksums that have not been compared.
    checksums: [VecDeque<u8>; 2],
    gave_up: bool,
    /// This side's game as it will be after its inputs, unless its snake is stopped on the way.
    foreseen: Game,
    is_stopped: bool,
}

impl vhw_link::Duel for Duel {
    type Controls = Vec<Command>;
    /// An event, and whether it is in this side's game (0) or the other (1).
    type Event = (usize, Event);
    type Bot = Rival;

    const RULES: &[Rules] = &[
        Rules {
            title: "Deluxe",
            summary: "Make your rival crash, or lead on points after 90 seconds. With frogs, mushrooms and power-ups.",
        },
        Rules {
            title: "Basic",
            summary: "Make your rival crash, or lead on points after 90 seconds. Food that is left turns into walls.",
        },
    ];

    fn start(side: Side, rules: usize, seed: u64) -> Duel {
        let (pair, own) = (Pair::new([Mode::Deluxe, Mode::Basic][rules], seed), side as usize);
        let (clock, commands, inputs, checksums) = Default::default();
        let foreseen = pair.games[own].clone();
        Duel {
            pair,
            own,
            clock,
            commands,
            inputs,
            checksums,
            gave_up: false,
            foreseen,
            is_stopped: false,
        }
    }

    fn follow(&mut self, code: u8, _: &mut Connection) -> Result<(), Fault> {
        match code {
            ..DELAY => self.inputs[1].push_back(code),
            DELAY..CHECKSUM => self.clock.hear_delay(2 * u32::from(code - DELAY)),
            _ => self.checksums[1].push_back(code),
        }
        self.compare_checksums()
    }

    fn warm_up(&mut self, commands: Vec<Command>) {
        commands.into_iter().for_each(|command| self.queue(command));
    }

    fn tick(&mut self, commands: Vec<Command>, line: &mut Connection) -> Vec<(usize, Event)> {
        if self.pair.is_over() || line.fault().is_some() {
            return Vec::new();
        }
        self.warm_up(commands);
        if self.clock.advance_own() {
            self.send_input(line);
        }
        if self.clock.advance_shared(self.inputs[1].len()) {
            self.step(line);
        }
        let mut events = Vec::new();
        for (side, index) in [self.own, 1 - self.own].into_iter().enumerate() {
            events.extend(self.pair.games[index].events.drain(..).map(|event| (side, event)));
        }
        events
    }

    fn give_up(&mut self, _: &mut Connection) {
        self.gave_up = true;
    }

    fn is_finished(&self) -> bool {
        self.gave_up || self.pair.is_over()
    }

    fn verdict(&self) -> Option<Verdict> {
        let [own, rival] = self.games();
        let (outcome, cause) = match (own.phase, rival.phase, own.score.cmp(&rival.score)) {
            _ if !self.pair.is_over() => return None,
            (Phase::Over(ending), Phase::Running, _) => (Outcome::Lost, causes(ending)[0]),
            (Phase::Running, Phase::Over(ending), _) => (Outcome::Won, causes(ending)[1]),
            (Phase::Running, _, Ordering::Greater) => {
                (Outcome::Won, "Time is up, and you have more points.")
            }
            (Phase::Running, _, Ordering::Less) => {
                (Outcome::Lost, "Time is up, and you have fewer points.")
            }
            (.., Ordering::Greater) => (Outcome::Won, "Both stopped, and you have more points."),
            (.., Ordering::Less) => (Outcome::Lost, "Both stopped, and you have fewer points."),
            (.., Ordering::Equal) => (Outcome::Drawn, "You are level on points."),
        };
        Some(Verdict { outcome, cause })
    }

    fn tally(&self) -> (&'static str, [u64; 2]) {
        ("Points", self.games().map(|game| game.score))
    }

    fn bot(strength: Strength, seed: u64) -> Rival {
        Rival::new(strength, seed)
    }

    fn bot_controls(&self, bot: &mut Rival) -> Vec<Command> {
        let is_due = self.clock.is_step_due() && self.commands.is_empty() && !self.is_finished();
        is_due.then(|| bot.command(&self.foreseen)).into_iter().flatten().collect()
    }
}

/// What the loser is told, and the winner.
fn causes(ending: Ending) -> [&'static str; 2] {
    match ending {
        Ending::GaveUp => ["You gave up.", "Your rival gave up."],
        Ending::AteItself => ["You ate yourself.", "Your rival tied a knot."],
        Ending::HitRival => ["You ran into your rival.", "Your rival ran into you."],
        Ending::HitWall | Ending::ArenaFull | Ending::GoalMet => {
            ["You hit a wall.", "Your rival hit a wall."]
        }
    }
}

impl Duel {
    /// The two games, as of the last step taken.
    pub fn games(&self) -> [&Game; 2] {
        [self.own, 1 - self.own].map(|index| &self.pair.games[index])
    }

    /// The two games as they are to be shown, each with its snake part of the way to its next step.
    pub fn scenes(&self) -> [Game; 2] {
        let ([own, rival], is_over) = (self.games(), self.pair.is_over());
        let mut scenes = [if is_over { own } else { &self.foreseen }, rival].map(Game::clone);
        let stopped = [is_over || self.is_stopped, is_over];
        for ((scene, stride), is_stopped) in
            scenes.iter_mut().zip(self.clock.strides()).zip(stopped)
        {
            scene.stride = if is_stopped { FRAMES_PER_SECOND - 1 } else { stride };
        }
        scenes
    }

    /// The input delay, in frames.
    #[cfg(test)]
    pub fn delay(&self) -> u32 {
        self.clock.delay()
    }

    /// A turn that is no turn would only keep the next one waiting for a step.
    fn queue(&mut self, command: Command) {
        let heading = match self
            .commands
            .iter()
            .rfind(|it| matches!(it, Command::Turn(_) | Command::Reverse))
        {
            Some(&Command::Turn(way)) => Some(way),
            Some(_) => None,
            None => Some(self.foreseen.snake.head().entered),
        };
        let is_idle = |way: Way| heading == Some(way) || heading == Some(way.opposite());
        let is_useful = INPUTS.contains(&Some(command))
            && !matches!(command, Command::Turn(way) if is_idle(way));
        if is_useful && self.commands.len() < WAITING {
            self.commands.push_back(command);
        }
    }

    fn send_input(&mut self, line: &mut Connection) {
        let command = self.commands.pop_front();
        let input = INPUTS.iter().position(|&input| input == command).filter(|_| !self.gave_up);
        let input = input.map_or(GIVE_UP, |input| input as u8);
        line.send(input);
        self.inputs[0].push_back(input);
        self.foresee();
    }

    fn step(&mut self, line: &mut Connection) {
        let mut inputs = self
            .inputs
            .each_mut()
            .map(|inputs| inputs.pop_front().expect("the clock waits for both"));
        inputs.rotate_left(self.own);
        match inputs.map(|input| INPUTS.get(usize::from(input)).copied()) {
            [Some(first), Some(second)] => self.pair.step([first, second]),
            _ => {
                for (game, _) in self.pair.games.iter_mut().zip(inputs).filter(|it| it.1 == GIVE_UP)
                {
                    game.phase = Phase::Over(Ending::GaveUp);
                }
            }
        }
        let checksum =
            CHECKSUM + ((self.pair.checksum() >> 32) % u64::from(LAST_MOVE - CHECKSUM + 1)) as u8;
        line.send(checksum);
        self.checksums[0].push_back(checksum);
        if let Err(fault) = self.compare_checksums() {
            line.fail(fault);
        }
        if self.pair.steps.is_multiple_of(8) {
            line.send(DELAY + self.clock.delay().min(LONGEST_DELAY) as u8 / 2);
        }
        self.foresee();
    }

    fn foresee(&mut self) {
        self.foreseen = self.pair.games[self.own].clone();
        let mut commands = self.inputs[0].iter().map(|&input| INPUTS.get(usize::from(input)));
        self.is_stopped =
            !commands.all(|command| command.is_some_and(|&it| self.foreseen.foresee(it)));
    }

    fn compare_checksums(&mut self) -> Result<(), Fault> {
        let [own, rivals] = &mut self.checksums;
        let count = own.len().min(rivals.len());
        if own.drain(..count).eq(rivals.drain(..count)) { Ok(()) } else { Err(Fault::Split) }
    }
}
