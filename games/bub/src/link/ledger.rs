//! The shared stack and the result. Both sides keep one, and enter deeds in the master's order.

use std::collections::VecDeque;

use vhw_link::Side;

use crate::rules::{Ending, Outcome};

/// A burst puts all but this many of its balls on the stack.
const KEPT_FROM_A_BURST: u32 = 3;

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The winner cleared the pit.
    Cleared,
    /// The loser had a ball in the void.
    Void,
    /// The loser pressed Esc.
    GaveUp,
}

impl From<Ending> for Reason {
    fn from(ending: Ending) -> Reason {
        if ending == Ending::Cleared { Reason::Cleared } else { Reason::Void }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub winner: Side,
    pub reason: Reason,
}

/// What a move means to both players. The default means nothing, and is not entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deed {
    /// The balls that it puts on the stack.
    pub stacked: u32,
    /// Whether it then sends the stack to the other player.
    pub sends: bool,
    pub ends: Option<Reason>,
}

impl Deed {
    pub fn shot(outcome: &Outcome, ending: Option<Ending>) -> Deed {
        let (burst, dropped) = (outcome.burst.size(), outcome.dropped.size());
        Deed {
            stacked: burst.saturating_sub(KEPT_FROM_A_BURST) + dropped,
            sends: dropped > 0,
            ends: ending.map(Reason::from),
        }
    }

    pub fn ending(reason: Option<impl Into<Reason>>) -> Deed {
        Deed { ends: reason.map(Into::into), ..Deed::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub stack: u32,
    /// For each side, the stacks sent to it that it has not yet taken.
    waiting: [VecDeque<u32>; 2],
    pub deeds: Vec<(Side, Deed)>,
    pub verdict: Option<Verdict>,
}

impl Ledger {
    /// Enters a deed. The first that ends the match is the last to count.
    pub fn enter(&mut self, side: Side, deed: Deed) {
        if self.verdict.is_some() {
            return;
        }
        self.deeds.push((side, deed));
        self.stack += deed.stacked;
        if deed.sends {
            self.waiting[side.other() as usize].push_back(std::mem::take(&mut self.stack));
        }
        let winner = |reason| if reason == Reason::Cleared { side } else { side.other() };
        self.verdict = deed.ends.map(|reason| Verdict { winner: winner(reason), reason });
    }

    /// The oldest stack that has been sent to `side`, which must now bubble up there.
    pub fn take(&mut self, side: Side) -> Option<u32> {
        self.waiting[side as usize].pop_front()
    }

    /// All the balls that `side` has sent.
    pub fn sent_by(&self, side: Side) -> u32 {
        let sends = self.deeds.split_inclusive(|(_, deed)| deed.sends);
        let own =
            sends.filter(|run| run.last().is_some_and(|&(by, deed)| by == side && deed.sends));
        own.flatten().map(|(_, deed)| deed.stacked).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Cell, Colour, Pit};

    fn shot(rows: &[&str]) -> Deed {
        let (mut pit, cell) = (Pit::drawn(rows), Cell::at(0, 0).unwrap());
        let (burst, dropped) = pit.land(cell, Colour::ALL[0]);
        Deed::shot(&Outcome { cell, struck: pit, burst, dropped, lowered: false }, None)
    }

    #[test]
    fn bursting_three_with_one_dangling_sends_a_stack_of_one() {
        let mut ledger = Ledger::default();
        ledger.enter(Side::Slave, shot(&[". 1 1", ". 2"]));
        assert_eq!(
            (ledger.take(Side::Slave), ledger.take(Side::Master), ledger.stack),
            (None, Some(1), 0)
        );
    }

    #[test]
    fn the_stack_is_shared_and_goes_against_whoever_did_not_drop() {
        let mut ledger = Ledger::default();
        assert_eq!(shot(&[". 1 1"]), Deed::default());
        ledger.enter(Side::Slave, shot(&[". 1 1 1 1 1"]));
        assert_eq!((ledger.stack, ledger.take(Side::Master)), (3, None));
        ledger.enter(Side::Master, shot(&[". 1 1 1", ". 2 3"]));
        assert_eq!((ledger.stack, ledger.take(Side::Slave)), (0, Some(3 + 1 + 2)));
        assert_eq!([Side::Master, Side::Slave].map(|side| ledger.sent_by(side)), [6, 0]);
    }

    #[test]
    fn clearing_wins_the_void_loses_and_only_the_first_counts() {
        for (ending, winner) in [(Ending::Cleared, Side::Slave), (Ending::Void, Side::Master)] {
            let mut ledger = Ledger::default();
            ledger.enter(Side::Slave, Deed::ending(Some(ending)));
            ledger.enter(Side::Master, Deed::ending(Some(ending)));
            assert_eq!(ledger.verdict, Some(Verdict { winner, reason: ending.into() }));
        }
    }
}
