//! Keeping the machine's clock in step with the wall's.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use vhw::Nanos;

/// Lateness up to this is made good; more is a stall, and is forgiven rather than raced after.
const SLACK: Duration = Duration::from_millis(40);

/// Clones share a wall time, and the machine time that belongs to it.
#[derive(Clone, Default)]
pub struct Pacer(Arc<Mutex<Option<(Instant, Nanos)>>>);

impl Pacer {
    /// Sleeps until machine time `time` is due.
    pub fn wait_for(&self, time: Nanos) {
        std::thread::sleep(self.until(time, Instant::now()));
    }

    fn until(&self, time: Nanos, now: Instant) -> Duration {
        let mut anchor = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (wall, machine) = *anchor.get_or_insert((now, time));
        let due = wall + Duration::from_nanos(time.saturating_sub(machine));
        if now > due + SLACK {
            *anchor = Some((now, time));
        }
        due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vhw::MILLISECOND;

    #[test]
    fn a_little_lateness_is_made_good_but_a_stall_is_not() {
        let (pacer, start) = (Pacer::default(), Instant::now());
        let sleep = |time, wall| {
            pacer.until(time * MILLISECOND, start + Duration::from_millis(wall)).as_millis()
        };
        assert_eq!([sleep(0, 0), sleep(16, 2), sleep(32, 40), sleep(48, 41)], [0, 14, 0, 7]);
        assert_eq!([sleep(64, 1000), sleep(80, 1001)], [0, 15]);
    }
}
