//! A piece of music in any of the formats.

use std::rc::Rc;

use vhw::{Nanos, Pc};

use crate::effect::Effect;
use crate::error::Error;
use crate::midi::Score;
use crate::tracker::{self, Module};

#[derive(Clone, Debug)]
pub enum Music {
    Module(Rc<Module>),
    Midi(Rc<Score>),
}

/// An S3M, GDM or MOD module, or a MIDI file. Copies share their contents.
#[derive(Clone, Debug)]
pub struct Song {
    pub(crate) name: String,
    pub(crate) music: Music,
}

impl Song {
    /// Reads a song, whose contents tell its format. `name` is for messages.
    pub fn parse(name: &str, file: &[u8]) -> Result<Song, Error> {
        let music = if Score::recognises(file) {
            Score::parse(file).map(|score| Music::Midi(Rc::new(score)))
        } else {
            tracker::parse(file).map(|module| Music::Module(Rc::new(module)))
        };
        Ok(Song { name: name.to_owned(), music: music.map_err(|cause| Error::new(name, cause))? })
    }

    /// Reads a song from the program's directory.
    pub fn load(pc: &mut Pc, name: &str) -> Result<Song, Error> {
        Song::parse(name, &pc.read_file(name)?)
    }

    /// What is wrong with its file, though not so wrong that it cannot play.
    pub(crate) fn flaw(&self) -> Option<String> {
        match &self.music {
            Music::Module(module) => (module.missing_bytes > 0)
                .then(|| format!("its samples are cut short by {} bytes", module.missing_bytes)),
            Music::Midi(score) => score.flaw.clone(),
        }
    }

    /// The title in the file, which may be empty.
    pub fn title(&self) -> &str {
        match &self.music {
            Music::Module(module) => &module.title,
            Music::Midi(score) => &score.title,
        }
    }

    /// `"S3M"`, `"GDM"`, `"MOD"` or `"MIDI"`.
    pub fn format(&self) -> &'static str {
        match &self.music {
            Music::Module(module) => module.format,
            Music::Midi(_) => "MIDI",
        }
    }

    /// How long it plays before it ends or repeats.
    pub fn length(&self) -> Nanos {
        match &self.music {
            Music::Module(module) => module.length,
            Music::Midi(score) => score.length,
        }
    }

    /// A module's sample as an effect, at the pitch of middle C, if the slot has one. Samples
    /// count from 1, as in a tracker. A looped sample plays once through.
    pub fn effect(&self, number: usize) -> Option<Effect> {
        let Music::Module(module) = &self.music else { return None };
        let instrument = module.instruments.get(number.checked_sub(1)?)?;
        let percent = u32::from(instrument.volume.unwrap_or(64)) * 100 / 64;
        Some(Effect::new(instrument.sample.clone()?, instrument.rate).volume(percent as u8))
    }
}
