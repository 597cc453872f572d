//! Machine time, and the exact ratios by which chips derive their own ticks from it.

/// A machine time or a duration, in nanoseconds. Time starts at 0 at power-on.
pub type Nanos = u64;

/// One microsecond of machine time.
pub const MICROSECOND: Nanos = 1_000;
/// One millisecond of machine time.
pub const MILLISECOND: Nanos = 1_000_000;
/// One second of machine time.
pub const SECOND: Nanos = 1_000_000_000;
/// The due time of an event that will not happen.
pub(crate) const NEVER: Nanos = Nanos::MAX;

/// A clock of `ticks` ticks in every `period` nanoseconds, with tick 0 at time 0.
///
/// Products are taken in 128 bits, because 64 overflow after 12 minutes at a dot clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate {
    ticks: u64,
    period: Nanos,
}

impl Rate {
    /// A crystal of `hertz` divided by `divisor`. Neither may be zero.
    pub const fn new(hertz: u64, divisor: u64) -> Rate {
        Rate { ticks: hertz, period: SECOND * divisor }
    }

    /// The number of the last tick at or before `time`.
    #[inline]
    pub fn ticks_at(self, time: Nanos) -> u64 {
        (u128::from(time) * u128::from(self.ticks) / u128::from(self.period)) as u64
    }

    /// The first time at which [`Rate::ticks_at`] gives `tick`.
    #[inline]
    pub fn time_of(self, tick: u64) -> Nanos {
        let time = (u128::from(tick) * u128::from(self.period)).div_ceil(u128::from(self.ticks));
        Nanos::try_from(time).unwrap_or(NEVER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dot_clock_is_exact_after_five_hours() {
        let dots = Rate::new(25_175_000, 1);
        assert_eq!(dots.ticks_at(5 * 3600 * SECOND), 25_175_000 * 5 * 3600);
        assert_eq!(dots.time_of(25_175_000 * 5 * 3600), 5 * 3600 * SECOND);
    }

    #[test]
    fn time_of_a_tick_is_its_first_nanosecond() {
        let rate = Rate::new(14_318_180, 12);
        for tick in [1, 2, 65_536, 21_477_270_001] {
            assert_eq!(rate.ticks_at(rate.time_of(tick)), tick);
            assert_eq!(rate.ticks_at(rate.time_of(tick) - 1), tick - 1);
        }
    }
}
