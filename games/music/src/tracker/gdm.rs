//! General Digital Music, the format of the Bells, Whistles and Sound Boards library.
//!
//! Each is converted from another format, and plays by that format's rules.

use super::amiga;
use super::module::{
    Cell, Command, FULL_VOLUME, Instrument, Module, Note, Pan, Quirks, ROWS, Tempo, coarse_pan,
};
use crate::reader::{Parsed, Reader};
use crate::sample::{Sample, decode};

pub const MAGIC: &[u8] = b"GDM\xFE";
const FROM_MOD: u16 = 1;
const UNUSED_CHANNEL: u8 = 255;
const MIDDLE_C: u32 = 8363;
/// The rates that the converter writes for finetunes -8 to 7.
const FINETUNES: [u32; 16] = [
    7894, 7951, 8009, 8067, 8125, 8184, 8244, 8303, 8363, 8424, 8485, 8547, 8608, 8671, 8734, 8797,
];

bitflags::bitflags! {
    struct SampleFlags: u8 {
        const LOOP = 0x01;
        const SIXTEEN_BIT = 0x02;
        const VOLUME = 0x04;
        const PAN = 0x08;
        const COMPRESSED = 0x10;
    }

    /// What follows a channel's number in a pattern.
    struct Fields: u8 {
        const NOTE = 0x20;
        const EFFECTS = 0x40;
    }
}

const ANOTHER_EFFECT: u8 = 0x20;

fn pan(position: u8) -> Pan {
    match position {
        ..16 => coarse_pan(position),
        16 => Pan::Surround,
        _ => Pan::At(128),
    }
}

pub fn parse(file: &[u8]) -> Parsed<Module> {
    let mut header = Reader::at(file, MAGIC.len(), "header");
    let mut module = Module { title: header.text(32)?, format: "GDM", ..Module::default() };
    header.take(35)?;
    if header.take(5)? != b"GMFS\x01" {
        return Err("it is not a GDM of version 1".into());
    }
    header.take(5)?;
    let pans = header.take(32)?;
    let last = pans.iter().rposition(|&pan| pan != UNUSED_CHANNEL).ok_or("it has no channels")?;
    module.pans = pans[..=last].iter().map(|&position| pan(position)).collect();
    module.global_volume = header.byte()?.min(FULL_VOLUME);
    module.speed = header.byte()?.max(1);
    module.tempo = Tempo::of(header.byte()?.max(32));
    module.quirks.set(Quirks::AMIGA, header.le16()? == FROM_MOD);
    let mut orders = Reader::at(file, header.le32()? as usize, "order list");
    module.set_orders(orders.take(usize::from(header.byte()?) + 1)?);
    let mut patterns = Reader::at(file, header.le32()? as usize, "patterns");
    for _ in 0..=header.byte()? {
        let length = usize::from(patterns.le16()?).saturating_sub(2);
        module.patterns.push(pattern(patterns.take(length)?, &module)?);
    }
    let mut samples = Reader::at(file, header.le32()? as usize, "sample headers");
    let mut data = header.le32()? as usize;
    for _ in 0..=header.byte()? {
        let instrument = instrument(&mut module, &mut samples, file, &mut data)?;
        module.instruments.push(instrument);
    }
    let amiga = module.has(Quirks::AMIGA) && amiga::fits_an_amiga(&module);
    module.quirks.set(Quirks::AMIGA_LIMITS, amiga);
    Ok(module)
}

fn instrument(
    module: &mut Module,
    header: &mut Reader,
    file: &[u8],
    data: &mut usize,
) -> Parsed<Instrument> {
    let name = header.text(32)?;
    header.take(13)?;
    let length = header.le32()? as usize;
    let repeat = header.le32()? as usize..header.le32()?.saturating_sub(1) as usize;
    let flags = SampleFlags::from_bits_truncate(header.byte()?);
    let (rate, volume, position) = (u32::from(header.le16()?), header.byte()?, header.byte()?);
    if flags.contains(SampleFlags::COMPRESSED) {
        return Err("its samples are compressed; save it without compression".into());
    }
    let width = 1 + usize::from(flags.contains(SampleFlags::SIXTEEN_BIT));
    let frames = decode(module.sample_bytes(file, *data, length)?, width, false);
    *data = data.saturating_add(length);
    let repeat = if flags.contains(SampleFlags::LOOP) { repeat } else { 0..0 };
    let finetune = FINETUNES.iter().position(|&each| each == rate && module.has(Quirks::AMIGA));
    Ok(Instrument {
        name,
        timbre: None,
        sample: (!frames.is_empty()).then(|| Sample::new(frames, repeat)),
        rate: if finetune.is_some() || rate == 0 { MIDDLE_C } else { rate },
        finetune: finetune.map_or(0, |index| index as i8 - 8),
        volume: (flags.contains(SampleFlags::VOLUME) && volume != 255)
            .then(|| volume.min(FULL_VOLUME)),
        pan: (flags.contains(SampleFlags::PAN) && position <= 16).then(|| pan(position)),
    })
}

fn pattern(bytes: &[u8], module: &Module) -> Parsed<Vec<Cell>> {
    let channels = module.pans.len();
    let mut cells = vec![Cell::default(); ROWS * channels];
    let (mut data, mut row) = (Reader::at(bytes, 0, "patterns"), 0);
    while row < ROWS && !data.rest().is_empty() {
        let lead = data.byte()?;
        if lead == 0 {
            row += 1;
            continue;
        }
        let (channel, fields) = (usize::from(lead % 32), Fields::from_bits_truncate(lead));
        let mut cell = Cell::default();
        if fields.contains(Fields::NOTE) {
            // The top bit only repeats that the note is the goal of a portamento.
            cell.note = (data.byte()? & 0x7F).checked_sub(1).map_or(Note::None, Note::from_digits);
            cell.instrument = data.byte()?;
        }
        let mut more = fields.contains(Fields::EFFECTS);
        while more {
            let number = data.byte()?;
            set_command(&mut cell, number % 32, data.byte()?, module.has(Quirks::AMIGA));
            more = number & ANOTHER_EFFECT != 0;
        }
        if channel < channels {
            cells[row * channels + channel] = cell;
        }
    }
    Ok(cells)
}

/// Numbers 1 to 14 are nearly ProTracker's.
fn set_command(cell: &mut Cell, number: u8, parameter: u8, amiga: bool) {
    (cell.command, cell.parameter) = match (number, parameter >> 4) {
        // Under Scream Tracker's rules, more would be a fine slide.
        (0x01 | 0x02, 0xE..) if !amiga => return amiga::set_command(cell, number, 0xDF),
        (0x08, _) => (Command::Tremor, parameter),
        (0x0E, 0x8) => (Command::ExtraFineUp, parameter),
        (0x0E, 0x9) => (Command::ExtraFineDown, parameter),
        (0x01..=0x0E, _) => return amiga::set_command(cell, number, parameter),
        (0x0F, _) => (Command::Speed, parameter),
        (0x10, _) => (Command::Arpeggio, parameter),
        (0x12, _) if amiga => (Command::RetriggerInRow, parameter),
        (0x12, _) => (Command::Retrigger, parameter),
        (0x13, _) => (Command::GlobalVolume, parameter),
        (0x14, _) => (Command::FineVibrato, parameter),
        (0x1E, 0x0) if parameter == 1 => return cell.pan = Some(Pan::Surround),
        (0x1E, 0x8) => return cell.pan = Some(coarse_pan(parameter)),
        (0x1F, 2..) => (Command::Tempo, parameter),
        _ => return,
    };
}
