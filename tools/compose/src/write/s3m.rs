//! Scream Tracker 3 modules.

use super::{Fields, tracker_volume, unsigned_bytes};
use crate::arrange::{Cell, Command, Module};
use crate::synth::Sample;

const PARAGRAPH: usize = 16;
const HEADER: usize = 96;
const SAMPLE_HEADER: usize = 80;
const CHANNELS: usize = 32;

fn align(file: &mut Vec<u8>) {
    file.resize(file.len().next_multiple_of(PARAGRAPH), 0);
}

fn pattern(rows: &[Vec<Cell>]) -> Vec<u8> {
    let mut data = Vec::new();
    for row in rows {
        for (channel, cell) in row.iter().enumerate().filter(|(_, cell)| **cell != Cell::default())
        {
            let has =
                [cell.note.is_some(), cell.volume.is_some(), cell.command.is_some()].map(u8::from);
            data.push(channel as u8 | has[0] << 5 | has[1] << 6 | has[2] << 7);
            data.extend(cell.note.into_iter().flat_map(<[u8; 2]>::from).chain(cell.volume));
            let (letter, parameter) = match cell.command {
                None => continue,
                Some(Command::Speed(ticks)) => (b'A', ticks),
                Some(Command::Jump(order)) => (b'B', order),
                Some(Command::Break) => (b'C', 0),
                Some(Command::Fade(speed)) => (b'D', speed),
                Some(Command::Glide(speed)) => (b'G', speed),
                Some(Command::Vibrato(digits)) => (b'H', digits),
            };
            data.extend([letter - b'A' + 1, parameter]);
        }
        data.push(0);
    }
    let mut packed = Vec::new();
    packed.le16(data.len() + 2);
    packed.extend(data);
    align(&mut packed);
    packed
}

fn sample_header(file: &mut Vec<u8>, sample: &Sample, paragraph: usize) {
    file.push(1);
    file.text("", 12);
    file.push((paragraph >> 16) as u8);
    file.le16(paragraph);
    file.le32(sample.frames.len());
    file.le32(sample.loop_start.unwrap_or(0));
    file.le32(sample.loop_start.map_or(0, |_| sample.frames.len()));
    file.extend([tracker_volume(sample), 0, 0, u8::from(sample.loop_start.is_some())]);
    file.le32(sample.rate as usize);
    file.text("", 12);
    file.text(&sample.name, 28);
    file.extend(b"SCRS");
}

pub fn s3m(module: &Module) -> Vec<u8> {
    const VERSION: usize = 0x1320;
    const UNSIGNED: usize = 2;
    const STEREO_AT_48: u8 = 0xB0;
    const HAS_PAN_TABLE: u8 = 0xFC;
    // The order list ends in 255 and has an even length.
    let mut orders = module.orders.clone();
    orders.resize((orders.len() + 1).next_multiple_of(2), 255);
    let patterns: Vec<Vec<u8>> = module.patterns.iter().map(|rows| pattern(rows)).collect();
    let samples = &module.samples;

    let mut file = Vec::new();
    file.text(&module.title, 28);
    file.extend([0x1A, 16, 0, 0]);
    for field in [orders.len(), samples.len(), patterns.len(), 0, VERSION, UNSIGNED] {
        file.le16(field);
    }
    file.extend(b"SCRM");
    file.extend([64, module.speed, module.tempo, STEREO_AT_48, 16, HAS_PAN_TABLE]);
    file.text("", 10);
    // Channels take turns between the eight left slots and the eight right.
    let slot = |channel: usize| {
        if channel < module.pans.len() { channel / 2 + channel % 2 * 8 } else { 255 }
    };
    file.extend((0..CHANNELS).map(|channel| slot(channel) as u8));
    file.extend(&orders);
    let tables = HEADER + orders.len() + 2 * (samples.len() + patterns.len()) + CHANNELS;
    let mut paragraph = tables.div_ceil(PARAGRAPH);
    for size in samples.iter().map(|_| SAMPLE_HEADER).chain(patterns.iter().map(Vec::len)) {
        file.le16(paragraph);
        paragraph += size / PARAGRAPH;
    }
    file.extend((0..CHANNELS).map(|channel| module.pans.get(channel).map_or(0, |pan| 0x20 | pan)));
    align(&mut file);
    for sample in samples {
        sample_header(&mut file, sample, paragraph);
        paragraph += sample.frames.len().div_ceil(PARAGRAPH);
    }
    file.extend(patterns.concat());
    for sample in samples {
        file.extend(unsigned_bytes(sample));
        align(&mut file);
    }
    file
}
