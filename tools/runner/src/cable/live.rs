//! A cable that leads out of the run, and so keeps real time.

use anyhow::{Result, bail};
use vhw::host::{Format, Signal};
use vhw::{MILLISECOND, Nanos};

use super::plug::Cable;
use super::transport::{Refusal, Transport};

/// How much of the wire's time is filled in advance: more than the longest frame. The rest of a
/// burst stays with the transport, whose own flow control holds the sender back.
const LOOKAHEAD: Nanos = 250 * MILLISECOND;

/// Feeds one machine from a [`Transport`], at the speed of its UART.
pub struct LiveCable {
    transport: Box<dyn Transport>,
    tell: fn(String),
    /// The machine's own.
    format: Format,
    /// When the bytes already given to the machine will all have come down its wire.
    filled: Nanos,
    /// The peer that the user was last told of.
    peer: Option<String>,
    /// What came before the machine was switched on.
    early: Vec<Signal>,
}

impl LiveCable {
    /// `tell` is given a line for the user whenever a peer comes or goes.
    pub fn new(transport: Box<dyn Transport>, tell: fn(String)) -> LiveCable {
        if transport.peer().is_none() {
            tell(format!("cable: {}", transport.waiting()));
        }
        let format = Format::INITIAL;
        LiveCable { transport, tell, format, filled: 0, peer: None, early: Vec::new() }
    }

    /// Looks for a peer before the machine is switched on, and tells whether there is one.
    pub fn find_peer(&mut self) -> Result<bool> {
        self.early = self.exchange(0, 0);
        self.check().map(|()| self.peer.is_some())
    }

    fn exchange(&mut self, now: Nanos, room: usize) -> Vec<Signal> {
        let mut arrived = std::mem::take(&mut self.early);
        self.transport.exchange(now, room, &mut arrived);
        let peer = self.transport.peer();
        match (std::mem::replace(&mut self.peer, peer), &self.peer) {
            (None, Some(peer)) => (self.tell)(format!("cable: connected to {peer}")),
            (Some(peer), None) => (self.tell)(format!("cable: {peer} has gone")),
            _ => {}
        }
        arrived
    }
}

impl Cable for LiveCable {
    fn send(&mut self, _machine: usize, time: Nanos, signal: Signal) {
        if let Signal::Format(format) = signal {
            self.format = format;
        }
        self.transport.send(time, signal);
    }

    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, Signal)> {
        let (now, character) = (clocks[machine], self.format.character_time());
        self.filled = self.filled.max(now);
        // The program has its first frame in which to set the port up.
        let free = if now == 0 { 0 } else { (now + LOOKAHEAD).saturating_sub(self.filled) };
        let arrived = self.exchange(now, free.div_ceil(character) as usize);
        let bytes = arrived.iter().filter(|signal| matches!(signal, Signal::Byte(..))).count();
        self.filled += bytes as Nanos * character;
        arrived.into_iter().map(|signal| (now, signal)).collect()
    }

    fn horizon(&self, _machine: usize, _clocks: &[Nanos]) -> Nanos {
        Nanos::MAX
    }

    fn is_live(&self) -> bool {
        true
    }

    fn waiting(&self) -> Option<&str> {
        self.peer.is_none().then(|| self.transport.waiting())
    }

    fn check(&self) -> Result<()> {
        match self.transport.refusal() {
            Some(Refusal::Busy(reason) | Refusal::Failed(reason)) => bail!("{reason}"),
            None => Ok(()),
        }
    }

    fn mix(&mut self, sound: &mut [[i16; 2]]) {
        self.transport.mix(sound);
    }
}
