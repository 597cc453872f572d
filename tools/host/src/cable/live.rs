//! A cable that leads out of this process, and the options that choose one.

use std::time::Duration;

use anyhow::Result;
use vhw::host::{Format, Signal};
use vhw::{Boot, MILLISECOND, Nanos};

use super::Cable;
use super::tcp::Tcp;
use crate::console;

/// The most bytes that wait to go out. More are lost, as on a wire that nobody listens to.
pub(super) const OUTPUT_LIMIT: usize = 1 << 16;
/// How much of the wire's time is filled in advance: more than the longest frame. The rest of a
/// burst stays with the host, whose own flow control holds the sender back.
const LOOKAHEAD: Nanos = 250 * MILLISECOND;
const WAITING_POLL: Duration = Duration::from_millis(10);

/// The options that plug a cable in.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("cable").args(["listen", "connect", "serial"]))]
pub struct CableOptions {
    /// Be the end of a serial cable that waits for a TCP call; a bare port is on loopback only
    #[arg(long, value_name = "[ADDR:]PORT")]
    listen: Option<String>,
    /// Be the end that calls, until it is answered
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// Use one of the host's serial ports, or a pty, as the cable
    #[arg(long, value_name = "DEVICE")]
    serial: Option<String>,
    /// Carry bytes only, without modem lines: for socat, and DOSBox's transparent:1
    #[arg(long, requires = "cable")]
    raw: bool,
}

impl CableOptions {
    /// Whether they ask for a cable.
    pub(crate) fn any(&self) -> bool {
        self.listen.is_some() || self.connect.is_some() || self.serial.is_some()
    }

    pub(crate) fn open(&self) -> Result<Option<LiveCable>> {
        let transport: Box<dyn Transport> = match (&self.listen, &self.connect, &self.serial) {
            (Some(place), ..) => Box::new(Tcp::listen(place, self.raw)?),
            (_, Some(place), _) => Box::new(Tcp::connect(place, self.raw)?),
            #[cfg(feature = "serial")]
            (.., Some(name)) => Box::new(super::device::Device::open(name, self.raw)?),
            #[cfg(not(feature = "serial"))]
            (.., Some(_)) => anyhow::bail!("--serial needs a build with the feature `serial`"),
            _ => return Ok(None),
        };
        if transport.peer().is_none() {
            console::warn(format_args!("cable: {}", transport.waiting()));
        }
        Ok(Some(LiveCable {
            transport,
            format: Format::INITIAL,
            filled: 0,
            peer: None,
            early: Vec::new(),
        }))
    }
}

/// A way out of the process. None of its calls blocks.
pub(super) trait Transport {
    fn send(&mut self, signal: Signal);

    /// Looks for a peer, sends what is waiting, and takes in up to `room` bytes. A peer that goes
    /// takes its lines with it.
    fn exchange(&mut self, room: usize, arrived: &mut Vec<Signal>);

    /// The other end, while there is one.
    fn peer(&self) -> Option<String>;

    /// What it waits for while there is none.
    fn waiting(&self) -> &str;
}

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
