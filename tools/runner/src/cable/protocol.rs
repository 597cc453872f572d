//! DOSBox's null-modem protocol: a stream of data bytes with FFh as an escape.
//!
//! `FF FF` is the data byte FFh. `FF nn` gives the sender's lines: bit 0 RTS, bit 1 DTR, bit 2
//! break. There is no greeting and no speed. The raw form has no escape, and so no lines.
//! `FF 80`, which to DOSBox is all lines low, is our own: the sender is busy, and will hang up.

use vhw::host::{Lines, Signal};

const ESCAPE: u8 = 0xFF;
const BUSY: u8 = 0x80;
/// A modem's DCD and RI have no place in it.
const CARRIED: Lines = Lines::RTS.union(Lines::DTR).union(Lines::BREAK);

/// One connection's coding. An escape and its second byte may come in different reads.
pub struct Protocol {
    raw: bool,
    escaped: bool,
    has_heard_busy: bool,
}

impl Protocol {
    /// With `raw`, bytes pass as they are.
    pub fn new(raw: bool) -> Protocol {
        Protocol { raw, escaped: false, has_heard_busy: false }
    }

    /// What tells a caller that this end is busy.
    pub fn busy(&self) -> &'static [u8] {
        if self.raw { &[] } else { &[ESCAPE, BUSY] }
    }

    /// Whether the other end has said so.
    pub fn has_heard_busy(&self) -> bool {
        self.has_heard_busy
    }

    /// Appends a signal to the outgoing stream.
    pub fn encode(&self, signal: Signal, stream: &mut Vec<u8>) {
        match signal {
            Signal::Byte(ESCAPE, _) if !self.raw => stream.extend([ESCAPE, ESCAPE]),
            Signal::Byte(byte, _) => stream.push(byte),
            Signal::Lines(lines) if !self.raw => stream.extend([ESCAPE, (lines & CARRIED).bits()]),
            Signal::Lines(_) | Signal::Format(_) => {}
        }
    }

    /// Takes the next incoming byte, and returns the signal that it completes.
    pub fn decode(&mut self, byte: u8) -> Option<Signal> {
        match (std::mem::take(&mut self.escaped), byte) {
            (false, ESCAPE) if !self.raw => {
                self.escaped = true;
                None
            }
            (false, _) | (true, ESCAPE) => Some(Signal::Byte(byte, None)),
            (true, _) => {
                self.has_heard_busy = byte == BUSY;
                Some(Signal::Lines(Lines::from_bits_retain(byte) & CARRIED))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vhw::Rng;

    fn encode(raw: bool, signals: &[Signal]) -> Vec<u8> {
        let mut stream = Vec::new();
        signals.iter().for_each(|&signal| Protocol::new(raw).encode(signal, &mut stream));
        stream
    }

    fn decode(raw: bool, stream: &[u8]) -> Vec<Signal> {
        let mut protocol = Protocol::new(raw);
        stream.iter().filter_map(|&byte| protocol.decode(byte)).collect()
    }

    #[test]
    fn ff_is_doubled_and_lines_follow_one_ff() {
        let lines = Signal::Lines(Lines::DTR | Lines::BREAK);
        let signals = [Signal::Byte(0xFF, None), lines, Signal::Byte(6, None)];
        assert_eq!(encode(false, &signals), [0xFF, 0xFF, 0xFF, 0x06, 0x06]);
        assert_eq!(decode(false, &[0xFF, 0xFF, 0xFF, 0x06, 0x06]), signals);
        assert_eq!(encode(true, &signals), [0xFF, 0x06]);
        assert_eq!(decode(true, &[0xFF, 0x06]), [signals[0], signals[2]]);
    }

    #[test]
    fn dcd_and_ri_go_neither_out_nor_in() {
        assert_eq!(encode(false, &[Signal::Lines(Lines::all())]), [0xFF, 0x07]);
        assert_eq!(decode(false, &[0xFF, 0x1A]), [Signal::Lines(Lines::DTR)]);
    }

    #[test]
    fn any_stream_decodes_to_signals_that_survive_another_trip() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed);
            let byte = |_| if rng.chance(1, 3) { ESCAPE } else { rng.next_u64() as u8 };
            let (stream, raw): (Vec<u8>, _) = ((0..200).map(byte).collect(), seed % 4 == 0);
            let signals = decode(raw, &stream);
            assert_eq!(decode(raw, &encode(raw, &signals)), signals);
        }
    }
}
