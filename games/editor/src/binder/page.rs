//! What a binder holds, and its files.

use vhw::text::TextError;
use vhw::{Pc, Works};
use vhw_shell::sets::{Member, Set, Statement};

/// A level, a maze or an arena. Besides sets, a game may have *classic* files in a format of its own.
pub trait Page: Member + Clone + PartialEq {
    /// The game's sets.
    const WORKS: &Works;

    /// A new one.
    fn blank() -> Self;

    /// As [`Member::read`], but it also takes one that has an objection.
    fn draft(file: &str, line: usize, statements: &[Statement]) -> Result<Self, TextError>;

    /// Why it cannot be played or saved, if it cannot.
    fn objection(&self) -> Option<String>;

    /// The classic files.
    fn classics(_: &mut Pc) -> Vec<String> {
        Vec::new()
    }

    /// If a classic file holds just one, all the names that such files may have, in order.
    fn singles() -> Vec<String> {
        Vec::new()
    }

    /// The drafts in a classic file.
    fn read_classic(file: &str, _contents: &[u8]) -> Result<Vec<Self>, TextError> {
        Err(TextError::new(file, 1, "it is not a set"))
    }

    /// The text of one.
    fn write_classic(members: &[Self]) -> String {
        members.iter().map(Member::write).collect()
    }
}

/// The name of the set that a file holds, unless it is a classic one.
pub fn set_name<P: Page>(file: &str) -> Option<&str> {
    file.strip_prefix(P::PLACE.0)?.strip_prefix('\\')?.strip_suffix(P::PLACE.1)
}

/// A classic file is a set without a name.
pub fn nameless<P>(members: Vec<P>) -> Set<P> {
    Set { name: String::new(), title: String::new(), author: String::new(), members }
}

pub fn read<P: Page>(file: &str, contents: &[u8]) -> Result<Set<P>, TextError> {
    match set_name::<P>(file) {
        Some(name) => Set::parse_by(name, contents, P::draft),
        None => P::read_classic(file, contents).map(nameless),
    }
}

pub fn write<P: Page>(set: &Set<P>) -> Vec<u8> {
    if set.name.is_empty() { P::write_classic(&set.members) } else { set.to_string() }.into_bytes()
}
