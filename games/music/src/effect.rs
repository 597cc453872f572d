//! Sound effects, and the WAV files that they come from.

use std::rc::Rc;

use vhw::Pc;

use crate::reader::{Parsed, Reader, riff_chunk};
use crate::sample::{self, HERTZ_BITS, RIGHT, Sample, UNITY, Voice};
use crate::song::Error;
use crate::tuning::{SEMITONE, transpose};

/// An effect's full gain, which leaves room for the music under it.
const LOUDEST: u32 = UNITY * 3 / 4;
const PCM: u16 = 1;
const EXTENSIBLE: u16 = 0xFFFE;

/// A sound and how to play it. Copies share the sound, and the default one is silent.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub(crate) sample: Option<Rc<Sample>>,
    rate: u32,
    semitones: i32,
    pan: i32,
    percent: u32,
}

impl Effect {
    pub(crate) fn new(sample: Rc<Sample>, rate: u32) -> Effect {
        Effect { sample: Some(sample), rate, semitones: 0, pan: 0, percent: 100 }
    }

    /// Reads a PCM WAV file of 8 to 32 bits, mixed to mono. `name` is for the error.
    pub fn parse(name: &str, file: &[u8]) -> Result<Effect, Error> {
        parse_wav(file).map_err(|cause| Error::new(name, cause))
    }

    /// Reads a WAV file from the program's directory.
    pub fn load(pc: &mut Pc, name: &str) -> Result<Effect, Error> {
        Effect::parse(name, &pc.read_file(name)?)
    }

    /// [`Effect::load`], but a failure prints a warning and gives a silent effect.
    pub fn load_or_warn(pc: &mut Pc, name: &str) -> Effect {
        Effect::load(pc, name).unwrap_or_else(|error| {
            pc.warn(format_args!("{error}; playing without that sound"));
            Effect::default()
        })
    }

    /// The same sound, placed from -100 (left) to 100 (right).
    #[must_use]
    pub fn pan(&self, pan: i32) -> Effect {
        Effect { pan: pan.clamp(-100, 100), ..self.clone() }
    }

    /// The same sound, up to 48 semitones higher or lower than it was recorded.
    #[must_use]
    pub fn pitch(&self, semitones: i32) -> Effect {
        Effect { semitones: semitones.clamp(-48, 48), ..self.clone() }
    }

    /// The same sound at a volume from 0 to 100.
    #[must_use]
    pub fn volume(&self, percent: u8) -> Effect {
        Effect { percent: percent.min(100).into(), ..self.clone() }
    }

    pub(crate) fn voice(&self, master_percent: u32) -> Voice {
        Voice {
            sample: self.sample.clone(),
            start: Some(0),
            once: true,
            hertz: transpose(self.rate << HERTZ_BITS, self.semitones * SEMITONE).max(1),
            gain: LOUDEST * self.percent * master_percent / 10_000,
            pan: (self.pan + 100) as u32 * RIGHT / 200,
        }
    }
}

fn parse_wav(file: &[u8]) -> Parsed<Effect> {
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
        return Err("it is not a WAV file".into());
    }
    let mut format = Reader::at(riff_chunk(file, b"fmt ")?, 0, "format");
    let (mut encoding, channels, rate) = (format.le16()?, format.le16()?, format.le32()?);
    format.take(6)?;
    let bits = format.le16()?;
    if encoding == EXTENSIBLE {
        format.take(8)?;
        encoding = format.le16()?;
    }
    if encoding != PCM || !matches!(bits, 8 | 16 | 24 | 32) {
        return Err(format!("it has {bits}-bit encoding {encoding}; save it as 16-bit PCM"));
    }
    if !(1..=8).contains(&channels) || !(1000..=192_000).contains(&rate) {
        return Err(format!(
            "it has {channels} channels at {rate} Hz; the limits are 1 to 8 and 1000 to 192000"
        ));
    }
    let samples = sample::decode(riff_chunk(file, b"data")?, usize::from(bits / 8), bits > 8);
    let mean =
        |frame: &[i16]| frame.iter().map(|&s| i32::from(s)).sum::<i32>() / frame.len() as i32;
    let frames = samples.chunks_exact(channels.into()).map(|frame| mean(frame) as i16).collect();
    Ok(Effect::new(Sample::new(frames, 0..0), rate))
}
