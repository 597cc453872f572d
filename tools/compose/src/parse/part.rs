//! The notation of one track in one section.

use std::collections::BTreeMap;

use vhw::text::quoted;

use super::harmony::{self, Chord};
use super::{Fault, MOST_STEPS, Words, number, reference, sounds};
use crate::{Note, Score, Track};

const DEEPEST: usize = 16;
/// Bounds the work for words that take no time, such as bar lines in nested repeats.
const MOST_WORDS: usize = 200_000;
const ORDINARY: f64 = 0.8;
const SOFT: f64 = 0.45;

#[derive(Clone, Copy)]
enum Pitch {
    Key(i32),
    Degree(i32),
    WholeChord,
    Drum,
}

/// What a word takes over from the one before it.
#[derive(Clone, Copy)]
struct Manner {
    length: usize,
    octave: i32,
    shift: i32,
    loudness: f64,
    instrument: Option<usize>,
}

/// Pitches that sound together. The note's `key` holds their transposition.
struct Stroke {
    line: usize,
    pitches: Vec<Pitch>,
    note: Note,
}

pub struct Part<'a> {
    pub steps: usize,
    score: &'a Score,
    track: &'a Track,
    phrases: &'a BTreeMap<String, Words>,
    strokes: Vec<Stroke>,
    words_read: usize,
}

fn pitch(word: &str, octave: &mut i32) -> Option<Pitch> {
    let (below, digits) = word.strip_prefix('_').map_or((0, word), |digits| (7, digits));
    match digits.parse::<u8>() {
        Ok(degree @ 1..=22) => Some(Pitch::Degree(i32::from(degree) - below)),
        _ if word == "x" => Some(Pitch::WholeChord),
        _ => harmony::key(word, octave).map(Pitch::Key),
    }
}

fn loudness(word: &str) -> Option<&str> {
    word.strip_prefix('v').filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit()))
}

/// Refuses a phrase name that would be read as something else.
pub fn check_name(name: &str) -> Result<(), String> {
    let plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|each| each.is_ascii_alphanumeric() || each == '-')
        && reference(name).is_ok_and(|(whole, ..)| whole == name);
    if !plain
        || matches!(name, "r" | "off")
        || pitch(name, &mut 4).is_some()
        || loudness(name).is_some()
    {
        return Err(format!("{} would not be read as a phrase's name; use a word", quoted(name)));
    }
    Ok(())
}

pub fn check_bar(steps: usize, bar: usize) -> Result<(), String> {
    match steps % bar {
        0 => Ok(()),
        over => Err(format!(
            "a bar line comes {over} steps into bar {}, which has {bar}",
            steps / bar + 1
        )),
    }
}

