//! A series of matches. Each side plays its own board at once, and follows the other's from its
//! moves; only the stack and the result wait for the master to put the two in order.

use std::collections::VecDeque;

use vhw::Rng;

use super::connection::{Agreement, Connection, Fault};
use super::ledger::{Deed, Ledger, Reason, Side, Verdict};
use crate::rules::{Board, Cell, Controls, Event, Play, Pressure};

/// The frames between the start of a match and its first shot.
const READY_FRAMES: u32 = 90;

// A move under `Cell::COUNT` is a shot that stuck in that cell. The others are these.
/// The sender has taken the oldest stack that was sent to it.
const TAKE: u8 = 120;
/// The master has entered the slave's oldest deed that was not yet entered.
const ENTERED: u8 = 121;
const GIVE_UP: u8 = 122;
/// The sender wants a rematch.
const AGAIN: u8 = 123;

#[derive(Clone, Debug)]
pub struct Duel {
    pub side: Side,
    pressure: Pressure,
    seeds: Rng,
    /// The number of this match, from 1.
    pub number: u32,
    /// The earlier matches that (we, they) won.
    earlier_wins: (u32, u32),
    /// The frames until play begins.
    pub countdown: u32,
    pub play: Play,
    pub rival: Board,
    pub ledger: Ledger,
    /// The slave's deeds that the master has not yet entered.
    pending: VecDeque<Deed>,
    gave_up: bool,
    /// Whether (we, they) have asked for a rematch.
    pub again: (bool, bool),
}

impl Duel {
    pub fn new(agreement: Agreement) -> Duel {
        let side = if agreement.is_master { Side::Master } else { Side::Slave };
        let pressure = if agreement.old_school { Pressure::None } else { Pressure::NewRows };
        Duel::start(side, pressure, Rng::new(agreement.seed), 1, (0, 0))
    }

    fn start(
        side: Side,
        pressure: Pressure,
        mut seeds: Rng,
        number: u32,
        earlier_wins: (u32, u32),
    ) -> Duel {
        let board = Board::versus(pressure, seeds.next_u64());
        Duel {
            side,
            pressure,
            seeds,
            number,
            earlier_wins,
            countdown: READY_FRAMES,
            play: Play::new(board.clone(), 0),
            rival: board,
            ledger: Ledger::default(),
            pending: VecDeque::new(),
            gave_up: false,
            again: (false, false),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.ledger.verdict
    }

    /// The matches that (we, they) have won.
    pub fn wins(&self) -> (u32, u32) {
        let won_by = |side| u32::from(self.verdict().is_some_and(|verdict| verdict.winner == side));
        (self.earlier_wins.0 + won_by(self.side), self.earlier_wins.1 + won_by(self.side.other()))
    }

    /// Whether this side's part in the match is over, though the verdict may be on its way.
    pub fn is_finished(&self) -> bool {
        self.verdict().is_some() || self.gave_up || self.play.board().ending().is_some()
    }

    /// Follows the other side's moves, and then plays a frame.
    pub fn tick(&mut self, controls: Controls, line: &mut Connection) -> Vec<Event> {
        for code in line.take_moves() {
            if self.follow(code, line).is_none() {
                line.fail(Fault::OutOfStep);
            }
        }
        if self.is_finished() {
            return Vec::new();
        }
        if self.countdown > 0 {
            self.countdown -= 1;
            self.play.turn(controls);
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

    pub fn give_up(&mut self, line: &mut Connection) {
        if !self.is_finished() {
            self.gave_up = true;
            self.act(GIVE_UP, Deed::ending(Some(Reason::GaveUp)), line);
        }
    }

    /// Asks for a rematch, which starts when both have.
    pub fn ask_again(&mut self, line: &mut Connection) {
        if self.verdict().is_some() && !self.again.0 {
            self.again.0 = true;
            line.send(AGAIN);
            self.restart_if_agreed();
        }
    }

    fn act(&mut self, code: u8, deed: Deed, line: &mut Connection) {
        line.send(code);
        match self.side {
            _ if deed == Deed::default() => {}
            Side::Master => self.ledger.enter(Side::Master, deed),
            Side::Slave => self.pending.push_back(deed),
        }
    }

    /// Plays one of the other side's moves, unless it is impossible.
    fn follow(&mut self, code: u8, line: &mut Connection) -> Option<()> {
        let rival = self.side.other();
        let deed = match code {
            ENTERED => {
                self.ledger.enter(Side::Slave, self.pending.pop_front()?);
                Deed::default()
            }
            AGAIN => {
                self.again.1 = true;
                self.restart_if_agreed();
                Deed::default()
            }
            GIVE_UP => Deed::ending(Some(Reason::GaveUp)),
            _ if self.rival.ending().is_some() => return None,
            TAKE => {
                self.rival.receive(self.ledger.take(rival)?);
                Deed::ending(self.rival.ending())
            }
            _ => {
                let cell = Cell::numbered(code)
                    .filter(|&cell| self.rival.pit().sockets().contains(cell))?;
                Deed::shot(&self.rival.land(cell), self.rival.ending())
            }
        };
        if deed != Deed::default() && self.verdict().is_none() {
            self.ledger.enter(rival, deed);
            if self.side == Side::Master {
                line.send(ENTERED);
            }
        }
        Some(())
    }

    fn restart_if_agreed(&mut self) {
        if self.again == (true, true) {
            *self = Duel::start(
                self.side,
                self.pressure,
                self.seeds.clone(),
                self.number + 1,
                self.wins(),
            );
        }
    }
}
