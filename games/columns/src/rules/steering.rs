//! From held keys to sideways steps.

/// The ticks before a held key repeats, and between its repeats.
const DELAY: u32 = 11;
const REPEAT: u32 = 4;

/// What the player's hands are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// Left is held.
    pub left: bool,
    /// Right is held.
    pub right: bool,
    /// Down is held.
    pub down: bool,
    /// Up has just been pressed.
    pub rotate: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    before: Controls,
    way: isize,
    held: u32,
}

impl Steering {
    /// This tick's step: -1, 0 or 1. Of two held keys, the later counts.
    pub fn step(&mut self, now: Controls) -> isize {
        let before = std::mem::replace(&mut self.before, now);
        let way = match (now.left, now.right) {
            (true, true) if !before.left => -1,
            (true, true) if !before.right => 1,
            (true, true) => self.way,
            (left, right) => isize::from(right) - isize::from(left),
        };
        self.held = if way == self.way { self.held.saturating_add(1) } else { 0 };
        self.way = way;
        let repeats = self.held >= DELAY && (self.held - DELAY).is_multiple_of(REPEAT);
        if self.held == 0 || repeats { way } else { 0 }
    }
}
