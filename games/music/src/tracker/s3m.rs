//! Scream Tracker 3 modules, after its TECH.DOC.

use super::adlib;
use super::module::{
    Cell, Command, FULL_VOLUME, Instrument, Module, Note, Pan, Quirks, ROWS, Tempo, coarse_pan,
    decimal,
};
use crate::reader::{Parsed, Reader};
use crate::sample::{Sample, adpcm_size, decode, decode_adpcm};

const CHANNELS: usize = 32;
/// Offsets are counted in paragraphs.
const PARAGRAPH: usize = 16;
const HAS_PAN_TABLE: u8 = 0xFC;
const PCM: u8 = 1;
const ADLIB_MELODY: u8 = 2;
const MODPLUG_ADPCM: u8 = 4;
const VERSION_3_00: u16 = 0x1300;

bitflags::bitflags! {
    struct SongFlags: u16 {
        const ST2_VIBRATO = 0x01;
        const AMIGA_LIMITS = 0x10;
        const FAST_SLIDES = 0x40;
    }

    struct SampleFlags: u8 {
        const LOOP = 0x01;
        const STEREO = 0x02;
        const SIXTEEN_BIT = 0x04;
    }

    /// What follows a channel's number in a pattern.
    struct Fields: u8 {
        const NOTE = 0x20;
        const VOLUME = 0x40;
        const COMMAND = 0x80;
    }
}

pub fn recognises(file: &[u8]) -> bool {
    file.get(44..48) == Some(b"SCRM")
}

pub fn parse(file: &[u8]) -> Parsed<Module> {
    let mut header = Reader::at(file, 0, "header");
    let mut module = Module { title: header.text(28)?, format: "S3M", ..Module::default() };
    header.take(4)?;
    let (orders, instruments, patterns) = (header.le16()?, header.le16()?, header.le16()?);
    if orders > 1024 || instruments > 255 || patterns > 256 {
        return Err(format!(
            "it claims {orders} orders, {instruments} samples and {patterns} patterns; \
             the limits are 1024, 255 and 256"
        ));
    }
    let (flags, version) = (SongFlags::from_bits_truncate(header.le16()?), header.le16()?);
    let signed = header.le16()? == 1;
    header.take(4)?;
    let (volume, speed, tempo) = (header.byte()?, header.byte()?, header.byte()?);
    module.global_volume = if volume == 0 { FULL_VOLUME } else { volume.min(FULL_VOLUME) };
    module.speed = if matches!(speed, 0 | 255) { 6 } else { speed };
    module.tempo = Tempo::of(if tempo < 33 { 125 } else { tempo });
    let stereo = header.byte()? & 0x80 != 0;
    let (click_removal, has_pans) = (header.byte()?, header.byte()? == HAS_PAN_TABLE);
    header.take(10)?;
    let settings = header.take(CHANNELS)?;
    module.set_orders(header.take(orders.into())?);
    let mut pointers = |count| (0..count).map(|_| header.le16()).collect::<Parsed<Vec<_>>>();
    let (instruments, patterns) = (pointers(instruments)?, pointers(patterns)?);
    let pans = if has_pans { header.take(CHANNELS)? } else { &[0; CHANNELS] };
    let pan = |(&setting, &pan): (&u8, &u8)| match (pan & 0x20 != 0, stereo) {
        (true, _) => coarse_pan(pan),
        (false, true) => coarse_pan(if setting & 8 == 0 { 3 } else { 12 }),
        (false, false) => Pan::At(128),
    };
    module.pans = settings.iter().zip(pans).map(pan).collect();

    // ModPlug Tracker signs itself as version 3.20, but writes no click-removal count.
    let modplug = version == 0x1320 && click_removal == 0 && has_pans && orders % 16 == 0;
    module.quirks.set(Quirks::SHARED_MEMORY, matches!(version >> 12, 1 | 5) && !modplug);
    // Under its UltraSound driver, Scream Tracker leaves each sample's address in the file.
    let address =
        |&pointer: &u16| Reader::at(file, usize::from(pointer) * PARAGRAPH + 40, "").le16();
    let by_gus = instruments.iter().flat_map(address).any(|address| address > 1);
    module.quirks.set(Quirks::GLIDE_CHANGES_SAMPLE, !by_gus && version >> 12 != 5);
    module.quirks.set(Quirks::DEEP_VIBRATO, flags.contains(SongFlags::ST2_VIBRATO));
    module.quirks.set(Quirks::AMIGA_LIMITS, flags.contains(SongFlags::AMIGA_LIMITS));
    let fast = flags.contains(SongFlags::FAST_SLIDES) || version == VERSION_3_00;
    module.quirks.set(Quirks::FAST_SLIDES, fast);

    for pointer in patterns {
        module.patterns.push(pattern(file, usize::from(pointer) * PARAGRAPH, settings)?);
    }
    for pointer in instruments {
        let instrument = instrument(&mut module, file, usize::from(pointer) * PARAGRAPH, signed)?;
        module.instruments.push(instrument);
    }
    Ok(module)
}

