//! When the roof falls, or a new row comes.

/// What the launcher shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Warning {
    /// Nothing is about to happen.
    #[default]
    None,
    /// Two shots are left.
    Slow,
    /// One shot is left.
    Rapid,
}

/// The count of shots towards the next fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Countdown {
    shots: u32,
    pub warning: Warning,
}

impl Countdown {
    /// Counts a shot, and tells whether the roof falls after it.
    pub fn shot(&mut self) -> bool {
        self.shots += 1;
        match self.warning {
            Warning::None => {}
            Warning::Slow => self.warning = Warning::Rapid,
            Warning::Rapid => *self = Countdown::default(),
        }
        self.shots == 0
    }

    /// Takes in the shots between falls as they now stand. A warning once given is never changed.
    pub fn reckon(&mut self, interval: u32) {
        const WARNED_SHOTS: u32 = 2;
        if self.warning == Warning::None && self.shots + WARNED_SHOTS >= interval {
            self.warning = Warning::Slow;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a player sees before each shot, and `!` for a fall after it.
    fn signs(intervals: &[u32]) -> String {
        let (mut countdown, mut seen) = (Countdown::default(), String::new());
        for &interval in intervals {
            countdown.reckon(interval);
            seen.push(['.', 's', 'r'][countdown.warning as usize]);
            seen.extend(countdown.shot().then_some('!'));
        }
        seen
    }

    #[test]
    fn roof_falls_every_so_many_shots_as_there_are_colours() {
        assert_eq!(signs(&[4; 8]), "..sr!..sr!");
        assert_eq!(signs(&[8; 9]), "......sr!.");
    }

    #[test]
    fn roof_never_falls_without_warning() {
        assert_eq!(signs(&[8, 8, 8, 8, 8, 3, 3]), ".....sr!");
        assert_eq!(signs(&[1; 4]), "sr!sr!");
    }

    #[test]
    fn a_warning_cannot_be_taken_back() {
        assert_eq!(signs(&[4, 4, 4, 8, 8]), "..sr!.");
    }
}
