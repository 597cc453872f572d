//! Reading a score's statements.

mod harmony;
mod part;
mod sounds;

use std::collections::BTreeMap;

use vhw::text::{TextError, quoted};

use crate::{Note, Score, TICKS_PER_BEAT, Track};
use part::Part;

const STOCK: &str = include_str!("../../stock.score");
const VERSION: &str = "1";
/// The longest song, and the longest part.
const MOST_STEPS: usize = 16_384;
const MOST_TRACKS: usize = 32;

/// A line and a cause.
type Fault = (usize, String);
/// Music as it was written: each word and its line.
type Words = Vec<(usize, String)>;

#[derive(Clone, Default)]
struct Section {
    line: usize,
    /// By track name; the chords are under [`CHORDS`].
    parts: BTreeMap<String, Words>,
}

const CHORDS: &str = "chords";

/// What the lines that follow belong to.
enum Block {
    None,
    Sound,
    Phrase(String),
    /// A section, and the parts that it has written itself rather than inherited.
    Section(String, Vec<String>),
    Play,
}

struct Parser {
    score: Score,
    phrases: BTreeMap<String, Words>,
    sections: BTreeMap<String, Section>,
    play: Words,
    block: Block,
}

/// A line's words, in lower case unless quoted. A `#` that begins a word begins a comment.
fn words(line: &str) -> Vec<String> {
    let spaced = line.replace('(', " ( ").replace(')', " )").replace('|', " | ");
    let words = spaced.split_whitespace().take_while(|word| !word.starts_with('#'));
    words
        .map(|word| if word.starts_with('"') { word.to_owned() } else { word.to_lowercase() })
        .collect()
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    what: &str,
    word: &str,
    low: T,
    high: T,
) -> Result<T, String> {
    let value = word.parse().ok().filter(|value| *value >= low && *value <= high);
    value.ok_or_else(|| {
        format!("{what} must be a number from {low} to {high}, not {}", quoted(word))
    })
}

/// Splits `name+5*2` into the name, the transposition and the count.
fn reference(word: &str) -> Result<(&str, i32, usize), String> {
    let (word, times) = word.split_once('*').unwrap_or((word, "1"));
    let signed = |at: &usize| {
        word[at + 1..].bytes().all(|byte| byte.is_ascii_digit()) && at + 1 < word.len()
    };
    let (name, shift) =
        word.rfind(['+', '-']).filter(signed).map_or((word, "0"), |at| word.split_at(at));
    Ok((name, number("a transposition", shift, -48, 48)?, number("a repeat", times, 1, 256)?))
}

pub fn score(file: &str, text: &str) -> Result<Score, TextError> {
    let score = Score {
        file: file.to_owned(),
        title: String::new(),
        tempo: 120,
        steps_per_beat: 4,
        beats_per_bar: 4,
        swing: 0,
        rate: 24_000,
        instruments: Vec::new(),
        tracks: Vec::new(),
        steps: 0,
        loop_step: 0,
    };
    let (phrases, sections) = Default::default();
    let mut parser = Parser { score, phrases, sections, play: Vec::new(), block: Block::None };
    let at = |file| move |(line, cause): Fault| TextError::new(file, line, cause);
    parser.read(STOCK).map_err(at("stock.score"))?;
    parser.read(text).and_then(|()| parser.perform()).map_err(at(file))?;
    Ok(parser.score)
}

impl Parser {
    fn read(&mut self, text: &str) -> Result<(), Fault> {
        let lines = (1..).zip(text.lines()).map(|(number, line)| (number, line, words(line)));
        let mut lines = lines.filter(|(.., words)| !words.is_empty());
        match lines.next() {
            Some((.., words)) if words == ["score", VERSION] => self.block = Block::None,
            first => {
                let cause =
                    format!("a score must begin with \"score {VERSION}\", the version read here");
                return Err((first.map_or(1, |first| first.0), cause));
            }
        }
        lines.try_for_each(|(line, text, words)| {
            self.statement(line, text, &words).map_err(|cause| (line, cause))
        })
    }

