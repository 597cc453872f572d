//! Who sits in which room.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use hyper_tungstenite::tungstenite::Message;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::Instant;
use vhw_runner::cable::room::Notice;

use crate::limits::Share;

/// The messages that can wait for a caller: twice what a peer may have unacknowledged.
const QUEUE: usize = 128;
/// How long one caller may wait for another.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// One connection's claim to a seat.
pub struct Ticket {
    code: String,
    call: u64,
}

struct Seat {
    /// What its caller must give to have it back.
    secret: Option<u64>,
    call: u64,
    /// Closed while the caller is away.
    line: Option<Sender<Message>>,
    _share: Share,
}

struct Room {
    seats: Vec<Seat>,
    pairing: u32,
    /// When a seat was last taken or left.
    changed: Instant,
}

pub struct Rooms {
    rooms: HashMap<String, Room>,
    most: usize,
    calls: u64,
}

impl Seat {
    fn is_here(&self) -> bool {
        self.line.as_ref().is_some_and(|line| !line.is_closed())
    }

    /// A caller who does not keep up is cut off. It can call again, and its peer will repeat itself.
    fn send(&mut self, message: Message) {
        self.line.take_if(|line| line.try_send(message).is_err());
    }
}

impl Room {
    fn announce(&mut self) {
        let notice = match &self.seats[..] {
            [_] => Notice::Waiting,
            seats if seats.iter().all(Seat::is_here) => Notice::Joined(self.pairing),
            _ => Notice::Pong,
        };
        self.seats.iter_mut().for_each(|seat| seat.send(Message::text(notice.to_string())));
    }
}

impl Rooms {
    pub fn new(most: usize) -> Rooms {
        Rooms { rooms: HashMap::new(), most, calls: 0 }
    }

    /// Seats a caller, and gives the messages for it. A new seat needs a share of its address's.
    pub fn enter(
        &mut self,
        code: String,
        secret: Option<u64>,
        share: Option<Share>,
    ) -> Result<(Ticket, Receiver<Message>), Notice> {
        self.calls += 1;
        let ((line, messages), call) = (channel(QUEUE), self.calls);
        let is_crowded = self.rooms.len() >= self.most;
        let seats = self.rooms.get_mut(&code).map_or(&mut [][..], |room| &mut room.seats);
        if let Some(own) = seats.iter_mut().find(|it| secret.is_some() && it.secret == secret) {
            own.call = call;
            own.line = Some(line);
        } else {
            let refused = |why: &str| Err(Notice::Refused(why.into()));
            let share = match (&*seats, share) {
                (_, None) => return refused("too many callers have this address"),
                ([], _) if is_crowded => return refused("all its rooms are in use"),
                ([first, second], _) if first.is_here() && second.is_here() => {
                    return Err(Notice::Full);
                }
                ([_, _], _) => return Err(Notice::Later),
                (_, Some(share)) => share,
            };
            let mut seats = self.rooms.remove(&code).map_or(Vec::new(), |room| room.seats);
            seats.push(Seat { secret, call, line: Some(line), _share: share });
            // Not a count, which would repeat when the server is started again.
            let pairing = RandomState::new().hash_one(call) as u32;
            self.rooms.insert(code.clone(), Room { seats, pairing, changed: Instant::now() });
        }
        self.rooms.entry(code.clone()).and_modify(Room::announce);
        Ok((Ticket { code, call }, messages))
    }

    /// A caller's room, unless a later call has taken its seat.
    fn room(&mut self, ticket: &Ticket) -> Option<&mut Room> {
        let room = self.rooms.get_mut(&ticket.code)?;
        room.seats.iter().any(|seat| seat.call == ticket.call).then_some(room)
    }

    /// Passes a message to the other caller, if there is one.
    pub fn pass(&mut self, ticket: &Ticket, message: Message) {
        let mut seats = self.room(ticket).into_iter().flat_map(|room| &mut room.seats);
        if let Some(other) = seats.find(|seat| seat.call != ticket.call) {
            other.send(message);
        }
    }

    pub fn has_waited_in_vain(&mut self, ticket: &Ticket) -> bool {
        let is_forlorn = |room: &mut Room| room.changed.elapsed() > LONGEST_WAIT;
        self.room(ticket).filter(|room| room.seats.len() == 1).is_some_and(is_forlorn)
    }

    pub fn leave(&mut self, ticket: &Ticket) {
        let Some(room) = self.room(ticket) else { return };
        room.seats.retain(|seat| seat.call != ticket.call);
        room.changed = Instant::now();
        room.announce();
        if room.seats.is_empty() {
            self.rooms.remove(&ticket.code);
        }
    }
}
