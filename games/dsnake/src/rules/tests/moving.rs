//! Steering, speed, and the ends of a game.

use super::*;

#[test]
fn the_four_speeds_are_6_8_11_and_15_cells_a_second() {
    let cells = Speed::ALL.map(|speed| {
        let mut game = game(Mode::UltraBasic);
        game.setup.speed = speed;
        (0..FRAMES_PER_SECOND).for_each(|_| game.tick());
        game.snake.head().cell.x - Snake::at_start().head().cell.x
    });
    assert_eq!(cells, [6, 8, 11, 15]);
}

#[test]
fn two_turns_within_one_step_both_count() {
    let mut game = game(Mode::Basic);
    let Cell { x, y } = game.snake.head().cell;
    game.command(Command::Turn(Way::Up));
    game.command(Command::Turn(Way::Left));
    (0..2).for_each(|_| game.step());
    assert_eq!((game.snake.head().cell, game.phase), (Cell { x: x - 1, y: y - 1 }, Phase::Running));
}

#[test]
fn no_run_of_keys_turns_the_snake_into_its_neck() {
    let mut rng = vhw::Rng::new(2);
    for seed in 0..300 {
        let mut game = seeded(Mode::Cash, seed);
        while game.phase == Phase::Running {
            for _ in 0..rng.below(5) {
                game.powers.bags = 2;
                let way = Way::ALL[rng.below(4) as usize];
                game.command(if rng.chance(1, 9) { Command::Reverse } else { Command::Turn(way) });
            }
            let next = game.snake.head().cell.towards(game.snake.heading());
            assert_ne!(next, Some(game.snake.body[1].cell));
            game.step();
        }
    }
}

#[test]
fn the_border_and_both_kinds_of_wall_end_the_game() {
    for mode in Mode::ALL {
        let mut edge = game(mode);
        edge.snake = winding(WIDTH as usize);
        edge.step();
        assert_eq!(edge.phase, Phase::Over(Ending::HitWall));
        for wall in [Kind::BlueWall, Kind::GreyWall] {
            let mut game = game(mode);
            game.meet(wall);
            assert_eq!(game.phase, Phase::Over(Ending::HitWall));
        }
    }
}

#[test]
fn eating_yourself_ends_the_game() {
    for mode in Mode::ALL {
        let mut game = game(mode);
        game.snake = hooked(12, 2);
        game.step();
        assert_eq!(game.phase, Phase::Over(Ending::AteItself));
    }
}

#[test]
fn in_the_basic_modes_the_tail_can_be_followed_but_not_bitten() {
    for mode in [Mode::UltraBasic, Mode::Basic] {
        for (growth, phase) in [(0, Phase::Running), (1, Phase::Over(Ending::AteItself))] {
            let mut game = game(mode);
            game.snake = hooked(12, 0);
            game.snake.growth = growth;
            game.step();
            assert_eq!((game.phase, game.snake.length()), (phase, 12));
        }
    }
}

#[test]
fn a_full_arena_ends_the_game() {
    for mode in Mode::ALL {
        let mut game = game(mode);
        game.snake = winding(Cell::COUNT - 9);
        game.snake.growth = 20;
        while game.phase == Phase::Running {
            game.step();
        }
        assert_eq!(game.phase, Phase::Over(Ending::ArenaFull));
        assert!(game.snake.length() >= Cell::COUNT - 3);
    }
}

#[test]
fn walls_count_towards_a_full_arena() {
    let mut game = game(Mode::Basic);
    game.snake = winding(100);
    game.snake.growth = 1;
    game.stock(Kind::BlueWall, Cell::COUNT - 100 - 24);
    (0..17).for_each(|_| game.step());
    assert_eq!(game.phase, Phase::Running);
    game.snake = winding(122);
    game.snake.growth = 1;
    game.step();
    assert_eq!(game.phase, Phase::Over(Ending::ArenaFull));
}

#[test]
fn a_snake_waits_two_seconds_for_its_first_key() {
    let mut waiting = Game::new(game(Mode::Basic).setup, 0);
    let mut eager = waiting.clone();
    eager.command(Command::Turn(Way::Right));
    (0..2 * FRAMES_PER_SECOND).for_each(|_| waiting.tick());
    assert_eq!((waiting.phase, waiting.score, eager.phase), (Phase::Ready(0), 0, Phase::Running));
    waiting.tick();
    assert_eq!(waiting.phase, Phase::Running);
}
