//! The loudspeaker, and its volume.

use crate::audio::Speaker;
use crate::settings::LOUDEST;
use std::sync::{Arc, Mutex, PoisonError};

/// The gain at each setting of the volume, in 256ths: 3 dB a step.
const GAINS: [i32; LOUDEST as usize + 1] = [0, 11, 16, 23, 32, 45, 64, 91, 128, 181, 256];

/// Clones share the device, which is opened when there is first something to play.
#[derive(Clone, Default)]
pub struct Sound {
    speaker: Arc<Mutex<Option<Speaker>>>,
    pub mute: bool,
    pub volume: u8,
}

impl Sound {
    pub fn new(mute: bool, volume: u8) -> Sound {
        Sound { mute, volume, ..Sound::default() }
    }

    pub fn play(&self, sound: &[[i16; 2]]) {
        if !self.mute {
            let gain = GAINS[usize::from(self.volume)];
            let scaled =
                sound.iter().map(|sample| sample.map(|side| (i32::from(side) * gain / 256) as i16));
            let mut speaker = self.speaker.lock().unwrap_or_else(PoisonError::into_inner);
            speaker.get_or_insert_with(Speaker::open).play(scaled);
        }
    }
}
