//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use vhw_shell::settings::round_trip;

use crate::files::{config::Config, stats::Stats, tunes::Tunes};

/// As the settings, the statistics and the list of tunes. What is read can be written and read again.
pub fn records(bytes: &[u8]) {
    round_trip::<Config>(bytes);
    round_trip::<Stats>(bytes);
    round_trip::<Tunes>(bytes);
}

/// As the other player.
pub fn link(bytes: &[u8]) {
    vhw_link::testing::fuzz::<crate::link::Duel>(crate::link::PROTOCOL, bytes);
}
