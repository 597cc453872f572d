//! What a card sees of the ISA bus.

/// What a read gives when nothing drives the bus.
pub const FLOATING: u8 = 0xFF;

/// What a card does with the bytes that DMA moves for it.
pub enum Exchange<'a> {
    /// Nothing, because no one listens to its sound.
    Ignore,
    /// It takes them, a run at a time.
    Take(&'a mut dyn FnMut(&[u8])),
    /// It puts each on the bus.
    Give(&'a mut dyn FnMut() -> u8),
}

/// A card's end of the bus's DMA request and acknowledge lines.
pub trait DmaLines {
    /// How many bytes `channel` would move before its terminal count; 0 if it would not answer.
    fn until_terminal_count(&self, channel: u8) -> u64;

    /// Asks `channel` for up to `bytes` bytes, an even number on channels 4 to 7, and returns how
    /// many moved.
    fn request(&mut self, channel: u8, bytes: u64, exchange: Exchange) -> u64;
}
