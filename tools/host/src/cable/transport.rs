//! What a live cable is made of.

use vhw::host::Signal;

/// The most bytes that wait to go out. More are lost, as on a wire that nobody listens to.
pub(super) const OUTPUT_LIMIT: usize = 1 << 16;

/// A way out of the process. None of its calls blocks.
pub(super) trait Transport {
    fn send(&mut self, signal: Signal);

    /// Looks for a peer, sends what is waiting, and takes in up to `room` bytes. A peer that goes
    /// takes its lines with it.
    fn exchange(&mut self, room: usize, arrived: &mut Vec<Signal>);

    /// The other end, while there is one.
    fn peer(&self) -> Option<String>;

    /// What it waits for while there is none.
    fn waiting(&self) -> &str;
}
