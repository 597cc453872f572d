//! What has changed since the first revision, whose recorded games must play the same.

use vhw::{Pc, SECOND};
use vhw_link::Protocol;

use crate::link::PROTOCOL;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether the title offers a match against the bot.
    pub has_versus: bool,
    pub protocol: Protocol,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        match pc.has_revision(2) {
            true => Revision { has_versus: true, protocol: PROTOCOL },
            false => Revision {
                has_versus: false,
                protocol: Protocol { has_lobby: false, patience: 12 * SECOND, ..PROTOCOL },
            },
        }
    }
}
