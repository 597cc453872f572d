//! Laying a score out as a tracker would hold it: samples, channels, patterns and orders.

use libm::{ceil, exp2, round};

use crate::synth::{self, Sample};
use crate::{Note, Score, Track};

pub const ROWS: usize = 64;
/// The note that plays a sample at its own rate.
const MIDDLE: i32 = 48;
/// The most semitones that one sample serves.
const WIDEST_ZONE: i32 = 16;
/// Scream Tracker 3's limits.
const MOST_CHANNELS: usize = 16;
const MOST_SAMPLES: usize = 99;
const MOST_PATTERNS: usize = 100;
const MOST_ORDERS: usize = 254;
/// The loudness of a track's echo.
pub const ECHO: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Speed(u8),
    Jump(u8),
    Break,
    /// Lowers the volume by this on each tick.
    Fade(u8),
    Glide(u8),
    Vibrato(u8),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    /// The octave and the semitone as a digit each, and a sample from 1.
    pub note: Option<(u8, u8)>,
    pub volume: Option<u8>,
    pub command: Option<Command>,
}

pub struct Module {
    pub title: String,
    pub speed: u8,
    pub tempo: u8,
    /// From 0 to 15, for each channel.
    pub pans: Vec<u8>,
    pub samples: Vec<Sample>,
    /// Each is [`ROWS`] rows of a cell for every channel.
    pub patterns: Vec<Vec<Vec<Cell>>>,
    pub orders: Vec<u8>,
}

/// What a glide needs to know of the note before it.
#[derive(Clone, Copy)]
struct Sounded {
    instrument: usize,
    sample: usize,
    end: usize,
    period: f64,
}

/// The samples made so far.
struct Recordings<'a> {
    score: &'a Score,
    /// The lowest and highest key of each instrument.
    ranges: Vec<(i32, i32)>,
    /// For each sample: its instrument, the key recorded, and the key that plays it at its rate.
    made: Vec<(usize, i32, i32)>,
    samples: Vec<Sample>,
}

impl Recordings<'_> {
    /// The key at which to record a note: the range that the song uses is cut into equal zones,
    /// so that no note is played far from where it was made.
    fn root(&self, instrument: usize, key: i32) -> i32 {
        let (low, high) = self.ranges[instrument];
        let span = high - low + 1;
        let zones = (span + WIDEST_ZONE - 1) / WIDEST_ZONE;
        low + (2 * ((key - low) * zones / span) + 1) * span / (2 * zones)
    }

    /// The sample for a note, and the key that plays it at its own rate.
    fn find(&mut self, instrument: usize, key: i32) -> Result<(usize, i32), String> {
        let unpitched = self.score.instruments[instrument].is_unpitched();
        let root = if unpitched { 60 } else { self.root(instrument, key) };
        let found = self.made.iter().position(|&(made, key, _)| (made, key) == (instrument, root));
        if found.is_none() {
            if self.made.len() == MOST_SAMPLES {
                return Err(format!("it needs more than a module's {MOST_SAMPLES} samples"));
            }
            // The rate is restated for middle C, so that a tracker shows the notes as they sound, or
            // else for the nearest C that keeps it within 16 bits.
            let mut sample =
                synth::sample(&self.score.instruments, instrument, root, self.score.rate);
            let rate_at =
                |key: i32| round(f64::from(sample.rate) * exp2(f64::from(key - root) / 12.0));
            let middle =
                [60, 48, 36, 24].into_iter().find(|&key| rate_at(key) < 65_536.0).unwrap_or(12);
            sample.rate = rate_at(middle) as u32;
            self.made.push((instrument, root, middle));
            self.samples.push(sample);
        }
        let number = found.unwrap_or(self.made.len() - 1);
        Ok((number, self.made[number].2))
    }

    /// One channel's cells for the whole song.
    fn column(&mut self, notes: &[Note], volume: f64) -> Result<Vec<Cell>, String> {
        let ticks = self.score.ticks_per_step() as f64;
        let mut cells = vec![Cell::default(); self.score.steps];
        let mut last: Option<Sounded> = None;
        for (index, note) in notes.iter().enumerate() {
            let held = last.filter(|last| {
                note.glide && last.end == note.step && last.instrument == note.instrument
            });
            let (sample, middle) = match held {
                Some(last) => (last.sample, self.made[last.sample].2),
                None => self.find(note.instrument, note.key)?,
            };
            let number = (MIDDLE + note.key - middle).clamp(0, 95);
            let rate =
                f64::from(self.samples[sample].rate) * exp2(f64::from(number - MIDDLE) / 12.0);
            let period = 8363.0 * 1712.0 / rate;
            let level =
                round(64.0 * volume * note.loudness * self.samples[sample].volume).min(64.0);
            let glide = |from: Sounded| {
                Command::Glide(
                    ceil((period - from.period).abs() / 4.0 / (ticks - 1.0)).clamp(1.0, 255.0)
                        as u8,
                )
            };
            cells[note.step] = Cell {
                note: Some(((number / 12 * 16 + number % 12) as u8, sample as u8 + 1)),
                volume: Some(level as u8),
                command: held.map(glide),
            };
            last = Some(Sounded {
                instrument: note.instrument,
                sample,
                end: note.step + note.length,
                period,
            });

            let next = notes.get(index + 1).map_or(cells.len(), |next| next.step);
            let end =
                (note.step + if note.staccato { note.length / 2 } else { note.length }).min(next);
            // A quarter of a semitone, which is 1.5% of the period.
            let depth = round(period * 0.015 / 8.0).clamp(1.0, 15.0) as u8;
            for cell in cells[note.step..end].iter_mut().skip(2).filter(|_| note.vibrato) {
                cell.command = Some(Command::Vibrato(0x70 | depth));
            }
            let release = self.score.instruments[note.instrument].release;
            let release = if note.staccato { 0.1 } else { release };
            if release > 0.0 {
                let tick = 2.5 / self.score.tempo as f64;
                let speed = ceil(level * tick / release).clamp(1.0, 14.0);
                let rows = ceil(level / speed / (ticks - 1.0)) as usize;
                for cell in cells[end..next].iter_mut().take(rows) {
                    cell.command.get_or_insert(Command::Fade(speed as u8));
                }
            }
        }
        Ok(cells)
    }
}

