//! Standard MIDI files of type 1: a track for the tempo, and one for each of the score's.

use libm::{round, sqrt};

use crate::arrange::echo;
use crate::{Score, TICKS_PER_BEAT, Track};

/// MIDI ticks in one of a tracker's.
const FINE: usize = 4;
const DRUMS: u8 = 9;
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROL: u8 = 0xB0;
const PROGRAM: u8 = 0xC0;
const MODULATION: u8 = 1;
const VOLUME: u8 = 7;
const PAN: u8 = 10;

type Events = Vec<(usize, Vec<u8>)>;

fn tick(score: &Score, step: usize) -> usize {
    FINE * (step * score.ticks_per_step() + step % 2 * score.swing)
}

/// General MIDI squares its volumes.
fn level(amplitude: f64) -> u8 {
    round(127.0 * sqrt(amplitude)).clamp(1.0, 127.0) as u8
}

fn name(text: &str) -> (usize, Vec<u8>) {
    let text: Vec<u8> = text.chars().filter_map(vhw::text::to_cp437).take(127).collect();
    (0, [&[0xFF, 0x03, text.len() as u8], &text[..]].concat())
}

fn chunk(file: &mut Vec<u8>, mut events: Events, end: usize) {
    events.push((end, vec![0xFF, 0x2F, 0]));
    events.sort_by_key(|&(time, _)| time);
    let (mut data, mut last) = (Vec::new(), 0);
    for (time, bytes) in events {
        let delta = time - std::mem::replace(&mut last, time);
        let leading = [21, 14, 7].into_iter().filter(|shift| delta >> shift != 0);
        data.extend(leading.map(|shift| (delta >> shift) as u8 | 0x80));
        data.push(delta as u8 & 0x7F);
        data.extend(bytes);
    }
    file.extend(b"MTrk");
    file.extend((data.len() as u32).to_be_bytes());
    file.extend(data);
}

/// `channel` is for the notes that are not drums.
fn events(score: &Score, track: &Track, channel: Option<u8>) -> Events {
    let mut events = vec![name(&track.name)];
    if let Some(channel) = channel {
        events.push((0, vec![CONTROL | channel, VOLUME, level(track.volume)]));
        events.push((0, vec![CONTROL | channel, PAN, round(63.5 + 63.5 * track.pan) as u8]));
    } else {
        events.push((0, vec![CONTROL | DRUMS, VOLUME, 127]));
    }
    let (mut program, mut vibrato) = (None, false);
    for note in &track.notes {
        let instrument = &score.instruments[note.instrument];
        let (start, gm) = (tick(score, note.step), instrument.gm as u8);
        let length = tick(score, (note.step + note.length).min(score.steps)) - start;
        let (channel, key, loudness) = match channel.filter(|_| instrument.letter.is_none()) {
            None => (DRUMS, gm.min(127), note.loudness * track.volume),
            Some(channel) => {
                if program.replace(gm) != Some(gm) {
                    events.push((start, vec![PROGRAM | channel, gm - 1]));
                }
                if std::mem::replace(&mut vibrato, note.vibrato) != vibrato {
                    events
                        .push((start, vec![CONTROL | channel, MODULATION, 64 * u8::from(vibrato)]));
                }
                (channel, note.key as u8, note.loudness)
            }
        };
        events.push((start, vec![NOTE_ON | channel, key, level(loudness)]));
        let held = if note.staccato { length / 2 } else { length - 2 };
        events.push((start + held, vec![NOTE_OFF | channel, key, 64]));
    }
    events
}

pub fn midi(score: &Score) -> Result<Vec<u8>, String> {
    let echoes: Vec<Track> =
        score.tracks.iter().filter_map(|track| echo(track, score.steps)).collect();
    let mut file = b"MThd\0\0\0\x06".to_vec();
    for field in [1, 1 + score.tracks.len() + echoes.len(), FINE * TICKS_PER_BEAT] {
        file.extend((field as u16).to_be_bytes());
    }
    let end = tick(score, score.steps);
    let [_, high, middle, low] = (60_000_000 / score.tempo as u32).to_be_bytes();
    let metre = vec![0xFF, 0x58, 4, score.beats_per_bar as u8, 2, 24, 8];
    chunk(
        &mut file,
        vec![name(&score.title), (0, metre), (0, vec![0xFF, 0x51, 3, high, middle, low])],
        end,
    );
    let mut channels = (0..16).filter(|&channel| channel != DRUMS);
    for track in score.tracks.iter().chain(&echoes) {
        let pitched =
            track.notes.iter().any(|note| score.instruments[note.instrument].letter.is_none());
        let full = "it has more than MIDI's 15 pitched tracks, counting echoes";
        let channel = pitched.then(|| channels.next().ok_or(full)).transpose()?;
        chunk(&mut file, events(score, track, channel), end);
    }
    Ok(file)
}
