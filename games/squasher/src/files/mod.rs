//! The manual's four text files.

pub mod figures;
pub mod mazes;
mod scores;
pub mod sets;
mod settings;
#[cfg(test)]
pub mod tests;

use std::ops::RangeInclusive;

use vhw::text::{TextError, quoted, statements};

pub use scores::HighScores;
pub use settings::Settings;

/// Each line that holds a value, with its number. A comment starts at `#`, `;` or the manual's `<-`.
fn values(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = statements(text).map(|(number, line)| {
        let end = [";", "<-"].iter().filter_map(|mark| line.find(mark)).min();
        (number, line[..end.unwrap_or(line.len())].trim())
    });
    lines.filter(|(_, line)| !line.is_empty())
}

/// The words of a line, which white space or commas part.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// A word of a file, as the whole number `what` in `range`.
fn number(
    file: &str,
    (line, word): (usize, &str),
    what: &str,
    range: RangeInclusive<i64>,
) -> Result<i64, TextError> {
    // Word processors turn a hyphen into a minus sign or a dash.
    let value = word.replace(['−', '–'], "-").parse().ok();
    value.filter(|value| range.contains(value)).ok_or_else(|| {
        let (low, high, found) = (range.start(), range.end(), quoted(word));
        TextError::new(file, line, format!("{what} must be from {low} to {high}, not {found}"))
    })
}

/// The line at which to report that a file ends too soon.
fn last_line(text: &str) -> usize {
    text.trim_end().lines().count().max(1)
}