/// The notes of a track's echo: the top voice, late, and on the other side.
pub fn echo(track: &Track, steps: usize) -> Option<Track> {
    let late = track.notes.iter().map(|note| Note { step: note.step + track.echo, ..*note });
    let notes = late.filter(|note| note.voice == 0 && note.step < steps).collect();
    let pan = if track.pan > 0.0 { -0.7 } else { 0.7 };
    (track.echo > 0).then(|| Track { notes, pan, volume: track.volume * ECHO, ..track.clone() })
}

/// Puts a command for the whole song where it displaces nothing, or else the least.
fn direct(row: &mut [Cell], command: Command) {
    let cost = |cell: &&mut Cell| match cell.command {
        None => 0,
        Some(Command::Vibrato(_)) => 1,
        Some(Command::Fade(_) | Command::Glide(_)) => 2,
        Some(_) => 3,
    };
    if let Some(cell) = row.iter_mut().min_by_key(cost) {
        cell.command = Some(command);
    }
}

pub fn module(score: &Score) -> Result<Module, String> {
    let mut ranges = vec![(i32::MAX, 0); score.instruments.len()];
    for note in score.tracks.iter().flat_map(|track| &track.notes) {
        let (low, high) = &mut ranges[note.instrument];
        (*low, *high) = (note.key.min(*low), note.key.max(*high));
    }
    let mut recordings = Recordings { score, ranges, made: Vec::new(), samples: Vec::new() };
    for effect in score.effect_numbers() {
        recordings.find(effect, 60)?;
    }
    let (mut columns, mut pans) = (Vec::new(), Vec::new());
    let echoes: Vec<Track> =
        score.tracks.iter().filter_map(|track| echo(track, score.steps)).collect();
    for track in score.tracks.iter().chain(&echoes) {
        let voices = track.notes.iter().map(|note| note.voice + 1).max().unwrap_or(0);
        for voice in 0..voices {
            let notes: Vec<Note> =
                track.notes.iter().filter(|note| note.voice == voice).copied().collect();
            columns.push(recordings.column(&notes, track.volume)?);
            // A chord's voices fan out around their track.
            let pan = track.pan + 0.3 * (voice as f64 - (voices - 1) as f64 / 2.0);
            pans.push(round(7.5 + 7.5 * pan.clamp(-1.0, 1.0)) as u8);
        }
    }
    if !(1..=MOST_CHANNELS).contains(&columns.len()) {
        return Err(format!(
            "it needs {} channels, one for each chord note and echo; a module has 1 to {MOST_CHANNELS}",
            columns.len()
        ));
    }
    let speed = score.ticks_per_step();
    let row = |step: usize| {
        let mut row: Vec<Cell> = columns.iter().map(|column| column[step]).collect();
        if score.swing > 0 {
            let ticks =
                if step.is_multiple_of(2) { speed + score.swing } else { speed - score.swing };
            direct(&mut row, Command::Speed(ticks as u8));
        }
        row
    };
    let rows: Vec<Vec<Cell>> = (0..score.steps).map(row).collect();
    let (intro, body) = rows.split_at(score.loop_step);
    let pieces: Vec<_> = intro.chunks(ROWS).chain(body.chunks(ROWS)).collect();
    let (mut patterns, mut orders) = (Vec::new(), Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        let mut pattern = piece.to_vec();
        if index + 1 == pieces.len() {
            direct(&mut pattern[piece.len() - 1], Command::Jump(intro.len().div_ceil(ROWS) as u8));
        } else if piece.len() < ROWS {
            direct(&mut pattern[piece.len() - 1], Command::Break);
        }
        pattern.resize(ROWS, vec![Cell::default(); columns.len()]);
        let number = patterns.iter().position(|old| *old == pattern).unwrap_or(patterns.len());
        if number == patterns.len() {
            patterns.push(pattern);
        }
        orders.push(number as u8);
    }
    if patterns.len() > MOST_PATTERNS || orders.len() > MOST_ORDERS {
        return Err(format!(
            "it needs more than a module's {MOST_PATTERNS} patterns or {MOST_ORDERS} orders"
        ));
    }
    let (title, samples) = (score.title.clone(), recordings.samples);
    Ok(Module {
        title,
        speed: speed as u8,
        tempo: score.tempo as u8,
        pans,
        samples,
        patterns,
        orders,
    })
}
