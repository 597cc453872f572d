//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use vhw_shell::settings::Settings;

use crate::config::Config;
use crate::skin::Script;

/// As a skin's script and as the settings.
pub fn skin(bytes: &[u8]) {
    _ = (Script::parse("SKN", bytes, Script::default()), Config::parse(bytes));
}

/// As the other player.
pub fn link(bytes: &[u8]) {
    vhw_link::testing::fuzz::<crate::link::Duel>(crate::link::PROTOCOL, bytes);
}
