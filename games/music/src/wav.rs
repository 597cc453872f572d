//! WAV files, which `hound` decodes.

use std::io::Read;

use byteorder::{ByteOrder, LittleEndian};
use hound::{SampleFormat, WavReader};

use crate::reader::{Parsed, Reader, riff_chunk};

const EXTENSIBLE: u16 = 0xFFFE;

/// A file's sound, mixed to mono, and its frames in a second.
pub fn read(file: &[u8]) -> Parsed<(Vec<i16>, u32)> {
    let unusable = |error| format!("it cannot be decoded ({error}); save it as 16-bit PCM");
    let mut wav = WavReader::new(tidy(file)?).map_err(unusable)?;
    let spec = wav.spec();
    let samples: hound::Result<Vec<i32>> = match spec.sample_format {
        SampleFormat::Int => {
            let top_bits = |sample: i32| sample << (32 - spec.bits_per_sample) >> 16;
            wav.samples().map(|sample| sample.map(top_bits)).collect()
        }
        SampleFormat::Float => {
            let scale = |sample: f32| i32::from((sample * 32_768.0) as i16);
            wav.samples().map(|sample| sample.map(scale)).collect()
        }
    };
    let mean = |frame: &[i32]| (frame.iter().sum::<i32>() / frame.len() as i32) as i16;
    let frames = samples.map_err(unusable)?.chunks(spec.channels.into()).map(mean).collect();
    Ok((frames, spec.sample_rate))
}

/// The file with a plain header. `hound` refuses what editors write and players forgive: padded or
/// misplaced chunks, a wrong byte rate, an unknown length, half a frame at the end.
fn tidy(file: &[u8]) -> Parsed<impl Read> {
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
        return Err("it is not a WAV file".into());
    }
    let format = riff_chunk(file, b"fmt ")?;
    let field = |offset| Reader::at(format, offset, "format");
    let (channels, rate, bits) = (field(2).le16()?, field(4).le32()?, field(14).le16()?);
    let encoding = field(if field(0).le16()? == EXTENSIBLE { 24 } else { 0 }).le16()?;
    if !(1..=8).contains(&channels) || !(1000..=192_000).contains(&rate) {
        return Err(format!(
            "it has {channels} channels at {rate} Hz; the limits are 1 to 8 and 1000 to 192000"
        ));
    }
    let frame = channels * (bits / 8).clamp(1, 4);
    let data = riff_chunk(file, b"data")?;
    let mut header = *b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0................data....";
    LittleEndian::write_u16_into(&[encoding, channels], &mut header[20..24]);
    LittleEndian::write_u32_into(&[rate, rate * u32::from(frame)], &mut header[24..32]);
    LittleEndian::write_u16_into(&[frame, bits], &mut header[32..36]);
    LittleEndian::write_u32(
        &mut header[40..],
        data.len() as u32 / u32::from(frame) * u32::from(frame),
    );
    Ok(std::io::Cursor::new(header).chain(data))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(name: &[u8], contents: &[u8]) -> Vec<u8> {
        let padding = &[0][..contents.len() % 2];
        [name, &(contents.len() as u32).to_le_bytes(), contents, padding].concat()
    }

    /// At 8000 Hz, with a byte rate and a frame size of 0.
    fn format(encoding: u16, channels: u16, bits: u16, extra: &[u16]) -> Vec<u8> {
        let words = [&[encoding, channels, 8000, 0, 0, 0, 0, bits], extra].concat();
        chunk(b"fmt ", &words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
    }

    fn frames(chunks: &[Vec<u8>]) -> Parsed<Vec<i16>> {
        Ok(read(&[b"RIFF\0\0\0\0WAVE", &chunks.concat()[..]].concat())?.0)
    }

    #[test]
    fn every_width_gives_its_top_sixteen_bits() {
        for (format, data) in [
            (format(1, 1, 8, &[]), &[0xC0, 0x00][..]),
            (format(1, 2, 16, &[0]), &[0, 0x30, 0, 0x50, 0, 0x80, 0, 0x80]),
            (format(1, 1, 24, &[0, 0]), &[9, 0, 0x40, 9, 0, 0x80]),
            (format(1, 1, 32, &[0]), &[9, 9, 0, 0x40, 9, 9, 0, 0x80]),
            (format(EXTENSIBLE, 1, 24, &[22, 20, 0, 0, 1]), &[0, 0, 0x40, 0, 0, 0x80]),
            (format(3, 1, 32, &[]), &[0, 0, 0, 0x3F, 0, 0, 0, 0xC0]),
        ] {
            assert_eq!(frames(&[format, chunk(b"data", data)]), Ok(vec![0x4000, -0x8000]));
        }
    }

    #[test]
    fn untidy_files_open() {
        let (format, data) = (format(1, 1, 16, &[]), chunk(b"data", &[1, 0, 2, 0]));
        for chunks in [
            [chunk(b"LIST", b"odd"), format.clone(), data.clone()],
            [data.clone(), chunk(b"fact", &[0; 8]), format.clone()],
            [format.clone(), chunk(b"data", &[1, 0, 2, 0, 3]), vec![]],
            [format.clone(), b"data\xFF\xFF\xFF\xFF".to_vec(), vec![1, 0, 2, 0]],
        ] {
            assert_eq!(frames(&chunks), Ok(vec![1, 2]));
        }
    }

    #[test]
    fn compressed_sound_is_refused_with_the_cure() {
        for (encoding, bits) in [(2, 4), (7, 8), (1, 0), (1, 64)] {
            let error = frames(&[format(encoding, 1, bits, &[]), chunk(b"data", &[0; 8])]);
            assert!(error.unwrap_err().ends_with("save it as 16-bit PCM"));
        }
    }
}
