//! What a person sits at: the window, the loudspeaker, gamepads, the menu, the inspector, and the
//! host keys that work them. It can outlive a run, so the launcher and its games share one.

mod captures;
mod colours;
mod commands;
mod gamepad;
mod input;
mod keys;
mod menu;
mod notice;
mod screen;
mod sound;
mod speller;
mod state;

pub use captures::Place;
pub use state::{Desktop, Tenant, Wishes};
