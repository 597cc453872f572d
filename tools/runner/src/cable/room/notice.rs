//! What a caller and the server say to each other, as text messages.

use std::fmt;

use vhw::{Nanos, SECOND};

/// Of the messages and the frames. A caller gives it in its URL.
pub const VERSION: u32 = 1;
/// The most bytes in a message.
pub const MESSAGE_LIMIT: usize = 1024;
/// How long a caller keeps its seat after the server last heard from it.
pub const SEAT_HELD: Nanos = 20 * SECOND;
/// From a caller, every second.
pub const PING: &str = "ping";
/// From a caller who gives up its seat.
pub const BYE: &str = "bye";

/// From the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The caller is alone in the room.
    Waiting,
    /// Both callers are connected. The number stays the same for as long as the two do.
    Joined(u32),
    /// The room has two callers.
    Full,
    /// The caller should call again, because a seat may soon be free or it calls too often.
    Later,
    /// It should not, for this reason.
    Refused(String),
    /// The answer to [`PING`].
    Pong,
}

impl Notice {
    /// One that this version does not know is `None`, and is to be passed over.
    pub fn parse(text: &str) -> Option<Notice> {
        Some(match text.split_once(' ').unwrap_or((text, "")) {
            ("waiting", _) => Notice::Waiting,
            ("joined", pairing) => Notice::Joined(pairing.parse().ok()?),
            ("full", _) => Notice::Full,
            ("later", _) => Notice::Later,
            ("refused", why) => Notice::Refused(why.into()),
            ("pong", _) => Notice::Pong,
            _ => return None,
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Waiting => f.write_str("waiting"),
            Notice::Joined(pairing) => write!(f, "joined {pairing}"),
            Notice::Full => f.write_str("full"),
            Notice::Later => f.write_str("later"),
            Notice::Refused(why) => write!(f, "refused {why}"),
            Notice::Pong => f.write_str("pong"),
        }
    }
}
