//! The options that choose a cable.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};
use vhw::{Boot, Program};
use vhw_runner::cable::room::{Address, Room};
use vhw_runner::cable::{LiveCable, Modem, Transport};

use super::discovery::Offer;
use super::tcp::Tcp;
use super::web_socket::WebSocket;
use crate::console;

/// The options that plug a cable in.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("line").args(["listen", "connect", "room", "serial"]))]
#[command(group = clap::ArgGroup::new("cable").args(["listen", "connect", "room", "serial", "modem"]).multiple(true))]
pub struct CableOptions {
    /// Be the end of a serial cable that waits for a TCP call; a bare port is on loopback only
    #[arg(long, value_name = "[ADDR:]PORT")]
    listen: Option<String>,
    /// Be the end that calls, until it is answered; the port is 5550 unless given
    #[arg(long, value_name = "HOST[:PORT]")]
    connect: Option<String>,
    /// Meet the other end in a server's room, at ws://HOST:PORT/CODE or wss://HOST/CODE; a code
    /// that is left out is made up
    #[arg(long, value_name = "URL", conflicts_with = "raw")]
    room: Option<String>,
    /// Use one of the host's serial ports, or a pty, as the cable
    #[arg(long, value_name = "DEVICE")]
    serial: Option<String>,
    /// Put a Hayes modem on the port: ATDT dials a HOST:PORT or a room, and --listen makes it ring
    #[arg(long, conflicts_with_all = ["connect", "serial"])]
    modem: bool,
    /// Carry bytes only, without modem lines: for socat, and DOSBox's transparent:1
    #[arg(long, requires = "cable")]
    raw: bool,
}

/// Bits that nobody else can foresee: the standard library keys its hashers from the system's
/// secure source.
pub(crate) fn random() -> u64 {
    RandomState::new().hash_one(0)
}

fn room(url: &str) -> Result<Box<dyn Transport>> {
    let address = Address::parse(url, random())?;
    if address.is_guessable() {
        console::warn("cable: a stranger could guess so short a code; leave it out for a good one");
    }
    Ok(Box::new(Room::new(WebSocket::new(), address, random())))
}

/// Begins a modem's call.
fn dial(number: &str, raw: bool) -> Result<Box<dyn Transport>> {
    if number.contains("://") { room(number) } else { Ok(Box::new(Tcp::call(number, raw, false)?)) }
}

impl CableOptions {
    /// Whether they ask for a cable.
    pub(crate) fn any(&self) -> bool {
        let lines = [&self.listen, &self.connect, &self.room, &self.serial];
        self.modem || lines.iter().any(|line| line.is_some())
    }

    /// The cable for a port script.
    pub(crate) fn open(&self) -> Result<Option<LiveCable>> {
        Ok(self.transport(None)?.map(|transport| LiveCable::new(transport, console::warn)))
    }

    /// The cable for a program, which is told of it in its environment.
    pub(crate) fn open_for(&self, program: &Program, boot: &mut Boot) -> Result<Option<LiveCable>> {
        let offer = Offer::of(program, boot).filter(|_| !self.modem);
        let Some(transport) = self.transport(offer)? else { return Ok(None) };
        boot.env.push(("CABLE".into(), transport.waiting().into()));
        boot.env.extend(self.modem.then(|| ("MODEM".into(), "1".into())));
        // Both ends of these can be started alike, even to the seed.
        let is_even = self.modem || self.room.is_some();
        boot.env.extend(is_even.then(|| ("STATION".into(), (random() as u32).to_string())));
        Ok(Some(LiveCable::new(transport, console::warn)))
    }

    fn transport(&self, offer: Option<Offer>) -> Result<Option<Box<dyn Transport>>> {
        let (line, raw) = (self.line(offer)?, self.raw);
        if !self.modem {
            return Ok(line);
        }
        let warn = |error: &anyhow::Error| console::warn(format_args!("modem: {error}"));
        Ok(Some(Box::new(Modem::new(line, move |to| dial(to, raw).inspect_err(warn).ok()))))
    }

    fn line(&self, offer: Option<Offer>) -> Result<Option<Box<dyn Transport>>> {
        Ok(Some(match (&self.listen, &self.connect, &self.room, &self.serial) {
            (Some(place), ..) => Box::new(Tcp::listen(place, self.raw, offer).context("--listen")?),
            (_, Some(place), ..) => Box::new(Tcp::connect(place, self.raw).context("--connect")?),
            (.., Some(url), _) => room(url).context("--room")?,
            #[cfg(feature = "serial")]
            (.., Some(name)) => Box::new(super::device::Device::open(name, self.raw)?),
            #[cfg(not(feature = "serial"))]
            (.., Some(_)) => anyhow::bail!("--serial needs a build with the feature `serial`"),
            _ => return Ok(None),
        }))
    }
}
