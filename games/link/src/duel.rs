//! What a game supplies: one match, as one side plays it.

use crate::connection::Connection;
use crate::fault::Fault;

/// A game's moves are the codes from 0 to this.
pub const LAST_MOVE: u8 = 122;

/// An end of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one that settles what both do at once.
    Master,
    /// The other.
    Slave,
}

impl Side {
    /// The other end.
    pub fn other(self) -> Side {
        if self == Side::Master { Side::Slave } else { Side::Master }
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// For a first game.
    Easy,
    /// An ordinary player.
    Normal,
    /// A practised one.
    Hard,
}

impl Strength {
    /// From the weakest.
    pub const ALL: [Strength; 3] = [Strength::Easy, Strength::Normal, Strength::Hard];

    /// Its name.
    pub fn title(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }
}

/// One way to play a game for two.
pub struct Rules {
    /// Its name.
    pub title: &'static str,
    /// How to win, in a sentence or two.
    pub summary: &'static str,
}

/// A match's result for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has won.
    Won,
    /// It has lost.
    Lost,
    /// The match counts for neither.
    Drawn,
}

/// How a match has ended, from this side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The result.
    pub outcome: Outcome,
    /// Why, as a short sentence.
    pub cause: &'static str,
}

/// One match. Both sides must reach the same verdict whatever the line's delay, and send no move
/// once they have it.
pub trait Duel {
    /// What a player's hands do in a frame.
    type Controls: Default;
    /// Something to show or to sound.
    type Event;
    /// A player that is not a person.
    type Bot;

    /// The ways to play, the usual one first.
    const RULES: &[Rules];

    /// A match under one of [`Duel::RULES`]. Both sides have the same seed.
    fn start(side: Side, rules: usize, seed: u64) -> Self;

    /// Takes the other side's next move.
    fn follow(&mut self, code: u8, line: &mut Connection) -> Result<(), Fault>;

    /// Lets a frame of the countdown pass.
    fn warm_up(&mut self, _controls: Self::Controls) {}

    /// Plays a frame.
    fn tick(&mut self, controls: Self::Controls, line: &mut Connection) -> Vec<Self::Event>;

    /// Concedes a match that is not [finished](Duel::is_finished).
    fn give_up(&mut self, line: &mut Connection);

    /// Whether this side's part is over, though the verdict may be on its way.
    fn is_finished(&self) -> bool;

    /// How it has ended, if it has.
    fn verdict(&self) -> Option<Verdict>;

    /// What is counted in a match, and how many of them this side and the other have.
    fn tally(&self) -> (&'static str, [u64; 2]);

    /// A bot with a seed of its own.
    fn bot(strength: Strength, seed: u64) -> Self::Bot;

    /// What a bot does in the next frame.
    fn bot_controls(&self, bot: &mut Self::Bot) -> Self::Controls;
}
