//! Standard MIDI files of types 0, 1 and 2, bare or inside RIFF (RMID), as one list of events.

use vhw::{Nanos, SECOND};

use crate::reader::{Parsed, Reader, riff_chunk};
use crate::time::{LONGEST, TOO_LONG};

const MOST_EVENTS: usize = 2_000_000;
const TRACK_NAME: u8 = 0x03;
const END_OF_TRACK: u8 = 0x2F;
const SET_TEMPO: u8 = 0x51;
/// How far a track's length may be out.
const NEAR: usize = 64;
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
    /// The first thing wrong with the file that could be passed over.
    pub flaw: Option<String>,
}

enum Entry {
    Message([u8; 3]),
    Tempo(u32),
    End,
}

/// A track that is being read.
struct Track<'a> {
    bytes: Reader<'a>,
    tick: u64,
    /// The status of an event that gives none.
    running: Option<u8>,
    first: bool,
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
        let (kind, tracks, division) = (header.be16()?, header.be16()?, header.be16()?);
        if kind > 2 || !file.starts_with(b"MThd") {
            return Err("it is not a MIDI file of type 0, 1 or 2".into());
        }
        let (mut score, mut entries) = (Score::default(), Vec::new());
        let mut rest = chunks.rest();
        for found in 0..tracks {
            let Some(track) = score.next_track(&mut rest) else {
                score.forgive(format!("it is cut short after {found} of its {tracks} tracks"));
                break;
            };
            // Type 2's tracks follow one another.
            let start = entries.last().filter(|_| kind == 2).map_or(0, |&(tick, _)| tick);
            score.read_track(track, start, &mut entries)?;
        }
        if let Some(flaw) = score.flaw.take_if(|_| score.channels == 0) {
            return Err(flaw);
        }
        entries.sort_by_key(|&(tick, _)| tick);
        score.time(entries, division)?;
        Ok(score)
    }

    fn forgive(&mut self, flaw: impl Into<String>) {
        self.flaw.get_or_insert(flaw.into());
    }

    /// Takes the next track from `rest`, passing over chunks of other kinds.
    fn next_track<'a>(&mut self, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        while !rest.starts_with(b"MTrk") {
            *rest = after_chunk(rest)?;
        }
        let body = rest.get(8..)?;
        let stated = Reader::at(rest, 4, "").be32().ok()? as usize;
        // A track ends at its stated length if another chunk, or nothing, begins there.
        let fits = body.get(stated..).is_some_and(|after| {
            after.is_empty() || after.starts_with(b"MTrk") || after_chunk(after).is_some()
        });
        let near = stated.saturating_sub(NEAR)..stated.saturating_add(NEAR).min(body.len());
        let next = near.into_iter().find(|&end| body[end..].starts_with(b"MTrk")).filter(|_| !fits);
        if stated > body.len() && next.is_none() {
            self.forgive("it is cut short in its tracks");
        } else if next.is_some() {
            self.forgive("a track's length is wrong");
        }
        let track;
        (track, *rest) = body.split_at(next.unwrap_or(stated.min(body.len())));
        Some(track)
    }

    fn read_track(
        &mut self,
        track: &[u8],
        start: u64,
        entries: &mut Vec<(u64, Entry)>,
    ) -> Parsed<()> {
        let mut track = Track {
            bytes: Reader::at(track, 0, "tracks"),
            tick: start,
            running: None,
            first: entries.is_empty(),
        };
        while !track.bytes.rest().is_empty() {
            if entries.len() >= MOST_EVENTS {
                return Err(format!("it has more than the limit of {MOST_EVENTS} events"));
            }
            match self.read_event(&mut track) {
                Ok(Some(Entry::End)) => break,
                Ok(entry) => entries.extend(entry.map(|entry| (track.tick, entry))),
                Err(cause) if track.bytes.ran_out() => {
                    self.forgive(cause);
                    break;
                }
                Err(cause) => return Err(cause),
            }
        }
        entries.push((track.tick, Entry::End));
        Ok(())
    }

    fn read_event(&mut self, track: &mut Track) -> Parsed<Option<Entry>> {
        let bytes = &mut track.bytes;
        track.tick += u64::from(quantity(bytes)?);
        let status = match bytes.rest().first() {
            Some(..0x80) => {
                track.running.ok_or("a track has data with no status byte before it")?
            }
            _ => bytes.byte()?,
        };
        Ok(match status {
            0xF0 | 0xF7 | 0xFF => {
                let kind = if status == 0xFF { Some(bytes.byte()?) } else { None };
                let length = quantity(bytes)? as usize;
                match (kind, bytes.take(length)?) {
                    (Some(END_OF_TRACK), _) => Some(Entry::End),
                    (Some(SET_TEMPO), &[high, middle, low]) => {
                        Some(Entry::Tempo(u32::from_be_bytes([0, high, middle, low])))
                    }
                    (Some(TRACK_NAME), name) if track.first && self.title.is_empty() => {
                        self.title = Reader::at(name, 0, "title").text(length.min(80))?;
                        None
                    }
                    _ => None,
                }
            }
            // Clocks and the like belong on a cable, but sequencers recorded them.
            0xF1.. => {
                self.forgive(format!("a track has the stray status byte {status:02X}h"));
                bytes.take([0, 1, 2, 1].get(usize::from(status & 15)).copied().unwrap_or(0))?;
                None
            }
            _ => {
                track.running = Some(status);
                let first = bytes.byte()? & 0x7F;
                let second = if matches!(status, 0xC0..0xE0) { 0 } else { bytes.byte()? & 0x7F };
                self.channels |= u16::from(status >> 4 == 0x9) << (status & 15);
                Some(Entry::Message([status, first, second]))
            }
        })
    }

    /// Turns ticks into times.
    fn time(&mut self, entries: Vec<(u64, Entry)>, division: u16) -> Parsed<()> {
        // With its top bit set, the division is frames a second and ticks a frame.
        let [frames, ticks] = division.to_be_bytes();
        // "29" is television's 30 frames in 1.001 seconds.
        let (rate, second) = match frames.wrapping_neg() {
            29 => (30, SECOND / 1000 * 1001),
            rate => (rate, SECOND),
        };
        let timecode = (frames >= 0x80).then(|| u128::from(rate) * u128::from(ticks));
        let divisor = timecode.unwrap_or(division.into());
        if divisor == 0 {
            return Err("its header gives no ticks to a beat".into());
        }
        let (mut tempo, mut last, mut sum) = (DEFAULT_TEMPO, 0, 0);
        for (tick, entry) in entries {
            let span = if timecode.is_some() { second.into() } else { u128::from(tempo) * 1000 };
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

/// What follows the chunk that `bytes` begin with, if that is whole.
fn after_chunk(bytes: &[u8]) -> Option<&[u8]> {
    let length = Reader::at(bytes, 4, "").be32().ok()?;
    bytes[8..].get(length as usize..)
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
