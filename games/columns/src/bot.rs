//! The player of the demo.

use crate::rules::{CELL, Controls, FLASHING, Field, Game, MAGIC, Mode, Phase, Piece, WIDTH};

/// The ticks between two of its key presses.
const PACE: u32 = 8;

/// Looks one piece ahead, and presses keys at a human pace.
#[derive(Debug, Default)]
pub struct Bot {
    goal: Option<Piece>,
}

impl Bot {
    /// Its keys for the game's next tick.
    pub fn controls(&mut self, game: &Game) -> Controls {
        let Phase::Steering(piece) = game.phase else {
            self.goal = None;
            return Controls::default();
        };
        let goal = *self.goal.get_or_insert_with(|| best(game, piece));
        let press = game.age % PACE == PACE - 1;
        Controls {
            left: press && goal.x < piece.x,
            right: press && goal.x > piece.x,
            rotate: press && goal.jewels != piece.jewels,
            down: (goal.x, goal.jewels) == (piece.x, piece.jewels) && game.age > 4 * PACE,
        }
    }
}

fn best(game: &Game, mut piece: Piece) -> Piece {
    let mut choices = Vec::new();
    for _ in 0..3 {
        choices.extend((0..=WIDTH - piece.size().0).map(|x| Piece { x, ..piece }));
        piece.rotate();
    }
    choices.into_iter().max_by_key(|&choice| worth(game, choice)).unwrap_or(piece)
}

fn worth(game: &Game, mut piece: Piece) -> i32 {
    let mut field = game.field.clone();
    piece.altitude = piece.floor(&field);
    if !piece.is_inside() {
        return i32::MIN;
    }
    if MAGIC.contains(&piece.jewels[0]) {
        return (piece.altitude / CELL) as i32;
    }
    piece.land(&mut field);
    loop {
        let lines = field.lines();
        if game.mode == Mode::Flash && lines.contains(&FLASHING) {
            return i32::MAX;
        }
        if lines.is_empty() {
            return promise(&field, game.mode);
        }
        field.remove(&lines);
    }
}

/// Low stacks are good, and so are pairs near their tops.
fn promise(field: &Field, mode: Mode) -> i32 {
    let worth = |(place @ (x, y), jewel)| {
        let ways = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
        let pairs = ways.filter(|&way| field.beside(place, way, 1) == Some(jewel)).count() as i32;
        let in_the_way = mode == Mode::Flash && FLASHING.0.abs_diff(x) <= 1;
        let pair_worth = if y + 3 >= field.height(x) { 7 } else { 3 };
        pairs * pair_worth - 12 - y as i32 - if in_the_way { 5 } else { 0 }
    };
    field.jewels().map(worth).sum()
}
