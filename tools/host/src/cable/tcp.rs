//! The cable as a TCP connection, to one peer at a time. Nothing here blocks the machine.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use vhw::host::{Lines, Signal};
use vhw::text::quoted;
use vhw_runner::cable::Protocol;

use super::transport::{OUTPUT_LIMIT, Transport};
use crate::console;

const CALL_TIMEOUT: Duration = Duration::from_secs(3);
const REDIAL_PAUSE: Duration = Duration::from_millis(100);

/// How a peer is found.
enum Role {
    Listener(TcpListener),
    Caller { addresses: Vec<SocketAddr>, call: Option<JoinHandle<Option<TcpStream>>> },
}

struct Peer {
    stream: TcpStream,
    address: SocketAddr,
    protocol: Protocol,
    output: Vec<u8>,
}

pub(super) struct Tcp {
    role: Role,
    raw: bool,
    waiting: String,
    peer: Option<Peer>,
    /// Our own lines, for the next peer.
    lines: Lines,
}

impl Tcp {
    /// Listens at `[ADDR:]PORT`. Port 0 takes any free one.
    pub fn listen(place: &str, raw: bool) -> Result<Tcp> {
        let bare = !place.contains(':');
        let addresses = if bare {
            vec![(Ipv4Addr::LOCALHOST, port("--listen", place)?).into()]
        } else {
            resolve("--listen", place)?
        };
        let listener = TcpListener::bind(&addresses[..]).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "the port is in use; choose another".to_owned(),
                ErrorKind::AddrNotAvailable => "that is not an address of this computer".to_owned(),
                _ => error.to_string(),
            };
            anyhow!("cannot listen on {}: {cause}", addresses[0])
        })?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        if bare {
            let port = address.port();
            console::warn(format_args!(
                "cable: listening on loopback, for this computer only; \
                 --listen 0.0.0.0:{port} opens the port to the network"
            ));
        }
        Ok(Tcp::new(Role::Listener(listener), raw, format!("waiting for a call on {address}")))
    }

    /// Calls `HOST:PORT` until it answers.
    pub fn connect(place: &str, raw: bool) -> Result<Tcp> {
        let addresses = resolve("--connect", place)?;
        if addresses[0].port() == 0 {
            bail!("--connect: nothing can listen on port 0");
        }
        let waiting = format!("waiting for {place} to answer");
        Ok(Tcp::new(Role::Caller { addresses, call: None }, raw, waiting))
    }

    fn new(role: Role, raw: bool, waiting: String) -> Tcp {
        Tcp { role, raw, waiting, peer: None, lines: Lines::empty() }
    }

    /// A new connection, if there is one. A listener with a peer hangs up on anyone else.
    fn answer(&mut self) -> Option<TcpStream> {
        match &mut self.role {
            Role::Listener(listener) => listener.accept().ok().map(|call| call.0),
            Role::Caller { .. } if self.peer.is_some() => None,
            Role::Caller { addresses, call } => {
                if let Some(finished) = call.take_if(|call| call.is_finished()) {
                    return finished.join().ok().flatten();
                }
                let addresses = addresses.clone();
                call.get_or_insert_with(|| std::thread::spawn(move || dial(&addresses)));
                None
            }
        }
        .filter(|_| self.peer.is_none())
    }

    fn greet(&self, stream: TcpStream) -> std::io::Result<Peer> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let (protocol, mut output) = (Protocol::new(self.raw), Vec::new());
        protocol.encode(Signal::Lines(self.lines), &mut output);
        Ok(Peer { address: stream.peer_addr()?, stream, protocol, output })
    }
}

impl Transport for Tcp {
    fn send(&mut self, signal: Signal) {
        if let Signal::Lines(lines) = signal {
            self.lines = lines;
        }
        if let Some(peer) = self.peer.as_mut().filter(|peer| peer.output.len() < OUTPUT_LIMIT) {
            peer.protocol.encode(signal, &mut peer.output);
        }
    }

    fn exchange(&mut self, room: usize, arrived: &mut Vec<Signal>) {
        if let Some(peer) = &mut self.peer
            && !peer.exchange(room, arrived)
        {
            self.peer = None;
            return arrived.push(Signal::Lines(Lines::empty()));
        }
        if let Some(mut peer) = self.answer().and_then(|stream| self.greet(stream).ok()) {
            peer.flush();
            self.peer = Some(peer);
            if self.raw {
                arrived.push(Signal::Lines(Lines::RTS | Lines::DTR));
            }
        }
    }

    fn peer(&self) -> Option<String> {
        self.peer.as_ref().map(|peer| peer.address.to_string())
    }

    fn waiting(&self) -> &str {
        &self.waiting
    }
}

impl Peer {
    /// Returns whether the connection is still up.
    fn exchange(&mut self, room: usize, arrived: &mut Vec<Signal>) -> bool {
        self.flush();
        let mut bytes = vec![0; room];
        match self.stream.read(&mut bytes) {
            Ok(count) => {
                arrived
                    .extend(bytes[..count].iter().filter_map(|&byte| self.protocol.decode(byte)));
                count > 0 || room == 0
            }
            Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted),
        }
    }

    /// Everything goes in one write, because DOSBox loses an escape whose pair comes late. A failure
    /// is left for the reading side to find, once it has had all that the peer sent.
    fn flush(&mut self) {
        if !self.output.is_empty() {
            let written = self.stream.write(&self.output).unwrap_or(0);
            self.output.drain(..written);
        }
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

fn dial(addresses: &[SocketAddr]) -> Option<TcpStream> {
    let call = |address| TcpStream::connect_timeout(address, CALL_TIMEOUT).ok();
    // A call to a free port of this computer can be given that very port, and answer itself.
    let other = |stream: &TcpStream| stream.local_addr().ok() != stream.peer_addr().ok();
    let answer = addresses.iter().filter_map(call).find(other);
    if answer.is_none() {
        std::thread::sleep(REDIAL_PAUSE);
    }
    answer
}

fn port(option: &str, text: &str) -> Result<u16> {
    text.parse().map_err(|_| anyhow!("{option}: {} is not a port from 1 to 65535", quoted(text)))
}

/// The addresses of `HOST:PORT`: at least one.
fn resolve(option: &str, place: &str) -> Result<Vec<SocketAddr>> {
    let parts = place.rsplit_once(':').filter(|parts| !parts.0.is_empty());
    let (host, number) = parts.with_context(|| {
        format!("{option}: {} needs a host and a port, as in localhost:5550", quoted(place))
    })?;
    let found = (host.trim_matches(['[', ']']), port(option, number)?).to_socket_addrs();
    let addresses: Vec<SocketAddr> = found.into_iter().flatten().collect();
    if addresses.is_empty() {
        bail!("{option}: cannot find the host {}; check its name", quoted(host));
    }
    Ok(addresses)
}
