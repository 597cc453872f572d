//! What appears, and what becomes of it.

use super::*;

/// Everything that appears in so many steps of an arena that always holds `count` of `kind`.
fn arrivals(mode: Mode, kind: Kind, count: usize) -> Vec<Kind> {
    let mut game = game(mode);
    for _ in 0..2000 {
        game.arena = Arena::empty();
        game.stock(kind, count);
        game.restock();
    }
    let appeared =
        |event: &Event| if let Event::Appeared(_, kind) = event { Some(*kind) } else { None };
    game.events.iter().filter_map(appeared).collect()
}

#[test]
fn ultrabasic_has_one_food_which_stays_until_it_is_eaten() {
    let mut game = game(Mode::UltraBasic);
    game.step();
    let food = game.arena.cells_of(Kind::is_food);
    game.idle(120 * FRAMES_PER_SECOND);
    assert_eq!((game.arena.cells_of(|_| true), food.len()), (food.clone(), 1));
    game.arena.take(food[0]);
    game.meet(Kind::Food(1));
    assert_eq!(game.arena.count(Kind::is_food), 1);
}

#[test]
fn the_other_modes_have_up_to_three_foods() {
    for mode in [Mode::Basic, Mode::Deluxe, Mode::Cash] {
        let mut game = game(mode);
        let food = |_| {
            game.idle(8);
            game.arena.count(Kind::is_food)
        };
        let counts: Vec<usize> = (0..500).map(food).collect();
        assert_eq!((counts.iter().min(), counts.iter().max()), (Some(&1), Some(&3)));
    }
}

#[test]
fn only_the_deluxe_modes_have_extras_and_numbers_cover_their_ranges() {
    for mode in [Mode::UltraBasic, Mode::Basic] {
        assert!(arrivals(mode, Kind::BlueWall, 20).iter().all(|kind| kind.is_food()));
    }
    let all = [Mode::Deluxe, Mode::Cash].map(|mode| arrivals(mode, Kind::GreyWall, 0));
    for kinds in &all {
        assert!(
            kinds.contains(&Kind::Gift)
                && kinds.iter().any(|kind| matches!(kind, Kind::Frog { .. }))
        );
    }
    let mut game = game(Mode::Deluxe);
    let mut numbers = std::collections::BTreeSet::new();
    for _ in 0..20_000 {
        game.arena = Arena::empty();
        game.restock();
        for (_, item) in game.arena.items() {
            if let Kind::Food(number) | Kind::Megafood(number) = item.kind {
                numbers.insert((item.kind.is_food(), number));
            }
        }
    }
    let expected = (15..=25).map(|n| (false, n)).chain((1..=9).map(|n| (true, n)));
    assert_eq!(numbers, expected.collect());
}

#[test]
fn old_food_turns_into_a_wall_40_times_in_100_and_in_deluxe_into_a_mushroom_30() {
    for (mode, expected) in
        [(Mode::Basic, [40, 0, 60]), (Mode::Deluxe, [40, 30, 30]), (Mode::Cash, [40, 30, 30])]
    {
        let (mut game, mut fates) = (game(mode), [0_i32; 3]);
        for _ in 0..100 {
            let cells: Vec<Cell> = Cell::all().take(200).collect();
            for &cell in &cells {
                game.arena.put(cell, Item { kind: Kind::Food(1), age: 0, life: Some(1) });
            }
            game.age_items();
            for cell in cells {
                match game.arena.take(cell).map(|item| item.kind) {
                    Some(Kind::BlueWall) => fates[0] += 1,
                    Some(Kind::RedMushroom | Kind::BlueMushroom) => fates[1] += 1,
                    None => fates[2] += 1,
                    other => panic!("{other:?}"),
                }
            }
        }
        // One point in a hundred is about three standard deviations.
        assert!(
            fates.iter().zip(expected).all(|(n, percent)| (n - 200 * percent).abs() < 200),
            "{fates:?}"
        );
    }
}

#[test]
fn food_lasts_8_to_12_seconds() {
    let mut game = game(Mode::Basic);
    (0..500).for_each(|_| game.spawn(Kind::Food(1)));
    let lives = || game.arena.items().filter_map(|(_, item)| item.life);
    assert_eq!((lives().min(), lives().max()), (Some(64), Some(96)));
}

