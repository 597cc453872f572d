//! Games of three lives.

use super::*;

/// A game of three lives in which a snake of 31 has just hit the border.
fn crashed(mode: Mode) -> Game {
    let mut game = Game::new(Setup { three_lives: true, ..game(mode).setup }, 1);
    (game.phase, game.snake) = (Phase::Running, winding(WIDTH as usize));
    game.step();
    game
}

fn restarted(mode: Mode) -> Game {
    let mut game = crashed(mode);
    while game.phase != Phase::Running {
        game.tick();
    }
    game.arena = Arena::empty();
    game
}

#[test]
fn only_the_deluxe_modes_have_three_lives() {
    assert_eq!(Mode::ALL.map(|mode| crashed(mode).lives), [0, 0, 2, 2]);
}

#[test]
fn a_dead_snake_shrinks_slowly_to_five_and_is_put_at_the_start() {
    let mut game = crashed(Mode::Deluxe);
    game.arena.put(Snake::at_start().head().cell, Item::lasting(Kind::GreyWall));
    let mut lengths = Vec::new();
    while let Phase::Shrinking(_) = game.phase {
        lengths.push(game.snake.length());
        game.tick();
    }
    assert!(lengths.len() > FRAMES_PER_SECOND as usize);
    lengths.dedup();
    assert_eq!(lengths, (5..=31).rev().collect::<Vec<_>>());
    assert_eq!((game.count(Kind::GreyWall), game.snake.body), (0, Snake::at_start().body));
}

#[test]
fn a_new_life_is_safe_from_walls_and_mushrooms_for_five_seconds() {
    let mut game = restarted(Mode::Cash);
    game.powers.bags = 3;
    assert_eq!(game.meet(Kind::RedMushroom).0, 10);
    for kind in [Kind::BlueWall, Kind::GreyWall, Kind::BlueMushroom] {
        game.meet(kind);
    }
    assert_eq!(
        (game.phase, game.powers.bags, game.arena.count(Kind::is_wall)),
        (Phase::Running, 3, 0)
    );
    assert_eq!(
        (game.powers.has(Spell::Poison), game.powers.steps_left(Spell::Guard)),
        (false, 40 - 4)
    );
    game.idle(5 * FRAMES_PER_SECOND);
    game.meet(Kind::GreyWall);
    assert_eq!(game.lives, 1);
}

#[test]
fn a_new_life_is_not_safe_from_the_border_or_itself() {
    for snake in [winding(WIDTH as usize), hooked(12, 2)] {
        let mut game = restarted(Mode::Deluxe);
        game.snake = snake;
        game.step();
        assert_eq!((game.lives, game.phase), (1, Phase::Shrinking(0)));
    }
}

#[test]
fn the_third_crash_ends_the_game() {
    let mut game = crashed(Mode::Deluxe);
    (0..60 * FRAMES_PER_SECOND).for_each(|_| game.tick());
    assert_eq!((game.phase, game.tally().get(Count::Crashes)), (Phase::Over(Ending::HitWall), 3));
}

#[test]
fn only_a_lost_life_can_be_bought() {
    let mut long = restarted(Mode::Cash);
    for bags_left in [0, 6] {
        long.powers.bags = 6;
        long.command(Command::BuyLife);
        assert_eq!((long.lives, long.powers.bags), (3, bags_left));
    }
    let mut short = game(Mode::Cash);
    short.powers.bags = 6;
    short.command(Command::BuyLife);
    assert_eq!((short.lives, short.powers.bags), (1, 6));
}
