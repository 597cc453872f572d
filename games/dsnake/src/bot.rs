//! A player for the title's demo, for matches and for tests. It sees only what is on the screen.

use std::collections::VecDeque;

use vhw::Rng;
use vhw_link::Strength;

use crate::rules::{BOMB_STICKS, Cell, Command, Game, Kind, MAX_BAGS, Snake, Spell, Ware, Way};

/// For each cell, the steps until it can be entered.
fn obstacles(game: &Game) -> Vec<usize> {
    let mut blocked = vec![0; Cell::COUNT];
    for snake in game.snakes() {
        let lingers = snake.length() + snake.growth.max(0) as usize + 1;
        for (place, segment) in snake.body.iter().enumerate() {
            blocked[segment.cell.index()] = (lingers - place).max(blocked[segment.cell.index()]);
        }
    }
    for (cell, item) in game.arena.items() {
        if item.kind.is_wall() || item.kind == Kind::Stone(9) {
            blocked[cell.index()] = usize::MAX;
        }
    }
    blocked
}

/// Each cell that can be reached by way of `first`, with the steps to it.
fn reach(snake: &Snake, first: Cell, blocked: &[usize]) -> Vec<(Cell, usize)> {
    let (mut seen, mut queue, mut found) = ([false; Cell::COUNT], VecDeque::new(), Vec::new());
    queue.push_back((first, 1));
    while let Some((cell, steps)) = queue.pop_front() {
        if blocked[cell.index()] <= steps && !std::mem::replace(&mut seen[cell.index()], true) {
            found.push((cell, steps));
            let around = Way::ALL.into_iter().filter_map(|way| snake.beyond(cell, way));
            queue.extend(around.map(|next| (next, steps + 1)));
        }
    }
    found
}

/// The way to the best thing in reach, as `appetite` rates them, that leaves room to live.
pub fn way(game: &Game, appetite: impl Fn(Kind) -> usize) -> Option<Way> {
    way_by(game, |_| 0, appetite)
}

/// Of the ways that leave room, it takes the one whose first cell has the most `safety`.
fn way_by(
    game: &Game,
    safety: impl Fn(Cell) -> usize,
    appetite: impl Fn(Kind) -> usize,
) -> Option<Way> {
    let (snake, blocked) = (&game.snake, obstacles(game));
    let rate = |way: Way| {
        let first = snake.beyond(snake.head().cell, way)?;
        let is_tail = snake.segment_at(first).is_some_and(|segment| snake.is_tail(segment));
        if is_tail && game.setup.mode.is_deluxe() && snake.length() > 40 {
            return Some((usize::MAX, 0, 0, false));
        }
        let found = reach(snake, first, &blocked);
        let lure = |&(cell, steps): &(Cell, usize)| {
            let item = game.arena.at(cell)?;
            let lasts = item.steps_left().is_none_or(|left| left as usize >= steps);
            lasts.then(|| 1000 * appetite(item.kind) / steps)
        };
        let room = found.len().min(2 * snake.length()).min(Cell::COUNT / 2);
        let lure = found.iter().filter_map(lure).max().unwrap_or(0);
        (room > 0).then(|| (room, safety(first), lure, way == snake.heading()))
    };
    let ways = Way::ALL.into_iter().filter(|&way| way != snake.head().entered.opposite());
    ways.filter_map(|way| Some((rate(way)?, way))).max_by_key(|rated| rated.0).map(|rated| rated.1)
}

/// An ordinary player's liking for each thing.
pub fn appetite(kind: Kind) -> usize {
    match kind {
        Kind::Frog { .. } | Kind::Gift | Kind::Megafood(_) => 12,
        Kind::Food(_) | Kind::Candy => 4,
        _ => 0,
    }
}

/// The turn that takes the snake a way, allowing for poison.
pub fn steer(game: &Game, way: Way) -> Command {
    Command::Turn(if game.powers.has(Spell::Poison) { way.opposite() } else { way })
}

/// The power-up that is worth using now, if any is.
pub fn power_up(game: &Game) -> Option<Command> {
    let (powers, walls) = (&game.powers, |wall| game.arena.count(|kind| kind == wall));
    let has_bomb = powers.dynamite == BOMB_STICKS || powers.bags >= Ware::Bomb.price();
    let wishes = [
        (Command::BuyLife, game.lives < game.setup.lives() && powers.bags == MAX_BAGS),
        (Command::BombGrey, has_bomb && walls(Kind::GreyWall) >= 8),
        (Command::BombBlue, has_bomb && walls(Kind::BlueWall) >= 6),
        (Command::BuyAntidote, powers.bags >= 4 && powers.has(Spell::Poison)),
        (
            Command::BuyDiet,
            powers.bags >= 2 && game.snake.length() > 90 && !powers.has(Spell::Diet),
        ),
        (
            Command::BuyMultiplier,
            powers.bags == MAX_BAGS && game.arena.count(|kind| kind == Kind::Candy) > 0,
        ),
    ];
    wishes.into_iter().find(|wish| wish.1).map(|wish| wish.0)
}

/// What to do before the next step.
pub fn command(game: &Game) -> Option<Command> {
    match way(game, appetite) {
        None => Some(Command::Reverse),
        Some(way) if way != game.snake.heading() => Some(steer(game, way)),
        Some(_) => power_up(game),
    }
}

/// For each cell, the steps in which the rival could be there.
fn rivals_reach(game: &Game) -> Vec<usize> {
    let (mut least, mut blocked) = (vec![usize::MAX; Cell::COUNT], obstacles(game));
    if let Some(head) = game.rival.as_ref().map(|rival| rival.head().cell) {
        blocked[head.index()] = 0;
        reach(&game.snake, head, &blocked)
            .into_iter()
            .for_each(|(cell, steps)| least[cell.index()] = steps - 1);
    }
    least
}

/// The obstacles, were both snakes to have a big meal now.
fn wary_obstacles(game: &Game) -> Vec<usize> {
    const MEAL: usize = 25;
    obstacles(game)
        .into_iter()
        .map(|steps| if steps > 0 { steps.saturating_add(MEAL) } else { 0 })
        .collect()
}

/// The other player in a match.
pub struct Rival {
    strength: Strength,
    rng: Rng,
}

impl Rival {
    pub fn new(strength: Strength, seed: u64) -> Rival {
        Rival { strength, rng: Rng::new(seed) }
    }

    /// What to do before the next step.
    pub fn command(&mut self, game: &Game) -> Option<Command> {
        // Of a hundred steps: those in which it lets food go by, and those in which it does not
        // look at all.
        let (idle, blind) = [(80, 6), (65, 0), (0, 0)][self.strength as usize];
        let (snake, roll) = (&game.snake, self.rng.below(100));
        if roll < blind {
            return None;
        }
        let (threats, wary) = (rivals_reach(game), wary_obstacles(game));
        let safety = |first: Cell| {
            let is_clear = usize::from(threats[first.index()] > 1);
            match self.strength {
                Strength::Easy => 0,
                Strength::Normal => is_clear,
                // The cells that it can get to before its rival can.
                Strength::Hard => {
                    let own = reach(snake, first, &wary)
                        .into_iter()
                        .filter(|(cell, steps)| *steps < threats[cell.index()]);
                    2 * own.count().min(snake.length() + 20) + is_clear
                }
            }
        };
        match way_by(game, safety, |kind| if roll < idle { 0 } else { appetite(kind) }) {
            Some(way) if way != snake.heading() => Some(steer(game, way)),
            _ if self.strength == Strength::Easy => None,
            Some(_) => power_up(game),
            None => Some(Command::Reverse),
        }
    }
}
