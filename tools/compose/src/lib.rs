//! Builds S3M, GDM, MIDI and WAV files from a score written as text.
//!
//! `docs/composing.md` describes the notation and the stock of instruments. The same text gives the
//! same bytes on every host.
//!
//! ```
//! let text = "score 1
//!     track tune flute
//!     track bass finger-bass octave=2
//!     section verse
//!         chords C G7
//!         tune e5:4 g e c | d:8 g4
//!         bass 1:6 5:2 8:8
//!     play verse verse+2";
//! let score = vhw_compose::Score::parse("song.score", text.as_bytes())?;
//! assert_eq!(score.seconds(), 8.0);
//! assert!(score.midi()?.starts_with(b"MThd"));
//! # Ok::<(), vhw::text::TextError>(())
//! ```

mod arrange;
mod instrument;
mod parse;
mod synth;
mod write;

use vhw::text::TextError;

use instrument::Instrument;

/// A step is this many of a tracker's ticks over the steps in a beat.
const TICKS_PER_BEAT: usize = 24;

/// A line of music with its own place in the mix.
#[derive(Clone, Debug)]
struct Track {
    name: String,
    /// What it starts with. A track of drum grids needs none.
    instrument: Option<usize>,
    octave: i32,
    /// From 0 to 1, and from -1 to 1.
    volume: f64,
    pan: f64,
    /// The steps by which a quiet copy follows it; 0 for none.
    echo: usize,
    notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug)]
struct Note {
    step: usize,
    length: usize,
    /// Its place in its chord.
    voice: usize,
    /// Middle C is 60.
    key: i32,
    /// From 0 to 1.
    loudness: f64,
    instrument: usize,
    staccato: bool,
    vibrato: bool,
    glide: bool,
}

/// A song, sound effects, or both.
#[derive(Clone, Debug)]
pub struct Score {
    file: String,
    title: String,
    tempo: usize,
    steps_per_beat: usize,
    beats_per_bar: usize,
    /// The ticks by which every second step is late.
    swing: usize,
    /// The frames a second, roughly, at which a module's pitched instruments are recorded.
    rate: usize,
    instruments: Vec<Instrument>,
    tracks: Vec<Track>,
    steps: usize,
    /// The step that a module goes back to.
    loop_step: usize,
}

impl Score {
    /// Reads a score. `file` is for errors.
    pub fn parse(file: &str, text: &[u8]) -> Result<Score, TextError> {
        parse::score(file, &vhw::text::decode(text))
    }

    /// How long the song lasts, once through.
    pub fn seconds(&self) -> f64 {
        60.0 * self.steps as f64 / (self.tempo * self.steps_per_beat) as f64
    }

    /// The song as a Scream Tracker 3 module. The score's effects are its first samples.
    pub fn s3m(&self) -> Result<Vec<u8>, TextError> {
        self.or_fault(arrange::module(self).map(|module| write::s3m(&module)))
    }

    /// The song as a GDM module. The score's effects are its first samples.
    pub fn gdm(&self) -> Result<Vec<u8>, TextError> {
        self.or_fault(arrange::module(self).map(|module| write::gdm(&module)))
    }

    /// The song as a General MIDI file of type 1.
    pub fn midi(&self) -> Result<Vec<u8>, TextError> {
        self.or_fault(write::midi(self))
    }

    /// Each effect's name and WAV file, in the order written.
    pub fn effects(&self) -> Vec<(String, Vec<u8>)> {
        let wav = |effect| write::wav(&synth::sample(&self.instruments, effect, 60, self.rate));
        self.effect_numbers()
            .map(|effect| (self.instruments[effect].name.clone(), wav(effect)))
            .collect()
    }

    fn effect_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.instruments.len()).filter(|&number| self.instruments[number].is_effect)
    }

    fn or_fault<T>(&self, result: Result<T, String>) -> Result<T, TextError> {
        let result = if self.steps == 0 { Err("it has no \"play\" line".into()) } else { result };
        result.map_err(|cause| TextError::new(&self.file, 1, cause))
    }

    fn ticks_per_step(&self) -> usize {
        TICKS_PER_BEAT / self.steps_per_beat
    }
}