#[test]
fn nothing_spawns_on_the_snake_or_in_the_three_cells_before_it() {
    let mut game = game(Mode::Deluxe);
    game.command(Command::Turn(Way::Up));
    (0..Cell::COUNT).for_each(|_| game.spawn(Kind::BlueWall));
    let spared: Vec<_> =
        Cell::all().filter(|&cell| game.arena.at(cell).is_none()).map(|c| (c.x, c.y)).collect();
    let expected = [(7, 7), (7, 8), (7, 9)].into_iter().chain((3..=10).map(|x| (x, 10)));
    assert_eq!(spared, expected.collect::<Vec<_>>());
}

#[test]
fn food_does_not_turn_into_a_wall_directly_in_front() {
    let mut game = game(Mode::Basic);
    game.arena.put(game.ahead(), Item { kind: Kind::Food(4), age: 0, life: Some(1) });
    game.age_items();
    game.step();
    assert_eq!(game.score, 40);
}

#[test]
fn stone_food_waits_at_9_while_it_is_directly_in_front() {
    let mut game = game(Mode::Deluxe);
    let cell = game.ahead();
    game.arena.put(cell, Item { kind: Kind::Stone(9), age: 0, life: Some(1) });
    (0..steps(3)).for_each(|_| game.age_items());
    assert_eq!(game.count(Kind::Stone(9)), 1);
    game.snake = winding(5);
    game.age_items();
    assert_eq!(game.arena.at(cell), Some(Item::lasting(Kind::GreyWall)));
}

#[test]
fn frogs_move_and_gifts_do_not() {
    for (kind, moves) in [(FROG, true), (Kind::Gift, false)] {
        let mut game = game(Mode::Deluxe);
        game.arena.put(Cell { x: 5, y: 9 }, Item::lasting(kind));
        let mut places = Vec::new();
        for _ in 0..2000 {
            game.age_items();
            places.extend(game.arena.cells_of(|_| true));
        }
        assert_eq!(places.len(), 2000);
        assert!(places.iter().all(|&cell| game.snake.segment_at(cell).is_none()));
        places.dedup();
        assert_eq!(places.len() > 100, moves);
    }
}

#[test]
fn a_generator_needs_more_than_nine_mushrooms() {
    let comes =
        |count| arrivals(Mode::Deluxe, Kind::BlueMushroom, count).contains(&Kind::Generator);
    assert_eq!([9, 10].map(comes), [false, true]);
}

#[test]
fn a_generator_sows_a_red_mushroom_every_six_seconds() {
    let mut game = game(Mode::Deluxe);
    game.spawn(Kind::Generator);
    (0..steps(60)).for_each(|_| game.age_items());
    assert_eq!((game.count(Kind::RedMushroom), game.count(Kind::BlueMushroom)), (10, 0));
}

#[test]
fn a_generator_goes_when_there_are_fewer_than_ten_mushrooms() {
    for (mushrooms, generators) in [(10, 1), (9, 0)] {
        let mut game = game(Mode::Deluxe);
        game.stock(Kind::RedMushroom, mushrooms);
        game.stock(Kind::Generator, 1);
        game.meet(Kind::RedMushroom);
        assert_eq!(game.count(Kind::Generator), generators);
    }
}

#[test]
fn stone_food_needs_more_than_three_walls() {
    for wall in [Kind::BlueWall, Kind::GreyWall] {
        let comes = |count| arrivals(Mode::Deluxe, wall, count).contains(&Kind::Stone(1));
        assert_eq!([3, 4].map(comes), [false, true]);
    }
}

#[test]
fn stone_food_counts_from_1_to_9_and_becomes_a_grey_wall() {
    let mut game = game(Mode::Deluxe);
    game.spawn(Kind::Stone(1));
    let mut seen = Vec::new();
    for _ in 0..steps(20) {
        seen.extend(game.arena.items().map(|(_, item)| item.kind));
        game.age_items();
    }
    seen.dedup();
    assert_eq!(seen, (1..=9).map(Kind::Stone).chain([Kind::GreyWall]).collect::<Vec<_>>());
}
