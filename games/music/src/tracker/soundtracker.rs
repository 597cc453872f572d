//! The Soundtrackers that came before ProTracker: those of 15 samples and no tag, and version 2.6
//! and Ice Tracker, whose patterns are put together from tracks.

use super::amiga::{
    self, ORDERS, RawCell, SCREEN_TEMPO, Slot, TRACK_BYTES, effect, patterns_named,
};
use super::module::{Cell, Command, FULL_VOLUME, Module, Quirks, ROWS, Tempo};
use crate::reader::{Parsed, Reader};
use crate::sample::decode;

const UNKNOWN: &str = "it is not an S3M, GDM, MOD or MIDI file";
const PATTERN_BYTES: usize = 4 * TRACK_BYTES;
/// With more of its samples missing, a file without a tag is probably no module at all.
const MOST_MISSING: usize = 0x1_0000;
const TRACKS_TAG: usize = 1464;

/// The commands changed meaning between versions, and only their use tells which a file is from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// The first, with an arpeggio as 1 and both slides as 2.
    Ultimate,
    /// D and E slide the volume.
    Middle,
    /// Version 2, in which D breaks the pattern.
    Late,
}

impl Dialect {
    fn of(slots: &[Slot], tempo: u8, patterns: &[RawCell]) -> Dialect {
        let uses = |wanted: fn((u8, u8)) -> bool| patterns.iter().map(effect).any(wanted);
        // A break is rare in its pattern, or has nothing after it. One on the first row is a slip.
        let (mut breaks, mut late) = (0, uses(|(number, _)| number == 0xB));
        for cells in patterns.chunks(4 * ROWS) {
            let is_d = |&index: &usize| {
                effect(&cells[index]).0 == 0xD && (index >= 4 || cells[index][3] != 0)
            };
            let found: Vec<usize> = (0..cells.len()).filter(is_d).collect();
            let ends = |&index: &usize| {
                cells.get(index + 1..index + 33).is_some_and(|after| after == [[0; 4]; 32])
            };
            late |= (1..3).contains(&found.len()) || found.iter().any(ends);
            breaks += found.len();
        }
        let big = slots.iter().any(|slot| slot.length > 9998 || slot.loop_start > 2 * 9999);
        // Versions with a tempo put the name of a disk before each sample's, as in "st-01:".
        let on_disk = |name: &str| {
            name.to_ascii_lowercase().starts_with("st-") && name.get(5..6) == Some(":")
        };
        let unnamed = tempo != SCREEN_TEMPO
            && slots.iter().any(|slot| !slot.name.is_empty() && !on_disk(&slot.name));
        let chords = uses(|effect| matches!(effect, (1, 0x37 | 0x47)));
        let later_commands = uses(|effect| matches!(effect, (1, 1 | 2) | (0xC..=0xE, _)));
        if late && breaks <= patterns.len() / (4 * ROWS) + 32 {
            Dialect::Late
        } else if late
            || big
            || uses(|(number, _)| number == 0xF)
            || (!chords && (later_commands || unnamed))
        {
            Dialect::Middle
        } else {
            Dialect::Ultimate
        }
    }

    /// An effect in ProTracker's terms.
    fn translate(self, (number, value): (u8, u8)) -> (u8, u8) {
        match (self, number, value) {
            (Dialect::Ultimate, 0, 3..) | (Dialect::Ultimate, 1, _) => (0, value),
            (Dialect::Ultimate, 2, _) if value & 15 != 0 => (1, value & 15),
            (Dialect::Ultimate, 2, _) => (2, value >> 4),
            (Dialect::Ultimate, ..) | (_, 8, _) | (_, 0xE, 0 | 1) => (0, 0),
            (Dialect::Late, 0xD, _) => (0xD, 0),
            (_, 0xD | 0xE, _) => (0xA, value),
            (_, 0xC, _) => (0xC, value & 0x7F),
            (_, 0xF, _) => (0xF, value & 15),
            _ => (number, value),
        }
    }
}

