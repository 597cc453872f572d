//! Standard MIDI files of types 0, 1 and 2, bare or inside RIFF (RMID), as one list of events.

use vhw::{Nanos, SECOND};

use crate::reader::{Parsed, Reader, riff_chunk};
use crate::time::{LONGEST, TOO_LONG};

const MOST_EVENTS: usize = 2_000_000;
const TRACK_NAME: u8 = 0x03;
const END_OF_TRACK: u8 = 0x2F;
const SET_TEMPO: u8 = 0x51;
/// Microseconds in a quarter note until a file says otherwise.
const DEFAULT_TEMPO: u32 = 500_000;

/// A channel message and when it is sent.
#[derive(Debug)]
pub struct Event {
    pub time: Nanos,
    pub message: [u8; 3],
}

#[derive(Debug, Default)]
pub struct Score {
    pub title: String,
    pub events: Vec<Event>,
    pub length: Nanos,
    /// A bit for each channel that has notes.
    pub channels: u16,
}

enum Entry {
    Message([u8; 3]),
    Tempo(u32),
    End,
}

impl Score {
    pub fn recognises(file: &[u8]) -> bool {
        file.starts_with(b"MThd") || (file.starts_with(b"RIFF") && file.get(8..12) == Some(b"RMID"))
    }

    pub fn parse(file: &[u8]) -> Parsed<Score> {
        let file = if file.starts_with(b"RIFF") { riff_chunk(file, b"data")? } else { file };
        let mut chunks = Reader::at(file, 4, "header");
        let length = chunks.be32()? as usize;
        let mut header = Reader::at(chunks.take(length)?, 0, "header");
        let (kind, mut tracks, division) = (header.be16()?, header.be16()?, header.be16()?);
        if kind > 2 || !file.starts_with(b"MThd") {
            return Err("it is not a MIDI file of type 0, 1 or 2".into());
        }
        let (mut score, mut entries) = (Score::default(), Vec::new());
        let mut chunks = Reader::at(chunks.rest(), 0, "tracks");
        while tracks > 0 {
            let (is_track, length) = (chunks.take(4)? == b"MTrk", chunks.be32()? as usize);
            let track = Reader::at(chunks.take(length)?, 0, "tracks");
            if is_track {
                // Type 2's tracks follow one another.
                let start = entries.last().filter(|_| kind == 2).map_or(0, |&(tick, _)| tick);
                score.read_track(track, start, &mut entries)?;
                tracks -= 1;
            }
        }
        entries.sort_by_key(|&(tick, _)| tick);
        score.time(entries, division)?;
        Ok(score)
    }

    fn read_track(
        &mut self,
        mut track: Reader,
        mut tick: u64,
        entries: &mut Vec<(u64, Entry)>,
    ) -> Parsed<()> {
        let (mut running, first) = (None, entries.is_empty());
        while !track.rest().is_empty() {
            if entries.len() >= MOST_EVENTS {
                return Err(format!("it has more than the limit of {MOST_EVENTS} events"));
            }
            tick += u64::from(quantity(&mut track)?);
            let status = match track.rest().first() {
                Some(..0x80) => running.ok_or("a track has data with no status byte before it")?,
                _ => track.byte()?,
            };
            match status {
                0xF0 | 0xF7 | 0xFF => {
                    let kind = if status == 0xFF { Some(track.byte()?) } else { None };
                    let length = quantity(&mut track)? as usize;
                    match (kind, track.take(length)?) {
                        (Some(END_OF_TRACK), _) => break,
                        (Some(SET_TEMPO), &[high, middle, low]) => {
                            entries.push((
                                tick,
                                Entry::Tempo(u32::from_be_bytes([0, high, middle, low])),
                            ));
                        }
                        (Some(TRACK_NAME), name) if first && self.title.is_empty() => {
                            self.title = Reader::at(name, 0, "title").text(length.min(80))?;
                        }
                        _ => {}
                    }
                }
                0xF1.. => return Err(format!("a track has the status byte {status:02X}h")),
                _ => {
                    running = Some(status);
                    let first = track.byte()? & 0x7F;
                    let second =
                        if matches!(status, 0xC0..0xE0) { 0 } else { track.byte()? & 0x7F };
                    self.channels |= u16::from(status >> 4 == 0x9) << (status & 15);
                    entries.push((tick, Entry::Message([status, first, second])));
                }
            }
        }
        entries.push((tick, Entry::End));
        Ok(())
    }

    /// Turns ticks into times.
    fn time(&mut self, entries: Vec<(u64, Entry)>, division: u16) -> Parsed<()> {
        // With its top bit set, the division is frames a second and ticks a frame.
        let [frames, ticks] = division.to_be_bytes();
        let timecode =
            (frames >= 0x80).then(|| u128::from(frames.wrapping_neg()) * u128::from(ticks));
        let divisor = timecode.unwrap_or(division.into());
        if divisor == 0 {
            return Err("its header gives no ticks to a beat".into());
        }
        let (mut tempo, mut last, mut sum) = (DEFAULT_TEMPO, 0, 0);
        for (tick, entry) in entries {
            let span = if timecode.is_some() { SECOND.into() } else { u128::from(tempo) * 1000 };
            sum += u128::from(tick - std::mem::replace(&mut last, tick)) * span;
            self.length = Nanos::try_from(sum / divisor)
                .ok()
                .filter(|&time| time <= LONGEST)
                .ok_or(TOO_LONG)?;
            match entry {
                Entry::Message(message) => self.events.push(Event { time: self.length, message }),
                Entry::Tempo(new) => tempo = new,
                Entry::End => {}
            }
        }
        Ok(())
    }
}

/// A variable-length quantity: seven bits a byte, in at most four.
fn quantity(track: &mut Reader) -> Parsed<u32> {
    let mut value = 0;
    for _ in 0..4 {
        let byte = track.byte()?;
        value = value << 7 | u32::from(byte & 0x7F);
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err("a track has a number longer than four bytes".into())
}
