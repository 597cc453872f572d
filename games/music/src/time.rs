//! How the players count time.

use vhw::{Nanos, SECOND};

/// The longest that a song may last.
pub const LONGEST: Nanos = 3 * 3600 * SECOND;
/// The cause given for one that lasts longer.
pub const TOO_LONG: &str = "it lasts more than the limit of 3 hours";

/// Players count time in frames at this rate, which is also the software mixer's.
pub const RATE: u32 = 44_100;

/// The duration of a number of frames.
pub fn duration(frames: u64) -> Nanos {
    (u128::from(frames) * u128::from(SECOND) / u128::from(RATE)) as Nanos
}
