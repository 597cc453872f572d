//! One match. Each side plays its own board at once, and follows the other's from its moves; only
//! the stack and the result wait for the master to put the two in order.

use std::collections::VecDeque;

use vhw_link::{Connection, Fault, Outcome, Rules, Side, Strength, Verdict};

use super::ledger::{Deed, Ledger, Reason};
use crate::bot::Bot;
use crate::rules::{Board, Cell, Controls, Event, Play, Pressure};

// A move under `Cell::COUNT` is a shot that stuck in that cell. The others are these.
/// The sender has taken the oldest stack that was sent to it.
const TAKE: u8 = 120;
/// The master has entered the slave's oldest deed that was not yet entered.
const ENTERED: u8 = 121;
const GIVE_UP: u8 = 122;

pub struct Duel {
    side: Side,
    pub play: Play,
    pub rival: Board,
    pub ledger: Ledger,
    /// The slave's deeds that the master has not yet entered.
    pending: VecDeque<Deed>,
    gave_up: bool,
}

impl vhw_link::Duel for Duel {
    type Controls = Controls;
    type Event = Event;
    type Bot = Bot;

    const RULES: &[Rules] = &[
        Rules {
            title: "Standard",
            summary: "Drop balls to send the stack to your rival. Clear your pit, or last longer.",
        },
        Rules {
            title: "Old-school",
            summary: "The same, but no new rows come: only your rival can fill your pit.",
        },
    ];

    fn start(side: Side, rules: usize, seed: u64) -> Duel {
        let rival = Board::versus([Pressure::NewRows, Pressure::None][rules], seed);
        let (play, ledger) = (Play::new(rival.clone(), 0), Ledger::default());
        Duel { side, play, rival, ledger, pending: VecDeque::new(), gave_up: false }
    }

    fn follow(&mut self, code: u8, line: &mut Connection) -> Result<(), Fault> {
        let deed = self.replay(code).ok_or(Fault::OutOfStep)?;
        if deed != Deed::default() && self.ledger.verdict.is_none() {
            self.ledger.enter(self.side.other(), deed);
            if self.side == Side::Master {
                line.send(ENTERED);
            }
        }
        Ok(())
    }

    fn warm_up(&mut self, controls: Controls) {
        if !self.is_finished() {
            self.play.turn(controls);
        }
    }

    fn tick(&mut self, controls: Controls, line: &mut Connection) -> Vec<Event> {
        if self.is_finished() {
            return Vec::new();
        }
        let mut events = self.play.tick(controls);
        if let Some(Event::Landed(outcome)) = events.last() {
            self.act(outcome.cell.number(), Deed::shot(outcome, self.play.board().ending()), line);
        }
        if self.play.is_ready()
            && let Some(count) = self.ledger.take(self.side)
        {
            events.push(self.play.receive(count));
            self.act(TAKE, Deed::ending(self.play.board().ending()), line);
        }
        events
    }

    fn give_up(&mut self, line: &mut Connection) {
        self.gave_up = true;
        self.act(GIVE_UP, Deed::ending(Some(Reason::GaveUp)), line);
    }

    fn is_finished(&self) -> bool {
        self.ledger.verdict.is_some() || self.gave_up || self.play.board().ending().is_some()
    }

    fn verdict(&self) -> Option<Verdict> {
        let verdict = self.ledger.verdict?;
        let won = verdict.winner == self.side;
        let cause = match (won, verdict.reason) {
            (true, Reason::Cleared) => "You cleared the pit.",
            (true, Reason::Void) => "Your rival overflowed.",
            (true, Reason::GaveUp) => "Your rival gave up.",
            (false, Reason::Cleared) => "Your rival cleared.",
            (false, Reason::Void) => "You hit the void.",
            (false, Reason::GaveUp) => "You gave up.",
        };
        Some(Verdict { outcome: if won { Outcome::Won } else { Outcome::Lost }, cause })
    }

    fn tally(&self) -> (&'static str, [u64; 2]) {
        ("Balls sent", [self.side, self.side.other()].map(|side| self.ledger.sent_by(side).into()))
    }

    fn bot(strength: Strength, seed: u64) -> Bot {
        Bot::rival(strength, seed)
    }

    fn bot_controls(&self, bot: &mut Bot) -> Controls {
        bot.controls(&self.play)
    }
}

impl Duel {
    fn act(&mut self, code: u8, deed: Deed, line: &mut Connection) {
        line.send(code);
        match self.side {
            _ if deed == Deed::default() => {}
            Side::Master => self.ledger.enter(Side::Master, deed),
            Side::Slave => self.pending.push_back(deed),
        }
    }

    /// Plays one of the other side's moves, unless it is impossible.
    fn replay(&mut self, code: u8) -> Option<Deed> {
        Some(match code {
            ENTERED => {
                self.ledger.enter(Side::Slave, self.pending.pop_front()?);
                Deed::default()
            }
            GIVE_UP => Deed::ending(Some(Reason::GaveUp)),
            _ if self.rival.ending().is_some() => return None,
            TAKE => {
                self.rival.receive(self.ledger.take(self.side.other())?);
                Deed::ending(self.rival.ending())
            }
            _ => {
                let cell = Cell::numbered(code)
                    .filter(|&cell| self.rival.pit().sockets().contains(cell))?;
                Deed::shot(&self.rival.land(cell), self.rival.ending())
            }
        })
    }
}
