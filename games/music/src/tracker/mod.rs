//! Modules: their loaders and their player.

mod adlib;
mod amiga;
mod channel;
mod effects;
mod flow;
mod gdm;
mod load;
mod module;
mod pitch;
mod player;
mod protracker;
mod s3m;
mod soundtracker;

pub use load::parse;
pub use module::Module;
pub use player::Player;
