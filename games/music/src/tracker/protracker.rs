//! Amiga modules: ProTracker's 31 samples with a tag that gives the channels, and the older
//! Soundtrackers' 15 samples with no tag at all.

use vhw::SECOND;

use super::module::{
    Cell, Command, FULL_VOLUME, Instrument, Module, Note, Pan, Quirks, ROWS, coarse_pan, decimal,
};
use super::{flow, pitch};
use crate::reader::{Parsed, Reader};
use crate::sample::{Sample, adpcm_size, decode, decode_adpcm};

const TAG: usize = 1080;
const ORDERS: usize = 128;
const CELL_BYTES: usize = 4;
const ADPCM: &[u8] = b"ADPCM";
const UNKNOWN: &str = "it is not an S3M, GDM, MOD or MIDI file";
/// The Soundtrackers' tempo byte when it means 50 ticks a second.
const SCREEN_TEMPO: u8 = 0x78;

fn tagged_channels(tag: &[u8]) -> Option<usize> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(|digit| digit as usize);
    let channels = match *tag {
        [b'M', b'.' | b'!' | b'&', b'K', b'.' | b'!'] | [b'N', b'.', b'T', b'.'] => 4,
        [b'O', b'K' | b'C', b'T', b'A'] => 8,
        [n, b'C', b'H', b'N'] | [b'C', b'D', n, b'1'] => digit(n)?,
        [b'F', b'L', b'T', n] | [b'T', b'D', b'Z', n] | [b'F', b'A', b'0', n] => digit(n)?,
        [tens, units, b'C', b'H' | b'N'] => 10 * digit(tens)? + digit(units)?,
        _ => return None,
    };
    (1..=32).contains(&channels).then_some(channels)
}

/// A sample's header, with its lengths in bytes.
struct Slot {
    name: String,
    length: usize,
    finetune: u8,
    volume: u8,
    loop_start: usize,
    loop_length: usize,
}

impl Slot {
    fn read(header: &mut Reader) -> Parsed<Slot> {
        Ok(Slot {
            name: header.text(22)?,
            length: 2 * usize::from(header.be16()?),
            finetune: header.byte()?,
            volume: header.byte()?,
            loop_start: 2 * usize::from(header.be16()?),
            loop_length: 2 * usize::from(header.be16()?),
        })
    }

    fn instrument(self, mut frames: Vec<i16>, tagged: bool, protracker: bool) -> Instrument {
        let mut start = self.loop_start;
        // The Soundtrackers count the loop's start in bytes, and some files with a tag do too.
        let overruns = |start| start + self.loop_length > self.length;
        if !tagged || (overruns(start) && !overruns(start / 2)) {
            start /= 2;
        }
        let end = (start + self.loop_length).min(frames.len());
        let mut repeat = start..end;
        if self.loop_length <= 2 || start >= end || (start == 0 && end <= 8 && frames.len() > 8) {
            repeat = 0..0;
        } else if !tagged {
            // They play only the loop.
            frames.drain(..start);
            repeat = 0..end - start;
        } else if protracker && start == 0 && end < frames.len() {
            // ProTracker plays the whole sample before a loop that starts at its beginning.
            repeat = frames.len()..frames.len() + end;
            frames.extend_from_within(..end);
        }
        Instrument {
            name: self.name,
            timbre: None,
            sample: (frames.len() > 2).then(|| Sample::new(frames, repeat)),
            rate: 8363,
            finetune: pitch::finetune(self.finetune),
            volume: Some(self.volume.min(FULL_VOLUME)),
            pan: None,
        }
    }
}

