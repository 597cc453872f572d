//! The table of points and lengths, the bonus, mushrooms and the tailbite.

use super::*;

fn worth(spells: &[Spell], kind: Kind) -> (u64, i32) {
    let mut game = game(Mode::Deluxe);
    spells.iter().for_each(|&spell| game.powers.start(spell));
    game.meet(kind)
}

#[test]
fn the_table_of_points_and_lengths() {
    for n in 1..=9 {
        assert_eq!(worth(&[], Kind::Food(n)), (10 * u64::from(n), n.into()));
        assert_eq!(worth(&[Spell::Diet], Kind::Food(n)), (10 * u64::from(n), -i32::from(n)));
        assert_eq!(worth(&[], Kind::Stone(n)), (0, n.into()));
    }
    assert_eq!(worth(&[], Kind::Candy), (50, 1));
    assert_eq!(worth(&[], Kind::Megafood(15)), (150, 15));
    assert_eq!(worth(&[Spell::Diet], Kind::Megafood(25)), (250, 25));
    for mushroom in [Kind::RedMushroom, Kind::BlueMushroom] {
        assert_eq!(worth(&[Spell::Antidote], mushroom), (10, 1));
        assert_eq!(worth(&[], mushroom), (30, 1));
    }
    assert_eq!(worth(&[Spell::Poison], Kind::RedMushroom), (20, 1));
    assert_eq!(worth(&[Spell::Poison], Kind::BlueMushroom), (30, 1));
    assert_eq!(worth(&[], Kind::Generator), (40, 1));
    assert_eq!([FROG, Kind::Gift].map(|kind| worth(&[], kind)), [(0, 0); 2]);
}

#[test]
fn the_doubler_and_the_tripler_multiply_points_and_lengths() {
    assert_eq!(worth(&[Spell::Doubler], Kind::Food(8)), (160, 12));
    assert_eq!(worth(&[Spell::Doubler], Kind::Food(3)), (60, 4));
    assert_eq!(worth(&[Spell::Doubler, Spell::Diet], Kind::Food(8)), (160, -12));
    assert_eq!(worth(&[Spell::Tripler], Kind::Food(8)), (240, 16));
    assert_eq!(worth(&[Spell::Tripler, Spell::Doubler], Kind::Candy), (150, 2));
}

#[test]
fn length_comes_and_goes_by_a_segment_a_step_but_never_falls_below_five() {
    for (start, growth, lengths) in [(5, 2, [6, 7, 7]), (9, -2, [8, 7, 7]), (6, -9, [5, 5, 5])] {
        let mut game = game(Mode::UltraBasic);
        game.snake = winding(start);
        game.snake.growth = growth;
        let step = |_| {
            game.step();
            game.snake.length()
        };
        assert_eq!([(); 3].map(step), lengths);
        assert_eq!(game.snake.growth, 0);
    }
}

#[test]
fn each_second_earns_one_point_and_one_more_for_every_fifty_segments() {
    for mode in Mode::ALL {
        for (length, bonus) in [(5, 1), (49, 1), (50, 2), (99, 2), (100, 3), (255, 6)] {
            let mut game = game(mode);
            for frame in 1..=2 * FRAMES_PER_SECOND {
                (game.snake, game.arena) = (winding(length), Arena::empty());
                game.tick();
                let seconds = if mode == Mode::UltraBasic { 0 } else { frame / FRAMES_PER_SECOND };
                assert_eq!(game.score, u64::from(bonus * seconds), "{mode:?} {length}");
            }
        }
    }
}

#[test]
fn a_red_mushroom_reverses_the_keys() {
    let mut game = game(Mode::Deluxe);
    game.meet(Kind::RedMushroom);
    for (key, way) in [(Way::Up, Way::Down), (Way::Right, Way::Left), (Way::Down, Way::Up)] {
        game.command(Command::Turn(key));
        assert_eq!(game.snake.heading(), way);
        game.snake.growth = 0;
        game.snake.advance(game.ahead());
    }
}

#[test]
fn a_blue_mushroom_makes_two_blue_walls() {
    let mut game = game(Mode::Deluxe);
    game.meet(Kind::BlueMushroom);
    assert_eq!((game.count(Kind::BlueWall), game.powers.has(Spell::Poison)), (2, false));
}

#[test]
fn the_antidote_cures_poison_and_stops_every_mushroom_effect() {
    let mut game = game(Mode::Deluxe);
    game.meet(Kind::RedMushroom);
    game.grant(Power::Antidote);
    for kind in [Kind::RedMushroom, Kind::BlueMushroom, Kind::Generator] {
        game.meet(kind);
    }
    assert!(!game.powers.has(Spell::Poison));
    assert_eq!(game.arena.count(|kind| kind.is_wall() || kind.is_mushroom()), 0);
}

#[test]
fn an_eaten_generator_and_a_tailbite_each_spawn_three_to_six_mushrooms() {
    for is_bite in [false, true] {
        let spawned = |seed| {
            let mut game = seeded(Mode::Deluxe, seed);
            if is_bite {
                game.snake = hooked(20, 0);
                game.step();
            } else {
                game.meet(Kind::Generator);
            }
            game.arena.count(Kind::is_mushroom)
        };
        let counts: std::collections::BTreeSet<usize> = (0..100).map(spawned).collect();
        assert_eq!(Vec::from_iter(counts), [3, 4, 5, 6]);
    }
}

#[test]
fn a_tailbite_scores_the_length_and_halves_it_to_no_less_than_five() {
    for mode in [Mode::Deluxe, Mode::Cash] {
        for (length, from_end, left) in [(40, 0, 20), (41, 1, 21), (12, 0, 6), (8, 0, 5), (7, 1, 5)]
        {
            let mut game = game(mode);
            game.snake = hooked(length, from_end);
            game.step();
            assert_eq!(
                (game.phase, game.score, game.snake.length()),
                (Phase::Running, length as u64, left)
            );
        }
    }
}

#[test]
fn neither_a_multiplier_nor_growth_to_come_changes_what_a_tailbite_removes() {
    let mut game = game(Mode::Deluxe);
    game.snake = hooked(40, 0);
    game.snake.growth = 10;
    game.grant(Power::Tripler);
    game.step();
    assert_eq!((game.score, game.snake.length()), (120, 20));
}

#[test]
fn a_tailbite_turns_every_blue_wall_grey() {
    let mut game = game(Mode::Deluxe);
    game.snake = hooked(20, 0);
    game.stock(Kind::BlueWall, 7);
    game.step();
    assert_eq!((game.count(Kind::BlueWall), game.count(Kind::GreyWall)), (0, 7));
}
