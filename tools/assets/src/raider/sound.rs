//! Johnny Raider's tunes and effects, from the scores beside this file.

use crate::{Files, effect_files, score};

/// The themes' tunes, in their order, and then the others.
const TUNES: [(&str, &str); 17] = [
    ("CANOPY", include_str!("canopy.score")),
    ("RELICS", include_str!("relics.score")),
    ("DRIPS", include_str!("drips.score")),
    ("HOTFOOT", include_str!("hotfoot.score")),
    ("WRECK/SHINGLE", include_str!("wreck/shingle.score")),
    ("WRECK/SHANTY", include_str!("wreck/shanty.score")),
    ("WRECK/FATHOMS", include_str!("wreck/fathoms.score")),
    ("PEAK/SLEIGH", include_str!("peak/sleigh.score")),
    ("PEAK/PISTONS", include_str!("peak/pistons.score")),
    ("PEAK/TICK", include_str!("peak/tick.score")),
    ("WRECK/KRAKEN", include_str!("wreck/kraken.score")),
    ("WRECK/HOMEWARD", include_str!("wreck/homeward.score")),
    ("PEAK/MIDNIGHT", include_str!("peak/midnight.score")),
    ("PEAK/THAW", include_str!("peak/thaw.score")),
    ("SYSTEM/TITLE", include_str!("title.score")),
    ("SYSTEM/DIRGE", include_str!("dirge.score")),
    ("SYSTEM/TRIUMPH", include_str!("triumph.score")),
];

/// The name of each tune, without its folder, and its length in seconds.
pub(super) fn tunes() -> Vec<(&'static str, u32)> {
    TUNES
        .iter()
        .map(|&(name, text)| {
            (name.rsplit('/').next().unwrap_or(name), score(name, text).seconds().ceil() as u32)
        })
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
