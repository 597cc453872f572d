//! What is chosen before a game, and the table that the game then belongs in.

use crate::rules::{FRAMES_PER_SECOND, KINDS, Mode, Score};

/// How long a time trial lasts.
pub const TRIAL_TICKS: u32 = 3 * 60 * FRAMES_PER_SECOND;
/// A table ranks the highest first, so a time is kept as what it leaves of this.
const LONGEST: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// The manual's game, ranked by its score.
    Points,
    /// The most points in three minutes.
    Trial,
    /// Flash Columns at one height, ranked by its time.
    Time,
    /// Flash Columns at each height in turn, ranked by the height cleared and then the time.
    Ladder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub mode: Mode,
    pub contest: Contest,
    /// The level or the height.
    pub start: u32,
    pub kinds: u8,
}

impl Plan {
    /// The game as the manual has it.
    pub fn plain(mode: Mode, start: u32) -> Plan {
        Plan { mode, contest: Contest::Points, start, kinds: KINDS }
    }

    pub fn is_timed(self) -> bool {
        matches!(self.contest, Contest::Time | Contest::Ladder)
    }

    pub fn table(self) -> String {
        let contest = match self.contest {
            Contest::Points => String::new(),
            Contest::Trial => "-trial".into(),
            Contest::Time => format!("-height-{}", self.start),
            Contest::Ladder => "-ladder".into(),
        };
        let kinds = if self.kinds == KINDS { String::new() } else { format!("-{}", self.kinds) };
        format!("{}{contest}{kinds}", table_name(self.mode))
    }

    /// What its table ranks a game by.
    pub fn rank(self, score: &Score) -> u64 {
        let time = LONGEST.saturating_sub(score.ticks.into());
        match self.contest {
            Contest::Points | Contest::Trial => score.total(),
            Contest::Time => time,
            Contest::Ladder => LONGEST * u64::from(score.height.unwrap_or(0)) + time,
        }
    }

    /// The time of a game that a timed table ranks so.
    pub fn ticks(rank: u64) -> u32 {
        (LONGEST - rank % LONGEST) as u32
    }
}

pub fn table_name(mode: Mode) -> &'static str {
    ["columns", "flash", "rows"][mode as usize]
}

/// Ticks as `1:05.3`.
pub fn stopwatch(ticks: u32) -> String {
    let tenths = ticks % FRAMES_PER_SECOND * 10 / FRAMES_PER_SECOND;
    format!("{}.{tenths}", vhw_shell::clock(ticks / FRAMES_PER_SECOND))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_win_outranks_a_long_stall_and_a_higher_rung_outranks_both() {
        let quick = Score { points: 30, ticks: 200, height: Some(2), ..Score::default() };
        let stall = Score { points: 9000, ticks: 132 * 60, ..quick };
        let plan = |contest| Plan { contest, ..Plan::plain(Mode::Flash, 2) };
        assert!(plan(Contest::Time).rank(&quick) > plan(Contest::Time).rank(&stall));
        let higher = plan(Contest::Ladder).rank(&Score { height: Some(3), ..stall });
        assert!(higher > plan(Contest::Ladder).rank(&quick));
        assert_eq!(stopwatch(Plan::ticks(higher)), "2:12.0");
    }
}
