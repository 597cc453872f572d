//! What has changed since the first revision, whose recorded games must play the same.

use vhw::Pc;

pub const NEWEST: u32 = 2;

pub struct Revision {
    /// Whether episodes whose names differ only in signs or in letters beyond ASCII have their own
    /// saves and scores.
    pub tells_names_apart: bool,
    /// Whether a new episode has a tune, a higher quota and a folder that nothing else uses, and the
    /// editor offers the other episodes' art.
    pub starts_authors_off: bool,
    /// Whether the title has entries for the episode and the difficulty.
    pub has_choices: bool,
    /// Whether an idle title shows a demo.
    pub has_demo: bool,
}

impl Revision {
    pub fn of(pc: &Pc) -> Revision {
        let second = pc.has_revision(2);
        Revision {
            tells_names_apart: second,
            starts_authors_off: second,
            has_choices: second,
            has_demo: second,
        }
    }
}
