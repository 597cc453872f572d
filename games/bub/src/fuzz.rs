//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

pub use crate::link::fuzz as link;

/// As a level.
pub fn level(bytes: &[u8]) {
    _ = crate::levels::Level::parse("LEVEL01.BUB", bytes);
}
