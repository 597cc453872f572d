//! What has changed since the first revision, whose recorded games must play the same.

use vhw::Pc;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether there is a game for two, on the title and over a cable.
    pub has_versus: bool,
    /// Whether an arena or a tour can be chosen.
    pub has_arenas: bool,
    /// Whether Esc asks before it ends a game.
    pub asks: bool,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision { has_versus: second, has_arenas: second, asks: second }
    }
}
