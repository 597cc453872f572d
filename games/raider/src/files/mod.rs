//! The game's files: the manual's episodes and rooms, their pictures, and our saves and settings.

pub mod config;
pub mod demo;
pub mod episode;
pub mod folders;
pub mod pictures;
mod reader;
pub mod room;
pub mod save;
pub mod terrain;
#[cfg(test)]
mod tests;

pub use episode::{Episode, Place};
pub use reader::{Line, hundredths};
pub use room::Room;

/// `name` in `folder`, with `extension` if it has none.
pub fn path(folder: &str, name: &str, extension: &str) -> String {
    let is_slash = |c| c == '\\' || c == '/';
    let slash = if folder.is_empty() || folder.ends_with(is_slash) { "" } else { "\\" };
    let has_extension = name.rsplit(is_slash).next().is_some_and(|last| last.contains('.'));
    let extension = if has_extension { "" } else { extension };
    format!("{folder}{slash}{name}{extension}").to_ascii_uppercase()
}

/// A file's name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, end)| !end.contains(['\\', '/']))
        .map_or(name, |split| split.0)
}
