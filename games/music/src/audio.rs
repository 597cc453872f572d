//! A game's handle on the sound driver.

use vhw::{Handler, Hook, Pc};

use crate::cards::{Blaster, Gus, Output};
use crate::effect::Effect;
use crate::engine::{Engine, Player};
use crate::error::Error;
use crate::playback::{Repeat, Status};
use crate::song::{Music, Song};
use crate::{midi, tracker};

/// A sound card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Card {
    /// The Gravis UltraSound, whose voices play modules and four effects.
    Gus,
    /// The Sound Blaster 16: modules and eight effects mixed into its DMA, and MIDI on its OPL3.
    SoundBlaster,
}

impl std::fmt::Display for Card {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Card::Gus => "Gravis UltraSound",
            Card::SoundBlaster => "Sound Blaster 16",
        })
    }
}

/// The interrupt handler.
struct Driver {
    engine: Engine,
    output: Box<dyn Output>,
}

impl Handler for Driver {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.output.serve(pc, &mut self.engine);
        pc.end_of_interrupt(self.output.irq());
    }
}

/// The sound driver: one song at a time, and effects over it.
///
/// Without a card every method does nothing, so a game need not ask whether it has sound.
#[derive(Debug)]
pub struct Audio {
    preferred: Card,
    driver: Option<(Card, Hook<Driver>)>,
    music_percent: u32,
    effect_percent: u32,
}

impl std::fmt::Debug for Driver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Driver")
    }
}

impl Audio {
    /// A driver that touches no card: the no-sound mode.
    pub fn silent() -> Audio {
        Audio { preferred: Card::Gus, driver: None, music_percent: 100, effect_percent: 100 }
    }

    /// Probes for `preferred` where `ULTRASND` or `BLASTER` says, then for the other card.
    pub fn open(pc: &mut Pc, preferred: Card) -> Audio {
        let mut audio = Audio { preferred, ..Audio::silent() };
        for card in [preferred, Card::Gus, Card::SoundBlaster] {
            if audio.switch_to(pc, card) {
                break;
            }
        }
        audio
    }

    /// Silences the card and gives back its interrupt and memory.
    pub fn close(mut self, pc: &mut Pc) {
        self.release(pc);
    }

    /// The card in use.
    pub fn card(&self) -> Option<Card> {
        self.driver.as_ref().map(|&(card, _)| card)
    }

    fn release(&mut self, pc: &mut Pc) {
        if let Some((_, hook)) = self.driver.take() {
            pc.with(&hook, |driver, pc| {
                driver.engine.stop(pc);
                driver.output.close(pc);
            });
            pc.unhook(hook);
        }
    }

    /// Keeps the present card if the other does not answer.
    fn switch_to(&mut self, pc: &mut Pc, card: Card) -> bool {
        if self.card() == Some(card) {
            return true;
        }
        let output: Option<Box<dyn Output>> = match card {
            Card::Gus => Gus::detect(pc).map(|gus| Box::new(gus) as _),
            Card::SoundBlaster => Blaster::detect(pc).map(|blaster| Box::new(blaster) as _),
        };
        let Some(output) = output else { return false };
        self.release(pc);
        let engine = Engine::new(output.effect_voices(), self.music_percent);
        self.driver = Some((card, pc.hook(output.irq(), Driver { engine, output })));
        self.with(pc, |driver, pc| driver.output.open(pc));
        true
    }

    fn with<R>(&self, pc: &mut Pc, body: impl FnOnce(&mut Driver, &mut Pc) -> R) -> Option<R> {
        self.driver.as_ref().map(|(_, hook)| pc.with(hook, body))
    }