pub fn parse(file: &[u8]) -> Parsed<Module> {
    let tag = file.get(TAG..TAG + 4).filter(|tag| tagged_channels(tag).is_some());
    let channels = tag.and_then(tagged_channels).unwrap_or(4);
    let unknown = |_| UNKNOWN.to_owned();
    let mut header = Reader::at(file, 0, "patterns");
    let title = header.text(20).map_err(unknown)?;
    let slots = (0..if tag.is_some() { 31 } else { 15 }).map(|_| Slot::read(&mut header));
    let slots = slots.collect::<Parsed<Vec<_>>>().map_err(unknown)?;
    let list = header.take(2 + ORDERS).map_err(unknown)?;
    let (count, restart, orders) = (usize::from(list[0]), list[1], &list[2..]);
    let sample_bytes: usize = slots.iter().map(|slot| slot.length).sum();
    let plausible = slots.iter().all(|slot| slot.volume <= FULL_VOLUME && slot.finetune == 0)
        && (1..=ORDERS).contains(&count)
        && orders.iter().all(|&order| order < 64)
        && sample_bytes > 0;
    if tag.is_none() && !plausible {
        return Err(UNKNOWN.into());
    }
    header.take(tag.map_or(0, <[u8]>::len))?;

    // StarTrekker stores eight channels as two patterns of four.
    let halves = 1 + usize::from(tag == Some(b"FLT8"));
    let pattern_bytes = ROWS * channels * CELL_BYTES;
    let needed = |orders: &[u8]| {
        let highest = orders.iter().filter(|&&order| order < 128).max();
        highest.map_or(0, |&order| usize::from(order) / halves + 1)
    };
    // Patterns named past the song's end are stored too, unless those entries are rubbish.
    let played = &orders[..count.min(ORDERS)];
    let fits =
        needed(orders) * pattern_bytes + sample_bytes <= header.rest().len() + pattern_bytes / 2;
    let exact = needed(played) * pattern_bytes + sample_bytes == header.rest().len();
    let patterns = needed(if exact && !fits { played } else { orders });

    let mut module = Module {
        title,
        format: "MOD",
        pans: (0..channels)
            .map(|n| Pan::At(if matches!(n % 4, 0 | 3) { 64 } else { 192 }))
            .collect(),
        quirks: Quirks::AMIGA,
        speed: 6,
        tempo: 125,
        global_volume: FULL_VOLUME,
        orders: played.iter().map(|&order| Some(usize::from(order) / halves)).collect(),
        ..Module::default()
    };
    for _ in 0..patterns {
        module.patterns.push(pattern(header.take(pattern_bytes)?, channels, halves));
    }
    let protracker = matches!(tag, Some(b"M.K." | b"M!K!"))
        && fits_an_amiga(&module)
        && slots.iter().all(|slot| slot.length == 0 || slot.loop_length > 0);
    module.quirks.set(Quirks::PROTRACKER | Quirks::AMIGA_LIMITS, protracker);
    let mut offset = file.len() - header.rest().len();
    for slot in slots {
        let packed = slot.length > 0 && file.get(offset..offset + ADPCM.len()) == Some(ADPCM);
        let (skip, size) =
            if packed { (ADPCM.len(), adpcm_size(slot.length)) } else { (0, slot.length) };
        let bytes = module.sample_bytes(file, offset + skip, size)?;
        let frames = if packed { decode_adpcm(bytes) } else { decode(bytes, 1, true) };
        offset += skip + size;
        module.instruments.push(slot.instrument(frames, tag.is_some(), protracker));
    }
    if tag.is_none() {
        as_soundtracker(&mut module, restart);
    } else if usize::from(restart) < count && restart != SCREEN_TEMPO {
        module.restart = restart.into();
    }
    drop_false_pans(&mut module);
    if tag == Some(b"M.K.") {
        guess_timing(&mut module);
    }
    Ok(module)
}

fn pattern(bytes: &[u8], channels: usize, halves: usize) -> Vec<Cell> {
    let width = channels / halves;
    let cell = |index: usize| {
        let (row, channel) = (index / channels, index % channels);
        let bytes =
            &bytes[((channel / width * ROWS + row) * width + channel % width) * CELL_BYTES..];
        let period = i32::from(bytes[0] & 15) << 8 | i32::from(bytes[1]);
        let mut cell = Cell { instrument: bytes[0] & 0xF0 | bytes[2] >> 4, ..Cell::default() };
        if period > 0 && period < 0xFFF {
            cell.note =
                Note::Key(pitch::nearest_key(4 * period, |key| pitch::amiga_period(key, 0)));
        }
        set_command(&mut cell, bytes[2] & 15, bytes[3]);
        cell
    };
    (0..ROWS * channels).map(cell).collect()
}

