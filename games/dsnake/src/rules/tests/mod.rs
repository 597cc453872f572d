//! The rules against the manual. Every expected number is the manual's, or a stated choice.

mod arena;
mod eating;
mod lives;
mod moving;
mod powers;

use super::*;

const FROG: Kind = Kind::Frog { facing: Way::Up, hopped: false };

fn seeded(mode: Mode, seed: u64) -> Game {
    let mut game = Game::new(Setup { mode, speed: Speed::Normal, three_lives: false }, seed);
    (game.phase, game.arena) = (Phase::Running, Arena::empty());
    game.events.clear();
    game
}

/// A running game in an empty arena.
fn game(mode: Mode) -> Game {
    seeded(mode, 1)
}

/// A snake that has gone from `tail` along `ways`.
fn snake(tail: Cell, ways: impl IntoIterator<Item = Way>) -> Snake {
    let mut body = vec![Segment { cell: tail, entered: Way::Right, bulges: false }];
    for way in ways {
        let cell = body[body.len() - 1].cell.towards(way).unwrap();
        body.push(Segment { cell, entered: way, bulges: false });
    }
    Snake::of(body.into_iter().rev())
}

/// A snake that winds down from the top left corner, row by row.
fn winding(length: usize) -> Snake {
    let row = |way| std::iter::repeat_n(way, WIDTH as usize - 1).chain([Way::Down]);
    let ways = [Way::Right, Way::Left].into_iter().cycle().flat_map(row);
    snake(Cell { x: 0, y: 0 }, ways.take(length - 1))
}

/// A snake whose next step is into the segment that is `from_end` before its last.
fn hooked(length: usize, from_end: usize) -> Snake {
    let side = (length - from_end) / 2 - 1;
    let ways = [vec![Way::Right; from_end + side], vec![Way::Down], vec![Way::Left; side]];
    let mut snake = snake(Cell { x: 1, y: 5 }, ways.concat());
    assert_eq!(snake.length(), length);
    snake.turn(Way::Up);
    snake
}

impl Game {
    fn ahead(&self) -> Cell {
        self.snake.head().cell.towards(self.snake.heading()).unwrap()
    }

    /// Steps into a thing, and returns the points and the length that it was worth.
    fn meet(&mut self, kind: Kind) -> (u64, i32) {
        let before = (self.score, self.snake.growth);
        self.arena.put(self.ahead(), Item::lasting(kind));
        self.step();
        (self.score - before.0, self.snake.growth - before.1)
    }

    /// Puts things in the bottom rows, out of the way.
    fn stock(&mut self, kind: Kind, count: usize) {
        let free: Vec<Cell> = Cell::all().filter(|&cell| self.arena.at(cell).is_none()).collect();
        free.iter().rev().take(count).for_each(|&cell| self.arena.put(cell, Item::lasting(kind)));
    }

    fn count(&self, kind: Kind) -> usize {
        self.arena.count(|other| other == kind)
    }

    /// Lets frames pass, with the snake put back at its start and nothing in its way.
    fn idle(&mut self, frames: u32) {
        for _ in 0..frames {
            self.snake = Snake::at_start();
            self.arena.take(self.ahead());
            self.tick();
        }
    }
}