fn instrument(module: &mut Module, file: &[u8], offset: usize, signed: bool) -> Parsed<Instrument> {
    if offset == 0 {
        return Ok(Instrument::default());
    }
    let mut header = Reader::at(file, offset, "sample headers");
    let kind = header.take(13)?[0];
    let data = (usize::from(header.byte()?) << 16 | usize::from(header.le16()?)) * PARAGRAPH;
    let registers = header.clone().take(11)?;
    let length = header.le32()? as usize;
    let repeat = header.le32()? as usize..header.le32()? as usize;
    let (volume, packing) = (header.byte()?.min(FULL_VOLUME), header.take(2)?[1]);
    let (flags, rate) = (SampleFlags::from_bits_truncate(header.byte()?), header.le32()?);
    header.take(12)?;
    let rate = if rate == 0 { 8363 } else { rate.clamp(1024, 1 << 20) };
    let mut instrument = Instrument { name: header.text(28)?, rate, ..Instrument::default() };
    if kind == ADLIB_MELODY {
        (instrument.timbre, instrument.volume) = (Some(adlib::timbre(registers)), Some(volume));
    }
    if kind != PCM || length == 0 {
        return Ok(instrument);
    }
    let width = 1 + usize::from(flags.contains(SampleFlags::SIXTEEN_BIT));
    let size = length.saturating_mul(width);
    // No player knows Scream Tracker's own packing, which it never wrote.
    let mut frames = if packing == MODPLUG_ADPCM {
        decode_adpcm(module.sample_bytes(file, data, adpcm_size(length))?)
    } else {
        decode(module.sample_bytes(file, data, size)?, width, signed)
    };
    frames.truncate(length);
    if flags.contains(SampleFlags::STEREO) {
        let right =
            decode(module.sample_bytes(file, data.saturating_add(size), size)?, width, signed);
        frames.iter_mut().zip(right).for_each(|(left, right)| *left = left.midpoint(right));
    }
    let repeat = if flags.contains(SampleFlags::LOOP) { repeat } else { 0..0 };
    (instrument.sample, instrument.volume) = (Some(Sample::new(frames, repeat)), Some(volume));
    Ok(instrument)
}

fn pattern(file: &[u8], offset: usize, settings: &[u8]) -> Parsed<Vec<Cell>> {
    let mut cells = vec![Cell::default(); ROWS * CHANNELS];
    // The length that comes first is wrong in some files, and not needed.
    let mut data = Reader::at(file, offset + 2, "patterns");
    for row in cells.chunks_mut(CHANNELS).filter(|_| offset != 0) {
        for _ in 0..=2 * CHANNELS {
            let lead = data.byte()?;
            if lead == 0 {
                break;
            }
            let (channel, fields) =
                (usize::from(lead) % CHANNELS, Fields::from_bits_truncate(lead));
            let mut cell = row[channel];
            if fields.contains(Fields::NOTE) {
                cell.note = match data.byte()? {
                    254 => Note::Off,
                    0xF0.. => Note::None,
                    digits => Note::from_digits(digits),
                };
                cell.instrument = data.byte()?;
            }
            if fields.contains(Fields::VOLUME) {
                match data.byte()? {
                    pan @ 128..=192 => cell.pan = Some(Pan::At((pan - 128).saturating_mul(4))),
                    255 => {}
                    volume => cell.volume = Some(volume.min(FULL_VOLUME)),
                }
            }
            if fields.contains(Fields::COMMAND) {
                set_command(&mut cell, data.byte()?, data.byte()?);
            }
            // A channel that is switched off is not played at all.
            if settings[channel] & 0x80 == 0 {
                row[channel] = cell;
            }
        }
    }
    Ok(cells)
}

fn set_command(cell: &mut Cell, number: u8, parameter: u8) {
    let letter = number.wrapping_add(b'A' - 1);
    cell.parameter = if letter == b'C' { decimal(parameter) } else { parameter };
    match (letter, parameter) {
        (b'S', 0x80..=0x8F) => cell.pan = Some(coarse_pan(parameter)),
        (b'X', ..=0x80) => cell.pan = Some(Pan::At(parameter.saturating_mul(2))),
        (b'X', 0xA4) | (b'S', 0x91) => cell.pan = Some(Pan::Surround),
        (b'S', 0x90) => cell.pan = Some(Pan::At(128)),
        _ => {}
    }
    cell.command = match (letter, parameter >> 4) {
        (b'A', _) => Command::Speed,
        (b'B', _) => Command::Jump,
        (b'C', _) if usize::from(cell.parameter) < ROWS => Command::Break,
        (b'D', _) => Command::VolumeSlide,
        (b'E', _) => Command::SlideDown,
        (b'F', _) => Command::SlideUp,
        (b'G', _) => Command::Portamento,
        (b'H', _) => Command::Vibrato,
        (b'I', _) => Command::Tremor,
        (b'J', _) => Command::Arpeggio,
        (b'K', _) => Command::VibratoAndVolume,
        (b'L', _) => Command::PortamentoAndVolume,
        (b'M', _) => Command::ChannelVolume,
        (b'N', _) => Command::ChannelVolumeSlide,
        (b'O', _) => Command::Offset,
        (b'Q', _) => Command::Retrigger,
        (b'R', _) => Command::Tremolo,
        (b'S', 0x1) => Command::Glissando,
        (b'S', 0x2) => Command::Finetune,
        (b'S', 0x3) => Command::VibratoShape,
        (b'S', 0x4) => Command::TremoloShape,
        (b'S', 0x6) => Command::TickDelay,
        (b'S', 0xB) => Command::Loop,
        (b'S', 0xC) if parameter != 0xC0 => Command::Cut,
        (b'S', 0xD) => Command::Delay,
        (b'S', 0xE) => Command::RowDelay,
        (b'T', 2..) => Command::Tempo,
        (b'U', _) => Command::FineVibrato,
        (b'V', _) => Command::GlobalVolume,
        (b'W', _) => Command::GlobalVolumeSlide,
        _ => Command::None,
    };
}
