//! GDM modules, as if converted from S3M.

use super::{Fields, tracker_volume, unsigned_bytes};
use crate::arrange::{Cell, Command, Module};
use crate::synth::Sample;

const HEADER: usize = 157;
const SAMPLE_HEADER: usize = 62;
const FROM_S3M: usize = 3;
const SET_VOLUME: u8 = 0x0C;
const ANOTHER_EFFECT: u8 = 0x20;
const SECOND_SLOT: u8 = 0x40;
const NO_RETRIGGER: u8 = 0x80;

fn pattern(rows: &[Vec<Cell>]) -> Vec<u8> {
    let mut data = vec![0; 2];
    for row in rows {
        for (channel, cell) in row.iter().enumerate().filter(|(_, cell)| **cell != Cell::default())
        {
            let has_effects = cell.volume.is_some() || cell.command.is_some();
            data.push(
                channel as u8 | u8::from(cell.note.is_some()) << 5 | u8::from(has_effects) << 6,
            );
            if let Some((note, sample)) = cell.note {
                let glides = matches!(cell.command, Some(Command::Glide(_)));
                data.extend([(note + 1) | if glides { NO_RETRIGGER } else { 0 }, sample]);
            }
            if let Some(command) = cell.command {
                let (number, parameter) = match command {
                    Command::Glide(speed) => (0x03, speed),
                    Command::Vibrato(digits) => (0x04, digits),
                    Command::Fade(speed) => (0x0A, speed),
                    Command::Jump(order) => (0x0B, order),
                    Command::Break => (0x0D, 0),
                    Command::Speed(ticks) => (0x0F, ticks),
                };
                data.extend([number | cell.volume.map_or(0, |_| ANOTHER_EFFECT), parameter]);
            }
            data.extend(
                cell.volume.into_iter().flat_map(|volume| [SECOND_SLOT | SET_VOLUME, volume]),
            );
        }
        data.push(0);
    }
    let length = (data.len() as u16).to_le_bytes();
    data[..2].copy_from_slice(&length);
    data
}

fn sample_header(file: &mut Vec<u8>, sample: &Sample) {
    const HAS_VOLUME: u8 = 4;
    const NO_PAN: u8 = 255;
    file.text(&sample.name, 32);
    file.text("", 13);
    file.le32(sample.frames.len());
    file.le32(sample.loop_start.unwrap_or(0));
    // The loop's end is stored plus one.
    file.le32(sample.loop_start.map_or(0, |_| sample.frames.len() + 1));
    file.push(HAS_VOLUME | u8::from(sample.loop_start.is_some()));
    file.le16(sample.rate as usize);
    file.extend([tracker_volume(sample), NO_PAN]);
}

pub fn gdm(module: &Module) -> Vec<u8> {
    let patterns: Vec<u8> = module.patterns.iter().flat_map(|rows| pattern(rows)).collect();
    let mut file = b"GDM\xFE".to_vec();
    file.text(&module.title, 32);
    file.text("", 32);
    file.extend(b"\r\n\x1AGMFS\x01\0\0\0\x01\0");
    file.extend((0..32).map(|channel| module.pans.get(channel).copied().unwrap_or(255)));
    file.extend([64, module.speed, module.tempo]);
    file.le16(FROM_S3M);
    let last = |count: usize| (count - 1) as u8;
    let sample_headers = HEADER + module.orders.len() + patterns.len();
    file.le32(HEADER);
    file.push(last(module.orders.len()));
    file.le32(HEADER + module.orders.len());
    file.push(last(module.patterns.len()));
    file.le32(sample_headers);
    file.le32(sample_headers + SAMPLE_HEADER * module.samples.len());
    file.push(last(module.samples.len()));
    file.resize(HEADER, 0);
    file.extend(&module.orders);
    file.extend(patterns);
    module.samples.iter().for_each(|sample| sample_header(&mut file, sample));
    file.extend(module.samples.iter().flat_map(unsigned_bytes));
    file
}
