//! Two snakes in one arena, a step at a time.

use super::snake::START_LENGTH;
use super::{
    Arena, Cell, Command, Ending, Game, HEIGHT, Mode, Phase, Segment, Setup, Snake, Speed, WIDTH,
    Way, steps,
};

/// After so many steps, the points decide.
pub const MATCH_STEPS: u32 = steps(90);

/// A game for each snake. After every step both hold the same arena, and each the other's snake.
#[derive(Clone, Debug)]
pub struct Pair {
    pub games: [Game; 2],
    pub steps: u32,
}

impl Pair {
    /// The snakes start at opposite corners, so that they pass each other if nobody steers.
    pub fn new(mode: Mode, seed: u64) -> Pair {
        let start = |way: Way, place: fn(i32) -> Cell| {
            let mut game =
                Game::new(Setup { mode, speed: Speed::Normal, three_lives: false }, seed);
            let cells = (2..2 + START_LENGTH as i32).rev().map(place);
            game.snake = Snake::of(cells.map(|cell| Segment { cell, entered: way, bulges: false }));
            game.arena = Arena::empty();
            game.phase = Phase::Running;
            game.events.clear();
            game
        };
        let first = start(Way::Right, |x| Cell { x, y: 3 });
        let second = start(Way::Left, |x| Cell { x: WIDTH - 1 - x, y: HEIGHT - 4 });
        let mut pair = Pair { games: [first, second], steps: 0 };
        pair.share(1);
        pair.games[0].restock();
        pair.share(0);
        pair
    }

    /// Whether a snake has stopped, or the time is up.
    pub fn is_over(&self) -> bool {
        self.steps >= MATCH_STEPS || self.games.iter().any(|game| game.phase != Phase::Running)
    }

    /// Both snakes take a step at once, each after its command.
    pub fn step(&mut self, commands: [Option<Command>; 2]) {
        self.steps += 1;
        // Whatever one snake must do before the other, they take turns at.
        let order = [self.steps as usize % 2, 1 - self.steps as usize % 2];
        for index in order {
            if let Some(command) = commands[index] {
                self.games[index].command(command);
                self.share(index);
            }
        }
        let collides = self.games.each_ref().map(Game::meets_rival);
        for index in order {
            let game = &mut self.games[index];
            game.wear_off_spells();
            if let Err(ending) =
                if collides[index] { Err(Ending::HitRival) } else { game.slither() }
            {
                game.crash(ending);
            }
            self.share(index);
        }
        self.games[0].age_items();
        self.games[0].restock();
        self.share(0);
    }

    /// Stands for all that decides the next step.
    pub fn checksum(&self) -> u64 {
        let mut numbers = vec![self.games[0].rng.clone().next_u64()];
        numbers.extend(
            self.games[0]
                .arena
                .items()
                .map(|(cell, item)| cell.index() as u64 + (u64::from(item.age) << 16)),
        );
        for game in &self.games {
            numbers.extend([game.score, game.snake.growth as u64]);
            numbers.extend(game.snake.body.iter().map(|segment| segment.cell.index() as u64));
        }
        numbers.into_iter().fold(0, |sum: u64, number| {
            (sum.rotate_left(23) ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }

    /// Shows the other game what one has done.
    fn share(&mut self, from: usize) {
        let [from, to] = self.games.get_disjoint_mut([from, 1 - from]).expect("two games");
        to.arena.clone_from(&from.arena);
        to.rng = from.rng.clone();
        to.rival = Some(from.snake.clone());
    }
}

impl Game {
    /// Whether the next step leads into the rival, or to the same cell as the rival's does.
    fn meets_rival(&self) -> bool {
        let ahead = |snake: &Snake| snake.head().cell.towards(snake.heading());
        let (Some(rival), Some(cell)) = (&self.rival, ahead(&self.snake)) else { return false };
        ahead(rival) == Some(cell)
            || rival.segment_at(cell).is_some_and(|segment| !rival.moves_off(segment))
    }

    /// Takes the step that a match is likely to, before the rival's is known. Tells whether it could.
    pub fn foresee(&mut self, command: Option<Command>) -> bool {
        /// So much of the rival's tail may be gone by then.
        const SLACK: usize = 3;
        command.into_iter().for_each(|command| self.command(command));
        self.wear_off_spells();
        let cell = self.snake.head().cell.towards(self.snake.heading());
        let is_hit = |(rival, cell): (&Snake, Cell)| {
            rival.segment_at(cell).is_some_and(|at| at + SLACK < rival.length())
        };
        !self.rival.as_ref().zip(cell).is_some_and(is_hit) && self.slither().is_ok()
    }
}
