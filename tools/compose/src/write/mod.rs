//! The file formats.

mod gdm;
mod midi;
mod s3m;

use crate::synth::Sample;
pub use gdm::gdm;
pub use midi::midi;
pub use s3m::s3m;

/// Appending little-endian fields.
trait Fields {
    fn le16(&mut self, value: usize);
    fn le32(&mut self, value: usize);
    /// Text in code page 437, cut or padded to `length` with at least one NUL.
    fn text(&mut self, text: &str, length: usize);
}

impl Fields for Vec<u8> {
    fn le16(&mut self, value: usize) {
        self.extend((value as u16).to_le_bytes());
    }

    fn le32(&mut self, value: usize) {
        self.extend((value as u32).to_le_bytes());
    }

    fn text(&mut self, text: &str, length: usize) {
        let bytes = text.chars().map(|each| vhw::text::to_cp437(each).unwrap_or(b'?'));
        self.extend(bytes.take(length - 1).chain(std::iter::repeat(0)).take(length));
    }
}

/// A sample's volume on a tracker's scale.
fn tracker_volume(sample: &Sample) -> u8 {
    libm::round(64.0 * sample.volume) as u8
}

/// A sample in the eight bits that both formats' own players take.
fn unsigned_bytes(sample: &Sample) -> impl Iterator<Item = u8> {
    sample.frames.iter().map(|&frame| ((i32::from(frame) + 0x8080) >> 8) as u8)
}

/// A 16-bit mono WAV file, at the sample's volume.
pub fn wav(sample: &Sample) -> Vec<u8> {
    let (rate, bytes) = (sample.rate as usize, 2 * sample.frames.len());
    let mut file = b"RIFF".to_vec();
    file.le32(36 + bytes);
    file.extend(b"WAVEfmt ");
    file.le32(16);
    [1, 1].into_iter().for_each(|format_or_channels| file.le16(format_or_channels));
    [rate, 2 * rate].into_iter().for_each(|per_second| file.le32(per_second));
    [2, 16].into_iter().for_each(|frame_size| file.le16(frame_size));
    file.extend(b"data");
    file.le32(bytes);
    for &frame in &sample.frames {
        file.extend(((f64::from(frame) * sample.volume) as i16).to_le_bytes());
    }
    file
}
