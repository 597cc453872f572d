//! Power-ups, and their prices.

use super::*;

fn prize(game: &mut Game, source: Kind) -> Power {
    game.events.clear();
    game.meet(source);
    let got = |event: &Event| if let Event::Got(power) = event { Some(*power) } else { None };
    let prizes: Vec<Power> = game.events.iter().filter_map(got).collect();
    assert_eq!(prizes.len(), 1);
    prizes[0]
}

#[test]
fn frogs_and_gifts_give_all_eight_power_ups_and_the_tripler_is_the_rarest() {
    use Power::*;
    for source in [FROG, Kind::Gift] {
        let prizes: Vec<Power> =
            (0..1000).map(|seed| prize(&mut seeded(Mode::Deluxe, seed), source)).collect();
        let times = |power| prizes.iter().filter(|&&prize| prize == power).count();
        let [rare, others @ ..] =
            [Tripler, Antidote, Candy, Diet, Doubler, Dynamite, Reverse, Shield].map(times);
        assert!(rare > 0 && others.iter().all(|&other| other > rare));
        assert_eq!(rare + others.iter().sum::<usize>(), 1000);
    }
}

#[test]
fn no_prize_is_wasted_on_a_full_stock() {
    for seed in 0..100 {
        let mut game = seeded(Mode::Deluxe, seed);
        (game.powers.dynamite, game.powers.reverses, game.powers.shields) = (3, 3, 3);
        assert!(!matches!(
            prize(&mut game, FROG),
            Power::Dynamite | Power::Reverse | Power::Shield
        ));
    }
}

#[test]
fn spells_last_15_seconds_at_normal_speed_and_as_many_steps_at_others() {
    for spell in [Spell::Antidote, Spell::Diet, Spell::Doubler, Spell::Tripler, Spell::Poison] {
        for (speed, frames) in
            [(Speed::Normal, 15 * FRAMES_PER_SECOND), (Speed::TooFast, 8 * FRAMES_PER_SECOND)]
        {
            let mut game = game(Mode::Deluxe);
            game.setup.speed = speed;
            game.powers.start(spell);
            game.idle(frames - 1);
            assert!(game.powers.has(spell));
            game.idle(1);
            assert!(!game.powers.has(spell) && game.events.contains(&Event::WoreOff(spell)));
        }
    }
}

#[test]
fn the_candy_power_up_scatters_six_canes() {
    let mut game = game(Mode::Deluxe);
    game.grant(Power::Candy);
    assert_eq!(game.count(Kind::Candy), 6);
}

#[test]
fn three_sticks_blow_up_all_blue_walls_or_four_grey() {
    for (command, left) in [(Command::BombBlue, (0, 6)), (Command::BombGrey, (9, 2))] {
        let mut game = game(Mode::Deluxe);
        game.stock(Kind::BlueWall, 9);
        game.stock(Kind::GreyWall, 6);
        let walls = |game: &Game| (game.count(Kind::BlueWall), game.count(Kind::GreyWall));
        for _ in 0..3 {
            game.command(command);
            assert_eq!((walls(&game), game.events.pop()), ((9, 6), Some(Event::Refused)));
            game.grant(Power::Dynamite);
        }
        game.command(command);
        assert_eq!((walls(&game), game.powers.dynamite), (left, 0));
    }
}

#[test]
fn a_bomb_takes_the_nearest_grey_walls_and_is_kept_if_it_has_no_target() {
    let mut game = game(Mode::Deluxe);
    game.powers.dynamite = 3;
    (9..15).for_each(|x| game.arena.put(Cell { x, y: 3 }, Item::lasting(Kind::GreyWall)));
    game.command(Command::BombBlue);
    game.command(Command::BombGrey);
    assert_eq!(game.arena.cells_of(Kind::is_wall), [13, 14].map(|x| Cell { x, y: 3 }));
}

