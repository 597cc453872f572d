//! MIDI tunes on the OPL, and effects on the Sound Blaster.

use vhw::Pc;
use vhw_music::{Audio, Card, Repeat, Song};

use crate::files::config::Config;

pub const TITLE_TUNE: &str = "SYSTEM\\TITLE.MID";
pub const DEATH_TUNE: &str = "SYSTEM\\DIRGE.MID";
pub const ENDING_TUNE: &str = "SYSTEM\\TRIUMPH.MID";

/// In the order of [`Effect`].
pub const EFFECT_FILES: [&str; 20] = [
    "SYSTEM\\JUMP.WAV",
    "SYSTEM\\LAND.WAV",
    "SYSTEM\\SHOT.WAV",
    "SYSTEM\\SPENT.WAV",
    "SYSTEM\\COIN.WAV",
    "SYSTEM\\JEWEL.WAV",
    "SYSTEM\\MUNCH.WAV",
    "SYSTEM\\HURT.WAV",
    "SYSTEM\\ROBBED.WAV",
    "SYSTEM\\BURST.WAV",
    "SYSTEM\\BLIP.WAV",
    "SYSTEM\\MELT.WAV",
    "SYSTEM\\BOING.WAV",
    "SYSTEM\\SPLASH.WAV",
    "SYSTEM\\KEY.WAV",
    "SYSTEM\\UNLOCK.WAV",
    "SYSTEM\\CLICK.WAV",
    "SYSTEM\\CRUMBLE.WAV",
    "SYSTEM\\THROW.WAV",
    "SYSTEM\\THUD.WAV",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Jump,
    Land,
    Shot,
    Spent,
    Coin,
    Jewel,
    Munch,
    Hurt,
    Robbed,
    Burst,
    Blip,
    Melt,
    Boing,
    Splash,
    Key,
    Unlock,
    Click,
    Crumble,
    Throw,
    Thud,
}

pub struct Sound {
    pub audio: Audio,
    effects: [vhw_music::Effect; EFFECT_FILES.len()],
    playing: String,
    /// The tunes that have had their warning.
    unplayable: Vec<String>,
}

impl Sound {
    pub fn start(pc: &mut Pc, config: &Config) -> Sound {
        let effects = EFFECT_FILES.map(|name| vhw_music::Effect::load_or_warn(pc, name));
        let audio = Audio::open(pc, Card::SoundBlaster);
        let mut sound = Sound { audio, effects, playing: String::new(), unplayable: Vec::new() };
        sound.configure(pc, config);
        sound
    }

    pub fn configure(&mut self, pc: &mut Pc, config: &Config) {
        self.audio.set_music_volume(pc, config.music);
        self.audio.set_effect_volume(config.effects);
    }

    /// Starts a tune, unless it is the one playing. No name gives silence.
    pub fn tune(&mut self, pc: &mut Pc, file: &str, repeat: Repeat) {
        if self.playing == file {
            return;
        }
        self.playing = file.into();
        self.audio.stop(pc);
        if !file.is_empty()
            && !self.unplayable.contains(&self.playing)
            && let Err(error) =
                Song::load(pc, file).and_then(|song| self.audio.play(pc, &song, repeat))
        {
            pc.warn(format_args!("{error}; playing without that tune"));
            self.unplayable.push(file.into());
        }
    }

    pub fn play(&self, pc: &mut Pc, effect: Effect) {
        self.play_at(pc, effect, 160, 0);
    }

    /// An effect from a column of the screen, raised by some semitones.
    pub fn play_at(&self, pc: &mut Pc, effect: Effect, x: i32, semitones: i32) {
        self.audio.effect(pc, &self.effects[effect as usize].pan((x - 160) / 3).pitch(semitones));
    }
}