pub fn set_command(cell: &mut Cell, number: u8, parameter: u8) {
    let command = match (number, parameter >> 4) {
        (0x0, _) if parameter != 0 => Command::Arpeggio,
        (0x1, _) => Command::SlideUp,
        (0x2, _) => Command::SlideDown,
        (0x3, _) => Command::Portamento,
        (0x4, _) => Command::Vibrato,
        (0x5, _) => Command::PortamentoAndVolume,
        (0x6, _) => Command::VibratoAndVolume,
        (0x7, _) => Command::Tremolo,
        (0x8, _) => return cell.pan = Some(Pan::At(parameter)),
        (0x9, _) => Command::Offset,
        (0xA, _) => Command::VolumeSlide,
        (0xB, _) => Command::Jump,
        (0xC, _) => return cell.volume = Some(parameter.min(FULL_VOLUME)),
        (0xD, _) => Command::Break,
        (0xE, 0x1) => Command::FineUp,
        (0xE, 0x2) => Command::FineDown,
        (0xE, 0x3) => Command::Glissando,
        (0xE, 0x4) => Command::VibratoShape,
        (0xE, 0x5) => Command::Finetune,
        (0xE, 0x6) => Command::Loop,
        (0xE, 0x7) => Command::TremoloShape,
        (0xE, 0x8) => return cell.pan = Some(coarse_pan(parameter)),
        (0xE, 0x9) => Command::RetriggerInRow,
        (0xE, 0xA) => Command::FineLouder,
        (0xE, 0xB) => Command::FineSofter,
        (0xE, 0xC) => Command::Cut,
        (0xE, 0xD) => Command::Delay,
        (0xE, 0xE) => Command::RowDelay,
        (0xF, 0 | 1) => Command::Speed,
        (0xF, _) => Command::Tempo,
        _ => return,
    };
    cell.command = command;
    cell.parameter = if command == Command::Break { decimal(parameter) } else { parameter };
}

/// Whether it has four channels, and notes only in the Amiga's three octaves.
pub fn fits_an_amiga(module: &Module) -> bool {
    let playable = |cell: &Cell| !matches!(cell.note, Note::Key(..36 | 72..));
    module.pans.len() == 4 && module.patterns.iter().flatten().all(playable)
}

/// The commands changed meaning between Soundtrackers, and only their use tells which it was.
fn as_soundtracker(module: &mut Module, tempo: u8) {
    if tempo != SCREEN_TEMPO && (1..220).contains(&tempo) {
        // The byte sets a timer that counts at 709,379 Hz.
        module.tempo = (709_379 * 5 / 2 / ((240 - u32::from(tempo)) * 122)).clamp(32, 255) as u8;
    }
    let cells = || module.patterns.iter().flatten();
    let slides = |cell: &&Cell| matches!(cell.command, Command::SlideUp | Command::SlideDown);
    let ultimate = cells().filter(slides).any(|cell| cell.parameter > 0x1F)
        && cells().all(|cell| cell.volume.is_none() && cell.command != Command::Speed);
    let breaks =
        |pattern: &Vec<Cell>| pattern.iter().filter(|cell| cell.command == Command::Break).count();
    let counts: Vec<usize> = module.patterns.iter().map(breaks).collect();
    let has_breaks = counts.iter().any(|count| (1..3).contains(count))
        && counts.iter().sum::<usize>() <= counts.len() + 32;
    for cell in module.patterns.iter_mut().flatten() {
        let value = cell.parameter;
        (cell.command, cell.parameter) = match cell.command {
            Command::SlideUp if ultimate => (Command::Arpeggio, value),
            Command::SlideDown if ultimate && value & 15 != 0 => (Command::SlideUp, value & 15),
            Command::SlideDown if ultimate => (Command::SlideDown, value >> 4),
            Command::Break if has_breaks => (Command::Break, 0),
            Command::Break => (Command::VolumeSlide, ((value / 10) << 4) | (value % 10)),
            Command::Speed | Command::Tempo => (Command::Speed, value & 15),
            command => (command, value),
        };
    }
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
