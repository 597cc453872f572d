//! What has changed since the first revision, whose recorded games must play the same.

use vhw::Pc;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether there is a game for two, on the title and over a cable.
    pub has_versus: bool,
    /// Whether a game's page has options, Flash Columns ranks times, and a name is remembered.
    pub has_options: bool,
    /// Whether Esc asks before it ends a game.
    pub asks: bool,
    /// Whether there are warnings, fireworks and a best score in view, all of which take time.
    pub is_lavish: bool,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision { has_versus: second, has_options: second, asks: second, is_lavish: second }
    }
}
