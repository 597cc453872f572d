//! The names of notes and chords.

use vhw::text::quoted;

use super::{Fault, MOST_STEPS, number};

/// Semitones above the root: the third, the fifth, and any fourth note.
const QUALITIES: [(&str, &[i32]); 15] = [
    ("", &[4, 7]),
    ("m", &[3, 7]),
    ("dim", &[3, 6]),
    ("aug", &[4, 8]),
    ("sus2", &[2, 7]),
    ("sus4", &[5, 7]),
    ("6", &[4, 7, 9]),
    ("m6", &[3, 7, 9]),
    ("7", &[4, 7, 10]),
    ("m7", &[3, 7, 10]),
    ("maj7", &[4, 7, 11]),
    ("m7b5", &[3, 6, 10]),
    ("dim7", &[3, 6, 9]),
    ("7sus4", &[5, 7, 10]),
    ("add9", &[4, 7, 14]),
];

/// A leading note name as semitones above C, and what follows it.
fn pitch_class(word: &str) -> Option<(i32, &str)> {
    let natural =
        "c d ef g a b".find(word.chars().next().filter(char::is_ascii_lowercase)?)? as i32;
    Some(match word[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &word[1..]),
    })
}

/// A note such as `f#4` as a MIDI key. Without a digit it is in `octave`; with one it sets it.
pub fn key(word: &str, octave: &mut i32) -> Option<i32> {
    let (class, rest) = pitch_class(word)?;
    match rest.as_bytes() {
        [] => {}
        [digit @ b'0'..=b'8'] => *octave = i32::from(digit - b'0'),
        _ => return None,
    }
    Some(12 * (*octave + 1) + class)
}

#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    bass: i32,
    tones: &'static [i32],
}

/// The key of a pitch class between the G below an octave's C and the F sharp above it.
fn near(class: i32, octave: i32) -> i32 {
    12 * (octave + 1) + (class + 5).rem_euclid(12) - 5
}

impl Chord {
    fn parse(word: &str) -> Option<Chord> {
        let (name, bass) =
            word.split_once('/').map_or((word, None), |(name, bass)| (name, Some(bass)));
        let (root, quality) = pitch_class(name)?;
        let bass =
            bass.map_or(Some((root, "")), pitch_class).filter(|(_, rest)| rest.is_empty())?.0;
        Some(Chord { root, bass, tones: QUALITIES.iter().find(|(name, _)| *name == quality)?.1 })
    }

    /// The key of a degree from 1 up: 3 is the chord's own third, 8 the octave, 10 the third above.
    pub fn degree(&self, degree: i32, octave: i32) -> i32 {
        let above = match (degree - 1).rem_euclid(7) + 1 {
            1 => return near(self.bass, octave) + (degree - 1).div_euclid(7) * 12,
            2 => 2,
            3 => self.tones[0],
            4 => 5,
            5 => self.tones[1],
            6 => 9,
            _ => self.tones.get(2).copied().unwrap_or(12),
        };
        near(self.root, octave) + above + (degree - 1).div_euclid(7) * 12
    }

    /// Three notes, close together near an octave's C, from the top down. A chord of four leaves
    /// its root to the bass.
    pub fn voicing(&self, octave: i32) -> Vec<i32> {
        let tones = self.tones.iter().chain(&[0]).take(3);
        let mut keys: Vec<i32> = tones.map(|tone| near(self.root + tone, octave)).collect();
        keys.sort_by_key(|key| -key);
        keys
    }
}

/// The chord at each step of a `chords` part.
pub fn progression(words: &[(usize, String)], bar: usize) -> Result<Vec<Chord>, Fault> {
    let mut chords = Vec::new();
    for (line, word) in words {
        if word == "|" {
            super::part::check_bar(chords.len(), bar).map_err(|cause| (*line, cause))?;
            continue;
        }
        let (name, steps) =
            word.split_once(':').map_or((&word[..], None), |(name, steps)| (name, Some(steps)));
        let room = MOST_STEPS.saturating_sub(chords.len());
        let steps = steps.map_or(Ok(bar.min(room)), |steps| number("a length", steps, 1, room));
        let chord = Chord::parse(name)
            .ok_or_else(|| (*line, format!("{} is not a chord", quoted(name))))?;
        chords.resize(chords.len() + steps.map_err(|cause| (*line, cause))?, chord);
    }
    Ok(chords)
}
