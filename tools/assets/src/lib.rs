//! The sources of the games' art and music, and the builder of `data/`.
//!
//! [`art`] holds the drawing routines. Each game has a module that uses them and returns its
//! files, and a line in [`GAMES`]. `cargo run -p vhw-assets --example rebuild [GAME]` writes the
//! files out. Files that are their own source, such as levels, live in `data/` alone.

pub mod art;
mod bub;
mod columns;
mod dsnake;
mod launcher;
mod raider;
mod squasher;

use std::path::{Path, PathBuf};

/// Built files, as (name within the game's folder, contents).
pub type Files = Vec<(String, Vec<u8>)>;

/// A function that builds some of a game's files.
pub type Builder = fn() -> Files;

/// Each game's folder in `data/`, and a builder of files in it. A game may have several lines.
pub const GAMES: &[(&str, Builder)] = &[
    ("bub", bub::files),
    ("bub", bub::sound::files),
    ("columns", columns::sound::files),
    ("columns", columns::files),
    ("dsnake", dsnake::sounds),
    ("dsnake", dsnake::files),
    ("editor", || vec![("SMALL.PCX".into(), art::font::small(false).pcx())]),
    ("raider", raider::files),
    ("raider", raider::sound::files),
    ("launcher", launcher::files),
    ("squasher", squasher::files),
];

/// The folder of this checkout that holds a game's files.
pub fn data_folder(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data").join(game)
}

/// Reads a score. A mistake in it stops the build, with its line.
fn score(name: &str, text: &str) -> vhw_compose::Score {
    vhw_compose::Score::parse(name, text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// A score's effects, each as `NAME.WAV`.
fn effect_files(score: &vhw_compose::Score) -> Files {
    score
        .effects()
        .into_iter()
        .map(|(name, wav)| (format!("{}.WAV", name.to_uppercase()), wav))
        .collect()
}
