//! Bots over a bad line.

use vhw_link::Duel as _;
use vhw_link::testing::{Table, bot_matches, nonsense_refused, wins_by_strength};

use super::{Duel, PROTOCOL};

fn agree([a, b]: [&Duel; 2]) {
    assert_eq!((&a.ledger.deeds, a.ledger.stack), (&b.ledger.deeds, b.ledger.stack));
    assert_eq!((&a.rival, &b.rival), (b.play.board(), a.play.board()));
}

#[test]
fn bot_matches_over_a_bad_line_end_in_agreement() {
    assert!(bot_matches(PROTOCOL, &[300, 9600], 30, agree) < 20);
}

#[test]
#[ignore = "the full run: see docs/link-protocol.md"]
fn thousand_bot_matches() {
    assert!(bot_matches(PROTOCOL, &[300, 9600], 1000, agree) < 20);
}

#[test]
fn when_both_give_up_at_once_the_master_decides() {
    let mut table = Table::<Duel>::new(PROTOCOL, 0, 1);
    table.run(8);
    table.give_up(0);
    table.give_up(1);
    table.finish_match();
    let causes = table.duels().map(|duel| duel.verdict().unwrap().cause);
    assert!(causes.contains(&"You gave up.") && causes.contains(&"Your rival gave up."));
}

#[test]
fn each_strength_beats_the_one_below() {
    let wins = wins_by_strength::<Duel>(PROTOCOL, 30);
    println!("{wins:?}");
    assert!(wins.iter().all(|&wins| wins >= 20), "{wins:?}");
}

#[test]
fn no_well_formed_nonsense_panics_a_player() {
    assert!(nonsense_refused::<Duel>(PROTOCOL, 100) > 75);
}
