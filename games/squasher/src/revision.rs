//! What has changed since the first revision, whose recorded games must play the same.

use vhw::Pc;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether the title offers other sets of mazes.
    pub has_sets: bool,
    /// Whether a key that is held keeps steering.
    pub holds_keys: bool,
    /// Whether Esc asks before it ends a game.
    pub asks: bool,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision { has_sets: second, holds_keys: second, asks: second }
    }
}
