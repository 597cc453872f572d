//! Two snakes, and bots over a bad line.

use vhw::MILLISECOND;
use vhw_link::testing::{Table, bot_matches, nonsense_refused, wins_by_strength};
use vhw_link::{Duel as _, Fault, Outcome};

use super::{Duel, PROTOCOL};
use crate::rules::{Arena, Command, Ending, Mode, Pair, Phase, Way};

/// How two snakes stand when one has stopped, if each turns at these steps.
fn collision(turns: [&[(u32, Way)]; 2]) -> [Phase; 2] {
    let mut pair = Pair::new(Mode::Basic, 1);
    while !pair.is_over() {
        pair.games.iter_mut().for_each(|game| game.arena = Arena::empty());
        pair.step(
            turns.map(|turns| {
                turns.iter().find(|it| it.0 == pair.steps).map(|it| Command::Turn(it.1))
            }),
        );
    }
    pair.games.map(|game| game.phase)
}

#[test]
fn heads_that_meet_both_crash_and_a_head_in_a_flank_crashes_alone() {
    let hit = Phase::Over(Ending::HitRival);
    assert_eq!(collision([&[], &[]]), [Phase::Over(Ending::HitWall); 2]);
    // Both come to the middle column, 13 rows apart, and then face each other.
    assert_eq!(collision([&[(9, Way::Down)], &[(9, Way::Up)]]), [hit; 2]);
    // A step aside and back leaves one cell between them, which both want.
    assert_eq!(
        collision([
            &[(0, Way::Down), (1, Way::Right), (10, Way::Down)],
            &[(0, Way::Down), (1, Way::Left), (10, Way::Up)]
        ]),
        [hit; 2]
    );
    assert_eq!(collision([&[(3, Way::Down)], &[]]), [hit, Phase::Running]);
}

/// Two good bots, some seconds into a match.
fn playing(delay: u64, seed: u64) -> Table<Duel> {
    let mut table = Table::new(PROTOCOL, 1, seed);
    table.most_delay = delay * MILLISECOND;
    table.run(10);
    table
}

#[test]
fn the_input_delay_fits_the_line_is_shared_evenly_and_shrinks_again() {
    let fits = |table: &Table<Duel>, frames: u32| {
        let delays = table.duels().map(Duel::delay);
        assert!(
            delays.iter().all(|delay| (frames.saturating_sub(3)..frames + 7).contains(delay)),
            "{delays:?}"
        );
    };
    let mut table = playing(300, 2);
    fits(&table, 18);
    table.most_delay = 100 * MILLISECOND;
    table.run(6);
    fits(&table, 6);
    fits(&playing(0, 2), 0);
}

#[test]
fn at_100_ms_a_players_own_snake_never_waits_and_turns_at_its_next_step() {
    let mut table = playing(100, 2);
    table.spoilt = 10;
    for _ in 0..600 {
        let before = table.duels().map(|duel| duel.scenes()[0].stride);
        table.frame();
        let after = table.duels().map(|duel| duel.scenes()[0].stride);
        assert!((0..2).all(|end| (7..=8).contains(&((after[end] + 60 - before[end]) % 60))));
    }
    let (series, line) = table.seat(0);
    let duel = series.duel.as_mut().unwrap();
    let heading = |duel: &Duel| duel.scenes()[0].snake.head().entered;
    let way = Way::ALL[(heading(duel) as usize + 1) % 4];
    duel.tick(vec![Command::Turn(way)], line);
    (1..8).for_each(|_| _ = duel.tick(Vec::new(), line));
    assert_eq!(heading(duel), way);
}

#[test]
fn a_split_stops_both_sides_within_a_second() {
    for seed in 0..10 {
        let mut table = playing(100, seed);
        let duel = table.seat(0).0.duel.as_mut().unwrap();
        if duel.verdict().is_none() {
            duel.pair.games[1].score += 1;
            table.run(1);
            assert_eq!(table.faults(), [Some(Fault::Split), Some(Fault::Split)]);
        }
    }
}

#[test]
fn giving_up_loses_even_in_a_pause() {
    let mut table = playing(300, 2);
    table.toggle_pause(1);
    table.run(2);
    table.give_up(0);
    assert_eq!(table.finish_match(), Outcome::Lost);
    assert_eq!(table.duels()[1].verdict().unwrap().cause, "Your rival gave up.");
}

fn agree([a, b]: [&Duel; 2]) {
    assert_eq!(a.pair.steps, b.pair.steps);
    for (a, b) in a.pair.games.iter().zip(&b.pair.games) {
        assert_eq!((&a.snake.body, &a.arena, &a.powers), (&b.snake.body, &b.arena, &b.powers));
    }
}

#[test]
fn bot_matches_over_a_bad_line_end_in_agreement() {
    assert!(bot_matches(PROTOCOL, &[9600], 20, agree) < 480);
}

#[test]
#[ignore = "the full run: see docs/link-protocol.md"]
fn thousand_bot_matches() {
    assert!(bot_matches(PROTOCOL, &[9600], 1000, agree) < 480);
}

#[test]
fn each_strength_beats_the_one_below() {
    let wins = wins_by_strength::<Duel>(PROTOCOL, 20);
    println!("{wins:?}");
    assert!(wins.iter().all(|&wins| wins >= 14), "{wins:?}");
}

#[test]
fn no_well_formed_nonsense_panics_a_player() {
    assert!(nonsense_refused::<Duel>(PROTOCOL, 100) > 75);
}
