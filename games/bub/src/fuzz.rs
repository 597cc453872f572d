//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

/// As the other player.
pub fn link(bytes: &[u8]) {
    vhw_link::testing::fuzz::<crate::link::Duel>(crate::link::PROTOCOL, bytes);
}

/// As a level.
pub fn level(bytes: &[u8]) {
    _ = crate::levels::Level::parse("LEVEL01.BUB", bytes);
}
