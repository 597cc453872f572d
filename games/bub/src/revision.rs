//! What has changed since the first revision, whose recorded games must play the same.

use vhw::{Pc, SECOND};
use vhw_link::Protocol;

use crate::link::PROTOCOL;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether the title offers a match against the bot.
    pub has_versus: bool,
    /// Whether it offers level sets, later levels and the endless game.
    pub has_more: bool,
    /// Whether Esc asks before it ends a game.
    pub asks: bool,
    /// Whether backdrops move, each has its song and a won game has credits. All take time.
    pub is_lavish: bool,
    pub protocol: Protocol,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        let first_protocol = Protocol { has_lobby: false, patience: 12 * SECOND, ..PROTOCOL };
        Revision {
            has_versus: second,
            has_more: second,
            asks: second,
            is_lavish: second,
            protocol: if second { PROTOCOL } else { first_protocol },
        }
    }
}
