//! The music and the effects.

use vhw::{Failure, Pc};

use crate::options::Options;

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
pub struct Sound {}

impl Sound {
    /// Finds a card and starts the music, unless `options.quiet`. `options.music` names another tune.
    pub fn start(_pc: &mut Pc, _options: &Options) -> Result<Sound, Failure> {
        Ok(Sound {})
    }

    /// Starts an effect.
    pub fn play(&mut self, _pc: &mut Pc, _effect: Effect) {}

    /// Holds or resumes the music.
    pub fn set_paused(&mut self, _pc: &mut Pc, _paused: bool) {}

    /// Silences the card.
    pub fn stop(self, _pc: &mut Pc) {}
}
