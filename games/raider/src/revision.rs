//! What has changed since the first revision, whose recorded games must play the same.

use vhw::Pc;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether the title has entries for the episode and the difficulty.
    pub has_choices: bool,
    /// Whether an idle title shows a demo.
    pub has_demo: bool,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision { has_choices: second, has_demo: second }
    }
}
