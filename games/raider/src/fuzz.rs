//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use vhw_shell::settings::Settings;

use crate::files::{Episode, Room, config::Config, demo::Demo, save::Save};

/// As a room, an episode, a saved game, a demo and the settings.
pub fn rooms(bytes: &[u8]) {
    _ = (Room::parse("ROOM", bytes).map(|room| room.cash()), Episode::parse("EPISODE", bytes));
    _ = (Save::parse("SAVE", bytes).map(|save| save.encode()), Config::parse(bytes));
    _ = Demo::parse("DEMO", bytes);
}
