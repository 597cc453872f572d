//! Bub's tune and effects, from the scores beside this file.

use crate::{Files, effect_files, score};

pub fn files() -> Files {
    let tune =
        score("music.score", include_str!("music.score")).s3m().expect("a tune that fits a module");
    let mut files = effect_files(&score("effects.score", include_str!("effects.score")));
    files.push(("BUB.S3M".into(), tune));
    files
}
