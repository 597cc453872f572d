//! A player for the title's demo and for tests. It sees only what is on the screen.

use std::collections::VecDeque;

use crate::rules::{BOMB_STICKS, Cell, Command, Game, Kind, MAX_BAGS, Spell, Ware, Way};

/// For each cell, the steps until it can be entered.
fn obstacles(game: &Game) -> Vec<usize> {
    let mut blocked = vec![0; Cell::COUNT];
    let lingers = game.snake.length() + game.snake.growth.max(0) as usize + 1;
    for (place, segment) in game.snake.body.iter().enumerate() {
        blocked[segment.cell.index()] = lingers - place;
    }
    for (cell, item) in game.arena.items() {
        if item.kind.is_wall() || item.kind == Kind::Stone(9) {
            blocked[cell.index()] = usize::MAX;
        }
    }
    blocked
}

/// Each cell that can be reached by way of `first`, with the steps to it.
fn reach(first: Cell, blocked: &[usize]) -> Vec<(Cell, usize)> {
    let (mut seen, mut queue, mut found) = ([false; Cell::COUNT], VecDeque::new(), Vec::new());
    queue.push_back((first, 1));
    while let Some((cell, steps)) = queue.pop_front() {
        if blocked[cell.index()] <= steps && !std::mem::replace(&mut seen[cell.index()], true) {
            found.push((cell, steps));
            let around = Way::ALL.into_iter().filter_map(|way| cell.towards(way));
            queue.extend(around.map(|next| (next, steps + 1)));
        }
    }
    found
}

/// The way to the best thing in reach, as `appetite` rates them, that leaves room to live.
pub fn way(game: &Game, appetite: impl Fn(Kind) -> usize) -> Option<Way> {
    let (snake, blocked) = (&game.snake, obstacles(game));
    let rate = |way: Way| {
        let first = snake.head().cell.towards(way)?;
        let is_tail = snake.segment_at(first).is_some_and(|segment| snake.is_tail(segment));
        if is_tail && game.setup.mode.is_deluxe() && snake.length() > 40 {
            return Some((usize::MAX, 0, false));
        }
        let found = reach(first, &blocked);
        let lure = |&(cell, steps): &(Cell, usize)| {
            let item = game.arena.at(cell)?;
            let lasts = item.steps_left().is_none_or(|left| left as usize >= steps);
            lasts.then(|| 1000 * appetite(item.kind) / steps)
        };
        let room = found.len().min(2 * snake.length()).min(Cell::COUNT / 2);
        (room > 0).then(|| {
            (room, found.iter().filter_map(lure).max().unwrap_or(0), way == snake.heading())
        })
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
