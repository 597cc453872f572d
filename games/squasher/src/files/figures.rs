//! The figure file: six figures, each a count and then that many pairs of x and y.

use std::ops::RangeInclusive;

use vhw::text::{TextError, decode};
use vhw::{Failure, Pc};

use super::{Settings, last_line, number, values, words};

pub const NAMES: [&str; 6] = ["man1", "man2", "man3", "treasure", "monster1", "monster2"];
pub const MAX_POINTS: i64 = 80;
pub const ACROSS: RangeInclusive<i64> = -4..=3;
const DOWN: RangeInclusive<i64> = 0..=13;

/// A figure's points, as (x, y).
pub type Figure = Vec<(i32, i32)>;

pub fn load(pc: &mut Pc, settings: &Settings) -> Result<[Figure; 6], Failure> {
    Ok(parse(&settings.figures, &pc.read_file(&settings.figures)?)?)
}

pub fn parse(file: &str, contents: &[u8]) -> Result<[Figure; 6], TextError> {
    let text = decode(contents);
    // A count stands alone on its line, which shows where a figure really ends, unless all do.
    let has_pairs = values(&text).any(|(_, line)| words(line).nth(1).is_some());
    let mut rest = values(&text)
        .flat_map(|(number, line)| {
            let is_alone = words(line).nth(1).is_none();
            words(line).map(move |word| ((number, word), is_alone))
        })
        .peekable();
    let has_lone_counts = has_pairs && rest.peek().is_some_and(|first| first.1);

    let mut figures: [Figure; 6] = Default::default();
    for (figure, name) in figures.iter_mut().zip(NAMES) {
        let Some((first, _)) = rest.next() else {
            let cause = format!("it ends before {name}; the figures are {}", NAMES.join(", "));
            return Err(TextError::new(file, last_line(&text), cause));
        };
        let count =
            number(file, first, &format!("the number of points in {name}"), 0..=MAX_POINTS)?;
        let miscounted = |found: &str| {
            TextError::new(
                file,
                first.0,
                format!("{name} is said to have {count} points, but {found}"),
            )
        };
        for _ in 0..count {
            let x = rest.next_if(|&(_, is_alone)| !(is_alone && has_lone_counts));
            let Some(((x, _), (y, _))) = x.zip(rest.next()) else {
                return Err(miscounted(&format!("has {}", figure.len())));
            };
            if has_lone_counts && x.0 != y.0 {
                return Err(TextError::new(file, x.0, format!("a point of {name} has no y")));
            }
            let x = number(file, x, &format!("an x of {name}"), ACROSS)?;
            let y = number(file, y, &format!("a y of {name}"), DOWN)?;
            figure.push((x as i32, y as i32));
        }
        if let Some(((line, _), false)) = rest.peek().filter(|_| has_lone_counts) {
            return Err(miscounted(&format!("has more on line {line}")));
        }
    }
    match rest.next() {
        Some(((line, _), _)) => {
            Err(TextError::new(file, line, "there is more after the six figures"))
        }
        None => Ok(figures),
    }
}

/// The text of a file, with a line for each row of a figure.
pub fn write(figures: &[Figure; 6]) -> String {
    let row = |points: &[(i32, i32)]| {
        Vec::from_iter(points.iter().map(|(x, y)| format!("{x:2} {y}"))).join("  ") + "\r\n"
    };
    let figure = |(figure, name): (&Figure, &str)| {
        let rows: String = figure.chunk_by(|a, b| a.1 == b.1).map(row).collect();
        format!("{}   <-- {name}\r\n{rows}", figure.len())
    };
    figures.iter().zip(NAMES).map(figure).collect()
}
