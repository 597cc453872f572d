//! ProTracker's modules and their kin: 31 samples, and a tag that tells the tracker and the
//! channels.

use vhw::SECOND;

use super::amiga::{self, ORDERS, RawCell, SCREEN_TEMPO, Slot, TRACK_BYTES, patterns_named};
use super::flow;
use super::module::{Cell, Command, FULL_VOLUME, Module, Pan, Quirks, ROWS};
use crate::reader::{Parsed, Reader};
use crate::sample::{adpcm_size, decode, decode_adpcm};

const TAG: usize = 1080;
const ADPCM: &[u8] = b"ADPCM";

/// The trackers whose files need more than their channels counted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Maker {
    /// Or any tracker that signed itself so.
    ProTracker,
    /// Its pattern breaks go to the first row.
    NoiseTracker,
    /// A NoiseTracker whose finetune is in 16ths of a semitone, downward.
    HisMastersNoise,
    /// Timed by the screen. It stores eight channels as two patterns of four.
    StarTrekker,
    /// Four more bytes follow its tag.
    DigitalTracker,
    /// The player of a demo, whose samples are differences.
    Inconexia,
    Other,
}

fn tagged(file: &[u8]) -> Option<(Maker, usize)> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(|digit| digit as usize);
    let tag = file.get(TAG..)?.first_chunk()?;
    let (tracker, channels) = match tag {
        b"M.K." | b"M!K!" | b"PATT" => (Maker::ProTracker, 4),
        b"M&K!" | b"FEST" => (Maker::HisMastersNoise, 4),
        b"N.T." => (Maker::NoiseTracker, 4),
        b"NSMS" | b"LARD" | [b'M', b'.' | b'!' | b'&', b'K', b'.' | b'!'] => (Maker::Other, 4),
        b"OKTA" | b"OCTA" => (Maker::Other, 8),
        b"M\0\0\0" => (Maker::Inconexia, 4),
        b"8\0\0\0" => (Maker::Inconexia, 8),
        [b'F', b'L', b'T', n] | [b'E', b'X', b'O', n] => (Maker::StarTrekker, digit(*n)?),
        [b'F', b'A', b'0', n] => (Maker::DigitalTracker, digit(*n)?),
        [n, b'C', b'H', b'N'] | [b'C', b'D', n, b'1'] | [b'T', b'D', b'Z', n] => {
            (Maker::Other, digit(*n)?)
        }
        [tens, units, b'C', b'H' | b'N'] => (Maker::Other, 10 * digit(*tens)? + digit(*units)?),
        _ => return None,
    };
    // Any file may have a tag of a letter and three zeros.
    let is_odd = |slot: &&Slot| {
        slot.volume > FULL_VOLUME || slot.finetune > 15 || slot.loop_start > 2 * slot.length
    };
    let slots = Slot::read_all(&mut Reader::at(file, 0, ""), 31).ok()?.1;
    let believed = tracker != Maker::Inconexia || slots.iter().filter(is_odd).count() <= 1;
    (believed && (1..=32).contains(&channels)).then_some((tracker, channels))
}

/// ProTracker 3.6 may wrap a module in an IFF file, as the chunk PTDT.
fn unwrapped(file: &[u8]) -> &[u8] {
    let is_iff = file.starts_with(b"FORM") && file.get(8..12) == Some(b"MODL");
    let chunk = is_iff.then(|| file.windows(4).position(|name| name == b"PTDT")).flatten();
    chunk.and_then(|start| file.get(start + 8..)).unwrap_or(file)
}

pub fn recognises(file: &[u8]) -> bool {
    tagged(unwrapped(file)).is_some()
}

pub fn parse(file: &[u8]) -> Parsed<Module> {
    let file = unwrapped(file);
    let (mut tracker, mut channels) = tagged(file).ok_or("it has no tag")?;
    let mut header = Reader::at(file, 0, "patterns");
    let (title, slots) = Slot::read_all(&mut header, 31)?;
    let (count, restart, orders) = (header.byte()?, header.byte()?, header.take(ORDERS)?);
    let plain_tag = header.take(4)? == b"M.K.";
    header.take(if tracker == Maker::DigitalTracker { 4 } else { 0 })?;
    let (played, body) = (amiga::played(orders, count), header.rest());
    if plain_tag && restart == 0 && is_mods_grave(&slots, patterns_named(orders), body) {
        (tracker, channels) = (Maker::Other, 8);
    }

    let halves = 1 + usize::from(tracker == Maker::StarTrekker && channels == 8);
    let size = channels * TRACK_BYTES;
    let room = body.len().checked_sub(slots.iter().map(|slot| slot.length).sum());
    let [heard, named] = [played, orders].map(|orders| patterns_named(orders).div_ceil(halves));
    let all = orders.iter().max().map_or(0, |&order| usize::from(order) / halves + 1);
    let patterns = match room {
        Some(room) if room == all * size && all > named => all,
        Some(room) if room == heard * size && amiga::sound_follows(body, room) => heard,
        _ => named,
    };
    let mut module = amiga::blank(title, channels);
    module.orders = played.iter().map(|&order| Some(usize::from(order) / halves)).collect();
    if usize::from(restart) < played.len() && restart != SCREEN_TEMPO {
        module.restart = restart.into();
    }
    for _ in 0..patterns {
        module.patterns.push(pattern(header.take(size)?.as_chunks().0, halves, tracker));
    }
    let on_an_amiga = tracker == Maker::ProTracker
        && amiga::fits_an_amiga(&module)
        && slots.iter().all(|slot| slot.length == 0 || slot.loop_length > 0);
    module.quirks.set(Quirks::PROTRACKER | Quirks::AMIGA_LIMITS, on_an_amiga);
    module.quirks.set(Quirks::VBLANK, tracker == Maker::StarTrekker);
    read_samples(&mut module, slots, header.rest(), tracker)?;
    drop_false_pans(&mut module);
    if plain_tag {
        guess_timing(&mut module);
    }
    Ok(module)
}

