//! What a live cable is made of.

use vhw::Nanos;
use vhw::host::Signal;

/// The most bytes that wait to go out. More are lost, as on a wire that nobody listens to.
pub const OUTPUT_LIMIT: usize = 1 << 16;

/// Why a transport has stopped looking for a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The other end is playing someone else. The words say so.
    Busy(String),
    /// Any other cause.
    Failed(String),
}

/// A way out of the run. None of its calls blocks, and times are the machine's.
pub trait Transport {
    /// Takes a signal for the peer. Without one, only the state of the lines is kept.
    fn send(&mut self, time: Nanos, signal: Signal);

    /// Looks for a peer, sends what is waiting, and takes in about `room` bytes at most. A peer
    /// that goes takes its lines with it.
    fn exchange(&mut self, now: Nanos, room: usize, arrived: &mut Vec<Signal>);

    /// The other end, while there is one.
    fn peer(&self) -> Option<String>;

    /// What it waits for while there is none, to follow "The cable is".
    fn waiting(&self) -> &str;

    /// Why there will never be one.
    fn refusal(&self) -> Option<&Refusal> {
        None
    }

    /// Gets rid of a peer that has called, if it can, and perhaps tells it that this end is busy.
    fn hang_up(&mut self, _is_busy: bool) {}

    /// Adds what it sounds like to the machine's next samples.
    fn mix(&mut self, _sound: &mut [[i16; 2]]) {}
}