    fn statement(&mut self, line: usize, text: &str, words: &[String]) -> Result<(), String> {
        let music =
            |words: &[String]| words.iter().map(|word| (line, word.clone())).collect::<Words>();
        let (keyword, rest) = (words[0].as_str(), &words[1..]);
        let first =
            || rest.first().map(String::as_str).ok_or(format!("\"{keyword}\" needs more after it"));
        let score = &mut self.score;
        match keyword {
            "title" => {
                let words =
                    text.split_whitespace().skip(1).take_while(|word| !word.starts_with('#'));
                score.title = words.collect::<Vec<_>>().join(" ");
            }
            "tempo" => score.tempo = number("the tempo", first()?, 40, 255)?,
            "rate" => score.rate = number("the rate", first()?, 8000, 32_000)?,
            "beats" => score.beats_per_bar = number("the beats in a bar", first()?, 1, 16)?,
            "steps" | "swing" => {
                let setting =
                    if keyword == "steps" { &mut score.steps_per_beat } else { &mut score.swing };
                *setting = number(keyword, first()?, 0, 8)?;
                if !matches!(score.steps_per_beat, 2 | 3 | 4 | 6 | 8) {
                    return Err("a beat has 2, 3, 4, 6 or 8 steps".into());
                }
                if score.swing + 2 > TICKS_PER_BEAT / score.steps_per_beat {
                    return Err("that much swing leaves no time for every second step".into());
                }
            }
            "instrument" | "drum" | "effect" => {
                sounds::begin(&mut score.instruments, keyword, first()?, &rest[1..])?;
                self.block = Block::Sound;
            }
            "track" => self.track(first()?, &rest[1..])?,
            "phrase" => {
                let name = first()?;
                part::check_name(name)?;
                if self.phrases.insert(name.to_owned(), music(&rest[1..])).is_some() {
                    return Err(format!("there is already a phrase {}", quoted(name)));
                }
                self.block = Block::Phrase(name.to_owned());
            }
            "section" => {
                let name = first()?;
                let parts = match &rest[1..] {
                    [] => BTreeMap::new(),
                    [like, other] if like == "like" => self.section(other)?.parts.clone(),
                    _ => return Err("write \"section NAME\" or \"section NAME like OTHER\"".into()),
                };
                if self.sections.insert(name.to_owned(), Section { line, parts }).is_some() {
                    return Err(format!("there is already a section {}", quoted(name)));
                }
                self.block = Block::Section(name.to_owned(), Vec::new());
            }
            "play" => {
                self.play.extend(music(rest));
                self.block = Block::Play;
            }
            _ => match &mut self.block {
                Block::None => return Err(format!("{} is not a statement", quoted(keyword))),
                Block::Sound => sounds::layer(&mut score.instruments, keyword, rest)?,
                Block::Phrase(name) => {
                    self.phrases.entry(name.clone()).or_default().extend(music(words))
                }
                Block::Play => self.play.extend(music(words)),
                Block::Section(name, own) => {
                    if keyword != CHORDS && !score.tracks.iter().any(|track| track.name == keyword)
                    {
                        return Err(format!("there is no track {}", quoted(keyword)));
                    }
                    let parts = &mut self.sections.entry(name.clone()).or_default().parts;
                    if !own.iter().any(|part| part == keyword) {
                        own.push(keyword.to_owned());
                        parts.remove(keyword);
                    }
                    if rest != ["off"] {
                        parts.entry(keyword.to_owned()).or_default().extend(music(rest));
                    }
                }
            },
        }
        Ok(())
    }

    fn section(&self, name: &str) -> Result<&Section, String> {
        self.sections.get(name).ok_or_else(|| format!("there is no section {}", quoted(name)))
    }

