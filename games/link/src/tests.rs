//! The connection and the series, under a game that is only ever given up.

use vhw::{MILLISECOND, SECOND};

use crate::packet::{Packet, Reader, Terms};
use crate::robot::{End, received};
use crate::series::Player;
use crate::testing::Table;
use crate::*;

const GAME: Protocol = Protocol::brisk("toy");
const BUB: Protocol = Protocol::brisk("bub");
const EITHER: Terms = Terms::new(Role::Either);

struct Toy {
    rules: usize,
    seed: u64,
    frames: u32,
    outcome: Option<Outcome>,
}

impl Duel for Toy {
    type Controls = ();
    type Event = ();
    type Bot = ();
    const RULES: &[Rules] = &[Rules { title: "", summary: "" }, Rules { title: "", summary: "" }];

    fn start(_: Side, rules: usize, seed: u64) -> Toy {
        Toy { rules, seed, frames: 0, outcome: None }
    }

    fn follow(&mut self, _: u8, _: &mut Connection) -> Result<(), Fault> {
        self.outcome = Some(Outcome::Won);
        Ok(())
    }

    fn tick(&mut self, (): (), _: &mut Connection) -> Vec<()> {
        self.frames += 1;
        Vec::new()
    }

    fn give_up(&mut self, line: &mut Connection) {
        self.outcome = Some(Outcome::Lost);
        line.send(0);
    }

    fn is_finished(&self) -> bool {
        self.outcome.is_some()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.outcome.map(|outcome| Verdict { outcome, cause: "" })
    }

    fn tally(&self) -> (&'static str, [u64; 2]) {
        ("", [0; 2])
    }

    fn bot(_: Strength, _: u64) {}

    fn bot_controls(&self, (): &mut ()) {}
}

fn table(ends: [(Protocol, Terms, u64); 2]) -> Table<Toy> {
    let end = |(protocol, terms, seed)| {
        End::new(Connection::new(protocol, terms, seed), Choices::new(0), 0)
    };
    Table::of(ends.map(end), 0)
}

/// The master and the slave, some way into the first match of three on a slow line.
fn playing() -> Table<Toy> {
    let mut table =
        table([(GAME, Terms::new(Role::Master), 1), (GAME, Terms::new(Role::Slave), 1)]);
    table.most_delay = 300 * MILLISECOND;
    table.run(5);
    table
}

fn both<T>(table: &mut Table<Toy>, ask: impl Fn(&Series<Toy>) -> T) -> [T; 2] {
    [0, 1].map(|end| ask(table.seat(end).0))
}

fn concede(table: &mut Table<Toy>, losers: &[usize]) {
    for &loser in losers {
        table.give_up(loser);
        table.run(6);
    }
}

#[test]
fn each_disagreement_is_found_by_both_sides() {
    let (master, slave) = (Terms::new(Role::Master), Terms::new(Role::Slave));
    let cases = [
        (master, master, Some(Fault::TwoMasters)),
        (slave, slave, Some(Fault::NoMaster)),
        (master, Terms { old_school: true, ..slave }, Some(Fault::Rules)),
        (master, Terms { divisor: 6, ..slave }, Some(Fault::Speeds)),
        (EITHER, slave, None),
    ];
    for (first, second, fault) in cases {
        let mut table = table([(BUB, first, 1), (BUB, second, 2)]);
        table.run(2);
        assert_eq!(table.faults(), [fault.clone(), fault]);
    }
}

#[test]
fn two_different_games_name_each_other() {
    for other in ["bub", "columns"] {
        let mut table = table([(GAME, EITHER, 1), (Protocol::brisk(other), EITHER, 2)]);
        table.run(2);
        let expected =
            [Fault::OtherGame(other.into(), "toy"), Fault::OtherGame("toy".into(), other)];
        assert_eq!(table.faults(), expected.map(Some));
    }
}

#[test]
fn twins_pick_a_master_if_anything_differs_and_say_so_if_nothing_does() {
    let [mut alike, mut jittery] = [(); 2].map(|()| table([(GAME, EITHER, 7); 2]));
    jittery.most_delay = 300 * MILLISECOND;
    alike.run(10);
    jittery.run(10);
    assert_eq!(alike.faults(), [Some(Fault::Echo), Some(Fault::Echo)]);
    assert_eq!(both(&mut jittery, |series| series.number), [1, 1]);
}

#[test]
fn a_drop_of_ten_seconds_is_ridden_out_and_a_long_one_ends_the_match() {
    for (seconds, fault) in [(10, None), (16, Some(Fault::Vanished(15)))] {
        let mut table = playing();
        table.spoilt = 1000;
        table.give_up(0);
        table.run(seconds);
        let (now, line) = (table.now, table.seat(0).1);
        assert!(line.is_silent(now) && line.saw_invalid(now));
        assert_eq!(table.faults(), [fault.clone(), fault.clone()]);
        table.spoilt = 0;
        table.run(1);
        assert!(fault.is_some() || table.seat(1).0.wins() == [1, 0]);
    }
}

