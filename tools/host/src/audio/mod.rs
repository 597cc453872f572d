//! The host's loudspeaker. The machine never waits for it or hears from it, so the frames are the
//! same with or without one.

#[cfg(feature = "audio")]
mod device;
#[cfg(feature = "audio")]
mod feed;

#[cfg(feature = "audio")]
pub use device::Speaker;

/// In a build without the `audio` feature, there is never a device.
#[cfg(not(feature = "audio"))]
pub struct Speaker;

#[cfg(not(feature = "audio"))]
impl Speaker {
    pub fn open() -> Speaker {
        warn("this build has no audio feature");
        Speaker
    }

    pub fn play(&mut self, _sound: impl Iterator<Item = [i16; 2]>) {}
}

fn warn(cause: impl std::fmt::Display) {
    crate::console::warn(format_args!("warning: no sound, because {cause}"));
}
