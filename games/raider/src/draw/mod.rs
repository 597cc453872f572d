//! Drawing: the engine's own pictures, a room, its sparks and bursts, and panels of text.

mod art;
mod effects;
pub mod panels;
mod pen;
pub mod room;
pub mod terrain;

pub use art::{Art, INK, Pose, Ramp, shadows, smoked, underwater};
pub use effects::Effects;
pub use panels::money;
pub use pen::Pen;
