//! Small files, and a machine to hear them on.

use vhw::host::Rig;
use vhw::{Adapter, Bus, Nanos, Spec};
use vhw_music::{Audio, Card, Repeat, Song};

pub const CARDS: [Card; 2] = [Card::Gus, Card::SoundBlaster];
/// Period 428 with sample 1: a cycle of 32 frames at 8287 Hz, which is 259 Hz.
pub const NOTE: [u8; 4] = [0x01, 0xAC, 0x10, 0x00];

pub fn with(mut cell: [u8; 4], command: u8, parameter: u8) -> [u8; 4] {
    (cell[2], cell[3]) = (cell[2] | command, parameter);
    cell
}

/// A MOD with one pattern, whose first channel has these cells, and `padding` more samples of 128 KB.
pub fn module(cells: &[(usize, [u8; 4])], padding: usize) -> Vec<u8> {
    let mut file = vec![0; 1084 + 1024];
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    for slot in 1..=padding {
        file[42 + 30 * slot..][..8].copy_from_slice(&[255, 255, 0, 64, 0, 0, 0, 1]);
    }
    file[950] = 1;
    file[1080..1084].copy_from_slice(b"M.K.");
    for (row, cell) in cells {
        file[1084 + 16 * row..][..4].copy_from_slice(cell);
    }
    file.extend((0..32).map(|frame| if frame < 16 { 100 } else { 156 }));
    file.resize(file.len() + padding * 131_070, 0);
    file
}

/// An S3M with one empty pattern and no samples.
pub fn s3m(orders: [u8; 4]) -> Vec<u8> {
    let mut file = vec![0; 112 + 66];
    file[32..38].copy_from_slice(&[4, 0, 0, 0, 1, 0]);
    file[44..51].copy_from_slice(b"SCRM\x40\x06\x7D");
    file[96..100].copy_from_slice(&orders);
    file[100] = 7;
    file
}

/// A MIDI file of one track, at 100 ticks a beat, which starts on the ocarina.
pub fn midi(events: &[u8]) -> Vec<u8> {
    let track = [&[0, 0xC0, 79], events, &[0, 0xFF, 0x2F, 0]].concat();
    [b"MThd\0\0\0\x06\0\0\0\x01\0\x64MTrk", &(track.len() as u32).to_be_bytes()[..], &track]
        .concat()
}

/// A second of 500 Hz, in 8 bits at 8000 Hz.
pub fn wav() -> Vec<u8> {
    let header = b"RIFF\x64\x1F\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\x40\x1F\0\0";
    header
        .iter()
        .copied()
        .chain((0..8000).map(|frame| if frame % 16 < 8 { 200 } else { 56 }))
        .collect()
}

pub fn machine() -> Rig {
    Rig::new(Spec::new(Adapter::Vga, Bus::Pci))
}

pub fn playing(card: Card, file: &[u8], repeat: Repeat) -> (Rig, Audio) {
    let mut pc = machine();
    let mut audio = Audio::open(&mut pc, card);
    audio.play(&mut pc, &Song::parse("song", file).unwrap(), repeat).unwrap();
    (pc, audio)
}

/// The left side's pitch and each side's peak, over the last 200 ms of `time`.
pub fn listen(pc: &mut Rig, time: Nanos) -> (usize, [i32; 2]) {
    pc.delay(time);
    let sound = pc.take_sound();
    let end = &sound[sound.len() - 8820..];
    let cycles = end.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
    (
        5 * cycles,
        [0, 1].map(|side| end.iter().map(|frame| i32::from(frame[side]).abs()).max().unwrap()),
    )
}
