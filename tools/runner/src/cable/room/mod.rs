//! A cable through a room of `vhw serve`. `docs/rooms.md` has the messages.
//!
//! The server only joins two callers and passes their frames on. The two ends number their bytes
//! and keep them until they are acknowledged, so a caller who is cut off and returns loses none.

mod address;
mod notice;
mod stream;
#[cfg(test)]
mod tests;

use vhw::host::{Lines, Signal};
use vhw::text::printable;
use vhw::{Nanos, SECOND};

pub use address::{Address, canonical_code, random_code};
pub use notice::{BYE, MESSAGE_LIMIT, Notice, PING, SEAT_HELD, VERSION};

use super::transport::{Refusal, Transport};
use stream::Stream;

/// The time between pings, and between calls that fail at once.
const PULSE: Nanos = SECOND;
/// A connection that brings nothing for this long is given up for a new one.
const SILENCE: Nanos = 3 * SECOND;
/// How long a server that has never answered is tried.
const FIRST_CONTACT: Nanos = 10 * SECOND;

/// What a WebSocket has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A text message.
    Text(String),
    /// A binary one.
    Binary(Vec<u8>),
    /// The connection has ended or could not be made, for this cause.
    Closed(String),
}

/// A host's WebSocket. None of its calls blocks.
pub trait Socket {
    /// Forgets any connection, and begins a new one.
    fn open(&mut self, url: &str);

    /// Sends a text message, if it is connected.
    fn send_text(&mut self, text: &str);

    /// Sends a binary one.
    fn send_binary(&mut self, bytes: Vec<u8>);

    /// The next thing that has happened to the connection.
    fn poll(&mut self) -> Option<Event>;

    /// Real time, from any start.
    fn clock(&self) -> Nanos;
}

/// One caller's end.
pub struct Room<S: Socket> {
    socket: S,
    url: String,
    address: Address,
    waiting: String,
    /// When to call again, unless something arrives.
    redial: Nanos,
    next_ping: Nanos,
    /// When the server was first called, and last heard.
    began: Option<Nanos>,
    heard: Option<Nanos>,
    /// Why the last call failed.
    trouble: String,
    /// Whether the server has named the peer on the present connection.
    is_joined: bool,
    stream: Option<Stream>,
    /// Our own lines, for the next peer.
    lines: Lines,
    refusal: Option<Refusal>,
}

impl<S: Socket> Room<S> {
    /// `seat` is a random number, by which the server knows this caller again.
    pub fn new(socket: S, address: Address, seat: u64) -> Room<S> {
        Room {
            socket,
            url: format!("{}?v={VERSION}&seat={seat}", address.url()),
            waiting: format!("waiting in room {} at {}", address.code, address.server),
            address,
            redial: 0,
            next_ping: 0,
            began: None,
            heard: None,
            trouble: "it does not answer".into(),
            is_joined: false,
            stream: None,
            lines: Lines::empty(),
            refusal: None,
        }
    }

    fn part(&mut self, arrived: &mut Vec<Signal>) {
        if let Some(mut stream) = self.stream.take() {
            stream.read(usize::MAX, arrived);
            arrived.push(Signal::Lines(Lines::empty()));
        }
    }

    fn hear(&mut self, notice: Notice, arrived: &mut Vec<Signal>) {
        let Address { code, server, .. } = &self.address;
        match notice {
            Notice::Waiting => self.part(arrived),
            Notice::Joined(pairing) => {
                if self.stream.as_ref().is_some_and(|stream| stream.pairing != pairing) {
                    self.part(arrived);
                }
                self.stream.get_or_insert_with(|| Stream::new(pairing, self.lines)).rewind();
                self.is_joined = true;
            }
            Notice::Full => {
                self.refusal = Some(Refusal::Busy(format!("room {code} at {server} is full")))
            }
            Notice::Refused(why) => {
                self.refusal = Some(Refusal::Failed(format!("{server} says: {}", printable(&why))))
            }
            Notice::Later | Notice::Pong => {}
        }
    }

    fn listen(&mut self, now: Nanos, arrived: &mut Vec<Signal>) {
        /// So that a flood cannot hold the machine up.
        const MOST_EVENTS: usize = 256;
        for _ in 0..MOST_EVENTS {
            match self.socket.poll() {
                None => return,
                Some(Event::Closed(cause)) => {
                    self.trouble = cause;
                    self.is_joined = false;
                    self.redial = self.redial.min(now + PULSE);
                    return;
                }
                Some(Event::Text(text)) => {
                    let Some(notice) = Notice::parse(&text) else { continue };
                    self.hear(notice, arrived);
                }
                Some(Event::Binary(frame)) => {
                    let Some(stream) = &mut self.stream else { continue };
                    stream.take_frame(&frame);
                }
            }
            self.heard = Some(now);
            self.redial = now + SILENCE;
        }
    }

    fn flush(&mut self) {
        let mut stream = self.stream.as_mut().filter(|_| self.is_joined);
        while let Some(frame) = stream.as_mut().and_then(|stream| stream.next_frame()) {
            self.socket.send_binary(frame);
        }
    }
}

impl<S: Socket> Transport for Room<S> {
    fn send(&mut self, _time: Nanos, signal: Signal) {
        if let Signal::Lines(lines) = signal {
            self.lines = lines;
        }
        if let Some(stream) = &mut self.stream {
            stream.write(signal);
        }
    }

    fn exchange(&mut self, _now: Nanos, room: usize, arrived: &mut Vec<Signal>) {
        let now = self.socket.clock();
        self.listen(now, arrived);
        let began = *self.began.get_or_insert(now);
        match self.heard {
            None if now > began + FIRST_CONTACT => {
                let why = format!("no rooms at {}: {}", self.address.server, self.trouble);
                self.refusal = Some(Refusal::Failed(why));
            }
            // By now the server has given the seat away.
            Some(heard) if now > heard + SEAT_HELD + 2 * SILENCE => self.part(arrived),
            _ => {}
        }
        if now >= self.redial && self.refusal.is_none() {
            self.socket.open(&self.url);
            self.is_joined = false;
            self.redial = now + SILENCE;
        }
        if now >= self.next_ping {
            self.socket.send_text(PING);
            self.next_ping = now + PULSE;
        }
        if let Some(stream) = &mut self.stream {
            stream.read(room, arrived);
        }
        self.flush();
    }

    fn peer(&self) -> Option<String> {
        self.stream.as_ref().map(|_| format!("the other player in room {}", self.address.code))
    }

    fn waiting(&self) -> &str {
        &self.waiting
    }

    fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }
}

impl<S: Socket> Drop for Room<S> {
    fn drop(&mut self) {
        self.flush();
        self.socket.send_text(BYE);
    }
}
