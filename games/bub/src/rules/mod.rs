//! The rules of Bub as plain data and functions: nothing here touches the machine.

mod board;
mod flight;
mod pit;
mod play;
mod roof;
mod score;

pub use board::{Arrival, Board, Ending, Outcome, Pressure};
pub use flight::{Aim, Flight, LAUNCHER, Point};
pub use pit::{BALL, Cell, Colour, Pit, ROW_PITCH};
pub use play::{Controls, Event, Play};
pub use roof::Warning;
pub use score::{SHOWN_BONUS, drop_bonus, time_bonus};

/// The frames in a second, near enough, of the 320x240 mode.
pub const FRAMES_PER_SECOND: u32 = 60;
