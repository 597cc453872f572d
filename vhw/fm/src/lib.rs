//! FM sound for the virtual PC: the chip, and the instruments that are played on it.
//!
//! The machine has a [`Ymf262`] on its Sound Blaster, and another with a
//! [`general_midi::Synth`] behind its MIDI port. The games' driver runs the same synthesiser
//! through the card's ports.

pub mod general_midi;
pub mod tuning;
pub mod voices;
mod ymf262;

pub use ymf262::Ymf262;
