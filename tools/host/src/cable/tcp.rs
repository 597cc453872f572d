//! The cable as a TCP connection, to one peer at a time. Nothing here blocks the machine.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use vhw::host::{Lines, Signal};
use vhw::{Nanos, SECOND};
use vhw_runner::cable::{OUTPUT_LIMIT, Protocol, Refusal, Transport};

use super::address::{self, Place};
use super::discovery::{Announcement, Offer};
use crate::console;

const CALL_TIMEOUT: Duration = Duration::from_secs(3);
const REDIAL_PAUSE: Duration = Duration::from_millis(100);
/// A peer this silent gives way to a new call from its own computer, which may have crashed.
const STALE: Nanos = 15 * SECOND;

/// How a peer is found.
enum Role {
    Listener { listener: TcpListener, _announcement: Option<Announcement> },
    Caller { place: Place, call: Option<JoinHandle<Option<TcpStream>>>, redials: bool },
}

struct Peer {
    stream: TcpStream,
    address: SocketAddr,
    protocol: Protocol,
    output: Vec<u8>,
    heard: Nanos,
}

pub(super) struct Tcp {
    role: Role,
    raw: bool,
    waiting: String,
    peer: Option<Peer>,
    /// Our own lines, for the next peer.
    lines: Lines,
    refusal: Option<Refusal>,
}

impl Tcp {
    /// Listens at `[ADDR:]PORT`. Port 0 takes any free one. If the local network can call, it is
    /// told of the offer.
    pub fn listen(text: &str, raw: bool, offer: Option<Offer>) -> Result<Tcp> {
        let addresses = address::resolve(&address::own_place(text)?)?;
        let listener = TcpListener::bind(&addresses[..]).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "the port is in use; choose another".to_owned(),
                ErrorKind::AddrNotAvailable => "that is not an address of this computer".to_owned(),
                _ => error.to_string(),
            };
            anyhow!("cannot listen on {}: {cause}", addresses[0])
        })?;
        listener.set_nonblocking(true)?;
        let bound = listener.local_addr()?;
        if text.parse::<u16>().is_ok() {
            let port = bound.port();
            console::warn(format_args!(
                "cable: listening on loopback, for this computer only; \
                 --listen 0.0.0.0:{port} opens the port to the network"
            ));
        }
        let usable = address::usable(bound);
        usable[1..].iter().for_each(|other| console::warn(format_args!("cable: also at {other}")));
        let announcement = offer.filter(|_| !bound.ip().is_loopback()).and_then(|offer| {
            let warn = |error: &_| console::warn(format_args!("cable: not announced: {error}"));
            Announcement::new(&offer, &usable).inspect_err(warn).ok()
        });
        let role = Role::Listener { listener, _announcement: announcement };
        Ok(Tcp::new(role, raw, format!("waiting for a call on {}", usable[0])))
    }

    /// Calls `HOST[:PORT]` until it answers, and again whenever it goes.
    pub fn connect(text: &str, raw: bool) -> Result<Tcp> {
        address::resolve(&address::place(text)?)?;
        Tcp::call(text, raw, true)
    }

    /// Calls it, as a modem does, or for ever if it `redials`.
    pub fn call(text: &str, raw: bool, redials: bool) -> Result<Tcp> {
        let place = address::place(text)?;
        ensure!(place.1 != 0, "nothing can listen on port 0");
        let waiting = format!("waiting for {text} to answer");
        Ok(Tcp::new(Role::Caller { place, call: None, redials }, raw, waiting))
    }

    fn new(role: Role, raw: bool, waiting: String) -> Tcp {
        Tcp { role, raw, waiting, peer: None, lines: Lines::empty(), refusal: None }
    }

    /// A new connection, if there is one.
    fn answer(&mut self) -> Option<TcpStream> {
        match &mut self.role {
            Role::Listener { listener, .. } => listener.accept().ok().map(|call| call.0),
            Role::Caller { .. } if self.peer.is_some() || self.refusal.is_some() => None,
            Role::Caller { place, call, .. } => {
                if let Some(finished) = call.take_if(|call| call.is_finished()) {
                    let stream = finished.join().ok().flatten();
                    if stream.is_none() {
                        self.give_up(false);
                    }
                    return stream;
                }
                let place = place.clone();
                call.get_or_insert_with(|| std::thread::spawn(move || dial(&place)));
                None
            }
        }
    }

    /// A call has failed or ended.
    fn give_up(&mut self, is_busy: bool) {
        let Role::Caller { place: (host, _), redials, .. } = &self.role else { return };
        if is_busy {
            self.refusal = Some(Refusal::Busy(format!("{host} is busy with another player")));
        } else if !redials {
            self.refusal = Some(Refusal::Failed(format!("{host} does not answer")));
        }
    }

    fn greet(&self, stream: TcpStream, now: Nanos) -> std::io::Result<Peer> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let (protocol, mut output) = (Protocol::new(self.raw), Vec::new());
        protocol.encode(Signal::Lines(self.lines), &mut output);
        Ok(Peer { address: stream.peer_addr()?, stream, protocol, output, heard: now })
    }
}

