//! The music and the effects: on the UltraSound, or failing that on the Sound Blaster.

use vhw::{Failure, FileFault, Pc, SECOND};
use vhw_music::{Audio, Card, Error, Repeat, Song};

use crate::options::Options;
use crate::revision::Revision;

/// The title's song, and that of any backdrop that has none of its own.
const TUNE: &str = "BUB.S3M";
/// The speed of the music while the balls hang low.
const HURRY_PERCENT: u8 = 122;
/// At this, the game is as loud as the others.
const VOLUME: u8 = 80;
/// In the order of [`Effect`].
const EFFECT_FILES: [&str; 11] = [
    "SHOT.WAV",
    "BOUNCE.WAV",
    "STICK.WAV",
    "BURST.WAV",
    "DROP.WAV",
    "WARNING.WAV",
    "ROOF.WAV",
    "RISE.WAV",
    "WIN.WAV",
    "LOSS.WAV",
    "BLIP.WAV",
];

/// Something that makes a noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A ball leaves the launcher.
    Shot,
    /// It bounces off a wall.
    Bounce,
    /// It sticks without bursting anything.
    Stick,
    /// Balls burst.
    Burst,
    /// Balls drop.
    Drop,
    /// The launcher starts to flash, or to flash faster.
    Warning,
    /// The roof falls, or a new row comes.
    Roof,
    /// Balls from the stack bubble up.
    Rise,
    /// A level or a match is won.
    Win,
    /// A game is lost.
    Loss,
    /// A menu's highlight moves, or a letter is typed.
    Blip,
}

/// The sound card, or silence.
pub struct Sound {
    pub audio: Audio,
    effects: [vhw_music::Effect; EFFECT_FILES.len()],
    /// The song that is playing, if it may be changed.
    playing: Option<String>,
    hurries: bool,
}

/// The song that `-f` names, with or without its extension.
fn chosen_song(pc: &mut Pc, name: &str) -> Result<Song, Error> {
    let mut file = pc.read_argument_file(name);
    for extension in [".s3m", ".S3M"] {
        if file.as_ref().is_err_and(|error| error.fault == FileFault::NotFound) {
            file = pc.read_argument_file(&format!("{name}{extension}")).or(file);
        }
    }
    Song::parse(name, &file?)
}

/// For `vhw check`: what the tune and the effects hold, or what is wrong with one.
pub fn check(pc: &mut Pc) -> Result<String, Failure> {
    for name in EFFECT_FILES {
        vhw_music::Effect::load(pc, name)?;
    }
    for file in pc.list_files("").iter().filter(|file| file.ends_with(".S3M")) {
        Song::load(pc, file)?;
    }
    let song = Song::load(pc, TUNE)?;
    Ok(format!(
        "{TUNE}: \"{}\", {} seconds, and {} effects",
        song.title(),
        song.length() / SECOND,
        EFFECT_FILES.len()
    ))
}

impl Sound {
    /// Finds a card and starts the music, unless `options.quiet`. `options.music` names another
    /// tune. A file that cannot be played gets a warning, and the game goes on without it.
    pub fn start(pc: &mut Pc, options: &Options) -> Sound {
        if options.quiet {
            return Sound {
                audio: Audio::silent(),
                effects: Default::default(),
                playing: None,
                hurries: false,
            };
        }
        let mut audio = Audio::open(pc, Card::Gus);
        if Revision::of(pc).is_lavish {
            audio.set_music_volume(pc, VOLUME);
            audio.set_effect_volume(VOLUME);
        }
        let effects = EFFECT_FILES.map(|name| vhw_music::Effect::load_or_warn(pc, name));
        effects.iter().for_each(|effect| audio.preload(pc, effect));
        let song = match &options.music {
            Some(name) => chosen_song(pc, name),
            None => Song::load(pc, TUNE),
        };
        if let Err(error) = song.and_then(|song| audio.play(pc, &song, Repeat::Forever)) {
            pc.warn(format_args!("{error}; playing without music"));
        }
        let changes = options.music.is_none() && Revision::of(pc).is_lavish;
        Sound { audio, effects, playing: changes.then(|| TUNE.into()), hurries: false }
    }

    /// Changes to the song that has a backdrop's name, or else to the title's.
    pub fn accompany(&mut self, pc: &mut Pc, backdrop: &str) {
        self.hurry(pc, false);
        let Some(playing) = &mut self.playing else { return };
        let own = format!("{}.S3M", backdrop.trim_end_matches(".PCX"));
        let lacks = pc.read_file(&own).is_err_and(|error| error.fault == FileFault::NotFound);
        let song = if lacks { TUNE.into() } else { own };
        if *playing != song {
            self.audio.play_file(pc, &song, Repeat::Forever);
            *playing = song;
        }
    }

    /// Speeds the music up, or lets it have its own speed again.
    pub fn hurry(&mut self, pc: &mut Pc, hurries: bool) {
        if std::mem::replace(&mut self.hurries, hurries) != hurries && Revision::of(pc).is_lavish {
            self.audio.set_pace(pc, if hurries { HURRY_PERCENT } else { 100 });
        }
    }

    /// Starts an effect.
    pub fn play(&self, pc: &mut Pc, effect: Effect) {
        self.audio.effect(pc, &self.effects[effect as usize]);
    }
}

#[cfg(test)]
mod tests {
    use vhw::Boot;
    use vhw::host::{MemoryDisk, Rig};

    use super::*;

    /// The machine a second after the sound has started, and whether it was heard.
    fn started(args: &[&str]) -> (Rig, Sound, bool) {
        let (boot, disk) = (Boot::with_args(args), MemoryDisk::default());
        let tune = vhw_data::BUB.iter().find(|(name, _)| *name == TUNE).unwrap().1;
        disk.put("OTHER.S3M", tune);
        disk.put("CUT.S3M", &tune[..tune.len() / 2]);
        let mut pc = Rig::with_files(crate::options::machine(&boot), boot, vhw_data::BUB, disk);
        let options = Options::parse(pc.args(), |_| false).unwrap();
        let sound = Sound::start(&mut pc, &options);
        let heard = is_heard(&mut pc);
        (pc, sound, heard)
    }

    fn is_heard(pc: &mut Rig) -> bool {
        pc.delay(SECOND);
        pc.take_sound().iter().any(|frame| frame[0] > 500)
    }

    #[test]
    fn the_tune_plays_on_the_gus_unless_quiet_even_when_the_cable_takes_its_irq() {
        for args in [&[][..], &["-i7"], &["-f", "other"]] {
            let (mut pc, sound, heard) = started(args);
            assert!(heard && pc.messages().is_empty() && sound.audio.card() == Some(Card::Gus));
            assert!(Song::load(&mut pc, TUNE).unwrap().length() >= 90 * SECOND);
        }
        assert!(!started(&["-q"]).2);
    }

    #[test]
    fn a_bad_tune_is_reported_and_the_effects_still_play() {
        for (name, cause) in [("cut", "cut short"), ("gone", "gone")] {
            let (mut pc, sound, heard) = started(&["-f", name]);
            assert!(!heard && pc.messages()[0].contains(cause), "{:?}", pc.messages());
            sound.play(&mut pc, Effect::Burst);
            assert!(is_heard(&mut pc));
        }
    }
}
