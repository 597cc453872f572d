//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use crate::files::{HighScores, Settings, figures, mazes};
use crate::rules::level::{Level, room_for_bags};

/// As a maze file, whose first maze is then filled with as many bags as it takes.
pub fn mazes(bytes: &[u8]) {
    if let Some(entry) = mazes::parse("MAZ", bytes).unwrap_or_default().first() {
        Level::new(
            &entry.maze,
            room_for_bags(&entry.maze).min(bytes.len() % 99 + 1),
            &mut vhw::Rng::new(0),
        );
    }
}

/// As the figure file, the settings and the high scores.
pub fn figures(bytes: &[u8]) {
    _ = (figures::parse("FIG", bytes), Settings::parse(bytes), HighScores::parse("HI", bytes));
}
