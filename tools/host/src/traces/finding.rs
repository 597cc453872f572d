//! What `verify`, `diff` or `bless` found of one trace, and how the terminal is told.

use std::fmt;
use std::path::PathBuf;
use vhw::Nanos;
use vhw_runner::compare::{Aspect, Change, Comparison};
use vhw_runner::replay::What;
use vhw_runner::words::{counted, seconds};

/// The terminal is given this many ranges of each kind. The reports have them all.
const RANGES_LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    Differs,
    /// As far as it goes it is the same, but its end is missing.
    CutShort,
    Blessed,
    Unusable,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Same => "ok",
            Verdict::Differs => "differs",
            Verdict::CutShort => "cut short",
            Verdict::Blessed => "blessed",
            Verdict::Unusable => "unusable",
        }
    }

    pub fn status(self) -> u8 {
        match self {
            Verdict::Same | Verdict::Blessed => 0,
            Verdict::Differs | Verdict::CutShort => 1,
            Verdict::Unusable => 2,
        }
    }
}

/// A frame of one range, for the HTML report.
pub struct Illustration {
    /// Its place among the changes.
    pub change: usize,
    pub caption: String,
    /// Expected, actual and difference, as PNG files.
    pub panels: [Vec<u8>; 3],
}

pub struct Finding {
    pub name: String,
    pub verdict: Verdict,
    pub frames: u64,
    pub duration: Nanos,
    pub comparison: Comparison,
    /// What more there is to say: of the pixels, the lines behind them, or why it is unusable.
    pub notes: Vec<String>,
    /// Where the difference is pictured.
    pub png: Option<PathBuf>,
    pub illustrations: Vec<Illustration>,
}

impl Finding {
    pub fn new(name: &str, verdict: Verdict) -> Finding {
        Finding {
            name: name.into(),
            verdict,
            frames: 0,
            duration: 0,
            comparison: Comparison::default(),
            notes: Vec::new(),
            png: None,
            illustrations: Vec::new(),
        }
    }

    pub fn passes(&self) -> bool {
        self.verdict.status() == 0
    }

    /// One line, without the trace's name.
    pub fn headline(&self) -> String {
        let length = format!("{} ({})", counted(self.frames, "frame"), seconds(self.duration));
        let difference = self.comparison.first.as_ref().map(|first| {
            match (self.comparison.causes.first(), &first.what) {
                (Some(cause), what) => {
                    format!("{}: {cause}, which is likely why {what}", first.place())
                }
                (None, _) => first.to_string(),
            }
        });
        match (self.verdict, difference) {
            (Verdict::Blessed, None) => "blessed, with no frame changed".into(),
            (Verdict::Blessed, Some(difference)) => {
                format!("blessed; it changes from {difference}")
            }
            (_, Some(difference)) => difference,
            (Verdict::CutShort, None) => format!("cut short after {length}; its end is missing"),
            (Verdict::Unusable, None) => "unusable".into(),
            (_, None) => format!("ok, {length}"),
        }
    }

    /// The lines under the headline.
    pub fn details(&self) -> Vec<String> {
        let Comparison { first, causes, changes, ends } = &self.comparison;
        let mut lines: Vec<String> =
            causes.iter().skip(1).map(|it| format!("also, {it}")).collect();
        lines.extend(self.notes.iter().cloned());
        for aspect in [Aspect::Picture, Aspect::Sound] {
            let ranges: Vec<&Change> = changes.iter().filter(|it| it.aspect == aspect).collect();
            for change in ranges.iter().take(RANGES_LISTED) {
                lines.push(format!("{}: {}", aspect.name(), change.place()));
                lines.extend(change.voices.iter().map(|voice| format!("  {voice}")));
            }
            if let Some(last) = ranges.last().filter(|_| ranges.len() > RANGES_LISTED) {
                let more = counted((ranges.len() - RANGES_LISTED) as u64, "more range");
                lines.push(format!("{}: {more}, up to frame {}", aspect.name(), last.frames.end()));
            }
        }
        let is_first = |what: &What| first.as_ref().is_some_and(|first| first.what == *what);
        lines.extend(ends.iter().filter(|end| !is_first(&end.what)).map(ToString::to_string));
        lines
    }

    /// The headline and all that follows it.
    pub fn text(&self) -> String {
        let mut lines = vec![self.headline()];
        lines.extend(self.details());
        lines.extend(self.png.iter().map(|png| format!("pictured in {}", png.display())));
        lines.join("\n  ")
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.text())
    }
}
