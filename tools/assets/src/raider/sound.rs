//! Johnny Raider's tunes and effects, from the scores beside this file.

use crate::{Files, effect_files, score};

/// The four themes' tunes, in their order, and then the engine's.
const TUNES: [(&str, &str); 7] = [
    ("CANOPY", include_str!("canopy.score")),
    ("RELICS", include_str!("relics.score")),
    ("DRIPS", include_str!("drips.score")),
    ("HOTFOOT", include_str!("hotfoot.score")),
    ("SYSTEM/TITLE", include_str!("title.score")),
    ("SYSTEM/DIRGE", include_str!("dirge.score")),
    ("SYSTEM/TRIUMPH", include_str!("triumph.score")),
];

/// The name of each theme's tune, and its length in seconds.
pub(super) fn theme_tunes() -> Vec<(&'static str, u32)> {
    TUNES[..4]
        .iter()
        .map(|&(name, text)| (name, score(name, text).seconds().ceil() as u32))
        .collect()
}

pub fn files() -> Files {
    let effects = effect_files(&score("effects.score", include_str!("effects.score")));
    let effects = effects.into_iter().map(|(name, wav)| (format!("SYSTEM/{name}"), wav));
    let tunes = TUNES.map(|(name, text)| {
        (format!("{name}.MID"), score(name, text).midi().expect("a tune that fits MIDI"))
    });
    effects.chain(tunes).collect()
}
