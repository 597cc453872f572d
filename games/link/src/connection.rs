//! Agreeing terms, and then carrying moves in order and exactly once.

use std::collections::VecDeque;

use vhw::{MILLISECOND, Nanos, Rng, SECOND};
use vhw_drivers::serial::Received;

use crate::fault::Fault;
use crate::packet::{BUB_VERSION, Packet, Parting, Reader, Role, SEQUENCE, Terms, VERSION, WINDOW};

const BUB: &str = "bub";
/// The least time between two hellos that say the same.
const HELLO_GAP: Nanos = 250 * MILLISECOND;
const SILENCE_NOTICED: Nanos = 4 * SECOND;
const INVALID_SHOWN: Nanos = 3 * SECOND;
/// Before any packet has been understood, this much noise means that the speeds differ.
const NOISE_FATAL: u32 = 300;
const FRAMING_ERROR_NOISE: u32 = 50;

/// How a game uses the line.
#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    /// The program's name, of up to ten letters.
    pub game: &'static str,
    /// Each byte sent is followed by this much quiet, which limits the rate.
    pub quiet_a_byte: Nanos,
    /// With nothing new to say, a packet goes this often. It acknowledges, repeats and shows life.
    pub heartbeat: Nanos,
    /// The silence that ends the connection.
    pub patience: Nanos,
    /// Whether it offers names, choices and pauses.
    pub has_lobby: bool,
}

impl Protocol {
    /// For 9600 baud, where a lost packet is soon made good. It outlasts a drop of ten seconds.
    pub const fn brisk(game: &'static str) -> Protocol {
        Protocol {
            game,
            quiet_a_byte: 2 * MILLISECOND,
            heartbeat: 45 * MILLISECOND,
            patience: 15 * SECOND,
            has_lobby: true,
        }
    }
}

/// What negotiation settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreement {
    pub is_master: bool,
    pub has_lobby: bool,
    pub seed: u64,
}

