//! Two ends and a bad line, without a machine.

use std::collections::VecDeque;

use vhw::{MILLISECOND, Nanos, Rng, SECOND};
use vhw_drivers::serial::Received;

use super::ledger::Side;
use super::packet::Packet;
use super::*;
use crate::bot::{Bot, Skill};
use crate::rules::Event;

const FRAME: Nanos = SECOND / 60;

fn terms(role: Role) -> Terms {
    Terms { role, old_school: false, divisor: 12 }
}

/// A player, and the wire that leads to it.
struct End {
    connection: Connection,
    duel: Option<Duel>,
    bot: Bot,
    arriving: VecDeque<(Nanos, u8)>,
    sent: u64,
    just_dropped: bool,
}

struct Table {
    ends: [End; 2],
    now: Nanos,
    rng: Rng,
    byte_time: Nanos,
    most_delay: Nanos,
    /// Of each thousand bytes, half of this many are lost and half are changed.
    spoilt: u32,
}

impl Table {
    fn new(terms: [Terms; 2], seeds: [u64; 2]) -> Table {
        let end = |index: usize| End {
            connection: Connection::new(terms[index], seeds[index]),
            duel: None,
            bot: Bot::new(Skill::Casual),
            arriving: VecDeque::new(),
            sent: 0,
            just_dropped: false,
        };
        let byte_time = 10 * SECOND * u64::from(terms[0].divisor) / 115_200;
        Table {
            ends: [end(0), end(1)],
            now: 0,
            rng: Rng::new(seeds[0]),
            byte_time,
            most_delay: 0,
            spoilt: 0,
        }
    }

    fn frame(&mut self) {
        self.now += FRAME;
        for index in 0..2 {
            let end = &mut self.ends[index];
            let due = end.arriving.iter().take_while(|(time, _)| *time <= self.now).count();
            let arrived: Vec<Received> =
                end.arriving.drain(..due).map(|(_, byte)| Received::Byte(byte)).collect();
            let bytes = end.connection.exchange(self.now, &arrived);
            end.sent += bytes.len() as u64;
            match &mut end.duel {
                Some(duel) => {
                    let events = duel.tick(end.bot.controls(&duel.play), &mut end.connection);
                    end.just_dropped = events.iter().any(
                        |event| matches!(event, Event::Landed(shot) if shot.dropped.size() > 0),
                    );
                }
                None => end.duel = end.connection.agreement().map(Duel::new),
            }
            self.carry(1 - index, &bytes);
        }
    }

    fn carry(&mut self, to: usize, bytes: &[u8]) {
        let wire = &mut self.ends[to].arriving;
        for &byte in bytes {
            let delay = self.most_delay / 1000 * self.rng.between(500, 1000) as u64;
            let time = wire.back().map_or(0, |last| last.0).max(self.now + delay) + self.byte_time;
            match self.rng.chance(self.spoilt, 1000) {
                true if self.rng.chance(1, 2) => {}
                true => wire.push_back((time, byte ^ self.rng.between(1, 255) as u8)),
                false => wire.push_back((time, byte)),
            }
        }
    }

    fn run(&mut self, seconds: u64) {
        (0..60 * seconds).for_each(|_| self.frame());
    }

    fn faults(&self) -> [Option<Fault>; 2] {
        self.ends.each_ref().map(|end| end.connection.fault())
    }

    fn duels(&self) -> [&Duel; 2] {
        self.ends.each_ref().map(|end| end.duel.as_ref().expect("agreed terms"))
    }

    /// Plays until both have the verdict and every move, and checks that they agree on it all.
    /// Returns how often both dropped balls in the same frame.
    fn finish_match(&mut self) -> u32 {
        let over = |end: &End| {
            end.duel.as_ref().is_some_and(|duel| duel.verdict().is_some())
                && end.connection.is_flushed()
        };
        let (mut together, deadline) = (0, self.now + 3600 * SECOND);
        while !self.ends.iter().all(over) {
            self.frame();
            together += u32::from(self.ends.iter().all(|end| end.just_dropped));
            assert_eq!(self.faults(), [None; 2]);
            assert!(self.now < deadline, "the match does not end");
        }
        let [a, b] = self.duels();
        assert_eq!(
            (a.side, a.verdict(), a.ledger.stack),
            (b.side.other(), b.verdict(), b.ledger.stack)
        );
        assert_eq!(a.ledger.deeds, b.ledger.deeds);
        assert_eq!((&a.rival, &b.rival), (b.play.board(), a.play.board()));
        together
    }
}

/// Matches at 300 and 9600 baud, under both rules, with up to 300 ms of delay and 1% of bytes spoilt.
fn bot_matches(count: u64) {
    let (mut together, mut master_wins, mut balls, mut bytes, mut seconds, mut busiest) =
        (0, 0, 0, 0, 0, 0.0_f64);
    for seed in 0..count {
        let terms = Terms {
            old_school: seed % 5 == 4,
            divisor: [384, 12][seed as usize % 2],
            ..terms(Role::Either)
        };
        let mut table = Table::new([terms; 2], [seed, !seed]);
        (table.most_delay, table.spoilt) = ([300, 300, 40][seed as usize % 3] * MILLISECOND, 10);
        together += table.finish_match();
        let ledger = &table.duels()[0].ledger;
        master_wins += u64::from(ledger.verdict.unwrap().winner == Side::Master);
        balls += ledger.sent_by(Side::Master) + ledger.sent_by(Side::Slave);
        for end in &table.ends {
            (bytes, seconds) = (bytes + end.sent, seconds + table.now / SECOND);
            busiest = busiest.max(end.sent as f64 * SECOND as f64 / table.now as f64);
        }
    }
    println!(
        "{count} matches of {} s on average; the master won {master_wins}",
        seconds / count / 2
    );
    println!("{balls} balls were sent; both sides dropped in the same frame {together} times");
    println!(
        "{:.1} bytes a second each way, and {busiest:.1} in the busiest match",
        bytes as f64 / seconds as f64
    );
    assert!(busiest < 20.0 && together > 0 && balls > 0 && (1..count).contains(&master_wins));
}

