//! Two bots and a bad line, without a machine: for the games' tests and for fuzzing.

use std::collections::VecDeque;

use vhw::{MILLISECOND, Nanos, Rng, SECOND};

use crate::connection::{Connection, Protocol};
use crate::duel::{Duel, Outcome, Strength};
use crate::fault::Fault;
use crate::packet::{Role, Terms};
use crate::robot::End;
use crate::series::{Choices, Series};

const FRAME: Nanos = SECOND / 60;

/// Two ends, and the wires that lead to them.
pub struct Table<D: Duel> {
    pub(crate) ends: [End<D>; 2],
    wires: [VecDeque<(Nanos, u8)>; 2],
    rng: Rng,
    /// How each match has ended, as each end saw it.
    outcomes: [Vec<Outcome>; 2],
    /// The bytes that each end has sent.
    pub sent: [u64; 2],
    /// The time.
    pub now: Nanos,
    /// The line's speed.
    pub baud: u64,
    /// A byte takes between half of this and all of it.
    pub most_delay: Nanos,
    /// Of each thousand bytes, half of this many are lost and half are changed.
    pub spoilt: u32,
}

impl<D: Duel> Table<D> {
    /// Two bots on a perfect line, who will play one match under some rules.
    pub fn new(protocol: Protocol, rules: usize, seed: u64) -> Table<D> {
        let choices = Choices { best_of: 1, ..Choices::new(rules) };
        Table::of(
            [seed, !seed].map(|seed| {
                End::new(Connection::new(protocol, Terms::new(Role::Either), seed), choices, seed)
            }),
            seed,
        )
    }

    pub(crate) fn of(ends: [End<D>; 2], seed: u64) -> Table<D> {
        let (wires, outcomes, rng) = (Default::default(), Default::default(), Rng::new(seed));
        Table {
            ends,
            wires,
            rng,
            outcomes,
            sent: [0; 2],
            now: 0,
            baud: 9600,
            most_delay: 0,
            spoilt: 0,
        }
    }

    /// Plays a frame at each end.
    pub fn frame(&mut self) {
        self.now += FRAME;
        for index in 0..2 {
            let wire = &mut self.wires[index];
            let due = wire.iter().take_while(|(time, _)| *time <= self.now).count();
            let arrived: Vec<u8> = wire.drain(..due).map(|(_, byte)| byte).collect();
            let bytes = self.ends[index].frame(self.now, &arrived);
            self.sent[index] += bytes.len() as u64;
            self.carry(1 - index, &bytes);
            let just_over = self.ends[index].series.as_ref().filter(|it| it.over_for == 1);
            self.outcomes[index].extend(just_over.and_then(Series::verdict).map(|it| it.outcome));
        }
    }

    pub(crate) fn carry(&mut self, to: usize, bytes: &[u8]) {
        let wire = &mut self.wires[to];
        for &byte in bytes {
            let delay = self.most_delay / 1000 * self.rng.between(500, 1000) as u64;
            let time = wire.back().map_or(0, |last| last.0).max(self.now + delay)
                + 10 * SECOND / self.baud;
            match self.rng.chance(self.spoilt, 1000) {
                true if self.rng.chance(1, 2) => {}
                true => wire.push_back((time, byte ^ self.rng.between(1, 255) as u8)),
                false => wire.push_back((time, byte)),
            }
        }
    }

    /// Plays for some seconds.
    pub fn run(&mut self, seconds: u64) {
        (0..60 * seconds).for_each(|_| self.frame());
    }

    /// What has ended each connection.
    pub fn faults(&self) -> [Option<Fault>; 2] {
        self.ends.each_ref().map(|end| end.connection.fault().cloned())
    }

    /// One end's series and its connection, once terms are agreed.
    pub fn seat(&mut self, end: usize) -> (&mut Series<D>, &mut Connection) {
        let End { series, connection, .. } = &mut self.ends[end];
        (series.as_mut().expect("agreed terms"), connection)
    }

    /// Each end's match, once it has begun.
    pub fn duels(&self) -> [&D; 2] {
        self.ends
            .each_ref()
            .map(|end| end.series.as_ref().and_then(|it| it.duel.as_ref()).expect("a match"))
    }

    /// Has one end press Esc.
    pub fn give_up(&mut self, end: usize) {
        let (series, line) = self.seat(end);
        series.give_up(line);
    }

    /// Has one end press P.
    pub fn toggle_pause(&mut self, end: usize) {
        let (series, line) = self.seat(end);
        series.toggle_pause(line);
    }

