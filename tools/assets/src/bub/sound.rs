//! Bub's songs and effects, from the scores beside this file.

use crate::{Files, effect_files, score};

/// The title's, and then one for each backdrop.
const SONGS: [(&str, &str); 8] = [
    ("BUB", include_str!("music.score")),
    ("REEF", include_str!("songs/reef.score")),
    ("DUNES", include_str!("songs/dunes.score")),
    ("GLACIER", include_str!("songs/glacier.score")),
    ("CRATER", include_str!("songs/crater.score")),
    ("ORBIT", include_str!("songs/orbit.score")),
    ("VERSUS", include_str!("songs/versus.score")),
    ("ENDING", include_str!("songs/ending.score")),
];

pub fn files() -> Files {
    let song = |(name, text)| {
        (format!("{name}.S3M"), score(name, text).s3m().expect("a song that fits a module"))
    };
    let effects = effect_files(&score("effects.score", include_str!("effects.score")));
    effects.into_iter().chain(SONGS.map(song)).collect()
}