impl<'a> Part<'a> {
    pub fn read(
        score: &'a Score,
        track: &'a Track,
        phrases: &'a BTreeMap<String, Words>,
        words: &[(usize, String)],
    ) -> Result<Part<'a>, Fault> {
        let mut part = Part { steps: 0, score, track, phrases, strokes: Vec::new(), words_read: 0 };
        let (length, octave, instrument) = (score.steps_per_beat, track.octave, track.instrument);
        part.words(words, Manner { length, octave, shift: 0, loudness: 1.0, instrument }, 0)?;
        Ok(part)
    }

    fn words(
        &mut self,
        mut words: &[(usize, String)],
        mut manner: Manner,
        depth: usize,
    ) -> Result<(), Fault> {
        while let Some(((line, word), rest)) = words.split_first() {
            let fault = |cause: String| (*line, cause);
            words = rest;
            let phrases = self.phrases;
            let (inner, suffix, start) = if word == "(" {
                let mut open = 1;
                let close = words.iter().position(|(_, word)| {
                    open += i32::from(word == "(") - i32::from(word.starts_with(')'));
                    open == 0
                });
                let close = close.ok_or_else(|| fault("a bracket is not closed".into()))?;
                let (inner, suffix) = (&words[..close], &words[close].1);
                words = &words[close + 1..];
                (inner, suffix, manner)
            } else if let Some(phrase) = phrases.get(reference(word).map_or("", |(name, ..)| name))
            {
                let start = Manner {
                    length: self.score.steps_per_beat,
                    octave: self.track.octave,
                    ..manner
                };
                (&phrase[..], word, start)
            } else {
                let (word, times) = word.split_once('*').unwrap_or((word, "1"));
                for _ in 0..number("a repeat", times, 1, 256).map_err(fault)? {
                    self.word(*line, word, &mut manner)
                        .and_then(|()| self.spend())
                        .map_err(fault)?;
                }
                continue;
            };
            let (_, shift, times) = reference(suffix).map_err(fault)?;
            if depth == DEEPEST {
                return Err(fault(format!("phrases and brackets nest more than {DEEPEST} deep")));
            }
            for _ in 0..times {
                self.spend().map_err(fault)?;
                self.words(inner, Manner { shift: start.shift + shift, ..start }, depth + 1)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self) -> Result<(), String> {
        self.words_read += 1;
        if self.steps > MOST_STEPS || self.words_read > MOST_WORDS {
            return Err(format!("a part may have up to {MOST_STEPS} steps and {MOST_WORDS} words"));
        }
        Ok(())
    }

    fn note(&self, instrument: usize, length: usize, loudness: f64) -> Note {
        let (staccato, vibrato, glide) = (false, false, false);
        Note {
            step: self.steps,
            length,
            voice: 0,
            key: 0,
            loudness,
            instrument,
            staccato,
            vibrato,
            glide,
        }
    }

    fn word(&mut self, line: usize, word: &str, manner: &mut Manner) -> Result<(), String> {
        if word == "|" {
            return check_bar(self.steps, self.score.steps_per_beat * self.score.beats_per_bar);
        } else if let Some(grid) = word.strip_prefix('"') {
            let grid = grid
                .strip_suffix('"')
                .ok_or("a grid ends in a quotation mark and has no spaces")?;
            return grid.chars().try_for_each(|letter| self.drum(line, letter, manner));
        } else if let Some(name) = word.strip_prefix('@') {
            manner.instrument = Some(sounds::find(&self.score.instruments, name)?);
            return Ok(());
        } else if let Some(digits) = loudness(word) {
            manner.loudness = number("a loudness", digits, 0.0, 100.0)? / 100.0;
            return Ok(());
        }
        let bare = word.trim_start_matches('/').trim_end_matches(['!', '?', '.', '~']);
        let (names, length) =
            bare.split_once(':').map_or((bare, None), |(names, length)| (names, Some(length)));
        if let Some(length) = length {
            manner.length = number("a length", length, 1, 1024)?;
        }
        if names == "-" {
            let last = self.strokes.last_mut().map(|stroke| &mut stroke.note);
            last.filter(|note| note.step + note.length == self.steps)
                .ok_or("a tie follows no note")?
                .length += manner.length;
        } else if names != "r" {
            let pitches = names
                .split(',')
                .map(|name| pitch(name, &mut manner.octave))
                .collect::<Option<Vec<_>>>();
            let pitches = pitches.filter(|pitches| pitches.len() <= 8);
            let pitches = pitches
                .ok_or_else(|| format!("{} is neither a note nor a phrase", quoted(word)))?;
            let instrument =
                manner.instrument.ok_or("the track has no instrument for this note")?;
            let stress = if word.contains('!') {
                1.0
            } else if word.contains('?') {
                SOFT
            } else {
                ORDINARY
            };
            let note = Note {
                key: manner.shift,
                staccato: word.contains('.'),
                vibrato: word.contains('~'),
                glide: word.starts_with('/'),
                ..self.note(instrument, manner.length, manner.loudness * stress)
            };
            self.strokes.push(Stroke { line, pitches, note });
        }
        self.steps += manner.length;
        Ok(())
    }

    fn drum(&mut self, line: usize, letter: char, manner: &Manner) -> Result<(), String> {
        if letter != '.' {
            let mut drums = self.score.instruments.iter();
            let drum = drums.rposition(|drum| drum.letter == Some(letter.to_ascii_lowercase()));
            let drum = drum.ok_or_else(|| format!("no drum has the letter {letter:?}"))?;
            let stress = if letter.is_ascii_uppercase() { 1.0 } else { 0.55 };
            let note = self.note(drum, 1, manner.loudness * stress);
            self.strokes.push(Stroke { line, pitches: vec![Pitch::Drum], note });
        }
        self.steps += 1;
        Ok(())
    }

    /// Its notes, repeated to fill `steps`, under these chords and transposed by `shift`.
    pub fn notes(&self, steps: usize, chords: &[Chord], shift: i32) -> Result<Vec<Note>, Fault> {
        let (mut notes, octave) = (Vec::new(), self.track.octave);
        for start in (0..steps).step_by(self.steps.max(1)) {
            for Stroke { line, pitches, note } in &self.strokes {
                let step = start + note.step;
                let chord = chords.get(step % chords.len().max(1));
                let chord =
                    || chord.ok_or((*line, "the section has no chords for this note".to_owned()));
                let mut keys = Vec::new();
                for pitch in pitches {
                    match *pitch {
                        Pitch::Key(key) => keys.push(key),
                        Pitch::Degree(degree) => keys.push(chord()?.degree(degree, octave)),
                        Pitch::WholeChord => keys.extend(chord()?.voicing(octave)),
                        Pitch::Drum => keys.push(60),
                    }
                }
                // A drum stays at its pitch when the music changes key.
                let unpitched = self.score.instruments[note.instrument].is_unpitched();
                for (voice, key) in keys.into_iter().enumerate() {
                    let key = key + if unpitched { 0 } else { note.key + shift };
                    if !(12..120).contains(&key) {
                        return Err((*line, "a note is outside c0 to b8".into()));
                    }
                    notes.push(Note { step, voice, key, ..*note });
                }
            }
        }
        Ok(notes)
    }
}
