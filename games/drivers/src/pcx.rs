//! ZSoft's PCX format.

use byteorder::{ByteOrder, LittleEndian};

use crate::bitmap::{Bitmap, with_opacity};
use crate::dac::{self, Palette};
use crate::picture::Picture;

const MANUFACTURER: u8 = 10;
const HEADER: usize = 128;
const PALETTE_MARK: u8 = 12;
const RUN: u8 = 0xC0;

/// What a PCX file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pcx {
    /// Up to 256 colours.
    Indexed(Picture, Box<Palette>),
    /// Three planes of colour, and perhaps a fourth of opacity.
    TrueColour(Bitmap),
}

impl Pcx {
    /// Whether a file begins as one does.
    pub fn is_signed(file: &[u8]) -> bool {
        matches!(file, [MANUFACTURER, 0..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
    }

    /// Reads one of any depth, or says what is wrong with it.
    pub fn decode(file: &[u8]) -> Result<Pcx, String> {
        let Some((header @ [MANUFACTURER, ..], mut data)) = file.split_first_chunk::<HEADER>()
        else {
            return Err("it is not a PCX file".into());
        };
        let (bits, planes) = (i32::from(header[3]), i32::from(header[65]));
        if !matches!((bits, planes), (1, 1..=4) | (2 | 4, 1) | (8, 1 | 3 | 4)) {
            return Err(format!("no PCX file has {planes} planes of {bits} bits"));
        }
        let word = |offset: usize| i32::from(LittleEndian::read_u16(&header[offset..]));
        let (width, height, stride) = (word(8) - word(4) + 1, word(10) - word(6) + 1, word(66));
        let limit = Picture::MAX_SIDE;
        if ![width, height, stride].iter().all(|side| (1..=limit).contains(side))
            || 8 * stride < bits * width
        {
            return Err(format!(
                "it claims to be {width}x{height} in rows of {stride}; a side is 1 to {limit}"
            ));
        }
        let mut palette = dac::BLACK;
        palette[..16].copy_from_slice(header[16..64].as_chunks().0);
        match (bits, planes, data.split_last_chunk::<768>()) {
            (8, 1, Some(([before @ .., PALETTE_MARK], colours))) => {
                palette.copy_from_slice(colours.as_chunks().0);
                data = before;
            }
            (8, 1, _) => return Err("it is cut short: there is no palette at its end".into()),
            (1, 1, _) if palette[0] == palette[1] => {
                palette[..2].copy_from_slice(&[[0; 3], [255; 3]])
            }
            _ => {}
        }
        let rows = expand(data, header[2] != 0, (stride * planes * height) as usize)?;
        let sample = |x: i32, y: i32, plane: i32| {
            let byte = rows[((y * planes + plane) * stride + x * bits / 8) as usize];
            byte << (x * bits % 8) >> (8 - bits)
        };
        if bits == 8 && planes > 1 {
            let part = |x, y, plane| if plane < planes { sample(x, y, plane) } else { 255 };
            let pixel = |x, y| [0, 1, 2, 3].map(|plane| part(x, y, plane));
            return Ok(Pcx::TrueColour(Bitmap::from_fn(width, height, pixel)));
        }
        let entry = |x, y| (0..planes).map(|plane| sample(x, y, plane) << plane).sum();
        Ok(Pcx::Indexed(Picture::from_fn(width, height, entry), Box::new(palette)))
    }

    /// The picture as a paint program shows it.
    pub fn colours(&self) -> Bitmap {
        match self {
            Pcx::TrueColour(bitmap) => bitmap.clone(),
            Pcx::Indexed(picture, palette) => {
                let colour = |x, y| with_opacity(palette[usize::from(picture.get(x, y))], 255);
                Bitmap::from_fn(picture.width(), picture.height(), colour)
            }
        }
    }

    /// A file of version 5, with eight bits in each plane and no opacity.
    pub fn encode(&self) -> Vec<u8> {
        let (width, height, planes, samples) = match self {
            Pcx::Indexed(it, _) => (it.width(), it.height(), 1, it.pixels()),
            Pcx::TrueColour(it) => (it.width(), it.height(), 3, it.pixels().as_flattened()),
        };
        let (step, mut file) = (if planes == 1 { 1 } else { 4 }, vec![MANUFACTURER, 5, 1, 8]);
        let bytes = |word: i32| (word as u16).to_le_bytes();
        file.extend([0, 0, width - 1, height - 1, 72, 72].map(bytes).concat());
        file.resize(65, 0);
        file.push(planes as u8);
        file.extend([width + width % 2, 1].map(bytes).concat());
        file.resize(HEADER, 0);
        for row in samples.chunks(step * width.max(1) as usize) {
            for plane in 0..planes {
                let line: Vec<u8> = row[plane..].iter().step_by(step).copied().collect();
                for run in line.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(63)) {
                    file.extend((run.len() > 1 || run[0] >= RUN).then_some(RUN | run.len() as u8));
                    file.push(run[0]);
                }
                file.extend((width % 2 == 1).then_some(0));
            }
        }
        if let Pcx::Indexed(_, palette) = self {
            file.push(PALETTE_MARK);
            file.extend(palette.as_flattened());
        }
        file
    }
}

fn expand(data: &[u8], is_compressed: bool, length: usize) -> Result<Vec<u8>, String> {
    let (mut rows, mut data) = (Vec::new(), data.iter().copied());
    while rows.len() < length {
        let (count, value) = match data.next() {
            Some(byte) if is_compressed && byte >= RUN => (byte - RUN, data.next()),
            byte => (1, byte),
        };
        let value = value.ok_or("it is cut short: some rows are missing")?;
        rows.resize(rows.len() + usize::from(count), value);
    }
    Ok(rows)
}

pub(crate) fn decode(file: &[u8]) -> Result<(Picture, Palette), String> {
    match Pcx::decode(file)? {
        Pcx::Indexed(picture, palette) => Ok((picture, *palette)),
        Pcx::TrueColour(_) => Err("it is not a 256-colour picture; save it with a palette".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 3x2 in rows of 4, with a run that crosses from one row into the next.
    fn sample() -> Vec<u8> {
        let mut file = vec![10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0];
        file.resize(HEADER, 0);
        (file[65], file[66]) = (1, 4);
        file.extend([7, 0xC1, 0xFF, 0xC3, 9, 0, 1, 0, PALETTE_MARK]);
        file.extend((0..768).map(|part| part as u8));
        file
    }

    #[test]
    fn runs_padding_and_palette_are_read() {
        let (picture, palette) = decode(&sample()).unwrap();
        assert_eq!((picture.pixels(), palette[2]), (&[7, 255, 9, 9, 0, 1][..], [6, 7, 8]));
    }

    #[test]
    fn bits_are_gathered_from_the_left_of_a_byte_and_from_the_lowest_plane() {
        for (bits, planes, row) in
            [(1, 4, &[0xA0, 0, 0x60, 0, 0, 0, 0x20, 0][..]), (4, 1, &[0x12, 0xB0])]
        {
            let mut file = sample()[..HEADER].to_vec();
            (file[3], file[10], file[65], file[66], file[19]) = (bits, 0, planes, 2, 77);
            let (picture, palette) = decode(&[&file, row].concat()).unwrap();
            assert_eq!((picture.pixels(), palette[1]), (&[1, 2, 11][..], [77, 0, 0]));
        }
    }

    #[test]
    fn what_is_written_is_read() {
        let indexed = Pcx::decode(&sample()).unwrap();
        for pcx in [Pcx::TrueColour(indexed.colours()), indexed] {
            assert_eq!(Pcx::decode(&pcx.encode()), Ok(pcx));
        }
    }

    #[test]
    fn every_truncation_is_refused() {
        assert!((0..sample().len()).all(|length| decode(&sample()[..length]).is_err()));
    }

    #[test]
    fn no_damage_panics_the_reader() {
        let mut rng = vhw::Rng::new(1);
        for _ in 0..20_000 {
            let mut file = sample();
            for _ in 0..4 {
                file[rng.below(140) as usize] = rng.below(256) as u8;
            }
            if let Ok((picture, _)) = decode(&file) {
                assert_eq!(picture.pixels().len() as i32, picture.width() * picture.height());
            }
        }
    }
}