#[test]
fn a_reverse_makes_the_tail_the_head_and_retraces_its_trail() {
    let mut game = game(Mode::Deluxe);
    game.snake = snake(Cell { x: 0, y: 5 }, [Way::Down, Way::Right, Way::Right, Way::Up]);
    game.snake.advance(game.ahead());
    let cells =
        |game: &Game| game.snake.body.iter().map(|segment| segment.cell).collect::<Vec<_>>();
    let mut before = cells(&game);
    game.command(Command::Reverse);
    assert_eq!(cells(&game), before);
    game.grant(Power::Reverse);
    game.command(Command::Reverse);
    before.reverse();
    assert_eq!((cells(&game), game.powers.reverses), (before, 0));
    game.step();
    assert_eq!((game.phase, game.snake.head().cell), (Phase::Running, Cell { x: 0, y: 5 }));
}

#[test]
fn a_shield_survives_one_blue_wall_and_no_grey_one() {
    let mut game = game(Mode::Deluxe);
    game.grant(Power::Shield);
    let mut grey = game.clone();
    grey.meet(Kind::GreyWall);
    game.meet(Kind::BlueWall);
    assert_eq!(
        (game.phase, game.powers.shields, game.count(Kind::BlueWall)),
        (Phase::Running, 0, 0)
    );
    game.meet(Kind::BlueWall);
    assert_eq!([game.phase, grey.phase], [Phase::Over(Ending::HitWall); 2]);
}

#[test]
fn in_cash_frogs_and_gifts_give_up_to_six_bags_and_then_candy_canes() {
    let mut game = game(Mode::Cash);
    for source in [FROG, Kind::Gift].repeat(3) {
        assert_eq!(prize(&mut game, source), Power::Gold);
    }
    assert_eq!(prize(&mut game, FROG), Power::Candy);
    assert_eq!((game.powers.bags, game.count(Kind::Candy)), (6, 6));
}

#[test]
fn the_price_list() {
    type Outcome = fn(&Game) -> bool;
    let wares: [(Command, u32, Outcome); 7] = [
        (Command::BuyAntidote, 2, |game| game.powers.has(Spell::Antidote)),
        (Command::BombBlue, 4, |game| game.count(Kind::BlueWall) == 0),
        (Command::BombGrey, 4, |game| game.count(Kind::GreyWall) == 1),
        (Command::BuyDiet, 2, |game| game.powers.has(Spell::Diet)),
        (Command::BuyMultiplier, 2, |game| game.powers.multiplier() > 1),
        (Command::BuyLife, 6, |game| game.lives == 2),
        (Command::Reverse, 2, |game| game.snake.heading() == Way::Left),
    ];
    for (command, price, is_bought) in wares {
        for (bags, expected) in [(price - 1, (price - 1, false)), (price, (0, true))] {
            let mut game = game(Mode::Cash);
            (game.setup.three_lives, game.powers.bags) = (true, bags);
            game.stock(Kind::BlueWall, 5);
            game.stock(Kind::GreyWall, 5);
            game.command(command);
            assert_eq!((game.powers.bags, is_bought(&game)), expected, "{command:?}");
        }
    }
}

#[test]
fn in_cash_a_blue_wall_costs_one_bag() {
    let mut game = game(Mode::Cash);
    game.powers.bags = 1;
    game.meet(Kind::BlueWall);
    assert_eq!((game.phase, game.powers.bags), (Phase::Running, 0));
    game.meet(Kind::BlueWall);
    assert_eq!(game.phase, Phase::Over(Ending::HitWall));
}

#[test]
fn a_bought_multiplier_is_a_tripler_one_time_in_five() {
    let bought = |seed| {
        let mut game = seeded(Mode::Cash, seed);
        game.powers.bags = 2;
        game.command(Command::BuyMultiplier);
        game.powers.multiplier()
    };
    let triplers = (0..1000).map(bought).filter(|&times| times == 3).count();
    assert!((160..240).contains(&triplers), "{triplers}");
}

#[test]
fn nothing_is_for_sale_outside_cash() {
    for mode in [Mode::UltraBasic, Mode::Basic, Mode::Deluxe] {
        let mut game = game(mode);
        (game.setup.three_lives, game.powers.bags) = (true, 6);
        let before = game.powers.clone();
        for command in
            [Command::BuyAntidote, Command::BuyDiet, Command::BuyMultiplier, Command::BuyLife]
        {
            game.command(command);
        }
        assert_eq!((game.powers, game.lives), (before, 1));
    }
}
