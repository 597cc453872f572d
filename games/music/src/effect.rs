//! Sound effects.

use std::rc::Rc;

use vhw::Pc;
use vhw_fm::tuning::{SEMITONE, transpose};

use crate::error::Error;
use crate::sample::{Ending, HERTZ_BITS, RIGHT, Sample, UNITY, Voice};
use crate::wav;

/// An effect's full gain, which leaves room for the music under it.
const LOUDEST: u32 = UNITY * 3 / 4;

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

    /// Reads a WAV file of 8 to 32 bits, mixed to mono. `name` is for the error.
    pub fn parse(name: &str, file: &[u8]) -> Result<Effect, Error> {
        let (frames, rate) = wav::read(file).map_err(|cause| Error::new(name, cause))?;
        Ok(Effect::new(Sample::new(frames, 0..0), rate))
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
            ending: Ending::Stop,
            hertz: transpose(self.rate << HERTZ_BITS, self.semitones * SEMITONE).max(1),
            gain: LOUDEST * self.percent * master_percent / 10_000,
            pan: (self.pan + 100) as u32 * RIGHT / 200,
        }
    }
}
