//! What every kind of Amiga module has: sample headers, cells of four bytes, and commands.

use super::module::{
    Cell, Command, FULL_VOLUME, Instrument, Module, Note, Pan, Quirks, ROWS, Tempo, coarse_pan,
    decimal,
};
use super::pitch;
use crate::reader::{Parsed, Reader};
use crate::sample::Sample;

pub const ORDERS: usize = 128;
/// The bytes of one channel in one pattern.
pub const TRACK_BYTES: usize = ROWS * size_of::<RawCell>();
/// The Soundtrackers' tempo byte when it means 50 ticks a second.
pub const SCREEN_TEMPO: u8 = 0x78;

/// A sample's header, with its lengths in bytes.
pub struct Slot {
    pub name: String,
    pub length: usize,
    pub finetune: u8,
    pub volume: u8,
    pub loop_start: usize,
    pub loop_length: usize,
}

impl Slot {
    /// The title, and `count` headers.
    pub fn read_all(header: &mut Reader, count: usize) -> Parsed<(String, Vec<Slot>)> {
        let title = header.text(20)?;
        let slot = |_| {
            Ok(Slot {
                name: header.text(22)?,
                length: 2 * usize::from(header.be16()?),
                finetune: header.byte()?,
                volume: header.byte()?,
                loop_start: 2 * usize::from(header.be16()?),
                loop_length: 2 * usize::from(header.be16()?),
            })
        };
        Ok((title, (0..count).map(slot).collect::<Parsed<_>>()?))
    }

    /// Where its loop is. Some files count the start in bytes, as the Soundtrackers did.
    pub fn repeat(&self) -> std::ops::Range<usize> {
        let overruns = |start| start + self.loop_length > self.length;
        let in_bytes = overruns(self.loop_start) && !overruns(self.loop_start / 2);
        let start = self.loop_start >> u32::from(in_bytes);
        if self.loop_length > 2 { start..start + self.loop_length } else { 0..0 }
    }

    pub fn instrument(self, frames: Vec<i16>, repeat: std::ops::Range<usize>) -> Instrument {
        Instrument {
            name: self.name,
            sample: (frames.len() > 2).then(|| Sample::new(frames, repeat)),
            rate: 8363,
            finetune: pitch::finetune(self.finetune),
            volume: Some(self.volume.min(FULL_VOLUME)),
            ..Instrument::default()
        }
    }
}

/// A module with no samples, orders or patterns yet.
pub fn blank(title: String, channels: usize) -> Module {
    Module {
        title,
        format: "MOD",
        pans: (0..channels)
            .map(|n| Pan::At(if matches!(n % 4, 0 | 3) { 64 } else { 192 }))
            .collect(),
        quirks: Quirks::AMIGA,
        speed: 6,
        tempo: Tempo::of(125),
        global_volume: FULL_VOLUME,
        ..Module::default()
    }
}

/// A cell as the file has it.
pub type RawCell = [u8; 4];

/// A cell's command number and parameter.
pub fn effect(cell: &RawCell) -> (u8, u8) {
    (cell[2] & 15, cell[3])
}

/// A cell, whose `effect` has been put in ProTracker's terms.
pub fn cell(raw: &RawCell, (number, parameter): (u8, u8)) -> Cell {
    let period = i32::from(raw[0] & 15) << 8 | i32::from(raw[1]);
    let mut cell = Cell { instrument: raw[0] & 0xF0 | raw[2] >> 4, ..Cell::default() };
    if period > 0 && period < 0xFFF {
        cell.note = Note::Key(pitch::nearest_key(4 * period, |key| pitch::amiga_period(key, 0)));
    }
    set_command(&mut cell, number, parameter);
    cell
}

/// How many cells in the first four tracks of `bytes` name a sample that cannot be. Sound that is
/// read as a pattern has many. `None` if there are not four.
pub fn malformed_cells(bytes: &[u8]) -> Option<usize> {
    Some(bytes.get(..4 * TRACK_BYTES)?.iter().step_by(4).filter(|&&byte| byte >= 0x20).count())
}

/// One more than the highest pattern among `orders` that a tracker could have made.
pub fn patterns_named(orders: &[u8]) -> usize {
    orders.iter().filter(|&&order| order < 128).max().map_or(0, |&order| usize::from(order) + 1)
}

/// Whether what follows `played` bytes of patterns is sound. Trackers also store the patterns that
/// are named past the song's end, but in some files those entries are rubbish.
pub fn sound_follows(body: &[u8], played: usize) -> bool {
    body.get(played..).and_then(malformed_cells).is_none_or(|count| count > 64)
}

/// The orders that are played. A few files give their number as 0, or as more than there are.
pub fn played(orders: &[u8], count: u8) -> &[u8] {
    let to_last_nonzero = orders.iter().rposition(|&order| order != 0).map_or(1, |last| last + 1);
    &orders[..if count == 0 { to_last_nonzero } else { usize::from(count).min(ORDERS) }]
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