    /// Plays until both have a verdict, checks that they agree on it and on every earlier one, and
    /// gives the first end's result.
    pub fn finish_match(&mut self) -> Outcome {
        let has_verdict = |end: &End<D>| end.series.as_ref().and_then(Series::verdict).is_some();
        let deadline = self.now + 3600 * SECOND;
        loop {
            let is_over =
                self.ends.iter().all(|end| has_verdict(end) && end.connection.is_flushed());
            // Whatever has arrived but is still waiting its turn is played out. After a draw, the
            // next match may begin meanwhile.
            if is_over {
                self.run(1)
            } else {
                self.frame()
            }
            assert_eq!(self.faults(), [None, None]);
            assert!(self.now < deadline, "the match does not end");
            if is_over && self.ends.iter().all(has_verdict) {
                break;
            }
        }
        let [ours, theirs] = self.duels().map(|duel| duel.tally().1);
        assert_eq!(ours, [theirs[1], theirs[0]]);
        let mirrored = self.outcomes[1].iter().map(|outcome| match outcome {
            Outcome::Won => Outcome::Lost,
            Outcome::Lost => Outcome::Won,
            Outcome::Drawn => Outcome::Drawn,
        });
        assert_eq!(self.outcomes[0], mirrored.collect::<Vec<_>>(), "a split result");
        *self.outcomes[0].last().expect("a verdict")
    }
}

/// Plays seeded matches under all the rules and at all strengths, with up to 300 ms of delay and
/// 1% of bytes spoilt. One in seven is paused, and one in five loses its line for ten seconds.
/// `agree` compares the two ends' boards. Gives the most bytes a second that an end sent.
pub fn bot_matches<D: Duel>(
    protocol: Protocol,
    bauds: &[u64],
    count: u64,
    agree: impl Fn([&D; 2]),
) -> u64 {
    let (mut outcomes, mut seconds, mut bytes, mut busiest) = ([0; 3], 0, 0, 0);
    for seed in 0..count {
        let (mut table, mut rng) =
            (Table::<D>::new(protocol, seed as usize % D::RULES.len(), seed), Rng::new(seed));
        table.baud = *rng.pick(bauds).expect("a speed");
        table.most_delay = [300, 300, 40][seed as usize % 3] * MILLISECOND;
        table
            .ends
            .iter_mut()
            .for_each(|end| end.robot.own_strength = rng.pick(&Strength::ALL).copied());
        table.spoilt = 10;
        table.run(15);
        if seed % 7 == 0 {
            table.toggle_pause(0);
            table.run(8);
            // Between matches there was nothing to pause.
            if table.seat(1).0.is_paused() {
                table.toggle_pause(1);
            }
            table.run(8);
        }
        if seed % 5 == 0 {
            table.spoilt = 1000;
            table.run(10);
            table.spoilt = 10;
        }
        outcomes[table.finish_match() as usize] += 1;
        agree(table.duels());
        seconds += table.now / SECOND;
        bytes += (table.sent[0] + table.sent[1]) / 2;
        busiest = busiest.max(table.sent[0].max(table.sent[1]) * SECOND / table.now);
    }
    println!(
        "{count} matches of {} s on average; won, lost and drawn: {outcomes:?}",
        seconds / count
    );
    println!("{} bytes a second each way, and {busiest} in the busiest match", bytes / seconds);
    assert!(outcomes[0] > 0 && outcomes[1] > 0 && outcomes[2] < count / 4);
    busiest
}

/// Of so many matches, how many each strength wins against the one below it.
pub fn wins_by_strength<D: Duel>(protocol: Protocol, count: u64) -> [usize; 2] {
    [1, 2].map(|stronger| {
        let wins = |&seed: &u64| {
            let mut table = Table::<D>::new(protocol, 0, seed);
            table.ends[0].robot.own_strength = Some(Strength::ALL[stronger]);
            table.ends[1].robot.own_strength = Some(Strength::ALL[stronger - 1]);
            table.finish_match() == Outcome::Won
        };
        (0..count).filter(wins).count()
    })
}

/// A match against a peer that greets properly. Each byte under 80h is then its next move, sent in
/// a good packet, and a larger one is followed by bytes that go on the wire as they are. Gives the
/// fault that this side finds.
pub fn fuzz<D: Duel>(protocol: Protocol, bytes: &[u8]) -> Option<Fault> {
    let (&first, mut rest) = bytes.split_first()?;
    let mut table = Table::<D>::new(protocol, usize::from(first) % D::RULES.len(), first.into());
    table.run((first % 4 * 3).into());
    for _ in 0..1500 {
        match rest.split_off_first() {
            None if table.ends[1].connection.is_flushed() => break,
            Some(&code @ ..0x80) => table.ends[1].connection.send(code),
            Some(&raw) => table.carry(0, rest.split_off(..rest.len().min(usize::from(raw % 16)))?),
            None => {}
        }
        table.frame();
    }
    table.ends[0].connection.fault().cloned()
}

/// Of so many runs of [`fuzz`] on random moves, how many are refused.
pub fn nonsense_refused<D: Duel>(protocol: Protocol, count: u64) -> usize {
    let is_refused = |&seed: &u64| {
        let mut rng = Rng::new(seed);
        let mut code =
            || if rng.chance(1, 5) { rng.between(118, 127) } else { rng.between(0, 130) };
        fuzz::<D>(protocol, &[(); 200].map(|()| code() as u8)).is_some()
    };
    (0..count).filter(is_refused).count()
}
