//! One caller's WebSocket, from its request to its end.

use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::Uri;
use hyper_tungstenite::HyperWebsocketStream as WebSocket;
use hyper_tungstenite::tungstenite::{Error, Message};
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use vhw_runner::cable::room::{BYE, Notice, PING, SEAT_HELD, VERSION, canonical_code};

use crate::limits::{Bucket, CallRates, Quota, lock};
use crate::rooms::{Rooms, Ticket};

const IDLE: Duration = Duration::from_nanos(SEAT_HELD);
/// How long a caller is given to read the last notice.
const PARTING: Duration = Duration::from_secs(1);

/// What all calls share.
pub struct Exchange {
    rooms: Mutex<Rooms>,
    rates: Mutex<CallRates>,
    callers: Quota,
}

/// A caller who has a seat.
struct Caller {
    ticket: Ticket,
    can_return: bool,
    heard: Instant,
}

enum End {
    Left,
    Dropped,
    Dismissed(&'static str),
}

fn refused(why: &str) -> Notice {
    Notice::Refused(why.into())
}

impl Exchange {
    pub fn new(rooms: u32, callers_an_address: u32) -> Exchange {
        Exchange {
            rooms: Mutex::new(Rooms::new(rooms as usize)),
            rates: Mutex::new(CallRates::new(2 * callers_an_address)),
            callers: Quota::new(callers_an_address),
        }
    }

    /// Refusals are notices rather than HTTP statuses, which a browser would not show to a page.
    pub async fn take_call(&self, mut socket: WebSocket, uri: &Uri, from: IpAddr) {
        let (mut caller, messages) = match self.admit(uri, from) {
            Ok(admitted) => admitted,
            Err(notice) => return part(socket, Some(notice)).await,
        };
        let end = self.converse(&mut socket, &mut caller, messages).await;
        if matches!(end, End::Dropped) && caller.can_return {
            drop(socket);
            sleep_until(caller.heard + IDLE).await;
            return lock(&self.rooms).leave(&caller.ticket);
        }
        lock(&self.rooms).leave(&caller.ticket);
        part(socket, if let End::Dismissed(why) = end { Some(refused(why)) } else { None }).await;
    }

    fn admit(&self, uri: &Uri, from: IpAddr) -> Result<(Caller, Receiver<Message>), Notice> {
        if !lock(&self.rates).allow(from) {
            return Err(Notice::Later);
        }
        let parameter = |name: &str| {
            let mut pairs = uri.query()?.split('&').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1)
        };
        if parameter("v").is_some_and(|version| version.parse() != Ok(VERSION)) {
            return Err(refused("it runs another version of vhw"));
        }
        let code = uri.path().rsplit('/').next().and_then(canonical_code);
        let code = code.ok_or_else(|| refused("that is not a room's code"))?;
        let secret = parameter("seat").and_then(|seat| seat.parse().ok());
        let (ticket, messages) = lock(&self.rooms).enter(code, secret, self.callers.take(from))?;
        let heard = Instant::now();
        Ok((Caller { ticket, can_return: secret.is_some(), heard }, messages))
    }

    async fn converse(
        &self,
        socket: &mut WebSocket,
        caller: &mut Caller,
        mut messages: Receiver<Message>,
    ) -> End {
        let mut bucket = Bucket::empty();
        loop {
            let deadline = caller.heard + IDLE;
            let outgoing = tokio::select! {
                biased;
                message = messages.recv() => message,
                message = timeout_at(deadline, socket.next()) => {
                    let message = match message {
                        Ok(Some(Ok(message))) => message,
                        Ok(Some(Err(Error::Capacity(_)))) => {
                            return End::Dismissed("a message was too long");
                        }
                        _ => return End::Dropped,
                    };
                    caller.heard = Instant::now();
                    match self.hear(message, &caller.ticket, &mut bucket) {
                        Ok(Some(answer)) => Some(answer),
                        Ok(None) => {
                            // So that the other caller, and every other room, has its turn.
                            tokio::task::yield_now().await;
                            continue;
                        }
                        Err(end) => return end,
                    }
                }
            };
            let Some(message) = outgoing else { return End::Dropped };
            if !matches!(timeout_at(deadline, socket.send(message)).await, Ok(Ok(()))) {
                return End::Dropped;
            }
        }
    }

    /// Gives any answer.
    fn hear(
        &self,
        message: Message,
        ticket: &Ticket,
        bucket: &mut Bucket,
    ) -> Result<Option<Message>, End> {
        if !bucket.allows_message(message.len()) {
            return Err(End::Dismissed("this caller sent too much"));
        }
        let mut rooms = lock(&self.rooms);
        match message {
            _ if rooms.has_waited_in_vain(ticket) => {
                return Err(End::Dismissed("nobody has come to the room for an hour"));
            }
            // A copy, because the message would keep the whole of its read buffer alive.
            Message::Binary(bytes) => rooms.pass(ticket, Message::binary(bytes.to_vec())),
            Message::Text(text) if text == PING => {
                return Ok(Some(Message::text(Notice::Pong.to_string())));
            }
            Message::Text(text) if text == BYE => return Err(End::Left),
            _ => {}
        }
        Ok(None)
    }
}

/// Closing with input unread would reset the connection, and could lose the notice.
async fn part(mut socket: WebSocket, notice: Option<Notice>) {
    let farewell = async {
        if let Some(notice) = notice {
            _ = socket.send(Message::text(notice.to_string())).await;
        }
        _ = socket.close(None).await;
        while let Some(Ok(_)) = socket.next().await {
            tokio::task::yield_now().await;
        }
    };
    _ = timeout(PARTING, farewell).await;
}
