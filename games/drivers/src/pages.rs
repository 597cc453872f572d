//! Two flipped pages of sprites, of which only what has changed is repainted.
//!
//! A frame's sprites are first only listed. Where the list differs from what the hidden page
//! holds, that page is stale. Its driver then restores the scenery there, and draws the sprites.

use crate::picture::Rect;

/// What putting a sprite does.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Listing,
    Drawing,
    Scenery,
}

/// A sprite or a filled rectangle, as a page shows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placed {
    /// Two with one identity look the same.
    pub identity: u64,
    pub corner: (i32, i32),
    pub visible: Rect,
    pub opacity: u8,
}

/// A set of parts of the screen. Every area given to it is on the screen.
pub(crate) trait Areas: PartialEq {
    const NONE: Self;

    fn add(&mut self, area: Rect);
}

pub(crate) struct Pages<A> {
    shown: [Vec<Placed>; 2],
    /// Where each must be repainted.
    pub stale: [A; 2],
    pub hidden: usize,
    /// The list being made for the next frame.
    pub wanted: Vec<Placed>,
}

impl<A: Areas> Pages<A> {
    /// Pages that hold only the scenery.
    pub fn new(hidden: usize) -> Pages<A> {
        Pages { shown: Default::default(), stale: [A::NONE, A::NONE], hidden, wanted: Vec::new() }
    }

    /// Notes a change of the scenery.
    pub fn spoil(&mut self, area: Rect) {
        self.stale.iter_mut().for_each(|stale| stale.add(area));
    }

    /// Whether the page on show is already as the list wants it.
    pub fn shows_wanted(&self) -> bool {
        self.shown[self.hidden ^ 1] == self.wanted && self.stale[self.hidden ^ 1] == A::NONE
    }

    /// Gives the list to the hidden page, which is stale at each sprite that is in only one of its
    /// two lists, or whose place in their order differs.
    pub fn adopt_wanted(&mut self) {
        let (stale, mut rest) = (&mut self.stale[self.hidden], &self.shown[self.hidden][..]);
        for placed in &self.wanted {
            match rest.iter().position(|old| old == placed) {
                None => stale.add(placed.visible),
                Some(found) => {
                    rest[..found].iter().for_each(|gone| stale.add(gone.visible));
                    rest = &rest[found + 1..];
                }
            }
        }
        rest.iter().for_each(|gone| stale.add(gone.visible));
        std::mem::swap(&mut self.shown[self.hidden], &mut self.wanted);
    }

    /// Notes that the hidden page has been repainted and is on show.
    pub fn flip(&mut self) {
        self.stale[self.hidden] = A::NONE;
        self.hidden ^= 1;
    }
}
