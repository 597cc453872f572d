//! The cable's bytes and lines between two callers, none lost and none twice.
//!
//! A frame is three little-endian words and then some of the sender's stream, which is in DOSBox's
//! protocol. The words are the pairing, the place in the stream of the frame's first byte, and how
//! much of the other stream the sender's machine has taken. Places wrap round.

use std::collections::VecDeque;

use byteorder::{ByteOrder, LE};
use vhw::host::{Lines, Signal};

use super::notice::MESSAGE_LIMIT;
use crate::cable::protocol::Protocol;
use crate::cable::transport::OUTPUT_LIMIT;

const HEADER: usize = 12;
/// The bytes that are taken before they are acknowledged in a frame with nothing else to say.
const ACKNOWLEDGE_AFTER: u32 = 1024;

pub struct Stream {
    pub pairing: u32,
    protocol: Protocol,
    /// What the peer has not acknowledged, its place, and how much of it is on its way.
    outgoing: Vec<u8>,
    first: u32,
    sent: usize,
    /// What the machine has not taken, its place, and the place that the peer was last told.
    incoming: VecDeque<u8>,
    taken: u32,
    told: Option<u32>,
}

impl Stream {
    /// It begins with the sender's lines.
    pub fn new(pairing: u32, lines: Lines) -> Stream {
        let mut stream = Stream {
            pairing,
            protocol: Protocol::new(false),
            outgoing: Vec::new(),
            first: 0,
            sent: 0,
            incoming: VecDeque::new(),
            taken: 0,
            told: None,
        };
        stream.write(Signal::Lines(lines));
        stream
    }

    /// After a break in the connection, all that is unacknowledged goes again.
    pub fn rewind(&mut self) {
        self.sent = 0;
        self.told = None;
    }

    pub fn write(&mut self, signal: Signal) {
        if self.outgoing.len() + 2 <= OUTPUT_LIMIT {
            self.protocol.encode(signal, &mut self.outgoing);
        }
    }

    pub fn read(&mut self, most: usize, arrived: &mut Vec<Signal>) {
        let count = most.min(self.incoming.len());
        arrived.extend(self.incoming.drain(..count).filter_map(|it| self.protocol.decode(it)));
        self.taken = self.taken.wrapping_add(count as u32);
    }

    pub fn next_frame(&mut self) -> Option<Vec<u8>> {
        let unsent = &self.outgoing[self.sent..];
        let is_told = |told| self.taken.wrapping_sub(told) < ACKNOWLEDGE_AFTER;
        if unsent.is_empty() && self.told.is_some_and(is_told) {
            return None;
        }
        let bytes = &unsent[..unsent.len().min(MESSAGE_LIMIT - HEADER)];
        let words = [self.pairing, self.first.wrapping_add(self.sent as u32), self.taken];
        self.sent += bytes.len();
        self.told = Some(self.taken);
        Some([words.map(u32::to_le_bytes).as_flattened(), bytes].concat())
    }

    /// One that follows a gap is passed over: the sender will rewind when it hears of the break.
    pub fn take_frame(&mut self, frame: &[u8]) {
        let Some((header, bytes)) = frame.split_at_checked(HEADER) else { return };
        let [pairing, place, taken] = [0, 4, 8].map(|at| LE::read_u32(&header[at..]));
        let acknowledged = taken.wrapping_sub(self.first) as usize;
        if pairing != self.pairing {
            return;
        }
        if acknowledged <= self.outgoing.len() {
            self.outgoing.drain(..acknowledged);
            self.first = taken;
            self.sent = self.sent.saturating_sub(acknowledged);
        }
        let known = self.taken.wrapping_add(self.incoming.len() as u32).wrapping_sub(place);
        let new = bytes.get(known as usize..).unwrap_or_default();
        self.incoming.extend(new.iter().take(OUTPUT_LIMIT - self.incoming.len()));
    }
}
