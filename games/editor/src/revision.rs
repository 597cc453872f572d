//! What has changed since the games' first revisions, whose recorded editing must go the same.

use vhw::Pc;

/// What is switched on.
#[derive(Clone, Copy)]
pub struct Revision {
    /// Whether there is a menu with further commands, and Ctrl makes a key another.
    pub has_menu: bool,
    /// Whether a stroke covers what the pointer passed between two frames.
    pub fills_strokes: bool,
    /// Whether rescued work is offered.
    pub offers_rescues: bool,
}

impl Revision {
    /// That of a run.
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision { has_menu: second, fills_strokes: second, offers_rescues: second }
    }
}
