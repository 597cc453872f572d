//! The music and the effects.

use vhw::Pc;
use vhw_music::{Audio, Effect, Repeat, Song};

use crate::config::{CARDS, Config, TUNES};
use crate::rules::Event;
use crate::skin::Skin;

/// Its first samples are the menus' own sounds.
pub const MENU_MUSIC: &str = "TITLE.GDM";
/// The semitones by which each step of a chain raises the match.
const CHAIN_PITCHES: [i32; 6] = [0, 2, 3, 5, 7, 12];

/// A sound of the menus, by its sample.
#[derive(Clone, Copy)]
pub enum Cue {
    Move = 1,
    Choose,
    Fanfare,
}

/// The file of one of [`TUNES`] after the first.
pub fn tune_file(tune: usize) -> String {
    format!("{}.GDM", TUNES[tune].0.to_ascii_uppercase())
}

pub struct Sound {
    audio: Audio,
    /// Which of [`CARDS`] is open.
    card: Option<usize>,
    menu_music: Option<Song>,
    in_menus: bool,
    quiet: bool,
}

impl Sound {
    /// Silent until it is [configured](Sound::configure), or for good if `quiet`.
    pub fn new(pc: &mut Pc, quiet: bool) -> Sound {
        let warn = |error| format!("{error}; the menus will be silent");
        let menu_music = Song::load(pc, MENU_MUSIC).map_err(|error| pc.warn(warn(error))).ok();
        Sound { audio: Audio::silent(), card: None, menu_music, in_menus: false, quiet }
    }

    pub fn configure(&mut self, pc: &mut Pc, config: &Config) {
        if !self.quiet && self.card.replace(config.card) != Some(config.card) {
            self.close(pc);
            if let Some(card) = CARDS[config.card].0 {
                self.audio = Audio::open(pc, card);
            }
        }
        self.audio.set_music_volume(pc, config.music);
        self.audio.set_effect_volume(config.effects);
    }

    pub fn close(&mut self, pc: &mut Pc) {
        std::mem::replace(&mut self.audio, Audio::silent()).close(pc);
        self.in_menus = false;
    }

    /// Starts the menus' music, unless it is playing.
    pub fn menus(&mut self, pc: &mut Pc) {
        if !self.in_menus {
            self.play(pc, self.menu_music.clone().as_ref(), Repeat::Forever);
            self.in_menus = true;
        }
    }

    /// Changes the music, to silence if there is no song.
    pub fn play(&mut self, pc: &mut Pc, song: Option<&Song>, repeat: Repeat) {
        self.in_menus = false;
        self.audio.stop(pc);
        if let Some(Err(error)) = song.map(|song| self.audio.play(pc, song, repeat)) {
            pc.warn(format_args!("{error}; playing without that music"));
        }
    }

    pub fn pause(&self, pc: &mut Pc, paused: bool) {
        self.audio.pause(pc, paused);
    }

    /// Speeds the music up, or lets it have its own speed again.
    pub fn hurry(&self, pc: &mut Pc, hurries: bool) {
        self.audio.set_pace(pc, if hurries { 125 } else { 100 });
    }

    /// Starts one of [`TUNES`]. One that cannot be read gets a warning, and the skin's is played.
    pub fn tune(&mut self, pc: &mut Pc, skin: &Skin, tune: usize) {
        let own = (tune > 0).then(|| Song::load(pc, &tune_file(tune)));
        let own = own.and_then(|song| song.map_err(|error| pc.warn(error)).ok());
        self.play(pc, own.as_ref().or(skin.music.as_ref()), Repeat::Forever);
    }

    /// Lets one of [`TUNES`] be the menus' music until the next game.
    pub fn audition(&mut self, pc: &mut Pc, skin: &Skin, tune: usize) {
        self.tune(pc, skin, tune);
        self.in_menus = true;
    }

    pub fn cue(&self, pc: &mut Pc, cue: Cue) {
        let effect = self.menu_music.as_ref().and_then(|song| song.effect(cue as usize));
        self.audio.effect(pc, &effect.unwrap_or_default());
    }

    /// The skin's bump, deep for a floor that rises and high for one that sinks.
    pub fn floor(&self, pc: &mut Pc, skin: &Skin, well: usize, rows: i32) {
        let effect = skin.effects[0].pan([-50, 50][well]);
        self.audio.effect(pc, &effect.pitch(if rows > 0 { -12 } else { 7 }));
    }

    pub fn react(&self, pc: &mut Pc, skin: &Skin, event: &Event) {
        let [bump, rotate, matched, level_up] = &skin.effects;
        let effect: Effect = match event {
            Event::Landed(piece) => bump.pan(12 * (2 * piece.x + piece.size().0) as i32 - 72),
            Event::Rotated => rotate.clone(),
            Event::Matched { chain, .. } => {
                matched.pitch(CHAIN_PITCHES[(*chain as usize).min(CHAIN_PITCHES.len()) - 1])
            }
            Event::LevelUp => level_up.clone(),
        };
        self.audio.effect(pc, &effect);
    }
}
