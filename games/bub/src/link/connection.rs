//! Agreeing terms, and then carrying moves in order and exactly once.

use std::collections::VecDeque;

use vhw::{MILLISECOND, Nanos, Rng, SECOND};
use vhw_drivers::serial::Received;

use super::packet::{Packet, Reader, Role, SEQUENCE, Terms, VERSION, WINDOW};

/// Each byte sent is followed by this much quiet, which holds the rate under 20 bytes a second
/// and so well within 300 baud.
const QUIET_A_BYTE: Nanos = 55 * MILLISECOND;
/// With nothing new to say, a packet goes this often. It acknowledges, repeats and shows life.
const HEARTBEAT: Nanos = SECOND;
const SILENCE_NOTICED: Nanos = 4 * SECOND;
const SILENCE_FATAL: Nanos = 12 * SECOND;
const INVALID_SHOWN: Nanos = 3 * SECOND;
/// Before any packet has been understood, this much noise means that the speeds differ.
const NOISE_FATAL: u32 = 300;
const FRAMING_ERROR_NOISE: u32 = 50;

/// Why there can be no match, or no more of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    TwoMasters,
    NoMaster,
    Rules,
    Version,
    Speeds,
    /// Nothing but noise arrives.
    Garbled,
    /// We hear what we send.
    Echo,
    /// The other side does not hear us.
    Unheard,
    Quit,
    Vanished,
    /// A move arrived that the rules do not allow.
    OutOfStep,
}

impl Fault {
    pub fn message(self) -> &'static str {
        match self {
            Fault::TwoMasters => "Both players are the master. Only one may give -m.",
            Fault::NoMaster => "Neither player is the master. One must give -m.",
            Fault::Rules => "The players chose different rules. Both or neither must give -o.",
            Fault::Version => "The other player has a different version of Bub.",
            Fault::Speeds => "The line speeds differ. Both players must give the same -b.",
            Fault::Garbled => {
                "Only noise arrives, so the line speeds probably differ. Both players must give the same -b."
            }
            Fault::Echo => {
                "The line only echoes this machine. Check the cable, or give one player -m."
            }
            Fault::Unheard => "The other player cannot hear this machine. Check the cable.",
            Fault::Quit => "The other player has quit.",
            Fault::Vanished => "The other player has vanished: nothing has arrived for 12 seconds.",
            Fault::OutOfStep => "The other player made a move that the rules do not allow.",
        }
    }
}

/// What negotiation settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreement {
    pub is_master: bool,
    pub old_school: bool,
    pub seed: u64,
}

/// One end of the line.
#[derive(Clone, Debug)]
pub struct Connection {
    terms: Terms,
    nonce: u32,
    /// How often the other side's nonce has been the same as ours.
    ties: u32,
    /// The other side's role and nonce, and when they were first heard.
    peer: Option<(Role, u32, Nanos)>,
    agreed: bool,
    fault: Option<Fault>,
    reader: Reader,
    noise: u32,
    last_valid: Option<Nanos>,
    last_invalid: Option<Nanos>,
    /// Moves that have not been acknowledged, and the number of the first.
    outgoing: VecDeque<u8>,
    first: u8,
    /// How many of them have been sent at least once.
    offered: usize,
    incoming: Vec<u8>,
    next: u8,
    quiet_until: Nanos,
    heartbeat_due: Nanos,
}

fn nonce(seed: u64) -> u32 {
    1 + Rng::new(seed).below((1 << 21) - 1)
}

impl Connection {
    pub fn new(terms: Terms, seed: u64) -> Connection {
        Connection {
            terms,
            nonce: nonce(seed),
            ties: 0,
            peer: None,
            agreed: false,
            fault: None,
            reader: Reader::default(),
            noise: 0,
            last_valid: None,
            last_invalid: None,
            outgoing: VecDeque::new(),
            first: 0,
            offered: 0,
            incoming: Vec::new(),
            next: 0,
            quiet_until: 0,
            heartbeat_due: 0,
        }
    }

    /// The terms of the match, once each side knows that the other has heard it.
    pub fn agreement(&self) -> Option<Agreement> {
        let (role, nonce, _) = self.peer.filter(|_| self.agreed)?;
        let is_master = match (self.terms.role, role) {
            (Role::Either, Role::Either) => self.nonce > nonce,
            (own, other) => own == Role::Master || other == Role::Slave,
        };
        let seed = u64::from(self.nonce.max(nonce)) << 32 | u64::from(self.nonce.min(nonce));
        Some(Agreement { is_master, old_school: self.terms.old_school, seed })
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// Ends the connection, unless something else already has.
    pub fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Whether an invalid packet has arrived lately.
    pub fn saw_invalid(&self, now: Nanos) -> bool {
        self.last_invalid.is_some_and(|time| now < time + INVALID_SHOWN)
    }

    /// Whether the other side has missed several heartbeats.
    pub fn is_silent(&self, now: Nanos) -> bool {
        self.last_valid.is_some_and(|time| now > time + SILENCE_NOTICED)
    }

    /// Whether the other side has had every move.
    pub fn is_flushed(&self) -> bool {
        self.outgoing.is_empty()
    }

    /// Queues a move of 7 bits.
    pub fn send(&mut self, code: u8) {
        self.outgoing.push_back(code);
    }

    /// The moves that have arrived since the last call.
    pub fn take_moves(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.incoming)
    }