pub fn parse(file: &[u8]) -> Parsed<Module> {
    if matches!(file.get(TRACKS_TAG..TRACKS_TAG + 4), Some(b"MTN\0" | b"IT10")) {
        return parse_tracks(file);
    }
    let mut header = Reader::at(file, 0, "patterns");
    let (title, slots) = Slot::read_all(&mut header, 15).map_err(|_| UNKNOWN)?;
    let list = header.take(2 + ORDERS).map_err(|_| UNKNOWN)?;
    let (count, tempo, orders, body) = (list[0], list[1], &list[2..], header.rest());
    let played = amiga::played(orders, count);
    let heard = patterns_named(played);
    let patterns = if amiga::sound_follows(body, heard * PATTERN_BYTES) {
        heard
    } else {
        patterns_named(orders)
    };
    let samples: usize = slots.iter().map(|slot| slot.length).sum();
    let plausible = slots.iter().all(|slot| slot.volume <= FULL_VOLUME && slot.finetune == 0)
        && (usize::from(count) <= ORDERS && list.iter().any(|&byte| byte != 0))
        && orders.iter().all(|&order| order < 64)
        && samples > 0
        && body.len() + MOST_MISSING >= patterns * PATTERN_BYTES + samples;
    if !plausible {
        return Err(UNKNOWN.into());
    }

    let tempo = if (1..=220).contains(&tempo) { tempo } else { SCREEN_TEMPO };
    let mut module = amiga::blank(title, 4);
    if tempo != SCREEN_TEMPO {
        // The byte sets a timer that counts at 709,379 Hz.
        module.tempo = Tempo::from_timer(709_379, (240 - u32::from(tempo)) * 122);
    }
    module.orders = played.iter().map(|&order| Some(order.into())).collect();
    let cells = header.take(patterns * PATTERN_BYTES)?.as_chunks().0;
    let dialect = Dialect::of(&slots, tempo, cells);
    let cell = |raw| amiga::cell(raw, dialect.translate(effect(raw)));
    module.patterns =
        cells.chunks(4 * ROWS).map(|cells| cells.iter().map(cell).collect()).collect();
    module.quirks.set(Quirks::AMIGA_LIMITS, amiga::fits_an_amiga(&module));
    let mut offset = 0;
    for slot in slots {
        let mut frames = decode(module.sample_bytes(header.rest(), offset, slot.length)?, 1, true);
        offset += slot.length;
        // The loop's start is in bytes, and what comes before it is never played.
        let looped = slot.loop_length > 2 && slot.loop_start / 2 < frames.len();
        frames.drain(..if looped { slot.loop_start / 2 } else { 0 });
        let repeat = 0..if looped { slot.loop_length } else { 0 };
        module.instruments.push(slot.instrument(frames, repeat));
    }
    Ok(module)
}

/// Each order names a track for each of the four channels.
fn parse_tracks(file: &[u8]) -> Parsed<Module> {
    let mut header = Reader::at(file, 0, "patterns");
    let (title, slots) = Slot::read_all(&mut header, 31)?;
    let (count, tracks) = (header.byte()?, usize::from(header.byte()?));
    let orders = header.take(4 * ORDERS + 4)?.as_chunks::<4>().0;
    let cells: &[RawCell] = header.take(tracks * TRACK_BYTES)?.as_chunks().0;
    let mut module = amiga::blank(title, 4);
    for order in orders.iter().take(usize::from(count).min(ORDERS)) {
        let cell = |index: usize| {
            let raw =
                cells.get(usize::from(order[index % 4]) * ROWS + index / 4).unwrap_or(&[0; 4]);
            match effect(raw) {
                (0x5..=0x9 | 0xE, _) => amiga::cell(raw, (0, 0)),
                (0xF, parameter) => {
                    Cell { command: Command::TwoSpeeds, parameter, ..amiga::cell(raw, (0, 0)) }
                }
                effect => amiga::cell(raw, effect),
            }
        };
        module.orders.push(Some(module.patterns.len()));
        module.patterns.push((0..4 * ROWS).map(cell).collect());
    }
    let mut offset = 0;
    for slot in slots {
        let frames = decode(module.sample_bytes(header.rest(), offset, slot.length)?, 1, true);
        offset += slot.length;
        let repeat = slot.repeat();
        module.instruments.push(slot.instrument(frames, repeat));
    }
    Ok(module)
}
