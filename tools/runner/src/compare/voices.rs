//! Which card and voice a difference in the sound comes from.

use std::collections::{BTreeMap, BTreeSet};

/// The most voices that are named.
const MOST: usize = 4;

fn settings(voices: &str) -> BTreeMap<&str, &str> {
    voices.lines().filter_map(|line| line.split_once('\t')).collect()
}

/// The voices that two runs set differently, given what sounded in each at one moment.
pub fn differing(expected: &str, actual: &str) -> Vec<String> {
    let (old, new) = (settings(expected), settings(actual));
    let names: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    let describe = |name| {
        let [was, is] = [&old, &new].map(|voices| voices.get(name).copied().unwrap_or("silent"));
        (was != is).then(|| format!("{name} is {is}; it was {was}"))
    };
    names.into_iter().filter_map(describe).take(MOST).collect()
}

/// For a sound that differs although every voice is set alike.
pub fn alike(voices: &str) -> Vec<String> {
    let names: Vec<&str> = settings(voices).into_keys().collect();
    match names.len() {
        0 => Vec::new(),
        _ => vec![format!("a sample or an envelope differs in one of: {}", names.join(", "))],
    }
}