    fn track(&mut self, name: &str, settings: &[String]) -> Result<(), String> {
        let tracks = &mut self.score.tracks;
        if tracks.len() == MOST_TRACKS
            || name == CHORDS
            || tracks.iter().any(|track| track.name == name)
        {
            return Err(format!(
                "a score has up to {MOST_TRACKS} tracks, each with a name of its own"
            ));
        }
        let name = name.to_owned();
        let mut track = Track {
            name,
            instrument: None,
            octave: 4,
            volume: 1.0,
            pan: 0.0,
            echo: 0,
            notes: Vec::new(),
        };
        for setting in settings {
            match setting.split_once('=') {
                None => track.instrument = Some(sounds::find(&self.score.instruments, setting)?),
                Some(("octave", value)) => track.octave = number("octave", value, 1, 7)?,
                Some(("volume", value)) => {
                    track.volume = number("volume", value, 0.0, 100.0)? / 100.0
                }
                Some(("pan", value)) => track.pan = number("pan", value, -100.0, 100.0)? / 100.0,
                Some(("echo", value)) => track.echo = number("echo", value, 0, 64)?,
                Some((other, _)) => {
                    return Err(format!("a track has no setting {}", quoted(other)));
                }
            }
        }
        tracks.push(track);
        self.block = Block::None;
        Ok(())
    }

    /// A section's length, and the notes of each track in it.
    fn expand(&self, section: &Section, shift: i32) -> Result<(usize, Vec<Vec<Note>>), Fault> {
        let score = &self.score;
        let bar = score.steps_per_beat * score.beats_per_bar;
        let chords =
            harmony::progression(section.parts.get(CHORDS).map_or(&[], |words| words), bar)?;
        let mut parts = Vec::new();
        for track in &score.tracks {
            let words = section.parts.get(&track.name);
            parts.push(
                words.map(|words| Part::read(score, track, &self.phrases, words)).transpose()?,
            );
        }
        let steps = parts.iter().flatten().map(|part| part.steps).fold(chords.len(), usize::max);
        let lengths = score.tracks.iter().zip(&parts);
        let lengths =
            lengths.filter_map(|(track, part)| Some((track.name.as_str(), part.as_ref()?.steps)));
        for (name, length) in lengths.chain([(CHORDS, chords.len())]) {
            if length > 0 && !steps.is_multiple_of(length) {
                let line = section.parts[name].first().map_or(section.line, |word| word.0);
                return Err((
                    line,
                    format!("{name} has {length} steps, which do not divide the section's {steps}"),
                ));
            }
        }
        let notes = |part: &Option<Part>| {
            part.as_ref().map_or(Ok(Vec::new()), |part| part.notes(steps, &chords, shift))
        };
        Ok((steps, parts.iter().map(notes).collect::<Result<_, _>>()?))
    }

    /// Puts the sections end to end, as the `play` lines say.
    fn perform(&mut self) -> Result<(), Fault> {
        for (line, word) in std::mem::take(&mut self.play) {
            if word == "loop" {
                self.score.loop_step = self.score.steps;
                continue;
            }
            let (name, shift, times) = reference(&word).map_err(|cause| (line, cause))?;
            let (steps, parts) =
                self.expand(self.section(name).map_err(|cause| (line, cause))?, shift)?;
            let score = &mut self.score;
            if steps == 0 || score.steps + steps * times > MOST_STEPS {
                return Err((
                    line,
                    format!("a section may not be empty, nor a song over {MOST_STEPS} steps"),
                ));
            }
            for _ in 0..times {
                for (track, notes) in score.tracks.iter_mut().zip(&parts) {
                    track.notes.extend(
                        notes.iter().map(|note| Note { step: note.step + score.steps, ..*note }),
                    );
                }
                score.steps += steps;
            }
        }
        if self.score.loop_step == self.score.steps {
            self.score.loop_step = 0;
        }
        Ok(())
    }
}
