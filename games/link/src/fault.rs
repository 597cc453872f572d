//! What can go wrong on a line.

use std::fmt;

/// Why there can be no match, or no more of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Both sides ask to be the master.
    TwoMasters,
    /// Both refuse to be.
    NoMaster,
    /// Only one side has Bub's old-school rules.
    Rules,
    /// The other side's protocol is newer.
    Version,
    /// The other side runs the first of these programs, and this one the second.
    OtherGame(String, &'static str),
    /// The two name different speeds.
    Speeds,
    /// Nothing but noise arrives.
    Garbled,
    /// We hear what we send.
    Echo,
    /// The other side does not hear us.
    Unheard,
    /// It has left, or has been started again.
    Quit,
    /// The modem has lost its carrier.
    NoCarrier,
    /// Nothing has arrived for so many seconds.
    Vanished(u64),
    /// Nothing has reached the other side for too long.
    TimedOut,
    /// A move arrived that the rules do not allow.
    OutOfStep,
    /// The two sides' checksums differ.
    Split,
}

impl Fault {
    /// Whether it came of a long silence, one way or the other.
    pub fn is_time_out(&self) -> bool {
        matches!(self, Fault::Vanished(_) | Fault::TimedOut)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Fault::TwoMasters => "Both players are the master. Only one may give -m.",
            Fault::NoMaster => "Neither player is the master. One must give -m.",
            Fault::Rules => "The players chose different rules. Both or neither must choose old-school (-o).",
            Fault::Version => "The other player has a different version of the game.",
            Fault::OtherGame(theirs, ours) => {
                return write!(f, "The players chose different games: {ours} here, and {theirs} there.");
            }
            Fault::Speeds => "The line speeds differ. Both players must give the same -b.",
            Fault::Garbled => {
                "Only noise arrives, so the line speeds probably differ. Both players must give the same -b."
            }
            Fault::Echo => "The line only echoes this machine. Check the cable, or give one player -m.",
            Fault::Unheard => "The other player cannot hear this machine. Check the cable.",
            Fault::Quit => "The other player has quit.",
            Fault::NoCarrier => "The call has ended: the modem has lost its carrier.",
            Fault::Vanished(seconds) => {
                return write!(f, "The other player has vanished: nothing has arrived for {seconds} seconds.");
            }
            Fault::TimedOut => "The link timed out: the other machine heard nothing for too long.",
            Fault::OutOfStep => "The other player made a move that the rules do not allow.",
            Fault::Split => "The two machines no longer agree about the game, so it cannot go on.",
        })
    }
}
