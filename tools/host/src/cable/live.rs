//! A cable that leads out of this process.

use std::time::Duration;

use vhw::host::{Format, Signal};
use vhw::{Boot, MILLISECOND, Nanos};
use vhw_runner::cable::Cable;

use super::transport::Transport;
use crate::console;

/// How much of the wire's time is filled in advance: more than the longest frame. The rest of a
/// burst stays with the host, whose own flow control holds the sender back.
const LOOKAHEAD: Nanos = 250 * MILLISECOND;
const WAITING_POLL: Duration = Duration::from_millis(10);

pub(crate) struct LiveCable {
    transport: Box<dyn Transport>,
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
    pub(super) fn new(transport: Box<dyn Transport>) -> LiveCable {
        if transport.peer().is_none() {
            console::warn(format_args!("cable: {}", transport.waiting()));
        }
        LiveCable { transport, format: Format::INITIAL, filled: 0, peer: None, early: Vec::new() }
    }

    /// Tells the program that it has a cable, and what to say until that answers.
    pub fn describe(&self, boot: &mut Boot) {
        boot.env.push(("CABLE".into(), self.transport.waiting().into()));
    }

    /// Blocks until the cable has another end.
    pub fn await_peer(&mut self) {
        loop {
            self.early = self.exchange(0);
            if self.peer.is_some() {
                return;
            }
            std::thread::sleep(WAITING_POLL);
        }
    }

    fn exchange(&mut self, room: usize) -> Vec<Signal> {
        let mut arrived = std::mem::take(&mut self.early);
        self.transport.exchange(room, &mut arrived);
        let peer = self.transport.peer();
        match (std::mem::replace(&mut self.peer, peer), &self.peer) {
            (None, Some(peer)) => console::warn(format_args!("cable: connected to {peer}")),
            (Some(peer), None) => console::warn(format_args!("cable: {peer} has gone")),
            _ => {}
        }
        arrived
    }
}

impl Cable for LiveCable {
    fn send(&mut self, _machine: usize, _time: Nanos, signal: Signal) {
        if let Signal::Format(format) = signal {
            self.format = format;
        }
        self.transport.send(signal);
    }

    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, Signal)> {
        let (now, character) = (clocks[machine], self.format.character_time());
        self.filled = self.filled.max(now);
        // The program has its first frame in which to set the port up.
        let free = if now == 0 { 0 } else { (now + LOOKAHEAD).saturating_sub(self.filled) };
        let arrived = self.exchange(free.div_ceil(character) as usize);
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
}
