//! What a shot and a level are worth.

const BALL_POINTS: u64 = 10;
/// The drop bonus stops doubling after this many balls.
const DROP_CAP: u32 = 17;
/// A drop bonus over this is put on the screen.
pub const SHOWN_BONUS: u64 = 1000;
const PAR_SECONDS: u32 = 120;
const POINTS_A_SECOND: u64 = 50;

/// The points for bursting `count` balls.
pub fn burst_points(count: u32) -> u64 {
    BALL_POINTS * u64::from(count)
}

/// The bonus for dropping `count` balls with one shot.
pub fn drop_bonus(count: u32) -> u64 {
    if count == 0 { 0 } else { BALL_POINTS << count.min(DROP_CAP) }
}

/// The bonus for clearing a level in `seconds`.
pub fn time_bonus(seconds: u32) -> u64 {
    POINTS_A_SECOND * u64::from(PAR_SECONDS.saturating_sub(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_burst_and_five_dropped_scores_380() {
        assert_eq!(burst_points(6) + drop_bonus(5), 380);
    }

    #[test]
    fn nothing_dropped_earns_no_bonus() {
        assert_eq!(drop_bonus(0), 0);
    }

    #[test]
    fn drop_bonus_stops_growing_at_seventeen_balls() {
        assert_eq!([16, 17, 18, 90].map(drop_bonus), [655_360, 1_310_720, 1_310_720, 1_310_720]);
    }

    #[test]
    fn time_bonus_runs_out_after_two_minutes() {
        assert_eq!([0, 20, 119, 120, 999].map(time_bonus), [6000, 5000, 50, 0, 0]);
    }
}
