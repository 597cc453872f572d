//! Values as QuickBASIC's `INPUT #` reads them: between commas or line ends, with or without quotes.

use std::ops::RangeInclusive;

use vhw::text::{TextError, decode, quoted};

/// The largest text file, which is far more than a full room takes.
const MAX_SIZE: usize = 1 << 20;

/// The line on which something stood, for messages. It takes no part in comparisons.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Line(pub usize);

impl PartialEq for Line {
    fn eq(&self, _: &Line) -> bool {
        true
    }
}

/// A number of hundredths as it is written: `2.5`, `2` or `-0.05`.
pub fn hundredths(value: i32) -> String {
    let sign = if value < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:02}", value.unsigned_abs() / 100, value.unsigned_abs() % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

struct Value {
    text: String,
    line: usize,
}

pub struct Reader<'a> {
    file: &'a str,
    values: Vec<Value>,
    /// The line and the text of each comment.
    pub comments: Vec<(usize, String)>,
    next: usize,
    /// A line with the wrong number of values, which is the likely cause of any later fault.
    suspect: Option<(usize, String)>,
}

/// A number in any of QuickBASIC's decimal spellings, such as `.5`, `1D2` or `300%`.
fn number(text: &str) -> Option<f64> {
    let digits = text.trim().trim_end_matches(['%', '&', '!', '#']).replace(['d', 'D'], "e");
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The values on a line, and its comment.
fn split(mut rest: &str) -> (Vec<&str>, Option<&str>) {
    let mut values = Vec::new();
    if rest.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("rem")) {
        return (values, Some(&rest.trim_start()["rem".len()..]));
    }
    loop {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if rest.is_empty() || rest.starts_with('\'') {
            return (values, rest.strip_prefix('\''));
        }
        if let Some(inside) = rest.strip_prefix('"') {
            let (value, after) = inside.split_once('"').unwrap_or((inside, ""));
            values.push(value.trim());
            rest = after;
            continue;
        }
        let (field, after) = rest.split_at(rest.find([',', '\'', '"']).unwrap_or(rest.len()));
        // A space ends a number, but not a name.
        if field.split_whitespace().all(|word| number(word).is_some()) {
            values.extend(field.split_whitespace());
        } else {
            values.push(field.trim_end());
        }
        rest = after;
    }
}

impl<'a> Reader<'a> {
    /// `file` is the name of `contents`, for messages.
    pub fn new(file: &'a str, contents: &[u8]) -> Result<Reader<'a>, TextError> {
        if contents.len() > MAX_SIZE {
            return Err(TextError::new(file, 1, "the file is larger than the limit of 1 MB"));
        }
        let (mut values, mut comments) = (Vec::new(), Vec::new());
        for (line, text) in (1..).zip(decode(contents).lines()) {
            let (found, comment) = split(text);
            values.extend(found.into_iter().map(|text| Value { text: text.into(), line }));
            comments.extend(comment.map(|comment| (line, comment.trim().to_owned())));
        }
        Ok(Reader { file, values, comments, next: 0, suspect: None })
    }

    /// The values two by two, with numbers rounded, and the line on which each pair ends.
    pub fn pairs(&self) -> Vec<(usize, String)> {
        let whole = |number: f64| (number.round_ties_even() as i32).to_string();
        let word = |value: &Value| number(&value.text).map_or(value.text.clone(), whole);
        let pair = |pair: &[Value]| {
            (pair[pair.len() - 1].line, Vec::from_iter(pair.iter().map(word)).join(" "))
        };
        self.values.chunks(2).map(pair).collect()
    }

    /// How many values are left.
    pub fn left(&self) -> usize {
        self.values.len() - self.next
    }

    /// Whether the value `ahead` of the next is a number.
    pub fn is_number(&self, ahead: usize) -> bool {
        self.values.get(self.next + ahead).is_some_and(|value| number(&value.text).is_some())
    }

    /// The comments on the lines between the value last read and the next.
    pub fn comments_ahead(&self) -> impl Iterator<Item = &str> {
        let after = self.values[..self.next].last().map_or(0, |value| value.line);
        let before = self.values.get(self.next).map_or(usize::MAX, |value| value.line);
        let ahead = &self.comments[self.comments.partition_point(|comment| comment.0 <= after)..];
        ahead.iter().take_while(move |comment| comment.0 < before).map(|comment| &*comment.1)
    }

    /// Passes over values until the next is one that is `wanted`, or there are none.
    pub fn skip_until(&mut self, wanted: impl Fn(&str) -> bool) {
        self.next += self.values[self.next..].iter().take_while(|it| !wanted(&it.text)).count();
    }

    /// The line of the value last read.
    pub fn line(&self) -> Line {
        Line(self.values[..self.next].last().map_or(1, |value| value.line))
    }

    /// A fault in the value last read.
    pub fn fault(&self, cause: impl Into<String>) -> TextError {
        let (Line(line), cause) = (self.line(), cause.into());
        match &self.suspect {
            Some((first, miscount)) => {
                TextError::new(self.file, *first, format!("{miscount} (so line {line}: {cause})"))
            }
            None => TextError::new(self.file, line, cause),
        }
    }

    /// Notes that the next `count` values belong together, and usually fill a line.
    pub fn record(&mut self, count: usize, what: &str) {
        let Some(first) = self.values.get(self.next).map(|value| value.line) else { return };
        if first == self.line().0 {
            return;
        }
        let ahead = self.values[self.next..].iter().take(2 * count);
        let found = ahead.take_while(|value| value.line == first).count();
        let miscounted = 2 * found > count && !found.is_multiple_of(count);
        self.suspect = miscounted
            .then(|| (first, format!("{what} needs {count} values, but this line has {found}")));
    }

    pub fn text(&mut self, what: &str) -> Result<String, TextError> {
        let value = self.values.get(self.next);
        let value = value.ok_or_else(|| self.fault(format!("the file ends; expected {what}")))?;
        self.next += 1;
        Ok(value.text.clone())
    }

    /// A number, rounded to a whole one.
    pub fn whole(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, TextError> {
        self.scaled(what, 1, range)
    }

    /// A number in hundredths, as is `range`.
    pub fn fraction(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, TextError> {
        self.scaled(what, 100, range)
    }

    /// Any number but 0 is true.
    pub fn flag(&mut self, what: &str) -> Result<bool, TextError> {
        let text = self.text(what)?;
        let found = number(&text).map(|number| number != 0.0);
        found.ok_or_else(|| self.fault(format!("expected {what}, 0 or -1, not {}", quoted(&text))))
    }

    /// Reads the heading of one of our own files: its kind, and then a version up to `newest`.
    pub fn heading(&mut self, kind: &str, newest: i32) -> Result<i32, TextError> {
        if !self.text(kind)?.eq_ignore_ascii_case(kind) {
            return Err(self.fault(format!("it does not begin with \"{kind}\"")));
        }
        match self.whole("the version", 0..=9999)? {
            found if (1..=newest).contains(&found) => Ok(found),
            found => {
                Err(self.fault(format!("it is version {found}; this game reads up to {newest}")))
            }
        }
    }

    fn scaled(
        &mut self,
        what: &str,
        scale: i32,
        range: RangeInclusive<i32>,
    ) -> Result<i32, TextError> {
        let text = self.text(what)?;
        let value =
            number(&text).map(|number| (number * f64::from(scale)).round_ties_even() as i32);
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let shown = |end: i32| if scale == 1 { end.to_string() } else { hundredths(end) };
            let (low, high) = (shown(*range.start()), shown(*range.end()));
            self.fault(format!("expected {what}, from {low} to {high}, not {}", quoted(&text)))
        })
    }
}