    /// What to send on leaving. Nothing acknowledges it, so it is said three times.
    pub fn farewell() -> Vec<u8> {
        Packet::Bye.encode().repeat(3)
    }

    /// Takes in what has come off the line, and returns what to put on it now.
    pub fn exchange(&mut self, now: Nanos, arrived: &[Received]) -> Vec<u8> {
        for &received in arrived {
            self.noise = self.noise.saturating_add(if received == Received::Garbage {
                FRAMING_ERROR_NOISE
            } else {
                1
            });
            match self.reader.take(received) {
                Ok(Some(packet)) => self.understand(packet, now),
                Ok(None) => {}
                Err(_) => self.last_invalid = Some(now),
            }
        }
        match (self.last_valid, self.peer) {
            (None, _) if self.noise >= NOISE_FATAL => self.fail(Fault::Garbled),
            (Some(time), _) if now > time + SILENCE_FATAL => self.fail(Fault::Vanished),
            (_, Some((.., since))) if !self.agreed && now > since + 2 * SILENCE_FATAL => {
                self.fail(Fault::Unheard)
            }
            _ => {}
        }
        let has_news = self.offered < self.outgoing.len().min(WINDOW);
        if now < self.quiet_until || !has_news && now < self.heartbeat_due {
            return Vec::new();
        }
        // Hellos go on after a disagreement, so that the other side finds it too.
        let bytes = if self.agreed { self.moves() } else { self.hello() }.encode();
        (self.quiet_until, self.heartbeat_due) =
            (now + QUIET_A_BYTE * bytes.len() as u64, now + HEARTBEAT);
        bytes
    }

    fn hello(&self) -> Packet {
        let echo = self.peer.map_or(0, |(_, nonce, _)| nonce);
        Packet::Hello { version: VERSION, terms: self.terms, nonce: self.nonce, echo }
    }

    /// Every packet repeats all that is unacknowledged, so a lost one needs no time-out.
    fn moves(&mut self) -> Packet {
        let moves: Vec<u8> = self.outgoing.iter().copied().take(WINDOW).collect();
        self.offered = moves.len();
        Packet::Moves { first: self.first, next: self.next, moves }
    }

    fn understand(&mut self, packet: Packet, now: Nanos) {
        match packet {
            Packet::Hello { version, .. } if version != VERSION => self.fail(Fault::Version),
            Packet::Hello { terms, nonce, echo, .. } => self.greet(terms, nonce, echo, now),
            // What is left on the line from an earlier match is not for us.
            _ if self.peer.is_none() => return self.noise = 0,
            Packet::Moves { first, next, moves } => {
                self.agree(now);
                let acknowledged =
                    usize::from(next.wrapping_sub(self.first) % SEQUENCE).min(self.offered);
                self.outgoing.drain(..acknowledged);
                self.offered -= acknowledged;
                self.first = (self.first + acknowledged as u8) % SEQUENCE;
                for &code in
                    moves.iter().skip(usize::from(self.next.wrapping_sub(first) % SEQUENCE))
                {
                    self.incoming.push(code);
                    self.next = (self.next + 1) % SEQUENCE;
                }
            }
            Packet::Bye => self.fail(Fault::Quit),
        }
        self.last_valid = Some(now);
    }

    fn greet(&mut self, terms: Terms, their_nonce: u32, echo: u32, now: Nanos) {
        const MOST_TIES: u32 = 5;
        let is_new = self.peer.is_none_or(|(_, known, _)| known != their_nonce);
        if self.agreed {
            // A side that has forgotten us has been started again.
            if is_new || echo != self.nonce {
                self.fail(Fault::Quit);
            }
            return;
        }
        match (self.terms.role, terms.role) {
            (Role::Master, Role::Master) => self.fail(Fault::TwoMasters),
            (Role::Slave, Role::Slave) => self.fail(Fault::NoMaster),
            _ if terms.old_school != self.terms.old_school => self.fail(Fault::Rules),
            _ if terms.divisor != self.terms.divisor => self.fail(Fault::Speeds),
            (Role::Either, Role::Either) if their_nonce == self.nonce => {
                (self.nonce, self.ties) = (nonce(now ^ u64::from(self.nonce) << 40), self.ties + 1);
                if self.ties > MOST_TIES {
                    self.fail(Fault::Echo);
                }
            }
            _ => {
                if is_new {
                    self.peer = Some((terms.role, their_nonce, now));
                    (self.quiet_until, self.heartbeat_due) = (now, now);
                }
                if echo == self.nonce {
                    self.agree(now);
                }
            }
        }
    }

    fn agree(&mut self, now: Nanos) {
        if !self.agreed && self.fault.is_none() {
            (self.agreed, self.quiet_until, self.heartbeat_due) = (true, now, now);
        }
    }
}
