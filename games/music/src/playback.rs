//! What a game asks of a song's playing, and what it is told.

use vhw::Nanos;

/// What happens at the end of a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It stops.
    Once,
    /// It goes round again.
    Forever,
}

/// How far a song has got, and what its channels are doing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// How long it has played, without pauses.
    pub elapsed: Nanos,
    /// One for each channel that the song uses.
    pub meters: Vec<Meter>,
}

/// What one channel of a song is doing, for a display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meter {
    /// Its loudness, from 0 to 255.
    pub level: u8,
    /// Its place, from -100 (left) to 100 (right).
    pub pan: i8,
    /// Its latest note, where 60 is middle C.
    pub note: Option<u8>,
    /// The name of its instrument.
    pub instrument: String,
}
