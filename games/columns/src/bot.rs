//! The player of the demo, and a rival for a match.

use vhw::Rng;
use vhw_link::Strength;

use crate::rules::{
    CELL, Controls, FLASHING, Field, Game, MAGIC, Mode, Phase, Piece, STONE, WIDTH,
};

/// Looks one piece ahead, and presses keys at a human pace.
#[derive(Debug)]
pub struct Bot {
    /// The ticks between two of its key presses.
    pace: u32,
    /// The ticks for which it lets a piece fall before hurrying it.
    patience: u32,
    /// The most by which it misjudges a place.
    whim: i32,
    rng: Rng,
    goal: Option<Piece>,
}

impl Default for Bot {
    /// The demo's player.
    fn default() -> Bot {
        Bot { pace: 8, patience: 32, whim: 0, rng: Rng::new(0), goal: None }
    }
}

impl Bot {
    /// One for a match.
    pub fn rival(strength: Strength, seed: u64) -> Bot {
        let (pace, patience, whim) = match strength {
            Strength::Easy => (20, 190, 36),
            Strength::Normal => (12, 90, 7),
            Strength::Hard => (8, 24, 1),
        };
        Bot { pace, patience, whim, rng: Rng::new(seed), goal: None }
    }

    /// Its keys for the game's next tick.
    pub fn controls(&mut self, game: &Game) -> Controls {
        let Phase::Steering(piece) = game.phase else {
            self.goal = None;
            return Controls::default();
        };
        let whim = || self.rng.between(-self.whim, self.whim);
        let goal = *self.goal.get_or_insert_with(|| best(game, piece, whim));
        let press = game.age % self.pace == self.pace - 1;
        Controls {
            left: press && goal.x < piece.x,
            right: press && goal.x > piece.x,
            rotate: press && goal.jewels != piece.jewels,
            down: (goal.x, goal.jewels) == (piece.x, piece.jewels) && game.age > self.patience,
        }
    }
}

fn best(game: &Game, mut piece: Piece, mut whim: impl FnMut() -> i32) -> Piece {
    let mut choices = Vec::new();
    for _ in 0..3 {
        choices.extend((0..=WIDTH - piece.size().0).map(|x| Piece { x, ..piece }));
        piece.rotate();
    }
    choices
        .into_iter()
        .max_by_key(|&choice| worth(game, choice).saturating_add(whim()))
        .unwrap_or(piece)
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
    field.jewels().filter(|&(_, jewel)| jewel != STONE).map(worth).sum()
}