impl Transport for Tcp {
    fn send(&mut self, _time: Nanos, signal: Signal) {
        if let Signal::Lines(lines) = signal {
            self.lines = lines;
        }
        if let Some(peer) = self.peer.as_mut().filter(|peer| peer.output.len() < OUTPUT_LIMIT) {
            peer.protocol.encode(signal, &mut peer.output);
        }
    }

    fn exchange(&mut self, now: Nanos, room: usize, arrived: &mut Vec<Signal>) {
        if let Some(gone) = self.peer.take_if(|peer| !peer.exchange(now, room, arrived)) {
            self.give_up(gone.protocol.has_heard_busy());
            return arrived.push(Signal::Lines(Lines::empty()));
        }
        let Some(mut caller) = self.answer().and_then(|it| self.greet(it, now).ok()) else {
            return;
        };
        let is_stale =
            |peer: &Peer| peer.address.ip() == caller.address.ip() && now > peer.heard + STALE;
        if self.peer.as_ref().is_some_and(|peer| !is_stale(peer)) {
            return caller.turn_away();
        }
        caller.flush();
        self.peer = Some(caller);
        if self.raw {
            arrived.push(Signal::Lines(Lines::RTS | Lines::DTR));
        }
    }

    fn peer(&self) -> Option<String> {
        self.peer.as_ref().map(|peer| peer.address.to_string())
    }

    fn waiting(&self) -> &str {
        &self.waiting
    }

    fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    fn hang_up(&mut self, is_busy: bool) {
        if let Some(peer) = self.peer.take().filter(|_| is_busy) {
            peer.turn_away();
        }
    }
}

impl Peer {
    /// Returns whether the connection is still up.
    fn exchange(&mut self, now: Nanos, room: usize, arrived: &mut Vec<Signal>) -> bool {
        self.flush();
        let mut bytes = Vec::new();
        let read = (&self.stream).take(room as u64).read_to_end(&mut bytes);
        arrived.extend(bytes.iter().filter_map(|&byte| self.protocol.decode(byte)));
        if !bytes.is_empty() {
            self.heard = now;
        }
        read.map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |count| count == room)
    }

    /// Everything goes in one write, because DOSBox loses an escape whose pair comes late. A failure
    /// is left for the reading side to find, once it has had all that the peer sent.
    fn flush(&mut self) {
        if !self.output.is_empty() {
            let written = self.stream.write(&self.output).unwrap_or(0);
            self.output.drain(..written);
        }
    }

    fn turn_away(mut self) {
        self.output = self.protocol.busy().into();
    }
}

impl Drop for Peer {
    /// Closing with input unread would reset the connection, and could lose our last bytes.
    fn drop(&mut self) {
        self.flush();
        let _ = self.stream.shutdown(Shutdown::Write);
        let _ = std::io::copy(&mut (&self.stream).take(OUTPUT_LIMIT as u64), &mut std::io::sink());
    }
}

/// A connection to the first of a place's addresses that answers.
pub(super) fn reach(place: &Place) -> Result<TcpStream> {
    let mut last = anyhow!("it does not answer");
    for address in address::resolve(place)? {
        match TcpStream::connect_timeout(&address, CALL_TIMEOUT) {
            // A call to a free port of this computer can be given that very port, and answer itself.
            Ok(stream) if stream.local_addr().ok() == stream.peer_addr().ok() => {}
            Ok(stream) => return Ok(stream),
            Err(error) => last = error.into(),
        }
    }
    Err(last)
}

fn dial(place: &Place) -> Option<TcpStream> {
    reach(place).inspect_err(|_| std::thread::sleep(REDIAL_PAUSE)).ok()
}