#[test]
fn a_peer_that_leaves_or_starts_again_has_quit_unless_it_timed_out() {
    let mut restarted = Connection::new(GAME, EITHER, 2);
    let mut tired = restarted.clone();
    tired.fail(Fault::Vanished(15));
    let cases = [
        (restarted.farewell(), Fault::Quit),
        (restarted.exchange(0, &[]), Fault::Quit),
        (tired.farewell(), Fault::TimedOut),
        (tired.successor(0).exchange(0, &[]), Fault::TimedOut),
        (tired.successor(0).farewell(), Fault::TimedOut),
    ];
    for (bytes, fault) in cases {
        let mut table = playing();
        table.carry(0, &bytes);
        table.run(1);
        assert_eq!(table.faults()[0], Some(fault));
    }
}

#[test]
fn a_peer_that_never_hears_us_is_reported() {
    let [mut ours, mut deaf] = [1, 2].map(|seed| Connection::new(GAME, EITHER, seed));
    for second in 0..40 {
        ours.exchange(second * SECOND, &received(&deaf.exchange(second * SECOND, &[])));
    }
    assert_eq!(ours.fault(), Some(&Fault::Unheard));
}

#[test]
fn the_first_release_of_bub_is_understood_and_gets_no_lobby() {
    // As that release sent it: no role, 9600 baud, and nothing heard yet.
    let hello =
        [0xF0, 0x01, 0x02, 0x0C, 0x00, 0x00, 0x5D, 0x2D, 0x18, 0x00, 0x00, 0x00, 0x23, 0x5D, 0x13];
    let mut reader = Reader::default();
    let packets: Vec<_> =
        received(&hello).into_iter().filter_map(|it| reader.take(it).unwrap()).collect();
    let [Packet::Hello { version: 1, terms, echo: 0, .. }] = packets[..] else {
        panic!("{packets:?}")
    };
    assert_eq!((terms, packets[0].encode()), (Terms { has_lobby: false, ..EITHER }, hello.into()));

    let mut table = table([(BUB, EITHER, 1), (Protocol { has_lobby: false, ..BUB }, EITHER, 2)]);
    table.run(3);
    table.toggle_pause(0);
    concede(&mut table, &[0]);
    assert_eq!(
        both(&mut table, |it| (it.number, it.names(), it.is_over())),
        [(1, None, false), (1, None, false)]
    );
    assert_eq!(table.faults(), [None, None]);
}

#[test]
fn a_series_goes_on_by_itself_until_it_is_won_and_a_rematch_starts_afresh() {
    let mut table = playing();
    let first = table.duels().map(|toy| toy.seed);
    concede(&mut table, &[0, 1, 1]);
    table.run(10);
    assert_eq!(
        both(&mut table, |it| (it.number, it.wins(), it.is_over())),
        [(3, [2, 1], true), (3, [1, 2], true)]
    );
    let (series, line) = table.seat(1);
    series.get_ready(line);
    table.run(2);
    assert_eq!(both(&mut table, |series| (series.number, series.wins())), [(4, [0, 0]); 2]);
    let last = table.duels().map(|toy| toy.seed);
    assert!(first[0] == first[1] && last[0] == last[1] && first != last);
}

#[test]
fn either_side_chooses_and_choices_that_cross_still_agree() {
    let five = Choices { rules: 1, best_of: 5, strength: Strength::Hard };
    for master_is_ready_too in [false, true] {
        let mut table = playing();
        concede(&mut table, &[0, 0]);
        let (series, line) = table.seat(1);
        series.choose(five);
        series.get_ready(line);
        if master_is_ready_too {
            let (series, line) = table.seat(0);
            series.get_ready(line);
        }
        table.run(3);
        let expected = if master_is_ready_too { (3, 3, 0) } else { (3, 5, 1) };
        let played =
            both(&mut table, |it| (it.number, it.best_of, it.duel.as_ref().unwrap().rules));
        assert_eq!(played, [expected; 2]);
    }
}

#[test]
fn either_side_pauses_both_and_presses_that_cross_still_agree() {
    for (presses, is_paused) in [
        (&[0][..], true),
        (&[1], true),
        (&[0, 1], true),
        (&[0, 0, 1], false),
        (&[0, 1, 1, 0, 0], true),
    ] {
        let mut table = playing();
        presses.iter().for_each(|&end| table.toggle_pause(end));
        table.run(3);
        let before = table.duels().map(|toy| toy.frames);
        table.run(1);
        assert_eq!(
            table.duels().map(|toy| toy.frames),
            before.map(|it| it + if is_paused { 0 } else { 60 })
        );
    }
}

#[test]
fn a_name_crosses_as_ten_printable_letters() {
    let mut table = playing();
    let (series, line) = table.seat(0);
    series.introduce(Player::named(" Zoë\x07 Lovelace"), line);
    table.run(2);
    assert_eq!(table.seat(1).0.names().unwrap(), ["Normal bot", "Zo?? Lovel"]);
}