#[test]
fn bot_matches_over_a_bad_line_end_in_agreement() {
    bot_matches(30);
}

#[test]
#[ignore = "the full run: see docs/bub-link.md"]
fn thousand_bot_matches() {
    bot_matches(1000);
}

#[test]
fn a_rematch_needs_both_players_and_has_a_new_pit() {
    let mut table = Table::new([terms(Role::Slave), terms(Role::Master)], [1, 1]);
    table.most_delay = 300 * MILLISECOND;
    let mut pits = Vec::new();
    for (number, quitter) in [(1, 0), (2, 1), (3, 1)] {
        table.run(1);
        pits.push(*table.duels()[quitter].play.board().pit());
        let End { duel, connection, .. } = &mut table.ends[quitter];
        duel.as_mut().unwrap().give_up(connection);
        table.finish_match();
        for asker in [quitter, 1 - quitter] {
            table.run(2);
            assert_eq!(table.duels().map(|duel| duel.number), [number; 2]);
            let End { duel, connection, .. } = &mut table.ends[asker];
            duel.as_mut().unwrap().ask_again(connection);
        }
    }
    table.run(1);
    assert_eq!(table.duels().map(Duel::wins), [(2, 1), (1, 2)]);
    assert!(pits[0] != pits[1] && pits[1] != pits[2]);
}

#[test]
fn each_disagreement_is_found_by_both_sides() {
    let (master, slave) = (terms(Role::Master), terms(Role::Slave));
    let cases = [
        ([master, master], Some(Fault::TwoMasters)),
        ([slave, slave], Some(Fault::NoMaster)),
        ([master, Terms { old_school: true, ..slave }], Some(Fault::Rules)),
        ([master, Terms { divisor: 6, ..slave }], Some(Fault::Speeds)),
        ([terms(Role::Either), slave], None),
    ];
    for (terms, fault) in cases {
        let mut table = Table::new(terms, [1, 2]);
        table.run(2);
        assert_eq!(table.faults(), [fault; 2]);
    }
}

#[test]
fn twins_pick_a_master_if_anything_differs_and_say_so_if_nothing_does() {
    let mut table = Table::new([terms(Role::Either); 2], [7, 7]);
    table.run(10);
    assert_eq!(table.faults(), [Some(Fault::Echo); 2]);
    let mut table = Table::new([terms(Role::Either); 2], [7, 7]);
    table.most_delay = 300 * MILLISECOND;
    table.finish_match();
}

#[test]
fn a_short_break_is_ridden_out_and_a_long_one_ends_the_match() {
    for (seconds, fault) in [(8, None), (13, Some(Fault::Vanished))] {
        let mut table = Table::new([terms(Role::Either); 2], [1, 2]);
        table.run(3);
        table.spoilt = 1000;
        table.run(seconds);
        assert!(
            table.ends[0].connection.is_silent(table.now)
                && table.ends[0].connection.saw_invalid(table.now)
        );
        assert_eq!(table.faults(), [fault; 2]);
        table.spoilt = 0;
        if fault.is_none() {
            table.finish_match();
        }
    }
}

#[test]
fn a_peer_that_leaves_or_starts_again_has_quit() {
    let restarted = Connection::new(terms(Role::Either), 2).exchange(0, &[]);
    for bytes in [Connection::farewell(), restarted] {
        let mut table = Table::new([terms(Role::Either); 2], [1, 2]);
        table.run(3);
        table.carry(0, &bytes);
        table.run(1);
        assert_eq!(table.faults()[0], Some(Fault::Quit));
    }
}

#[test]
fn a_peer_that_never_hears_us_is_reported() {
    let [mut ours, mut deaf] = [1, 2].map(|seed| Connection::new(terms(Role::Either), seed));
    for second in 0..30 {
        let arrived: Vec<Received> =
            deaf.exchange(second * SECOND, &[]).into_iter().map(Received::Byte).collect();
        ours.exchange(second * SECOND, &arrived);
    }
    assert_eq!(ours.fault(), Some(Fault::Unheard));
}

#[test]
fn no_well_formed_nonsense_panics_a_player() {
    let mut refused = 0;
    for seed in 0..200 {
        let (mut table, mut rng) =
            (Table::new([terms(Role::Either); 2], [seed, !seed]), Rng::new(seed));
        for _ in 0..40 {
            let moves = (0..rng.below(14)).map(|_| if rng.chance(1, 4) { rng.between(120, 123) } else { rng.between(0, 127) } as u8).collect();
            let packet =
                Packet::Moves { first: rng.below(32) as u8, next: rng.below(32) as u8, moves };
            table.carry(0, &packet.encode());
            (0..5).for_each(|_| table.frame());
        }
        refused += u32::from(table.faults()[0] == Some(Fault::OutOfStep));
    }
    assert!(refused > 150, "{refused}");
}
