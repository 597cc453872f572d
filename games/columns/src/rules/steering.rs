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

/// What those hands do to the piece in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nudge {
    /// One column to the left (-1) or the right (1), or neither.
    pub step: isize,
    /// Whether to rotate it.
    pub rotate: bool,
    /// Whether to hurry it.
    pub down: bool,
}

/// The repeating of held keys.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    before: Controls,
    way: isize,
    held: u32,
}

impl Steering {
    /// This tick's nudge. Of two held keys, the later counts.
    pub fn nudge(&mut self, now: Controls) -> Nudge {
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
        let step = if self.held == 0 || repeats { way } else { 0 };
        Nudge { step, rotate: now.rotate, down: now.down }
    }
}
