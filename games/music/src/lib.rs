//! Music and sound effects for programs on the virtual PC.
//!
//! [`Audio`] finds a card and plays from its interrupt, so a game only says what to play. It takes
//! neither IRQ 0 nor the PIT. A [`Song`] is an S3M, GDM or MOD module or a MIDI file; an [`Effect`]
//! is a WAV file or one of a module's samples.
//!
//! ```
//! use vhw_music::{Audio, Card, Effect, Repeat};
//!
//! # let mut pc = vhw::host::Rig::new(vhw::Spec::new(vhw::Adapter::Vga, vhw::Bus::Pci));
//! # let pc = &mut *pc;
//! let mut audio = Audio::open(pc, Card::SoundBlaster);
//! // A file that is missing or damaged gets a warning, and the game goes on without it.
//! let boom = Effect::load_or_warn(pc, "BOOM.WAV");
//! audio.play_file(pc, "TITLE.MID", Repeat::Forever);
//! audio.effect(pc, &boom.pan(-40).pitch(3));
//! audio.close(pc);
//! ```

mod audio;
mod cards;
mod effect;
mod engine;
mod error;
mod fm_ports;
mod midi;
mod playback;
mod reader;
mod sample;
mod song;
mod time;
mod tracker;
mod wav;

pub use audio::{Audio, Card};
pub use effect::Effect;
pub use error::Error;
pub use playback::{Meter, Repeat, Status};
pub use song::Song;
