//! What is playing, whichever card it plays on.

use vhw::{MILLISECOND, Nanos, Pc, SECOND};

use crate::playback::Status;
use crate::sample::{HERTZ_BITS, Voice};
use crate::time::RATE;
use crate::{midi, tracker};

pub enum Player {
    Tracker(Box<tracker::Player>),
    Midi(Box<midi::Player>),
}

pub struct Engine {
    pub player: Option<Player>,
    pub paused: bool,
    pub music_percent: u32,
    /// The speed of the song, in hundredths of its own.
    pub pace: u32,
    /// The effects' voices, then the module's.
    pub voices: Vec<Voice>,
    /// When each effect's voice falls silent.
    effect_ends: Vec<Nanos>,
}

impl Engine {
    pub fn new(effect_voices: usize, music_percent: u32) -> Engine {
        Engine {
            player: None,
            paused: false,
            music_percent,
            pace: 100,
            voices: vec![Voice::default(); effect_voices],
            effect_ends: vec![0; effect_voices],
        }
    }

    pub fn stop(&mut self, pc: &mut Pc) {
        match self.player.take() {
            Some(Player::Midi(mut player)) => player.silence(pc),
            Some(Player::Tracker(mut player)) => player.silence(pc),
            None => {}
        }
        self.voices[self.effect_ends.len()..].fill(Voice::default());
        self.paused = false;
        self.pace = 100;
    }

    pub fn start(&mut self, player: Player) {
        if let Player::Tracker(player) = &player {
            self.voices.resize(self.effect_ends.len() + player.voices(), Voice::default());
        }
        self.player = Some(player);
    }

    /// Gives an effect the voice that is nearest to its end, and returns that voice's number.
    pub fn effect(&mut self, voice: Voice, now: Nanos) -> usize {
        let ends = self.effect_ends.iter().enumerate();
        let number = ends.min_by_key(|&(_, &end)| end).map_or(0, |(number, _)| number);
        let frames = voice.sample.as_ref().map_or(0, |sample| Nanos::from(sample.len()));
        self.effect_ends[number] = now + (frames << HERTZ_BITS) * SECOND / Nanos::from(voice.hertz);
        self.voices[number] = voice;
        number
    }

    /// Lets go of the effects that are over, whose last level the UltraSound would go on holding.
    pub fn retire_effects(&mut self, now: Nanos) {
        for (voice, &end) in self.voices.iter_mut().zip(&self.effect_ends) {
            if now > end + 2 * MILLISECOND {
                voice.sample = None;
            }
        }
    }

    pub fn stop_effects(&mut self) {
        self.voices[..self.effect_ends.len()].fill(Voice::default());
        self.effect_ends.fill(0);
    }

    /// Plays a tick of the module, if there is one, and returns the frames until the next.
    pub fn tick(&mut self, pc: &mut Pc) -> u32 {
        const IDLE_TICK: u32 = RATE / 50;
        let Some(Player::Tracker(player)) = &mut self.player else { return IDLE_TICK };
        let voices = &mut self.voices[self.effect_ends.len()..];
        if self.paused {
            voices.iter_mut().for_each(|voice| (voice.gain, voice.hertz) = (0, 0));
            player.silence(pc);
            return IDLE_TICK;
        }
        let frames = player.tick(pc, voices, self.music_percent);
        frames.map(|frames| frames * 100 / self.pace).unwrap_or_else(|| {
            self.stop(pc);
            IDLE_TICK
        })
    }

    /// Moves a MIDI song, if there is one, on by `frames`.
    pub fn advance_midi(&mut self, pc: &mut Pc, frames: u32) {
        let Some(Player::Midi(player)) = &mut self.player else { return };
        if self.paused {
            player.silence(pc);
        } else if !player.advance(pc, frames * self.pace / 100, self.music_percent) {
            self.player = None;
        }
    }

    pub fn status(&self) -> Option<Status> {
        Some(match self.player.as_ref()? {
            Player::Tracker(player) => player.status(),
            Player::Midi(player) => player.status(),
        })
    }
}
