//! The floor, and bots over a bad line.

use vhw_link::testing::{Table, bot_matches, nonsense_refused, wins_by_strength};
use vhw_link::{Duel as _, Outcome};

use super::well::{Fate, Well};
use super::{Duel, PROTOCOL};
use crate::rules::{HEIGHT, MAGIC, Mode, Nudge, Phase, Piece};

/// A well with these stacks, from the left and from the bottom, above a floor.
fn well(floor: usize, stacks: &[&[u8]]) -> Well {
    let mut well = Well::new(Mode::Columns, 1);
    for (x, stack) in stacks.iter().enumerate() {
        stack.iter().for_each(|&jewel| _ = well.game.field.push(x, jewel));
    }
    well.game.field.set_floor(floor);
    well
}

fn settle(mut well: Well) -> Well {
    well.advance(Nudge::default());
    while !well.is_between_pieces() {
        well.advance(Nudge::default());
    }
    well
}

#[test]
fn a_chain_lowers_a_raised_floor_and_otherwise_raises_the_rivals() {
    let (single, chain): (&[&[u8]], &[&[u8]]) = (&[&[1, 1, 1]], &[&[3, 2, 2, 1, 1, 1, 2, 3, 3]]);
    for (floor, stacks, expected) in
        [(0, single, (0, 0)), (0, chain, (0, 2)), (1, chain, (0, 1)), (3, chain, (1, 0))]
    {
        let well = settle(well(floor, stacks));
        assert_eq!((well.game.field.floor(), well.sent), expected);
    }
}

#[test]
fn twelve_jewels_earn_a_row() {
    assert_eq!([3, 4].map(|stacks| settle(well(0, &vec![&[1u8; 3][..]; stacks])).sent), [0, 1]);
}

#[test]
fn the_magic_column_leaves_the_floor_alone() {
    let mut well = well(2, &[]);
    well.game.phase = Phase::Steering(Piece::new(MAGIC, false));
    assert_eq!(settle(well).game.field.floor(), 2);
}

#[test]
fn a_floor_that_pushes_a_jewel_out_ends_the_game() {
    let mut well = settle(well(HEIGHT - 3, &[&[1, 2]]));
    well.take_row();
    assert_eq!(well.fate, None);
    well.take_row();
    assert!(matches!(well.fate, Some((Fate::Overflowed, _))));
}

#[test]
fn both_players_get_the_same_jewels() {
    let mut table = Table::<Duel>::new(PROTOCOL, 0, 1);
    table.run(3);
    let mut dealt = [Vec::new(), Vec::new()];
    for _ in 0..1500 {
        table.frame();
        for (duel, dealt) in table.duels().into_iter().zip(&mut dealt) {
            dealt.extend(duel.wells[0].is_between_pieces().then_some(duel.wells[0].game.next));
        }
    }
    assert_eq!(dealt[0][..8], dealt[1][..8]);
    let [own, rival] = &table.duels()[0].wells;
    assert_ne!(own.game.field, rival.game.field);
}

#[test]
fn whoever_gives_up_in_the_earlier_tick_loses_whatever_the_delay() {
    for quitters in [&[0][..], &[1], &[0, 1]] {
        let mut table = Table::<Duel>::new(PROTOCOL, 0, 1);
        table.most_delay = 300 * vhw::MILLISECOND;
        table.run(8);
        let ticks = [0, 1].map(|end| {
            if quitters.contains(&end) { table.duels()[end].wells[0].ticks } else { u32::MAX }
        });
        quitters.iter().for_each(|&end| table.give_up(end));
        let expected = [Outcome::Lost, Outcome::Drawn, Outcome::Won]
            [(ticks[0].cmp(&ticks[1]) as i32 + 1) as usize];
        assert_eq!(table.finish_match(), expected);
    }
}

fn agree([a, b]: [&Duel; 2]) {
    let state =
        |well: &Well| (well.game.field.clone(), well.game.score, well.fate, well.sent, well.taken);
    assert_eq!(a.wells.each_ref().map(state), [state(&b.wells[1]), state(&b.wells[0])]);
    assert!(a.is_finished() && b.is_finished());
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
