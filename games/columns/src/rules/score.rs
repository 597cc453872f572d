//! Points, levels and speeds.

use super::FRAMES_PER_SECOND;

const JEWEL_POINTS: u64 = 10;
const JEWELS_A_LEVEL: u32 = 35;
/// For a magic column that lands on the bare floor.
pub(super) const SPARED_MAGIC_POINTS: u64 = 1000;
const FREE_HEIGHT: u32 = 2;
const HEIGHT_BONUS: u64 = 200;
const SECOND_PENALTY: u64 = 5;
const FASTEST_LEVEL: u32 = 20;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// For jewels and for hurrying them down.
    pub points: u64,
    /// The jewels cleared.
    pub jewels: u32,
    /// The level, from 1.
    pub level: u32,
    /// The ticks played, until any flashing jewel was cleared.
    pub ticks: u32,
    /// In Flash Columns, the chosen height.
    pub height: Option<u32>,
}

impl Score {
    /// Flash Columns' reward for its height.
    pub fn bonus(&self) -> u64 {
        self.height.map_or(0, |height| u64::from(height.saturating_sub(FREE_HEIGHT)) * HEIGHT_BONUS)
    }

    /// The whole seconds played.
    pub fn seconds(&self) -> u32 {
        self.ticks / FRAMES_PER_SECOND
    }

    /// Flash Columns' charge for its time.
    pub fn penalty(&self) -> u64 {
        self.height.map_or(0, |_| u64::from(self.seconds()) * SECOND_PENALTY)
    }

    /// The score on show, which is never under 0.
    pub fn total(&self) -> u64 {
        (self.points + self.bonus()).saturating_sub(self.penalty())
    }

    /// How far a piece falls in a tick, in units of altitude.
    pub fn speed(&self) -> u32 {
        let steps = self.level.min(FASTEST_LEVEL) - 1;
        12 + 4 * steps + steps * steps / 2
    }

    /// Counts jewels that go in the `chain`th step of one move, and returns their points.
    pub(super) fn clear(&mut self, jewels: u32, chain: u32) -> u64 {
        let points = JEWEL_POINTS * u64::from(jewels * chain) * u64::from(self.level);
        self.points += points;
        self.level += (self.jewels % JEWELS_A_LEVEL + jewels) / JEWELS_A_LEVEL;
        self.jewels += jewels;
        points
    }
}