/// One end of the line.
#[derive(Clone, Debug)]
pub struct Connection {
    protocol: Protocol,
    terms: Terms,
    nonce: u32,
    /// How often the other side's nonce has been the same as ours.
    ties: u32,
    /// Whether the other side is known to run the same game.
    same_game: bool,
    /// The other side's terms and nonce, and when they were first heard.
    peer: Option<(Terms, u32, Nanos)>,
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
    pub(crate) fn new(protocol: Protocol, terms: Terms, seed: u64) -> Connection {
        Connection {
            protocol,
            terms: Terms { has_lobby: protocol.has_lobby, ..terms },
            same_game: false,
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

    /// A connection that waits for a new call, and tells it if this one timed out.
    pub(crate) fn successor(&self, now: Nanos) -> Connection {
        let terms = Terms { timed_out: self.fault().is_some_and(Fault::is_time_out), ..self.terms };
        Connection::new(self.protocol, terms, now ^ u64::from(self.nonce) << 40)
    }

    /// The terms of the match, once each side knows that the other has heard it.
    pub(crate) fn agreement(&self) -> Option<Agreement> {
        let (theirs, nonce, _) = self.peer.filter(|_| self.agreed)?;
        let is_master = match (self.terms.role, theirs.role) {
            (Role::Either, Role::Either) => self.nonce > nonce,
            (own, other) => own == Role::Master || other == Role::Slave,
        };
        let seed = u64::from(self.nonce.max(nonce)) << 32 | u64::from(self.nonce.min(nonce));
        Some(Agreement { is_master, has_lobby: self.terms.has_lobby && theirs.has_lobby, seed })
    }

    /// What has ended it, if anything has.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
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
    pub(crate) fn is_flushed(&self) -> bool {
        self.outgoing.is_empty()
    }

    /// Queues a move of 7 bits.
    pub fn send(&mut self, code: u8) {
        self.outgoing.push_back(code);
    }

    pub(crate) fn send_all(&mut self, codes: &[u8]) {
        self.outgoing.extend(codes);
    }

    /// The moves that have arrived since the last call.
    pub(crate) fn take_moves(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.incoming)
    }

    /// What to send on leaving. Nothing acknowledges it, so it is said three times.
    pub(crate) fn farewell(&self) -> Vec<u8> {
        let parting = match &self.fault {
            Some(Fault::Split | Fault::OutOfStep) => Parting::Split,
            Some(fault) if fault.is_time_out() => Parting::TimedOut,
            _ if self.terms.timed_out && !self.agreed => Parting::TimedOut,
            _ => Parting::Quit,
        };
        Packet::Bye(parting).encode().repeat(3)
    }

    /// Takes in what has come off the line, and returns what to put on it now.
    pub(crate) fn exchange(&mut self, now: Nanos, arrived: &[Received]) -> Vec<u8> {
        for &received in arrived {
            let noise = if received == Received::Garbage { FRAMING_ERROR_NOISE } else { 1 };
            self.noise = self.noise.saturating_add(noise);
            match self.reader.take(received) {
                Ok(Some(packet)) => self.understand(packet, now),
                Ok(None) => {}
                Err(_) => self.last_invalid = Some(now),
            }
        }
        let Protocol { quiet_a_byte, heartbeat, patience, .. } = self.protocol;
        match (self.last_valid, self.peer) {
            (None, _) if self.noise >= NOISE_FATAL => self.fail(Fault::Garbled),
            (Some(time), _) if now > time + patience => {
                self.fail(Fault::Vanished(patience / SECOND))
            }
            (_, Some((.., since))) if !self.agreed && now > since + 2 * patience => {
                self.fail(Fault::Unheard)
            }
            _ => {}
        }
        let has_news = self.offered < self.outgoing.len().min(WINDOW);
        if now < self.quiet_until || !has_news && now < self.heartbeat_due {
            return Vec::new();
        }
        // Hellos go on after a disagreement, so that the other side finds it too.
        let bytes = if self.agreed { self.moves().encode() } else { self.hello() };
        self.quiet_until = now + quiet_a_byte * bytes.len() as u64;
        self.heartbeat_due = now + if self.agreed { heartbeat } else { heartbeat.max(HELLO_GAP) };
        bytes
    }

    fn hello(&self) -> Vec<u8> {
        let echo = self.peer.map_or(0, |(_, nonce, _)| nonce);
        let hello = |version| {
            Packet::Hello { version, terms: self.terms, nonce: self.nonce, echo }.encode()
        };
        match self.protocol.game {
            BUB => hello(BUB_VERSION),
            game => [Packet::Game(game.into()).encode(), hello(VERSION)].concat(),
        }
    }

    /// Every packet repeats all that is unacknowledged, so a lost one needs no time-out.
    fn moves(&mut self) -> Packet {
        let moves: Vec<u8> = self.outgoing.iter().copied().take(WINDOW).collect();
        self.offered = moves.len();
        Packet::Moves { first: self.first, next: self.next, moves }
    }

    fn understand(&mut self, packet: Packet, now: Nanos) {
        match packet {
            Packet::Game(game) => self.compare_games(game),
            Packet::Hello { version: version @ (BUB_VERSION | VERSION), terms, nonce, echo } => {
                if version == BUB_VERSION {
                    self.compare_games(BUB.into());
                }
                if self.same_game {
                    self.greet(terms, nonce, echo, now);
                }
            }
            Packet::Hello { .. } => self.fail(Fault::Version),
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
            Packet::Bye(Parting::Quit) => self.fail(Fault::Quit),
            Packet::Bye(Parting::TimedOut) => self.fail(Fault::TimedOut),
            Packet::Bye(Parting::Split) => self.fail(Fault::Split),
        }
        self.last_valid = Some(now);
    }

    fn compare_games(&mut self, theirs: String) {
        self.same_game = theirs == self.protocol.game;
        if !self.same_game {
            self.fail(Fault::OtherGame(theirs, self.protocol.game));
        }
    }

    fn greet(&mut self, terms: Terms, their_nonce: u32, echo: u32, now: Nanos) {
        const MOST_TIES: u32 = 5;
        let is_new = self.peer.is_none_or(|(_, known, _)| known != their_nonce);
        if self.agreed {
            // A side that has forgotten us has been started again, or has stopped waiting.
            if is_new || echo != self.nonce {
                self.fail(if terms.timed_out { Fault::TimedOut } else { Fault::Quit });
            }
            return;
        }
        match (self.terms.role, terms.role) {
            (Role::Master, Role::Master) => self.fail(Fault::TwoMasters),
            (Role::Slave, Role::Slave) => self.fail(Fault::NoMaster),
            _ if terms.old_school != self.terms.old_school => self.fail(Fault::Rules),
            _ if terms.divisor != self.terms.divisor => self.fail(Fault::Speeds),
            (Role::Either, Role::Either) if their_nonce == self.nonce => {
                self.nonce = nonce(now ^ u64::from(self.nonce) << 40);
                self.ties += 1;
                if self.ties > MOST_TIES {
                    self.fail(Fault::Echo);
                }
            }
            _ => {
                if is_new {
                    self.peer = Some((terms, their_nonce, now));
                    self.speak_at(now);
                }
                if echo == self.nonce {
                    self.agree(now);
                }
            }
        }
    }

    fn agree(&mut self, now: Nanos) {
        if !self.agreed && self.fault.is_none() {
            self.agreed = true;
            self.speak_at(now);
        }
    }

    fn speak_at(&mut self, time: Nanos) {
        self.quiet_until = time;
        self.heartbeat_due = time;
    }
}
