//! A DOS-era PC without the CPU.
#![allow(dead_code)]

mod clock;
mod origin;
mod raster;
mod rng;
mod serial;
mod sound;
mod spec;
mod video;

pub use clock::{MICROSECOND, MILLISECOND, Nanos, SECOND};
pub use rng::Rng;
pub use spec::{Adapter, Bus, Slot, Spec};
