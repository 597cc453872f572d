//! Columns' tunes. A score's effects become the first samples of its GDM.

use crate::{Files, score};

const SCORES: [(&str, &str); 7] = [
    ("MARBLE.GDM", include_str!("marble.score")),
    ("TIDES.GDM", include_str!("tides.score")),
    ("TITLE.GDM", include_str!("title.score")),
    ("SKINS/DEFAULT/MUSIC.GDM", include_str!("antiquity/music.score")),
    ("SKINS/DEFAULT/OVER.GDM", include_str!("antiquity/over.score")),
    ("SKINS/ORCHARD/MUSIC.GDM", include_str!("orchard/music.score")),
    ("SKINS/ORCHARD/OVER.GDM", include_str!("orchard/over.score")),
];

pub fn files() -> Files {
    let build = |name, text| score(name, text).gdm().expect("a tune that fits a module");
    SCORES.map(|(name, text)| (name.into(), build(name, text))).into()
}