/// Mod's Grave wrote eight channels under ProTracker's tag. Its files are just that long, have
/// patterns where four channels' would end, and have no volumes or finetunes.
fn is_mods_grave(slots: &[Slot], patterns: usize, body: &[u8]) -> bool {
    let samples: usize = slots.iter().map(|slot| slot.length).sum();
    let plain =
        |slot: &Slot| slot.finetune == 0 && (slot.length == 0 || slot.volume == FULL_VOLUME);
    body.len() & !1 == patterns * 8 * TRACK_BYTES + samples
        && slots.iter().all(plain)
        && amiga::malformed_cells(&body[patterns * 4 * TRACK_BYTES..])
            .is_some_and(|count| count <= 16)
}

fn pattern(cells: &[RawCell], halves: usize, tracker: Maker) -> Vec<Cell> {
    let channels = cells.len() / ROWS;
    let width = channels / halves;
    let cell = |index: usize| {
        let (row, channel) = (index / channels, index % channels);
        let raw = &cells[(channel / width * ROWS + row) * width + channel % width];
        let effect = match (tracker, amiga::effect(raw)) {
            (Maker::NoiseTracker | Maker::HisMastersNoise, (0xD, _)) => (0xD, 0),
            (Maker::StarTrekker, (0xE, _)) | (Maker::Inconexia, (0x8, _)) => (0, 0),
            (Maker::StarTrekker, (0xF, speed)) => (0xF, speed.min(0x1F)),
            (_, effect) => effect,
        };
        amiga::cell(raw, effect)
    };
    (0..cells.len()).map(cell).collect()
}

fn read_samples(module: &mut Module, slots: Vec<Slot>, data: &[u8], tracker: Maker) -> Parsed<()> {
    let mut offset = 0;
    for mut slot in slots {
        let packed = slot.length > 0 && data.get(offset..offset + ADPCM.len()) == Some(ADPCM);
        let (skip, size) =
            if packed { (ADPCM.len(), adpcm_size(slot.length)) } else { (0, slot.length) };
        let bytes = module.sample_bytes(data, offset + skip, size)?;
        let mut frames = if packed { decode_adpcm(bytes) } else { decode(bytes, 1, true) };
        offset += skip + size;
        if tracker == Maker::Inconexia {
            (1..frames.len()).for_each(|n| frames[n] = frames[n].wrapping_add(frames[n - 1]));
        } else if tracker == Maker::HisMastersNoise {
            slot.finetune = (-i16::from((slot.finetune << 3) as i8) / 16).min(7) as u8;
        }
        let mut repeat = slot.repeat();
        if repeat.start == 0 && repeat.end < frames.len() {
            if repeat.end <= 8 && module.pans.len() == 4 {
                // Such a loop is a way of writing none.
                repeat = 0..0;
            } else if module.has(Quirks::PROTRACKER) {
                // ProTracker plays the whole sample before a loop that starts at its beginning.
                frames.extend_from_within(repeat.clone());
                repeat = frames.len() - repeat.end..frames.len();
            }
        }
        module.instruments.push(slot.instrument(frames, repeat));
    }
    Ok(())
}

/// Demos used the pan commands, which an Amiga ignores, as small signals to their effects. PC
/// trackers used them with a range of either 128 or 256.
fn drop_false_pans(module: &mut Module) {
    const SURROUND: u8 = 0xA4;
    let position = |cell: &Cell| if let Some(Pan::At(pan)) = cell.pan { Some(pan) } else { None };
    let pans = module.patterns.iter().flatten().filter_map(position);
    let highest = pans.filter(|&pan| pan != SURROUND).max().unwrap_or(0);
    for cell in module.patterns.iter_mut().flatten() {
        cell.pan = match (position(cell), highest) {
            (_, ..0x30) => None,
            (Some(SURROUND), ..0x90) => Some(Pan::Surround),
            (Some(pan), ..0x90) => Some(Pan::At(pan.saturating_mul(2))),
            _ => cell.pan,
        };
    }
}

/// Before ProTracker had a tempo, F20h and above were long rows. Nothing in the file says which is
/// meant, but read as slow tempos they make a song absurdly long.
fn guess_timing(module: &mut Module) {
    let has = |row: &[Cell], command| row.iter().any(|cell| cell.command == command);
    let mut rows = module.patterns.iter().flat_map(|pattern| pattern.chunks(4));
    let slow = |cell: &Cell| cell.command == Command::Tempo && cell.parameter < 100;
    if !module.patterns.iter().flatten().any(slow)
        || rows.any(|row| has(row, Command::Speed) && has(row, Command::Tempo))
    {
        return;
    }
    let length = |module: &Module| flow::measure(module).map_or(u64::MAX, |(_, length)| length);
    let by_tempo = length(module);
    module.quirks |= Quirks::VBLANK;
    let by_screen = length(module);
    module.quirks.set(Quirks::VBLANK, by_tempo >= 480 * SECOND && by_screen < by_tempo);
}