    /// Starts a song in place of the one playing. Loading the UltraSound takes machine time: a
    /// second for 650 KB. MIDI goes to the Sound Blaster, and so, with a note, does a module that
    /// is too big for the UltraSound. It fails only if that card is needed and missing.
    pub fn play(&mut self, pc: &mut Pc, song: &Song, repeat: Repeat) -> Result<(), Error> {
        if self.driver.is_none() {
            return Ok(());
        }
        self.stop(pc);
        if let Some(flaw) = song.flaw() {
            pc.warn(Error::new(&song.name, flaw));
        }
        match &song.music {
            Music::Midi(score) => {
                if !self.switch_to(pc, Card::SoundBlaster) {
                    return Err(Error::new(&song.name, "MIDI needs a Sound Blaster"));
                }
                self.with(pc, |driver, pc| {
                    let Some(port) = driver.output.fm_port() else { return };
                    let player = midi::Player::new(pc, port, score.clone(), repeat);
                    driver.engine.start(Player::Midi(Box::new(player)));
                });
            }
            Music::Module(module) => {
                self.switch_to(pc, self.preferred);
                if let Some(Err(cause)) = self.with(pc, |driver, pc| driver.output.load(pc, module))
                {
                    let error = Error::new(&song.name, cause);
                    if !self.switch_to(pc, Card::SoundBlaster) {
                        return Err(error);
                    }
                    pc.warn(format_args!("{error}; playing it on the Sound Blaster"));
                }
                self.with(pc, |driver, pc| {
                    let player =
                        tracker::Player::new(pc, driver.output.fm_port(), module.clone(), repeat);
                    driver.engine.start(Player::Tracker(Box::new(player)));
                    driver.output.restart(pc, &mut driver.engine);
                });
            }
        }
        Ok(())
    }

    /// Loads and plays a song from the program's directory. A failure prints a warning and leaves
    /// the game without music. Returns the song, for its effects, if it could be read.
    pub fn play_file(&mut self, pc: &mut Pc, name: &str, repeat: Repeat) -> Option<Song> {
        self.driver.as_ref()?;
        let song = Song::load(pc, name);
        if let Err(error) = song.clone().and_then(|song| self.play(pc, &song, repeat)) {
            self.stop(pc);
            pc.warn(format_args!("{error}; playing without that music"));
        }
        song.ok()
    }

    /// Ends the song. Effects play on.
    pub fn stop(&self, pc: &mut Pc) {
        self.with(pc, |driver, pc| driver.engine.stop(pc));
    }

    /// Holds the song or lets it go on. Effects still play.
    pub fn pause(&self, pc: &mut Pc, paused: bool) {
        self.with(pc, |driver, _| driver.engine.paused = paused);
    }

    /// Plays the present song at 50 to 200 hundredths of its own speed, and at its own pitch.
    pub fn set_pace(&self, pc: &mut Pc, percent: u8) {
        self.with(pc, |driver, _| driver.engine.pace = percent.clamp(50, 200).into());
    }

    /// Whether a song has been started and has not ended.
    pub fn is_playing(&self, pc: &mut Pc) -> bool {
        self.with(pc, |driver, _| driver.engine.player.is_some()).unwrap_or(false)
    }

    /// The state of the song, while one is playing.
    pub fn status(&self, pc: &mut Pc) -> Option<Status> {
        self.with(pc, |driver, _| driver.engine.status())?
    }

    /// Sets the music's volume, from 0 to 100, at once. It starts at 100.
    pub fn set_music_volume(&mut self, pc: &mut Pc, percent: u8) {
        self.music_percent = percent.min(100).into();
        self.with(pc, |driver, _| driver.engine.music_percent = self.music_percent);
    }

    /// Sets the volume of later effects, from 0 to 100. It starts at 100.
    pub fn set_effect_volume(&mut self, percent: u8) {
        self.effect_percent = percent.min(100).into();
    }

    /// Loads an effect into the UltraSound now, so that its first use does not hold the game up.
    pub fn preload(&self, pc: &mut Pc, effect: &Effect) {
        if let Some(sample) = &effect.sample {
            self.with(pc, |driver, pc| driver.output.load_effect(pc, sample, &mut driver.engine));
        }
    }

    /// Plays an effect. If every voice is busy, it replaces the one that is nearest to its end.
    pub fn effect(&self, pc: &mut Pc, effect: &Effect) {
        let Some(sample) = effect.sample.as_ref().filter(|_| self.effect_percent > 0) else {
            return;
        };
        self.with(pc, |Driver { engine, output }, pc| {
            output.load_effect(pc, sample, engine);
            let number = engine.effect(effect.voice(self.effect_percent), pc.now());
            output.start_effect(pc, number);
        });
    }

    /// Cuts off every effect.
    pub fn stop_effects(&self, pc: &mut Pc) {
        self.with(pc, |driver, _| driver.engine.stop_effects());
    }
}
